import { once } from 'node:events'
import { createServer } from 'node:net'
import { FailureStreak } from '@rondo/children'
import { callTool, never, sleep, startLeanHost, until } from '@rondo/testkit'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'

const fanOut = n => `return pipeline(Array.from({ length: ${n} }, (_, i) => 'item ' + i), p => agent(p))`

const start = (model, config, adapter) => startLeanHost({ adapter, model, config })

// Waits are a tenth as long here. packages/children tests their real lengths, and each adapter's own errors.
const { decide } = FailureStreak.prototype
let hurry
beforeEach(() => {
  hurry = vi.spyOn(FailureStreak.prototype, 'decide').mockImplementation(function (...args) {
    const decision = decide.apply(this, args)
    return { ...decision, ms: decision.ms / 10 }
  })
})
afterEach(() => hurry.mockRestore())

test.each(['deepseek', 'pi-ai'])(
  'with %s, HTTP 401 ends the run with its reason, and the script sees no null',
  async adapter => {
    const host = await start(() => ({ status: 401, message: 'Bad key' }), {}, adapter)
    const result = await host.run(`await pipeline([1, 2, 3, 4], n => agent('p' + n), answer => log('saw ' + answer))`)
    expect(result).toMatchObject({ stopReason: 'error', errorCode: 'PROVIDER_UNAVAILABLE', failures: [] })
    expect(result.error).toMatch(/401.*Bad key/)
    expect(host.seen('log')).toEqual([])
  },
)

test('when the quota runs out, nothing new starts and running children finish', async () => {
  const host = await start(
    async ({ prompt }) => {
      if (prompt === 'item 2') return { status: 429, message: 'You exceeded your current quota' }
      if (prompt === 'item 0') await until(() => host.seen('agent-end').length === 2)
      return 'ok'
    },
    { maxConcurrentAgents: 2 },
  )
  expect(await host.run(fanOut(10))).toMatchObject({
    errorCode: 'PROVIDER_UNAVAILABLE',
    agentsStarted: 3,
    failures: [],
  })
  expect(host.seen('agent-end').map(({ label, outcome }) => `${label} ${outcome}`)).toEqual([
    'item 1 completed',
    'item 2 cancelled',
    'item 0 completed',
  ])
})

test('a server that allows 4 requests at once gets all 40 items of two runs done, with few refusals', async () => {
  let [inFlight, refused] = [0, 0]
  const host = await start(async () => {
    if (inFlight === 4) return (refused++, { status: 429, headers: { 'retry-after': '1' } })
    inFlight++
    await sleep(30)
    inFlight--
    return 'ok'
  })
  const results = await Promise.all([host.run(fanOut(20)), host.run(fanOut(20))])
  expect(results.flatMap(result => result.value)).toEqual(Array(40).fill('ok'))
  expect(refused).toBeLessThan(50)
  expect(host.seen('log')).toContainEqual(expect.stringMatching(/^waiting .* RATE_LIMIT/))
})

test.each(['deepseek', 'pi-ai'])(
  'with %s, a child that meets a server error or a cut stream goes on from where it was',
  async adapter => {
    const troubles = [{ status: 503 }, { text: 'Half', ending: 'cut' }]
    const host = await start(
      ({ exchanges }) =>
        exchanges.length
          ? (troubles.shift() ?? 'done')
          : callTool('bash', { command: 'echo x >> log', description: 'Append' }),
      {},
      adapter,
    )
    const { value, agentsStarted } = await host.run(`return [await agent('a'), (await exec('cat log')).stdout]`)
    expect([value, agentsStarted]).toEqual([['done', 'x\n'], 1])
  },
)

test('errors that outlast the wait are an outage, and waiting is neither silence nor a timeout', async () => {
  hurry.mockRestore()
  const host = await start(() => ({ status: 503 }), { outageWaitMs: 1500, childIdleMs: 700 })
  const result = await host.run(`await parallel([() => agent('a'), () => agent('b', { timeoutMs: 1000 })])`)
  expect(result).toMatchObject({ errorCode: 'PROVIDER_UNAVAILABLE', failures: [] })
})

test('a request that the provider rejects is that child’s failure, with the reason', async () => {
  const host = await start(({ prompt }) => (prompt === 'item 1' ? { status: 400, message: 'Unacceptable' } : 'ok'))
  const { value, failures } = await host.run(fanOut(3))
  expect(value).toEqual(['ok', null, 'ok'])
  expect(failures).toMatchObject([{ code: 'INVALID_REQUEST', reason: expect.stringContaining('Unacceptable') }])
})

test('one request that keeps failing while the provider serves others is that child’s failure', async () => {
  const host = await startLeanHost({ model: ({ prompt }) => (prompt === 'item 1' ? { status: 500 } : 'ok') })
  expect(await host.run(fanOut(3))).toMatchObject({ value: ['ok', null, 'ok'], failures: [{ code: 'SERVER' }] })
})

test('Retry-After is waited out where the adapter exposes it, and one past the limit is an outage at once', async () => {
  const times = []
  const host = await startLeanHost({
    model: ({ prompt }) => {
      if (prompt === 'tomorrow') return { status: 429, headers: { 'retry-after': '86400' } }
      return times.push(performance.now()) > 1 ? 'ok' : { status: 429, headers: { 'retry-after': '3' } }
    },
  })
  expect((await host.run(`return agent('soon')`)).value).toBe('ok')
  expect(times[1] - times[0]).toBeGreaterThan(290)
  expect((await host.run(`return agent('tomorrow')`)).errorCode).toBe('PROVIDER_UNAVAILABLE')
})

test('an address that has never answered is given up after three attempts', async () => {
  let connections = 0
  const server = createServer(socket => (connections++, socket.resetAndDestroy()))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const route = { apiKeyEnv: 'SCRIPTED_API_KEY', baseURL: `http://127.0.0.1:${server.address().port}` }
  const host = await startLeanHost({ model: () => 'unused', rows: { 'llm-deepseek': route } })
  const result = await host.run(fanOut(1)).finally(() => server.close())
  expect([result.errorCode, connections]).toEqual(['PROVIDER_UNAVAILABLE', 3])
})

test('cancelling a run whose children wait for a rate limit leaves the provider free for the next', async () => {
  const host = await startLeanHost({
    model: ({ prompt }) => (prompt === 'next' ? 'ok' : host.model.requests.length <= 4 ? { status: 429 } : never()),
  })
  const run = host.start(fanOut(4))
  await until(() => host.model.requests.length > 4)
  await sleep(100)
  await run.dispose()
  expect((await host.run(`return agent('next')`)).value).toBe('ok')
})
