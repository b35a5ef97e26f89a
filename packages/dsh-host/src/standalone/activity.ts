import type { Context } from '@deepseek-ai/cordis'
import type { ContentBlock } from '@deepseek-ai/dsh-llm'
import type { Session, SessionEvent, TurnEndReason } from '@deepseek-ai/dsh-session'
import { ANSWER_TOOL } from '../answers.ts'
import { describeFailure } from '../model-failure.ts'
import { askToGoOn, wordsOf } from '../whole-answers.ts'

/** What an agent does, as far as a person who watches it cares. */
export type Activity =
  /** More of an answer that is being written. If its request fails and is tried again, the answer starts anew. */
  | { kind: 'text'; text: string }
  /** An answer is complete. */
  | { kind: 'answer'; text: string }
  /** `input` is JSON as the model wrote it, so it may be malformed. Handing in an answer is no tool use. */
  | { kind: 'tool'; name: string; input: string }
  | { kind: 'tool-failed'; reason: string }
  /** `failure` is absent if the turn completed or was cancelled. */
  | { kind: 'turn-end'; failure?: string }

/** Reports the activity of every agent in the host, until the returned function is called. */
export function observeAgents(ctx: Context, listener: (agentId: string, activity: Activity) => void): () => void {
  return ctx.on('session/event', (session, event) => {
    const activity = activityOf(session, event)
    if (activity) listener(session.id, activity)
  })
}

function activityOf(session: Session, { type, data }: SessionEvent): Activity | undefined {
  switch (type) {
    case 'assistant/chunk':
      return data.chunk.type === 'text-delta' ? { kind: 'text', text: data.chunk.text } : undefined
    case 'assistant/message':
      return !data.interrupted && askToGoOn(session.events)
        ? undefined
        : { kind: 'answer', text: wordsOf(session, data) }
    case 'tool/call':
      return data.name === ANSWER_TOOL ? undefined : { kind: 'tool', name: data.name, input: data.arguments }
    case 'tool/result': {
      const [{ isError, content }] = data.message.content
      return isError ? { kind: 'tool-failed', reason: textOf(content) } : undefined
    }
    case 'turn/end':
      return { kind: 'turn-end', failure: failureOf(data.reason) }
    default:
  }
}

/** Undefined if the turn completed or was cancelled. */
export function failureOf(reason: TurnEndReason): string | undefined {
  switch (reason.kind) {
    case 'completed':
    case 'aborted':
      return undefined
    case 'error':
      return describeFailure(reason.error)
    case 'max-tokens':
      return 'The answer was cut off at the limit on output tokens.'
    default:
      return `The turn was ${reason.kind}.`
  }
}

export const textOf = (blocks: readonly ContentBlock[]): string =>
  blocks.map(block => (block.type === 'text' ? block.text : '')).join('')
