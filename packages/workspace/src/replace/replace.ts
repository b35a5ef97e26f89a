// Replaces files, all or none, whatever fails and whenever the process dies. It knows nothing of runs or branches.
//
// All that takes space or can be refused comes first: the record is written, and each new entry is made beside its
// place under a temporary name. Then each old entry is renamed aside and the new one is renamed in. No file is ever
// written in place, and none is deleted before it has been compared with the record's copy. Reverting is the same
// renames backwards, and the temporary names that exist say how far each step got.
import { renameSync, rmdirSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describeThrown } from '@rondo/workflow'
import { locate } from '../files.ts'
import { decode } from '../programs.ts'
import {
  childrenOf,
  createEntry,
  type Entry,
  isReachable,
  moveEntry,
  parentOf,
  readEntry,
  sameContent,
  sameEntry,
  statEntry,
  sync,
} from './entry.ts'
import { planReversal, type Step } from './plan.ts'
import { type Replacement, ReplacementRecord } from './record.ts'

/** Leaves room for a suffix in a name of 255 bytes. */
const KEPT_NAME_BYTES = 220
const IGNORE_FILE = '.gitignore'

/** A step with its temporary names. */
interface Swap extends Step {
  /** Holds them. It is in the nearest folder that the replacement neither makes nor removes, so on the same disk. */
  folder: string
  old: string
  new: string
  /** Where an entry is made again, if a temporary one has been deleted. */
  spare: string
  /** Where an entry stays that can be neither put back nor deleted. */
  kept: (which: 'old' | 'new') => string
}

export interface Settlement {
  /** Whether the names hold what they were to hold. If not, they hold what they held before. */
  made: boolean
  /** A sentence for each exception to that, and for each file that is left over. */
  warnings: string[]
}

/** A replacement was not made. */
export class ReplacementFailed extends Error {
  /** Empty if every file is as it was. Otherwise it says which are not, and what to do. */
  readonly warnings: readonly string[]

  constructor(cause: unknown, warnings: readonly string[]) {
    super(describeThrown(cause), { cause })
    this.warnings = warnings
  }
}

/**
 * Makes a replacement, and leaves a `settled` record from which it can be reversed. Only one process at a time may
 * replace or settle the files of a folder.
 * @param record in a folder that does not exist yet, out of agents' reach.
 * @param signal stops it, until the first file is replaced.
 * @returns a sentence for each file that is left over.
 * @throws ReplacementFailed
 */
export async function replaceFiles(
  record: ReplacementRecord,
  replacement: Replacement,
  signal?: AbortSignal,
): Promise<string[]> {
  const { top, steps } = replacement
  let failure: unknown
  try {
    const swaps = swapsOf(steps, await record.create(replacement))
    await stage(top, swaps)
    signal?.throwIfAborted()
    await record.enter('swapping')
    swap(top, swaps)
    await syncFolders(top, swaps)
    // This is last, so that it also sees what a program wrote to a file that it had open.
    for (const { name, old, before } of swaps) if (!holds(top, old, before)) throw changedMeanwhile(name)
    await record.enter('made')
  } catch (error) {
    failure = error
  }
  const { made, warnings } = await settle(record).catch((error: unknown) => {
    throw new ReplacementFailed(failure, error instanceof ReplacementFailed ? error.warnings : [describeThrown(error)])
  })
  if (!made) throw new ReplacementFailed(failure, warnings)
  return warnings
}

/**
 * Ends a replacement that was cut short anywhere, here included. One that had not been made is reverted, with the edits
 * that were made since kept, and its record is removed.
 * @throws ReplacementFailed if some files are still replaced. It can be called again.
 */
export async function settle(record: ReplacementRecord): Promise<Settlement> {
  const settlement: Settlement = { made: record.isMade, warnings: [] }
  try {
    if (record.state && record.state !== 'settled') {
      const { top, steps, id } = record.read()
      const swaps = swapsOf(steps, id)
      if (record.state === 'swapping') {
        settlement.warnings.push(...(await revert(record, top, swaps)))
        await syncFolders(top, swaps)
        await record.enter('reverted')
      }
      const { state } = record
      for (const swap of swaps) {
        if (state === 'staging') remove(top, swap.new)
        else settlement.warnings.push(...tidy(top, swap, settlement.made))
      }
      for (const folder of new Set(swaps.map(swap => swap.folder))) {
        for (const name of [`${folder}/${IGNORE_FILE}`, folder]) remove(top, name)
      }
      await syncFolders(top, swaps)
      if (settlement.made) await record.enter('settled')
    }
    if (!settlement.made) await record.remove()
  } catch (error) {
    const why = describeThrown(error)
    if (record.state === 'swapping') {
      const copies = `There are copies of all in ${record.folder}.`
      const warning = `Some files are replaced, and could not be put back: ${why}. ${copies}`
      throw new ReplacementFailed(error, [`${warning} The next apply or undo tries again.`])
    }
    settlement.warnings.push(`Temporary folders named .rondo-* may be left: ${why}`)
  }
  return settlement
}

function swapsOf(steps: readonly Step[], id: string): Swap[] {
  const changing = new Set(steps.map(({ name }) => name))
  return steps.map((step, at) => {
    let stable = parentOf(step.name)
    while (changing.has(stable)) stable = parentOf(stable)
    const prefix = stable && `${stable}/`
    const folder = `${prefix}.rondo-${id}`
    const temporary = `${folder}/${at}`
    const base = step.name.slice(step.name.lastIndexOf('/') + 1).slice(0, KEPT_NAME_BYTES)
    const kept = (which: string) => `${prefix}${base}.rondo-${which}-${id}-${at}`
    return { ...step, folder, old: `${temporary}.old`, new: `${temporary}.new`, spare: `${temporary}.spare`, kept }
  })
}

const changedMeanwhile = (name: string) => new Error(`${decode(name)} was changed meanwhile`)

/** Whether deleting `name` would lose nothing but `entry`. */
const holds = (top: string, name: string, entry: Entry | undefined) =>
  sameEntry(readEntry(top, name), entry) && (entry?.kind !== 'folder' || childrenOf(top, name).length === 0)

/** Names the user's file in an error, in place of a temporary one. */
function atFile(name: string, act: () => void): void {
  try {
    act()
  } catch (cause) {
    const { syscall, message } = cause as NodeJS.ErrnoException
    throw syscall
      ? new Error(`${decode(name)} cannot be written (${message.split(`, ${syscall}`)[0] ?? ''})`, { cause })
      : cause
  }
}

/** Git ignores it, so that after a crash `git add -A` commits no copy of a secret. Gives false if it has no place. */
function makeTemporaryFolder(top: string, folder: string): boolean {
  if (!isReachable(top, folder)) return false
  if (statEntry(top, folder)) return statEntry(top, folder)?.isDirectory() === true
  createEntry(top, folder, { kind: 'folder', mode: 0o700, content: Buffer.alloc(0) })
  createEntry(top, `${folder}/${IGNORE_FILE}`, { kind: 'file', mode: 0o600, content: Buffer.from('*\n') })
  return true
}

async function stage(top: string, swaps: readonly Swap[]): Promise<void> {
  for (const swap of swaps) {
    const { name, after } = swap
    atFile(name, () => {
      if (!makeTemporaryFolder(top, swap.folder)) throw changedMeanwhile(name)
      if (after) createEntry(top, swap.new, after)
    })
  }
  await sync(swaps.flatMap(swap => (swap.after?.kind === 'file' ? [locate(top, swap.new)] : [])))
  await syncFolders(top, swaps)
}

/** Synchronous, so that no signal's handler runs while some files are replaced and others are not. */
function swap(top: string, swaps: readonly Swap[]): void {
  for (const { name, before } of swaps) {
    if (before && !sameEntry(readEntry(top, name), before)) throw changedMeanwhile(name)
  }
  for (const { name, before, after, ...temporary } of swaps) {
    atFile(name, () => {
      if (before && !moveAside(top, name, temporary.old)) throw changedMeanwhile(name)
      if (after && !moveEntry(top, temporary.new, name)) throw changedMeanwhile(name)
    })
  }
}

/** One rename, which takes whatever `name` holds at that instant. Gives false if it holds nothing. */
function moveAside(top: string, name: string, temporary: string): boolean {
  if (!statEntry(top, name)) return false
  renameSync(locate(top, name), locate(top, temporary))
  return true
}

/** Gives a sentence for each file that has been edited so that its replacement cannot be taken out. */
async function revert(record: ReplacementRecord, top: string, swaps: readonly Swap[]): Promise<string[]> {
  const merging = new ReplacementRecord(join(record.folder, 'merging'), record.environment)
  const { warnings } = await settle(merging)
  await merging.remove()
  const edited: Swap[] = []
  for (const swap of swaps.toReversed()) atFile(swap.name, () => putBack(top, swap) || edited.push(swap))
  if (edited.length === 0) return warnings

  const { steps, conflicts } = await planReversal({ top, environment: record.environment }, edited, record.folder)
  const merged = steps.filter(({ name }) => edited.some(swap => swap.name === name) && !conflicts.includes(name))
  warnings.push(...(await replaceFiles(merging, { top, steps: merged })))
  for (const { name, old, before } of edited) {
    if (conflicts.includes(name)) warnings.push(`${decode(name)} was replaced and then edited, so it is left as it is.`)
    else if (holds(top, old, before)) remove(top, old)
  }
  return warnings
}

/** Gives false, and leaves the name alone, if it holds the new entry with later edits. */
function putBack(top: string, { name, before, after, ...temporary }: Swap): boolean {
  // A move is a link and an unlink, and the process may have died between them.
  const stats = statEntry(top, name)
  for (const other of [temporary.new, temporary.old]) {
    if (stats?.isFile() && statEntry(top, other)?.ino === stats.ino) {
      remove(top, other)
      if (other === temporary.old) return true
    }
  }
  const now = readEntry(top, name)
  const isReplaced = after ? !statEntry(top, temporary.new) && !sameEntry(now, before) : !now
  // Someone may have tidied the temporary names away, as `git clean -x` does.
  if (isReplaced && makeTemporaryFolder(top, temporary.folder) && before && !statEntry(top, temporary.old)) {
    remove(top, temporary.spare)
    createEntry(top, temporary.spare, before)
    moveAside(top, temporary.spare, temporary.old)
  }
  if (isReplaced && now) {
    if (holds(top, name, after)) moveAside(top, name, temporary.new)
    // A new folder stays for the files that someone else has put in it.
    else if (now.kind !== 'folder' || after?.kind !== 'folder') return false
  }
  moveEntry(top, temporary.old, name)
  return true
}

/** Deletes a step's temporary names, but for any that holds something which is nowhere else. */
function tidy(top: string, swap: Swap, made: boolean): string[] {
  remove(top, swap.spare)
  const spent = { old: made ? swap.before : undefined, new: swap.after }
  return (['old', 'new'] as const).flatMap(which => {
    const [name, kept] = [swap[which], swap.kept(which)]
    const entry = readEntry(top, name)
    if (!entry) return []
    const expected = spent[which] ?? readEntry(top, swap.name)
    if (sameContent(entry, expected) && holds(top, name, entry)) remove(top, name)
    else if (moveAside(top, name, kept)) return `Another version of ${decode(swap.name)} is kept as ${decode(kept)}.`
    return []
  })
}

function remove(top: string, name: string): void {
  const stats = statEntry(top, name)
  if (stats?.isDirectory()) rmdirSync(locate(top, name))
  else if (stats) unlinkSync(locate(top, name))
}

function syncFolders(top: string, swaps: readonly Swap[]): Promise<void> {
  const folders = new Set(swaps.flatMap(({ name, folder }) => [parentOf(name), folder, parentOf(folder)]))
  return sync([...folders].filter(name => statEntry(top, name)?.isDirectory()).map(name => locate(top, name)))
}
