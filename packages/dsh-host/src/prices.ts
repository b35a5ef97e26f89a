import { readFileSync } from 'node:fs'
import { createRequire, findPackageJSON } from 'node:module'
import { join } from 'node:path'
import type { TokenUsage } from '@deepseek-ai/dsh-llm'
import { addUsage, NO_USAGE, totalTokens, type Usage } from '@rondo/workflow'

/** Dollars for a million tokens. */
interface Rates {
  input: number
  output: number
  cacheRead: number
  cacheWrite: number
}
type Price = Rates & { tiers?: (Rates & { inputTokensAbove: number })[] }

interface Listing {
  cost: Price
  maxTokens?: number
  api?: string
  compat?: { forceAdaptiveThinking?: boolean }
}

interface Route {
  provider: string
  model: string
}

const catalogs = new Map<string, Map<string, Listing>>()

/**
 * dsh's adapters do not say what a model costs, but the library under one of them ships a catalog that does. If that
 * moves or changes its shape, prices are unknown and runs report no cost.
 */
function readCatalog(provider: string): Map<string, Listing> {
  try {
    const adapter = createRequire(import.meta.url).resolve('@deepseek-ai/dsh-llm-pi-ai')
    const manifest = findPackageJSON('@earendil-works/pi-ai', adapter) ?? ''
    const name = encodeURIComponent(provider === 'deepseek-official' ? 'deepseek' : provider)
    const text = readFileSync(join(manifest, '..', 'dist/providers/data', `${name}.json`), 'utf8')
    const byApi = Object.values(JSON.parse(text) as Record<string, Record<string, Listing>>)
    return new Map(byApi.flatMap(models => Object.entries(models)))
  } catch {
    return new Map() // The route is the user's own.
  }
}

function listingOf({ provider, model }: Route): Listing | undefined {
  let catalog = catalogs.get(provider)
  if (!catalog) catalogs.set(provider, (catalog = readCatalog(provider)))
  return catalog.get(model)
}

/** The most tokens that the catalog says an answer of this model can have. */
export const maxOutputOf = (route: Route): number | undefined => listingOf(route)?.maxTokens

/** By effort, the tokens that the adapter lets an older Claude model think for, on top of a request's limit on output. */
const THINKING: Partial<Record<string, number>> = { off: 0, minimal: 1024, low: 2048, medium: 8192 }
const MOST_THINKING = 16_384

export function thinkingAllowanceOf(route: Route, effort = 'off'): number {
  const { api, compat } = listingOf(route) ?? {}
  const fixed = api === 'anthropic-messages' ? !compat?.forceAdaptiveThinking : api === 'bedrock-converse-stream'
  return fixed ? (THINKING[effort] ?? MOST_THINKING) : 0
}

/** The tokens of one request, with their cost if the model's list price is known. */
export function priced(tokens: TokenUsage, route: Route): Usage {
  const usage = addUsage(NO_USAGE, tokens)
  const price = listingOf(route)?.cost
  if (!price) return usage
  const prompt = totalTokens(usage) - usage.outputTokens
  const rates = price.tiers?.findLast(tier => prompt > tier.inputTokensAbove) ?? price
  const perMillion =
    usage.inputTokens * rates.input +
    usage.outputTokens * rates.output +
    usage.cacheReadTokens * rates.cacheRead +
    usage.cacheWriteTokens * rates.cacheWrite
  return Number.isNaN(perMillion) ? usage : { ...usage, costUsd: perMillion / 1e6 }
}

/**
 * The most that a request of this size can cost. Undefined if the model has no price, or is listed at nothing, as
 * those of subscriptions and of routers are.
 */
export function uncachedCost(route: Route, prompt: number, outputTokens: number): number | undefined {
  const ways = [{ inputTokens: prompt }, { inputTokens: 0, cacheWriteTokens: prompt }]
  const most = Math.max(...ways.map(way => priced({ ...way, outputTokens }, route).costUsd ?? 0))
  return most > 0 ? most : undefined
}

/** What a typical request to a model costs, for comparing models. Undefined if its list price is not known. */
export function typicalCost(provider: string, model: string): number | undefined {
  return priced({ inputTokens: 10_000, outputTokens: 1000 }, { provider, model }).costUsd
}
