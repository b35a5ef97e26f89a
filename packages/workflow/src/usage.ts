import { z } from 'zod'
import { describeDollars, digits } from './text.ts'

const tokens = z.number().nonnegative()

/** The schema of {@link Usage}. */
export const UsageShape = z.object({
  inputTokens: tokens,
  outputTokens: tokens,
  cacheReadTokens: tokens,
  cacheWriteTokens: tokens,
  /** At list prices, or the user's own. Present only if tokens were spent and every one has a known price. */
  costUsd: tokens.optional(),
  /** How many of the tokens are an estimate, because no count of them was reported. Absent if none are. */
  estimatedTokens: tokens.optional(),
  /** The fallback models that some of the tokens went to. Absent if there are none. */
  fallbacks: z.array(z.string()).optional(),
})

/** Tokens that were spent. The four counts do not overlap. */
export type Usage = z.infer<typeof UsageShape>

export const NO_USAGE: Readonly<Usage> = Object.freeze({
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
})

/** The error of a run that stopped because it had a budget and could not count against it. */
export const UNMETERED =
  "The budget cannot be kept, because this run's agents do not report all the tokens that they spend. Go on without one."

export function addUsage(total: Usage, more: Partial<Usage>): Usage {
  const sum: Usage = {
    inputTokens: total.inputTokens + (more.inputTokens ?? 0),
    outputTokens: total.outputTokens + (more.outputTokens ?? 0),
    cacheReadTokens: total.cacheReadTokens + (more.cacheReadTokens ?? 0),
    cacheWriteTokens: total.cacheWriteTokens + (more.cacheWriteTokens ?? 0),
  }
  const cost = costOf(total) + costOf(more)
  if (cost > 0 || (cost === 0 && totalTokens(sum) > 0)) sum.costUsd = cost
  const estimated = (total.estimatedTokens ?? 0) + (more.estimatedTokens ?? 0)
  if (estimated > 0) sum.estimatedTokens = estimated
  if (total.fallbacks ?? more.fallbacks)
    sum.fallbacks = [...new Set([total.fallbacks ?? [], more.fallbacks ?? []].flat())]
  return sum
}

/** What the running total `now` has beyond `before`. A total that is older has nothing. */
export function usageSince(before: Usage, now: Usage): Usage {
  const more = (name: Exclude<keyof Usage, 'fallbacks'>) => Math.max(0, (now[name] ?? 0) - (before[name] ?? 0))
  return {
    inputTokens: more('inputTokens'),
    outputTokens: more('outputTokens'),
    cacheReadTokens: more('cacheReadTokens'),
    cacheWriteTokens: more('cacheWriteTokens'),
    ...(more('costUsd') > 0 && { costUsd: more('costUsd') }),
    ...(more('estimatedTokens') > 0 && { estimatedTokens: more('estimatedTokens') }),
    ...(now.fallbacks && { fallbacks: now.fallbacks }),
  }
}

/** For projections. */
export function scaleUsage(usage: Usage, factor: number): Usage {
  const amounts = Object.entries(usage).filter((entry): entry is [string, number] => typeof entry[1] === 'number')
  return { ...NO_USAGE, ...Object.fromEntries(amounts.map(([name, amount]) => [name, amount * factor])) }
}

/** NaN, which spoils any sum, for tokens that have no price. */
const costOf = (usage: Partial<Usage>): number => usage.costUsd ?? (totalTokens(usage) === 0 ? 0 : NaN)

export function totalTokens(usage: Partial<Usage>): number {
  const { inputTokens = 0, outputTokens = 0, cacheReadTokens = 0, cacheWriteTokens = 0 } = usage
  return inputTokens + outputTokens + cacheReadTokens + cacheWriteTokens
}

/** `estimated`, or `1,200 estimated` if only some of the tokens are. Empty if all were reported. */
export function describeEstimate(usage: Usage): string {
  const { estimatedTokens: estimated } = usage
  if (!estimated) return ''
  return estimated < totalTokens(usage) ? `${digits(estimated)} estimated` : 'estimated'
}

/** `1,250,000 tokens (900,000 cached, $0.42)`. */
export function describeUsage(usage: Usage): string {
  const { cacheReadTokens: cached, costUsd: cost } = usage
  const details = [
    describeEstimate(usage),
    cached > 0 && `${digits(cached)} cached`,
    cost && describeDollars(cost),
  ].filter(Boolean)
  return `${digits(totalTokens(usage))} tokens${details.length > 0 ? ` (${details.join(', ')})` : ''}`
}
