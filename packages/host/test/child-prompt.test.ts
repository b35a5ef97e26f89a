import { execFileSync } from 'node:child_process'
import { sendMessage } from '@rondo/dsh-host/standalone'
import { callTool, scratch, startModel } from '@rondo/testkit'
import { openRondo } from '@rondo/testkit/library'
import { expect, test } from 'vitest'

async function requestsOf(script, files = {}, answer = () => 'Done.') {
  const cwd = scratch({ 'a.txt': '', ...files })
  const commit = 'git -c user.name=test -c user.email=test@example.invalid commit -qm start'
  execFileSync('sh', ['-ec', `git init -q; git add .; ${commit}`], { cwd })
  const model = await startModel(answer)
  const rondo = await openRondo({ cwd, model, preset: 'worker-thread' })
  expect(await rondo.run(script)).toMatchObject({ status: 'completed' })
  return { cwd, requests: model.requests }
}

const parametersOf = ({ body }, name) =>
  Object.keys(body.tools.find(tool => tool.function.name === name).function.parameters.properties)

test('siblings in worktrees differ only in their last two messages: the folder and the task', async () => {
  const script = `await parallel(['one', 'two'].map(task => () => agent(task, { isolation: 'worktree' })))`
  const { requests } = await requestsOf(script, { 'AGENTS.md': 'Use tabs.' })
  const [first, second] = requests.map(({ body }) => ({ ...body, messages: body.messages.slice(0, -2) }))
  expect(JSON.stringify(first)).toBe(JSON.stringify(second))
  expect(first.messages.at(-1).content).toContain('Use tabs.')
  const folders = requests.map(({ userMessages }) => /Your working directory is (.*)\./.exec(userMessages[1])[1])
  expect(new Set(folders).size).toBe(2)
  expect(requests.map(({ last }) => last.text).sort()).toEqual(['one', 'two'])
})

test('a child is told of nothing that it cannot use, and a schema reaches it whole and last', async () => {
  const schema = `{ type: 'object', properties: { justification: { type: 'string' } } }`
  const answer = () => callTool('structured_output', { justification: 'None' })
  const [request] = (await requestsOf(`await agent('task', { schema: ${schema} })`, {}, answer)).requests
  expect(request.tools.join(' ')).toBe('bash edit glob grep job_kill job_list job_output read write structured_output')
  expect(request.sent).not.toMatch(/sandbox_permissions|_goal/)
  expect(parametersOf(request, 'bash')).toContain('run_in_background')
  expect(parametersOf(request, 'structured_output')).toEqual(['justification'])
  expect(request.system).toMatch(/so do not poll[^]*Do the task first.*structured_output/)
})

test('a command runs although the model has left out its description', async () => {
  const answer = ({ exchanges }) => (exchanges.length > 0 ? 'Done.' : callTool('bash', { command: 'echo $((6 * 7))' }))
  const { requests } = await requestsOf(`await agent('task')`, {}, answer)
  expect(requests[1].last.text.trim()).toBe('42')
})

test('a read-only child is told so from its first request on, and hears nothing of editing or of jobs', async () => {
  const answer = ({ exchanges }) =>
    exchanges.length > 0 ? 'Done.' : callTool('bash', { command: 'touch made', description: 'Write' })
  const { cwd, requests } = await requestsOf(`await agent('task', { agentType: 'Explore' })`, {}, answer)
  const [first, second] = requests
  expect(first.tools).toEqual(['bash', 'glob', 'grep', 'read'])
  expect(first.userMessages[0]).toContain(`Your working directory is ${cwd}.\n\nThe sandbox lets you change no file.`)
  expect(first.sent).not.toMatch(/job_output|run_in_background|call edit/)
  expect(first.system).not.toContain(cwd)
  expect(second.userMessages).toEqual(first.userMessages)
  expect(second.last.text).toMatch(/denied|Read-only/)
})

test('instructions that appear during a run, or in a folder that a child reads from, reach it', async () => {
  const script = `await agent('first'); await exec('echo "Use tabs." > AGENTS.md'); await agent('second')`
  const answer = ({ prompt, exchanges }) =>
    prompt === 'first' || exchanges.length > 0 ? 'Done.' : callTool('read', { file_path: 'lib/a.js' })
  const { requests } = await requestsOf(script, { 'lib/a.js': '', 'lib/AGENTS.md': 'No classes.' }, answer)
  const told = requests.map(({ sent }) => sent.match(/Use tabs|No classes/g))
  expect(told).toEqual([null, ['Use tabs'], ['Use tabs', 'No classes']])
})

test('the agent that a person talks to knows its folder, and may still ask for a wider sandbox', async () => {
  const [cwd, model] = [scratch(), await startModel(() => 'Hello.')]
  const { agent } = await (await openRondo({ cwd, model })).host({ chat: true })
  sendMessage(agent, 'Hello?')
  await agent.whenIdle()
  const [request] = model.requests
  expect(request.userMessages.join()).toContain(`Your working directory is ${cwd}.`)
  expect(parametersOf(request, 'bash')).toContain('sandbox_permissions')
})
