// Finds the files that were changed outside a run since its journal last saw them.
import { statSync } from 'node:fs'
import { ANYTHING, couldSee, type Environment, type Touch } from '@rondo/workflow'
import { changedAfter, endOfOwnEdits, type Fingerprint, namesInGit, Workspace } from '@rondo/workspace'
import { changesBetween, FileList } from './journal/file-list.ts'
import type { RunFolder } from './journal/folder.ts'
import { UNNAMED } from './journal/kept.ts'
import type { JournalContents } from './journal/reader.ts'
import { UnfinishedWrites } from './journal/unfinished-writes.ts'

/** In place of the id of a content that was never read. */
const UNKNOWN_ID = 'unknown'

export interface OutsideChanges {
  /** By path, the id that each changed file had, or null if it was not there. */
  before: Map<string, string | null>
  /** Files that an interrupted agent may have edited, and that have been written since, perhaps back to what they were. */
  undone: string[]
}

interface Scene {
  contents: JournalContents
  folder: RunFolder
  cwd: string
  now: Fingerprint
  environment: Environment
}

/** The unfinished edits of calls that were cut short are not among them. Undefined if the journal has no fingerprint. */
export async function findOutsideChanges(scene: Scene): Promise<OutsideChanges | undefined> {
  const { contents, cwd, now, environment } = scene
  const { header, records } = contents
  const digest = records.findLast(record => record.type === 'workspace')?.digest ?? header.parent?.workspace
  if (digest === undefined) return
  const { files } = new FileList(records)
  const unfinished = unfinishedWrites(contents, files !== undefined)
  const cutoff = unfinished.length > 0 ? await endOfOwnEdits(cwd, environment, lastAlive(scene.folder)) : 0
  const names = now.files.map(([path]) => path)

  if (!files) {
    // A loop of Rondo 0.1.0 left the ignored files out of its digests.
    const same =
      digest === now.digest ||
      (header.loop !== undefined && digest === (await new Workspace(cwd, { environment }).fingerprint()).digest)
    const folders = names.map(path => path.replace(/[^/]*$/, ''))
    const own = !same && unfinished.length > 0 && changedAfter(cwd, [...new Set(['', ...folders, ...names])], cutoff)
    return { before: new Map(same || (own && own.length === 0) ? [] : [[UNNAMED, digest]]), undone: [] }
  }

  const changed = changesBetween(files, new Map(now.files))
  const atWork = [...new Set([...changed, ...names, ...unfinished.map(({ path }) => path)])].filter(
    path => path !== ANYTHING.path && couldSee(unfinished, path),
  )
  const undone = changedAfter(cwd, atWork, cutoff)
  const later = new Set(undone)
  const outside = changed.filter(path => later.has(path) || !couldSee(unfinished, path))
  return { before: new Map(outside.map(path => [path, files.get(path) ?? null])), undone }
}

/** What the run may have written that no fingerprint has followed. */
function unfinishedWrites(contents: JournalContents, touchesKnown: boolean): Touch[] {
  // Work that is done in a conversation is in no call.
  const talking = contents.header.conversation && !hasEnded(contents)
  return talking ? [ANYTHING] : new UnfinishedWrites(contents.records, touchesKnown).touches
}

/**
 * For a folder with too many files to fingerprint: those that have been written since the run was last alive, whether
 * or not that changed them. Undefined outside git.
 */
export async function findLaterWrites(scene: Omit<Scene, 'now'>): Promise<OutsideChanges | undefined> {
  const { contents, folder, cwd, environment } = scene
  const names = await namesInGit(cwd, environment)
  if (names.length === 0) return
  const alive = lastAlive(folder)
  const cutoff = hasEnded(contents) ? alive : await endOfOwnEdits(cwd, environment, alive)
  const written = changedAfter(cwd, names, cutoff)
  return { before: new Map(written.map(path => [path, UNKNOWN_ID])), undone: [] }
}

const hasEnded = ({ records }: JournalContents) =>
  records.findLast(({ type }) => type === 'open' || type === 'end')?.type === 'end'

const lastAlive = ({ journal, alive }: RunFolder) =>
  Math.max(...[journal, alive].map(path => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0))
