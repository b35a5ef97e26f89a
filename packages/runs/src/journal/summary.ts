import { readFileSync, statSync, type Stats } from 'node:fs'
import {
  addUsage,
  budgetFields,
  JOURNAL_FORMAT,
  JournalHeader,
  type JournalRecord,
  keyText,
  NO_USAGE,
  oneLine,
  RUN_STATUSES,
  Talk,
  UsageShape,
} from '@rondo/workflow'
import { z } from 'zod'
import { replaceIfAble, type RunFolder } from './folder.ts'
import { summaryOfFormat1 } from './format-1.ts'
import { hasFailed, spentBy } from './history.ts'
import type { JournalContents } from './reader.ts'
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
  /** Says where the journal is damaged. The rest describes the run as it stood before that line. */
  damage: z.string().optional(),
  cwd: z.string().optional(),
  model: z.string().optional(),
  sessionId: z.string(),
  conversation: JournalHeader.shape.conversation,
  /** The run that this one was forked from, and the latest that was forked from it. */
  parent: z.string().optional(),
  fork: z.string().optional(),
  createdAt: z.number(),
  updatedAt: z.number(),
  /** `agent()` calls. A fork counts what it took from its parent as `reused`. Only a live run has any `queued`. */
  agents: z.object({ queued: z.int().optional(), running: z.int(), done: z.int(), failed: z.int(), reused: z.int() }),
  /** How many questions wait for an answer. Absent if none does. */
  questions: z.int().optional(),
  /** In tokens. Null if there is none, or it is in dollars. */
  budget: z.number().nullable(),
  budgetUsd: z.number().optional(),
  deadline: z.number().optional(),
  usage: UsageShape,
})

/** What a list shows of a run. It is kept beside the journal, so that a list need not read any. */
export type RunSummary = z.infer<typeof Summary>

/** `bytes` is the size of the journal that it sums up. */
const SummaryFile = z.object({ format: z.int().default(1), bytes: z.int(), summary: Summary })

/** Sums up a journal record by record. */
export class Summarizer {
  readonly summary: RunSummary
  readonly #running = new Set<string>()
  readonly #talk = new Talk()

  constructor({ header, records, damage }: JournalContents) {
    const { runId, meta, kind, cwd, model, sessionId, conversation, parent, createdAt } = header
    this.summary = {
      runId,
      name: oneLine(meta.name, TEXT_CHARS),
      description: oneLine(meta.description, TEXT_CHARS),
      kind,
      status: 'running',
      damage,
      cwd,
      model,
      sessionId,
      conversation,
      parent: parent?.runId,
      createdAt,
      updatedAt: createdAt,
      agents: { running: 0, done: 0, failed: 0, reused: 0 },
      budget: header.origin.budget,
      usage: parent?.usage ?? NO_USAGE,
    }
    for (const record of records) this.add(record)
  }

  add(record: JournalRecord): void {
    const { summary } = this
    const spent = spentBy(record)
    if (spent) summary.usage = addUsage(summary.usage, spent)
    // Something may be said to a run long after it has stopped.
    if (!this.#talk.add(record) && 'at' in record) summary.updatedAt = record.at
    summary.questions = this.#talk.questions.size || undefined
    switch (record.type) {
      case 'open':
        Object.assign(summary, { status: 'running', error: undefined, errorCode: undefined })
        Object.assign(summary, budgetFields(record.budget), { deadline: record.deadline })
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

/** Undefined if there is none that can be used. It is `current` unless the journal has been written to since. */
export function loadSummary(folder: RunFolder, journal: Stats): { summary: RunSummary; current: boolean } | undefined {
  try {
    const { format, bytes, summary } = SummaryFile.parse(JSON.parse(readFileSync(folder.summary, 'utf8')))
    const current = bytes === journal.size && statSync(folder.summary).mtimeMs >= journal.mtimeMs
    return { summary: format === 1 ? { ...summary, ...summaryOfFormat1(summary) } : summary, current }
  } catch {
    return undefined
  }
}

/** Never throws: a summary that is missing or out of date is made again from the journal. */
export function saveSummary(folder: RunFolder, summary: RunSummary, bytes: number, hide: Rewrite): void {
  replaceIfAble(folder.summary, hide(JSON.stringify({ format: JOURNAL_FORMAT, bytes, summary })))
}
