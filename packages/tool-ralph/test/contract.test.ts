import { callTool, ENGINES, never, until } from '@rondo/testkit'
import { parsePlan } from '@rondo/loops'
import { expect, test } from 'vitest'
import { Config, ralphArgs, readRalph } from '../src/index.ts'
import { SCRIPT } from '../src/script.embed.ts'
import { main } from '../src/script/main.ts'
import { readReport } from '../src/script/report.ts'
import { answer, report, roundOf, startRalphHost } from './ralph-host.ts'

const ARGS = ralphArgs(Config({}), { objective: 'x', maxRounds: 2, plan: parsePlan({}) })

test('the defaults are those of the contract', () => {
  expect(Config({})).toEqual({
    subagentProvider: 'spawn',
    maxRounds: 256,
    maxHandoffChars: 16384,
    maxResultChars: 16384,
  })
  expect(SCRIPT.length).toBeLessThan(7000)
})

test.each(ENGINES)('on %s, each worker gets the objective and the last handoff, and nothing else', async engine => {
  const host = await startRalphHost({
    engine,
    model({ prompt, exchanges }) {
      const round = roundOf(prompt)
      if (round > 0) return answer(round < 3 ? 'continue' : 'complete', { summary: `  step ${round}\n` })
      return exchanges.length === 0 ? callTool('ralph', { objective: 'Paint it', maxRounds: 5 }) : 'Done'
    },
  })
  await host.say('Run Ralph. The secret is mauve.')
  const [first, , , third, last] = host.model.requests
  expect(first.system).toContain('Call ralph only when')
  expect(
    Object.keys(first.body.tools.find(tool => tool.function.name === 'ralph').function.parameters.properties),
  ).toEqual(['objective', 'maxRounds'])
  expect(third.prompt).toMatch(/round 3 of at most 5[^]*Paint it[^]*"summary":"step 2"/)
  expect(JSON.stringify(third.body)).not.toMatch(/mauve|step 1|Call ralph/)
  expect(third.tools).not.toContain('ralph')
  expect(last.exchanges[0].result).toMatch(/^Ralph is complete after 3 rounds: the worker reported completion/)
  const records = host.parent.session.events.filter(({ type }) => type.startsWith('tool-workflow/'))
  expect(records).toHaveLength(8)
})

test.each([
  ['blocked', 'blocked', 1, /the worker reported a blocker[^]*No password/],
  ['continue', 'budget-limited', 2, /cap of 2 rounds, and work remains/],
])('a worker that says %s ends the loop as %s', async (said, status, rounds, text) => {
  const { call } = await startRalphHost({ model: () => answer(said), config: { maxRounds: 2 } })
  expect(await call()).toMatchObject({
    value: { agentsStarted: rounds, result: { status, roundsStarted: rounds, report: report(said) } },
    text: expect.stringMatching(text),
  })
})

test('a failed round is not retried, and the error keeps the last handoff', async () => {
  const { call, model } = await startRalphHost({
    model: ({ prompt }) => (roundOf(prompt) === 1 ? answer('continue', { summary: 'Half way' }) : { status: 400 }),
  })
  expect(await call()).toMatchObject({ isError: true, text: expect.stringMatching(/round 2: .*400[^]*Half way/) })
  expect(model.requests).toHaveLength(2)
})

test('an invalid or oversized report goes back to its worker, and is never cut', async () => {
  const attempts = [
    answer('complete', { evidence: [] }),
    answer('complete', { summary: 'x'.repeat(300) }),
    answer('complete'),
  ]
  const { call, model } = await startRalphHost({
    model: ({ exchanges }) => attempts[exchanges.length],
    config: { maxHandoffChars: 200 },
  })
  expect((await call()).value).toMatchObject({ agentsStarted: 1, result: { report: report('complete') } })
  expect(model.requests[2].exchanges.map(({ result }) => result).join()).toMatch(/needs evidence.*may have 200/)
})

test('a report that stays invalid fails the run', async () => {
  const { call } = await startRalphHost({ model: () => answer('continue', { nextSteps: [] }) })
  expect(await call()).toMatchObject({ isError: true, text: expect.stringMatching(/round 1: .*needs at least one/) })
})

test.each([
  report('continue', { summary: ' ' }),
  report('continue', { blocker: 'x' }),
  report('continue', { evidence: [' '] }),
  report('complete', { nextSteps: ['x'] }),
  report('complete', { blocker: 'x' }),
  report('blocked', { blocker: '\n' }),
  report('blocked', { extra: 1 }),
  report('blocked', { evidence: 'x' }),
  report('finished'),
])('the script and the holder both refuse the report %j', async bad => {
  const problem = readReport(bad, 16384)
  await expect(main({ args: ARGS, agent: async () => bad, host: { begin: async () => ({}) } })).rejects.toThrow(problem)
  const value = { status: 'blocked', roundsStarted: 1, report: bad }
  expect(readRalph({ stopReason: 'completed', value }, ARGS)).toMatchObject({
    status: 'error',
    text: expect.stringContaining(problem),
  })
})

test.each([
  null,
  { status: 'complete', roundsStarted: 1, report: report('continue'), verifiedBy: [] },
  { status: 'complete', roundsStarted: 3, report: report('complete'), verifiedBy: [] },
  { status: 'complete', roundsStarted: 1, report: report('complete'), verifiedBy: ['the judge'] },
  { status: 'budget-limited', roundsStarted: 1, report: report('continue') },
  { status: 'budget-limited', roundsStarted: 2, report: report('complete') },
  { status: 'blocked', roundsStarted: 1, report: report('blocked'), more: 1 },
  { status: 'round-failed', roundsStarted: 2, report: null },
])('the holder refuses the value %j', value => {
  expect(readRalph({ stopReason: 'completed', value }, ARGS).text).toMatch(/^Ralph's result is invalid/)
})

test('bad input is refused before any model call', async () => {
  const { call, model } = await startRalphHost({ model: () => 'no', config: { maxRounds: 9 } })
  for (const args of [
    { objective: ' ' },
    { maxRounds: 0 },
    { maxRounds: 1.5 },
    { maxRounds: 10 },
    { maxRounds: '2' },
  ]) {
    expect(await call(args)).toMatchObject({
      isError: true,
      text: expect.stringMatching(/objective|round cap|maxRounds/),
    })
  }
  expect(model.requests).toEqual([])
})

test('the round cap is the run’s cap on agents, so the engine can refuse it', async () => {
  const { call } = await startRalphHost({ model: () => 'no', config: { maxRounds: 5000 } })
  expect((await call()).text).toContain('maxTotalAgents must be a whole number from 1 to 1000')
})

test.each([
  [undefined, 'There is no subagent provider "other"'],
  [{ inheritsParentContext: true, capabilities: { outputSchema: true } }, "their parent's conversation"],
  [{ inheritsParentContext: false, capabilities: { outputSchema: false } }, 'cannot give structured answers'],
])('a provider that cannot start fresh workers is refused: %j', async (provider, text) => {
  const { ctx, call, events } = await startRalphHost({ model: () => 'no', config: { subagentProvider: 'other' } })
  if (provider) ctx.subagents.registerProvider({ name: 'other', start: never, ...provider })
  expect((await call()).text).toContain(text)
  expect(events).toEqual([])
})

test('only the rendered text is cut to maxResultChars', async () => {
  const summary = 'x'.repeat(500)
  const { call } = await startRalphHost({
    model: () => answer('complete', { summary }),
    config: { maxResultChars: 200 },
  })
  const { text, value } = await call()
  expect([text.length, value.result.report.summary]).toEqual([200, summary])
  expect(text).toMatch(/^Ralph is complete[^]*\[cut to fit maxResultChars\]$/)
})

test('a cancelled loop is an error, and its worker is stopped', async () => {
  const { call, model, seen } = await startRalphHost({ model: never })
  const abort = new AbortController()
  const result = call({}, abort.signal)
  await until(() => model.requests[0])
  abort.abort()
  expect((await result).isError).toBe(true)
  expect(seen('agent-end')).toMatchObject([{ outcome: 'cancelled' }])
})

test('/ralph runs a loop under the session’s checks', async () => {
  const { ctx, parent } = await startRalphHost({ model: () => answer('complete') })
  const type = async line => (await ctx.commands.execute(parent, line, [], new AbortController().signal)).result
  await type('/check false')
  expect((await type('/ralph --max-rounds 2 Do it')).text).toMatch(/cap of 2 rounds.*the check `false` failed/)
  for (const line of ['/ralph', '/ralph --max-rounds x Do it', '/ralph --check true Do it']) {
    expect(await type(line)).toMatchObject({ kind: 'error', text: expect.stringMatching(/^Usage/) })
  }
})
