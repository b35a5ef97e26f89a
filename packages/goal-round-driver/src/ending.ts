import { describeCompletion } from '@rondo/loops/describe-round'
import { refusal } from '@rondo/loops/resume'
import {
  type Completion,
  count,
  type Halt,
  type Json,
  type RunOutcome,
  type Usage,
  type WorkflowErrorCode,
} from '@rondo/workflow'

/** Why a goal's rounds have stopped. It is the run's `value`, unless it is an error. */
export type GoalEnding = {
  roundsStarted: number
  /** The model's last words. */
  summary: string
} & (
  | /** `verifiedBy` is absent if it was not the model that marked the goal complete. */
    ({ status: 'complete' } & Partial<Completion>)
    /** The code is one of the driver's, dsh's `model-reported`, or one given to `stop()`. */
  | { status: 'blocked'; code: string; reason: string }
  | { status: 'paused' | 'cleared' }
  /** The goal is still active, but no driver may continue it until a person resumes it. */
  | { status: 'disarmed'; reason: string }
)

/** `usage` is the run's: the agent's tokens, its descendants' and the judge's, before any resume too. */
export type GoalEnd = GoalEnding & { usage: Usage }

/** By a blocked goal's code. Any other is the halt `blocked`. */
const BLOCKS: Partial<Record<string, { halt?: Halt['code']; errorCode?: WorkflowErrorCode }>> = {
  'round-limit': { halt: 'round-cap' },
  stalled: { halt: 'stalled' },
  'round-failed': { halt: 'round-failed', errorCode: 'AGENT_RESULT' },
  'provider-unavailable': { errorCode: 'PROVIDER_UNAVAILABLE' },
  'budget-exhausted': { errorCode: 'BUDGET_EXHAUSTED' },
  'price-unknown': { errorCode: 'PRICE_UNKNOWN' },
  'deadline-reached': { errorCode: 'DEADLINE_REACHED' },
  'journal-failed': { errorCode: 'JOURNAL_FAILED' },
}

/** The ending in the terms of a run. A failed round is an error; whatever else blocks a goal is nobody's fault. */
export function goalOutcome(ending: GoalEnding): RunOutcome {
  const head = `The goal is ${ending.status} after ${count(ending.roundsStarted, 'round')}`
  const { verifiedBy, verification } = ending as Partial<Completion>
  const verified = verifiedBy ? `: ${describeCompletion({ verifiedBy, verification })}` : '.'
  const headline = 'reason' in ending ? `${head}. ${ending.reason}` : `${head}${verified}`
  const failure = { value: null, error: headline }
  const success = { value: ending as Json, text: [headline, ending.summary].filter(Boolean).join('\n\n') }
  switch (ending.status) {
    case 'complete':
      return { status: 'completed', ...success }
    case 'paused':
      return { status: 'cancelled', ...failure, errorCode: 'CANCELLED' }
    case 'cleared':
      return { status: 'cancelled', ...failure, errorCode: 'CANCELLED', halt: { code: 'cleared', reason: headline } }
    case 'disarmed':
      return { status: 'error', ...failure, errorCode: 'AGENT_RESULT' }
    case 'blocked': {
      const { code, reason } = ending
      if (code === 'check-unusable') return refusal(reason)
      const { halt: why, errorCode } = BLOCKS[code] ?? { halt: 'blocked' }
      const halt = why && { code: why, reason }
      if (errorCode) return { status: why ? 'error' : 'stopped', ...failure, errorCode, halt }
      // The reason for a stall has the model's last words already.
      return { status: 'stopped', ...success, ...(why === 'stalled' && { text: headline }), halt }
    }
  }
}
