import { describeCompletion } from '@rondo/loops'
import {
  count,
  describeIssues,
  type RunStatus,
  runStatus,
  type WorkflowErrorCode,
  type WorkflowResult,
} from '@rondo/workflow'
import { z } from 'zod'
import type { RalphArgs } from './args.ts'
import { capAt, resumedAfter } from './script/caps.ts'
import type { Ending } from './script/main.ts'
import { readReport, type Report } from './script/report.ts'

/** A loop that ran to one of its three endings. */
export type RalphResult = Exclude<Ending, { status: 'round-failed' }>

export type RalphOutcome = { status: RunStatus; text: string } & (
  | { result: RalphResult }
  /** A failed round, an outage, a cancellation or a refused check. */
  | { result?: undefined; errorCode: WorkflowErrorCode }
)

/** Says how a run of `startRalph` ended. It trusts nothing in the value that it has not checked again. */
export function readRalph(run: WorkflowResult, args: RalphArgs): RalphOutcome {
  if (run.stopReason !== 'completed') {
    return {
      status: runStatus(run),
      text: run.error ?? 'The loop did not finish.',
      errorCode: run.errorCode ?? 'SCRIPT_ERROR',
    }
  }
  const parsed = endingSchema(args).safeParse(run.value)
  if (!parsed.success) {
    return {
      status: 'error',
      text: `Ralph's result is invalid: ${describeIssues(parsed.error, 'result')}.`,
      errorCode: 'SCRIPT_ERROR',
    }
  }
  const ending = parsed.data
  if (ending.status !== 'round-failed') {
    return {
      status: ending.status === 'complete' ? 'completed' : 'stopped',
      result: ending,
      text: renderResult(ending),
    }
  }
  const reason = run.failures.findLast(failure => failure.kind === 'child')?.reason ?? 'its worker gave no report'
  const handoff = ending.report ? `The last handoff:\n${renderReport(ending.report)}` : 'There is no earlier handoff.'
  return {
    status: 'error',
    text: `Ralph failed in round ${ending.roundsStarted}: ${reason}\n\n${handoff}`,
    errorCode: 'AGENT_RESULT',
  }
}

function endingSchema(args: RalphArgs): z.ZodType<Ending> {
  const { maxHandoffChars, plan } = args
  const maxRounds = capAt(args)
  const report = z.custom<Report>().superRefine((value, context) => {
    const read = readReport(value, maxHandoffChars)
    if (typeof read === 'string') context.addIssue({ code: 'custom', message: read, continue: false })
  })
  const ending = z.strictObject({ roundsStarted: z.int().min(1).max(maxRounds), report })
  const verifiedBy = z.array(z.string()).length(plan.checks.length + Number(plan.judge))
  return z
    .discriminatedUnion('status', [
      ending.extend({ status: z.literal('complete'), verifiedBy }),
      ending.extend({ status: z.literal('blocked'), stall: z.string().optional() }),
      ending.extend({
        status: z.literal('budget-limited'),
        roundsStarted: z.literal(maxRounds),
        rejected: z.string().optional(),
      }),
      ending.extend({ status: z.literal('round-failed'), report: report.nullable() }),
    ])
    .refine(parsed => reportFits(parsed, args), 'the last report does not lead to this status')
}

function reportFits(ending: Ending, args: RalphArgs): boolean {
  const status = ending.report?.status
  switch (ending.status) {
    case 'complete':
      return status === 'complete'
    case 'blocked':
      return (status === 'blocked') === (ending.stall === undefined)
    case 'budget-limited':
      return status === (ending.rejected === undefined ? 'continue' : 'complete')
    case 'round-failed':
      if (status === 'blocked') return resumedAfter(args, ending.roundsStarted - 1)
      return (status === undefined) === (ending.roundsStarted === 1)
  }
}

/** The ending first, then the last report. */
export function renderResult(result: RalphResult): string {
  return `${headline(result)}\n\nThe last report:\n${renderReport(result.report)}`
}

function headline(result: RalphResult): string {
  const rounds = count(result.roundsStarted, 'round')
  switch (result.status) {
    case 'complete':
      return `Ralph is complete after ${rounds}: ${describeCompletion(result.verifiedBy)}.`
    case 'blocked':
      return result.stall
        ? `Ralph is blocked after ${rounds}, because it stalled: ${result.stall}`
        : `Ralph is blocked after ${rounds}: the worker reported a blocker.`
    case 'budget-limited': {
      const why = result.rejected ? `the last claim of completion was rejected: ${result.rejected}` : 'work remains'
      return `Ralph is budget-limited: it reached its cap of ${rounds}, and ${why}.`
    }
  }
}

function renderReport({ summary, evidence, nextSteps, blocker }: Report): string {
  const list = (title: string, items: string[]) => (items.length > 0 ? [title, ...items.map(item => `- ${item}`)] : [])
  const blocked = blocker ? [`Blocker: ${blocker}`] : []
  return [...blocked, `Summary: ${summary}`, ...list('Evidence:', evidence), ...list('Next steps:', nextSteps)].join(
    '\n',
  )
}

/** Tells a model how its user can go on with a loop that is unfinished. Empty if it is finished, or has no journal. */
export function explainResume(runId: string, end: WorkflowResult, outcome: RalphOutcome): string {
  if (outcome.status === 'completed' || end.agentsReused === undefined) return ''
  const failedCall =
    outcome.status === 'error' && (end.stopReason === 'completed' || end.errorCode === 'INVALID_ARGUMENT')
  const flag = failedCall ? ' --retry-failed' : end.errorCode === 'BUDGET_EXHAUSTED' ? ' --budget TOKENS' : ''
  return `\n\nThis is run ${runId}. The user can go on from here, repeating no round, with: rondo resume ${runId}${flag}`
}
