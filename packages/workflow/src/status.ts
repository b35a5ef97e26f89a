import type { WorkflowErrorCode } from './error.ts'
import type { Json } from './json.ts'
import type { Halt } from './rounds.ts'
import type { WorkflowEnd } from './run.ts'

export const RUN_STATUSES = ['completed', 'partial', 'stopped', 'error', 'cancelled'] as const

/** How a run ended, as a person cares: `partial` finished but lost something; `stopped` is unfinished by nobody's fault. */
export type RunStatus = (typeof RUN_STATUSES)[number]

/** How a run ended, as its kind tells it. */
export interface RunOutcome extends Pick<WorkflowEnd, 'error' | 'errorCode'> {
  status: RunStatus
  /** What the script returned, or a loop's ending. Null with an `error`. */
  value: Json
  /** Why a loop ended short of its objective. */
  halt?: Halt
  /** A loop's ending in words, unless that is its `error`. */
  text?: string
}

const STOPS: readonly (WorkflowErrorCode | undefined)[] = ['PROVIDER_UNAVAILABLE', 'BUDGET_EXHAUSTED']

export function runStatus({ stopReason, errorCode, failures }: WorkflowEnd): RunStatus {
  if (stopReason === 'completed') return failures.length > 0 ? 'partial' : 'completed'
  return stopReason === 'error' && STOPS.includes(errorCode) ? 'stopped' : stopReason
}
