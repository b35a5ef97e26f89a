// Tools' settings, as they are copied into the private home, and the registries that they name.
import { dirname, isAbsolute, join } from 'node:path'
import { hostOf } from '../hosts.ts'
import { attempt } from '../raw-files.ts'
import type { HomeFile } from '../server/files.ts'
import { isSecretName, urlsIn, withoutCredentials } from './credentials.ts'
import { realOf, textOf, words } from './disk.ts'
import { type Format, INI, isSettings, PAIRS, type Settings, TOML, WORDS, XML, YAML } from './formats.ts'
import { isGiven, meetsRealHome, type SurveyInput, userPath } from './survey.ts'

interface SettingsFile {
  /** In the private home, and by default in the user's. */
  path: string
  format: Format
  /** Variables that name a file to read as well. */
  variables?: string[]
  /** Other places in the user's home. */
  also?: string[]
  /** The system's files. One that is not absolute is in a toolchain. */
  system?: string[]
  /** For a file that holds whatever people put there: the keys to keep. */
  only?: RegExp
  /** The tool also looks for it above a project, and fails if it is there and cannot be read. */
  isSoughtAbove?: boolean
}

const MAC = 'Library/Application Support'
const FILES: SettingsFile[] = [
  {
    path: '.npmrc',
    format: PAIRS,
    variables: ['npm_config_userconfig', 'NPM_CONFIG_USERCONFIG'],
    system: ['/etc/npmrc', '/usr/etc/npmrc', '/usr/local/etc/npmrc', '/opt/homebrew/etc/npmrc', 'etc/npmrc'],
  },
  { path: '.config/pnpm/rc', format: PAIRS, also: ['Library/Preferences/pnpm/rc'] },
  { path: '.config/pnpm/config.yaml', format: YAML, also: ['Library/Preferences/pnpm/config.yaml'] },
  { path: '.yarnrc', format: WORDS },
  { path: '.yarnrc.yml', format: YAML },
  { path: '.bunfig.toml', format: TOML, also: ['.config/.bunfig.toml'] },
  {
    path: '.config/pip/pip.conf',
    format: INI,
    variables: ['PIP_CONFIG_FILE'],
    also: ['.pip/pip.conf', `${MAC}/pip/pip.conf`],
    system: ['/etc/xdg/pip/pip.conf', '/etc/pip.conf', `/${MAC}/pip/pip.conf`, 'pip.conf'],
  },
  { path: '.config/uv/uv.toml', format: TOML, variables: ['UV_CONFIG_FILE'], system: ['/etc/uv/uv.toml'] },
  { path: '.config/pypoetry/config.toml', format: TOML, also: [`${MAC}/pypoetry/config.toml`] },
  { path: '.config/pdm/config.toml', format: TOML },
  {
    path: '.condarc',
    format: YAML,
    variables: ['CONDARC'],
    also: ['.config/conda/.condarc', '.conda/.condarc', '.mambarc'],
    system: ['/etc/conda/.condarc', '/etc/conda/condarc', '/opt/conda/.condarc', '.condarc'],
  },
  { path: '.cargo/config.toml', format: TOML, also: ['.cargo/config'], isSoughtAbove: true },
  { path: '.config/go/env', format: PAIRS, variables: ['GOENV'], also: [`${MAC}/go/env`] },
  { path: '.m2/settings.xml', format: XML, system: ['/etc/maven/settings.xml', 'conf/settings.xml'] },
  { path: '.gradle/gradle.properties', format: PAIRS, only: /^(org\.gradle|kotlin|android)\.|url$/i },
  { path: '.gemrc', format: YAML, system: ['/etc/gemrc'], only: /^(:?(sources|verbose|ssl_\w+)|gem|install|update)$/ },
  { path: '.bundle/config', format: YAML, only: /^BUNDLE_(MIRROR__|BUILD__|(JOBS|RETRY|WITH|WITHOUT|SSL_CA_CERT)$)/ },
  { path: '.config/mise/config.toml', format: TOML, only: /^(tools|settings|alias)$/ },
]

/** Each only names a version. */
const COPIED = ['.tool-versions', '.cache/node/corepack/lastKnownGood.json']
/** Each holds only logins, so it is copied only if the user gives it. */
const LOGINS = ['.netrc', '.cargo/credentials.toml', '.config/pypoetry/auth.toml', '.m2/settings-security.xml']

/** The user's proxy, the folders that their tools write, and programs that would ask for a login. */
const PRIVATE =
  /^(.*prox(y|ies)(servers|host|port)?|.*(cache|store|state|tmp|logs|target|build|tool|bin|install|global|pkgs|envs)(dirs?|folder|path)|cache|tmp|log|(root)?prefix|home|(user|global)config|configfile|localrepository|keyringprovider|rustcwrapper|go(path|bin|cache|modcache|tmpdir)|pythonuserbase|virtualenvspath)$/
const REGISTRY = /registr|index|mirror|channel|source|repositor|findlinks|goproxy|gosumdb|disturl|^url$/
const PATHS = /^(cafile|cert|cainfo|sslverify|sslcacert|httpscafilepath|cafilepath|findlinks|constraint)$/

/** A value that is only a variable's, as in `_authToken=${NPM_TOKEN}`. */
const VARIABLE = /^"?\$\{?(?:env\.)?(\w+)\}?"?$/

const plain = (key: string): string => key.toLowerCase().replace(/[^a-z0-9]/g, '')

/** Whether a setting, however it is spelt, is about something of the user's that a box has its own of. */
export const isPrivateSetting = (key: string): boolean => plain(key) !== 'goproxy' && PRIVATE.test(plain(key))

/** The URLs of registries in settings or variables. */
export const registriesIn = (settings: unknown): string[] => valuesAt(settings, REGISTRY).flatMap(urlsIn)

export interface SettingsSurvey {
  files: HomeFile[]
  /** Files that hold credentials. */
  secret: string[]
  /** To be read where they are: settings, and the certificates and folders of packages that settings name. */
  paths: string[]
  registries: string[]
}

type User = Pick<SurveyInput, 'env' | 'userHome' | 'allowedReads'>

const ownPathsOf = (user: User, { path, also = [], variables = [] }: SettingsFile) => [
  ...[...also, path].map(place => userPath(user, place)),
  ...variables.flatMap(name => user.env[name] ?? []),
]

/** The settings files that the user has allowed, whose copies therefore keep their credentials. */
export function givenSettings(user: User): string[] {
  const others = [...LOGINS, '.gitconfig', '.config/git/config'].map(path => userPath(user, path))
  const paths = FILES.flatMap(file => [...ownPathsOf(user, file), ...(file.system?.filter(isAbsolute) ?? [])])
  return [...paths, ...others].filter(path => isGiven(user, path) && realOf(path))
}

/** `added` is what the box needs in each file, by its path. `installs` are the toolchains' folders. */
export function surveySettings(
  input: SurveyInput,
  installs: string[],
  added: Record<string, Settings>[],
): SettingsSurvey {
  const survey: SettingsSurvey = { files: [], secret: [], paths: [], registries: [] }
  for (const file of FILES) {
    const { path, format, system = [], only } = file
    const own = ownPathsOf(input, file)
    const shared = system.flatMap(place => (isAbsolute(place) ? place : installs.map(top => join(top, place))))
    let copy: Settings = {}
    for (const source of [...shared, ...own]) {
      const text = textOf(source)
      if (text === undefined) continue
      const parsed = attempt(() => format.parse(text)) ?? {}
      const kept = Object.fromEntries(Object.entries(parsed).filter(([key]) => only?.test(key) ?? true))
      const cleaned = clean(kept, text => input.named.includes(VARIABLE.exec(text)?.[1] ?? '')) as Settings
      survey.registries.push(...registriesIn(cleaned))
      survey.paths.push(...valuesAt(cleaned, PATHS).flatMap(value => value.split(/["\s]+/).filter(isAbsolute)))
      const isOwn = own.includes(source)
      const isSecret = holdsCredentials(parsed) || (format !== XML && withoutCredentials(text) !== text)
      const given = isGiven(input, source)
      const isInHome = source.startsWith(join(input.userHome, dirname(path), '/'))
      if (file.isSoughtAbove && meetsRealHome(input) && isInHome && (given || !isSecret)) {
        // With a copy as well, the tool would read each setting twice.
        survey.paths.push(source)
        continue
      }
      if (given) {
        copy = merge(copy, clean(parsed, () => true) as Settings)
        continue
      }
      if (isSecret) survey.secret.push(realOf(source) ?? source)
      // A tool reads the system's file by itself, unless that is hidden, or is npm's and under the prefix that is moved.
      if (isOwn || isSecret || path === '.npmrc') copy = merge(copy, cleaned)
    }
    for (const part of added) copy = merge(copy, part[path] ?? {})
    survey.files.push({ path, content: Object.keys(copy).length > 0 ? format.print(copy) : undefined })
  }
  survey.files.push(...COPIED.map(path => ({ path, content: textOf(userPath(input, path)) })))
  for (const path of LOGINS) {
    const source = userPath(input, path)
    survey.files.push({ path, content: isGiven(input, source) ? textOf(source) : undefined })
  }
  return survey
}

/** Takes out the private settings, and the credentials but for those that `mayStay`. */
function clean(value: unknown, mayStay: (text: string) => boolean, isSecret = false): unknown {
  if (Array.isArray(value)) return value.map(item => clean(item, mayStay, isSecret)).filter(item => item !== undefined)
  if (isSettings(value)) {
    const entries = Object.entries(value)
      .filter(([key]) => !isPrivateSetting(key) && (withoutCredentials(key) === key || mayStay(key)))
      .map(([key, inner]) => [key, clean(inner, mayStay, isSecret || isSecretKey(key, inner))])
      .filter(([, inner]) => inner !== undefined)
    return entries.length > 0 || !isSecret ? Object.fromEntries(entries) : undefined
  }
  if (mayStay(String(value))) return value
  if (isSecret) return undefined
  return typeof value === 'string' ? withoutCredentials(value) : value
}

/** A switch, such as pip's `user = true`, is no secret. */
function isSecretKey(key: string, value: unknown): boolean {
  return isSecretName(key.replaceAll('"', '')) && !/^(true|false)$/i.test(JSON.stringify(value).replaceAll('"', ''))
}

function holdsCredentials(value: unknown): boolean {
  if (typeof value === 'string') return withoutCredentials(value) !== value
  if (Array.isArray(value)) return value.some(holdsCredentials)
  return (
    isSettings(value) &&
    Object.entries(value).some(([key, inner]) => isSecretKey(key, inner) || holdsCredentials(inner))
  )
}

/** The texts at, or anywhere below, the keys that match. */
function valuesAt(value: unknown, keys: RegExp, matched = false): string[] {
  if (typeof value === 'string') return matched ? [value] : []
  if (Array.isArray(value)) return value.flatMap(item => valuesAt(item, keys, matched))
  if (!isSettings(value)) return []
  return Object.entries(value).flatMap(([key, inner]) => valuesAt(inner, keys, matched || keys.test(plain(key))))
}

function merge(base: Settings, over: Settings): Settings {
  const merged = { ...base }
  for (const [key, value] of Object.entries(over)) {
    const before = merged[key]
    if (isSettings(before) && isSettings(value)) merged[key] = merge(before, value)
    // A list of tables, such as Maven's profiles, grows. Any other value is replaced.
    else merged[key] = before && Array.isArray(value) && value.every(isSettings) ? [before, value].flat() : value
  }
  return merged
}

/** A host where anyone can run a service or read what is sent, such as github.com or a cloud's storage, is not one. */
const PUBLIC_REGISTRIES = words(`
  registry.npmjs.org registry.npmjs.com registry.yarnpkg.com repo.yarnpkg.com nodejs.org jsr.io npm.jsr.io
  pypi.org pypi.python.org files.pythonhosted.org conda.anaconda.org repo.anaconda.com
  crates.io index.crates.io static.crates.io proxy.golang.org sum.golang.org
  repo.maven.apache.org repo1.maven.org plugins.gradle.org plugins-artifacts.gradle.org services.gradle.org
  rubygems.org index.rubygems.org api.nuget.org repo.packagist.org repo.hex.pm builds.hex.pm pub.dev
  hackage.haskell.org cran.r-project.org cloud.r-project.org cpan.metacpan.org www.cpan.org`)

/** An index in git does not make all of its site a registry. Maven blocks a repository by mirroring it at 0.0.0.0. */
const NOT_REGISTRIES = /^(www\.|raw\.)?(github\.com|githubusercontent\.com|bitbucket\.org|0\.0\.0\.0):/

/** The public registries, and those at `urls`. */
export function registryHosts(urls: string[]): string[] {
  const own = urls.flatMap(url => hostOf(url.replace(/^\w+\+/, ''))).filter(host => !NOT_REGISTRIES.test(host))
  return [...new Set([...PUBLIC_REGISTRIES.flatMap(host => [`${host}:443`, `${host}:80`]), ...own])]
}
