// Each attempt at a run has a numbered lock file, made with link(), which only one process can do for one name. A lock is
// emptied and never removed, so that two processes that find the same dead holder cannot both follow it.
import {
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { WorkflowError } from '@rondo/workflow'
import { z } from 'zod'
import { OWNER_ONLY, type RunFolder, unwritable } from './folder.ts'
import { birthOf, processSpace } from './process-identity.ts'

/** A holder on another machine or in another container is alive if it has touched its lock this recently. */
const FOREIGN_STALE_MS = 30_000
const POLL_MS = 50

type Lockable = Pick<RunFolder, 'path' | 'runId'>

const Holder = z.object({
  pid: z.int(),
  birth: z.string(),
  space: z.string(),
})
type Holder = z.infer<typeof Holder> & { inbox: string }

const lockFile = (folder: Lockable, attempt: number) => join(folder.path, `lock.${attempt}`)
const inboxOf = (folder: Lockable, attempt: number) => join(folder.path, `inbox.${attempt}`)

function latestAttempt(folder: Lockable): number {
  return Math.max(0, ...readdirSync(folder.path).map(name => Number(/^lock\.(\d+)$/.exec(name)?.[1] ?? 0)))
}

/** The live process that holds the run's lock, if one does. */
export function holderOf(folder: Lockable, attempt = latestAttempt(folder)): Holder | undefined {
  const path = lockFile(folder, attempt)
  let holder: z.infer<typeof Holder>
  try {
    holder = Holder.parse(JSON.parse(readFileSync(path, 'utf8')))
  } catch {
    return undefined // It was released, or never taken.
  }
  const alive =
    holder.space === processSpace()
      ? birthOf(holder.pid) === holder.birth
      : Date.now() - statSync(path).mtimeMs < FOREIGN_STALE_MS
  return alive ? { ...holder, inbox: inboxOf(folder, attempt) } : undefined
}

export class Lock {
  readonly attempt: number
  readonly #path: string
  /** The folder in which commands for this holder arrive. */
  readonly inbox: string

  /** @throws WorkflowError `RUN_LOCKED`; or whatever the file system throws. */
  constructor(folder: Lockable) {
    const attempt = latestAttempt(folder) + 1
    const holder = holderOf(folder, attempt - 1)
    if (holder) throw locked(folder, holder)
    this.attempt = attempt
    this.#path = lockFile(folder, attempt)
    this.inbox = inboxOf(folder, attempt)
    const draft = `${this.#path}.${process.pid}`
    try {
      const me = { pid: process.pid, birth: birthOf(process.pid), space: processSpace() }
      writeFileSync(draft, JSON.stringify(me), { mode: OWNER_ONLY.file })
      linkSync(draft, this.#path)
    } catch (error) {
      throw (error as NodeJS.ErrnoException).code === 'EEXIST' ? locked(folder, holderOf(folder)) : error
    } finally {
      rmSync(draft, { force: true })
    }
  }

  touch(): void {
    utimesSync(this.#path, new Date(), new Date())
  }

  release(): void {
    try {
      truncateSync(this.#path)
    } catch {
      // The folder is gone, and the lock with it.
    }
  }
}

/**
 * Takes a lock in order to delete things. On a full disk, where nobody else can take it either, it goes without.
 * @throws as {@link Lock} does.
 */
export function lockUnlessFull(folder: Lockable): Lock | undefined {
  try {
    return new Lock(folder)
  } catch (error) {
    if (!['ENOSPC', 'EDQUOT'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error
  }
}

export interface HoldOptions {
  /** Ends the wait. */
  signal?: AbortSignal
  /** Is called once, if another process has the lock. */
  onWait?: () => void
  /** As {@link lockUnlessFull}. */
  evenIfFull?: boolean
}

/**
 * Waits for the lock of a folder that is not a run's, and holds it until the function that it gives is called.
 * @throws WorkflowError `JOURNAL_FAILED`.
 */
export async function holdFolder(path: string, { signal, onWait, evenIfFull }: HoldOptions = {}): Promise<() => void> {
  const folder = { path, runId: '' }
  for (let tries = 0; ; tries++) {
    try {
      mkdirSync(path, { recursive: true, mode: OWNER_ONLY.folder })
      const lock = evenIfFull ? lockUnlessFull(folder) : new Lock(folder)
      const heartbeat = setInterval(() => lock?.touch(), FOREIGN_STALE_MS / 6).unref()
      return () => {
        clearInterval(heartbeat)
        lock?.release()
      }
    } catch (error) {
      if (!(error instanceof WorkflowError)) throw unwritable(path, error)
    }
    if (tries === 0) onWait?.()
    await sleep(POLL_MS, undefined, { signal })
  }
}

function locked({ runId }: Lockable, holder: Holder | undefined): WorkflowError {
  const where = holder ? `process ${holder.pid}` : 'another process'
  return new WorkflowError(
    `Run ${runId} or a fork of it is already running, in ${where}. Wait for it, or stop it first.`,
    'RUN_LOCKED',
  )
}
