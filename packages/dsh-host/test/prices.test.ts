import { readFileSync } from 'node:fs'
import { createRequire, findPackageJSON } from 'node:module'
import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { CATALOG_DATE, maxOutputOf } from '../src/catalog.ts'
import { settingsModelFor } from '../src/family.ts'
import { describePrice, priced, PRICES_DATE, uncachedCost } from '../src/prices.ts'

afterEach(() => vi.useRealTimers())

const deepseek = model => ({ provider: 'deepseek-official', model })
const NONE = { inputTokens: 0, outputTokens: 0 }
const ratesOf = (route, own?) =>
  ['cacheReadTokens', 'inputTokens', 'outputTokens'].map(kind =>
    Number((priced({ ...NONE, [kind]: 1000 }, route, own).costUsd * 1000).toFixed(6)),
  )

// From api-docs.deepseek.com: cached, in and out.
test.each([
  ['deepseek-flash', '15:00', [0.003, 0.15, 0.6]],
  ['deepseek-flash', '02:00', [0.006, 0.3, 1.2]],
  ['deepseek-v4-flash', '15:00', [0.003, 0.15, 0.6]],
  ['deepseek-v4-pro', '15:00', [0.022, 0.66, 1.98]],
  ['deepseek-v4-pro', '07:00', [0.044, 1.32, 3.96]],
  // The request may have begun in the peak, or may end in it.
  ['deepseek-flash', '10:15', [0.006, 0.3, 1.2]],
  ['deepseek-flash', '00:45', [0.006, 0.3, 1.2]],
])("%s at %s UTC costs what DeepSeek's price list says", (model, time, rates) => {
  vi.useFakeTimers({ now: new Date(`2027-01-05T${time}Z`) })
  expect(ratesOf(deepseek(model))).toEqual(rates)
})

test('a long prompt has the price of its tier', () => {
  const cost = inputTokens => priced({ ...NONE, inputTokens }, { provider: 'openai', model: 'gpt-5.4' }).costUsd
  expect([cost(100_000), cost(300_000)]).toEqual([0.25, 1.5])
})

test("a newer model has its own price or none, and never its family's", () => {
  expect(ratesOf({ provider: 'anthropic', model: 'claude-opus-5-5' })).toEqual([0.2, 4, 20])
  expect(uncachedCost({ provider: 'anthropic', model: 'claude-opus-9' }, 1, 1)).toBeUndefined()
  expect(maxOutputOf({ provider: 'anthropic', model: 'claude-opus-9' })).toBe(128_000)
  expect(priced({ ...NONE, inputTokens: 9 }, { provider: 'openrouter', model: 'openrouter/auto' }).costUsd ?? 0).toBe(0)
})

test("the user's price holds, and only the user can make a model free", () => {
  const own = new Map([
    ['deepseek-official/deepseek-flash', { input: 1, output: 2, cacheRead: 0.5, cacheWrite: 1 }],
    ['local', { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 }],
  ])
  expect(ratesOf(deepseek('deepseek-flash'), own)).toEqual([0.5, 1, 2])
  expect(describePrice(deepseek('deepseek-flash'), own)).toBe('$1 in and $2 out for a million tokens, by --price')
  const local = { provider: 'custom', model: 'local' }
  expect([uncachedCost(local, 9, 9, own), uncachedCost(local, 9, 9)]).toEqual([0, undefined])
})

test('the dates are those of the installed catalogs', () => {
  const read = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'))
  const { version } = read(findPackageJSON('@pydantic/genai-prices', import.meta.url))
  // After an upgrade, `npm view @pydantic/genai-prices time` gives the date.
  expect([version, PRICES_DATE]).toEqual(['0.1.13', '2026-10-15'])
  const pi = findPackageJSON(
    '@earendil-works/pi-ai',
    createRequire(import.meta.url).resolve('@deepseek-ai/dsh-llm-pi-ai'),
  )
  expect(read(pi, '../dist/providers/data/.manifest.json').generatedAt.slice(0, 10)).toBe(CATALOG_DATE)
})

const LISTED = `claude-haiku-4-5 claude-haiku-4-5-20251001 claude-opus-4-8 claude-opus-5 claude-sonnet-5 gpt-4o gpt-5.5
  gpt-5.5-pro gpt-5.6-sol o3 o4-mini gemini-2.5-pro gemini-3.1-pro-preview gemini-3.6-flash gemini-flash-latest
  google/gemini-3.5-flash google/gemma-4-31b-it openrouter/auto`.split(/\s+/)

test.each([
  ['claude-opus-5-5', 'claude-opus-5'],
  // Its own line thinks in an older way.
  ['claude-haiku-5-5', 'claude-opus-5'],
  ['claude-haiku-4-6', 'claude-haiku-4-5'],
  ['gpt-6-sol', 'gpt-5.6-sol'],
  ['gpt-6-astra', 'gpt-5.5'],
  ['gpt-4o-2025-01-01', 'gpt-4o'],
  ['ft:gpt-4o-2024-08-06:acme:pro-5:9x7', 'gpt-4o'],
  ['o5-mini', 'o4-mini'],
  ['gemini-4-pro', 'gemini-3.1-pro-preview'],
  ['google/gemini-4-flash', 'google/gemini-3.5-flash'],
  ['newcomer/one', 'openrouter/auto'],
  ['gemini-pro-latest', 'gemini-3.1-pro-preview'],
  ['sonnet', undefined],
  ['claude-nope', undefined],
])('%s has the settings of %s', (id, like) => expect(settingsModelFor(id, LISTED)).toBe(like))
