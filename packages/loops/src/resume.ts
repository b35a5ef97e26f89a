// The rules of a resume that Ralph and goals share.
import type { ResumeChanges } from '@rondo/runs/kind'
import type { RunDetails } from '@rondo/runs/stored'
import { count, type RunOutcome, WorkflowError } from '@rondo/workflow'
import { LoopRequestSchema, parseInput } from './plan.ts'

/** Gives the cap on rounds that is asked for, if any. @throws WorkflowError for a change that only a workflow can take. */
export function capAskedFor({ maxRounds, script, scriptPath, name, args }: ResumeChanges): number | undefined {
  if ((script ?? scriptPath ?? name) !== undefined) throw invalid('--script is for a workflow, and this run is a loop.')
  if (args !== undefined) throw invalid('args are for a workflow, and this run is a loop.')
  return parseInput(LoopRequestSchema.shape.maxRounds, maxRounds, 'maxRounds')
}

/**
 * The cap that a loop goes on under: the one asked for, else its own or, if that is used up, as many again as at first.
 * @throws WorkflowError if the one asked for leaves no round.
 */
export function nextCap(past: RunDetails, { done, cap, asked }: { done: number; cap: number; asked?: number }): number {
  if (asked !== undefined && asked <= done) {
    throw invalid(`--max-rounds counts the ${count(done, 'round')} already run, so it must be more than ${done}.`)
  }
  return asked ?? (done < cap ? cap : done + (past.header.loop?.maxRounds ?? cap))
}

/** How a loop ends that is refused before any model call. */
export function refusal(reason: string, errorCode: RunOutcome['errorCode'] = 'INVALID_ARGUMENT'): RunOutcome {
  return { status: 'error', value: null, error: reason, errorCode, halt: { code: 'refused', reason } }
}

/** What the journal keeps of an outcome. A resume that is refused leaves the run's ending as it was. */
export function endingToRecord(outcome: RunOutcome, past: RunDetails | undefined): RunOutcome {
  const kept = outcome.halt?.code === 'refused' ? (past?.end ?? outcome) : outcome
  const { status, value, error, errorCode, halt, text } = kept
  return { status, value, error, errorCode, halt, text }
}

const invalid = (message: string) => new WorkflowError(message, 'INVALID_ARGUMENT')
