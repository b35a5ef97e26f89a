// Finds the files that an agent's command names, and what they need around them in order to run.
import { existsSync, globSync, readdirSync, statSync } from 'node:fs'
import { basename, delimiter, dirname, extname, isAbsolute, join, resolve } from 'node:path'
import { openForReading } from '@rondo/sandbox/system'
import { type Environment, isInside, quoteForShell, realPath } from '@rondo/workflow'

/** A word of a shell command, with its quotes. */
const WORD = /(?:[^\s'"\\;&|<>()]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+/g
const QUOTED = /\\(.)|'([^']*)'|"((?:[^"\\]|\\.)*)"/g
const SOURCE = /\.([cm]?[jt]sx?|py|rb|sh|jar)$/
const MANIFESTS = ['package.json', 'pyproject.toml', 'pyvenv.cfg', 'deno.json', 'Gemfile']

export interface Surroundings extends Omit<Environment, 'rondoHome'> {
  /** No folder that holds one of these is taken for an install. */
  general: string[]
  /** Whether a real path is among those that agents work on. */
  isWork: (path: string) => boolean
}

/** The real paths of those that exist. A link that an agent could have made is not followed out of its work. */
export function follow(paths: string[], isWork: Surroundings['isWork']): string[] {
  return paths.flatMap(path => {
    const { rules, links } = openForReading([path])
    return rules.flatMap(({ path: real }) => (isWork(real) || !links.some(link => isWork(link.path)) ? real : []))
  })
}

export function onPath(program: string, { env, cwd }: Pick<Environment, 'env' | 'cwd'>): string | undefined {
  const paths = env.PATH?.split(delimiter).map(folder => resolve(cwd, folder, program))
  return paths?.find(isFile)
}

type Install = { command: string; named: string[]; onPath: string[] }

/**
 * Gives `command` with an absolute path for each file that it names, so that it can start in any folder, and the real
 * paths that it has to read.
 * @param seen gives the path at which the command will find a real one.
 */
export function findInstall(command: string, around: Surroundings, seen = (path: string) => path): Install {
  const { cwd, env, userHome } = around
  const [named, programs]: [string[], string[]] = [[], []]
  const placed = command.replace(WORD, (word, at: number) => {
    const before = command.slice(0, at)
    const [, flag = '', rest = ''] = /^(-[\w-]+=)?(.*)$/s.exec(word) ?? []
    if (/^\w+=/.test(word) || />\s*$/.test(before)) return word
    const text = rest
      .replace(/^~(?=\/)/, () => quoteForShell(userHome))
      .replace(QUOTED, (_, ...[escaped, single, double]: (string | undefined)[]) => escaped ?? single ?? double ?? '')
      .replace(/^\$\{?(\w+)\}?/, (all, name: string) => env[name] ?? all)
    const isProgram = /(^|[;&|(]|\b(exec|env))\s*(\w+=(\S|'[^']*'|"[^"]*")*\s+)*$/.test(before)
    const program = isProgram && !text.includes('/') && onPath(text, around)
    if (program) programs.push(...installOf(program, around))
    const given = resolve(cwd, text)
    if (program || !/[/.]/.test(text) || !existsSync(given) || /^\/(dev|proc|sys)\//.test(given)) return word
    const install = installOf(given, around)
    named.push(...install)
    // A virtualenv's interpreter is a link, and has to be started as one.
    const link = join(realPath(dirname(given)), basename(given))
    const path = install.length === 0 || install.some(top => isInside(link, top)) ? link : realPath(given)
    const isKept = !isFile(path) && (!isAbsolute(text) || install.length === 0)
    return isKept ? word : flag + quoteForShell(install.length > 0 ? seen(path) : path)
  })
  return { command: placed, named, onPath: programs }
}

/** The real paths that a program needs: its package with its dependencies, or else the source files beside it. */
export function installOf(path: string, { general, isWork }: Surroundings): string[] {
  const isOwn = (folder: string) => !general.some(other => isInside(other, folder))
  const [real] = follow([path], isWork)
  if (!real) return []
  if (!isFile(real)) return isOwn(real) ? [real, ...dependenciesOf(real, isWork)].filter(isOwn) : []
  const isProgram = SOURCE.test(real) || (statSync(real).mode & 0o111) !== 0
  if (!isProgram) return [real]
  const around = [join(realPath(dirname(path)), basename(path)), real].flatMap(file => {
    const modules = /^.*?\/node_modules(?=\/)/.exec(file)?.[0]
    if (modules) return [modules]
    const folder = dirname(file)
    const top = upFrom(folder).find(at => isOwn(at) && MANIFESTS.some(name => existsSync(join(at, name))))
    if (top) return [top, ...follow([join(top, '.venv')], isWork), ...dependenciesOf(top, isWork)]
    if (!SOURCE.test(file)) return []
    const beside = readdirSync(folder).filter(name => extname(name) === extname(file) || name === 'package.json')
    return [...beside.flatMap(name => follow([join(folder, name)], isWork)), ...dependenciesOf(folder, isWork)]
  })
  return [...new Set([real, ...around.filter(isOwn)])]
}

/** Every `node_modules` that Node would search from `folder`, and the packages that are linked into those. */
function dependenciesOf(folder: string, isWork: Surroundings['isWork']): string[] {
  const found = new Set<string>()
  const packages = new Set([folder])
  for (const from of packages) {
    for (const modules of upFrom(from).flatMap(at => follow([join(at, 'node_modules')], isWork))) {
      if (found.has(modules)) continue
      found.add(modules)
      const entries = globSync(['*/package.json', '@*/*/package.json'], { cwd: modules })
      for (const entry of entries.flatMap(name => follow([join(modules, dirname(name))], isWork))) {
        if (!entry.includes('/node_modules/')) packages.add(entry)
      }
    }
  }
  return [...found, ...[...packages].slice(1)]
}

const upFrom = (folder: string): string[] => (folder === '/' ? [folder] : [folder, ...upFrom(dirname(folder))])

export const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile()
