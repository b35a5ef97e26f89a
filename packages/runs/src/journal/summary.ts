import { readFileSync } from 'node:fs'
import {
  addUsage,
  type JournalHeader,
  type JournalRecord,
  keyText,
  NO_USAGE,
  oneLine,
  RUN_STATUSES,
  UsageShape,
} from '@rondo/workflow'
import { z } from 'zod'
import { replaceIfAble, type RunFolder } from './folder.ts'
import { hasFailed, spentBy } from './history.ts'
import type { Rewrite } from './secrets.ts'

const TEXT_CHARS = 500

const Summary = z.object({
  runId: z.string(),
  name: z.string(),
  description: z.string(),
  kind: z.string(),
  /** `crashed` means that its process died without recording an ending. */
  status: z.enum([...RUN_STATUSES, 'running', 'crashed']),
  error: z.string().optional(),
  errorCode: z.string().optional(),
  cwd: z.string().optional(),
  model: z.string().optional(),
  sessionId: z.string(),
  /** The run that this one was forked from, and the latest that was forked from it. */
  parent: z.string().optional(),
  fork: z.string().optional(),
  createdAt: z.number(),
  updatedAt: z.number(),
  /** `agent()` calls. A fork counts what it took from its parent as `reused`. */
  agents: z.object({ running: z.int(), done: z.int(), failed: z.int(), reused: z.int() }),
  budget: z.number().nullable(),
  usage: UsageShape,
})

/** What a list shows of a run. It is kept beside the journal, so that a list need not read any. */
export type RunSummary = z.infer<typeof Summary>

/** `bytes` is the size of the journal that it sums up. */
const SummaryFile = z.object({ bytes: z.int(), summary: Summary })

/** Sums up a journal record by record. */
export class Summarizer {
  readonly summary: RunSummary
  readonly #running = new Set<string>()

  constructor(header: JournalHeader, records: readonly JournalRecord[]) {
    const { runId, meta, kind, cwd, model, sessionId, parent, createdAt } = header
    this.summary = {
      runId,
      name: oneLine(meta.name, TEXT_CHARS),
      description: oneLine(meta.description, TEXT_CHARS),
      kind,
      status: 'running',
      cwd,
      model,
      sessionId,
      parent: parent?.runId,
      createdAt,
      updatedAt: createdAt,
      agents: { running: 0, done: 0, failed: 0, reused: 0 },
      budget: null,
      usage: parent?.usage ?? NO_USAGE,
    }
    for (const record of records) this.add(record)
  }

  add(record: JournalRecord): void {
    const { summary } = this
    const spent = spentBy(record)
    if (spent) summary.usage = addUsage(summary.usage, spent)
    if ('at' in record) summary.updatedAt = record.at
    switch (record.type) {
      case 'open':
        Object.assign(summary, { status: 'running', budget: record.budget, error: undefined, errorCode: undefined })
        this.#running.clear()
        break
      case 'start':
        if (record.hook === 'agent') this.#running.add(keyText(record.key))
        break
      case 'outcome':
        summary.updatedAt = record.moment.at
        if (this.#running.delete(keyText(record.key))) summary.agents[hasFailed(record) ? 'failed' : 'done']++
        break
      case 'stopped':
        this.#running.delete(keyText(record.key))
        break
      case 'reuse':
        if (record.hook === 'agent') summary.agents.reused++
        break
      case 'fork':
        summary.fork = record.runId
        break
      case 'end':
        Object.assign(summary, {
          status: record.status,
          error: record.error && oneLine(record.error, TEXT_CHARS),
          errorCode: record.errorCode,
        })
        break
      default:
    }
    summary.agents.running = this.#running.size
  }
}

/** Undefined if there is none that can be used. */
export function loadSummary(folder: RunFolder): z.infer<typeof SummaryFile> | undefined {
  try {
    return SummaryFile.parse(JSON.parse(readFileSync(folder.summary, 'utf8')))
  } catch {
    return undefined
  }
}

/** Never throws: a summary that is missing or out of date is made again from the journal. */
export function saveSummary(folder: RunFolder, summary: RunSummary, bytes: number, hide: Rewrite): void {
  replaceIfAble(folder.summary, hide(JSON.stringify({ bytes, summary })))
}
