import { randomInt, randomUUID } from 'node:crypto'
import { appendFileSync, mkdirSync, renameSync, rmSync, statSync } from 'node:fs'
import { JOURNAL_FORMAT, type JournalHeader, type JournalOpening, type JournalRecord } from '@rondo/workflow'
import { OWNER_ONLY, RunFolder, unwritable } from './folder.ts'
import { bequeath, hasFailed, historyOf } from './history.ts'
import { LiveFiles } from './live.ts'
import { Lock } from './lock.ts'
import { type JournalContents, readJournal } from './reader.ts'
import { type Rewrite } from './secrets.ts'
import type { RunStore } from './store.ts'
import { Writer, type WriterSetup } from './writer.ts'

/** Begins a run's journal, goes on with one, or forks one. */
export function openJournal(
  store: RunStore,
  opening: JournalOpening,
  host: Pick<WriterSetup, 'fingerprint' | 'onClose'>,
): Writer {
  const { hide, reveal } = store.secrets
  const locks: Lock[] = []
  const setup = { locks, hide, ...host, onCommand: opening.onCommand }
  const live = (folder: RunFolder) => new LiveFiles(folder, opening.progress, hide)
  let writer: Writer | undefined
  try {
    let past: { folder: RunFolder; contents: JournalContents } | undefined
    if (opening.resume) {
      const folder = store.folder(opening.resume.runId)
      locks.push(new Lock(folder))
      past = { folder, contents: readJournal(folder.journal, reveal) }
    }
    const last = past?.contents.records.findLast(record => record.type === 'open')
    const budget = opening.budget === undefined ? (last?.budget ?? null) : opening.budget

    if (past && continues(past.contents, opening))
      writer = new Writer({ ...setup, ...past, budget, live: live(past.folder) })
    else {
      const folder = new RunFolder(store.root, randomUUID())
      const contents = create(folder, describe(folder.runId, opening, budget, past?.contents), locks, hide)
      writer = new Writer({ ...setup, folder, contents, budget, live: live(folder) })
      if (past) {
        const parent = new Writer({ ...setup, ...past, budget, locks: [] })
        try {
          parent.append({ type: 'fork', runId: folder.runId })
        } finally {
          void parent.close()
        }
      }
    }
    writer.append({ type: 'open', at: Date.now(), budget, holder: opening.holder ?? last?.holder })
    return writer
  } catch (error) {
    void writer?.close()
    for (const lock of locks) lock.release()
    throw unwritable(store.root, error)
  }
}

function continues({ header, records }: JournalContents, { run, resume }: JournalOpening): boolean {
  if (resume?.replay === false) return true
  const broke = records.findLast(record => record.type === 'end')?.status === 'error'
  const retries = resume?.retryFailed && (broke || historyOf(header, records).own.some(hasFailed))
  return !retries && header.script === run.script && JSON.stringify(header.args) === JSON.stringify(run.args)
}

function describe(
  runId: string,
  { run, resume }: JournalOpening,
  budget: number | null,
  past: JournalContents | undefined,
): Omit<JournalContents, 'bytes'> {
  const createdAt = Date.now()
  const fresh = { origin: { at: createdAt, spent: 0, budget }, seed: randomInt(2 ** 31) }
  const header: JournalHeader = { type: 'header', format: JOURNAL_FORMAT, runId, createdAt, ...fresh, ...run }
  if (!past) return { header, records: [] }
  const history = historyOf(past.header, past.records)
  const { usage, lastId, interrupted, workspace } = history
  const { seed, sessionId } = past.header
  const origin = { ...past.header.origin, budget }
  return {
    header: {
      ...header,
      origin,
      seed,
      sessionId,
      parent: { runId: past.header.runId, usage, lastId, interrupted, workspace },
    },
    records: bequeath(past.header, history, resume?.retryFailed ?? false),
  }
}

/** The journal appears whole and locked, or not at all. */
function create(
  folder: RunFolder,
  contents: Omit<JournalContents, 'bytes'>,
  locks: Lock[],
  hide: Rewrite,
): JournalContents {
  const draft = `${folder.journal}.new`
  mkdirSync(folder.path, { recursive: true, mode: OWNER_ONLY.folder })
  try {
    locks.push(new Lock(folder))
    const lines = [contents.header, ...contents.records].map((line: JournalHeader | JournalRecord) =>
      hide(JSON.stringify(line)),
    )
    for (let at = 0; at < lines.length; at += 1000) {
      appendFileSync(draft, `${lines.slice(at, at + 1000).join('\n')}\n`, { mode: OWNER_ONLY.file })
    }
    renameSync(draft, folder.journal)
  } catch (error) {
    rmSync(folder.path, { recursive: true, force: true })
    throw error
  }
  return { ...contents, bytes: statSync(folder.journal).size }
}
