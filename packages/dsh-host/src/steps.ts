// Shows an agent's owner the tool calls of each step, and lets it have a word with the agent before the next.
import type { Agent } from '@deepseek-ai/dsh-agent'
import { hostNotice } from './between-turns.ts'
import { textOf } from './standalone/activity.ts'

/** dsh saves each long output to a new file, and names that in the result. */
const SAVED_OUTPUT = /(full output|result stored at): \S+/g

/** A tool call that has ended. */
export interface ToolExchange {
  tool: string
  /** JSON as the model wrote it, so it may be malformed. */
  input: string
  output: string
}

/**
 * Calls `review` before each step with the calls of the step before, which are none at the start of a turn. The agent
 * is told what that gives. Gives the way to stop.
 */
export function reviewSteps(agent: Agent, review: (calls: ToolExchange[]) => string | undefined): () => void {
  const calls = new Map<string, ToolExchange>()
  const listeners = [
    agent.ctx.on('session/event', ({ id }, { type, data }) => {
      if (id !== agent.id) return
      if (type === 'turn/end') calls.clear()
      else if (type === 'tool/call') calls.set(data.callId, { tool: data.name, input: data.arguments, output: '' })
      else if (type === 'tool/result') {
        const call = calls.get(data.message.source.callId)
        if (call) call.output = textOf(data.message.content[0].content).replace(SAVED_OUTPUT, '')
      }
    }),
    agent.ctx.on('agent/pre-step', async (proposed, next) => {
      if (proposed.agent !== agent) return next()
      const text = review([...calls.values()])
      calls.clear()
      const step = await next()
      return text && step.kind === 'enter' ? { ...step, messages: [...step.messages, hostNotice(text)] } : step
    }),
  ]
  return () => listeners.forEach(stop => stop())
}
