// Sends an agent's requests to another model and back. It relies on `agent/request` deciding each attempt's model, and
// on dsh proposing for the next request whatever the last one used.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { LlmCallConfig, ReasoningEffortId } from '@deepseek-ai/dsh-llm'
import { type Efforts, effortsOf, isSameRoute, type ModelRoute } from './models.ts'

export interface Router {
  /** Gives the model for the next attempt of an agent whose own is `first`. It may wait. */
  choose(first: ModelRoute, signal: AbortSignal): Promise<ModelRoute>
  /** The level for another model, given that of the agent's own. */
  effort(own: string | undefined, offered: Efforts): ReasoningEffortId | undefined
}

/** Call it before `hookAgents`, whose hooks then hear of the model that is really asked. Gives the way to stop. */
export function rerouteRequests(root: Context, routerOf: (agentId: string) => Router | undefined): () => void {
  return root.on(
    'agent/request',
    async ({ agent, signal }, next) => {
      const own = await next()
      const router = routerOf(agent.id)
      const to = await router?.choose(own, signal)
      if (!router || !to || isSameRoute(to, own)) return own
      const { reasoningEffort, ...rest } = own
      const level = router.effort(reasoningEffort, await effortsOf(root, to, signal))
      returnNextTime(agent, to, own)
      return { ...rest, provider: to.provider, model: to.model, ...(level && { reasoningEffort: level }) }
    },
    { prepend: true },
  )
}

/** For each agent: where its requests last went instead, and what they would have been. */
const detours = new WeakMap<Agent, { to: ModelRoute; own: LlmCallConfig }>()

/** It listens on the agent, so that a session whose goal has ended on a fallback goes back too. */
function returnNextTime(agent: Agent, to: ModelRoute, own: LlmCallConfig): void {
  const listens = detours.has(agent)
  detours.set(agent, { to, own })
  if (listens) return
  agent.ctx.on('agent/request', async (request, next) => {
    const [proposed, last] = [await next(), detours.get(request.agent)]
    return last && isSameRoute(proposed, last.to) ? last.own : proposed
  })
}
