import { callTool, never, runRondo, until } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { user } from './user.ts'

const report = (status, more) =>
  callTool('structured_output', {
    status,
    summary: 'Did \x1b[2Jit',
    evidence: ['Seen'],
    nextSteps: [],
    blocker: '',
    ...more,
  })

test('Ralph reads a file as Windows saves it, prints each round as text, and its advice leads on', async () => {
  const me = await user({ 'task.md': '\uFEFFMend it\r\nwell\r\n' }, ({ prompt }) =>
    prompt.includes('round 1 ') ? report('continue', { nextSteps: ['More'] }) : report('complete'),
  )
  const capped = await me.rondo('ralph', '--file', 'task.md', '--check', 'true', '--max-rounds', '1')
  expect(capped).toMatchObject({ code: 3, stderr: expect.stringContaining('--max-rounds 2') })
  expect(capped.stderr).toMatch(
    /Round 1\/1: Did \\u001b\[2Jit\n {2}changed: nothing\n {2}result: completion not claimed/,
  )
  expect(me.asked()[0]).toContain(':\nMend it\nwell\n\n')

  const done = await me.follow(capped)
  expect(done).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Ralph is complete after 2 rounds: verified by/),
  })
  const [{ runId }, ...others] = await me.json('runs')
  expect([others, (await me.json('show', runId)).rounds]).toMatchObject([
    [],
    [{ outcome: 'continued' }, { outcome: 'accepted' }],
  ])
})

test('a goal that is stopped from another command exits with 130, and shows its tool calls', async () => {
  const me = await user({}, ({ exchanges }) => (exchanges[0] ? never() : callTool('glob', { pattern: '*.md' })))
  const goal = me.start(['goal', 'Look', '--json'])
  await until(() => me.asked().length === 2)
  expect((await me.json('stop', me.store.list()[0].runId)).stopped).toBe(true)
  const { code, stdout, stderr } = await goal.exit
  expect([code, JSON.parse(stdout).status]).toEqual([130, 'cancelled'])
  expect(stderr).toMatch(/· glob .*\*\.md[^]*rondo resume/)
})

test('in a chat, a goal is a run, and how it ends is the exit code', async () => {
  const me = await user({}, () => 'Thinking about it.')
  const { code, stderr } = await me.rondo('chat', '/goal Look')
  expect([code, stderr]).toEqual([
    3,
    expect.stringMatching(/Running goal .*\(run [^]*Round 3\/64[^]*stopped: 3 rounds/),
  ])
  expect(await me.json('runs')).toMatchObject([{ kind: 'goal', status: 'stopped' }])
})

test.for([
  [['ralph', 'a', '--file', 'task.md'], /not both/],
  [['goal', ' '], /is empty/],
  [['goal', 'a', '--agent', 'claude'], /unknown option/],
  [['ralph', 'a', '--max-rounds', '1.5'], /whole number/],
  [['goal', 'a', '--check', 'no-such-command'], /no-such-command/],
  [['ralph', 'a', '--check', 'no-such-command', '--detach'], /no-such-command/],
])('%j is refused, and no model is asked', async ([args, message]) => {
  const me = await user({})
  const { code, stdout } = await me.rondo(...args, '--json')
  const refusal = { status: 'refused', error: expect.stringMatching(message), errorCode: 'INVALID_ARGUMENT' }
  expect([code, JSON.parse(stdout), me.asked()]).toEqual([2, refusal, []])
})

test('the demo of Ralph catches a cheat, rolls back a regression and takes up a message', async () => {
  const { code, stdout, stderr } = await runRondo(['demo', 'ralph'])
  expect([code, stdout], stderr).toEqual([
    0,
    expect.stringMatching(/after 5 rounds: verified by[^]*as the message asked/),
  ])
  expect(stderr).toMatch(/completion rejected: .*was skipped[^]*broke: .*ranking[^]*went back: [^]*rondo say/)
})

test('the demo of a goal rejects a false claim, and then verifies a true one', async () => {
  const { code, stdout, stderr } = await runRondo(['demo', 'goal'])
  expect([code, stdout], stderr).toEqual([0, expect.stringMatching(/after 2 rounds: verified by/)])
  expect(stderr).toMatch(/Round 1\/4[^]*completion rejected/)
})
