import type { Agent } from '@deepseek-ai/dsh-agent'
import type { SubagentRun, SubagentStartRequest } from '@deepseek-ai/dsh-subagent'
import type { JsonObject, SandboxNote, Usage, Worktree } from '@rondo/workflow'
import type { AnswerSchema } from './answer-schema.ts'
import type { CheckSpec } from './child-check.ts'
import type { Effort } from './effort.ts'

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
  /** For a child that can outlive this process, so that a later life of its run finds it again. */
  remote?: {
    worktree: Worktree
    /** The same for this call in every life of the run. */
    key: string
    /** What earlier lives have counted of its tokens. */
    paid: Usage
  }
}

/** None of these is called after the outcome is settled. */
export interface ChildObserver {
  published?(childId: string): void
  spend?(usage: Usage): void
  /** Something that the user should know, such as a wait for a rate limit. */
  notice?(text: string): void
  /** What the sandbox of another machine has denied or seen. */
  sandboxNote?(note: SandboxNote): void
}

export interface ChildLimits {
  /** How long a child may be silent. Tool runs, approvals and waits for a provider do not count. */
  childIdleMs: number
  /** How long a request may keep failing before its provider counts as unavailable. */
  outageWaitMs: number
}

/** What a launcher has settled for a child. */
export interface Launch extends ChildLimits {
  parent: Agent
  takesPersona: boolean
  /** Whether the provider is an `ExternalProvider`. */
  external: boolean
  /** The tools that a child must not have. */
  withheld: (spec: ChildSpec) => readonly string[]
  start: (request: SubagentStartRequest) => Promise<SubagentRun>
  warn: (message: string) => void
}
