import { join } from 'node:path'
import { describeThrown, WorkflowError } from '@rondo/workflow'

/** The files of one run. Only the journal is its record; the rest can be made again from it. */
export class RunFolder {
  readonly runId: string
  readonly path: string
  readonly journal: string
  readonly summary: string
  /** What the run printed, in the latest life that had no terminal. */
  readonly output: string

  constructor(root: string, runId: string) {
    this.runId = runId
    this.path = join(root, runId)
    this.journal = join(this.path, 'journal.jsonl')
    this.summary = join(this.path, 'summary.json')
    this.output = join(this.path, 'output.log')
  }
}

export const OWNER_ONLY = { file: 0o600, folder: 0o700 }

/** For a failure of the file system. */
export function unwritable(path: string, cause: unknown): WorkflowError {
  if (cause instanceof WorkflowError) return cause
  const remedy = 'Free some space, or set RONDO_HOME to a folder that you can write to.'
  return new WorkflowError(
    `The journal cannot be kept in ${path}: ${describeThrown(cause)}. ${remedy}`,
    'JOURNAL_FAILED',
    { cause },
  )
}
