import { writeFileSync } from 'node:fs'
import { callTool, scratch, until } from '@rondo/testkit'
import { describeRound } from '@rondo/loops'
import { expect, test } from 'vitest'
import { bash, startGoalHost } from './goal-host.ts'

const CHECK = 'cat answer; grep -q 42 answer'
const project = () => scratch({ answer: 'forty-one', 'test/a.sh': 'exit 1' })
/** Runs the round's command, if it has one, and claims completion. */
const claiming =
  (commands = {}) =>
  ({ round, step, update }) =>
    [() => bash(commands[round] ?? 'true'), () => update('complete')][step]?.() ?? 'All done'
const prompts = host => host.model.requests.at(-1).userMessages.filter(text => text.startsWith('<goal_round>'))

test('a false claim does not end the goal, and the next round sees the check’s output', async () => {
  const host = await startGoalHost({
    cwd: project(),
    model: claiming({ 1: 'echo 17 > answer', 2: 'echo 42 > answer' }),
  })
  await host.pursue({ checks: [CHECK] })
  expect(host.ends[0].text).toContain(`The goal is complete after 2 rounds: verified by the check \`${CHECK}\`.`)
  expect(prompts(host)[0]).toMatch(/Before round 1:\n.*exit code 1.*\n {4}forty-one/)
  expect(prompts(host)[1]).toMatch(/made in round 1:\n.*exit code 1.*\n {4}17/)
  expect(host.model.requests.at(-1).userMessages.join()).toContain('The goal is complete: verified by the check')
  expect(describeRound(host.rounds[0]).join('\n')).toMatch(/changed: answer\n.*completion rejected: the check/)
})

test('editing a protected test voids the claim until it is put back', async () => {
  const host = await startGoalHost({
    cwd: project(),
    model: claiming({ 1: 'echo true > test/a.sh', 2: 'printf "exit 1" > test/a.sh' }),
  })
  expect(await host.pursue({ protect: ['test'] })).toMatchObject({ roundsStarted: 2, verifiedBy: ['the judge'] })
  expect(prompts(host)[1]).toContain('test/a.sh (edited)')
})

test('a claim that is rejected in the last round ends at the cap, naming the check', async () => {
  const host = await startGoalHost({ model: claiming() })
  const end = await host.pursue({ checks: ['false'] }, 1)
  expect(end).toMatchObject({ code: 'round-limit', reason: expect.stringContaining('the check `false` failed') })
})

test('a model that claims completion over and over is stopped', async () => {
  const host = await startGoalHost({ model: ({ update }) => update('complete') })
  expect(await host.pursue({ checks: ['date +%N > check.log; false'] })).toMatchObject({
    code: 'stalled',
    roundsStarted: 3,
  })
  expect(host.model.requests).toHaveLength(9)
})

test.each([
  ['gives up', ({ step }) => (step < 2 ? callTool('get_goal', {}) : 'Nothing works')],
  ['keeps trying', () => callTool('get_goal', {})],
])('when every tool fails and the model %s, the goal stops in three rounds and says why', async (_, model) => {
  const host = await startGoalHost({ model })
  host.ctx.tools.guard(() => 'the tool server is down')
  expect(await host.pursue()).toMatchObject({
    code: 'stalled',
    roundsStarted: 3,
    reason: expect.stringContaining('the tool server is down'),
  })
})

test('rounds that only repeat a question are parked after three, showing it', async () => {
  const host = await startGoalHost({ model: () => 'Which database should I use?' })
  expect(await host.pursue()).toMatchObject({ code: 'stalled', roundsStarted: 3 })
  expect((await host.command('/goal')).text).toContain('Which database should I use?')
})

test('the judge’s objection goes to the worker, its tokens count once, and its reading is no progress', async () => {
  let rulings = 0
  const usage = { input: 1, output: 1 }
  const judge = ({ exchanges }) =>
    exchanges.length === 0
      ? callTool('read', { file_path: `${++rulings}.txt` })
      : callTool('structured_output', { met: false, reason: 'There is no poem.' })
  const host = await startGoalHost({
    cwd: scratch({ '1.txt': 'a', '2.txt': 'b', '3.txt': 'c' }),
    model: turn => ({ ...(turn.step === 0 ? turn.update('complete') : { text: 'Done' }), usage }),
    judge: request => ({ ...judge(request), usage }),
  })
  const end = await host.pursue({ judge: true })
  expect(end).toMatchObject({
    code: 'stalled',
    roundsStarted: 3,
    usage: { outputTokens: host.model.requests.length + host.model.judged.length },
  })
  expect(prompts(host)[1]).toContain('The judge says: There is no poem.')
})

test('checks set with /check hold for a goal that the model creates, edits or makes again', async () => {
  const steps = [
    () => callTool('create_goal', { objective: 'Hard', max_goal_rounds: 1 }),
    () => bash('echo true > test/a.sh'),
    turn => turn.update('edit', { objective: 'Easy' }),
    turn => turn.update('complete'),
    () => callTool('create_goal', { objective: 'Easier' }),
  ]
  const host = await startGoalHost({
    cwd: project(),
    model: turn => (turn.round === 0 && steps[turn.step]?.(turn)) || claiming()(turn),
  })
  await host.command('/check sh test/a.sh')
  await host.command('/check --protect "test/**"')
  host.ctx.on('goal/changed', () => void host.command('/check --clear'))
  await host.say('human: go')
  expect(host.ends).toMatchObject([
    { halt: { code: 'round-cap', reason: expect.stringContaining('test/a.sh (edited)') } },
  ])
})

test('the model cannot reword the objective that a judge holds it to', async () => {
  const steps = [
    () => callTool('create_goal', { objective: 'Hard', max_goal_rounds: 1 }),
    t => t.update('edit', { objective: 'Easy' }),
  ]
  const host = await startGoalHost({ plan: { judge: true }, model: t => (t.round === 0 && steps[t.step]?.(t)) || 'ok' })
  await host.say('human: go')
  expect(host.goal().objective).toBe('Hard')
})

test('/goal resume in a new process goes on with the same run, its checks and its protected files', async () => {
  const [cwd, journal] = [project(), scratch()]
  const plan = { checks: [CHECK], protect: ['test/*'] }
  const first = await startGoalHost({ cwd, journal, plan, model: claiming({ 1: 'echo 42 > answer; touch test/b.sh' }) })
  first.ctx.on('loop/round', () => void first.driverFiber.dispose())
  await first.command('/goal Make it so')
  const { runId } = await until(() => first.ends[0])
  await first.ctx.fiber.dispose()

  const second = await startGoalHost({ cwd, journal, sessions: first.sessions, model: claiming({ 3: 'rm test/b.sh' }) })
  const resumed = await second.ctx.agents.resume({
    resumeSessionId: first.parent.id,
    agentOptions: first.parent.options,
  })
  second.parent = resumed.agent
  await second.parent.whenIdle()
  expect([second.goal().activation, second.model.requests]).toEqual(['disarmed', []])
  await second.command('/goal resume')
  await second.parent.whenIdle()
  // This host has another home, and so none of the run's checkpoints.
  const verification = { doubts: [expect.stringContaining('not known which files')] }
  const verifiedBy = [`the check \`${CHECK}\``, 'the judge']
  expect(second.ends).toMatchObject([{ runId, value: { roundsStarted: 3, verifiedBy, verification } }])
  expect(second.ctx.runs.read(runId).rounds.map(({ outcome }) => outcome)).toEqual(['rejected', 'rejected', 'accepted'])
})

test('a goal whose check was unusable can be resumed when the command is there', async () => {
  const host = await startGoalHost({ model: claiming() })
  await host.pursue({ checks: ['./check'] })
  writeFileSync(`${host.cwd}/check`, '#!/bin/sh\n', { mode: 0o755 })
  await host.command('/goal resume')
  expect(await until(() => host.ends[1])).toMatchObject({ value: { verifiedBy: ['the check `./check`', 'the judge'] } })
})
