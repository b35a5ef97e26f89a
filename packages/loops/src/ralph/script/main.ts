import type { Completion } from '@rondo/workflow'
import type { Plan } from '../../plan.ts'
import { type Briefing, explainHandoff, roundPrompt } from './prompt.ts'
import { readReport, type Report, REPORT_SCHEMA } from './report.ts'

export interface RalphArgs {
  objective: string
  /** The file that the objective was read from. */
  file?: string
  maxRounds: number
  maxHandoffChars: number
  subagentProvider: string
  plan: Plan
}

/** Where the loop begins, which in a resume is after the rounds that are on record. */
export interface Opening {
  briefing: Briefing
  handoff: Report | null
  /** What this round's worker was told, if it was cut short. With the same words it goes on from its last step. */
  prompt?: string
  /** The report of this round, if its worker has finished already. */
  unreviewed?: Report
  /** Set if the loop was complete already. */
  ending?: Ending
}

export interface Review {
  /** Set if the worker claimed completion and the host agrees. */
  completion?: Completion
  /** Why the host does not agree. */
  rejected?: string
  stall?: string
  /** Set if the worker failed, and another is to try. */
  retry?: boolean
  /** For the next round. */
  briefing?: Briefing
}

/** How the rounds ended. */
export type Ending = { roundsStarted: number } & (
  | ({ status: 'complete'; report: Report } & Completion)
  /** With `stall` the host found the loop stuck. Without, the worker reported a blocker. */
  | { status: 'blocked'; report: Report; stall?: string }
  /** The cap on rounds was reached. With `rejected` the last round claimed completion. */
  | { status: 'budget-limited'; report: Report; rejected?: string }
  /** The report is the last that was given. `failedRounds` is there if more than one failed in a row. */
  | { status: 'round-failed'; report: Report | null; failedRounds?: number }
)

export interface Globals {
  args: RalphArgs
  /** `review` gets null for a worker that failed. */
  host?: { begin(input: null): Promise<Opening>; review(report: Report | null): Promise<Review> }
  agent: (prompt: string, options: { label: string; schema: object }) => Promise<unknown>
}

export const workerLabel = (round: number): string => `round ${round}`

export async function main({ args, host, agent }: Globals): Promise<Ending | { status: 'unverifiable' }> {
  const { objective, maxRounds, maxHandoffChars, plan } = args
  if (!host && (plan.checks.length > 0 || plan.protect.length > 0 || plan.judge === true))
    return { status: 'unverifiable' }
  const plain = (round: number, memory: string[]): Briefing => ({ objective, round, maxRounds, terms: [], memory })
  const opening: Opening = (await host?.begin(null)) ?? { briefing: plain(1, []), handoff: null }
  if (opening.ending) return opening.ending
  let { briefing, handoff, prompt, unreviewed } = opening

  for (let failedRounds = 0; ; prompt = unreviewed = undefined) {
    const { round } = briefing
    const answer =
      unreviewed ?? (await agent(prompt ?? roundPrompt(briefing), { label: workerLabel(round), schema: REPORT_SCHEMA }))
    const report = answer === null ? null : readReport(answer, maxHandoffChars)
    if (typeof report === 'string') throw new Error(`The report of round ${round} is invalid: ${report}.`)

    const { rejected, stall, completion, retry, briefing: next }: Review = (await host?.review(report)) ?? {}
    failedRounds = report ? 0 : failedRounds + 1
    if (report) {
      const last = { roundsStarted: round, report }
      if (report.status === 'complete' && !rejected)
        return { status: 'complete', ...last, verifiedBy: [], ...completion }
      if (report.status === 'blocked') return { status: 'blocked', ...last }
      if (stall) return { status: 'blocked', ...last, stall: stall + (rejected ? `\nNot complete: ${rejected}` : '') }
      if (round >= maxRounds) return { status: 'budget-limited', ...last, ...(rejected && { rejected }) }
      handoff = report
    } else if (!retry) {
      return {
        status: 'round-failed',
        roundsStarted: round,
        report: handoff,
        ...(failedRounds > 1 && { failedRounds }),
      }
    }
    briefing = next ?? plain(round + 1, handoff ? [explainHandoff(handoff)] : [])
  }
}
