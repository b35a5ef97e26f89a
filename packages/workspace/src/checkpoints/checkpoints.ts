import { join, posix } from 'node:path'
import { type Environment, isInside, listSome, type RunChanges } from '@rondo/workflow'
import { batched } from '../batch.ts'
import { statOf, walk } from '../files.ts'
import { type Scan, Workspace } from '../fingerprint.ts'
import { rondoHomeTest } from '../home.ts'
import { isToolsOwn } from '../listing.ts'
import { type Checkout, decode, encode } from '../programs.ts'
import { changesFile } from '../replace/plan.ts'
import { ReplacementRecord } from '../replace/record.ts'
import { replaceFiles, settle, type Settlement } from '../replace/replace.ts'
import { Attempts } from './attempts.ts'
import { type Change, historyOf, joined, type Span } from './history.ts'
import { UndoNote } from './log.ts'
import type { Patch, PatchOptions } from './patch.ts'
import { planReversion, type Reversion } from './revert.ts'
import { type Difference, isIgnored, Store } from './store.ts'
import { type Checkpoint, LIMITS, type Limits, Taker } from './take.ts'

const NAMES_SHOWN = 10
const MAX_UNSEEN_FILES = 50_000

export interface FileChange {
  path: string
  status: 'added' | 'modified' | 'deleted'
  /** Whether git ignored it: before the change or, if it is new, after. */
  ignored: boolean
}

/** Only these files, and those in these folders. */
interface Selection {
  paths?: readonly string[]
}

interface RestoreOptions extends Selection {
  /** Restores only the files that differ between this checkpoint and that one, and only if they are still as in this. */
  from?: string
  signal?: AbortSignal
}

export interface Restored {
  /** The files as they were just before, so that nothing is lost. */
  before: Checkpoint
  after: Checkpoint
  files: string[]
  /** Those that differ and stay as they are: they were too large to copy, or are not as in `from`. */
  left: string[]
  warnings: string[]
}

/** All that the run changed, some of it, or the latest undo. */
export type UndoTarget = 'run' | Span[] | 'undo'

export interface Undone {
  /** The files that were changed. */
  files: string[]
  /** If there are any, nothing was changed. */
  conflicts: string[]
  /** Those that stay as they are. `written-since` is said of a file that was written after the run had crashed. */
  left: { file: string; why: 'too-large' | 'written-since' }[]
  warnings: string[]
}

export interface CheckpointsOptions {
  folder: string
  runId: string
  environment: Environment
  /** One that watches `folder` and its ignored files already. */
  workspace?: Workspace
  limits?: Limits
}

/**
 * The checkpoints of one run. They have the bytes that are on disk, of all that git lists and of the small ignored files
 * and folders; outside git, of all but package managers' folders. Nothing of git's changes, and none of its filters runs.
 * Any process may take and read them. For the rest, hold the run's lock.
 */
export class Checkpoints {
  readonly #checkout: Checkout
  readonly #store: Store
  readonly #attempts: Attempts
  readonly #record: ReplacementRecord
  readonly #take: (item: undefined) => Promise<Checkpoint>
  #scan?: Scan
  #begun?: Promise<Checkpoint>

  constructor({ folder, runId, environment, workspace, limits = LIMITS }: CheckpointsOptions) {
    this.#checkout = { top: folder, environment }
    this.#store = new Store(environment, runId, folder)
    this.#attempts = new Attempts(this.#checkout, this.#store, () => this.take())
    this.#record = new ReplacementRecord(join(this.#store.folder, 'replacing'), environment)
    const watched = workspace ?? new Workspace(folder, { environment, ignored: true })
    const taker = new Taker(folder, this.#store, limits)
    this.#take = batched(async () => {
      const scan = (this.#scan = await watched.scan())
      const checkpoint = { id: await taker.take(scan), commit: scan.commit }
      this.#attempts.taken(checkpoint)
      return checkpoint
    })
  }

  /**
   * It has every change that was made before the call, and is on disk. It costs a look at each file's status.
   * @throws WorkflowError `LIMIT_EXCEEDED` for more than 200,000 files, or what the file system throws.
   */
  take(): Promise<Checkpoint> {
    return this.#take(undefined)
  }

  /** Takes the checkpoint from which the run's changes count, once. Wait for it before anything that can write. */
  begin(): Promise<Checkpoint> {
    return (this.#begun ??= this.recover().then(() => this.#attempts.begin()))
  }

  /** Takes the last checkpoint of an attempt that has begun or has crashed, and says what the run has changed in all. */
  async end(): Promise<RunChanges | undefined> {
    await this.#begun?.catch(() => undefined)
    await this.#attempts.end()
    return this.#attempts.summarize()
  }

  /** Deletes them all. */
  remove(): void {
    this.#attempts.stop()
    this.#store.remove()
  }

  /** For a fork: begins with all that another run has, which can then be removed. */
  inherit(runId: string): void {
    this.#store.copyFrom(new Store(this.#checkout.environment, runId, this.#checkout.top))
  }

  has(id: string): boolean {
    return this.#store.load().log.has(id)
  }

  /** Whether any attempt has ended, whether one has not, how many undos can be undone, and how the run has moved HEAD. */
  status(): {
    hasAttempts: boolean
    isOpen: boolean
    undos: number
    head?: { before: string | undefined; after: string | undefined }
  } {
    const { open, undos, attempts } = historyOf(this.#store)
    const moves = attempts.filter(({ start, end }) => start.commit !== end.commit)
    const head = moves.length > 0 ? { before: moves[0]?.start.commit, after: moves.at(-1)?.end.commit } : undefined
    return { hasAttempts: attempts.length > 0, isOpen: open !== undefined, undos: undos.length, head }
  }

  /** Sorted by path. It costs next to nothing. */
  changes(from: string, to: string, selection: Selection = {}): FileChange[] {
    return describe(select(this.#store.differences(from, to), selection))
  }

  /** The changes as a unified diff. */
  diff(from: string, to: string, options: Selection & PatchOptions = {}): Promise<Patch> {
    return this.#patch(select(this.#store.differences(from, to), options), options)
  }

  /** What the run has changed in some spans, or in all its attempts, one that is under way included. */
  async review(
    spans: 'run' | Span[],
    options: Selection & PatchOptions = {},
  ): Promise<Patch & { files: FileChange[] }> {
    const { open, made } = historyOf(this.#store)
    const latest = spans === 'run' && open ? [{ before: open.id, after: (await this.take()).id }] : []
    const all = spans === 'run' ? [...made, ...this.#within(latest)] : this.#within(spans)
    const changes = select(joined(all), options)
    return { files: describe(changes), ...(await this.#patch(changes, options)) }
  }

  /** The paths of a checkpoint's files, sorted. */
  files(id: string): string[] {
    const versions = this.#store.load().log.versions(id)
    return [...versions].flatMap(([name, version]) => (version ? decode(name) : [])).sort()
  }

  /** A file's bytes or a link's target in a checkpoint. Undefined if it was not there, or too large to copy. */
  read(id: string, path: string): Buffer | undefined {
    const name = encode(path)
    const versions = this.#store.load().log.versions(id, new Set([name]))
    return this.#store.holds(versions.get(name)) ? this.#store.entryOf(versions.get(name))?.content : undefined
  }

  /**
   * Makes the files as they were in a checkpoint, all or none. Commits and the index stay as they are.
   * @throws ReplacementFailed. Any other error means that no file was changed.
   */
  async restore(id: string, { from, signal, ...selection }: RestoreOptions = {}): Promise<Restored> {
    await this.recover()
    const before = await this.take()
    const edited = new Set(this.#store.differences(from ?? before.id, before.id).map(({ name }) => name))
    const all = select(this.#store.differences(id, from ?? before.id), selection)
    const changes = all.filter(({ name }) => !edited.has(name))
    const plan = await planReversion(this.#checkout, this.#store, changes, { now: before.id })
    const { conflicts } = plan
    if (conflicts.length > 0) throw new Error(`something is in the way at ${listSome(conflicts, NAMES_SHOWN, decode)}`)
    const warnings = await this.#replace(plan, undefined, signal)
    const left = [...plan.left, ...all.flatMap(({ name }) => (edited.has(name) ? name : []))].sort().map(decode)
    return { before, after: await this.take(), files: filesOf(plan).map(decode), left, warnings }
  }

  /**
   * Takes changes out of the files, all or none, and keeps the edits that were made since by a three-way merge.
   * @param options.force also replaces the files whose edits conflict. An undo of the undo brings those back.
   * @throws as {@link restore} does.
   */
  async undo(target: UndoTarget, { force, signal }: { force?: boolean; signal?: AbortSignal } = {}): Promise<Undone> {
    const { inPlace, undos } = historyOf(this.#store)
    const all = joined(target === 'run' ? inPlace : target === 'undo' ? (undos.at(-1) ?? []) : this.#within(target))
    const doubted = new Set(all.flatMap(({ name, doubtful }) => (doubtful && !force ? name : [])))
    const changes = all.filter(({ name }) => !doubted.has(name)).reverse()
    const { id: before } = await this.take()
    const plan = await planReversion(this.#checkout, this.#store, changes, { now: before, force })
    if (plan.conflicts.length > 0) return { files: [], conflicts: plan.conflicts.map(decode), left: [], warnings: [] }

    const names = filesOf(plan)
    const undo = { type: 'undo', before, names, whole: target === 'run', left: [...plan.left, ...doubted] } as const
    const note = UndoNote.parse(target === 'undo' ? { type: 'redo' } : undo)
    const warnings = names.length > 0 || target === 'undo' ? await this.#replace(plan, note, signal) : []
    const left = undo.left.map(
      name => ({ file: decode(name), why: doubted.has(name) ? 'written-since' : 'too-large' }) as const,
    )
    return { files: names.map(decode), conflicts: [], left, warnings }
  }

  /**
   * Finishes or rolls back an undo or a restore that was cut short. Undefined if there was none.
   * @throws ReplacementFailed if files are left half replaced.
   */
  async recover(): Promise<Settlement | undefined> {
    const record = this.#record
    const { state } = record
    const settlement = await settle(record)
    const note = settlement.made ? UndoNote.optional().parse(record.outline().note) : undefined
    const { log } = note ? this.#store.load() : this.#store
    // The process may have died after it had written the mark.
    if (note && !log.marks.some(mark => 'key' in mark && mark.key === note.key)) {
      await log.append(note.type === 'redo' ? note : { ...note, after: (await this.take()).id })
    }
    await record.remove()
    return state && settlement
  }

  /**
   * An ignored folder that was too large for the latest checkpoint, and in which something has been written after `time`.
   * Package managers' folders and caches do not count. It looks at up to 50,000 files of each, so ask only when it matters.
   */
  async writtenUnseen(time: number): Promise<string | undefined> {
    const { top } = this.#checkout
    const isRondos = rondoHomeTest(this.#checkout)
    const skip = (name: string) => isToolsOwn(name) || isRondos(name)
    for (const folder of this.#scan?.unseen.filter(name => !skip(name)) ?? []) {
      const names = await walk(top, `${folder}/`, { most: MAX_UNSEEN_FILES, skip })
      if (names.some(name => (statOf(top, name)?.ctimeMs ?? 0) > time)) return decode(folder)
    }
  }

  async #replace({ steps }: Reversion, note: UndoNote | undefined, signal?: AbortSignal): Promise<string[]> {
    const warnings = await replaceFiles(this.#record, { top: this.#checkout.top, steps, note }, signal)
    // The files are replaced, and the next to come here tries this again.
    await this.recover().catch(() => undefined)
    return warnings
  }

  #within(spans: readonly Span[]): Change[] {
    return spans.flatMap(({ before, after }) => this.#store.differences(before, after))
  }

  async #patch(differences: Difference[], options: PatchOptions): Promise<Patch> {
    return (await import('./patch.ts')).patchOf(this.#store, differences, options)
  }
}

function select(differences: Difference[], { paths }: Selection): Difference[] {
  const chosen = paths?.map(path => encode(posix.join(path, '.').replace(/\/$/, '')))
  return chosen
    ? differences.filter(({ name }) => chosen.some(path => path === '.' || isInside(name, path)))
    : differences
}

/** One for each name. */
function describe(differences: readonly Difference[]): FileChange[] {
  return [...Map.groupBy(differences, ({ name }) => name)].map(([name, chain]) => {
    const status = chain.at(-1)?.after ? (chain[0]?.before ? 'modified' : 'added') : 'deleted'
    return { path: decode(name), status, ignored: chain.every(isIgnored) }
  })
}

const filesOf = ({ steps }: Reversion) => steps.flatMap(step => (changesFile(step) ? step.name : [])).sort()
