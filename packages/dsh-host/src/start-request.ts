// A child's start and end, in the terms of `ctx.subagents`.
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { LlmFailure } from '@deepseek-ai/dsh-llm'
import type { SubagentProvider, SubagentRun, SubagentStartRequest } from '@deepseek-ai/dsh-subagent'
import { describeAgent } from './describe-agent.ts'

/** In dsh's template language. */
export const WORKING_DIRECTORY = 'Your working directory is {{cwd}}.'

interface StartTerms extends Pick<SubagentStartRequest, 'label' | 'signal' | 'outputSchema'> {
  parent: Agent
  prompt: string
  /** Is sent in place of the prompt, to a child whose conversation has that already. */
  followUp?: string
  /** They take the place of the host's persona where that can be, and otherwise go before the prompt. */
  instructions?: string
  provider?: string
  model?: string
  deny: readonly string[]
}

type Mutable<T> = { -readonly [K in keyof T]: T[K] }

export function startRequest({ capabilities }: SubagentProvider, terms: StartTerms): SubagentStartRequest {
  const { parent, label, signal, prompt, instructions, provider, model, outputSchema, deny } = terms
  // dsh reads a persona as a template, and has no way to escape its braces.
  const asPersona = instructions && capabilities.persona && !instructions.includes('{{')
  const text = terms.followUp ?? (instructions && !asPersona ? `${instructions}\n\nYour task:\n${prompt}` : prompt)
  const request: Mutable<SubagentStartRequest> = { parent, label, prompt: [{ type: 'text', text }], signal }
  if (provider || model) request.agentOptions = { ...(provider && { provider }), ...(model && { model }) }
  if (asPersona) request.persona = describeAgent(parent).cwd ? `${instructions}\n\n${WORKING_DIRECTORY}` : instructions
  if (outputSchema) request.outputSchema = outputSchema
  if (deny.length > 0) request.toolFilter = { deny }
  return request
}

/** The failure that ended a child. dsh's own children leave their result's `diagnostic` empty. */
export function lastFailure({ localAgent }: SubagentRun): LlmFailure | undefined {
  const end = localAgent?.session.events.findLast(event => event.type === 'turn/end')?.data.reason
  return end?.kind === 'error' ? end.error : undefined
}
