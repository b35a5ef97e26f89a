// What tokens cost: the user's own price, or else that of Pydantic's genai-prices and of the adapter's older catalog.
// Where those leave a doubt, the higher price holds, since a budget in dollars is a limit.
import { createRequire } from 'node:module'
import type {} from '@deepseek-ai/cordis'
import type { TokenUsage } from '@deepseek-ai/dsh-llm'
import type * as Genai from '@pydantic/genai-prices'
import { addUsage, NO_USAGE, totalTokens, type Usage } from '@rondo/workflow'
import { CATALOG_DATE, listedCost, type Rates, type Route } from './catalog.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    ownPrices: OwnPrices
  }
}

/** By `provider/model` as dsh names it, or by a model's id alone. */
export type OwnPrices = ReadonlyMap<string, Rates>

/** The day on which the version of genai-prices in package.json was published. */
export const PRICES_DATE = '2026-10-15'

/** Their names there. It would take any route with `openai` in its name for OpenAI, a subscription's too. */
const PROVIDERS = new Map(
  Object.entries({
    'deepseek-official': 'deepseek',
    deepseek: 'deepseek',
    anthropic: 'anthropic',
    openai: 'openai',
    google: 'google',
    'google-vertex': 'google',
    openrouter: 'openrouter',
    'amazon-bedrock': 'aws',
    'azure-openai-responses': 'azure',
  }),
)

/** Some prices change by the hour, and a request is billed at some time between its start and its end. */
const PERIOD_MS = 20 * 60_000

interface Price {
  /** Undefined for the user's own. */
  date?: string
  ratesFor(promptTokens: number): Rates
}

const require = createRequire(import.meta.url)
const known = new Map<string, { period: number; prices: Price[] }>()

/** The prices that may hold now. */
function pricesOf(route: Route, own?: OwnPrices): Price[] {
  const name = `${route.provider}/${route.model}`
  const rates = own?.get(name) ?? own?.get(route.model)
  if (rates) return [{ ratesFor: () => rates }]
  const period = Math.floor(Date.now() / PERIOD_MS)
  let entry = known.get(name)
  if (entry?.period !== period) known.set(name, (entry = { period, prices: listPrices(route, period) }))
  return entry.prices
}

function listPrices(route: Route, period: number): Price[] {
  const providerId = PROVIDERS.get(route.provider)
  const found = [period - 1, period, period + 1].flatMap(each => {
    if (!providerId) return []
    // It is large, so it is loaded only once something has a price.
    const { calcPrice } = require('@pydantic/genai-prices') as typeof Genai
    return calcPrice({}, route.model, { providerId, timestamp: new Date((each + 0.5) * PERIOD_MS) }) ?? []
  })
  const prices = found.map(({ model_price: price }) => ({ date: PRICES_DATE, ratesFor: tiered(price) }))
  const cost = listedCost(route)
  // A price with a history is known to have replaced the older one.
  if (!cost || found.some(({ model }) => Array.isArray(model.prices))) return prices
  const ratesFor = (prompt: number) => cost.tiers?.findLast(tier => prompt > tier.inputTokensAbove) ?? cost
  return [...prices, { date: CATALOG_DATE, ratesFor }]
}

const tiered =
  (price: Genai.ModelPrice): Price['ratesFor'] =>
  prompt => {
    const rate = (key: string) => {
      const listed = price[`${key}_mtok`]
      return typeof listed === 'object'
        ? (listed.tiers.findLast(({ start }) => prompt > start)?.price ?? listed.base)
        : listed
    }
    const input = rate('input') ?? 0
    const [cacheRead = input, cacheWrite = input] = [rate('cache_read'), rate('cache_write')]
    return { input, output: rate('output') ?? 0, cacheRead, cacheWrite }
  }

function costAt(price: Price, usage: Usage): number {
  const rates = price.ratesFor(totalTokens(usage) - usage.outputTokens)
  const perMillion =
    usage.inputTokens * rates.input +
    usage.outputTokens * rates.output +
    usage.cacheReadTokens * rates.cacheRead +
    usage.cacheWriteTokens * rates.cacheWrite
  return perMillion / 1e6
}

/**
 * The tokens of one request, with their cost if the model's price is known. Those of subscriptions and of routers are
 * listed at nothing or less, so only the user can say that a model is free.
 */
export function priced(tokens: TokenUsage, route: Route, own?: OwnPrices): Usage {
  const usage = addUsage(NO_USAGE, tokens)
  const prices = pricesOf(route, own)
  const costUsd = Math.max(...prices.map(price => costAt(price, usage)))
  return costUsd > 0 || prices.some(({ date }) => !date) ? { ...usage, costUsd } : usage
}

/** The most that a request of this size can cost. Undefined if the model has no price. */
export function uncachedCost(route: Route, prompt: number, outputTokens: number, own?: OwnPrices): number | undefined {
  const ways = [{ inputTokens: prompt }, { inputTokens: 0, cacheWriteTokens: prompt }]
  const most = Math.max(...ways.map(way => priced({ ...way, outputTokens }, route, own).costUsd ?? -1))
  return most < 0 ? undefined : most
}

const TYPICAL = addUsage(NO_USAGE, { inputTokens: 10_000, outputTokens: 1000 })

/** What a typical request to a model costs, for comparing models. Undefined if its list price is not known. */
export const typicalCost = (provider: string, model: string): number | undefined =>
  priced(TYPICAL, { provider, model }).costUsd ?? (listedCost({ provider, model })?.input === 0 ? 0 : undefined)

/** A model's price now, and where that is from, for a person. */
export function describePrice(route: Route, own?: OwnPrices): string | undefined {
  if (priced(TYPICAL, route, own).costUsd === undefined) return undefined
  const [price] = pricesOf(route, own).toSorted((a, b) => costAt(b, TYPICAL) - costAt(a, TYPICAL))
  const { input, output } = price?.ratesFor(0) ?? {}
  const source = price?.date ? `as listed on ${price.date}` : 'by --price'
  return price && `$${input ?? 0} in and $${output ?? 0} out for a million tokens, ${source}`
}
