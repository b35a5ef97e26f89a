import { RequestError } from '@agentclientprotocol/sdk/unstable'
import { sleepMachine, until } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { readFailure } from '../src/failures.ts'
import { call, startAcpHost } from './harness.ts'

const HOUR = 3_600_000
const limit = ms => [-32003, "You've hit your limit", { poolId: 'plan', resetsAt: new Date(Date.now() + ms) }]
const waitsUntil = (host, run) => host.ctx.workflowEngine.progress(run.id)?.running[0]?.waitsUntil

test.each([
  [-32003, 'Quota exceeded', { resetsAt: '2125-01-02T03:00:00.000Z' }],
  [-32603, 'Internal error', { errorKind: 'rate_limit', rateLimit: { status: 'rejected', resetsAt: 4_891_460_400 } }],
  [-32603, "Internal error: You've hit your limit · resets 3am (UTC)", undefined],
  [-32003, "You've hit your usage limit. Try again at 3:45 PM.", undefined],
])('the error %i "%s" %j is a quota with a reset', (code, message, data) => {
  const failure = readFailure(new RequestError(code, message, data))
  expect(failure).toMatchObject({ code: 'QUOTA', providerRetryAfterMs: expect.any(Number) })
})

test.each([
  ['that says when it resets', () => limit(5 * HOUR), 5 * HOUR],
  ["of Gemini's, which does not say", () => [429, 'Rate limit exceeded. Try again later.'], HOUR / 6],
])("a subscription's limit %s is waited out in the same session", async (_, fail, ms) => {
  const host = await startAcpHost({ config: { outageWaitMs: 0 } })
  const run = host.start(`return ${call([[{ fail: fail() }], [{ say: 'done' }]])}`)
  expect((await until(() => waitsUntil(host, run))) - Date.now()).toBeGreaterThan(ms - 60_000)
  sleepMachine(ms + 1000)
  expect(await run.result).toMatchObject({ value: 'done', failures: [], agentsStarted: 1 })
})

test('a weekly limit stops the run, and says when to come back', async () => {
  const host = await startAcpHost()
  expect(await host.run(`return ${call([[{ fail: limit(72 * HOUR) }]])}`)).toMatchObject({
    errorCode: 'PROVIDER_UNAVAILABLE',
    error: expect.stringMatching(/asked again at \d{4}-\d\d-\d\d \d\d:\d\d/),
    failures: [],
  })
})
