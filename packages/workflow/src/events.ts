import type {} from '@deepseek-ai/cordis'
import type { WorkflowMeta } from './meta.ts'
import type { WorkflowEnd } from './run.ts'
import type { Usage } from './usage.ts'
import type { ModelChange } from './waits.ts'

declare module '@deepseek-ai/cordis' {
  interface Events {
    /** For the runs service, which passes it on as an event of the agent's run. */
    'runs/model-change'(agentId: string, change: ModelChange): void
  }
}

/** Names a run. It is not the run, so a listener cannot cancel or dispose of anything. */
export interface WorkflowRunInfo {
  readonly id: string
  readonly meta: WorkflowMeta
}

export interface WorkflowAgentStart {
  /** The call's place in the run, from 1. It pairs the start with its end. */
  readonly seq: number
  readonly label: string
  readonly phase?: string
  readonly childId: string
}

export interface WorkflowAgentEnd extends WorkflowAgentStart {
  readonly outcome: 'completed' | 'failed' | 'cancelled'
  /** Why it did not complete. */
  readonly reason?: string
  /** The child's tokens, its descendants' included. */
  readonly usage: Usage
}

/** Payloads are borrowed: a listener must not change them. What it throws or rejects with is only logged. */
export interface WorkflowEvents {
  'workflow/start'(run: WorkflowRunInfo): void
  'workflow/phase'(run: WorkflowRunInfo, title: string): void
  /** A line from the script's `log()`, or a notice from the engine, which is `waiting` if it is news of a wait. */
  'workflow/log'(run: WorkflowRunInfo, message: string, source: 'script' | 'engine', waiting?: boolean): void
  /** A child was started. A call whose start was rejected emits neither this nor `agent-end`. */
  'workflow/agent-start'(run: WorkflowRunInfo, agent: WorkflowAgentStart): void
  /** Exactly one for each `agent-start`, however the run ends. */
  'workflow/agent-end'(run: WorkflowRunInfo, agent: WorkflowAgentEnd): void
  /** The run's last event. Only its holder gets the value. */
  'workflow/end'(run: WorkflowRunInfo, end: WorkflowEnd): void
}

/** An event's name followed by its arguments. */
export type WorkflowEvent = { [K in keyof WorkflowEvents]: [K, ...Parameters<WorkflowEvents[K]>] }[keyof WorkflowEvents]
