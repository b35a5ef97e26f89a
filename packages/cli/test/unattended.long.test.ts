// Quotas, fallbacks and the question about changed files, as a person meets them in the command.
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { callTool, runRondo, scratch, until } from '@rondo/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { user } from './user.ts'

const JOB = { 'job.js': `return agent('one')` }
const PRO = 'deepseek/deepseek-v4-pro'
const QUOTA = { status: 429, message: 'Daily limit', headers: { 'retry-after': '18000' } }
const onlyPro = refusal => request => (request.model.endsWith('pro') ? 'ok' : refusal)

test.each([
  ['run', 'job.js'],
  ['ralph', 'Mend it'],
  ['goal', 'Mend it'],
])('%s shows its wait in the panel and in `show`, and Ctrl-C ends it resumably', async (...args) => {
  const me = await user(JOB, () => QUOTA)
  const holder = me.start(args, { terminal: true, input: null })
  await until(() => /Waiting for a quota until \d\d:\d\d \((5h|4h 59m) left\)/.test(holder.stdout))
  const { runId } = me.store.list()[0]
  await until(() => me.store.progress(runId)?.running[0]?.waitsUntil)
  expect((await me.rondo('show', runId)).stdout).toContain('Waiting for a quota until')
  expect(JSON.parse((await me.rondo('show', runId, '--json')).stdout).waitsUntil).toBeGreaterThan(Date.now())
  holder.child.stdin.write('\x03')
  expect(await holder.exit).toMatchObject({ code: 130, stdout: expect.stringContaining(`rondo resume ${runId}`) })
  expect(me.asked()).toHaveLength(1)
})

test('in an outage a detached run soon goes to its fallback, and `show` names the call', async () => {
  const me = await user(JOB, onlyPro({ status: 503 }))
  const id = (await me.rondo('run', 'job.js', '--fallback', PRO, '--detach')).stdout.trim()
  expect(await me.rondo('show', id, '--follow')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('- one: deepseek-official/deepseek-v4-pro'),
  })
})

test('a resume keeps the fallbacks, until it is given none', async () => {
  let refusal = { status: 401 }
  const me = await user(JOB, request => onlyPro(refusal)(request))
  const { runId } = JSON.parse((await me.rondo('run', 'job.js', '--fallback', PRO, '--json')).stdout)
  const other = JSON.parse((await me.rondo('run', 'job.js', '--fallback', PRO, '--json')).stdout)
  refusal = { status: 402 }
  expect(JSON.parse((await me.rondo('resume', runId, '--json')).stdout).fallbacks).toMatchObject([{ label: 'one' }])
  expect((await me.rondo('resume', other.runId, '--fallback', 'none')).code).toBe(3)
})

test("a chat's own agent uses a fallback, and waits for no quota beyond the deadline", async () => {
  const me = await user({}, onlyPro(QUOTA))
  expect(await me.rondo('chat', 'Hi', '--fallback', PRO)).toMatchObject({ code: 0, stdout: 'ok\n' })
  expect(await me.rondo('chat', 'Hi', '--deadline', '1h')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('asked again at'),
  })
})

test('a fallback that the server at --base-url does not list is refused before any request', async () => {
  const paths = []
  const server = createServer((request, response) => {
    paths.push(request.url)
    response.end(JSON.stringify({ data: [{ id: 'big:latest' }] }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const flags = ['--base-url', `http://127.0.0.1:${server.address().port}/v1`, '--model', 'big', '--fallback', 'smal']
  const { code, stderr } = await runRondo(['run', 'job.js', ...flags], { cwd: scratch(JOB) })
  expect([code, stderr]).toEqual([2, expect.stringContaining('there is no model smal')])
  expect(paths.sort()).toEqual(['/api/ps', '/api/v1/models', '/v1/models'])
})

test('on a terminal, a resume asks what to do about changed files, and --yes does not answer', async () => {
  let reply = { status: 401 }
  const script = `const { stdout } = await exec('cat a'); await agent('one'); return stdout`
  const me = await user({ 'job.js': script, a: 'old' }, () => reply)
  const { runId } = JSON.parse((await me.rondo('run', 'job.js', '--json')).stdout)
  writeFileSync(join(me.cwd, 'a'), 'new')
  reply = 'ok'
  const answer = async typed => {
    const asking = me.start(['resume', runId, '--yes'], { terminal: true, input: null })
    await until(() => asking.stdout.includes('Type r, k or q.'))
    asking.child.stdin.write(typed)
    return asking.exit
  }
  expect((await answer('\ry\rq\r')).code).toBe(2)
  expect(await answer('r\r')).toMatchObject({ code: 0, stdout: expect.stringMatching(/^new\r?$/m) })
})

test.each([
  ['workflow', { meta: { name: 'job', description: 'A job' }, script: JOB['job.js'] }],
  ['ralph', { objective: 'Mend it' }],
])('the %s tool tells its model which calls used a fallback', async (tool, input) => {
  const report = { status: 'complete', summary: 'Done', evidence: ['Seen'], nextSteps: [], blocker: '' }
  const me = await user({}, ({ model, tools, exchanges }) => {
    if (tools.includes(tool)) return exchanges[0]?.result ?? callTool(tool, input)
    if (!model.endsWith('pro')) return QUOTA
    return tools.includes('structured_output') ? callTool('structured_output', report) : 'ok'
  })
  const { stdout } = await me.rondo('chat', 'Go', '--fallback', PRO)
  expect(stdout).toMatch(/These used a fallback model:\n- .*: deepseek-official\/deepseek-v4-pro/)
})
