// What a child wrote that no branch holds. It is moved out of the worktree, to a folder that only a person deletes.
import { mkdir, readdir, readFile, rename, rm, utimes, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { Environment, KeptFiles } from '@rondo/workflow'
import { copyEntry, find, locate, makeParents, parentsOf, statDirect, statOf, walk } from '../files.ts'
import { rondoHomeTest } from '../home.ts'
import { decode } from '../programs.ts'
import type { Stage } from '../stage.ts'
import { ownerOf } from './hold.ts'
import { isDisposable, outermost } from './ignored.ts'
import type { Layout } from './layout.ts'
import { PATCHES, writePatches } from './left-commits.ts'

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

/**
 * Moves to safety what the child wrote and its branch does not hold. Doing so again, as after a crash, adds to that.
 * @param since when the child got its files, by the file system's clock.
 * @param work the files that the branch changes, and the links that were left out of it.
 */
export async function keepRest(
  layout: Layout,
  stage: Stage,
  since: number,
  work: { changed: readonly string[]; links: readonly string[] },
): Promise<KeptFiles | undefined> {
  const { repository, folder, files, uppers, label, submodules } = layout
  const kept = await keptFolder(layout)
  // An install explains the changes to packages.
  if (!work.changed.some(name => DEPENDENCY_LIST.test(name)))
    await moveFiles(kept, label, files, await findEditedPackages(layout, since))
  const commits = join(folder, 'commits')
  // A commit may have held nothing but those links.
  await moveFiles(
    kept,
    label,
    commits,
    await writePatches(layout, commits, work.changed.length + work.links.length > 0),
  )
  const ignored = new Set([...outermost(files, await stage.ignoredOthers(submodules)), ...work.links])
  const isRondos = rondoHomeTest(repository)
  // `uppers` still has an overlay that the child moved elsewhere, with the folder above it.
  for (const [from, names] of new Map([
    [files, [...ignored]],
    [uppers, ['']],
  ])) {
    const written = await findWritten(from, repository.top, since, names)
    await moveFiles(
      kept,
      label,
      from,
      written.filter(name => !isRondos(name)),
    )
  }
  return readKept(kept)
}

export async function keptFolder({ repository, folder, branch }: Layout): Promise<string> {
  return join(repository.environment.rondoHome, 'kept', await ownerOf(folder), branch.slice(dirname(branch).length + 1))
}

/** Copies the files in `kept` back to where the child had them. The commits that its patches show never left. */
export async function restoreKept({ files }: Layout, kept: string): Promise<void> {
  for (const name of await walk(kept, '', { skip: name => name === PATCHES })) {
    if (makeParents(files, name) && !statOf(files, name)) await copyEntry(kept, files, name)
  }
}

export async function deleteKept(kept: string): Promise<void> {
  for (const path of [kept, kept + LABEL_SUFFIX]) await rm(path, { recursive: true, force: true })
}

/**
 * The files among `names`, and below them, that the child made or changed. What a tool can make again is left out, and
 * so is what the checkout has too.
 */
async function findWritten(files: string, top: string, since: number, names: readonly string[]): Promise<string[]> {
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

/** The files of installed packages that the child changed, and that the checkout has too. Its work may depend on them. */
async function findEditedPackages({ repository, folder, files, given }: Layout, since: number): Promise<string[]> {
  const { top, environment } = repository
  const present = given.flatMap(({ name, isPackages }) =>
    isPackages && statDirect(files, name)?.isDirectory() ? name : [],
  )
  if (present.length === 0) return []
  const mark = join(folder, 'before-use')
  await writeFile(mark, '')
  await utimes(mark, (since - 1) / 1000, (since - 1) / 1000)
  const edited: string[] = []
  for (const name of await find(environment, files, present, '-type', 'f', '-cnewer', mark)) {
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

async function moveFiles(folder: string, label: string, from: string, names: readonly string[]): Promise<void> {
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
async function readKept(folder: string): Promise<KeptFiles | undefined> {
  // Patches first, since a summary shows only the first few.
  const rank = (name: string) => Number(!name.startsWith(`${PATCHES}/`))
  const names = (await walk(folder, '')).sort().sort((a, b) => rank(a) - rank(b))
  if (names.length === 0) return undefined
  const label = await readFile(folder + LABEL_SUFFIX, 'utf8').catch(() => 'agent')
  return { label, folder, files: names.slice(0, NAMES_GIVEN).map(decode), total: names.length }
}

export async function keptOfRun({ rondoHome }: Environment, runId: string): Promise<KeptFiles[]> {
  const entries = await readdir(join(rondoHome, 'kept', runId), { withFileTypes: true }).catch(() => [])
  const folders = entries.filter(entry => entry.isDirectory()).map(({ parentPath, name }) => join(parentPath, name))
  return (await Promise.all(folders.map(readKept))).filter(kept => kept !== undefined)
}
