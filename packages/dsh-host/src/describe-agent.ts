import type { Agent } from '@deepseek-ai/dsh-agent'

/** Where an agent works and on what model, for the record of a run that it starts. */
export function describeAgent(agent: Agent): { sessionId: string; cwd?: string; model?: string } {
  const { provider, model } = agent.options
  const cwd = (agent as Partial<Agent>).session?.header.cwd
  return { sessionId: agent.id, cwd, model: provider && model && `${provider}/${model}` }
}

export function isSubagent(agent: Agent): boolean {
  return ((agent as Partial<Agent>).session?.header.delegationDepth ?? 0) > 0
}

/** The ids of the sessions above an agent's, nearest first, as far as they are open in its host. */
export function ancestorsOf(agent: Agent): string[] {
  const { ctx, session } = agent as Partial<Agent>
  const ids: string[] = []
  for (let id = session?.header.parentSession; id; id = ctx?.get('sessions')?.get(id)?.header.parentSession)
    ids.push(id)
  return ids
}
