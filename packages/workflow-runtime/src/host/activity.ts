// What a call's path (calls.ts) knows of the hooks (work.ts, isolation.ts).
import type { ChildOutcome } from '@rondo/children'
import type { AgentState, CallKey, Json, Rejection, Usage, WorkflowBranch, Worktree } from '@rondo/workflow'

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
  /** Is told of the child's session before its first tool call. */
  onChild?: (childId: string) => void
  /** Names some of the files that others have changed since the run began, for an agent that goes on. */
  changedOutside?: string
  /** For an agent of a journaled run. */
  agent?: AgentRecords
}

/** What the journal has of an agent's earlier attempts, and how to add to it. */
export interface AgentRecords {
  /** At most one of these two is present: how far it had got, or why it cannot go on, in words that follow "because". */
  resume?: AgentState
  afresh?: string
  /** The id of the worktree that it was in. */
  worktree?: string
  save(state: AgentState, worktree: string | undefined): void
  /** Settles when what was saved is on disk. Never rejects. */
  sync: () => Promise<void>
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
