import * as dshEngine from '@deepseek-ai/dsh-workflow-worker-thread'
import { parsePlan } from '@rondo/loops'
import { ralphOutcome } from '@rondo/loops/ralph/ending'
import { ralphKind } from '@rondo/loops/ralph/kind'
import { SCRIPT } from '@rondo/loops/ralph/script.embed'
import { main } from '@rondo/loops/ralph/script/main'
import { readReport } from '@rondo/loops/ralph/script/report'
import { callTool, ENGINES, never, scratch, structuredResult, until } from '@rondo/testkit'
import { describe, expect, test } from 'vitest'
import { Config } from '../src/index.ts'
import { answer, report, roundOf, startRalphHost, worker } from './ralph-host.ts'

const ARGS = { ...Config({}), objective: 'x', maxRounds: 2, plan: parsePlan({}) }

test('the defaults are those of the contract', () => {
  expect(Config({})).toEqual({
    subagentProvider: 'spawn',
    maxRounds: 256,
    maxHandoffChars: 16384,
    maxResultChars: 16384,
  })
  expect(SCRIPT.length).toBeLessThan(7000)
})

test.each(ENGINES)(
  'on %s with no verifier, each worker gets the objective and the last handoff, and nothing else',
  async engine => {
    const host = await startRalphHost({
      engine,
      plan: null,
      plan: null,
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
    expect(third.prompt).toMatch(/Paint it[^]*round 3 of at most 5[^]*"summary":"step 2"/)
    expect(JSON.stringify(third.body)).not.toMatch(/mauve|step 1|Call ralph/)
    expect(third.tools).not.toContain('ralph')
    expect(last.exchanges[0].result).toMatch(/^Ralph is complete after 3 rounds: the worker reported completion/)
    const records = host.parent.session.events.filter(({ type }) => type.startsWith('tool-workflow/'))
    expect(records).toHaveLength(8)
  },
)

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

test('with no verifier a failed round is not retried, and the error keeps the last handoff', async () => {
  const { call, model, rounds } = await startRalphHost({
    plan: null,
    model: ({ prompt }) => (roundOf(prompt) === 1 ? answer('continue', { summary: 'Half way' }) : { status: 400 }),
  })
  expect(await call()).toMatchObject({ isError: true, text: expect.stringMatching(/round 2: .*400[^]*Half way/) })
  expect(model.requests).toHaveLength(2)
  expect(rounds).toMatchObject([{ outcome: 'continued' }, { outcome: 'failed', note: expect.stringContaining('400') }])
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
  const { call } = await startRalphHost({ model: () => answer('continue', { nextSteps: [] }), plan: null })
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
  await expect(main({ args: ARGS, agent: async () => bad })).rejects.toThrow(problem)
  const value = { status: 'blocked', roundsStarted: 1, report: bad }
  expect(ralphOutcome({ stopReason: 'completed', value }, ARGS)).toMatchObject({
    status: 'error',
    error: expect.stringContaining(problem),
  })
})

test.each([
  null,
  { status: 'complete', roundsStarted: 1, report: report('continue'), verifiedBy: [] },
  { status: 'complete', roundsStarted: 3, report: report('complete'), verifiedBy: [] },
  { status: 'complete', roundsStarted: 1, report: report('complete'), verifiedBy: 'the judge' },
  { status: 'budget-limited', roundsStarted: 1, report: report('continue') },
  { status: 'budget-limited', roundsStarted: 2, report: report('complete') },
  { status: 'blocked', roundsStarted: 1, report: report('blocked'), more: 1 },
  { status: 'round-failed', roundsStarted: 2, report: null },
])('the holder refuses the value %j', value => {
  expect(ralphOutcome({ stopReason: 'completed', value }, ARGS).error).toMatch(/^Ralph's result is invalid/)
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
  expect((await call({ maxRounds: 10 })).error.info).toMatchObject({ code: 'INVALID_ARGUMENT' })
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
  const { ctx, call, events } = await startRalphHost({
    model: () => 'no',
    plan: null,
    config: { subagentProvider: 'other' },
  })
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
  const { call, model, seen, rounds } = await startRalphHost({ model: never })
  const abort = new AbortController()
  const result = call({}, abort.signal)
  await until(() => model.requests[0])
  abort.abort()
  expect((await result).isError).toBe(true)
  expect(seen('agent-end')).toMatchObject([{ outcome: 'cancelled' }])
  expect(rounds).toMatchObject([{ round: 1, outcome: 'interrupted' }])
})

test('/ralph runs a loop under the session’s checks', async () => {
  const { ctx, parent } = await startRalphHost({ model: () => answer('complete') })
  const type = async line => (await ctx.commands.execute(parent, line, [], new AbortController().signal)).result
  await type('/check false')
  expect((await type('/ralph --max-rounds 2 Do it')).text).toMatch(/cap of 2 rounds.*the check `false` failed/)
  expect((await type('/ralph Do it --max-rounds=1')).text).toMatch(/cap of 1 round,/)
  for (const line of ['/ralph', '/ralph --max-rounds x Do it', '/ralph --check true Do it']) {
    expect(await type(line)).toMatchObject({ kind: 'error', text: expect.stringMatching(/^Usage/) })
  }
})

/** Ralph over a provider that is not the engine's own. */
async function startRouted(answer) {
  const host = await startRalphHost({ plan: null, model: () => 'no', config: { subagentProvider: 'other' } })
  const requests = []
  host.ctx.subagents.registerProvider({
    name: 'other',
    inheritsParentContext: false,
    capabilities: { outputSchema: true },
    async start(request) {
      const result = Promise.resolve(structuredResult(answer(roundOf(request.prompt[0].text))))
      return { id: `child-${requests.push(request)}`, result, dispose: async () => undefined }
    },
  })
  return { ...host, requests }
}

test('every round goes to the configured provider, under the caller, and is told to trust the files', async () => {
  const { call, requests, parent, model } = await startRouted(round => report(round < 2 ? 'continue' : 'complete'))
  expect((await call({ subagentProvider: 'spawn', script: 'return 1' })).value.result.status).toBe('complete')
  expect(requests.map(request => request.parent === parent)).toEqual([true, true])
  expect(requests[0].prompt[0].text).toMatch(/files in the working folder .* outrank any report/)
  expect(model.requests).toEqual([])
})

test('a provider that cannot start a later round is an error, and not the rounds so far as a success', async () => {
  const { call } = await startRouted(round => {
    if (round === 2) throw new Error('no room')
    return report('continue')
  })
  expect(await call()).toMatchObject({ isError: true, value: undefined, text: expect.stringContaining('no room') })
})

const CHECK = 'cat answer; grep -q 42 answer'
const project = () => scratch({ answer: 'forty-one', 'test/a.sh': 'exit 1' })
const claiming = commands => worker(round => [commands[round] ?? 'true', 'complete'])

test('a false claim does not end the loop, and the next round sees the check’s output', async () => {
  const { call, promptOf, rounds } = await startRalphHost({
    cwd: project(),
    plan: { checks: [CHECK] },
    model: claiming({ 1: 'echo 17 > answer', 2: 'echo 42 > answer' }),
  })
  expect((await call()).text).toContain(`Ralph is complete after 2 rounds: verified by the check \`${CHECK}\`.`)
  expect(promptOf(1)).toMatch(/Before round 1:\n.*exit code 1.*\n {4}forty-one/)
  expect(promptOf(2)).toMatch(/made in round 1:\n.*exit code 1.*\n {4}17/)
  expect(rounds).toMatchObject([{ round: 1, changed: ['answer'] }, { round: 2 }])
  expect(rounds[0].usage.inputTokens).toBeGreaterThan(0)
})

test('a check whose command does not exist stops the loop before any model call', async () => {
  const { call, model } = await startRalphHost({ plan: { checks: ['no-such-runner'] }, model: never })
  expect(await call()).toMatchObject({ isError: true, text: expect.stringContaining('`no-such-runner`') })
  expect(model.requests).toEqual([])
})

test('a claim that is rejected in the last round ends at the cap, naming the check, even in a stall', async () => {
  const { call } = await startRalphHost({ plan: { checks: ['false'] }, model: () => answer('complete') })
  expect((await call({ maxRounds: 3 })).text).toMatch(/^Ralph stopped at its round cap.*the check `false` failed/)
})

test('the judge uses up neither a round nor the cap on agents, and its tokens are the run’s', async () => {
  const usage = { input: 10, output: 1 }
  const ruling = callTool('structured_output', { met: true, reason: 'Yes' })
  const { call, seen, rounds } = await startRalphHost({
    plan: { judge: true },
    model: () => ({ ...answer('complete'), usage }),
    judge: () => ({ ...ruling, usage }),
  })
  expect((await call({ maxRounds: 1 })).text).toContain('after 1 round: verified by the judge.')
  expect([seen('end')[0].usage.outputTokens, rounds[0].usage.outputTokens]).toEqual([2, 2])
})

test('when every tool fails, the loop stops in three rounds and says why', async () => {
  const { ctx, call } = await startRalphHost({ model: worker(round => [`echo ${round}`, 'continue']) })
  ctx.tools.guard(({ name }) => (name === 'bash' ? 'the tool server is down' : undefined))
  expect((await call()).text).toMatch(/^Ralph is blocked after 3 rounds, because it stalled.*the tool server is down/)
})

test('a tool that is mounted twice keeps to its own ceiling, and the service to the latest', async () => {
  const { ctx, call, parent } = await startRalphHost({ model: () => answer('continue'), config: { maxRounds: 2 } })
  const unregister = ctx.runs.register('ralph', ralphKind(Config({ maxRounds: 1 })))
  const start = () => ctx.runs.start({ kind: 'ralph', objective: 'x', maxRounds: 2 }, { ctx, parent })
  expect(start).toThrow('from 1 to 1')
  expect((await call()).value.result.roundsStarted).toBe(2)
  unregister()
  expect((await start().result).halt.code).toBe('round-cap')
})

describe('on dsh’s own engine, which has no hooks', () => {
  async function start(options) {
    const host = await startRalphHost(options)
    await host.fiber.dispose()
    await host.ctx.plugin(dshEngine.default, {})
    await until(() => host.ctx.tools.get('ralph'))
    return host
  }

  test('the loop comes to each of its endings, and is cancelled by its signal', async () => {
    let reply
    const { call, model, promptOf } = await start({ model: ({ prompt }) => reply(roundOf(prompt)) })
    const after = last => round => (round < 2 ? answer('continue', { summary: 'Half way' }) : last())
    reply = after(() => answer('complete'))
    expect((await call()).text).toMatch(/^Ralph is complete after 2 rounds: the worker reported completion/)
    expect(promptOf(2)).toContain('Half way')
    expect((await call({ maxRounds: 1 })).value.result.status).toBe('budget-limited')
    reply = () => answer('blocked')
    expect((await call()).value.result.status).toBe('blocked')
    reply = after(() => ({ status: 400 }))
    expect(await call()).toMatchObject({ isError: true, text: expect.stringMatching(/round 2[^]*Half way/) })

    reply = never
    const [abort, asked] = [new AbortController(), model.requests.length]
    const cancelled = call({}, abort.signal)
    await until(() => model.requests[asked])
    abort.abort()
    expect((await cancelled).isError).toBe(true)
  })

  test('a loop with a check is refused, and a start error keeps its code', async () => {
    const { call, model } = await start({ model: never, plan: { checks: ['true'] }, config: { maxRounds: 5000 } })
    const refused = await call({ maxRounds: 2 })
    expect(refused.text).toContain("this workflow engine cannot run a loop's checks")
    expect([refused.error.info.code, (await call()).error.info.code]).toEqual([
      'UNSUPPORTED_OPTION',
      'INVALID_ARGUMENT',
    ])
    expect(model.requests).toEqual([])
  })
})
