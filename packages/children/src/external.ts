// dsh's seam tells a provider little and hears only its result. A provider of ours, whose children run outside this
// host, gets a link with each request, by which its children are watched as closely as local ones.
import type { SubagentProvider, SubagentStartRequest } from '@deepseek-ai/dsh-subagent'
import type { ToolResult } from '@rondo/dsh-host/tool-results'
import type { AgentState, SandboxNote, Usage, WorkflowWorktrees } from '@rondo/workflow'
import type { Patience } from './availability.ts'
import type { ChildLimits, ChildOutcome, ChildSpec } from './child-spec.ts'
import type { AgentActivity } from './watch.ts'

export const LINK = Symbol.for('rondo.link')

export interface ExternalProvider extends SubagentProvider {
  /** What it cannot do of `spec`, in words that follow "cannot", or undefined. Having this method marks it as ours. */
  lacks(spec: ChildSpec): string | undefined
  /** What a sentence that says so calls it. */
  readonly title?: string
  /** Set if its children run on models of its own, so that the host's names for models mean nothing to it. */
  readonly ownModels?: boolean
  /** Set if it goes on with a spec's `resume` where it can, and calls `startsAfresh` where it cannot. */
  readonly resumes?: boolean
  /** Set if it is known not to report all that its children spend, so that no budget can be kept. */
  readonly unmetered?: boolean
  /**
   * Present if its children run under a launcher on another machine. An engine then isolates every child in one of
   * these, and gives its spec a `remote`.
   */
  readonly worktrees?: WorkflowWorktrees
}

export interface ChildLink {
  /** All that was asked. The provider honours the effort itself, or says through `notice` that it does not. */
  readonly spec: ChildSpec
  readonly limits: ChildLimits
  /** Says what is wrong with a structured answer, by the whole schema and the holder's own rule. */
  check(answer: unknown): string | undefined
  /** Counts an invalid answer. Gives how the child ends, if that was its last attempt. */
  reject(violation: string): ChildOutcome | undefined
  /** Records what a later attempt gets as `spec.resume.external`. Await it before the child's first request. */
  save(external: NonNullable<AgentState['external']>): Promise<void>
  /** Says that `spec.resume` cannot be used, in words that follow "because". */
  startsAfresh(why: string): void
  /**
   * Present if the child's work has a check that is run on this machine. Call it when the child has answered. It gives
   * the message to prompt the child with, or undefined if the check passed. The request's signal may abort meanwhile.
   */
  verify?: () => Promise<string | undefined>
  /** A sign of life. A child that is in a tool, or waiting, is not silent however long that takes. */
  active(now?: Partial<AgentActivity>): void
  /** How long a turn that is refused now may wait for a quota. Give `active` the time that it waits for. */
  patience(): Patience
  spend(usage: Usage): void
  /** What a tool call gave, for stall detection. A child of which nothing is reported never counts as stalled. */
  used(result: ToolResult): void
  notice(text: string, waiting?: boolean): void
  /** For a child whose sandbox is not this host's. */
  sandboxNote?: (note: SandboxNote) => void
  /** Ends the child with what a result cannot say: a coded failure, or an outage. The request's signal then aborts. */
  end(outcome: ChildOutcome): void
}

export const isExternal = (provider: SubagentProvider): provider is ExternalProvider => 'lacks' in provider

/** Undefined if the request did not come from a `ChildLauncher`. */
export function linkOf(request: SubagentStartRequest): ChildLink | undefined {
  return (request as { [LINK]?: ChildLink })[LINK]
}
