// What git ignores in a checkout, and how much of it there is. Names are in Latin-1.
import { readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { isInside } from '@rondo/workflow'
import { isAmong, locate, parentsOf, statDirect, statOf, walk } from '../files.ts'
import { excluding, homeIn, privatePatterns, rondoHomeIn } from '../home.ts'
import { askGit, type Checkout, decode, encode, fieldsOf } from '../programs.ts'
import type { Stage } from '../stage.ts'

const INCLUDE_FILE = '.worktreeinclude'
/** What is small enough to copy for every agent, whatever it is: one folder, and all of them together. */
const SMALL = { filesEach: 2000, files: 10_000, bytes: 200e6 }
/** No project needs these, and some would stand in for a file that has changed. */
const USELESS = /(^|\/)(__pycache__|\.(pytest|mypy|ruff)_cache|\.DS_Store|\.eslintcache|[^/]*\.(pyc|tsbuildinfo))$/
const PACKAGE_FOLDERS = new Set(['node_modules', 'bower_components', '__pypackages__', '.venv'])
/** One of these is in a virtualenv, a conda environment, and a cache such as Cargo's `target`. */
const PACKAGE_MARKERS = ['pyvenv.cfg', 'conda-meta', 'CACHEDIR.TAG']
/** What projects need by these names, however large it is. */
const NEEDED = new RegExp(
  '(^|/)(target|_?build|dist|out|lib|vendor|deps|Pods|gen|generated|cmake-build-[^/]+|' +
    '\\.(next|nuxt|svelte-kit|yarn|build|bundle|dart_tool|env(\\.[^/]+)?)|[^/]*\\.(egg-info|so|dylib|node|a))$',
)
/** Besides packages, what tools fill and can fill again. */
const CACHES = new RegExp(
  '(^|/)(\\.(cache|parcel-cache|turbo|next|nuxt|svelte-kit|vite|gradle|tox|nox|hypothesis|nyc_output|pnpm-store|coverage)|' +
    'CMakeFiles|[^/]*\\.(egg-info|o))$',
)
const LIST = ['ls-files', '-z', '--others', '--ignored', '--directory'] as const

/** A file, a link or a whole folder that git ignores. */
export interface Ignored {
  name: string
  isFolder: boolean
  /** Whether a package manager or a build tool owns all of it. */
  isPackages: boolean
  /** `needed` is too large to copy lightly, and is known to be needed. `large` may be anything, such as a data set. */
  size: 'small' | 'needed' | 'large'
}

/** Whether the folder `name` in `top` holds installed packages. */
function holdsPackages(top: string, name: string): boolean {
  return PACKAGE_FOLDERS.has(basename(name)) || PACKAGE_MARKERS.some(marker => statOf(top, `${name}/${marker}`))
}

/** Whether a tool can make `name` again, going by what it is in any of `tops`. */
export function isDisposable(name: string, isFolder: boolean, tops: readonly string[]): boolean {
  return USELESS.test(name) || CACHES.test(name) || (isFolder && tops.some(top => holdsPackages(top, name)))
}

/** What is ignored in a checkout, the files of `stage`. One may be inside another only if that one is `large`. */
export async function findIgnored(stage: Stage, checkout: Checkout, submodules: readonly string[]): Promise<Ignored[]> {
  const { top } = checkout
  const hasIncludes = statOf(top, INCLUDE_FILE)?.isFile()
  const hidden = privatePatterns(checkout)
  const list = (...args: string[]) => stage.git([...LIST, ...args]).then(fieldsOf)
  const [all, included, secret, ...inSubmodules] = await Promise.all([
    list('--exclude-standard', ...excluding(hidden)),
    hasIncludes ? list(`--exclude-from=${INCLUDE_FILE}`) : [],
    hidden.length > 0 ? list(...excluding(hidden)) : [],
    ...submodules.map(path => ignoredInSubmodule(checkout, path)),
  ])
  const [secrets, includes] = [new Set(outermost(top, secret)), new Set(outermost(top, included))]
  const home = encode(rondoHomeIn(checkout) ?? '')
  const ignored = new Set(outermost(top, [...all, ...inSubmodules.flat()]).flatMap(name => around(home, top, name)))
  const isIncluded = (name: string) => isAmong(name, includes)
  // In a home folder, what is ignored is everything else that its owner has.
  const isHome = homeIn(checkout) !== undefined

  const found: Ignored[] = []
  for (const name of new Set([...ignored, ...[...includes].filter(name => isAmong(name, ignored))])) {
    const stats = statDirect(top, name)
    if (!stats || isAmong(name, secrets) || encode(decode(name)) !== name) continue
    const isFolder = stats.isDirectory()
    const isPackages = isFolder && holdsPackages(top, name)
    const isNeeded = isPackages || NEEDED.test(name) || isIncluded(name)
    if (!isIncluded(name) && (USELESS.test(name) || (isHome && !isNeeded))) continue
    if (isFolder || stats.isFile() || stats.isSymbolicLink()) {
      found.push({ name, isFolder, isPackages, size: isNeeded ? 'needed' : 'large' })
    }
  }
  await markSmall(top, found)
  return found
}

async function ignoredInSubmodule({ top, environment }: Checkout, path: string): Promise<string[]> {
  if (!statDirect(top, `${encode(path)}/.git`)) return []
  const [listed = ''] = await askGit({ top: join(top, path), environment }, [...LIST, '--exclude-standard'])
  return fieldsOf(listed).map(name => `${encode(path)}/${name}`)
}

/**
 * Git lists a folder that is not ignored, beside what is in it, if all of that is. Such a folder counts as ignored only
 * if it is packages or ignores itself, as a virtualenv does. Gives names without a closing slash.
 */
export function outermost(top: string, listed: readonly string[]): string[] {
  const names = new Set(listed.map(name => name.replace(/\/$/, '')))
  const parents = new Set([...names].flatMap(parentsOf))
  const isWhole = (name: string) => !parents.has(name) || names.has(`${name}/.gitignore`) || holdsPackages(top, name)
  const whole = new Set([...names].filter(isWhole))
  return [...whole].filter(name => !parentsOf(name).some(parent => whole.has(parent)))
}

/** `name`, or if the folder `home` is in there, all else that is. */
function around(home: string, top: string, name: string): string[] {
  if (!home || !isInside(home, name)) return [name]
  if (home === name) return []
  return readdirSync(locate(top, name), 'latin1').flatMap(entry => around(home, top, `${name}/${entry}`))
}

/** Marks as many as fit in {@link SMALL}, the smallest first. */
async function markSmall(top: string, found: Ignored[]): Promise<void> {
  const measured: { entry: Ignored; files: number; bytes: number }[] = []
  for (const entry of found.filter(({ isPackages }) => !isPackages)) {
    const names = entry.isFolder ? await walk(top, `${entry.name}/`, { most: SMALL.filesEach }) : [entry.name]
    if (names.length > SMALL.filesEach) continue
    const bytes = names.reduce((sum, name) => sum + (statOf(top, name)?.size ?? 0), 0)
    measured.push({ entry, files: names.length, bytes })
  }
  let { files, bytes } = SMALL
  for (const next of measured.sort((a, b) => a.bytes - b.bytes)) {
    if (next.files > files || next.bytes > bytes) continue
    files -= next.files
    bytes -= next.bytes
    next.entry.size = 'small'
  }
}
