// Going on with a child's stored conversation. dsh can start a child only from nothing, so the new child is given a copy
// of the old one's events. The stored session is never written, and the copy may be in another folder, on another model.
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { UserMessage } from '@deepseek-ai/dsh-llm'
import { bindScopeParent } from '@deepseek-ai/dsh-scope'
import {
  decodeStorageRecord,
  interruptedTurnClosers,
  Session,
  type SessionEvent,
  SessionId,
  TOOL_OUTCOME_UNKNOWN,
} from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-session-persistence'
import type { SubagentProvider } from '@deepseek-ai/dsh-subagent'
import { TOOL_ABORTED } from '@deepseek-ai/dsh-tools'
import { describeThrown } from '@rondo/workflow'
import { ANSWER_TOOL } from './answers.ts'
import { overlay } from './overlay.ts'
import { askToGoOn, lastWords, type LastWords } from './whole-answers.ts'
import { whyNotRun } from './wire/tool-calls.ts'

const UNKNOWN_OUTCOME =
  'The run was interrupted during this call, so its outcome is unknown: it may have done all, part or none of its ' +
  'work. It has not been run again. Find out what it did before you repeat it.'

/** A child's conversation, up to its last stored step. Every tool call in it has a result. */
export interface StoredConversation {
  events: SessionEvent[]
  /** The name of each tool that it called. */
  tools: string[]
  /** Present if its last step was an answer, whether or not that had been accepted. */
  answer?: LastWords | { structured: unknown }
  /** What to tell it, if its last step met the limit on output. */
  unfinished?: string
}

/** Whether the provider's children are sessions of this host, which begin with nothing but their prompt. */
export const hasLocalChildren = (provider: SubagentProvider): boolean =>
  'prepareContinuable' in provider && !provider.inheritsParentContext

/**
 * Reads the conversation of the child `id`. Gives undefined if no model had answered in it yet.
 * Rejects with words that can follow "because".
 */
export async function readConversation({ ctx }: Agent, id: string): Promise<StoredConversation | undefined> {
  const [store, sessionId] = [ctx.get('sessionPersistence'), SessionId(id)]
  if (!store) throw new Error('this host stores no conversations')
  try {
    const { events: stored } = await store.readFrom(sessionId, 0)
    // dsh passes over a damaged line of an unfinished turn, and all that follows. Those tool calls would be made twice.
    const raw = store.supportsRawArtifacts ? await store.readRaw(sessionId) : undefined
    const lines = raw?.content.split('\n').slice(1, -1) ?? []
    if (lines.flatMap(line => decodeStorageRecord(JSON.parse(line))).length > stored.length)
      throw new Error('some of its lines are out of order')
    const events = mend(stored)
    // This validates them.
    Session.create(sessionId, events)
    if (!events.some(({ type }) => type === 'assistant/message')) return undefined
    const tools = events.flatMap(({ type, data }) => (type === 'tool/call' ? data.name : []))
    const unfinished = askToGoOn(events)
    return { events, tools, ...(unfinished ? { unfinished } : { answer: lastAnswer(events) }) }
  } catch (cause) {
    const why = describeThrown(cause)
    throw new Error(`its conversation is ${why.endsWith('not found') ? 'missing' : `damaged (${why})`}`, { cause })
  }
}

/** Makes a conversation that was stopped in order, and one whose process died, read alike. */
function mend(stored: readonly SessionEvent[]): SessionEvent[] {
  const cutShort = stored.findIndex(({ type, data }) => type === 'assistant/message' && data.interrupted)
  const whole = cutShort < 0 ? stored : stored.slice(0, cutShort)
  return [...whole, ...interruptedTurnClosers(whole)].map((event): SessionEvent => {
    const { seq, time } = event
    // What a child may do comes from its parent as that is now. Events are numbered, so these give way to an empty one.
    if (['sandbox/mode', 'approval/policy'].includes(event.type))
      return { type: 'session/end-seed', seq, time, data: {} }
    if (event.type !== 'tool/result') return event
    const { error, message } = event.data
    if (error?.code !== TOOL_ABORTED && error?.code !== TOOL_OUTCOME_UNKNOWN) return event
    const result = { ...message.content[0], content: [{ type: 'text' as const, text: UNKNOWN_OUTCOME }] }
    return { ...event, data: { ...event.data, message: { ...message, content: [result] } } }
  })
}

function lastAnswer(events: readonly SessionEvent[]): StoredConversation['answer'] {
  const at = events.findLastIndex(({ type }) => type === 'assistant/message')
  const [last, after] = [events[at], events.slice(at + 1)]
  if (last?.type !== 'assistant/message') return undefined
  const { content } = last.data.message
  const calls = content.filter(block => block.type === 'tool-call')
  const results = new Map(
    after.flatMap(({ type, data }) => (type === 'tool/result' ? [[data.message.source.callId, data] as const] : [])),
  )
  // An answer that was being reviewed at a stop has an error for its result, as a rejected one has.
  const wentOn = after.some(({ type }) => type === 'step/start')
  for (const { id, name, arguments: json } of calls) {
    const { error, message } = results.get(id) ?? {}
    const wasCutOff = /^(ABORTED|TOOL_OUTCOME_UNKNOWN|TOOL_NOT_STARTED)/.test(error?.code ?? '')
    if (name === ANSWER_TOOL && (wasCutOff || !wentOn || !message?.content[0].isError)) return readStructured(json)
    // An answer may rest on the calls that came before it.
    if (wasCutOff) return undefined
  }
  if (calls.length > 0 || after.some(({ type }) => type === 'user/message')) return undefined
  return lastWords(events)
}

function readStructured(json: string): StoredConversation['answer'] {
  try {
    const structured: unknown = JSON.parse(json || '{}')
    return whyNotRun(structured) ? undefined : { structured }
  } catch {
    return undefined
  }
}

/**
 * `parent`, but a child that is started from it begins with `conversation`. The start request's prompt then follows
 * that, as a note of Rondo's and not as a new task.
 */
export function withConversation(parent: Agent, { events: seed }: StoredConversation): Agent {
  const { agents } = parent.ctx
  const create: typeof agents.create = async options => {
    const handle = await agents.create({ ...options, seed, meta: { ...options.meta, seedLength: seed.length } })
    const stop = handle.agent.ctx.on('agent/pre-step', async (_, next) => {
      stop()
      const step = await next()
      return step.kind === 'enter' ? { ...step, messages: step.messages.map(asNote) } : step
    })
    return handle
  }
  const seeding = overlay(parent, { ctx: parent.ctx.extend({ agents: overlay(agents, { create }) }) })
  bindScopeParent(seeding, parent)
  return seeding
}

const asNote = (message: UserMessage): UserMessage =>
  message.source.kind === 'user' ? { ...message, source: { kind: 'plugin', plugin: 'rondo' } } : message

export interface StepHooks {
  /** The child's session is stored. Its first request waits for this. */
  stored(): Promise<void>
  /** It is about to make a request, or to compact its conversation for one. It may be stopped here. */
  beforeRequest(): void
  /** A model has answered it. */
  answered(): void
}

/** The listeners go with the child. */
export function followSteps(child: Agent, hooks: StepHooks): void {
  let stored: Promise<void> | undefined
  const store = async () => {
    await child.ctx.get('sessions')?.flush(child.session)
    await hooks.stored()
  }
  child.ctx.on('agent/request', async ({ agent }, next) => {
    if (agent === child) await (stored ??= store())
    if (agent === child) hooks.beforeRequest()
    return next()
  })
  child.ctx.on(
    'agent/pre-step',
    ({ agent }, next) => {
      if (agent === child) hooks.beforeRequest()
      return next()
    },
    { prepend: true },
  )
  child.ctx.on('session/event', ({ id }, { type, data }) => {
    if (id === child.id && type === 'assistant/message' && !data.interrupted) hooks.answered()
  })
}
