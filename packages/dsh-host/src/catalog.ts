// dsh's adapters say little of a model, but the library under one of them ships a catalog that says more.
import { readFileSync } from 'node:fs'
import { createRequire, findPackageJSON } from 'node:module'
import { join } from 'node:path'
import { isCurrent, settingsModelFor } from './family.ts'

/** Dollars for a million tokens. */
export interface Rates {
  input: number
  output: number
  cacheRead: number
  cacheWrite: number
}

interface Listing {
  cost: Rates & { tiers?: (Rates & { inputTokensAbove: number })[] }
  maxTokens?: number
  api?: string
  compat?: { forceAdaptiveThinking?: boolean }
}

export interface Route {
  provider: string
  model: string
}

/** When the catalog of the installed pi-ai was made. */
export const CATALOG_DATE = '2026-07-25'

const catalogs = new Map<string, Map<string, Listing>>()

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

function catalogOf(provider: string): Map<string, Listing> {
  let catalog = catalogs.get(provider)
  if (!catalog) catalogs.set(provider, (catalog = readCatalog(provider)))
  return catalog
}

export const listedCost = ({ provider, model }: Route): Listing['cost'] | undefined =>
  catalogOf(provider).get(model)?.cost

/** Whether the provider is likely to serve this model. A price does not tell, since retired models keep theirs. */
export const isServed = ({ provider, model }: Route): boolean => isCurrent(model, [...catalogOf(provider).keys()])

/** The listing whose settings a model has, which for a newer one is that of its nearest kin. */
function settingsOf({ provider, model }: Route): Listing | undefined {
  const catalog = catalogOf(provider)
  return catalog.get(model) ?? catalog.get(settingsModelFor(model, [...catalog.keys()]) ?? '')
}

/** The most tokens that an answer of this model can have. */
export const maxOutputOf = (route: Route): number | undefined => settingsOf(route)?.maxTokens

/** By effort, the tokens that the adapter lets an older Claude model think for, on top of a request's limit on output. */
const THINKING: Partial<Record<string, number>> = { off: 0, minimal: 1024, low: 2048, medium: 8192 }
const MOST_THINKING = 16_384

export function thinkingAllowanceOf(route: Route, effort = 'off'): number {
  const { api, compat } = settingsOf(route) ?? {}
  const fixed = api === 'anthropic-messages' ? !compat?.forceAdaptiveThinking : api === 'bedrock-converse-stream'
  return fixed ? (THINKING[effort] ?? MOST_THINKING) : 0
}
