// What the runs service asks of a kind of run, and what it is asked for.
import type { Context } from '@deepseek-ai/cordis'
import type {
  Json,
  RunOutcome,
  RunProgress,
  SavedScript,
  WorkflowResult,
  WorkflowRun,
  WorkflowStartRequest,
} from '@rondo/workflow'
import type { RunDetails } from './journal/details.ts'

/** A script as text, as a saved workflow's `name` or as a file. Give one of the three. */
export interface ScriptSource extends Partial<SavedScript> {
  name?: string
  scriptPath?: string
  /** Where `script` was read from, and what its reader noticed. */
  file?: string
  notices?: string[]
}

export interface WorkflowRequest extends ScriptSource {
  /** JSON data, or text that the script's `meta.args` says how to read. */
  args?: unknown
}

/** `check` and `protect` add to what the host and the session have. */
export interface LoopRequest {
  /** What must be true at the end. */
  objective: string
  /** The file that `objective` was read from. Each round sees it as it then is, and a person's edits to it count. */
  file?: string
  /** Commands that must exit with 0 for the work to count as complete. */
  check?: string[]
  /** Globs of files whose change voids a completion. */
  protect?: string[]
  /** Whether a fresh read-only agent must agree that the objective is met. */
  judge?: boolean
  /** In seconds, for each check. */
  checkTimeout?: number
  maxRounds?: number
  /** Rounds in a row without progress that end the loop. 0 turns that off. */
  stallRounds?: number
}

/** By kind, what starts a run. A plugin that registers a kind adds to this interface. */
export interface RunRequests {
  workflow: WorkflowRequest
  ralph: LoopRequest
  goal: LoopRequest
}

/** What a host must know of a kind before it boots, when no plugin has registered one yet. */
export interface KindTraits {
  /** Whether its request is a `WorkflowRequest` or a `LoopRequest`. A script needs no plugin but the engine. */
  takes?: 'script' | 'objective'
  /** Whether its agents can be the user's own coding agent, and whether they can run on Temporal's workers. */
  outsideAgents: boolean
  workers: boolean
}

export const TRAITS: ReadonlyMap<string, KindTraits> = new Map<string, KindTraits>([
  ['workflow', { takes: 'script', outsideAgents: true, workers: true }],
  ['ralph', { takes: 'objective', outsideAgents: true, workers: false }],
  ['goal', { takes: 'objective', outsideAgents: false, workers: false }],
])

/** The request of a plugin's own kind is passed on as it is. */
export const traitsOf = (kind: string): KindTraits => TRAITS.get(kind) ?? { outsideAgents: true, workers: false }

export type RunRequest = { [Kind in keyof RunRequests]: { kind: Kind } & RunRequests[Kind] }[keyof RunRequests]

/** What a resume does otherwise than the run did. A kind refuses what makes no sense for it. */
export interface ResumeChanges extends WorkflowRequest {
  /** Makes the calls that failed again, and those that depend on them. */
  retryFailed?: boolean
  /** A loop's new cap, counting the rounds already run. */
  maxRounds?: number
  /** If files have been changed outside the run, makes again the calls that could have seen them. */
  recheck?: boolean
  /** If files have been changed outside the run, reuses those calls all the same, and marks the result as `stale`. */
  keep?: boolean
}

/** Who starts or resumes a run, and on what terms. */
export interface Caller extends Pick<
  WorkflowStartRequest,
  'parent' | 'budget' | 'deadline' | 'confirm' | 'ask' | 'dryRun'
> {
  /** Where the engine and the other services are found. In dsh's web profile each agent preset has its own engine. */
  ctx: Context
  /** Aborting it cancels the run. */
  signal?: AbortSignal
  /** How the host was set up. It is recorded, so that a resume needs only the run's id. */
  launch?: Json
  /** In place of the registered one, for a plugin that is mounted more than once and wants its own configuration. */
  kind?: RunKind
}

/** A run that a kind has begun. The service holds it from then on: it cancels it and disposes of it. */
export interface Work {
  run: WorkflowRun
  /** Given back to `outcome`. */
  args?: Json
  /** What the user should know before anything else. */
  notices?: string[]
  /** For `hold`: whether it goes on with an earlier run. */
  resumed?: boolean
  /** The id of the agent that does the work, if that is no child of the run. Its tool calls are told as events. */
  workerId?: string
  /** What it is doing now. By default the engine is asked. */
  progress?(): RunProgress | undefined
  /** Settles once the run can no longer be refused, as a loop is if its checks cannot run. By default, at once. */
  accepted?: Promise<void>
  /** Adds to the kind's outcome what only this run knows, such as a loop's best round. */
  conclude?: (outcome: RunOutcome) => RunOutcome
}

/** `start` and `resume` throw a `WorkflowError` for a bad request, before anything is spent. */
export interface RunKind<Request = never> {
  start(request: Request, caller: Caller): Work
  /** @param past the run's latest fork, with its secrets put back. */
  resume(past: RunDetails, changes: ResumeChanges, caller: Caller): Work
  /** Says how the run ended. A kind that is journaled records the same. */
  outcome(result: WorkflowResult, args: Json | undefined): RunOutcome
}
