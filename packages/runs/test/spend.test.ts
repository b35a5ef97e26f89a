import { never, sleep, until } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { journaled } from './harness.ts'

const usage = { input: 900, cached: 400, output: 100 }
const thousand = ({ prompt }) => ({ text: prompt, usage })
const fanOut = n => `return pipeline(Array.from({ length: ${n} }, (_, i) => 'p' + i), p => agent(p))`

test('a script reads its budget, and reads the same on replay', async () => {
  const host = await journaled({ model: thousand })
  const script = `const seen = []; while (budget.remaining() > 1500) { await agent('a'); seen.push([budget.total, budget.spent()]) } return seen`
  const first = await host.attempt(script, { budget: 3000 })
  expect(first.value).toEqual([
    [3000, 1000],
    [3000, 2000],
  ])
  expect((await host.resume(first, script, { budget: 9000 })).value).toEqual(first.value)
  expect((await host.attempt('return [budget.total, budget.remaining() === Infinity]')).value).toEqual([null, true])
})

test('cost is given where the model has a list price, with cached tokens at theirs', async () => {
  const known = await (await journaled({ model: thousand })).attempt(fanOut(2))
  // It is twice as much at peak hours.
  const offPeak = (2 * (500 * 0.15 + 400 * 0.003 + 100 * 0.6)) / 1e6
  expect([1, 1.5, 2]).toContain(Number((known.usage.costUsd / offPeak).toFixed(6)))
  const unknown = await (await journaled({ model: thousand, adapter: 'pi-ai' })).attempt(fanOut(2))
  expect(unknown.usage).not.toHaveProperty('costUsd')
})

const TWO_STAGES = `const items = JSON.parse(await agent(JSON.stringify(Array(180).fill('x'))))
  await pipeline(items, item => parallel([1, 2, 3].map(n => () => agent(item + n))))`

test('a fan-out’s count, model and projected tokens are shown before any of it is paid for', async () => {
  const host = await journaled({ model: thousand })
  const shown = []
  host.ctx.on('workflow/log', (_run, text) => (shown.push([text, host.seen('agent-start').length]), run.cancel()))
  const run = host.start(TWO_STAGES)
  await run.result
  expect(shown).toEqual([
    [
      expect.stringMatching(
        /^540 agents to start on deepseek-v4-flash: about 540,000 tokens .*more, going by 1 finished agent/,
      ),
      1,
    ],
  ])
})

test('past the threshold a person is asked first, and a no can be resumed', async () => {
  const host = await journaled({ model: thousand, config: { confirmAboveTokens: 100_000 } })
  const questions = []
  const confirm = async question => (questions.push(question), sleep(100, false))
  const attempt = await host.attempt(TWO_STAGES, { confirm })
  expect(attempt).toMatchObject({ errorCode: 'BUDGET_EXHAUSTED', agentsStarted: 1 })
  expect(await host.resume(attempt, TWO_STAGES, { confirm })).toMatchObject({ agentsStarted: 0, agentsReused: 1 })
  expect(questions).toEqual(Array(2).fill(expect.stringMatching(/^540 agents.*Go on\?$/)))
})

test('the question counts the agents at work in both figures, and says what silence means', async () => {
  const model = async ({ prompt, exchanges }) => {
    if (prompt === 'slow')
      return exchanges[0]
        ? never()
        : { calls: [{ name: 'glob', args: { pattern: '*' } }], usage: { input: 390, output: 10 } }
    await until(() => host.model.requests.length === 7)
    return { text: 'ok', usage }
  }
  const host = await journaled({ model, config: { confirmAboveTokens: 10_000 } })
  const question = Promise.withResolvers()
  const script = `parallel([1, 2, 3].map(() => () => agent('slow'))); await agent('quick'); ${fanOut(20)}`
  const run = host.start(script, { confirm: text => (question.resolve(text), never()) })
  expect((await question.promise).replace(/ \(.*?\)/g, '')).toBe(
    '20 agents to start on deepseek-v4-flash, and 3 at work: about 21,800 tokens more, going by 1 finished agent. ' +
      'The run has spent 2,200 tokens so far. With no answer in 5m, it goes on. Go on?',
  )
  await run.dispose()
})

test('a yes is asked for once; below the threshold, under a budget or with nobody to ask, the run just goes on', async () => {
  const host = await journaled({ model: thousand, config: { confirmAboveTokens: 8000, maxConcurrentAgents: 2 } })
  let asked = 0
  const confirm = async () => ++asked > 0
  for (const [n, request] of [
    [12, { confirm }],
    [6, { confirm }],
    [12, { confirm, budget: 20_000 }],
    [12, {}],
  ]) {
    expect([(await host.attempt(fanOut(n), request)).stopReason, asked]).toEqual(['completed', 1])
  }
})
