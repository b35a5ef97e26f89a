// What a call's path (calls.ts) knows of the hooks (work.ts, isolation.ts).
import type { ChildOutcome } from '@rondo/children'
import type { CallKey, Json, Rejection, Usage, WorkflowBranch, Worktree } from '@rondo/workflow'

/** What a valid call asks for, not yet begun. */
export interface Work {
  label: string
  phase: string | undefined
  /** The prompt or command, and the model, for the record. */
  details?: { prompt: string; model?: string }
  /** Its value, if that is known without doing anything. */
  known?: Json
  timeoutMs?: number
  /** Whether an attempt after an interrupted one may do some of the work twice. The user is told so. */
  repeats?: boolean
  /** Gets the call's value, new or replayed, and gives what the run lists as failures all the same. */
  losses?(value: Json): { code: string; reason: string }[]
  begin(attempt: Attempt): Activity
}

/** One try at a call's work. A call that was interrupted gets another when its run is resumed. */
export interface Attempt {
  /** The call's place among the run's calls of its hook. */
  seq: number
  /** The same for every attempt. Absent if the run is not journaled. */
  key: CallKey | undefined
  /** As in a recorded outcome. Absent if the run is not journaled. */
  seen?: number
  /** Whether an earlier attempt began and has no outcome. */
  interrupted: boolean
  /** Where a child works, if not in the caller's folder. */
  worktree?: Worktree
}

/** Work that has begun. */
export interface Activity {
  /** Never rejects. */
  readonly outcome: Promise<ChildOutcome>
  /** Settles when nothing of it is left. Never rejects. */
  readonly released: Promise<unknown>
  traces(): Traces
  /** Stops whatever is still going on, and reports how it ended. Called once. */
  close(outcome: ChildOutcome): void
}

/** What a call left behind, besides its result. */
export interface Traces {
  usage?: Usage
  childId?: string
  /** True if it is known to have changed no file. */
  readOnly?: boolean
  branch?: WorkflowBranch
  rejected?: Rejection[]
}
