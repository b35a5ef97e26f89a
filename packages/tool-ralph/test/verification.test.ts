import { callTool, never, scratch, until } from '@rondo/testkit'
import { parsePlan } from '@rondo/loops'
import Journal from '@rondo/runs/journal/plugin'
import { expect, test } from 'vitest'
import { Config, parseRalphArgs, ralphArgs, readRalph, startRalph } from '../src/index.ts'
import { answer, roundOf, startRalphHost, worker } from './ralph-host.ts'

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

test('making the check pass by editing a protected test is not completion, and the next round is told which', async () => {
  const { call, promptOf } = await startRalphHost({
    cwd: project(),
    plan: { checks: ['sh test/a.sh'], protect: ['test/**'] },
    model: claiming({ 1: 'echo true > test/a.sh' }),
  })
  expect((await call({ maxRounds: 2 })).value.result).toMatchObject({ status: 'budget-limited' })
  expect(promptOf(2)).toContain('test/a.sh (edited)')
})

test('a check whose command does not exist stops the loop before any model call', async () => {
  const { call, model } = await startRalphHost({ plan: { checks: ['no-such-runner'] }, model: never })
  expect(await call()).toMatchObject({ isError: true, text: expect.stringContaining('`no-such-runner`') })
  expect(model.requests).toEqual([])
})

test('a claim that is rejected in the last round ends budget-limited, naming the check, even in a stall', async () => {
  const { call } = await startRalphHost({ plan: { checks: ['false'] }, model: () => answer('complete') })
  expect((await call({ maxRounds: 3 })).text).toMatch(/^Ralph is budget-limited.*the check `false` failed/)
})

test('the judge uses up neither a round nor the cap on agents, and its tokens are the run’s', async () => {
  const usage = { input: 10, output: 1 }
  const ruling = callTool('structured_output', { met: true, reason: 'Yes' })
  const { call, seen, rounds } = await startRalphHost({
    plan: { judge: true },
    model: ({ prompt }) => ({ ...(roundOf(prompt) ? answer('complete') : ruling), usage }),
  })
  expect((await call({ maxRounds: 1 })).text).toContain('after 1 round: verified by the judge.')
  expect([seen('end')[0].usage.outputTokens, rounds[0].usage.outputTokens]).toEqual([2, 2])
})

test('when every tool fails, the loop stops in three rounds and says why', async () => {
  const { ctx, call } = await startRalphHost({ model: worker(round => [`echo ${round}`, 'continue']) })
  ctx.tools.guard(({ name }) => (name === 'bash' ? 'the tool server is down' : undefined))
  expect((await call()).text).toMatch(/^Ralph is blocked after 3 rounds, because it stalled.*the tool server is down/)
})

test('rounds that only repeat a question are parked after three, showing it', async () => {
  const { call } = await startRalphHost({ model: () => answer('continue', { summary: 'Which database?' }) })
  expect((await call()).text).toMatch(/blocked after 3 rounds[^]*Which database\?/)
})

test.each([
  ['changes a file', round => `echo ${round} > file`],
  ['reads something new', round => `echo page ${round}`],
])('a loop whose every round %s is not stalled, though it says the same', async (_, command) => {
  const { call } = await startRalphHost({ model: worker(round => [command(round), 'continue']) })
  expect((await call({ maxRounds: 5 })).value.result).toMatchObject({ status: 'budget-limited', roundsStarted: 5 })
})

test('an outage stops the loop, and is neither a failed round nor a stall', async () => {
  const { ctx, parent } = await startRalphHost({ model: () => ({ status: 401 }) })
  const args = ralphArgs(Config({}), { objective: 'x', plan: parsePlan({}) })
  const run = startRalph(ctx, args, { parent })
  expect(readRalph(await run.result, args)).toMatchObject({ status: 'stopped', errorCode: 'PROVIDER_UNAVAILABLE' })
  await run.dispose()
})

test('another host resumes a loop from its args, with its protected files and its count of idle rounds', async () => {
  const [cwd, home] = [project(), scratch()]
  async function boot(model) {
    const host = await startRalphHost({ cwd, model })
    process.env.RONDO_HOME = home
    await host.ctx.plugin(Journal, {})
    return host
  }
  const work = claiming({ 1: 'echo true > test/a.sh' })
  const first = await boot(request => (roundOf(request.prompt) < 4 ? work(request) : never()))
  const args = ralphArgs(Config({}), { objective: 'x', plan: parsePlan({ protect: ['test'] }) })
  const interrupted = startRalph(first.ctx, args, { parent: first.parent })
  await until(() => first.model.requests.some(({ prompt }) => roundOf(prompt) === 4))
  await interrupted.dispose()

  const second = await boot(work)
  const stored = parseRalphArgs(JSON.parse(JSON.stringify(args)))
  const run = startRalph(second.ctx, stored, { parent: second.parent, resume: { runId: interrupted.id } })
  const { result, text } = readRalph(await run.result, stored)
  await run.dispose()
  expect(result).toMatchObject({ status: 'blocked', roundsStarted: 4 })
  expect(text).toContain('test/a.sh (edited)')
  expect(second.rounds.map(({ round }) => round)).toEqual([4])
})
