import type { Agent } from '@deepseek-ai/dsh-agent'
import type { Account, BudgetLimit } from './budget.ts'
import type { WorkflowErrorCode } from './error.ts'
import type { WorkflowFailure } from './failure.ts'
import type { ResumeRequest } from './journal.ts'
import type { Json, JsonObject } from './json.ts'
import type { RunChanges } from './changes.ts'
import type { WorkflowMeta } from './meta.ts'
import type { JournalHeader, JournalRecord } from './records.ts'
import type { SandboxNote } from './sandbox.ts'
import type { RunOutcome, RunStatus, WorkflowStopReason } from './status.ts'
import type { Asker, Question } from './talk.ts'
import type { Usage } from './usage.ts'
import type { KeptFiles, WorkflowBranch } from './worktrees.ts'

export interface WorkflowStartRequest {
  meta: WorkflowMeta
  /** The body of an async function in plain JavaScript, without an `export const meta` header. */
  script: string
  /** JSON data. The script gets a copy as `args`. */
  args?: unknown
  /** Routes every child of this run. The script cannot see or change it. */
  subagentProvider?: string
  /** Lowers the engine's cap on `agent()` calls for this run. */
  maxTotalAgents?: number
  /** Every child is attributed to this agent, and works in its folder under its policy. */
  parent: Agent
  /** Aborting it cancels the run. */
  signal?: AbortSignal
  /**
   * For a script that had a header. `undefined` inside its result is treated as `JSON.stringify` treats it, hooks take
   * looser arguments, and it has `setTimeout` and `structuredClone`.
   */
  lenient?: boolean
  /**
   * A further rule for structured answers that passed their schema. It gives what is wrong, which goes back to the
   * same child as a schema violation does, or undefined to accept.
   */
  reviewAnswer?: (answer: JsonObject) => string | undefined
  /** Functions that a holder gives its own fixed script, as `host.<name>(input)`. They count against no cap. */
  hooks?: Record<string, HolderHook>
  /**
   * Awaited when the run is over and its children have been stopped, before its ending is recorded and announced.
   * Until it settles, the `record` that a hook was given still writes.
   */
  beforeEnd?: () => Promise<void>
  /**
   * A limit on tokens or dollars, those spent before a resume included. A request that it cannot cover is not sent, and
   * the run ends as `BUDGET_EXHAUSTED`. Null for none; by default that of the run being resumed, or else the engine's.
   */
  budget?: BudgetLimit | null
  /** When the run ends as `DEADLINE_REACHED`, in milliseconds since 1970. By default the engine's, if it has one. */
  deadline?: number
  /**
   * Asks a person whether to go on, when a run with no budget is projected to pass the engine's threshold. No child
   * starts meanwhile. False ends the run as `BUDGET_EXHAUSTED`. The run goes on without this, if it gives undefined
   * because nobody is there, and if it takes longer than the engine waits, which aborts the signal.
   */
  confirm?: (question: string, signal: AbortSignal) => Promise<boolean | undefined>
  /**
   * Is given the script's questions. Without it nobody is there, so a question takes its default. If it has none, the
   * run ends as `ANSWER_NEEDED` once it has nothing else to do.
   */
  ask?: Asker
  /** Goes on from a journaled run. Pass that run's script and args, or edited ones. */
  resume?: ResumeRequest
  /**
   * Makes this a dry run. Calls are checked as ever, but this answers each in place of a child or a command. Nothing is
   * journaled, no worktree is made and timers run fast.
   */
  dryRun?: (call: DryCall) => Json
  /** What a holder wants the journal to know. */
  record?: {
    /** `workflow` by default. */
    kind?: string
    /** Whatever else it will need in order to resume the run. */
    holder?: Json
    /** For a fixed script, whose value says whether the work is done. */
    statusOf?: (result: WorkflowResult) => RunStatus | RunOutcome
    loop?: JournalHeader['loop']
  }
}

/** A valid call, as it would have been made. */
export type DryCall = { label: string; phase?: string } & (
  | { hook: 'exec'; command: string }
  | ({ hook: 'ask'; question: string } & Pick<Question, 'choices' | 'schema' | 'default'>)
  | { hook: 'merge'; command: string; branches: string[] }
  | {
      hook: 'agent'
      prompt: string
      /** Absent for the run's own. */
      model?: string
      effort?: string
      agentType?: string
      isolated: boolean
      check?: string
      /** The whole schema, as the script gave it. */
      schema?: JsonObject
    }
)

/** What `checkMerged()` gives a script. */
export type MergedCheck = {
  passed: boolean
  /** In words: `failed with exit code 1`. */
  outcome: string
  /** The start and the end of what it printed. Empty if it passed. */
  output: string
  /** The names of the branches that it was run on, and of those that were left out. */
  merged: string[]
  conflicts: string[]
}

/** A rejection is fatal in the script: a `WorkflowError` keeps its code, anything else is `HOOK_FAILED`. */
export type HolderHook = (input: Json, call: HolderHookCall) => Promise<Json>

export interface HolderHookCall {
  /** Aborts when the run ends. */
  signal: AbortSignal
  /** Adds tokens that the hook spent to the run's usage. */
  spend: (usage: Usage) => void
  /** For the agents that the hook starts. If it refuses one, `signal` aborts and the call has no outcome. */
  account?: Account
  /** Writes to the run's journal, if it has one. The record is synced before the script gets the hook's answer. */
  record: (record: Extract<JournalRecord, { type: 'baseline' | 'round' | 'written' }>) => void
}

/** How a run ended, without its value. */
export interface WorkflowEnd {
  stopReason: WorkflowStopReason
  /** What went wrong, or why the run was cancelled. Absent when it completed. */
  error?: string
  errorCode?: WorkflowErrorCode
  /** Children that were started, since the run began or was last resumed. */
  agentsStarted: number
  /** `agent()` calls that the journal answered. Present only if the run is journaled, and so can be resumed by its id. */
  agentsReused?: number
  /** All that was lost. A completed run lost nothing only if this is empty. */
  failures: WorkflowFailure[]
  /** Where the changes of isolated children are, those made before any resume too. Absent if there are none. */
  branches?: WorkflowBranch[]
  /** Where the files are that isolated children made and git ignores, before any resume too. Absent if there are none. */
  kept?: KeptFiles[]
  /** What the run has changed in its own folder, before any resume too. Absent if nothing, or without a journal. */
  changes?: RunChanges
  /** What the sandbox denied or saw, before any resume too. Absent if there is nothing. */
  sandbox?: SandboxNote[]
  /** All that the run has cost, before any resume too. */
  usage: Usage
}

export interface WorkflowResult extends WorkflowEnd {
  /** What the script returned. Null if it returned nothing or the run did not complete. */
  value: Json
}

/** A run belongs to whoever started it, who must dispose of it on every path. It outlives its engine's unload. */
export interface WorkflowRun {
  readonly id: string
  readonly meta: WorkflowMeta
  /** Never rejects. It waits until the work in the run's worktrees is kept, and so does `dispose()`. */
  readonly result: Promise<WorkflowResult>
  /** Ends the run as `cancelled` unless it has ended. The first reason stands. */
  cancel(reason?: string): void
  /** Cancels, then waits for the guest and the children to be gone, for a bounded time. Idempotent. */
  dispose(): Promise<void>
}
