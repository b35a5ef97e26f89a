import {
  CompletionShape,
  count,
  describeIssues,
  type Halt,
  type RunOutcome,
  runStatus,
  type WorkflowResult,
} from '@rondo/workflow'
import { z } from 'zod'
import { describeCompletion } from '../describe-round.ts'
import type { Best } from '../ratchet.ts'
import { refusal } from '../resume.ts'
import type { Ending, RalphArgs } from './script/main.ts'
import { readReport, type Report } from './script/report.ts'

/** A loop that ran to one of its three endings. */
export type RalphResult = Exclude<Ending, { status: 'round-failed' }> & { best?: Best }

const Unverifiable = z.strictObject({ status: z.literal('unverifiable') })
const UNVERIFIABLE =
  "No round was started: this workflow engine cannot run a loop's checks, protected files or judge. " +
  "Mount one of Rondo's engines, or remove them from the verifier's config and with /check --clear."

/** Says how a run of Ralph's script ended. It trusts nothing in the value that it has not checked again. */
export function ralphOutcome(run: WorkflowResult, args: RalphArgs): RunOutcome {
  if (run.stopReason !== 'completed') {
    const { error = 'The loop did not finish.', stopReason } = run
    const { errorCode = stopReason === 'cancelled' ? 'CANCELLED' : 'SCRIPT_ERROR' } = run
    // The checks and the judge are first tried inside the run, but before any model call.
    const unusable = errorCode === 'INVALID_ARGUMENT' || errorCode === 'UNSUPPORTED_OPTION'
    if (unusable && run.agentsStarted === 0) return refusal(error, errorCode)
    return { status: runStatus(run), value: null, error, errorCode }
  }
  if (Unverifiable.safeParse(run.value).success) return refusal(UNVERIFIABLE, 'UNSUPPORTED_OPTION')
  const parsed = endingSchema(args).safeParse(run.value)
  if (!parsed.success) {
    const error = `Ralph's result is invalid: ${describeIssues(parsed.error, 'result')}.`
    return { status: 'error', value: null, error, errorCode: 'SCRIPT_ERROR' }
  }
  const ending = parsed.data
  if (ending.status !== 'round-failed') {
    const halt = haltOf(ending)
    return { status: halt ? 'stopped' : 'completed', value: run.value, text: renderResult(ending), halt }
  }
  const cause = run.failures.findLast(failure => failure.kind === 'child')?.reason ?? 'its worker gave no report'
  const tries = ending.failedRounds ? `, after ${count(ending.failedRounds, 'worker')} in a row had failed` : ''
  const reason = `Ralph failed in round ${ending.roundsStarted}${tries}: ${cause}`
  const handoff = ending.report ? `The last handoff:\n${renderReport(ending.report)}` : 'There is no earlier handoff.'
  const error = `${reason}\n\n${handoff}`
  return { status: 'error', value: null, error, errorCode: 'AGENT_RESULT', halt: { code: 'round-failed', reason } }
}

function haltOf(result: RalphResult): Halt | undefined {
  if (result.status === 'complete') return undefined
  if (result.status === 'budget-limited') return { code: 'round-cap', reason: headline(result) }
  return result.stall ? { code: 'stalled', reason: result.stall } : { code: 'blocked', reason: result.report.blocker }
}

function endingSchema({ maxRounds, maxHandoffChars }: RalphArgs): z.ZodType<Ending> {
  const report = z.custom<Report>().superRefine((value, context) => {
    const read = readReport(value, maxHandoffChars)
    if (typeof read === 'string') context.addIssue({ code: 'custom', message: read, continue: false })
  })
  const ending = z.strictObject({ roundsStarted: z.int().min(1).max(maxRounds), report })
  return z
    .discriminatedUnion('status', [
      ending.extend({ status: z.literal('complete'), ...CompletionShape.shape }),
      ending.extend({ status: z.literal('blocked'), stall: z.string().optional() }),
      ending.extend({
        status: z.literal('budget-limited'),
        roundsStarted: z.literal(maxRounds),
        rejected: z.string().optional(),
      }),
      ending.extend({
        status: z.literal('round-failed'),
        report: report.nullable(),
        failedRounds: z.int().min(2).optional(),
      }),
    ])
    .refine(reportFits, 'the last report does not lead to this status')
}

function reportFits(ending: Ending): boolean {
  const status = ending.report?.status
  switch (ending.status) {
    case 'complete':
      return status === 'complete'
    case 'blocked':
      return (status === 'blocked') === (ending.stall === undefined)
    case 'budget-limited':
      return status === (ending.rejected === undefined ? 'continue' : 'complete')
    case 'round-failed':
      return ending.failedRounds !== undefined || (status === undefined) === (ending.roundsStarted === 1)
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
      return `Ralph is complete after ${rounds}: ${describeCompletion(result)}`
    case 'blocked':
      return result.stall
        ? `Ralph is blocked after ${rounds}, because it stalled: ${result.stall}`
        : `Ralph is blocked after ${rounds}: the worker reported a blocker.`
    case 'budget-limited': {
      const why = result.rejected ? `the last claim of completion was rejected: ${result.rejected}` : 'work remains'
      return `Ralph stopped at its round cap of ${rounds}, and ${why}.`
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
