// Waits for quotas, and fallback models, through the library and dsh's real adapters.
import { priced } from '@rondo/dsh-host/prices'
import { callTool, scratch, sleepMachine, startModel, until } from '@rondo/testkit'
import { openRondo } from '@rondo/testkit/library'
import { expect, test } from 'vitest'

const HOUR = 3_600_000
const CLAUDE = 'anthropic/claude-sonnet-5'
const quota = hours => ({ status: 429, message: 'Daily limit', headers: { 'retry-after': String(hours * 3600) } })
const read = () => callTool('read', { file_path: 'a' })
const waitOf = run => until(() => run.progress()?.running[0]?.waitsUntil)

async function eventsOf(run, ...types) {
  return (await Array.fromAsync(run.events)).filter(({ type }) => types.includes(type))
}

/** One server stands in for DeepSeek and for Anthropic. */
async function open(script, options) {
  const model = await startModel(script)
  const env = { ANTHROPIC_API_KEY: 'scripted-secret', ANTHROPIC_BASE_URL: new URL(model.url).origin, ...options?.env }
  const rondo = await openRondo({ model, preset: 'worker-thread', cwd: scratch({ a: 'apple' }), ...options, env })
  return { rondo, requests: model.requests, asked: () => model.requests.map(request => request.model.split('-')[0]) }
}

test("a quota is waited for through a machine's sleep, with no request meanwhile and no timeout", async () => {
  let reset
  const { rondo, requests } = await open(() => (Date.now() < (reset ??= Date.now() + 5 * HOUR) ? quota(5) : 'ok'))
  const script = `const later = async () => { await exec('true'); return agent('b') }
    return Promise.all([agent('a', { timeoutMs: 800 }), later()])`
  const run = await rondo.start({ kind: 'workflow', script })
  await until(() => run.progress()?.running.filter(agent => agent.waitsUntil).length === 2)
  const [time, refused] = [await waitOf(run), requests.length]
  expect(Math.abs(time - reset)).toBeLessThan(60_000)
  sleepMachine(5 * HOUR + 60_000)
  expect(await run.result).toMatchObject({ status: 'completed', value: ['ok', 'ok'] })
  expect(requests.length).toBe(refused + 2)
  expect(await eventsOf(run, 'wait')).toContainEqual(
    expect.objectContaining({ model: 'deepseek-official/deepseek-v4-flash', until: time }),
  )
})

test.each([
  ['beyond the deadline', quota(5), { deadline: '4h' }, /asked again at \d{4}-.* after the run's deadline/],
  ['over a day away', quota(30), {}, /asked again at \d{4}-.* no --deadline/],
  ['that never comes', { status: 402, message: 'Insufficient Balance' }, { deadline: '8h' }, /Insufficient Balance/],
])('a reset %s stops the run at the first refusal, and a resume goes on', async (_, refusal, options, error) => {
  const { rondo, requests } = await open(() => (requests.length === 1 ? refusal : 'ok'), options)
  const result = await rondo.run(`return agent('a')`)
  expect(result).toMatchObject({ status: 'stopped', error: expect.stringMatching(error), failures: [] })
  expect(requests.length).toBe(1)
  expect(await (await rondo.resume(result.runId)).result).toMatchObject({ status: 'completed', value: 'ok' })
})

test('a long deadline waits for a weekly quota, a stop ends the wait, and a resume keeps the deadline', async () => {
  const { rondo, requests } = await open(() => (requests.length === 1 ? quota(72) : 'ok'))
  const run = await rondo.start({ kind: 'workflow', script: `return agent('a')`, deadline: '4d' })
  await waitOf(run)
  const { deadline } = rondo.read(run.id).summary
  await rondo.send(run.id, { type: 'stop' })
  expect(await run.result).toMatchObject({ status: 'cancelled', failures: [] })
  expect(await (await rondo.resume(run.id)).result).toMatchObject({ status: 'completed' })
  expect([rondo.read(run.id).summary.deadline, deadline > Date.now() + 95 * HOUR]).toEqual([deadline, true])
})

test('an agent takes its conversation to another provider and back, and the result says so after a resume', async () => {
  const { rondo, requests, asked } = await open(
    ({ prompt, model, exchanges }) => {
      if (prompt.startsWith('second')) return requests.length === 5 ? { status: 401 } : 'two'
      if (requests.length === 2) return quota(3)
      if (model.startsWith('claude')) sleepMachine(3 * HOUR + 1000)
      return exchanges.length < 2
        ? { ...read(), ...(model.startsWith('claude') && { usage: { input: 1000, output: 0 } }) }
        : exchanges.map(each => each.result).join()
    },
    { fallback: [CLAUDE] },
  )
  const run = await rondo.start({ kind: 'workflow', script: `return [await agent('first'), await agent('second')]` })
  const stopped = await run.result
  // A bad key is no reason to go to a fallback.
  expect([stopped.status, asked()]).toEqual(['stopped', ['deepseek', 'deepseek', 'claude', 'deepseek', 'deepseek']])
  expect(requests[2].exchanges).toMatchObject([{ name: 'read', result: expect.stringContaining('apple') }])
  // DeepSeek would refuse the other model's tool call without this.
  expect(requests[3].body.messages.findLast(each => each.tool_calls)).toHaveProperty('reasoning_content')
  expect(await eventsOf(run, 'model')).toMatchObject([{ model: CLAUDE, fallback: true }, { fallback: false }])
  const result = await (await rondo.resume(run.id)).result
  expect(result.value).toEqual([expect.stringMatching(/apple.*apple/s), 'two'])
  expect(result.fallbacks).toEqual([{ label: 'first', models: [CLAUDE] }])
  expect((await rondo.runs.result(run.id)).fallbacks).toEqual(result.fallbacks)
})

test("fallbacks are tried in order, each token has its own model's price, and a goal's round is named", async () => {
  const usage = { input: 1000, output: 0 }
  const { rondo, asked } = await open(
    ({ model }) => (model.startsWith('claude') ? { text: 'ok', usage } : { status: 402 }),
    { fallback: ['deepseek/deepseek-v4-pro', CLAUDE] },
  )
  const result = await (await rondo.start({ kind: 'goal', objective: 'Do it', maxRounds: 1 })).result
  expect(asked()).toEqual(['deepseek', 'deepseek', 'claude'])
  expect(result.fallbacks).toEqual([{ label: 'round 1', models: [CLAUDE] }])
  expect(result.usage.costUsd).toBeCloseTo(
    priced({ inputTokens: 1000, outputTokens: 0 }, { provider: 'anthropic', model: 'claude-sonnet-5' }).costUsd,
    9,
  )
})

test('an agent does not fail over a fallback that refuses it, but waits for its own model', async () => {
  const { rondo, requests } = await open(
    ({ model }) => (model.startsWith('claude') ? { status: 400 } : requests.length === 1 ? quota(2) : 'ok'),
    { fallback: [CLAUDE] },
  )
  const run = await rondo.start({ kind: 'workflow', script: `return agent('a')` })
  await waitOf(run)
  sleepMachine(2 * HOUR + 1000)
  expect(await run.result).toMatchObject({ status: 'completed', value: 'ok' })
  expect(await run.result).not.toHaveProperty('fallbacks')
})

test.each([
  [{ fallback: ['openai/gpt-5.4'] }, /--fallback openai\/gpt-5.4: .*OPENAI_API_KEY/],
  [{ fallback: ['deepseek/deepseek-v9'] }, /--fallback: There is no model deepseek\/deepseek-v9/],
  [{ fallback: ['sonnet'] }, /--fallback sonnet: It takes provider\/id/],
  [{ fallback: [CLAUDE], agent: 'claude' }, /--fallback does not go with --agent/],
  [{ fallback: [CLAUDE], temporal: true, remote: 'origin' }, /--fallback does not go with .*Temporal/],
])('%j is refused before anything is spent', async (options, message) => {
  const { rondo, requests } = await open(() => 'ok', options)
  await expect(rondo.run(`return agent('a')`)).rejects.toThrow(message)
  expect([requests, rondo.list()]).toEqual([[], []])
})
