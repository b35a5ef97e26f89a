import type {
  Account,
  AgentState,
  Json,
  JsonObject,
  SandboxNote,
  Usage,
  WorkflowError,
  Worktree,
} from '@rondo/workflow'
import type { AnswerSchema } from './answer-schema.ts'
import type { Effort } from './effort.ts'
import type { MessageReader } from './messages.ts'

export interface ChildSpec {
  prompt: string
  label: string
  provider?: string
  model?: string
  /** Set if `model` is only a wish for a model of this family, such as `haiku`. It goes to providers with `ownModels`. */
  modelFamily?: string
  effort?: Effort
  schema?: AnswerSchema
  /** A further rule for an answer that fits the schema: it says what is wrong, or gives undefined. */
  review?: (answer: JsonObject) => string | undefined
  /** Bounds the child's whole life, but for waits for its provider. */
  timeoutMs?: number
  /** How many times a model may answer it. */
  maxTurns?: number
  /** Once it and its descendants have spent this many tokens, it makes no further request. */
  maxTokens?: number
  /** How far an earlier attempt got. The child goes on from there, or says why it cannot and starts afresh. */
  resume?: AgentState
  /** What has happened since then. A child that goes on is told, and is asked again if it had answered. */
  news?: string
  /** Set if an earlier attempt may have changed its files. A child that starts afresh is told so. */
  interrupted?: boolean
  /** If given, the child gets no tool but those of these that its parent has. */
  tools?: readonly string[]
  deniedTools?: readonly string[]
  /** Its commands may change no file. Where that cannot be enforced, it gets no shell. */
  readOnly?: boolean
  /** How long it may be silent, in place of the launcher's limit. */
  idleMs?: number
  /** Says what kind of agent it is, in place of the host's persona. */
  instructions?: string
  /** The folder that it works in, and is confined to, in place of its parent's. */
  cwd?: string
  /** Those of its worktree, which its check gets. */
  variables?: Worktree['variables']
  /** The child completes only once this passes in its folder. A failure goes back to it, a few times. */
  check?: CheckSpec
  /** For a child that can outlive this process, so that a resumed run finds it again. */
  remote?: {
    worktree: Worktree
    /** The same for this call however often the run is resumed. */
    key: string
    /** What the run counted of its tokens before it was resumed. */
    paid: Usage
  }
}

/** A command that the host runs on a child's work. */
export interface CheckSpec {
  command: string
  timeoutMs: number
}

export type ChildOutcome =
  /** The child's final text, or its structured answer. */
  | { kind: 'completed'; value: Json }
  /** The child did not do its task. */
  | { kind: 'failed'; code: string; reason: string }
  /** Its model provider is unavailable, or else what `headline` says, so it could not go on. */
  | { kind: 'outage'; reason: string; headline?: string }
  /** It could not be started, or its result could not be had. */
  | { kind: 'fault'; error: WorkflowError }
  /** Its owner stopped it. */
  | { kind: 'stopped'; reason?: string }

export const failed = (code: string, reason: string): ChildOutcome => ({ kind: 'failed', code, reason })

/** None of these is called after the outcome is settled. */
export interface ChildObserver {
  published?(childId: string): void
  /** Gets what a later attempt needs as its `resume`, before the first request and whenever that changes. */
  save?: (state: AgentState) => void
  /** Settles when what was saved is on disk. The child's first request waits for it. */
  sync?: () => Promise<void>
  spend?(usage: Usage): void
  /** Its requests, and its descendants', wait for room in this budget. */
  readonly account?: Account
  /** Something that the user should know. `waiting` marks news of a wait, which goes stale. */
  notice?(text: string, waiting?: boolean): void
  /** What is said to its run. It reads that before each request, or between turns if it is no agent of this host. */
  readonly messages?: MessageReader
  /** What the sandbox of another machine has denied or seen. */
  sandboxNote?(note: SandboxNote): void
}

export interface ChildLimits {
  /** How long a child may be silent. Tool runs, approvals and waits for a provider do not count. */
  childIdleMs: number
  /** How long a request may keep failing before its provider counts as unavailable. */
  outageWaitMs: number
}
