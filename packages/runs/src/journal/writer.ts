import { appendFileSync, close, fdatasync, ftruncateSync, openSync, utimesSync, writeFileSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { dirname } from 'node:path'
import { promisify } from 'node:util'
import {
  type BudgetLimit,
  type JournalHeader,
  type JournalOpening,
  type JournalRecord,
  type RunHistory,
  type RunJournal,
  Talk,
  type TalkRecord,
  type WorkflowError,
} from '@rondo/workflow'
import type { Fingerprint } from '@rondo/workspace'
import type { RunEvent } from '../events.ts'
import { FileList } from './file-list.ts'
import { OWNER_ONLY, type RunFolder, unwritable } from './folder.ts'
import { historyOf } from './history.ts'
import { type Letter, takeCommands } from './inbox.ts'
import { Encoder } from './lines.ts'
import type { LiveFiles } from './live.ts'
import type { Lock } from './lock.ts'
import { ChangesMeanwhile } from './meanwhile.ts'
import type { JournalContents } from './reader.ts'
import type { Rewrite } from './secrets.ts'
import { saveSummary, Summarizer } from './summary.ts'

/** How often the writer looks in its inbox, and brings the summary up to date. */
const TICK_MS = 250

export interface WriterSetup extends Pick<JournalOpening, 'onCommand' | 'onAnswer'> {
  folder: RunFolder
  contents: JournalContents
  /** The run's own lock, and in a fork its parent's. The writer releases them. */
  locks: Lock[]
  budget: BudgetLimit | null
  hide: Rewrite
  /** Gets each record of talk, once it is written. */
  onTalk: (record: TalkRecord) => void
  onClose: (runId: string) => void
  live: LiveFiles
  fingerprint: (since?: number) => Promise<Fingerprint | undefined>
  reviewed: boolean
}

/** Appends to a journal whose lock is held. */
export class Writer implements RunJournal {
  readonly header: JournalHeader
  readonly history: RunHistory
  readonly talk: Talk
  readonly budget: BudgetLimit | null
  readonly reviewed: boolean

  readonly #setup: Omit<WriterSetup, 'contents'>
  readonly #fd: number
  readonly #encoder: Encoder
  readonly #summarizer: Summarizer
  readonly #timer: NodeJS.Timeout
  readonly #files: FileList
  readonly #meanwhile: ChangesMeanwhile
  /** The latest fingerprint. */
  #taken?: Fingerprint
  #bytes: number
  #summarizedBytes = 0
  #failure?: WorkflowError
  #closed?: Promise<void>
  /** The latest sync that has been asked for, and the one that has not yet begun, which later callers share. */
  #latestSync: Promise<void>
  #nextSync?: Promise<void>

  constructor({ contents, ...setup }: WriterSetup) {
    const { header, records, bytes, sum } = contents
    this.header = header
    this.history = historyOf(header, records)
    this.talk = new Talk(records)
    this.budget = setup.budget
    this.reviewed = setup.reviewed
    this.#files = new FileList(records)
    this.#meanwhile = new ChangesMeanwhile(header, records)
    this.#setup = setup
    this.#summarizer = new Summarizer(contents)
    this.#encoder = new Encoder(setup.folder, setup.hide, sum)
    this.#bytes = bytes
    writeFileSync(setup.folder.alive, '', { mode: OWNER_ONLY.file })
    this.#fd = openSync(setup.folder.journal, 'a')
    ftruncateSync(this.#fd, bytes)
    this.#latestSync = syncFolders(setup.folder.path, dirname(setup.folder.path))
    this.#timer = setInterval(() => this.#tick(), TICK_MS).unref()
  }

  async fingerprint(since?: number): Promise<string | undefined> {
    return (this.#taken = await this.#setup.fingerprint(since))?.digest
  }

  get keeps(): boolean {
    return this.#meanwhile.reviewed?.accepted.some(({ why }) => why === 'kept') ?? false
  }

  changedFiles(): string[] | undefined {
    return this.#files.changed
  }

  changedOutside(): string[] {
    return this.#files.changedOutside
  }

  /** @param taken the fingerprint that a `workspace` record is of, if this writer did not take it. */
  append(given: JournalRecord, taken = this.#taken): void {
    const { folder } = this.#setup
    const record = given.type === 'workspace' ? this.#files.complete(given, taken) : given
    if (this.#closed) throw unwritable(folder.path, 'it has been closed')
    // After a failed write the file may end in part of a line, and another record would bury that in the middle.
    if (this.#failure) throw this.#failure
    try {
      const line = Buffer.from(this.#encoder.encode(record))
      appendFileSync(this.#fd, line)
      this.#bytes += line.length
    } catch (error) {
      throw (this.#failure = unwritable(folder.path, error))
    }
    this.#summarizer.add(record)
    this.#files.add(record)
    this.#meanwhile.add(record)
    if (record.type === 'open') this.#summarize()
    if (this.talk.add(record)) this.#setup.onTalk(record)
  }

  publish(event: RunEvent): void {
    this.#setup.live.publish(event)
  }

  sync(): Promise<void> {
    return (this.#nextSync ??= this.#latestSync =
      this.#latestSync.then(async () => {
        this.#nextSync = undefined
        try {
          await promisify(fdatasync)(this.#fd)
        } catch (error) {
          throw (this.#failure = unwritable(this.#setup.folder.path, error))
        }
      }))
  }

  close(ending?: Parameters<RunJournal['close']>[0]): Promise<void> {
    if (this.#closed) return this.#closed
    clearInterval(this.#timer)
    try {
      const mark = ending && ending.error === undefined && this.#meanwhile.mark()
      if (mark) this.append(mark)
      if (ending) {
        const {
          status,
          error,
          errorCode,
          budgetNeeded,
          halt,
          text,
          agentsStarted,
          agentsReused,
          failures,
          sandbox,
          value,
        } = ending
        const facts = {
          status,
          error,
          errorCode,
          budgetNeeded,
          halt,
          text,
          agentsStarted,
          agentsReused,
          failures,
          sandbox,
          value,
        }
        this.append({ type: 'end', at: Date.now(), ...facts })
      }
    } catch {
      // Its holder has the result all the same, and a resume would come to it again.
    }
    this.#summarize()
    this.#setup.live.flush()
    this.#setup.onClose(this.header.runId)
    for (const lock of this.#setup.locks) lock.release()
    const done = () => promisify(close)(this.#fd).catch(() => undefined)
    return (this.#closed = this.sync().then(done, done))
  }

  #tick(): void {
    const { locks, onCommand, live } = this.#setup
    live.flush()
    this.#summarize()
    try {
      for (const lock of locks) lock.touch()
      utimesSync(this.#setup.folder.alive, new Date(), new Date())
    } catch (error) {
      // The folder has been removed. Writes would go on succeeding, into a file that nobody can open.
      this.#failure ??= unwritable(this.#setup.folder.path, error)
    }
    for (const command of locks.flatMap(lock => takeCommands(lock.inbox))) {
      if (this.#closed) return
      if (command.type === 'message' || command.type === 'answer') {
        this.#receive(command)
        continue
      }
      try {
        this.append({ type: 'command', at: Date.now(), command })
      } catch {
        // A run must stop when it is told to, on a full disk too.
      }
      onCommand(command)
    }
  }

  /** Its sender watches the journal, and so learns of one that is not taken. */
  #receive(letter: Letter): void {
    const isAnswer = letter.type === 'answer'
    if (isAnswer ? !this.talk.questions.has(letter.question) : this.talk.messages.some(({ id }) => id === letter.id))
      return
    try {
      this.append(letter)
    } catch {
      return
    }
    this.sync().catch(() => undefined)
    if (isAnswer) this.#setup.onAnswer?.(letter)
  }

  #summarize(): void {
    if (this.#summarizedBytes === this.#bytes) return
    this.#summarizedBytes = this.#bytes
    saveSummary(this.#setup.folder, this.#summarizer.summary, this.#bytes, this.#setup.hide)
  }
}

/** As `syncFolder` does, but without holding up the start of a run. */
async function syncFolders(...paths: string[]): Promise<void> {
  await Promise.allSettled(
    paths.map(async path => {
      const folder = await open(path)
      await folder.sync().finally(() => folder.close())
    }),
  )
}
