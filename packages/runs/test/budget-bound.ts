// The bound on a budget, held against a server's own bill. The quick and the long tests run different numbers of seeds.
import { callTool, sleep } from '@rondo/testkit'
import { totalTokens } from '@rondo/workflow'
import * as fc from 'fast-check'
import { expect } from 'vitest'
import { fuzzRuns, journaled } from './harness.ts'

/** Dollars for a token. The host is given them as its own, since the list price changes by the hour. */
const PRICE = { input: 0.14e-6, cached: 0.0028e-6, output: 0.28e-6 }
const OWN_PRICES = new Map([['deepseek-v4-flash', { input: 0.14, cacheRead: 0.0028, cacheWrite: 0, output: 0.28 }]])

const cases = fc.record({
  concurrency: fc.constantFrom(1, 2, 8, 32),
  tokens: fc.integer({ min: 1, max: 40 }).map(n => n * 10_000),
  inDollars: fc.boolean(),
  bytesPerToken: fc.constantFrom(3, 4, 5),
  /** Each list is gone through in turn: by agent, and then by request. */
  agents: fc.array(
    fc.record({ promptBytes: fc.constantFrom(10, 3000, 40_000), steps: fc.integer({ min: 1, max: 6 }) }),
    { minLength: 1, maxLength: 4 },
  ),
  requests: fc.array(
    fc.record({
      output: fc.constantFrom(20, 20, 500, 6000, 30_000),
      cachedPart: fc.constantFrom(0, 0.9),
      unmetered: fc.constantFrom(false, false, true),
      delayMs: fc.nat(20),
    }),
    { minLength: 1, maxLength: 12 },
  ),
})

const SCRIPT = `await pipeline(Array.from({ length: 400 }, (_, n) => args[n % args.length]), a => agent(a.steps + ' ' + 'x'.repeat(a.promptBytes)))`

export async function holdsTheBound(runs) {
  let serve
  const hosts = new Map()
  const property = fc.asyncProperty(
    cases,
    async ({ concurrency, tokens, inDollars, bytesPerToken, agents, requests }) => {
      const bills = []
      serve = async ({ prompt, exchanges, sent, body }) => {
        const { output: wanted, cachedPart, unmetered, delayMs } = requests[bills.length % requests.length]
        const input = Math.ceil(sent.length / bytesPerToken)
        const usage = { input, cached: Math.floor(input * cachedPart), output: Math.min(wanted, body.max_tokens) }
        const usd = (input - usage.cached) * PRICE.input + usage.cached * PRICE.cached + usage.output * PRICE.output
        bills.push({ tokens: input + usage.output, usd, unmetered })
        await sleep(delayMs)
        const answer = { text: 'y'.repeat(usage.output * bytesPerToken), usage, unmetered }
        if (usage.output < wanted) return { ...answer, ending: 'length' }
        return exchanges.length + 1 < parseInt(prompt)
          ? { ...answer, ...callTool('read', { file_path: 'none' }) }
          : answer
      }
      const config = { maxConcurrentAgents: concurrency }
      if (!hosts.has(concurrency)) {
        hosts.set(concurrency, await journaled({ model: request => serve(request), config }))
        hosts.get(concurrency).ctx.root.provide('ownPrices', OWN_PRICES)
      }
      const host = hosts.get(concurrency)
      const [unit, limit] = inDollars ? ['usd', tokens * PRICE.input] : ['tokens', tokens]
      const run = await host.attempt(SCRIPT, { args: agents, budget: inDollars ? { usd: limit } : limit })
      host.model.requests.length = 0

      const amounts = bills.map(bill => bill[unit])
      const billed = amounts.reduce((sum, amount) => sum + amount, 0)
      expect(run).toMatchObject({ errorCode: 'BUDGET_EXHAUSTED', failures: [] })
      expect(billed - limit).toBeLessThanOrEqual(Math.max(limit / 10, ...amounts))
      expect(host.store.read(run.id).summary.usage).toEqual(run.usage)
      if (bills.some(bill => bill.unmetered)) expect(run.error).toContain('estimated')
      else expect(inDollars ? (run.usage.costUsd ?? 0) : totalTokens(run.usage)).toBeCloseTo(billed, 9)
    },
  )
  await fc.assert(property, { ...fuzzRuns(runs), endOnFailure: true })
}
