// Puts what is said to a run in front of an agent that is at work.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { Message } from '@deepseek-ai/dsh-llm'
import type {} from '@deepseek-ai/dsh-tools'
import { addBeforeRequests } from './before-request.ts'
import { hostNotice } from './between-turns.ts'

/** What one agent has to read. */
export interface Reader {
  /** Whether there is anything at all. Until there is, a step costs nothing. */
  readonly hasAny: boolean
  /** Gives what the agent's conversation lacks, or undefined. What it gives is in the next request. */
  take(isInConversation: (text: string) => boolean): string | undefined
  /** Why it may not finish yet, if something has arrived since its last request. */
  objection(): string | undefined
}

/** Serves the agent `id` before each of its requests. `ctx` is that agent's, or the root. Gives the way to stop. */
export function deliverMessages(ctx: Context, id: string, reader: Reader): () => void {
  return addBeforeRequests(ctx, { id, place: 'last' }, (agent, entering) => {
    if (!reader.hasAny) return undefined
    const texts = textsOf(agent, entering)
    const text = reader.take(wanted => texts.some(each => each.includes(wanted)))
    return text ? hostNotice(text) : undefined
  })
}

/** Keeps the agent `id` from ending its goal over something that it has not read. Gives the way to stop. */
export function holdBackGoalEnd(root: Context, id: string, reader: Reader): () => void {
  return root.on(
    'tools/pre-execute',
    async ({ agent, name }, next) => {
      const reason = agent?.id === id && name === 'update_goal' && reader.objection()
      return reason ? { kind: 'deny', reason } : next()
    },
    { prepend: true },
  )
}

/** What a model wrote does not count, and nor does a tool's result. */
function textsOf({ session }: Agent, entering: readonly Message[]): string[] {
  return [...session.deriveMessages(), ...entering].flatMap(({ role, content }) =>
    role === 'user' ? content.flatMap(block => (block.type === 'text' ? block.text : [])) : [],
  )
}
