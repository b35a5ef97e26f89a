import type { Agent } from '@deepseek-ai/dsh-agent'

/** Calls `disposed` when an agent is disposed of, alone or with its host. Gives the function that stops listening. */
export function onAgentDisposed(agent: Agent, disposed: () => void): () => void {
  let listening = true
  const release = (agent as Partial<Agent>).ctx?.effect(() => () => {
    if (listening) disposed()
  })
  return () => {
    listening = false
    void release?.()
  }
}
