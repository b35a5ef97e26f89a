// Follows agents through dsh's events, and lets their owner hold back, retry and refuse what they do. It relies on the
// names of those events, and on compaction marking its requests. check-dsh.ts looks for both.
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-compaction'
import type { LlmFailure, StreamChunk } from '@deepseek-ai/dsh-llm'
import type { SessionEvent } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-tools'
import { meterRequests, NOT_SENT, OUTGREW_CAP, type RequestMeter } from './model-requests.ts'
import type { ModelRoute } from './models.ts'
import { continueAnswers } from './whole-answers.ts'
import { guardRequests } from './wire/guard.ts'

/** `pass` leaves a failure to the host, which may mend it, by compacting for instance. */
export type Recovery = 'retry' | 'fail' | 'pass'

/** What the owner of one agent hears and decides. The agent's model requests come one at a time. */
export interface AgentHooks {
  readonly step: Step
  readonly meter: RequestMeter
  /** Whether its answer goes to Rondo, which can join one that comes in parts. dsh's tools take only the last. */
  readonly isOwn: boolean
  childStarted(id: string): void
  disposed(): void
  /** Something has happened in its session. */
  active(at: number): void
  toolCalled(name: string): void
  /** The tool that it called last, or `compaction`. Undefined once none is running. Approvals are part of a call. */
  working(on: string | undefined): void
  /** Why it may not call this tool, or undefined if it may. */
  refusal(tool: string): string | undefined
  /** Each attempt at a request waits for this. */
  beforeAttempt(route: ModelRoute, signal: AbortSignal): Promise<void>
  attemptFailed(failure: LlmFailure, signal: AbortSignal): Promise<Recovery>
  /** No more attempts follow. It may be said twice. */
  requestEnded(answered: boolean): void
}

/** What this port remembers of an agent's step. Only it writes here. */
export interface Step {
  /** Tool calls and compactions under way. */
  running: number
  /** dsh only logs that a compaction failed. */
  compactionFailure?: LlmFailure
}

/** Serves the agents in `hooked`, by id, ahead of dsh's own retries. Gives the way to stop. */
export function hookAgents(root: Context, hooked: ReadonlyMap<string, AgentHooks>): () => void {
  const first = { prepend: true }
  const listeners = [
    root.on('session/created', ({ id, header }) => hooked.get(header.parentSession ?? '')?.childStarted(id)),
    root.on('session/disposed', ({ id }) => hooked.get(id)?.disposed()),
    root.on('session/event', ({ id }, event) => {
      const hooks = hooked.get(id)
      if (hooks) tell(hooks, event)
    }),
    root.on(
      'agent/request',
      async ({ agent, signal }, next) => {
        const route = await next()
        const hooks = hooked.get(agent.id)
        if (hooks) hooks.step.compactionFailure = undefined
        await hooks?.beforeAttempt(route, signal)
        return route
      },
      first,
    ),
    root.on(
      'agent/request-error',
      async ({ agent, failure, signal }, next) => {
        const hooks = hooked.get(agent.id)
        if (!hooks || signal.aborted) return next()
        const { step } = hooks
        if (failure.code === NOT_SENT) return undefined
        if (failure.code === OUTGREW_CAP) return { kind: 'retry' }
        let recovery = await hooks.attemptFailed(failure, signal)
        if (recovery === 'pass') {
          const action = await next()
          // A conversation that overflowed is not at fault if the provider was not there to compact it.
          if (action || !step.compactionFailure) return action
          recovery = await hooks.attemptFailed(step.compactionFailure, signal)
        }
        return recovery === 'retry' ? { kind: 'retry' } : undefined
      },
      first,
    ),
    root.on(
      'llm/stream',
      ({ purpose, sessionId = '' }, next) => {
        const hooks = purpose === 'compaction' && hooked.get(sessionId)
        return hooks ? noteFailure(next(), hooks.step) : next()
      },
      first,
    ),
    guardRequests(root, id => hooked.has(id)),
    meterRequests(root, id => hooked.get(id)?.meter),
    continueAnswers(root, id => hooked.get(id)?.isOwn ?? false),
    root.on('tools/pre-execute', async ({ agent, name }, next) => {
      const reason = agent && hooked.get(agent.id)?.refusal(name)
      return reason ? { kind: 'deny', reason } : next()
    }),
  ]
  return () => listeners.forEach(stop => stop())
}

async function* noteFailure(compaction: AsyncIterable<StreamChunk>, step: Step): AsyncIterable<StreamChunk> {
  for await (const chunk of compaction) {
    if (chunk.type === 'finish' && chunk.reason.kind === 'error') step.compactionFailure = chunk.reason.failure
    yield chunk
  }
}

function tell(hooks: AgentHooks, { type, data, time }: SessionEvent): void {
  const { step } = hooks
  hooks.active(time)
  switch (type) {
    case 'assistant/message':
      hooks.requestEnded(!data.interrupted)
      break
    case 'tool/call':
    case 'compaction/start':
      step.running++
      hooks.working(type === 'tool/call' ? data.name : 'compaction')
      if (type === 'tool/call') hooks.toolCalled(data.name)
      break
    case 'tool/result':
    case 'compaction/end':
      // Pruning rewrites old results, which appends a result without a call.
      if (step.running > 0 && --step.running === 0) hooks.working(undefined)
      break
    case 'step/end':
      step.running = 0
      hooks.working(undefined)
      hooks.requestEnded(false)
      break
    default:
  }
}
