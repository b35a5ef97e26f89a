import { randomInt, randomUUID } from 'node:crypto'
import { appendFileSync, linkSync, mkdirSync, renameSync, rmSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import {
  budgetFields,
  JOURNAL_FORMAT,
  type JournalHeader,
  type JournalOpening,
  type JournalRecord,
  type OutsideRecord,
  Talk,
  WorkflowError,
} from '@rondo/workflow'
import type { Fingerprint } from '@rondo/workspace'
import { OWNER_ONLY, RunFolder, syncFolder, unwritable } from './folder.ts'
import { hasFailed, historyOf, recordsForFork, type Redo } from './history.ts'
import { Encoder, type Entry } from './lines.ts'
import { LiveFiles } from './live.ts'
import { Lock } from './lock.ts'
import { type JournalContents, JournalReader } from './reader.ts'
import { keepMarks, type Rewrite } from './secrets.ts'
import type { RunStore } from './store.ts'
import { Writer, type WriterSetup } from './writer.ts'

const CHARS_PER_WRITE = 2 ** 20

/** What the runs service has decided of a resume, having looked at the files. */
export interface Review extends Redo {
  /** The files that it saw. */
  now: Fingerprint | undefined
  /** Those that have been changed outside the run since it was last at work, if that is known. */
  edited: string[] | undefined
  record: OutsideRecord | undefined
  notices: string[]
}

export interface OpeningHost extends Pick<WriterSetup, 'fingerprint' | 'onClose' | 'onTalk'> {
  /** Is told if the journal to resume was damaged. */
  onDamage: (notice: string) => void
  review?: Review
}

/** Begins a run's journal, goes on with one, or forks one. */
export function openJournal(store: RunStore, opening: JournalOpening, host: OpeningHost): Writer {
  const { hide, reveal } = store.secrets
  const { review } = host
  const locks: Lock[] = []
  let writer: Writer | undefined
  try {
    let past: { folder: RunFolder; contents: JournalContents } | undefined
    if (opening.resume) {
      const folder = store.folder(opening.resume.runId)
      const lock = new Lock(folder)
      locks.push(lock)
      const reader = new JournalReader(folder, reveal)
      const { converted, damage } = reader.read()
      const aside = asideOf(folder, lock)
      if (converted || damage) rewrite(folder, aside)
      if (damage) host.onDamage(`${damage} Calls after it are made again. The damaged file is kept as ${aside}.`)
      past = { folder, contents: reader.read() }
    }
    const last = past?.contents.records.findLast(record => record.type === 'open')
    const budget =
      opening.budget === undefined ? ((last ?? past?.contents.header.origin)?.budget ?? null) : opening.budget

    let own = past
    if (!own || !continues(own.contents, opening, review)) {
      const folder = new RunFolder(store.root, randomUUID())
      create(
        folder,
        firstEntries(folder.runId, opening, budgetFields(budget).budget, past?.contents, review),
        locks,
        hide,
      )
      // A fork is read back so that it needs nothing in its parent's folder.
      own = { folder, contents: new JournalReader(folder, reveal).read() }
    }
    const live = new LiveFiles(own.folder, opening.progress, hide)
    writer = new Writer({
      ...host,
      ...own,
      locks,
      hide,
      budget,
      live,
      onCommand: opening.onCommand,
      onAnswer: opening.onAnswer,
      reviewed: review !== undefined,
    })
    if (past && past !== own) appendTo(past.folder, past.contents, { type: 'fork', runId: own.folder.runId }, hide)
    writer.append({
      type: 'open',
      at: Date.now(),
      budget,
      deadline: opening.deadline,
      holder: opening.holder ?? last?.holder,
    })
    if (review?.record) writer.append(review.record)
    if (review?.now) writer.append({ type: 'workspace', digest: review.now.digest, idle: true }, review.now)
    return writer
  } catch (error) {
    void writer?.close()
    for (const lock of locks) lock.release()
    throw unwritable(store.root, error)
  }
}

/**
 * Adds a record to a run that is not running, and whose lock the caller has.
 * @throws WorkflowError `JOURNAL_FAILED`.
 */
export function appendAtRest(folder: RunFolder, lock: Lock, record: JournalRecord, hide: Rewrite): void {
  try {
    const reader = new JournalReader(folder)
    const { converted, damage } = reader.read()
    if (damage) throw new WorkflowError(`Nothing was sent. ${damage} Resume the run first.`, 'JOURNAL_FAILED')
    if (converted) rewrite(folder, asideOf(folder, lock))
    appendTo(folder, reader.read(), record, hide)
  } catch (error) {
    throw unwritable(folder.path, error)
  }
}

function appendTo(folder: RunFolder, { sum, bytes }: JournalContents, record: JournalRecord, hide: Rewrite): void {
  const line = new Encoder(folder, hide, sum).encode(record)
  truncateSync(folder.journal, bytes)
  appendFileSync(folder.journal, line, { flush: true })
  rmSync(folder.summary, { force: true })
}

const asideOf = (folder: RunFolder, lock: Lock) => join(folder.path, `journal.before-${lock.attempt}.jsonl`)

function continues({ header, records }: JournalContents, { run, resume }: JournalOpening, redo?: Redo): boolean {
  if (resume?.replay === false) return true
  if (redo && redo.retry.size + redo.restart.size > 0) return false
  const broke = records.findLast(record => record.type === 'end')?.status === 'error'
  const retries = resume?.retryFailed && (broke || historyOf(header, records).own.some(hasFailed))
  return !retries && header.script === run.script && JSON.stringify(header.args) === JSON.stringify(run.args)
}

/** What the journal of a new run begins with, or that of a fork of `past`. */
function firstEntries(
  runId: string,
  { run, resume }: JournalOpening,
  budget: number | null,
  past: JournalContents | undefined,
  redo: Redo | undefined,
): Entry[] {
  const createdAt = Date.now()
  const fresh = { origin: { at: createdAt, spent: 0, budget }, seed: randomInt(2 ** 31) }
  const header: JournalHeader = { type: 'header', format: JOURNAL_FORMAT, runId, createdAt, ...fresh, ...run }
  if (!past) return [header]
  const history = historyOf(past.header, past.records)
  const { usage, lastId, interrupted, workspace } = history
  const { seed, sessionId, origin } = past.header
  const parent = { runId: past.header.runId, usage, lastId, interrupted, workspace }
  return [
    { ...header, origin: { ...origin, budget }, seed, sessionId, parent },
    ...recordsForFork(past.header, history, resume?.retryFailed ?? false, redo),
    ...new Talk(past.records).inheritance,
  ]
}

/** The journal appears whole and locked, or not at all. */
function create(folder: RunFolder, entries: Entry[], locks: Lock[], hide: Rewrite): void {
  mkdirSync(folder.path, { recursive: true, mode: OWNER_ONLY.folder })
  try {
    locks.push(new Lock(folder))
    renameSync(writeDraft(folder, entries, hide, { flush: false }), folder.journal)
  } catch (error) {
    rmSync(folder.path, { recursive: true, force: true })
    throw error
  }
}

/**
 * Replaces a journal by what can be read of it, in today's format. The old file stays as `aside`. Whenever the process
 * or the power fails, the journal is either the old one or the new one, whole.
 */
function rewrite(folder: RunFolder, aside: string): void {
  const { hide, reveal } = keepMarks()
  const { header, records } = new JournalReader(folder, reveal).read()
  const draft = writeDraft(folder, [header, ...records], hide, { flush: true })
  linkSync(folder.journal, aside)
  renameSync(draft, folder.journal)
  syncFolder(folder.path)
}

function writeDraft(folder: RunFolder, entries: Entry[], hide: Rewrite, { flush }: { flush: boolean }): string {
  const [draft, encoder] = [`${folder.journal}.new`, new Encoder(folder, hide)]
  rmSync(draft, { force: true })
  let lines = ''
  for (const entry of entries) {
    lines += encoder.encode(entry)
    if (lines.length < CHARS_PER_WRITE) continue
    appendFileSync(draft, lines, { mode: OWNER_ONLY.file })
    lines = ''
  }
  appendFileSync(draft, lines, { mode: OWNER_ONLY.file, flush })
  return draft
}
