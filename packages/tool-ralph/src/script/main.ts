import type { Baseline, Progress } from '@rondo/loops'
import type { RalphArgs } from '../args.ts'
import { capAt, resumedAfter } from './caps.ts'
import { roundPrompt } from './prompt.ts'
import { readReport, type Report, REPORT_SCHEMA } from './report.ts'

/**
 * The script's calls to the host. A journal replays their results in another process without making them again, so
 * whatever one round must know of the last passes through the script.
 */
export interface Host {
  begin(input: null): Promise<Opening>
  review(input: RoundInput): Promise<Review>
}

export interface Opening {
  terms: string
  findings: string
  protection: Baseline['protection']
  progress: Progress
}

export interface RoundInput {
  round: number
  report: Report
  progress: Progress
  /** Given with a claim of completion only, since it can be large. */
  protection?: Opening['protection']
}

export interface Review {
  progress: Progress
  verifiedBy: string[]
  /** Set if the worker claimed completion and the host does not agree. */
  rejected?: { reason: string; findings: string }
  stall?: string
}

/** What the script returns. */
export type Ending = { roundsStarted: number } & (
  | { status: 'complete'; report: Report; verifiedBy: string[] }
  /** With `stall` the host found the loop stuck. Without, the worker reported a blocker. */
  | { status: 'blocked'; report: Report; stall?: string }
  /** With `rejected` the last round claimed completion. */
  | { status: 'budget-limited'; report: Report; rejected?: string }
  /** The report is that of the round before. */
  | { status: 'round-failed'; report: Report | null }
)

export interface Globals {
  args: RalphArgs
  host: Host
  agent: (prompt: string, options: { label: string; schema: object }) => Promise<unknown>
}

export async function main({ args, host, agent }: Globals): Promise<Ending> {
  const { objective, maxHandoffChars } = args
  const { terms, protection, ...opening } = await host.begin(null)
  let { progress, findings } = opening
  let handoff: Report | null = null

  for (let round = 1; ; round++) {
    const [maxRounds, resumed] = [capAt(args, round), resumedAfter(args, round - 1)]
    const prompt = roundPrompt({ objective, round, maxRounds, terms, findings, handoff, resumed })
    const answer = await agent(prompt, { label: `round ${round}`, schema: REPORT_SCHEMA })
    if (answer === null) return { status: 'round-failed', roundsStarted: round, report: handoff }
    const report = readReport(answer, maxHandoffChars)
    if (typeof report === 'string') throw new Error(`The report of round ${round} is invalid: ${report}.`)

    const claimed = report.status === 'complete'
    const review = await host.review({ round, report, progress, ...(claimed && { protection }) })
    const { rejected, stall, verifiedBy } = review
    const last = { roundsStarted: round, report }
    if (claimed && !rejected) return { status: 'complete', ...last, verifiedBy }

    handoff = report
    findings = rejected?.findings ?? findings
    progress = review.progress
    if (resumedAfter(args, round)) {
      progress = { ...progress, idleRounds: 0 }
      continue
    }
    const atCap = round === capAt(args, round + 1)
    if (report.status === 'blocked') return { status: 'blocked', ...last }
    if (rejected && atCap) return { status: 'budget-limited', ...last, rejected: rejected.reason }
    if (stall)
      return { status: 'blocked', ...last, stall: rejected ? `${stall}\nNot complete: ${rejected.reason}` : stall }
    if (atCap) return { status: 'budget-limited', ...last }
  }
}
