import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, inject, test } from 'vitest'
import { callTool, never, until } from '../packages/testkit/src/index.ts'
import { installRealDsh } from './support/real-dsh.ts'

const TASK = 'Count to three.'
const patch = [{ id: 'rondo-verifier', config: { checks: ['grep -q 3 count'] } }]
const files = { count: '' }
const count = round => callTool('bash', { command: `echo ${round} >> count`, description: 'Count' })

/** Every worker counts one further, and claims to be done. */
function ralphModel({ prompt, exchanges: [first] }) {
  if (prompt === TASK) return first?.result ?? callTool('ralph', { objective: TASK })
  if (!first) return count(/round (\d+)/.exec(prompt)[1])
  return callTool('structured_output', {
    status: 'complete',
    summary: 'Counted',
    evidence: ['count'],
    nextSteps: [],
    blocker: '',
  })
}

function goalModel({ userMessages, exchanges }) {
  const round = userMessages.filter(text => text.startsWith('<goal_round>')).length
  if (round === 0) return exchanges[0] ? 'Started.' : callTool('create_goal', { objective: TASK })
  const { id, revision } = JSON.parse(exchanges[0].result).goal
  const steps = [count(round), callTool('update_goal', { goal_id: id, revision, action: 'complete' })]
  return steps[exchanges.length - 1 - 2 * (round - 1)] ?? userMessages.at(-1)
}

test('in headless dsh, a model calls ralph to a verified completion, and the session loads again', async () => {
  const dsh = await installRealDsh({ model: ralphModel, files, patch })
  const { code, stdout, stderr } = await dsh.ask(TASK)
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
  expect(stdout).toMatch(/^Ralph is complete after 3 rounds: verified by the check `grep -q 3 count`/)
  expect((await dsh.reload()).filter(({ type }) => type === 'tool-workflow/agent-end')).toHaveLength(3)
})

test('in headless dsh, a goal that the model creates runs three rounds and completes', async () => {
  const dsh = await installRealDsh({ model: goalModel, files, patch })
  const { code, stderr } = await dsh.ask(TASK)
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
  expect(readFileSync(join(dsh.cwd, 'count'), 'utf8')).toBe('1\n2\n3\n')
  expect(dsh.model.requests.at(-1).userMessages).toContainEqual(
    expect.stringMatching(/^The goal is complete: verified by the check `grep -q 3 count`\.\nFailed before round 1/),
  )
  const last = (await dsh.reload()).findLast(({ type }) => type === 'goal/change')
  expect(last.data).toMatchObject({ goal: { phase: 'complete' }, roundsStarted: 3 })
})

test("in dsh's web profile, goals are checked under a shipped preset, and Ralph under one of Rondo's", async () => {
  let model = goalModel
  const dsh = await installRealDsh({ model: request => model(request), files, patch, profile: 'web' })
  await dsh.askPreset('standard', TASK)
  expect(readFileSync(join(dsh.cwd, 'count'), 'utf8')).toBe('1\n2\n3\n')

  model = ralphModel
  const file = join(dsh.home, '.agent-presets/rondo/agent.cordis.yml')
  cpSync(join(inject('artifacts').dsh, 'config/agent-presets/standard/agent.cordis.yml'), file)
  const rows = readFileSync(file, 'utf8').replace('@deepseek-ai/dsh-tool-ralph', 'dsh-rondo/tool-ralph')
  writeFileSync(file, rows.replace('@deepseek-ai/dsh-workflow-worker-thread', 'dsh-rondo/workflow-ptc'))
  await dsh.askPreset('rondo', TASK)
  expect(dsh.model.requests.at(-1).last.text).toMatch(/^Ralph is complete after 1 round: verified by the check/)
})

test('`/goal` in dsh is a run that the command lists and can stop', async () => {
  const isRound = ({ userMessages }) => userMessages.some(text => text.startsWith('<goal_round>'))
  const dsh = await installRealDsh({ model: request => (isRound(request) ? never() : 'Nothing yet.'), profile: 'web' })
  const listed = async () => JSON.parse((await dsh.rondo(['runs', '--json'])).stdout)
  const idle = dsh.askPreset('standard', `/goal ${TASK}`)
  await until(() => dsh.model.requests.some(isRound))
  const runs = await listed()
  expect(runs).toMatchObject([{ kind: 'goal', status: 'running', description: TASK }])
  expect((await dsh.rondo(['stop', runs[0].runId])).code).toBe(0)
  await idle
  expect(await listed()).toMatchObject([{ runId: runs[0].runId, status: 'cancelled' }])
})
