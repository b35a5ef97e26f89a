import type { Agent } from '@deepseek-ai/dsh-agent'
import type { GoalView } from '@deepseek-ai/dsh-goal'
import { type Baseline, describeCompletion, type Plan } from '@rondo/loops'
import { count, describeBudgetSpent, type RunStatus, type Usage } from '@rondo/workflow'

/** What a goal is held to. It is plain JSON, so it can be stored and given to `resume()` in another process. */
export interface GoalTerms {
  plan: Plan
  /** Taken before the first round if absent. */
  baseline?: Baseline
}

/** Why a goal's rounds have stopped. */
export type GoalEnding =
  /** `verifiedBy` is absent if it was not the model that marked the goal complete. */
  | { status: 'complete'; verifiedBy?: string[] }
  /** The code is a `BlockCode`, dsh's `model-reported`, or one given to `stop()`. */
  | { status: 'blocked'; code: string; reason: string }
  | { status: 'paused' | 'cleared' }
  /** The goal is still active, but no driver may continue it until a person resumes it. */
  | { status: 'disarmed'; reason: string }

export type GoalEnd = GoalEnding & {
  roundsStarted: number
  /** The model's last words. */
  summary: string
  /** Since the goal was last armed: the agent's tokens, its descendants' and the judge's. */
  usage: Usage
}

declare module '@deepseek-ai/cordis' {
  interface Events {
    /** The terms are fixed, and no round of this activation has started. */
    'goal-rounds/start'(agent: Agent, goal: GoalView, terms: Required<GoalTerms>): void
    /** Tokens were spent. `total` counts from when the goal was last armed. */
    'goal-rounds/spend'(agent: Agent, total: Usage, spent: Usage): void
    /** No round is under way and none will start, until the goal is armed again. */
    'goal-rounds/end'(agent: Agent, end: GoalEnd): void
  }
}

/** The reason to stop a goal that has reached its budget. */
export function budgetSpent(budget: number, spent: Usage): { code: string; message: string } {
  return { code: 'budget-exhausted', message: describeBudgetSpent(budget, spent) }
}

/** The ending in the terms of a run. A failed round is an error; whatever else blocks a goal is nobody's fault. */
export function goalStatus(end: GoalEnding): RunStatus {
  if (end.status === 'blocked')
    return end.code === 'round-failed' || end.code === 'check-unusable' ? 'error' : 'stopped'
  return ({ complete: 'completed', paused: 'cancelled', cleared: 'cancelled', disarmed: 'error' } as const)[end.status]
}

/** How the goal ended, in a sentence or two. */
export function describeGoalEnd(end: GoalEnding & Pick<GoalEnd, 'roundsStarted'>): string {
  const head = `The goal is ${end.status} after ${count(end.roundsStarted, 'round')}`
  if ('reason' in end) return `${head}. ${end.reason}`
  return end.status === 'complete' && end.verifiedBy ? `${head}: ${describeCompletion(end.verifiedBy)}.` : `${head}.`
}
