import { callTool, openRondo } from '@rondo/testkit/library'
import { expect, test } from 'vitest'
import { Repetitions } from '../src/repetition.ts'

const bash = (command, output = '', description = 'Run') => ({
  tool: 'bash',
  input: JSON.stringify({ command, description }),
  output,
})
const edit = (from, to) => ({ tool: 'edit', input: JSON.stringify({ from, to }), output: 'Edited' })
const RED = bash('npm test', '1 failed')

/** The steps, counted from 1, after which the agent is first warned and then ended. */
function verdicts(stepAt, steps = 600) {
  const [repetitions, found] = [new Repetitions(), {}]
  for (let n = 1; n <= steps && !found.end; n++) {
    const { kind } = repetitions.hear([stepAt(n)].flat()) ?? {}
    if (kind) found[kind] ??= n
  }
  return found
}

test.each([
  ['one call', () => bash('ls', 'a'), 8, 24],
  ['one call that it describes anew each time', n => bash('ls', 'a', `Look, "take ${n}"`), 8, 24],
  ['a test run that differs only in its duration', n => bash('npm test', `1 failed in ${n}.5 s`), 8, 24],
  ['the same calls at once', () => [bash('ls', 'a'), RED], 8, 24],
  ['an edit that it takes back', n => [RED, edit('a', 'b'), RED, edit('b', 'a')][n % 4], 32, 96],
  ['a wait for what never comes', () => bash('sleep 5; cat status', 'pending'), 60, 180],
  ['a look at a file that is named after sleep', () => bash('cat sleep.js'), 8, 24],
])('an agent that repeats %s is warned and then ended', (_, stepAt, warn, end) => {
  expect(verdicts(stepAt)).toEqual({ warn, end })
})

test.each([
  ['edits and tests, and fails alike each time', n => (n % 2 ? edit('a', `b${n}`) : RED), 600],
  ['polls something that moves', n => bash('cat progress', `${Math.floor(n / 5)}%`), 600],
  ['sleeps between looks', n => (n % 2 ? bash('sleep 30') : bash('gh run view', 'pending')), 110],
  ['waits for a background job', () => ({ tool: 'job_output', input: '{"id":"1"}', output: 'running' }), 55],
  ['makes one call many times in one step', n => Array.from({ length: 50 }, () => bash('ls', `${n}`)), 5],
  ['runs the same check once in each turn', n => (n % 2 ? RED : []), 600],
])('an agent that %s is left alone', (_, stepAt, steps) => {
  expect(verdicts(stepAt, steps)).toEqual({})
})

test('an agent that would make the same call 600 times is told, then ended with a typed reason, and one that listens goes on', async () => {
  const model = ({ prompt, feedback, toolResults }) =>
    toolResults.length === 600 || (prompt === 'listens' && feedback.length > 0)
      ? 'gave up'
      : callTool('read', { file_path: 'none' })
  const rondo = await openRondo({ model, preset: 'worker-thread' })
  expect(await rondo.run(`return [await agent('deaf'), await agent('listens')]`)).toMatchObject({
    status: 'partial',
    value: [null, 'gave up'],
    failures: [{ label: 'deaf', code: 'REPEATING', reason: expect.stringMatching(/24 times.*read.*none/) }],
  })
  expect(rondo.requests).toHaveLength(24 + 9)
  expect(rondo.requests[8].feedback).toEqual([expect.stringContaining('the same call 8 times')])
})
