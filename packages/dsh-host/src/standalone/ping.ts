import type { Agent } from '@deepseek-ai/dsh-agent'
import { describeFailure } from '../model-failure.ts'
import { probeModel } from '../models.ts'

/** Sends the agent's model one small request, with no retry. Gives why it failed, or undefined if it answered. */
export async function pingModel({ ctx, options }: Agent, signal: AbortSignal): Promise<string | undefined> {
  const { provider = '', model = '' } = options
  const failure = await probeModel(ctx, { provider, model }, signal)
  return failure && describeFailure(failure)
}
