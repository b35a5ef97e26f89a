// What each kind of tool needs in a box, where toolchains cannot be written and the network is behind a proxy.
import { dirname, join, relative, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { isInside, quoteForShell } from '@rondo/workflow'
import type { HomeFile } from '../server/files.ts'
import { withoutCredentials } from './credentials.ts'
import { entriesOf, expand, findPrograms, foldersOf, realOf, statOf, textOf } from './disk.ts'
import { PAIRS, type Settings } from './formats.ts'
import { meetsRealHome, MOVABLE, type SurveyInput, userPath } from './survey.ts'

/** What one tool needs in a box beyond the user's own set-up. */
interface Additions {
  /** `{proxyPort}`, here and in files, stands for the port of the box's proxy. */
  env?: Record<string, string>
  /** By the path of a settings file. */
  settings?: Record<string, Settings>
  files?: HomeFile[]
  readable?: string[]
  /** Folders of the user's that can be read at a `path` relative to the private home, if they exist. */
  lent?: { path: string; source: string }[]
  /** A Bash script to put first on PATH under the name of a program, which it finds in `$real`. Without one, none is. */
  wrapper?: [program: string, script?: string]
}

/** The user's variables that commands get. */
type Variables = Readonly<Record<string, string>>

/** Where `npm install --global`, `pip install --user` and their kind put things, in the private home. */
export const INSTALLED = '.sandbox/installed'

function forAll({ home, env }: SurveyInput): Additions {
  // On macOS some tools would look in ~/Library, and not where the copies of their settings are.
  const moved = Object.entries(MOVABLE).filter(([, name]) => env[name] ?? process.platform === 'darwin')
  const prefix = join(home, INSTALLED)
  const bin = join(prefix, 'bin')
  return {
    env: {
      ...Object.fromEntries(moved.map(([path, name]) => [name, join(home, path)])),
      // The system's settings are in the copy of the user's.
      GIT_CONFIG_NOSYSTEM: '1',
      // mise keeps what the user has trusted in their home folder. In a box, a project's settings can do no harm.
      MISE_TRUSTED_CONFIG_PATHS: '/',
      CARGO_INSTALL_ROOT: prefix,
      GOBIN: bin,
      PIPX_HOME: join(prefix, 'pipx'),
      PIPX_BIN_DIR: bin,
      UV_TOOL_DIR: join(prefix, 'uv'),
      XDG_BIN_HOME: bin,
      CONDA_PKGS_DIRS: join(home, '.cache/conda'),
    },
    settings: {
      '.npmrc': { prefix },
      '.config/pnpm/rc': { 'global-bin-dir': bin, 'global-dir': join(prefix, 'pnpm') },
    },
  }
}

/** Node's own `fetch` takes a proxy only when told to. That slows each start of Node, so it waits for a host to fetch. */
function forNode({ home, allowedHosts = [] }: SurveyInput, given: Variables): Additions {
  if (allowedHosts.length === 0) return {}
  const path = '.sandbox/quiet-proxy.cjs'
  // The flag for this, `--disable-warning`, stops an older Node from starting.
  const content = `const { emit } = process
process.emit = function (name, warning) {
  return name === 'warning' && warning.code === 'UNDICI-EHPA' ? false : emit.apply(this, arguments)
}
`
  const options = `${given.NODE_OPTIONS ?? ''} --require ${JSON.stringify(join(home, path))}`.trim()
  return { env: { NODE_USE_ENV_PROXY: '1', NODE_OPTIONS: options }, files: [{ path, content }] }
}

function forPython({ home, userHome, env }: SurveyInput): Additions {
  const base = env.PYTHONUSERBASE ?? join(userHome, '.local')
  const sites = expand(base, 'lib/*/site-packages')
  return {
    env: { PYTHONUSERBASE: join(home, INSTALLED), PYENV_HOOK_PATH: join(home, '.sandbox/pyenv') },
    readable: sites,
    files: [
      ...sites.map(site => ({
        path: join(INSTALLED, relative(base, site), 'user.pth'),
        content: `import site; site.addsitedir(${JSON.stringify(site)})\n`,
      })),
      // After pip has installed something, pyenv rewrites its shims, and fails the command if it cannot.
      { path: '.sandbox/pyenv/exec/no-rehash.bash', content: 'pyenv-rehash() { :; }\nexport -f pyenv-rehash\n' },
    ],
  }
}

function forRuby(input: SurveyInput): Additions {
  if (findPrograms('ruby', input.env).length === 0) return {}
  const theirs = [...foldersOf(input.env.GEM_HOME), ...foldersOf(input.env.GEM_PATH)]
  // A path that ends in a colon goes on with Ruby's own folders.
  const env = { GEM_HOME: join(input.home, INSTALLED), ...(theirs.length > 0 && { GEM_PATH: `${theirs.join(':')}:` }) }
  return { env, readable: theirs }
}

/** The JVM reads neither HOME, TMPDIR nor the proxy's variables. */
function forJava(input: SurveyInput, given: Variables): Additions {
  const { home, env } = input
  if (!env.JAVA_HOME && findPrograms('java', env).length === 0) return {}
  const options = ['http', 'https'].map(scheme => `-D${scheme}.proxyHost=127.0.0.1 -D${scheme}.proxyPort={proxyPort}`)
  const address = { host: '127.0.0.1', port: '{proxyPort}', nonProxyHosts: 'localhost|127.*' }
  const proxy = ['http', 'https'].map(protocol => ({ id: `sandbox-${protocol}`, protocol, ...address }))
  return {
    env: { JAVA_TOOL_OPTIONS: [given.JAVA_TOOL_OPTIONS ?? [], `-Duser.home="${home}"`, options].flat().join(' ') },
    settings: { '.m2/settings.xml': { settings: { proxies: { proxy } } } },
  }
}

/** They name versions and styles. */
const HARMLESS =
  /^(\.(editorconfig|tool-versions|nvmrc|(python|node|ruby|java|go)-version|browserslistrc|clang-(format|tidy)|(prettier|eslint|babel)rc(\.json|\.ya?ml)?|(rg|git)?ignore)|rust-toolchain(\.toml)?|\.?(rustfmt|clippy|ruff)\.toml|package\.json|pyproject\.toml|setup\.cfg)$/

/**
 * Many tools look for settings in every folder above a project, the home folder included. Where a hidden file is
 * refused rather than missing, some of them then fail.
 */
function forFoldersAbove({ root, userHome }: SurveyInput): Additions {
  const readable: string[] = []
  for (let folder = root; folder !== '/';) {
    folder = dirname(folder)
    const paths = entriesOf(folder).flatMap(({ name }) => (HARMLESS.test(name) ? join(folder, name) : []))
    // People link their dotfiles. In any other folder, such as /tmp, a link may be an agent's.
    readable.push(...paths.filter(path => (folder === userHome || realOf(path) === path) && isHarmlessText(path)))
  }
  return { readable }
}

function isHarmlessText(path: string): boolean {
  const text = textOf(path)
  return text !== undefined && withoutCredentials(text) === text
}

/** Yarn has no setting that stops it looking, so it is shown the copies in their place. */
function forYarn(input: SurveyInput): Additions {
  const { home, userHome } = input
  const path = '.sandbox/yarn-settings.cjs'
  const copies = ['.npmrc', '.yarnrc', '.yarnrc.yml'].map(name => [join(userHome, name), join(home, name)])
  const content = `const fs = require('fs')
const copies = new Map(${JSON.stringify(copies)})
for (const name of ['readFile', 'readFileSync']) {
  const real = fs[name]
  fs[name] = (path, ...rest) => real(copies.has(path) ? [copies.get(path), '/dev/null'].find(fs.existsSync) : path, ...rest)
}
`
  const script = `NODE_OPTIONS="$NODE_OPTIONS "${quoteForShell(`--require ${JSON.stringify(join(home, path))}`)} exec "$real" "$@"`
  return meetsRealHome(input) ? { wrapper: ['yarn', script], files: [{ path, content }] } : { wrapper: ['yarn'] }
}

/**
 * pnpm records the path of its store in `node_modules/.modules.yaml`, and refuses to add a package with another. The
 * user's pnpm and the box's each have a store, and both must be able to work on one `node_modules`.
 */
function forPnpm(input: SurveyInput): Additions {
  const { home, userHome, root } = input
  const theirs = usersStore(input)
  // Where the private home is mounted over the user's, the box's store can have the very path of theirs.
  // One in the project is shared.
  const samePath =
    (home === userHome && isInside(theirs, home)) || (isInside(theirs, root) && !isInside(userHome, root))
  const ours = samePath ? theirs : join(home, '.local/share/pnpm/store')
  return {
    // Without hard links, a change in one `node_modules` stays out of the store and of the others.
    settings: { '.config/pnpm/rc': { 'store-dir': ours, 'package-import-method': 'clone-or-copy' } },
    env: { pnpm_config_store_dir: ours, pnpm_config_package_import_method: 'clone-or-copy' },
    wrapper: ['pnpm', samePath ? undefined : swapStores(ours, theirs)],
  }
}

/** The store that the user's pnpm takes for this project, without its version. The answer opens no path. */
function usersStore(input: SurveyInput): string {
  const { env, root, userHome } = input
  const record = textOf(join(root, 'node_modules/.modules.yaml')) ?? ''
  const recorded = /^\s*"?storeDir"?: *["']?(\/.*)\/v\d+["']?,?$/m.exec(record)?.[1]
  if (recorded && (input.home === userHome || !isInside(recorded, input.home))) return resolve(recorded)

  const files = ['.npmrc', '.config/pnpm/rc', 'Library/Preferences/pnpm/rc']
  const saved = files.map(path => PAIRS.parse(textOf(userPath(input, path)) ?? '')['store-dir'])
  const chosen = [env.npm_config_store_dir, ...saved].find(value => typeof value === 'string')
  if (chosen) return resolve(root, chosen.replace(/^~(?=\/)/, userHome))

  const device = statOf(root)?.dev
  let top = root
  while (top !== '/' && statOf(dirname(top))?.dev === device) top = dirname(top)
  if (device !== statOf(userHome)?.dev && top !== root) return join(top, '.pnpm-store')
  const isMac = process.platform === 'darwin' && !env.PNPM_HOME && !env.XDG_DATA_HOME
  return userPath(input, isMac ? 'Library/pnpm/store' : '.local/share/pnpm/store')
}

/** Shows pnpm the box's store in the record while it installs, and leaves the user's there. */
function swapStores(ours: string, theirs: string): string {
  return `ours=${quoteForShell(ours)} theirs=${quoteForShell(theirs)} start=$PWD installs= previous=
for word; do
  case $previous in -C | --dir) start=$(cd "$word" 2>/dev/null && pwd) ;; esac
  case $word in
    --dir=*) start=$(cd "\${word#*=}" 2>/dev/null && pwd) ;;
    add | i | install | it | install-test | up | update | upgrade | rm | remove | un | uninstall | link | ln | unlink | \\
      dedupe | prune | rebuild | rb | fetch | patch | patch-commit | patch-remove | approve-builds) installs=1 ;;
  esac
  previous=$word
done
swap() {
  local folder=$start record text
  while :; do
    record=$folder/node_modules/.modules.yaml
    if [[ -f $record ]] && text=$(<"$record") && [[ $text == *"$1/v"* ]]; then
      printf '%s\\n' "\${text%%"$1/v"*}$2/v\${text#*"$1/v"}" >"$record.$$" && mv -f "$record.$$" "$record"
    fi
    [[ $folder ]] || break
    folder=\${folder%/*}
  done 2>/dev/null
}
trap 'swap "$ours" "$theirs"' EXIT
[[ $installs ]] && swap "$theirs" "$ours"
npm_config_store_dir=$ours "$real" "$@"`
}

/**
 * Cargo, Go and Maven keep a project's dependencies outside it. What the user has downloaded is lent to the box here for
 * reading, so that a project builds as it does for them: offline, and without a private registry's login.
 */
const LENT = '.sandbox/downloads'

function forCargo(input: SurveyInput): Additions {
  const source = userPath(input, '.cargo/registry')
  const script = `theirs=${quoteForShell(join(input.home, LENT, 'cargo'))} ours=\${CARGO_HOME:-$HOME/.cargo}/registry
for crates in "$theirs"/cache/*/; do
  name=\${crates#"$theirs"/cache/}
  index=$theirs/index/$name stamp=$ours/cache/$name.seeded
  [[ $crates -nt $stamp && -f $index/config.json && ! -d $index/.git ]] || continue
  mkdir -p "$ours/cache/$name" "$ours/index/$name"
  cp -Rn "$index/config.json" "$index/.cache" "$ours/index/$name"
  find "$crates" -name '*.crate' -exec sh -c 'ln -s "$@" "$0"' "$ours/cache/$name" {} +
  touch "$stamp"
done 2>/dev/null
exec "$real" "$@"`
  const hasCrates = statOf(join(source, 'cache')) !== undefined
  return { wrapper: ['cargo', hasCrates ? script : undefined], lent: [{ path: join(LENT, 'cargo'), source }] }
}

function forGo(input: SurveyInput, given: Variables): Additions {
  const { home, userHome } = input
  const saved = PAIRS.parse(textOf(input.env.GOENV ?? userPath(input, '.config/go/env')) ?? '') as NodeJS.ProcessEnv
  const env = { ...saved, ...input.env }
  const modules = env.GOMODCACHE ?? join(foldersOf(env.GOPATH)[0] ?? join(userHome, 'go'), 'pkg/mod')
  const source = join(modules, 'cache/download')
  if (!statOf(source)) return {}
  const path = join(LENT, 'go')
  // It comes after the proxies, which alone know the latest versions. A bar goes on to the next after any error.
  const setting = given.GOPROXY ?? withoutCredentials(env.GOPROXY ?? 'https://proxy.golang.org,direct') ?? 'off'
  const listed = setting.split(/[,|]/)
  const isProxy = (entry: string) => entry !== 'direct' && entry !== 'off'
  const proxies = [...listed.filter(isProxy), pathToFileURL(join(home, path)).href].join('|')
  return { env: { GOPROXY: [proxies, ...listed.filter(entry => !isProxy(entry))].join(',') }, lent: [{ path, source }] }
}

function forMaven({ home, userHome }: SurveyInput, given: Variables): Additions {
  const source = join(userHome, '.m2/repository')
  if (!statOf(source)) return {}
  const path = join(LENT, 'maven')
  const unchecked = { checksumPolicy: 'ignore' }
  const url = pathToFileURL(join(home, path)).href
  const repository = { id: 'downloaded', url, releases: unchecked, snapshots: unchecked }
  const profile = {
    id: 'downloaded',
    activation: { file: { exists: join(home, path) } },
    repositories: { repository },
    pluginRepositories: { pluginRepository: repository },
  }
  return {
    env: { MAVEN_OPTS: `${given.MAVEN_OPTS ?? ''} -Daether.offline.protocols=file`.trim() },
    lent: [{ path, source }],
    settings: { '.m2/settings.xml': { settings: { profiles: { profile: [profile] } } } },
  }
}

const FOR_LANGUAGES = [forNode, forPnpm, forYarn, forPython, forRuby, forJava, forMaven, forCargo, forGo]

export const additionsFor = (input: SurveyInput, given: Variables): Additions[] =>
  [forAll, forFoldersAbove, ...FOR_LANGUAGES].map(part => part(input, given))
