import type { SessionEventMap } from '@deepseek-ai/dsh-session'
import {
  describeThrown,
  type WorkflowAgentEnd,
  type WorkflowAgentStart,
  type WorkflowStopReason,
} from '@rondo/workflow'
import type { ToolCall } from './tools.ts'

/** dsh cannot load a session that holds an event of a type that it does not know. It knows these four. */
interface RunRecords {
  'tool-workflow/run-start': { runId: string; name: string }
  'tool-workflow/agent-start': { runId: string } & WorkflowAgentStart
  'tool-workflow/agent-end': { runId: string } & Pick<WorkflowAgentEnd, 'seq' | 'outcome'>
  'tool-workflow/run-end': { runId: string; stopReason: WorkflowStopReason }
}

declare module '@deepseek-ai/dsh-session/types' {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- merges our records into dsh's
  interface SessionEventMap extends RunRecords {}
}

/** What a card needs of a run of the runs service. */
interface RecordedRun {
  id: string
  meta: { name: string }
  result: Promise<{ status: string; error?: string }>
}

/**
 * Records a run in the session of the agent that called for it, where it feeds dsh's run card. Call this in the tick
 * that started the run. The last record follows the run's disposal, and is in place before any later reader of
 * `run.result` wakes.
 *
 * A call that another tool dispatched is not recorded. A failed append ends the recording and not the run, so the
 * session always holds a prefix of: one run start; for each child one start, then one end; one run end.
 */
export function recordRun({ agent, parent }: Pick<ToolCall, 'agent' | 'parent'>, run: RecordedRun): void {
  if (parent) return
  // The agent's context outlives the plugin that started the run, as the run does.
  const { ctx, session } = agent
  // To dsh a run starts once, so each resume has an id of its own here.
  const earlier = session.events.filter(
    ({ type, data }) => type === 'tool-workflow/run-start' && data.runId.startsWith(run.id),
  ).length
  const runId = earlier === 0 ? run.id : `${run.id}.${earlier + 1}`
  let broken = false

  function append<Type extends keyof RunRecords>(type: Type, data: SessionEventMap[Type]): void {
    try {
      if (!broken) session.append<keyof RunRecords>(type, data)
    } catch (error) {
      broken = true
      ctx.logger('workflow').warn('run %s is no longer recorded in its session: %s', run.id, describeThrown(error))
    }
  }

  append('tool-workflow/run-start', { runId, name: run.meta.name })
  const stopListening = ctx.on('runs/event', event => {
    if (event.runId !== run.id) return
    if (event.type === 'agent-start') {
      const { seq, label, phase, childId } = event
      append('tool-workflow/agent-start', { runId, seq, label, ...(phase && { phase }), childId })
    }
    if (event.type === 'agent-end') append('tool-workflow/agent-end', { runId, seq: event.seq, outcome: event.outcome })
  })
  void run.result.then(({ status, error }) => {
    stopListening()
    const stopReason = status === 'cancelled' ? status : error === undefined ? 'completed' : 'error'
    append('tool-workflow/run-end', { runId, stopReason })
  })
}
