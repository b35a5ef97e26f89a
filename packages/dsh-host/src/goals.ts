// dsh's goals and turns, in the terms of a driver of rounds.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent, AgentCancelCause, PreStepDecision } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-commands'
import type { GoalRef, GoalView } from '@deepseek-ai/dsh-goal'
import { createUserMessage, LlmError } from '@deepseek-ai/dsh-llm'
import type { UserMessage } from '@deepseek-ai/dsh-session'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { describeThrown } from '@rondo/workflow'
import { describeFailure } from './model-failure.ts'
import { wordsOf } from './whole-answers.ts'
import type { Needs } from './needs.ts'

/** A round of one revision of one goal. Its number is used up only when its message enters the session. */
export interface GoalRound extends GoalRef {
  round: number
}

/** The arguments of `update_goal`, as the model gave them. */
export type GoalUpdate = Partial<Record<'action' | 'goal_id' | 'revision' | 'objective', unknown>>

export type AgentHappening =
  | { type: 'goal-changed'; goal: GoalView | undefined; paused: boolean }
  /** `changed`: it is idle, or a round's message was discarded. `entered`: one has entered its session. */
  | { type: 'changed' | 'mail' | 'entered' | 'disposed' }
  | { type: 'said'; text: string }
  | { type: 'tool-result'; update: GoalUpdate; isError: boolean }
  | { type: 'cancelled'; cause: AgentCancelCause }
  /** A request failed, or the session could not be written. The turn may never be recorded as ended. */
  | { type: 'failed'; reason: string }
  /** `vetoed`: a plugin rejected a step. `truncated`: an answer reached the model's output limit. */
  | { type: 'turn-ended'; vetoed: boolean; truncated: boolean }

/** A step that an agent is about to take. */
export interface PendingStep {
  first: boolean
  /** Set if it would put a round's message into the session. */
  round: GoalRound | undefined
  fromPerson: boolean
  signal: AbortSignal
  /** Lets the other plugins decide. */
  proceed(): Promise<PreStepDecision>
  /** Ends the turn, keeping for a later one whatever the step would have been told besides a round. */
  refuse(): PreStepDecision
}

export interface GoalListener {
  hear: (agent: Agent, happening: AgentHappening) => void
  beforeStep: (agent: Agent, step: PendingStep) => Promise<PreStepDecision>
  /** Gives the reason to deny a call of `update_goal`, if there is one. */
  beforeUpdate: (agent: Agent, update: GoalUpdate, signal: AbortSignal) => Promise<string | undefined>
}

function roundOf({ source }: UserMessage): GoalRound | undefined {
  if (source.kind !== 'goal' || source.round === 0) return undefined
  return { id: source.goalId, revision: source.revision, round: source.round }
}

const isPersons = ({ source }: UserMessage) => source.kind === 'user'
const updateIn = ({ name, arguments: args }: ToolExecution): GoalUpdate => (name === 'update_goal' ? (args ?? {}) : {})

/** A message of round 0 is context and no round. Under a goal's name it would make the stored goal unreadable. */
const asContext = (message: UserMessage): UserMessage =>
  message.source.kind === 'goal' && !roundOf(message)
    ? { ...message, source: { kind: 'plugin', plugin: 'goal' } }
    : message

/** Follows every agent for as long as `ctx` lives. `ctx` must inject `agents`. */
export function watchGoals(ctx: Context, { hear, beforeStep, beforeUpdate }: GoalListener): void {
  const { agents } = ctx
  ctx.on('goal/changed', ({ agent, change: { goal, operation } }) => {
    hear(agent, { type: 'goal-changed', goal, paused: operation === 'pause' })
  })
  ctx.on('agent/status', ({ agent, status }) => {
    if (status === 'idle') hear(agent, { type: 'changed' })
  })
  ctx.on('agent/session-start', ({ agent }) => hear(agent, { type: 'changed' }))
  ctx.on('agent/inbox/discarded', ({ agent, message }) => {
    if (roundOf(message)) hear(agent, { type: 'changed' })
  })
  ctx.on('agent/inbox/inserted', ({ agent }) => hear(agent, { type: 'mail' }))
  ctx.on('agent/disposed', ({ agent }) => hear(agent, { type: 'disposed' }))
  ctx.on('agent/error', ({ agent, error }) => {
    hear(agent, {
      type: 'failed',
      reason: error instanceof LlmError ? describeFailure(error.failure) : describeThrown(error),
    })
  })
  ctx.on('session/event', (session, { type, data }) => {
    const tell = (happening: AgentHappening, agent = agents.get(session.id)) => agent && hear(agent, happening)
    if (type === 'user/message' && roundOf(data)) tell({ type: 'entered' })
    else if (type === 'assistant/message') tell({ type: 'said', text: wordsOf(session, data) })
    else if (type === 'turn/end') {
      const { reason } = data
      if (reason.kind === 'aborted') tell({ type: 'cancelled', cause: reason.reason as AgentCancelCause })
      tell({ type: 'turn-ended', vetoed: reason.kind === 'blocked', truncated: reason.kind === 'max-tokens' })
    }
  })
  ctx.on(
    'agent/pre-step',
    ({ agent, messages, step, signal }, next) => {
      // dsh does not log the end of a turn that is cancelled during a request.
      const cancelled = () => hear(agent, { type: 'cancelled', cause: signal.reason as AgentCancelCause })
      if (step === 1) signal.addEventListener('abort', cancelled)
      return beforeStep(agent, {
        first: step === 1,
        round: messages.map(roundOf).find(Boolean),
        fromPerson: messages.some(isPersons),
        signal,
        async proceed() {
          const decision = await next()
          return decision.kind === 'reject' ? decision : { ...decision, messages: decision.messages.map(asContext) }
        },
        refuse() {
          const kept = messages.filter(message => !roundOf(message))
          agent.inbox.splice('next-step', 0, 0, kept)
          return { kind: 'reject' }
        },
      })
    },
    { prepend: true },
  )
  ctx.on('tools/pre-execute', async (call, next) => {
    const update = updateIn(call)
    const reason = call.agent && update.action !== undefined && (await beforeUpdate(call.agent, update, call.signal))
    return reason ? { kind: 'deny', reason } : next()
  })
  ctx.on('tools/result', (call, { isError }) => {
    if (call.agent) hear(call.agent, { type: 'tool-result', update: updateIn(call), isError })
    return undefined
  })
}

/** `mail`: a message that is no round waits for a turn. `queued`: a round's message does. */
export function readInbox({ inbox }: Agent): { mail: boolean; queued: boolean } {
  return {
    mail: !inbox.nextTurn.every(roundOf) || inbox.nextStep.some(isPersons),
    queued: inbox.nextTurn.some(roundOf),
  }
}

export function enqueueRound(agent: Agent, { id: goalId, revision, round }: GoalRound, text: string): void {
  const source = { kind: 'goal', goalId, revision, round } as const
  agent.followup(createUserMessage({ content: [{ type: 'text', text }], source }))
}

export function withdrawRounds({ inbox }: Agent): void {
  for (const { id } of inbox.nextTurn.filter(roundOf)) inbox.remove(id)
}

/** What followed each `/<name>` that a person typed in the session, or only those before its latest goal was created. */
export function commandsTyped(agent: Agent, name: string, beforeGoal: boolean): string[] {
  const events = (agent as Partial<Agent>).session?.events ?? []
  const created = events.findLast(
    ({ type, data }) => beforeGoal && type === 'goal/change' && data.operation === 'create',
  )
  return events
    .slice(0, created?.seq)
    .flatMap(({ type, data }) => (type === 'command/run' && data.name === name ? (data.args ?? '') : []))
}

/** The cap of a goal that is created without one. dsh keeps it private. */
export const defaultRoundCap = (goals: Context['goals']): number =>
  (goals as unknown as { resolved: { defaultMaxGoalRounds: number } }).resolved.defaultMaxGoalRounds

export const GOAL_NEEDS: Needs = {
  'a default cap on goal rounds that can be read': (ctx, goals = ctx.get('goals')) => !goals || defaultRoundCap(goals),
}
