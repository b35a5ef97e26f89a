import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { createUserMessage, type LlmFailure, type ReasoningEffortId } from '@deepseek-ai/dsh-llm'
import type { Usage } from '@rondo/workflow'
import { priced } from './prices.ts'

/** The least that OpenAI accepts. */
const PROBE_TOKENS = 16

export interface ModelRoute {
  provider: string
  model: string
}

export const nameOfRoute = ({ provider, model }: ModelRoute): string => `${provider}/${model}`
export const isSameRoute = (a: ModelRoute, b: ModelRoute): boolean => a.provider === b.provider && a.model === b.model

/** Sends a model one small request, with no retry. Gives why it failed, or undefined if it answered. */
export async function probeModel(
  ctx: Context,
  { provider, model }: ModelRoute,
  signal: AbortSignal,
  spend?: (usage: Usage) => void,
): Promise<LlmFailure | undefined> {
  const messages = [createUserMessage({ content: [{ type: 'text', text: 'Say OK.' }], source: { kind: 'user' } })]
  for await (const chunk of ctx.root.llm.stream({ provider, model, messages, maxTokens: PROBE_TOKENS, signal })) {
    if (chunk.type === 'usage') spend?.(priced(chunk.usage, { provider, model }, ctx.root.get('ownPrices')))
    if (chunk.type === 'finish' && 'failure' in chunk.reason) return chunk.reason.failure
  }
  return undefined
}

/** What a model offers, and the level that it runs at unless told otherwise. */
export interface Efforts {
  model: string
  levels: ReasoningEffortId[]
  preset: ReasoningEffortId | undefined
}

export async function effortsOf(ctx: Context, { provider, model }: ModelRoute, signal: AbortSignal): Promise<Efforts> {
  // A route that cannot be described fails in the request itself, with a better message.
  const info = await ctx.root.llm.resolveModelInfo(provider, model, signal).catch(() => undefined)
  return { model, levels: info?.reasoning?.efforts.map(({ id }) => id) ?? [], preset: info?.reasoning?.defaultEffort }
}

/**
 * Lets `choose` set the effort of each request of `agent` or, without one, of each request that has none. dsh fails a
 * request for a level that its model does not list.
 */
export function setEfforts(
  ctx: Context,
  choose: (efforts: Efforts) => ReasoningEffortId | undefined,
  agent?: Agent,
): void {
  ctx.on('agent/request', async (request, next) => {
    const config = await next()
    if (agent ? request.agent !== agent : config.reasoningEffort) return config
    const level = choose(await effortsOf(ctx, config, request.signal))
    return level ? { ...config, reasoningEffort: level } : config
  })
}
