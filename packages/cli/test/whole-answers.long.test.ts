// Answers that are not whole, in each kind of conversation of the command. The server is reached through pi-ai.
import { readdirSync } from 'node:fs'
import { callTool, runRondo, scratch, startModel, startRondo, never, until } from '@rondo/testkit'
import { expect, test } from 'vitest'

const BROKEN = { calls: [{ name: 'bash', json: '{"description":"Touch","command":"touch made' }] }
const CUT = { text: 'The first ha', ending: 'length' }
const flags = model => ['--base-url', model.url, '--model', 'any', '--context-window', '65536']
const inTurn = (...replies) => {
  let asked = 0
  return request => (typeof replies[asked] === 'function' ? replies[asked++](request) : (replies[asked++] ?? 'ok'))
}

test('in a chat, a cut call does not run and a cut answer goes on', async () => {
  const [model, cwd] = [await startModel(inTurn(BROKEN, CUT, 'lf and the second.')), scratch()]
  const { code, stdout } = await runRondo(['chat', 'Go', ...flags(model)], { cwd })
  expect([code, stdout, readdirSync(cwd)]).toEqual([0, 'The first half and the second.\n', []])
  expect(model.requests[1].last.text).toContain('not run')
})

test("in a goal's round, a cut call does not run and a cut answer goes on", async () => {
  const complete = ({ exchanges }) => {
    const { id: goal_id, revision } = JSON.parse(exchanges.at(-1).result).goal
    return callTool('update_goal', { goal_id, revision, action: 'complete' })
  }
  const replies = [BROKEN, CUT, callTool('get_goal', {}), complete, CUT, 'lf and the second.']
  const [model, cwd] = [await startModel(inTurn(...replies)), scratch()]
  const { stdout } = await runRondo(['goal', 'Go', '--no-judge', '--json', ...flags(model)], { cwd })
  expect([JSON.parse(stdout).value, readdirSync(cwd)]).toMatchObject([
    { status: 'complete', roundsStarted: 1, summary: 'The first half and the second.' },
    [],
  ])
})

test('a run that is killed between the parts of an answer gets it whole on a resume', async () => {
  const model = await startModel(inTurn(CUT, never, 'lf and the second.'))
  const [cwd, env] = [scratch({ 'w.js': `return agent('Go')` }), { RONDO_HOME: scratch() }]
  const first = startRondo(['run', 'w.js', ...flags(model)], { cwd, env })
  await until(() => model.requests.length === 2)
  first.signal('SIGKILL')
  await first.exit
  const [{ runId: id }] = JSON.parse((await runRondo(['runs', '--json'], { cwd, env })).stdout)
  const { stdout, stderr } = await runRondo(['resume', id, '--json'], { cwd, env })
  expect([JSON.parse(stdout).value, model.requests.length], stderr).toEqual(['The first half and the second.', 3])
})
