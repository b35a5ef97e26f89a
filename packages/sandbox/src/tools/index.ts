// What the user's tools need in order to work in a box: variables, toolchains, settings and registries, with no
// credential among them.
import { delimiter, dirname, join } from 'node:path'
import { isInside } from '@rondo/workflow/portable'
import type { HomeFile } from '../server/files.ts'
import { additionsFor, INSTALLED } from './additions.ts'
import { CREDENTIAL_FILES, TOOLCHAIN_CREDENTIAL_FILES } from './credentials.ts'
import { entriesOf, expand, findPrograms, foldersOf, realOf, statOf } from './disk.ts'
import { surveyGit } from './git.ts'
import { registriesIn, registryHosts, surveySettings } from './settings.ts'
import { isGiven, type SurveyInput, userPath } from './survey.ts'
import { isSystem, surveyToolchains } from './toolchains.ts'
import { isHarmless, surveyVariables } from './variables.ts'

const WRAPPERS = '.sandbox/wrappers'

export interface Survey {
  /** Without HOME, TMPDIR and proxies. */
  env: Record<string, string>
  /** The variables that are set, and not given. */
  withheld: string[]
  /** Toolchains. None is in the project. A path that has links in it comes with the path that it leads to. */
  readable: string[]
  /** Credentials in folders that can be read. */
  hidden: string[]
  files: HomeFile[]
  /** Where the private home is mounted: folders of the user's to mount in it for reading, at another path. Both are absolute. */
  mounts: { path: string; source: string }[]
  /** Package registries, as `HOST:PORT`. */
  hosts: string[]
  /** What lets tests run in a workspace that cannot be changed: folders to create and open, and variables. */
  readOnly: { write: string[]; env: Record<string, string> }
}

/** Looks at the user's machine, and changes nothing. No file of the project widens what it gives. */
export function surveyTools(input: SurveyInput): Survey {
  const { home, userHome, root } = input
  const { given, withheld } = surveyVariables(input)
  // The folders whose `etc` and `conf` a toolchain's programs read.
  const prefixes = [...new Set(foldersOf(input.env.PATH).map(dirname))].filter(prefix => !isInside(prefix, root))
  const additions = additionsFor(input, given)
  const added = additions.map(part => part.settings ?? {})
  const settings = surveySettings(input, prefixes, added)
  const git = surveyGit(input)
  const isMounted = home === userHome
  const lent = additions
    .flatMap(part => part.lent ?? [])
    .flatMap(({ path, source }) => (statOf(source) ? [{ path, source: realOf(source) ?? source }] : []))
  const linked = isMounted ? [] : lent
  const { readable, inHome } = surveyToolchains(input, [
    ...settings.paths,
    ...git.paths,
    ...additions.flatMap(part => part.readable ?? []),
    ...linked.map(({ source }) => source),
  ])
  const links = [...inHome, ...linked].flatMap(({ path, source }) =>
    join(home, path) === source ? [] : [{ path, link: source }],
  )

  const env = { ...given }
  for (const part of additions) Object.assign(env, part.env)
  for (const name of input.named) if (given[name] !== undefined) env[name] = given[name]
  const wrappers = additions.flatMap(({ wrapper }) => (wrapper ? wrapperFile(input, ...wrapper) : []))
  const first = wrappers.some(({ content }) => content) ? [join(home, WRAPPERS)] : []
  env.PATH = [...first, given.PATH ?? '/usr/local/bin:/usr/bin:/bin', join(home, INSTALLED, 'bin')].join(delimiter)

  const credentials = [
    ...CREDENTIAL_FILES.map(path => userPath(input, path)),
    ...[...readable, ...prefixes.filter(isSystem)].flatMap(top =>
      TOOLCHAIN_CREDENTIAL_FILES.flatMap(path => expand(top, path)),
    ),
  ]
  const hidden = [...credentials, ...settings.secret, ...git.secret]
    .flatMap(path => (isGiven(input, path) ? [] : (realOf(path) ?? [])))
    .filter(path => isSystem(path) || [root, ...readable].some(top => isInside(path, top)))

  const ofTools = Object.fromEntries(Object.entries(given).filter(([name]) => isHarmless(name)))

  return {
    env,
    withheld: withheld.filter(name => !(name in env)),
    readable,
    hidden: [...new Set(hidden)],
    files: [...settings.files, ...git.files, ...additions.flatMap(part => part.files ?? []), ...wrappers, ...links],
    mounts: isMounted ? lent.map(({ path, source }) => ({ path: join(home, path), source })) : [],
    hosts: registryHosts([...settings.registries, ...registriesIn(ofTools)]),
    readOnly: surveyReadOnly(input, env),
  }
}

/** For a tool that no setting can adapt to a box. */
function wrapperFile({ env }: SurveyInput, program: string, script?: string): HomeFile {
  const path = join(WRAPPERS, program)
  if (script === undefined || findPrograms(program, env).length === 0) return { path }
  const find = `while IFS= read -r real && [[ $real -ef $0 ]]; do :; done <<<"$(type -aP ${program})"`
  return { path, content: `#!/usr/bin/env bash\n${find}\n${script}\n` }
}

/** Vite bundles its settings into the nearest `node_modules`, and fails if it cannot. Its caches stay closed: the user would run them. */
const VITE_TEMP = '.vite-temp'
const MODULES = ['node_modules', 'packages/*/node_modules', 'apps/*/node_modules', '*/node_modules']

const usesVite = (modules: string): boolean =>
  expand(modules, '.bin/vitest').length > 0 || entriesOf(dirname(modules)).some(({ name }) => /^vite(st)?\./.test(name))

/** What test runners write besides their verdict, so that they can run in a workspace that stays as it was. */
function surveyReadOnly({ root, home }: SurveyInput, env: Record<string, string>) {
  const cache = join(home, '.cache/read-only')
  // A link in the project must not open a folder elsewhere.
  const isOwn = (path: string) => isInside(realOf(path) ?? path, realOf(root) ?? root)
  const modules = MODULES.flatMap(pattern => expand(root, pattern)).filter(path => usesVite(path) && isOwn(path))
  const folders = modules.map(folder => join(realOf(folder) ?? folder, VITE_TEMP))
  return {
    write: folders.filter(path => (realOf(path) ?? path) === path),
    env: {
      CARGO_TARGET_DIR: join(cache, 'cargo-target'),
      PYTHONDONTWRITEBYTECODE: '1',
      PYTEST_ADDOPTS: `${env.PYTEST_ADDOPTS ?? ''} -o cache_dir=${JSON.stringify(join(cache, 'pytest'))}`.trim(),
      COVERAGE_FILE: join(home, '.coverage'),
      HYPOTHESIS_STORAGE_DIRECTORY: join(cache, 'hypothesis'),
      MYPY_CACHE_DIR: join(cache, 'mypy'),
      RUFF_CACHE_DIR: join(cache, 'ruff'),
      UV_NO_SYNC: '1',
    },
  }
}
