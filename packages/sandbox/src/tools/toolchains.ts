// The folders that the user's programs are installed in. A folder on PATH may be anywhere, so nothing around it is
// opened unless it is recognised as an install.
import { readlinkSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { isInside } from '@rondo/workflow/portable'
import { attempt } from '../raw-files.ts'
import { outermost } from '../rules.ts'
import { entriesOf, expand, foldersOf, isProgram, realOf, statOf, textOf, words } from './disk.ts'
import { type SurveyInput, userPath } from './survey.ts'
import { CERTIFICATES, INSTALLS, LIBRARY_PATHS } from './variables.ts'

const SYSTEM = /^\/(usr|s?bin|lib\w*|etc|opt|sys|nix\/store|snap|System|Library|Applications)(\/|$)/

/** The folder of a version manager, or of a package manager's programs. All that is in it is installed software. */
const MANAGED =
  /^.*?\/(\.(nvm|pyenv|rbenv|nodenv|goenv|jenv|plenv|tfenv|asdf|volta|fnm|sdkman|rustup|rvm|ghcup|opam|elan|juliaup|linuxbrew|rye)|share\/(fnm|mise\/(installs|shims|plugins)|claude\/versions)|node_modules)(?=\/|$)/

/** A folder that has one of these is one install: a virtualenv, a conda environment, a JDK, Go, Maven, .NET, Flutter. */
const MARKS = ['pyvenv.cfg', 'conda-meta', 'lib/modules', 'pkg/tool', 'bin/m2.conf', 'host/fxr', 'bin/cache/dart-sdk']

/** What programs in `bin` need of the folder above, which may also hold a project or settings. */
const PREFIX_PARTS = ['bin', 'lib', 'lib64', 'libexec', 'include', 'share']

/**
 * What tools find in the home folder without PATH. Where a tool adds versions by itself, each version is named, so
 * that it can add one beside them.
 */
const IN_HOME = words(`
  .rustup .pyenv .asdf .volta .local/share/mise/installs .local/share/mise/plugins .local/share/uv/python/*
  .bun/install/global .config/yarn/global .gem/ruby .local/share/gem/ruby .jdks .gradle/jdks/* .gradle/wrapper/dists/*
  .m2/wrapper/dists/* .cache/node/corepack/v1/*/* .local/share/pnpm/.tools/*/* .local/share/pnpm/global .cache/node-gyp/*
  .cache/ms-playwright/* .cache/puppeteer/*/* .cache/Cypress/* Library/Caches/ms-playwright/* Library/Python`)

export const isSystem = (path: string): boolean => SYSTEM.test(path)

/** `inHome` is what tools look for at a `path` in the home folder. */
type Toolchains = { readable: string[]; inHome: { path: string; source: string }[] }

/** `named` are more files and folders that the user's settings name. */
export function surveyToolchains(input: SurveyInput, named: string[]): Toolchains {
  const { env, userHome, root } = input
  const found = new Set<string>()
  const homes = [userHome, realOf(userHome) ?? userHome]
  const general = ['', '.local', '.local/share', '.local/state', '.config', '.cache', '.cargo', '.local/share/pnpm']
    .flatMap(path => [userPath(input, path), ...homes.map(home => join(home, path))])
    .concat(['Library', 'Library/pnpm', 'Documents', 'Downloads', 'Desktop'].map(path => join(userHome, path)))
    .concat('/tmp', '/var/tmp', '/private/tmp', '/run', '/mnt', '/media', '/srv', env.TMPDIR ?? [], root)
    .map(path => resolve(path))
  /** Whether a folder holds much besides software, or is above one that does. */
  const isGeneral = (folder: string) => general.some(path => isInside(path, folder))
  // Where the project is the home folder, its toolchains are still the user's.
  const inProject = (path: string) => isInside(path, root) && !isInside(userHome, root)

  function add(path: string): void {
    const real = realOf(path)
    if (!real || [path, real].some(form => isGeneral(form) || inProject(form))) return
    for (const form of [path, real]) if (!isSystem(form)) found.add(form)
  }

  /** Adds the install that a folder of programs belongs to, and says whether there is one. */
  function addInstall(folder: string): boolean {
    const prefix = /^(s|conda)?bin$/.test(basename(folder)) ? dirname(folder) : folder
    const whole = MANAGED.exec(folder)?.[0] ?? (MARKS.some(mark => statOf(join(prefix, mark))) ? prefix : undefined)
    if (whole && !isGeneral(whole)) add(whole)
    else if (prefix !== folder && !isGeneral(prefix)) for (const part of PREFIX_PARTS) add(join(prefix, part))
    else return false
    addBasePython(prefix)
    return true
  }

  /** A project's file may name the interpreter, so nothing is added that is not plainly a Python. */
  function addBasePython(venv: string): void {
    const bin = /^home\s*=\s*(\/.*?)\s*$/m.exec(textOf(join(venv, 'pyvenv.cfg')) ?? '')?.[1]
    const prefix = bin && realOf(dirname(resolve(bin)))
    if (!prefix || isSystem(prefix) || isGeneral(prefix) || expand(prefix, 'lib/*/os.py').length === 0) return
    for (const part of PREFIX_PARTS.map(name => join(prefix, name)))
      if (isInside(realOf(part) ?? part, prefix)) add(part)
  }

  /** The folder of `link` is real. */
  function addLinkTargets(link: string): void {
    for (let path = link, hops = 0; hops < 8; hops++) {
      const target = attempt(() => resolve(dirname(path), readlinkSync(path)))
      if (!target || inProject(target) || isSystem(target) || [...found].some(top => isInside(target, top))) return
      if (!isProgram(target)) return
      if (!addInstall(dirname(target))) add(target)
      path = join(realOf(dirname(target)) ?? '/', basename(target))
    }
  }

  for (const folder of foldersOf(env.PATH)) {
    const real = realOf(folder)
    if (!real || inProject(folder) || inProject(real)) continue
    if (isSystem(real) && real !== '/usr/local/bin') {
      add(folder)
      continue
    }
    for (const form of new Set([folder, real])) if (!isSystem(form) && !addInstall(form)) add(form)
    add(folder)
    for (const entry of entriesOf(real)) {
      const path = join(real, entry.name)
      if (entry.isSymbolicLink()) addLinkTargets(path)
      if (isGeneral(real) && !entry.name.startsWith('.') && isProgram(path)) add(path)
    }
  }

  for (const [name, value] of Object.entries(env)) {
    if ([INSTALLS, CERTIFICATES, LIBRARY_PATHS].some(kind => kind.test(name))) foldersOf(value).forEach(add)
  }
  named.forEach(add)
  const venvs = ['.venv', '*', '*/.venv', '*/venv'].flatMap(pattern => expand(root, pattern))
  for (const venv of [...foldersOf(env.VIRTUAL_ENV), ...venvs]) addBasePython(venv)

  const inHome: Toolchains['inHome'] = []
  for (const pattern of IN_HOME) {
    const [usual = '', ...rest] = pattern.split('/*')
    const top = userPath(input, usual)
    for (const path of expand(top, rest.map(() => '*').join('/') || '.')) {
      add(path)
      if (found.has(path)) inHome.push({ path: usual + path.slice(top.length), source: path })
    }
  }

  return { readable: outermost([...found]), inHome }
}
