import { describeThrown, WorkflowError } from '@rondo/workflow/portable'
import { flush, note, printJson } from './terminal.ts'

/** Every way that a command can end, with its exit code. */
export const EXIT_CODES = { completed: 0, error: 1, refused: 2, stopped: 3, partial: 4, cancelled: 130 } as const

export type Status = keyof typeof EXIT_CODES

/** A command throws a `WorkflowError` only before it has started any work. That ends it as `refused`. */
export const badInput = (message: string): WorkflowError => new WorkflowError(message, 'INVALID_ARGUMENT')

/** Says in one message what a command threw. Only a fault of Rondo's own gets a stack trace. */
export function fail(thrown: unknown, json: boolean): Status {
  const refused = thrown instanceof WorkflowError
  const status = refused ? 'refused' : 'error'
  const error = describeThrown(thrown)
  note(`rondo: ${(!refused && thrown instanceof Error && thrown.stack) || error}`)
  if (json) printJson({ status, error, ...(refused && { errorCode: thrown.code, data: thrown.data }) })
  return status
}

/** Waits until the output is written. A command whose result could not be written has failed. */
export async function written(status: Status): Promise<Status> {
  const lost = await flush()
  if (!lost) return status
  note(`rondo: The result could not be written: ${lost.message}`)
  await flush()
  return 'error'
}
