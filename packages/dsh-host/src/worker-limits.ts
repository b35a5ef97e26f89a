import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-llm'
import type {} from '@deepseek-ai/dsh-shell'

/** What holds for an agent, and for a child on its model. Each is absent if it is not known. */
export interface WorkerLimits {
  /** In tokens. */
  contextWindow?: number
  /** How long a command may run unless it asks for longer, and the most that it can ask for. */
  commandMs?: { usual: number; most: number }
}

export async function limitsOf(agent: Agent, signal: AbortSignal): Promise<WorkerLimits> {
  const { ctx } = agent as Partial<Agent>
  const { provider, model } = agent.options
  if (!ctx || !provider || !model) return {}
  const info = await ctx.root
    .get('llm')
    ?.resolveModelInfo(provider, model, signal)
    .catch(() => undefined)
  // An agent of another program has no model here, and runs its commands by its own rules.
  if (!info) return {}
  const { timeoutMs: usual, maxTimeoutMs: most } =
    (ctx.get('shell') as { config?: { timeoutMs?: number; maxTimeoutMs?: number } } | undefined)?.config ?? {}
  return { contextWindow: info.context?.contextWindow, commandMs: usual && most ? { usual, most } : undefined }
}
