// Has an agent go on when its answer meets the limit on output, or comes to nothing. dsh would end its turn at the first
// and send the same request again at the second, so it is told that the answer ended as usual. The finish that it stores
// has a mark for an answer that was cut.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { type ContentBlock, type FinishReason, isAgentLoopRequest, type StreamChunk } from '@deepseek-ai/dsh-llm'
import type { Session, SessionEvent, SessionEventMap } from '@deepseek-ai/dsh-session'
import { hostNotice } from './between-turns.ts'
import { GO_ON, THINK_LESS } from './wire/notes.ts'
import { parse } from './wire/reply.ts'
import { whyNotRun } from './wire/tool-calls.ts'

/** Ollama drops a tool call that it cannot parse, and says nothing of it. */
const NOTHING_CAME =
  'Your last message had no text and no valid tool call. Call one of your tools by its exact name, with valid JSON, or ' +
  'write your answer.'

/** This many answers in a row that are not whole end the turn. */
const MAX_BROKEN_ANSWERS = 5

/** One answer of a model's. */
interface Answer {
  content: readonly ContentBlock[]
  cut: boolean
}

interface StoredAnswer extends Answer {
  /** Whether the next answer goes on with its text. */
  continued: boolean
}

export interface LastWords {
  /** The text of the latest answer, joined to the parts that it goes on from. */
  text: string
  /** That of the answer before them. */
  before: string
}

const textOf = (content: readonly ContentBlock[]) =>
  content.map(block => (block.type === 'text' ? block.text : '')).join('')
const callsIn = (content: readonly ContentBlock[]) => content.filter(block => block.type === 'tool-call')

/** A call that can run is progress, unless the answer was cut, which costs a whole limit of output each time. */
function isBroken({ content, cut }: Answer): boolean {
  const calls = callsIn(content)
  return cut || (calls.length > 0 ? calls.every(call => whyNotRun(parse(call.arguments))) : content.length === 0)
}

/** The answers in a session, the latest first. @param inTurn stops at the start of the latest turn. */
function* answersIn(events: readonly SessionEvent[], inTurn = false): Generator<StoredAnswer> {
  let next: { content?: readonly ContentBlock[]; toldToGoOn?: boolean; newTask?: boolean } = {}
  for (let at = events.length - 1; at >= 0; at--) {
    const event = events[at]
    if (event?.type === 'turn/start' && inTurn) return
    if (event?.type === 'user/message') {
      next.toldToGoOn ||= textOf(event.data.content).endsWith(GO_ON)
      next.newTask ||= ['user', 'goal'].includes(event.data.source.kind)
    } else if (event?.type === 'assistant/message' && !event.data.interrupted) next.content = event.data.message.content
    else if (next.content && event?.type === 'assistant/chunk' && event.data.chunk.type === 'finish') {
      const { reason } = event.data.chunk
      const cut = reason.kind === 'max-tokens' || 'atOutputLimit' in reason
      yield { content: next.content, cut, continued: cut && next.toldToGoOn === true && !next.newTask }
      next = {}
    }
  }
}

export function lastWords(events: readonly SessionEvent[]): LastWords {
  const parts: string[] = []
  for (const { content, continued } of answersIn(events)) {
    if (parts.length > 0 && !continued) return { text: parts.join(''), before: textOf(content) }
    parts.unshift(textOf(content))
  }
  return { text: parts.join(''), before: '' }
}

export const lastWordsOf = (agent: Agent): LastWords => lastWords(agent.session.events)

/** The text of the answer that `session` has just stored, joined to the parts that it goes on from. */
export const wordsOf = (session: Session, { message, interrupted }: SessionEventMap['assistant/message']): string =>
  interrupted ? textOf(message.content) : lastWords(session.events).text

/** What has the model go on, if its latest answer is unfinished and made no call. */
export function askToGoOn(events: readonly SessionEvent[]): string | undefined {
  const [last] = answersIn(events)
  if (!last || callsIn(last.content).length > 0 || !isBroken(last)) return undefined
  const hasText = lastWords(events).text.trim() !== ''
  // A model whose text had just come to its end at the limit has nothing to add.
  return last.cut ? (hasText ? GO_ON : THINK_LESS) : hasText ? undefined : NOTHING_CAME
}

/** Call it after `meterRequests`, which must see first whether a limit was the budget's. Gives the way to stop. */
export function continueAnswers(root: Context, covers: (sessionId: string) => boolean): () => void {
  const stops = [
    root.on(
      'llm/stream',
      (options, next) => {
        const session = options.sessionId && covers(options.sessionId) && root.get('sessions')?.get(options.sessionId)
        return session && isAgentLoopRequest(options) ? follow(next(), session) : next()
      },
      { prepend: true },
    ),
    root.on('agent/turn-stopping', ({ agent, signal }) => {
      if (!covers(agent.id) || signal.aborted) return
      const { events } = agent.session
      const last = events.findLast(event => event.type === 'assistant/chunk')?.data.chunk
      const isGivenUp = last?.type === 'finish' && last.reason.kind === 'max-tokens'
      const text = !isGivenUp && askToGoOn(events)
      if (text) agent.steer(hostNotice(text))
    }),
  ]
  return () => stops.forEach(stop => stop())
}

async function* follow(stream: AsyncIterable<StreamChunk>, session: Session): AsyncIterable<StreamChunk> {
  const content: ContentBlock[] = []
  let outputTokens = 0
  for await (const chunk of stream) {
    if (chunk.type === 'block-end') content.push(chunk.block)
    if (chunk.type === 'usage') outputTokens = chunk.usage.outputTokens
    yield chunk.type === 'finish' ? { ...chunk, reason: ending(chunk.reason, content, outputTokens, session) } : chunk
  }
}

/** The finish that dsh is to see. */
function ending(reason: FinishReason, content: ContentBlock[], outputTokens: number, session: Session): FinishReason {
  const cut = reason.kind === 'max-tokens'
  const failure = 'failure' in reason ? reason.failure.code : undefined
  if (failure ? failure !== 'EMPTY_RESPONSE' : !isBroken({ content, cut })) return reason
  const earlier: StoredAnswer[] = []
  for (const answer of answersIn(session.events, true)) {
    if (!isBroken(answer)) break
    earlier.push(answer)
  }
  const hasCalls = callsIn(content).length > 0
  if (failure && earlier[0]?.continued) return { kind: 'stop' }
  // An empty answer for which the model wrote nothing is the server's doing.
  if (failure && outputTokens <= 1) return reason
  if (earlier.length + 1 < MAX_BROKEN_ANSWERS)
    return { kind: hasCalls ? 'tool-calls' : 'stop', ...(cut && { atOutputLimit: true }) }
  if (cut) return reason
  const message = `The model's last ${MAX_BROKEN_ANSWERS} answers had neither whole text nor a tool call that could be read.`
  return { kind: 'error', failure: { code: hasCalls ? 'INVALID_TOOL_CALL' : 'EMPTY_ANSWER', message } }
}
