// Lets an agent's owner add a message to each request, after any compaction that the request brings on.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { UserMessage } from '@deepseek-ai/dsh-llm'

/**
 * Adds what `compose` gives to the conversation of the agent `id`. Gives the way to stop.
 * @param ctx that agent's, or the root.
 * @param place where it goes among the other messages that are `entering`.
 */
export function addBeforeRequests(
  ctx: Context,
  { id, place }: { id: string; place: 'first' | 'last' },
  compose: (agent: Agent, entering: readonly UserMessage[]) => UserMessage | undefined,
): () => void {
  const outermost = { prepend: true }
  const listeners = [
    ctx.on(
      'agent/pre-step',
      async ({ agent, step: number }, next) => {
        const step = await next()
        // A turn that begins with no message makes no request, and must stay that way.
        if (agent.id !== id || step.kind !== 'enter' || (number === 1 && step.messages.length === 0)) return step
        const message = compose(agent, step.messages)
        if (!message) return step
        return { ...step, messages: place === 'first' ? [message, ...step.messages] : [...step.messages, message] }
      },
      outermost,
    ),
    // A request that overflows is compacted and sent again within its step.
    ctx.on(
      'agent/request-error',
      async ({ agent }, next) => {
        const action = await next()
        const message = agent.id === id && action?.kind === 'retry' && compose(agent, [])
        if (message) agent.session.append('user/message', message, { surfaceOp: 'append' })
        return action
      },
      outermost,
    ),
  ]
  return () => listeners.forEach(stop => stop())
}
