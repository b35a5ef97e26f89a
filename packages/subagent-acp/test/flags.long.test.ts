import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { runRondo, scratch, startModel } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { call, FAKE } from './harness.ts'

const say = text => call([[{ say: text }]])

function project(script) {
  const [cwd, RONDO_HOME] = [scratch({ 'a.js': script }), scratch()]
  async function rondo(args, env, model) {
    const { code, stdout, stderr } = await runRondo([...args, '--json'], { cwd, model, env: { RONDO_HOME, ...env } })
    return { code, stderr, ...JSON.parse(stdout) }
  }
  return { cwd, RONDO_HOME, rondo }
}

test.each([
  [['--agent', 'claude'], { PATH: '/nowhere' }, 'npm install --global @agentclientprotocol/claude-agent-acp'],
  [['--agent', 'cluade'], {}, /not found.*one of claude, codex/],
  [['--agent', FAKE], { FAKE_START: 'login' }, 'AUTH'],
  [['--agent', FAKE, '--model', 'huge'], {}, 'it offers big, small'],
])('%j with %j is refused, and no run is started', async (flags, env, message) => {
  const { rondo, RONDO_HOME } = project(`return agent('a')`)
  expect(await rondo(['run', 'a.js', ...flags], env)).toMatchObject({ code: 2, error: expect.stringMatching(message) })
  expect(existsSync(join(RONDO_HOME, 'runs'))).toBe(false)
})

test('a budget that cannot be kept stops the run, and a resume keeps the agent, its model and its work', async () => {
  const { rondo } = project(`return [await ${call([[{ sh: 'mkdir once' }]])}, await ${call([[{ tell: 'model' }]])}]`)
  const env = { FAKE_UNMETERED: '1' }
  const first = await rondo(['run', 'a.js', '--agent', FAKE, '--model', 'small', '--budget', '1M'], env)
  expect(first).toMatchObject({ code: 3, agentsStarted: 1, stderr: expect.stringContaining('--budget none') })
  expect(await rondo(['resume', first.runId, '--budget', 'none'], env)).toMatchObject({ value: ['0 ', '"small"'] })
})

test('a resume can switch to an agent and back, and repeats nothing', async () => {
  const { rondo } = project(
    `return [await agent('a'), await ${say('agent')}, await ${call([[{ fail: [-32003, 'No'] }]])}]`,
  )
  let open = false
  const model = await startModel(({ prompt }) => (open || prompt === 'a' ? `model ${open}` : { status: 401 }))
  const { runId } = await rondo(['run', 'a.js'], {}, model)
  expect(await rondo(['resume', runId, '--agent', FAKE])).toMatchObject({
    code: 3,
    error: expect.stringMatching('QUOTA'),
  })
  open = true
  expect((await rondo(['resume', runId, '--agent', 'none'], {}, model)).value).toEqual([
    'model false',
    'agent',
    'model true',
  ])
})

test('a budget is refused before any child if the agent is known to count too few tokens', async () => {
  const agent = `${FAKE} opencode`
  const result = await project(`return agent('a')`).rondo(['run', 'a.js', '--agent', agent, '--budget', '1M'])
  expect(result).toMatchObject({ code: 3, agentsStarted: 0, error: expect.stringContaining('budget cannot be kept') })
})

test.each([
  ['the same tool result', 2, [{ tool: 'same' }]],
  ['results that it does not show', 3, [{ tool: null }]],
  ['no tool call that it reports', 3, []],
])('Ralph, with an agent that has %s in each round, stops after %i rounds', async (_, rounds, steps) => {
  const report = { status: 'continue', summary: 'Looking', evidence: [], nextSteps: ['More'], blocker: '' }
  const env = { FAKE_TURNS: JSON.stringify([[...steps, { say: JSON.stringify(report) }]]) }
  const flags = ['--agent', FAKE, '--stall-rounds', '1', '--max-rounds', '3']
  expect(await project('').rondo(['ralph', 'Find it', ...flags], env)).toMatchObject({ code: 3, agentsStarted: rounds })
})
