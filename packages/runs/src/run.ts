import { EventEmitter, on } from 'node:events'
import {
  describeThrown,
  NO_USAGE,
  type Question,
  type RunMessage,
  type RunOutcome,
  type RunProgress,
  type WorkflowMeta,
  type WorkflowResult,
} from '@rondo/workflow'
import type { RunEvent, RunResult } from './events.ts'
import type { RunDetails } from './journal/details.ts'
import type { RunKind, Work } from './kind.ts'

/** How much is kept for a reader that begins late: 10,000 events, or fewer if their texts are long. */
const BACKLOG_CHARS = 4_000_000
const charsOf = (event: RunEvent | undefined) => Math.max(400, event && 'text' in event ? event.text.length : 0)

/** A run as whoever started it sees it. The service holds the run, so there is nothing to dispose of. */
export interface Run {
  readonly id: string
  readonly kind: string
  readonly meta: WorkflowMeta
  /** False if the preset mounts no journal, so that the run cannot be read or resumed. */
  readonly journaled: boolean
  /** Never rejects. It settles once the run's agents and processes are gone. */
  readonly result: Promise<RunResult>
  /** Each loop over it goes from `start` to `end`. One that begins 10,000 events or 4 MB late misses the oldest. */
  readonly events: AsyncIterable<RunEvent>
  /** Settles once the run can no longer be refused, as a loop is if its checks cannot run, or has ended. */
  readonly accepted: Promise<void>
  /** Ends the run as `cancelled`, unless it has ended. It can be resumed. */
  cancel(reason?: string): void
  /** What it is doing now. Undefined once it has ended. */
  progress(): RunProgress | undefined
  /** What its journal says. Undefined if it has none, or has lost it. */
  read(): RunDetails | undefined
}

/** The events of one run, for any number of readers. */
export class EventLog implements AsyncIterable<RunEvent> {
  readonly #kept: RunEvent[] = []
  readonly #readers = new EventEmitter<{ event: [RunEvent] }>().setMaxListeners(0)
  #chars = 0

  add(event: RunEvent): void {
    if (this.#chars > 2 * BACKLOG_CHARS) {
      let dropped = 0
      while (this.#chars > BACKLOG_CHARS) this.#chars -= charsOf(this.#kept[++dropped])
      this.#kept.splice(1, dropped)
    }
    this.#kept.push(event)
    this.#chars += charsOf(event)
    this.#readers.emit('event', event)
  }

  async *[Symbol.asyncIterator](): AsyncIterator<RunEvent> {
    const earlier = [...this.#kept]
    if (earlier.at(-1)?.type === 'end') return yield* earlier
    const later = on(this.#readers, 'event') as AsyncIterableIterator<[RunEvent]>
    try {
      yield* earlier
      for await (const [event] of later) {
        yield event
        if (event.type === 'end') return
      }
    } finally {
      await later.return?.()
    }
  }
}

/** Waits for a run to end, and disposes of it. It never rejects, whatever another program's engine does. */
export async function finish({ run, args, conclude }: Work, kind: Pick<RunKind, 'outcome'>): Promise<RunResult> {
  const given = await run.result.catch((error: unknown) => ({
    stopReason: 'error' as const,
    error: describeThrown(error),
  }))
  await run.dispose().catch(() => undefined)
  // dsh's own engine reports neither failures nor tokens.
  const result = { value: null, agentsStarted: 0, failures: [], usage: NO_USAGE, ...given }
  const outcome = kind.outcome(result, args)
  return resultOf(run.id, conclude?.(outcome) ?? outcome, result)
}

/** Adds what is left open of a run's talk to its result. */
export function withTalk(result: RunResult, questions: Question[], messages: readonly RunMessage[]): RunResult {
  const unread = messages.filter(({ readBy }) => readBy === undefined)
  return { ...result, ...(questions.length > 0 && { questions }), ...(unread.length > 0 && { unread }) }
}

/** The one place where the object that `--json` prints is put together. */
export function resultOf(
  runId: string,
  { status, value, error, errorCode, halt, text }: RunOutcome,
  {
    agentsStarted,
    agentsReused,
    failures,
    branches,
    kept,
    changes,
    sandbox,
    usage,
  }: Omit<WorkflowResult, 'stopReason' | 'value'>,
): RunResult {
  const ending = { status: halt?.code === 'refused' ? 'refused' : status, value, error, errorCode, halt, text }
  const all = { runId, ...ending, agentsStarted, agentsReused, failures, branches, kept, changes, sandbox, usage }
  return Object.fromEntries(Object.entries(all).filter(([, field]) => field !== undefined)) as unknown as RunResult
}
