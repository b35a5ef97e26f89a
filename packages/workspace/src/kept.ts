// What a child wrote that no branch holds. It is moved out of the worktree, to a folder that only a person deletes.
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { type KeptFiles, rondoHome } from '@rondo/workflow'
import { copyEntry } from './copy.ts'
import { find, locate, makeParents, parentsOf, statDirect, statOf, walk } from './files.ts'
import { decode } from './git.ts'
import { isDisposable } from './ignored.ts'
import { PATCHES } from './left-commits.ts'

const NAMES_GIVEN = 100
const MAX_COMPARED_BYTES = 16e6
/** Beside each folder of kept files. */
const LABEL_SUFFIX = '.label'
const DEPENDENCY_LIST =
  /(^|\/)(package\.json|pyproject\.toml|setup\.(py|cfg)|Pipfile|environment\.ya?ml|requirements[^/]*\.txt|[^/]*[.-]lock(b|\.\w+)?)$/
const IN_PACKAGE = /(^|\/)(node_modules|site-packages)\//
/** Records and caches, which differ after any install or run. */
const INSTALLERS_OWN =
  /(node_modules\/\.(?!pnpm\/[^/]+\/node_modules\/)|\.(dist|egg)-info\/|\.(pyc|pth)$|\/__editable__)/

export interface Search {
  /** The folder to look in, and the checkout that it is a copy of. */
  files: string
  top: string
  /** When the child got it, by the file system's clock. */
  since: number
}

/**
 * The files among `names`, and below them, that the child made or changed. What a tool can make again is left out, and
 * so is what the checkout has too.
 */
export async function findWritten({ files, top, since }: Search, names: readonly string[]): Promise<string[]> {
  const skip = (name: string, entry: { isDirectory(): boolean; isSymbolicLink(): boolean }) =>
    isDisposable(name, entry.isDirectory() || entry.isSymbolicLink(), [files, top])
  const written: string[] = []
  for (const start of names) {
    const found = statOf(files, start)
    if (!found || skip(start, found) || parentsOf(start).some(name => isDisposable(name, true, [files, top]))) continue
    for (const name of found.isDirectory() ? await walk(files, start && `${start}/`, { skip }) : [start]) {
      const stats = statOf(files, name)
      if (!stats || stats.ctimeMs < since) continue
      if (stats.isSymbolicLink() || (stats.isFile() && !(await isSame(files, top, name, stats.size))))
        written.push(name)
    }
  }
  return written
}

/**
 * The files that the child changed in the installed packages of `folders`, and that the checkout has too. Its work may
 * depend on those edits. There are none if it `changed` a list of dependencies, since an install then explains them.
 * @param mark a file that was last written before `since`.
 */
export async function findEditedPackages(
  { files, top, since }: Search,
  { folders, changed, mark }: { folders: readonly string[]; changed: readonly string[]; mark: string },
): Promise<string[]> {
  if (changed.some(name => DEPENDENCY_LIST.test(name))) return []
  const present = folders.filter(name => statDirect(files, name)?.isDirectory())
  const edited: string[] = []
  for (const name of await find(files, present, '-type', 'f', '-cnewer', mark)) {
    if (!IN_PACKAGE.test(name) || INSTALLERS_OWN.test(name) || !statDirect(top, name)?.isFile()) continue
    const stats = statOf(files, name)
    if (!stats || stats.ctimeMs < since || stats.size > MAX_COMPARED_BYTES) continue
    if (!(await isSame(files, top, name, stats.size))) edited.push(name)
  }
  return edited
}

async function isSame(files: string, top: string, name: string, size: number): Promise<boolean> {
  const original = statDirect(top, name)
  if (!original?.isFile() || original.size !== size || size > MAX_COMPARED_BYTES) return false
  const read = Promise.all([readFile(locate(files, name)), readFile(locate(top, name))])
  return read.then(([a, b]) => a.equals(b)).catch(() => false)
}

/** Moves `names` from `from` to `folder`. Doing so again, as after a crash, adds to what is there. */
export async function keepFiles(folder: string, label: string, from: string, names: readonly string[]): Promise<void> {
  if (names.length === 0) return
  await mkdir(folder, { recursive: true, mode: 0o700 })
  await writeFile(folder + LABEL_SUFFIX, label)
  for (const name of names) {
    if (!makeParents(folder, name)) throw new Error(`something is in the way of ${join(folder, decode(name))}`)
    await rm(locate(folder, name), { force: true })
    // A link may stand where a tracked file was, which would count as deleted if the worktree were read again.
    if (statOf(from, name)?.isSymbolicLink()) await copyEntry(from, folder, name)
    else await rename(locate(from, name), locate(folder, name))
  }
}

/** Undefined if nothing is kept in `folder`. */
export async function readKept(folder: string): Promise<KeptFiles | undefined> {
  // Patches first, since a summary shows only the first few.
  const rank = (name: string) => Number(!name.startsWith(`${PATCHES}/`))
  const names = (await walk(folder, '')).sort().sort((a, b) => rank(a) - rank(b))
  if (names.length === 0) return undefined
  const label = await readFile(folder + LABEL_SUFFIX, 'utf8').catch(() => 'agent')
  return { label, folder, files: names.slice(0, NAMES_GIVEN).map(decode), total: names.length }
}

/** Where the files of the child with this branch's name are kept. */
export const keptFolder = (runId: string, branch: string): string =>
  rondoHome('kept', runId, branch.slice(dirname(branch).length + 1))

export async function keptOfRun(runId: string): Promise<KeptFiles[]> {
  const entries = await readdir(rondoHome('kept', runId), { withFileTypes: true }).catch(() => [])
  const folders = entries.filter(entry => entry.isDirectory()).map(({ name }) => rondoHome('kept', runId, name))
  return (await Promise.all(folders.map(readKept))).filter(kept => kept !== undefined)
}
