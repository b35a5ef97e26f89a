import { priced } from '@rondo/dsh-host/prices'
import { never, scratch, sleepMachine, until } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { CLAUDE, HOUR, open, quota, read, waitOf } from './quotas.ts'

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

test("a run that was given no deadline in place of its config file's keeps that through a resume", async () => {
  const env = { RONDO_HOME: scratch({ 'config.yml': 'deadline: 8h' }) }
  const { rondo } = await open(() => ({ status: 402 }), { env })
  const { runId } = await rondo.run(`return agent('a')`)
  const deadlines = []
  for (const changes of [{}, { deadline: 'none' }, {}]) {
    await (
      await rondo.resume(runId, changes)
    ).result
    deadlines.push(rondo.read(runId).summary.deadline)
  }
  expect(deadlines).toEqual([expect.any(Number), undefined, undefined])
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
  [{ fallback: ['deepseek/nonesuch'] }, /--fallback: There is no model deepseek\/nonesuch/],
  [{ fallback: ['sonnet'] }, /--fallback sonnet: It takes provider\/id/],
  [{ fallback: [CLAUDE], agent: 'claude' }, /--fallback does not go with --agent/],
  [{ fallback: [CLAUDE], temporal: true, remote: 'origin' }, /--fallback does not go with .*Temporal/],
])('%j is refused before anything is spent', async (options, message) => {
  const { rondo, requests } = await open(() => 'ok', options)
  await expect(rondo.run(`return agent('a')`)).rejects.toThrow(message)
  expect([requests, rondo.list()]).toEqual([[], []])
})

test('an agent that was stopped on a fallback goes on with its own model, and is still named in the result', async () => {
  const { rondo, requests, asked } = await open(() => [quota(3), read(), never()][requests.length - 1] ?? 'ok', {
    fallback: [CLAUDE],
  })
  const run = await rondo.start({ kind: 'workflow', script: `return agent('a')` })
  await until(() => requests.length === 3)
  run.cancel()
  await run.result
  const result = await (await rondo.resume(run.id)).result
  expect(result).toMatchObject({ value: 'ok', fallbacks: [{ label: 'a', models: [CLAUDE] }] })
  expect([asked(), requests[3].exchanges.length]).toEqual([['deepseek', 'claude', 'claude', 'deepseek'], 1])
})

test('a deadline that passes while the machine sleeps stops the run, and nothing more is sent', async () => {
  const { rondo, requests } = await open(() => (requests.length === 1 ? quota(2) : 'ok'), { deadline: '3h' })
  const run = await rondo.start({ kind: 'workflow', script: `return agent('a')` })
  await waitOf(run)
  sleepMachine(9 * HOUR)
  expect([(await run.result).errorCode, requests.length]).toEqual(['DEADLINE_REACHED', 1])
})
