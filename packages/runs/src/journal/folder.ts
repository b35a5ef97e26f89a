import { closeSync, fsyncSync, openSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describeThrown, WorkflowError } from '@rondo/workflow'

/** The files of one run. Only the journal and the values that it names are its record. */
export class RunFolder {
  readonly runId: string
  readonly path: string
  readonly journal: string
  readonly values: string
  readonly summary: string
  readonly progress: string
  readonly events: string
  /** An empty file, whose time is when a holder was last seen alive. */
  readonly alive: string
  /** What format 1 had in place of `events`. */
  readonly narration: string
  /** What the run printed, in the latest attempt that had no terminal. */
  readonly output: string

  constructor(root: string, runId: string) {
    this.runId = runId
    this.path = join(root, runId)
    this.journal = join(this.path, 'journal.jsonl')
    this.values = join(this.path, 'values')
    this.summary = join(this.path, 'summary.json')
    this.progress = join(this.path, 'progress.json')
    this.events = join(this.path, 'events.jsonl')
    this.alive = join(this.path, 'alive')
    this.narration = join(this.path, 'narration.jsonl')
    this.output = join(this.path, 'output.log')
  }
}

export const OWNER_ONLY = { file: 0o600, folder: 0o700 }

/** Makes the names in a folder as lasting as their files. */
export function syncFolder(path: string): void {
  const fd = openSync(path, 'r')
  try {
    fsyncSync(fd)
  } catch {
    // Some file systems cannot, and need not.
  } finally {
    closeSync(fd)
  }
}

/** Replaces a file that is not part of the record, in one step. Never throws. */
export function replaceIfAble(path: string, text: string): void {
  const draft = `${path}.${process.pid}`
  try {
    writeFileSync(draft, text, { mode: OWNER_ONLY.file })
    renameSync(draft, path)
  } catch {
    // The journal reports a full disk itself.
  }
}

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
