import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@rondo/testkit'
import { callTool } from '@rondo/testkit/library'
import { expect, test, vi } from 'vitest'
import { bash, NAME, open, play, write } from './interrupted.ts'

test('agents that are part-way through long tasks at an outage or Ctrl-C go on from their last step, and every token is counted', async () => {
  const steps = [bash('echo 1 >> log'), bash('echo 2 >> log; sleep 60'), bash('echo 3 >> log'), 'done']
  const rondo = await open(play(steps, [3]))
  const log = () => readFileSync(join(rondo.cwd, 'log'), 'utf8')
  const run = await rondo.start({ kind: 'workflow', script: `return agent('work')` })
  await vi.waitFor(() => expect(log()).toBe('1\n2\n'), { timeout: 20_000 })
  await run.cancel()
  const cancelled = await run.result
  const stopped = await rondo.goOn(cancelled)
  const ended = await rondo.goOn(stopped)

  expect([cancelled, stopped, ended].map(({ status }) => status)).toEqual(['cancelled', 'stopped', 'completed'])
  expect(log()).toBe('1\n2\n3\n')
  expect(rondo.requests.map(({ toolResults }) => toolResults.length)).toEqual([0, 1, 2, 3, 3])
  const { prompt, toolResults, feedback } = rondo.requests.at(-1)
  expect(prompt).toBe('work')
  expect(toolResults[1].output).toMatch(/outcome is unknown/)
  expect(feedback[0]).toMatch(/has now been resumed/)
  expect(rondo.said).toContain('"work" was interrupted earlier, and goes on from there.')
  const outputs = [cancelled, stopped, ended].map(({ usage }) => usage.outputTokens)
  expect(outputs[0]).toBeLessThan(outputs[1])
  expect(outputs[2] - outputs[1]).toBe(Math.ceil(JSON.stringify({ text: 'done' }).length / 4))
})

test('four invalid answers and then a placeholder are recorded and shown, and a resume gives no attempt back', async () => {
  const bad = { name: 'x' }
  const models = { lazy: play([bad, bad, bad, bad, { name: 'test' }], [2]), hopeless: play([bad], [2]) }
  const rondo = await open(request => models[request.prompt](request))
  const options = JSON.stringify({ schema: NAME })
  const ended = await rondo.goOn(
    await rondo.run(`return parallel(['lazy', 'hopeless'].map(name => () => agent(name, ${options})))`),
  )
  expect(ended).toMatchObject({
    value: [{ name: 'test' }, null],
    failures: [{ label: 'hopeless', code: 'INVALID_ANSWER' }],
  })
  expect(rondo.requests).toHaveLength(12)
  expect(rondo.said).toContainEqual(
    expect.stringMatching(/^"lazy" was accepted only with 4 answers rejected; the last: /),
  )
  const journal = readFileSync(join(rondo.env.RONDO_HOME, 'runs', ended.runId, 'journal.jsonl'), 'utf8')
    .trim()
    .split('\n')
  const outcomes = journal.map(line => JSON.parse(line)).filter(({ type }) => type === 'outcome')
  expect(Object.fromEntries(outcomes.map(({ label, rejected }) => [label, rejected.length]))).toEqual({
    lazy: 4,
    hopeless: 5,
  })
})

test("maxTurns and maxTokens, a call's or an agent file's, count across a resume and end the agent with a listed failure", async () => {
  const look = callTool('glob', { pattern: '*' })
  const models = { turns: play([look], [2]), tokens: play([look], [1]), fits: play([look, look, 'done']) }
  const cwd = scratch({ '.agents/agents/brief.md': '---\nmaxTurns: 3\n---\nBe brief.' })
  const rondo = await open(request => models[request.prompt](request), { cwd })
  const { usage } = await rondo.run(`await agent('fits', { maxTurns: 1 })`)
  const maxTokens = Math.round(1.5 * (usage.inputTokens + usage.outputTokens))
  rondo.requests.length = 0
  const first = await rondo.run(`return parallel([
    () => agent('turns', { agentType: 'brief' }), () => agent('tokens', { maxTokens: ${maxTokens} }), () => agent('fits', { maxTurns: 3 })])`)
  const ended = await rondo.goOn(first)
  expect(ended).toMatchObject({ status: 'partial', value: [null, null, 'done'] })
  expect(ended.failures.map(({ label, code }) => `${label} ${code}`).sort()).toEqual([
    'tokens MAX_AGENT_TOKENS',
    'turns MAX_TURNS',
  ])
  const asked = name => rondo.requests.filter(({ prompt }) => prompt === name)
  expect([asked('turns').length, asked('tokens').length]).toEqual([3 + 1, 2 + 1])
  expect(asked('turns').at(-1).system).toContain('Be brief.')
  expect(await rondo.run(`await agent('a', { maxTurns: 0.5 })`)).toMatchObject({ errorCode: 'INVALID_ARGUMENT' })
})

test('a Ralph round goes on with the same worker, even under another cap', async () => {
  const report = { status: 'complete', summary: 'Done', evidence: ['a'], nextSteps: [], blocker: '' }
  const rondo = await open(play([write('a'), report], [1]))
  const first = await (await rondo.start({ kind: 'ralph', objective: 'Write a', maxRounds: 2, judge: false })).result
  expect(await rondo.goOn(first, { maxRounds: 3 })).toMatchObject({ status: 'completed' })
  expect(rondo.requests.map(({ toolResults }) => toolResults.length)).toEqual([0, 1, 1])
  expect(existsSync(join(rondo.cwd, 'a'))).toBe(true)
})
