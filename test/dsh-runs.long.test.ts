import { expect, test } from 'vitest'
import { callTool, META, sleep } from '../packages/testkit/src/index.ts'
import { installRealDsh } from './support/real-dsh.ts'

const TASK = 'Use a workflow.'
const childrenOf = dsh => dsh.model.requests.map(({ prompt }) => prompt).filter(prompt => prompt !== TASK)
const recordsOf = async dsh => (await dsh.reload()).filter(({ type }) => /^tool-workflow\/run-/.test(type))

test('a model in dsh resumes its run with a corrected script, and again as it is, paying for nothing twice', async () => {
  const script = ending => `const first = await agent('one'); return ${ending}`
  function model({ prompt, exchanges }) {
    if (prompt !== TASK) return prompt
    const [failed, , replayed] = exchanges
    if (!failed) return callTool('workflow', { meta: META, script: script('frist') })
    const resume = /"resume":"(.+?)"/.exec(failed.result)[1]
    return replayed?.result ?? callTool('workflow', { resume, script: script(`[first, await agent('two')]`) })
  }
  const dsh = await installRealDsh({ model })
  const { code, stdout, stderr } = await dsh.ask(TASK)
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
  expect(stdout).toMatch(/completed \(0 agents, and 2 reused\)[^]*"one",\s+"two"/)
  expect(childrenOf(dsh)).toEqual(['one', 'two'])
  expect(await recordsOf(dsh)).toHaveLength(6)
})

test('headless dsh waits for a background run, asks nobody about its size, and lets the model read the result', async () => {
  const answered = Promise.withResolvers()
  async function model({ prompt, exchanges: [started, read], last }) {
    if (prompt === 'one' || prompt === 'two') return answered.promise.then(() => sleep(300, prompt))
    const script = `return [await agent('one'), await agent('two')]`
    if (last.text.includes('Return value')) return (read ?? started).result
    if (last.text.includes('background job')) return callTool('job_output', { job_id: 'workflow-1' })
    if (!started) return callTool('workflow', { meta: META, script, run_in_background: true })
    answered.resolve()
    return 'It has begun.'
  }
  const dsh = await installRealDsh({
    model,
    patch: [{ id: 'rondo-workflow-engine', config: { confirmAboveTokens: 1 } }],
  })
  const { code, stdout, stderr } = await dsh.ask(TASK)
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
  expect(stdout).toMatch(/^workflow "case" completed \(2 agents\)[^]*"one",\s+"two"/)
  expect((await recordsOf(dsh)).at(-1).data.stopReason).toBe('completed')
})

test('an agent in dsh that an outage stops goes on from its last step, in its worktree', async () => {
  const script = `await exec('git init -q'); return agent('Count', { isolation: 'worktree' })`
  const steps = ['echo once >> count', 'cat count'].map(command => callTool('bash', { command, description: 'Count' }))
  let isDown = true
  function model({ prompt, exchanges }) {
    const [first, second] = exchanges
    if (prompt !== TASK)
      return first && isDown ? { status: 401 } : (steps[exchanges.length] ?? `I see ${second.result}`)
    if (!first) return callTool('workflow', { meta: META, script })
    isDown = false
    return second?.result ?? callTool('workflow', { resume: /"resume":"(.+?)"/.exec(first.result)[1] })
  }
  const dsh = await installRealDsh({ model })
  expect((await dsh.ask(TASK)).stdout).toContain('"I see once\\n"')
  const asked = dsh.model.requests.filter(({ prompt }) => prompt !== TASK)
  expect(asked.map(({ exchanges }) => exchanges.length)).toEqual([0, 1, 1, 2])
})
