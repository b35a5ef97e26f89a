import type { Agent } from '@deepseek-ai/dsh-agent'
import { createUserMessage } from '@deepseek-ai/dsh-llm'
import { describeFailure } from '../model-failure.ts'

/** The least that OpenAI accepts. */
const MAX_TOKENS = 16

/** Sends the agent's model one small request, with no retry. Gives why it failed, or undefined if it answered. */
export async function pingModel({ ctx, options }: Agent, signal: AbortSignal): Promise<string | undefined> {
  const { provider = '', model = '' } = options
  const messages = [createUserMessage({ content: [{ type: 'text', text: 'Say OK.' }], source: { kind: 'user' } })]
  for await (const chunk of ctx.root.llm.stream({ provider, model, messages, maxTokens: MAX_TOKENS, signal })) {
    if (chunk.type === 'finish' && 'failure' in chunk.reason) return describeFailure(chunk.reason.failure)
  }
  return undefined
}
