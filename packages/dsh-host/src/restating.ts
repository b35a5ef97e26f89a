// A compaction puts a model's summary in place of the start of a conversation, and a summary can leave out anything.
// This says again what an agent must not lose. It reads only the conversation, so a resumed agent needs no more.
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ContentBlock, UserMessage } from '@deepseek-ai/dsh-llm'
import { addBeforeRequests } from './before-request.ts'
import { hostNotice } from './between-turns.ts'

const HEADING =
  '[The start of this conversation has been summarized. What follows was said to you there, in these words, and ' +
  'outranks the summary. It is no new request: go on from where you are, and do not repeat what is done.]'
const LEFT_OUT = '\n[… the middle is left out for lack of room …]\n'
/** A sixth of the window or less, so that restating does not bring on the next compaction. */
const CHARS_PER_WINDOW_TOKEN = 0.5

/**
 * After each compaction, and before the agent's next request, tells it those of `texts` that it can no longer see word
 * for word. If together they are too long for its window, the longest lose their middles.
 * @returns the way to stop. Otherwise the listeners go with the agent.
 */
export function restateAfterCompaction(agent: Agent, texts: () => readonly string[]): () => void {
  const { session } = agent
  let generation = 0

  function restatement(entering: readonly UserMessage[]): UserMessage | undefined {
    if (generation === session.surface.replaceGeneration) return undefined
    generation = session.surface.replaceGeneration
    const visible = [...session.deriveMessages(), ...entering].map(({ content }) => textOf(content))
    const isLost = (text: string) => !visible.some(message => message.includes(text))
    const lost = [...new Set(texts())].filter(isLost)
    const room = (session.requestContext()?.contextWindow ?? Infinity) * CHARS_PER_WINDOW_TOKEN
    const fitted = fitTexts(lost, room).filter(isLost)
    return fitted.length > 0 ? hostNotice([HEADING, ...fitted].join('\n\n')) : undefined
  }

  return addBeforeRequests(agent.ctx, { id: agent.id, place: 'first' }, (_, entering) => restatement(entering))
}

/** All that has been said to an agent in the user's name, compacted or not. For a child the first is its task. */
export const saidByUser = ({ session }: Agent): string[] =>
  session.events.flatMap(({ type, data }) =>
    type === 'user/message' && data.source.kind === 'user' ? textOf(data.content) : [],
  )

const textOf = (content: readonly ContentBlock[]) =>
  content.map(block => (block.type === 'text' ? block.text : '')).join('')

/** Short texts stay whole, and the long ones share the rest of the room equally. */
export function fitTexts(texts: string[], room: number): string[] {
  let [left, limit] = [room, Infinity]
  for (const [at, length] of texts
    .map(text => text.length)
    .sort((a, b) => a - b)
    .entries()) {
    const share = left / (texts.length - at)
    if (length > share) limit = Math.min(limit, share)
    left -= Math.min(length, share)
  }
  const half = Math.ceil(limit / 2)
  return texts.map(text =>
    text.length > limit ? `${text.slice(0, half)}${LEFT_OUT}${text.slice(-half)}`.toWellFormed() : text,
  )
}
