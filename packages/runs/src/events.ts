import type {
  FallbackUse,
  ModelChange,
  Question,
  Round,
  RunControlCommand,
  RunMessage,
  RunOutcome,
  Stale,
  TalkRecord,
  WorkflowAgentEnd,
  WorkflowAgentStart,
  WorkflowEnd,
  WorkflowMeta,
} from '@rondo/workflow'

/** How a run ended. It is the object that `--json` prints. */
export interface RunResult extends Omit<WorkflowEnd, 'stopReason'>, Omit<RunOutcome, 'status'> {
  runId: string
  /** A loop is `refused` if its checks cannot run. No model was called then. */
  status: RunOutcome['status'] | 'refused'
  /** The calls that used a fallback model, before any resume too. Absent if none did, or there is no journal. */
  fallbacks?: FallbackUse[]
  /** Present if a person chose to keep outcomes that the present files may contradict. */
  stale?: Stale
  /** The script's questions that wait for an answer. Absent if none does. */
  questions?: Question[]
  /** The messages that no agent has read. Absent if there are none. */
  unread?: RunMessage[]
}

/** Something that happened in a run, without the run's id and the time. */
export type RunHappening =
  /** A process began or resumed the run. Always first. `workerId` is the session that does the work, if no child does. */
  | { type: 'start'; kind: string; meta: WorkflowMeta; resumed: boolean; workerId?: string }
  /** The script called `phase()` or `log()`. */
  | { type: 'phase' | 'log'; text: string }
  /** Rondo has something to say. With `waiting` it is news of a wait, which goes stale. */
  | { type: 'notice'; text: string; waiting?: true }
  | ({ type: 'agent-start' } & WorkflowAgentStart)
  /** Exactly one for each `agent-start`. */
  | ({ type: 'agent-end' } & WorkflowAgentEnd)
  /** An agent of the run calls a tool. `input` is the start of its arguments. */
  | { type: 'tool'; childId: string; name: string; input: string }
  /** An agent of the run waits for a quota, or changes to a fallback or back. A notice says so in words. */
  | ({ childId: string } & ModelChange)
  /** A round of a loop has ended. */
  | ({ type: 'round' } & Round)
  /** The run has taken a stop from its inbox. */
  | { type: 'command'; command: RunControlCommand }
  /** A `message` has arrived or has been `read`, the script has asked a `question`, or one has its `answer`. */
  | TalkRecord
  /** Always last. */
  | { type: 'end'; result: RunResult }

/** All that any kind of run tells its observers. `at` is in milliseconds since 1970. */
export type RunEvent = RunHappening & { runId: string; at: number }
