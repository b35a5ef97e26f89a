import type { Completion } from '@rondo/workflow'
import type { Plan } from '../../plan.ts'
import { type Briefing, roundPrompt } from './prompt.ts'
import { readReport, type Report, REPORT_SCHEMA } from './report.ts'

export interface RalphArgs {
  objective: string
  maxRounds: number
  maxHandoffChars: number
  subagentProvider: string
  plan: Plan
}

/** Where the loop begins, which in a resume is after the rounds that are on record. */
export interface Opening extends Omit<Briefing, 'objective' | 'maxRounds'> {
  /** The report of this round, if its worker has finished already. */
  unreviewed?: Report
  /** Set if the loop was complete already. */
  ending?: Ending
}

export interface Review {
  /** Set if the worker claimed completion and the host agrees. */
  completion?: Completion
  /** Set if the worker claimed completion and the host does not agree. */
  rejected?: { reason: string; findings: string }
  stall?: string
}

/** How the rounds ended. */
export type Ending = { roundsStarted: number } & (
  | ({ status: 'complete'; report: Report } & Completion)
  /** With `stall` the host found the loop stuck. Without, the worker reported a blocker. */
  | { status: 'blocked'; report: Report; stall?: string }
  /** With `rejected` the last round claimed completion. */
  | { status: 'budget-limited'; report: Report; rejected?: string }
  /** The report is that of the round before. */
  | { status: 'round-failed'; report: Report | null }
)

export interface Globals {
  args: RalphArgs
  host?: { begin(input: null): Promise<Opening>; review(report: Report): Promise<Review> }
  agent: (prompt: string, options: { label: string; schema: object }) => Promise<unknown>
}

const FIRST_ROUND: Opening = { round: 1, terms: '', findings: '', handoff: null, resumed: false }

export const workerLabel = (round: number): string => `round ${round}`

export async function main({ args, host, agent }: Globals): Promise<Ending | { status: 'unverifiable' }> {
  const { objective, maxRounds, maxHandoffChars, plan } = args
  if (!host && (plan.checks.length > 0 || plan.protect.length > 0 || plan.judge === true))
    return { status: 'unverifiable' }
  let next = (await host?.begin(null)) ?? FIRST_ROUND
  if (next.ending) return next.ending

  for (;;) {
    const { round, terms, findings, handoff, unreviewed } = next
    const prompt = roundPrompt({ ...next, objective, maxRounds })
    const answer = unreviewed ?? (await agent(prompt, { label: workerLabel(round), schema: REPORT_SCHEMA }))
    if (answer === null) return { status: 'round-failed', roundsStarted: round, report: handoff }
    const report = readReport(answer, maxHandoffChars)
    if (typeof report === 'string') throw new Error(`The report of round ${round} is invalid: ${report}.`)

    const { rejected, stall, completion }: Review = (await host?.review(report)) ?? {}
    const last = { roundsStarted: round, report }
    if (report.status === 'complete' && !rejected) return { status: 'complete', ...last, verifiedBy: [], ...completion }
    if (report.status === 'blocked') return { status: 'blocked', ...last }
    if (stall)
      return { status: 'blocked', ...last, stall: stall + (rejected ? `\nNot complete: ${rejected.reason}` : '') }
    if (round >= maxRounds) return { status: 'budget-limited', ...last, ...(rejected && { rejected: rejected.reason }) }
    next = { round: round + 1, terms, findings: rejected?.findings ?? findings, handoff: report, resumed: false }
  }
}
