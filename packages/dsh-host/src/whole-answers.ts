// Has an agent go on when its answer meets the limit on output. dsh would end its turn there, whatever followed, so it is
// told that the answer ended as usual. The finish that it stores says otherwise, for whoever reads the session.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { type ContentBlock, type FinishReason, isAgentLoopRequest, type StreamChunk } from '@deepseek-ai/dsh-llm'
import type { SessionEvent } from '@deepseek-ai/dsh-session'
import { hostNotice } from './between-turns.ts'
import { GO_ON, THINK_LESS } from './wire/notes.ts'
import { parse } from './wire/reply.ts'
import { whyNotRun } from './wire/tool-calls.ts'

/** The code of an agent that keeps making calls which cannot be read. */
const INVALID_TOOL_CALL = 'INVALID_TOOL_CALL'

/** This many answers in a row that are not whole end the turn. */
const MAX_BROKEN_ANSWERS = 5

/** One answer of a model's. */
interface Answer {
  content: readonly ContentBlock[]
  cut: boolean
  /** Whether the model was then told to go on with its text. */
  continued: boolean
}

const isCut = (reason: FinishReason) => reason.kind === 'max-tokens' || 'atOutputLimit' in reason
const textOf = (content: readonly ContentBlock[]) =>
  content.map(block => (block.type === 'text' ? block.text : '')).join('')
const callsIn = (content: readonly ContentBlock[]) => content.filter(block => block.type === 'tool-call')

/** Whether it has tool calls, and none of them could run. */
function isUnreadable(content: readonly ContentBlock[]): boolean {
  const calls = callsIn(content)
  return calls.length > 0 && calls.every(call => whyNotRun(parse(call.arguments)))
}

/** The answers in a session, the latest first. @param inTurn stops at the start of the latest turn. */
function* answersIn(events: readonly SessionEvent[], inTurn = false): Generator<Answer> {
  let [content, continued]: [readonly ContentBlock[] | undefined, boolean] = [undefined, false]
  for (let at = events.length - 1; at >= 0; at--) {
    const event = events[at]
    if (event?.type === 'turn/start' && inTurn) return
    if (event?.type === 'user/message') continued ||= textOf(event.data.content).endsWith(GO_ON)
    else if (event?.type === 'assistant/message' && !event.data.interrupted) content = event.data.message.content
    else if (content && event?.type === 'assistant/chunk' && event.data.chunk.type === 'finish') {
      yield { content, cut: isCut(event.data.chunk.reason), continued }
      ;[content, continued] = [undefined, false]
    }
  }
}

/** Whether the latest answer has met the limit on output. */
export const wasCut = (events: readonly SessionEvent[]): boolean => answersIn(events).next().value?.cut === true

/** What has the model go on, if its latest answer has met the limit and made no call. */
export function askToGoOn(events: readonly SessionEvent[]): string | undefined {
  const [last] = answersIn(events)
  if (!last?.cut || callsIn(last.content).length > 0) return undefined
  return lastWords(events).text.trim() ? GO_ON : THINK_LESS
}

export interface LastWords {
  /** The text of the latest answer, joined to the parts that it goes on from. */
  text: string
  /** That of the answer before them. */
  before: string
}

export const lastWordsOf = (agent: Agent): LastWords => lastWords(agent.session.events)

export function lastWords(events: readonly SessionEvent[]): LastWords {
  const parts: string[] = []
  for (const { content, cut, continued } of answersIn(events)) {
    if (parts.length > 0 && !(cut && continued)) return { text: parts.join(''), before: textOf(content) }
    parts.unshift(textOf(content))
  }
  return { text: parts.join(''), before: '' }
}

/** Call it after `meterRequests`, which must see first whether a limit was the budget's. Gives the way to stop. */
export function continueAnswers(root: Context, covers: (sessionId: string) => boolean): () => void {
  async function* follow(stream: AsyncIterable<StreamChunk>, events: () => readonly SessionEvent[]) {
    const content: ContentBlock[] = []
    for await (const chunk of stream) {
      if (chunk.type === 'block-end') content.push(chunk.block)
      yield chunk.type === 'finish' ? { ...chunk, reason: ending(chunk.reason, content, events) } : chunk
    }
  }
  const stops = [
    root.on(
      'llm/stream',
      (options, next) => {
        const session = options.sessionId && covers(options.sessionId) && root.get('sessions')?.get(options.sessionId)
        return session && isAgentLoopRequest(options) ? follow(next(), () => session.events) : next()
      },
      { prepend: true },
    ),
    root.on('agent/turn-stopping', ({ agent, signal }) => {
      const text = covers(agent.id) && goesOn(agent.session.events) && askToGoOn(agent.session.events)
      if (text && !signal.aborted) agent.steer(hostNotice(text))
    }),
  ]
  return () => stops.forEach(stop => stop())
}

function goesOn(events: readonly SessionEvent[]): boolean {
  const last = events.findLast(event => event.type === 'assistant/chunk')?.data.chunk
  return last?.type === 'finish' && 'atOutputLimit' in last.reason
}

function ending(reason: FinishReason, content: ContentBlock[], events: () => readonly SessionEvent[]): FinishReason {
  const cut = reason.kind === 'max-tokens'
  if ('failure' in reason || !(cut || isUnreadable(content))) return reason
  let broken = 1
  for (const earlier of answersIn(events(), true)) {
    if (!isUnreadable(earlier.content) && !(earlier.cut && callsIn(earlier.content).length === 0)) break
    broken++
  }
  if (broken < MAX_BROKEN_ANSWERS) {
    const marked = { kind: callsIn(content).length > 0 ? 'tool-calls' : 'stop', atOutputLimit: true } as const
    return cut ? marked : reason
  }
  const message = `The model's last ${broken} answers had no tool call whose arguments were valid JSON. None was run.`
  return cut ? reason : { kind: 'error', failure: { code: INVALID_TOOL_CALL, message } }
}
