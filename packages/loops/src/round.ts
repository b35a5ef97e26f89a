import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { describeThrown, describeUsage, oneLine, type Usage } from '@rondo/workflow'
import { describeCompletion, rejection, type Verdict, verifiers } from './verdict.ts'
import { listPaths } from './wording.ts'

/** One finished round of either kind of loop. */
export interface Round {
  round: number
  maxRounds: number
  /** In the worker's words. */
  summary: string
  /** Null if it is not known which files changed. */
  changed: string[] | null
  /** Absent if the worker did not claim completion. */
  verdict?: Verdict
  /** The worker's tokens and the judge's. */
  usage: Usage
}

declare module '@deepseek-ai/cordis' {
  interface Events {
    /** `agent` is the goal's owner, or the parent of Ralph's workers. */
    'loop/round'(agent: Agent, round: Round): void
    /** Something that the user should know, such as how the checks stand before round 1. */
    'loop/notice'(agent: Agent, text: string): void
  }
}

/** Runs `emit`. Whatever a listener throws is logged, so that an observer cannot break a loop. */
export function announce(ctx: Context, emit: (root: Context) => void): void {
  try {
    emit(ctx.root)
  } catch (error) {
    ctx.root.logger('loop').warn('a listener failed: %s', describeThrown(error))
  }
}

/** A few lines for a person who follows the loop. */
export function describeRound({ round, maxRounds, summary, changed, verdict, usage }: Round): string[] {
  return [
    `Round ${round}/${maxRounds}: ${oneLine(summary, 300) || 'no summary'}`,
    `  changed: ${changed ? listPaths(changed) || 'nothing' : 'not known'}`,
    `  result: ${describeClaim(verdict)}`,
    `  spent: ${describeUsage(usage)}`,
  ]
}

function describeClaim(verdict: Verdict | undefined): string {
  if (!verdict) return 'completion not claimed, so nothing checked'
  const reason = rejection(verdict)
  return reason ? `completion rejected: ${reason}` : describeCompletion(verifiers(verdict))
}
