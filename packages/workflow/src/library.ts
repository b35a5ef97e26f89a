import type { Agent } from '@deepseek-ai/dsh-agent'
import type { WorkflowMeta } from './meta.ts'
import type { Definition } from './stale.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    workflowLibrary: WorkflowLibrary
  }
}

/** `ctx.workflowLibrary`, an optional service. With it, scripts can name saved workflows, agent types and model tiers. */
export interface WorkflowLibrary {
  /** The usable saved workflows of an agent's folder as they are now, nearest first. */
  list(agent: Agent): { name: string; meta: WorkflowMeta }[]
  /**
   * The library as one run sees it. Its methods are synchronous, because they are part of validating a call.
   * @param notice tells the user something. A run shows each distinct text once.
   */
  forRun(parent: Agent, notice: (text: string) => void): RunLibrary
}

/** A script as a start request has it. */
export interface SavedScript {
  meta: WorkflowMeta
  script: string
  lenient?: boolean
}

export interface RunLibrary {
  /** A hash of what a name stands for, and its file. Undefined if it is unknown or unusable. It gives no notice. */
  definition(named: Definition): { digest: string; path?: string } | undefined
  /**
   * Finds a saved workflow.
   * @throws WorkflowError naming the known ones if there is none, or for a file that cannot be used.
   */
  workflow(name: string): SavedScript
  /**
   * Reads a script file. A relative path starts from the parent's folder.
   * @throws WorkflowError naming the file.
   */
  file(path: string): SavedScript
  /**
   * Turns what an `agent()` call names into what the host understands.
   * @throws WorkflowError `UNSUPPORTED_OPTION` for an unknown agent type, naming the known ones.
   */
  child(asked: {
    agentType?: string
    provider?: string
    model?: string
    disallowedTools?: string[]
    /** Set if the child does not run on one of the host's models. */
    ownModels?: boolean
  }): ChildProfile
}

export interface ChildProfile {
  /** Both are absent for the run's own model. */
  provider?: string
  model?: string
  /** With `ownModels`, set if `model` is only a wish for a model of this family. */
  modelFamily?: string
  /** These four apply if the call names none. */
  effort?: string
  maxTurns?: number
  maxTokens?: number
  isolation?: 'worktree'
  /** The agent type's instructions, as plain text. */
  instructions?: string
  /** If given, the child gets no tool but those of these that its parent has. */
  tools?: readonly string[]
  /** Tools that it does not get. */
  deniedTools?: readonly string[]
  /** Its commands may change no file. Where that cannot be enforced, it gets no shell. */
  readOnly?: boolean
}
