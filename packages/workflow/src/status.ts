import type { WorkflowErrorCode } from './error.ts'
import type { WorkflowFailure } from './failure.ts'
import type { Json } from './json.ts'
import type { Halt } from './rounds.ts'

export type WorkflowStopReason = 'completed' | 'error' | 'cancelled'

export const RUN_STATUSES = ['completed', 'partial', 'stopped', 'error', 'cancelled'] as const

/** How a run ended, as a person cares: `partial` finished but lost something; `stopped` is unfinished by nobody's fault. */
export type RunStatus = (typeof RUN_STATUSES)[number]

/** How a run ended, as its kind tells it. */
export interface RunOutcome {
  status: RunStatus
  error?: string
  errorCode?: WorkflowErrorCode
  /** What the script returned, or a loop's ending. Null with an `error`. */
  value: Json
  /** Why a loop ended short of its objective. */
  halt?: Halt
  /** A loop's ending in words, unless that is its `error`. */
  text?: string
}

const STOPS: readonly (WorkflowErrorCode | undefined)[] = [
  'PROVIDER_UNAVAILABLE',
  'BUDGET_EXHAUSTED',
  'PRICE_UNKNOWN',
  'DEADLINE_REACHED',
  'ANSWER_NEEDED',
]

export function runStatus({
  stopReason,
  errorCode,
  failures,
}: {
  stopReason: WorkflowStopReason
  errorCode?: WorkflowErrorCode
  failures: readonly WorkflowFailure[]
}): RunStatus {
  if (stopReason === 'completed') return failures.length > 0 ? 'partial' : 'completed'
  return stopReason === 'error' && STOPS.includes(errorCode) ? 'stopped' : stopReason
}
