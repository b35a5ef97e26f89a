import { callTool, never, until } from '@rondo/testkit'
import { createEnvironment, digits, totalTokens } from '@rondo/workflow'
import { expect, test } from 'vitest'
import { StoredRuns } from '../src/stored.ts'
import { holdsTheBound } from './budget-bound.ts'
import { code, journaled } from './harness.ts'

const usage = { input: 9000, output: 1000 }
const step = callTool('read', { file_path: 'none' })
const steps =
  n =>
  ({ exchanges }) => ({ ...(exchanges.length + 1 < n ? step : { text: 'ok' }), usage })
const fanOut = n => `return pipeline(Array.from({ length: ${n} }, (_, i) => 'p' + i), p => agent(p))`
const wide = { maxConcurrentAgents: 32 }

test('a bill passes its budget by a tenth or one request at most', () => holdsTheBound(2))

test('32 long tasks under a budget of 100k spend no more, and the message has the true figure', async () => {
  const host = await journaled({ model: steps(Infinity), config: wide })
  const run = await host.attempt(fanOut(32), { budget: 100_000 })
  const billed = host.model.requests.length * 10_000
  expect(billed).toBeGreaterThanOrEqual(90_000)
  expect(billed).toBeLessThanOrEqual(100_000)
  expect(run).toMatchObject({ errorCode: 'BUDGET_EXHAUSTED', failures: [] })
  expect(run.error).toContain(`the run has spent ${digits(billed)} tokens`)
})

test('a budget goes to finishing agents before it goes to starting more, and a larger one goes on', async () => {
  const host = await journaled({ model: steps(3), config: { maxConcurrentAgents: 8 } })
  const first = await host.attempt(fanOut(8), { budget: 100_000 })
  expect(host.store.list()).toMatchObject([{ status: 'stopped', budget: 100_000, agents: { done: 3 } }])
  const sent = host.model.requests.length
  expect(await host.resume(first, fanOut(8))).toMatchObject({ errorCode: 'BUDGET_EXHAUSTED' })
  expect(host.model.requests).toHaveLength(sent)
  const second = await host.resume(first, fanOut(8), { budget: 1e6 })
  expect([second.value.length, second.agentsReused]).toEqual([8, 3])
  expect(totalTokens(second.usage)).toBe(host.model.requests.length * 10_000)
})

test.each([1e6, { usd: 1 }])(
  'a run that is well under its budget of %j has all its requests in flight at once',
  async budget => {
    const model = () => until(() => host.model.requests.length === 12).then(() => 'ok')
    const host = await journaled({ model, config: wide })
    expect((await host.attempt(fanOut(12), { budget })).value).toHaveLength(12)
  },
)

test('an answer that outgrows its room is paid for and asked for again, and its agent does not fail', async () => {
  const model = async ({ prompt, body }) => {
    await until(() => host.model.requests.length >= 2)
    const output = Math.min(20_000, body.max_tokens)
    return { text: prompt, usage: { input: 1000, output }, ending: output < 20_000 ? 'length' : undefined }
  }
  const host = await journaled({ model })
  const run = await host.attempt(fanOut(2), { budget: 200_000 })
  expect(run).toMatchObject({ value: ['p0', 'p1'], failures: [], usage: { outputTokens: 56_384 } })
})

test('an answer that ends short of its cap is not thrown away, but continued', async () => {
  const model = ({ last }) =>
    last.text.includes('limit on output')
      ? ' and half'
      : until(() => host.model.requests.length >= 2).then(() => ({ text: 'Half', ending: 'length' }))
  const host = await journaled({ model })
  expect([(await host.attempt(fanOut(2), { budget: 200_000 })).value, host.model.requests.length]).toEqual([
    ['Half and half', 'Half and half'],
    4,
  ])
})

test('a budget that is too small for one request says so, and records what would do', async () => {
  const host = await journaled({ model: () => 'ok' })
  const run = await host.attempt(fanOut(1), { budget: 50 })
  expect(run.error).toMatch(
    /^The budget of 50 tokens is too small for even one request, which needs about [\d,]+ tokens\.$/,
  )
  expect(host.model.requests).toEqual([])
  const [{ budget }] = new StoredRuns(createEnvironment(), host.root).nextSteps(run.id)
  expect((await host.resume(run, fanOut(1), { budget })).value).toEqual(['ok'])
})

test.each(['deepseek', 'pi-ai'])(
  'where a server reports no usage to %s, an estimate holds the limit and is called one',
  async adapter => {
    const host = await journaled({ adapter, model: () => ({ ...step, unmetered: true }) })
    const run = await host.attempt(fanOut(2), { budget: 20_000 })
    const billed = host.model.requests.reduce((sum, { sent }) => sum + sent.length / 4, 0)
    expect(billed).toBeGreaterThan(10_000)
    expect(billed).toBeLessThan(20_000)
    expect(run.usage.estimatedTokens).toBe(totalTokens(run.usage))
    expect(run.error).toContain(`${digits(totalTokens(run.usage))} tokens (estimated`)
  },
)

test('a compaction that is billed and fails is counted', async () => {
  const model = ({ headers, exchanges }) => {
    if (headers['x-deepseek-harness-compact']) return { text: 'Half a summ', ending: 'length', usage }
    if (exchanges.length < 2) return { ...callTool('bash', { command: 'seq 2000', description: 'Count' }), usage }
    return { status: 400, message: "This model's maximum context length is 1000 tokens." }
  }
  const host = await journaled({ model, rows: { 'token-meter': {}, 'compaction-basic': {} } })
  const run = await host.attempt(fanOut(1))
  const compactions = host.model.requests.filter(({ headers }) => headers['x-deepseek-harness-compact']).length
  expect([compactions > 0, run.value, totalTokens(run.usage)]).toEqual([true, [null], (2 + compactions) * 10_000])
})

test('a live run shows its queue and its tokens so far, and a request that is cut off counts', async () => {
  const model = ({ exchanges }) => (exchanges[0] ? { text: 'Half', ending: 'stall' } : { ...step, usage })
  const host = await journaled({ model, config: { maxConcurrentAgents: 1 } })
  let heard = false
  host.ctx.on('session/event', (_, { data }) => void (heard ||= data.chunk?.text === 'Half'))
  const [run, runs] = [host.start(fanOut(3)), new StoredRuns(createEnvironment(), host.root)]
  await until(() => heard && runs.list()[0].agents.queued && runs.list()[0].usage.inputTokens)
  const summary = { status: 'running', agents: { queued: 2, running: 1 }, usage: { inputTokens: 9000 } }
  expect(runs.list()).toMatchObject([summary])
  expect(runs.read(run.id)).toMatchObject({ summary, calls: [{ state: 'running', usage: { inputTokens: 9000 } }] })
  await run.dispose()
  const { usage: total } = await run.result
  expect(totalTokens(total) - total.estimatedTokens).toBe(10_000)
  expect(runs.read(run.id)).toMatchObject({ summary: { usage: total }, calls: [{ usage: total }] })
})

test('a budget in dollars stops before any request to a model that has no price', async () => {
  const host = await journaled({ model: steps(1) })
  const script = `await agent('a'); return agent('b', { model: 'unlisted' })`
  const run = await host.attempt(script, { budget: { usd: 5 } })
  expect(run).toMatchObject({
    errorCode: 'PRICE_UNKNOWN',
    error: expect.stringContaining('deepseek-official/unlisted'),
  })
  expect([host.model.requests.length, host.store.list()]).toMatchObject([
    1,
    [{ status: 'stopped', budget: null, budgetUsd: 5 }],
  ])
  expect((await host.resume(run, script, { budget: 1e6 })).value).toBe('ok')
  for (const limits of [{ budget: { usd: 0 } }, { budget: {} }, { budget: NaN }, { deadline: NaN }]) {
    expect(() => host.start(script, limits)).toThrow(code('INVALID_ARGUMENT'))
  }
})

test('a deadline stops a run whose agent would never end, and a resume goes on', async () => {
  let answers = false
  const host = await journaled({ model: () => (answers ? 'ok' : never()) })
  const run = await host.attempt(fanOut(1), { deadline: Date.now() + 100 })
  expect([run.errorCode, run.failures, host.store.list()[0].status]).toEqual(['DEADLINE_REACHED', [], 'stopped'])
  answers = true
  expect((await host.resume(run, fanOut(1))).value).toEqual(['ok'])
})

test('a run inside another stops at its own budget, and the outer goes on and counts it', async () => {
  const host = await journaled({
    model: ({ prompt, ...rest }) => (prompt === 'outer' ? inner.then(() => 'ok') : steps(Infinity)(rest)),
  })
  let inner
  host.ctx.on('workflow/agent-start', (_, { label, childId }) => {
    if (label === 'outer')
      inner = host.start(fanOut(4), { parent: host.ctx.agents.get(childId), budget: 35_000 }).result
  })
  expect(await host.attempt(`return agent('outer')`, { budget: 1e6 })).toMatchObject({
    value: 'ok',
    usage: { outputTokens: expect.closeTo(3000, -2) },
  })
  expect(totalTokens((await inner).usage)).toBe(30_000)
})
