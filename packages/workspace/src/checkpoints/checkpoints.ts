import { join } from 'node:path'
import { type Environment, isInside, listSome } from '@rondo/workflow'
import { batched } from '../batch.ts'
import { statOf, walk } from '../files.ts'
import { type Scan, Workspace } from '../fingerprint.ts'
import { rondoHomeTest } from '../home.ts'
import { isToolsOwn } from '../listing.ts'
import { type Checkout, decode, encode } from '../programs.ts'
import { ReplacementRecord } from '../replace/record.ts'
import { replaceFiles, settle } from '../replace/replace.ts'
import type { Patch, PatchOptions } from './patch.ts'
import { planReversion } from './revert.ts'
import { type Difference, isIgnored, Store } from './store.ts'
import { LIMITS, type Limits, Taker } from './take.ts'

const NAMES_SHOWN = 10
const MAX_UNSEEN_FILES = 50_000

/** The files of a workspace at one moment. */
export interface Checkpoint {
  /** Equal for equal files, in any process. The files that git ignores count, and the commit does not. */
  id: string
  /** Undefined outside git, and before the first commit. */
  commit: string | undefined
}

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

export interface Restored {
  /** The files as they were just before, so that nothing is lost. */
  before: Checkpoint
  after: Checkpoint
  files: string[]
  /** Those that differ and stay as they are, because they were too large to copy. */
  left: string[]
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
 * and folders; outside git, of all but package managers' folders. Git is asked only for names, and nothing of it changes.
 */
export class Checkpoints {
  readonly #checkout: Checkout
  readonly #store: Store
  readonly #take: (item: undefined) => Promise<Checkpoint>
  #scan?: Scan
  #begun?: Promise<Checkpoint>

  constructor({ folder, runId, environment, workspace, limits = LIMITS }: CheckpointsOptions) {
    this.#checkout = { top: folder, environment }
    this.#store = new Store(environment, runId, folder)
    const watched = workspace ?? new Workspace(folder, { environment, ignored: true })
    const taker = new Taker(folder, this.#store, limits)
    this.#take = batched(async () => {
      const scan = (this.#scan = await watched.scan())
      return { id: await taker.take(scan), commit: scan.commit }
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
    return (this.#begun ??= this.take().then(async checkpoint => {
      await this.#store.log.append({ type: 'start', ...checkpoint })
      return checkpoint
    }))
  }

  has(id: string): boolean {
    return this.#store.load().log.has(id)
  }

  /** Sorted by path. It costs next to nothing. */
  changes(from: string, to: string, selection: Selection = {}): FileChange[] {
    return this.#differences(from, to, selection).map(difference => {
      const { name, before, after } = difference
      const status = before ? (after ? 'modified' : 'deleted') : 'added'
      return { path: decode(name), status, ignored: isIgnored(difference) }
    })
  }

  /** The changes as a unified diff. */
  async diff(from: string, to: string, options: Selection & PatchOptions = {}): Promise<Patch> {
    const { patchOf } = await import('./patch.ts')
    return patchOf(this.#store, this.#differences(from, to, options), options)
  }

  /** The paths of a checkpoint's files, sorted. */
  files(id: string): string[] {
    const versions = this.#store.load().log.versions(id)
    return [...versions].flatMap(([name, version]) => (version ? decode(name) : [])).sort()
  }

  /** A file's bytes or a link's target in a checkpoint. Undefined if it was not there, or too large to copy. */
  read(id: string, path: string): Buffer | undefined {
    const name = encode(path)
    const version = this.#store
      .load()
      .log.versions(id, new Set([name]))
      .get(name)
    return this.#store.holds(version) ? this.#store.entryOf(version)?.content : undefined
  }

  /**
   * Makes the files as they were in a checkpoint, all or none. Commits and the index stay as they are.
   * @throws ReplacementFailed. Any other error means that no file was changed.
   */
  async restore(id: string, { signal, ...selection }: Selection & { signal?: AbortSignal } = {}): Promise<Restored> {
    const record = new ReplacementRecord(join(this.#store.folder, 'replacing'), this.#checkout.environment)
    const { warnings } = await settle(record)
    await record.remove()
    const before = await this.take()
    const changes = this.#differences(id, before.id, selection)
    const { steps, conflicts, left } = await planReversion(this.#checkout, this.#store, changes, { now: before.id })
    if (conflicts.length > 0) throw new Error(`something is in the way at ${listSome(conflicts, NAMES_SHOWN, decode)}`)
    if (steps.length > 0) warnings.push(...(await replaceFiles(record, { top: this.#checkout.top, steps }, signal)))
    await record.remove()
    const after = await this.take()
    const files = this.changes(before.id, after.id).map(({ path }) => path)
    return { before, after, files, left: left.map(decode), warnings }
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

  #differences(from: string, to: string, { paths }: Selection): Difference[] {
    const all = this.#store.differences(from, to)
    const chosen = paths?.map(encode)
    return chosen ? all.filter(({ name }) => chosen.some(path => isInside(name, path))) : all
  }
}
