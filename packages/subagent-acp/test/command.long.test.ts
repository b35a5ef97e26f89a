import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { processesIn, runRondo, scratch, startRondo, until } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { call, FAKE } from './harness.ts'

test("the host's death ends the agent and its commands", async () => {
  const cwd = scratch({ 'a.js': `return ${call([[{ background: 'touch started; sleep 600 &' }, { hang: true }]])}` })
  const rondo = startRondo(['run', 'a.js', '--agent', FAKE], { cwd, env: { FAKE_STUBBORN: '1' } })
  await until(() => existsSync(join(cwd, 'started')))
  expect(processesIn(cwd).length).toBeGreaterThan(2)
  rondo.child.kill('SIGKILL')
  await until(() => processesIn(cwd).length === 0)
})

const report = (status, summary, nextSteps) => ({
  say: JSON.stringify({ status, summary, evidence: ['Seen'], nextSteps, blocker: '' }),
})

test('a Ralph loop is resumed on its agent, with its check and its last handoff', async () => {
  const [cwd, RONDO_HOME] = [scratch(), scratch()]
  async function rondo(args, ...steps) {
    const env = { RONDO_HOME, FAKE_STATE: cwd, FAKE_TURNS: JSON.stringify([steps]) }
    const { code, stdout } = await runRondo([...args, '--json'], { cwd, env })
    return { code, ...JSON.parse(stdout) }
  }
  const flags = ['--agent', FAKE, '--max-rounds', '1', '--check', 'test -e done']
  const first = await rondo(['ralph', 'Finish', ...flags], report('continue', 'Half way', ['More']))
  expect(first.code).toBe(3)
  const steps = [{ sh: 'touch done' }, report('complete', 'Done', [])]
  expect(await rondo(['resume', first.runId, '--max-rounds', '2'], ...steps)).toMatchObject({ code: 0 })
  const heard = readFileSync(join(cwd, 'heard'), 'utf8').trim().split('\n')
  expect(heard).toEqual([expect.any(String), expect.stringMatching(/^(?=.*Half way)(?=.*test -e done)/)])
})

test.each([
  [undefined, 0, { status: 'ok' }],
  ['login', 1, { status: 'failed', remedy: expect.stringContaining('AUTH') }],
])('rondo doctor tries an agent whose start is %s', async (FAKE_START, code, finding) => {
  const result = await runRondo(['doctor', '--json', '--agent', FAKE], { env: { FAKE_START } })
  expect(result.code).toBe(code)
  expect(JSON.parse(result.stdout).checks.find(({ name }) => name === 'agent')).toMatchObject(finding)
})
