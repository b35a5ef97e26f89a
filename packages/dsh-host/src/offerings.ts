import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-tools'

/** What the host has for an agent's children. */
export interface Offerings {
  /** The names of the agent's tools. */
  tools: string[]
  /** The model providers that are mounted. */
  providers: string[]
}

export function offeringsOf(agent: Agent): Offerings {
  const { ctx } = agent as Partial<Agent>
  const [tools, providers] = [ctx?.get('tools')?.schemas(agent) ?? [], ctx?.get('llm')?.listProviders() ?? []]
  return { tools: tools.map(({ name }) => name), providers: providers.map(({ id }) => id) }
}
