// Working in folders that an agent has written. Nothing here follows a link. Names are relative, and in Latin-1.
import {
  constants,
  type Dirent,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs'
import { copyFile, lutimes, readdir, readlink, rm, symlink } from 'node:fs/promises'
import type { Environment } from '@rondo/workflow'
import { decode, fieldsOf, runUtility } from './programs.ts'

/** A copy is at least this many seconds old, so that what is written next is newer however coarse the clock is. */
export const BACKDATE = 2

export const locate = (folder: string, name: string): Buffer =>
  Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(name, 'latin1')])

export function statOf(folder: string, name: string): Stats | undefined {
  try {
    return lstatSync(locate(folder, name))
  } catch {
    return undefined
  }
}

/** `a` and `a/b`, for `a/b/c`. */
export const parentsOf = (name: string): string[] => [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index))

/** Whether `name` is one of `names`, or is inside one. */
export const isAmong = (name: string, names: ReadonlySet<string>): boolean =>
  names.has(name) || parentsOf(name).some(parent => names.has(parent))

export const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : [])

/** Makes a folder for copies of the user's files. RONDO_HOME may be in a repository, where `git add -A` must not find them. */
export function makePrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  const ignore = `${folder}/.gitignore`
  if (!statSync(ignore, { throwIfNoEntry: false })?.size) writeFileSync(ignore, '*\n', { mode: 0o600 })
}

/** Whether `name` could lead out of its folder, or into a `.git`. */
export const isUnsafeName = (name: string): boolean => name.split('/').some(part => /^(\.{0,2}|\.git)$/i.test(part))

/** As {@link statOf}, but undefined if the way there leads through a link. */
export function statDirect(folder: string, name: string): Stats | undefined {
  return parentsOf(name).every(parent => statOf(folder, parent)?.isDirectory()) ? statOf(folder, name) : undefined
}

/** Makes the folders that `name` is in. Gives false if something else is in the way, such as a link. */
export function makeParents(folder: string, name: string): boolean {
  for (const parent of parentsOf(name)) {
    const found = statOf(folder, parent)
    if (!found) mkdirSync(locate(folder, parent))
    else if (!found.isDirectory()) return false
  }
  return true
}

/**
 * All but the folders below `from`, which is empty or ends with a slash. What `skip` picks is not looked at, and the
 * walk stops soon after it has found `most`.
 */
export async function walk(
  folder: string,
  from: string,
  { most = Infinity, skip }: { most?: number; skip?: (name: string, entry: Dirent) => boolean } = {},
): Promise<string[]> {
  const files: string[] = []
  const prefixes = [from]
  for (const prefix of prefixes) {
    const entries = await readdir(locate(folder, prefix), { withFileTypes: true, encoding: 'latin1' }).catch(() => [])
    for (const entry of entries) {
      const name = prefix + entry.name
      if (skip?.(name, entry)) continue
      if (entry.isDirectory()) prefixes.push(`${name}/`)
      else files.push(name)
    }
    if (files.length > most) break
  }
  return files
}

/** What passes the `tests` of find(1), among `names` and all below them. It is quicker than a walk for a large folder. */
export async function find(
  environment: Environment,
  folder: string,
  names: readonly string[],
  ...tests: string[]
): Promise<string[]> {
  if (names.length === 0) return []
  const starts = names.map(name => `./${decode(name)}`)
  const { stdout } = await runUtility(environment, ['find', ...starts, ...tests, '-print0'], folder)
  return fieldsOf(stdout).map(path => path.slice('./'.length))
}

/** Lets the owner list and change every folder in `folder`. Go's module cache is read-only, and so are tests' fixtures. */
export async function unlockFolders(environment: Environment, folder: string): Promise<void> {
  await runUtility(environment, [
    'find',
    folder,
    '-type',
    'd',
    '!',
    '-perm',
    '-700',
    '-exec',
    'chmod',
    'u+rwx',
    '{}',
    ';',
  ])
}

export async function removeFolder(environment: Environment, folder: string): Promise<void> {
  const remove = () => rm(folder, { recursive: true, force: true, maxRetries: 3 })
  await remove().catch(() => unlockFolders(environment, folder).then(remove))
}

/** Copies the file or link `name` from one folder to another, where it does not exist yet. */
export async function copyEntry(from: string, to: string, name: string): Promise<void> {
  const [source, copy, stats] = [locate(from, name), locate(to, name), statOf(from, name)]
  if (stats?.isSymbolicLink()) return symlink(await readlink(source, 'buffer'), copy)
  if (!stats?.isFile()) return
  await copyFile(source, copy, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL)
  await lutimes(copy, stats.atime, Math.min(stats.mtimeMs / 1000, Date.now() / 1000 - BACKDATE))
}
