import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { callTool, META, never, scratch, startModel, until } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { user } from './user.ts'

const TWO = `return [await agent('one'), await agent('two')]`

test('a killed run leaves its id on screen, and resumes from any folder as it was launched', async () => {
  let alive = false
  const preset = '- { name: cordis:include, config: { path: worker-thread } }'
  const me = await user(
    { 'job.js': `await exec('echo line >> log'); ${TWO}.concat((await exec('cat log')).stdout)`, 'mine.yml': preset },
    ({ prompt }) => (prompt === 'two' && !alive ? never() : prompt),
  )
  const flags = ['--preset', 'mine.yml', '--base-url', me.model.url, '--model', 'tiny']
  const first = me.start(['run', 'job.js', ...flags], { env: { RONDO_API_KEY: 'sk-0123456789' } })
  await until(() => me.asked().length === 2)
  const id = /\(run (\S+)\)/.exec(first.stderr)[1]
  expect(await me.rondo('resume', id)).toMatchObject({ code: 2, stderr: expect.stringContaining('already running') })
  first.signal('SIGKILL')
  await first.exit
  expect((await me.rondo('runs')).stdout).toMatch(new RegExp(`${id.slice(0, 8)} +job +crashed`))

  alive = true
  const { code, stdout } = await me.run(['resume', id.slice(0, 6)], { cwd: scratch() })
  expect([code, JSON.parse(stdout)]).toEqual([0, ['one', 'two', 'line\n']])
  expect(me.model.requests.map(({ body }) => body.model)).toEqual(['tiny', 'tiny', 'tiny'])
  expect(me.store.read(id).holder.preset).toBe(join(me.cwd, 'mine.yml'))
  expect(readFileSync(me.store.folder(id).journal, 'utf8')).not.toContain('sk-0123456789')
})

test('the printed commands lead from a budget, a failed child and a typo to the value, with no repeats', async () => {
  let mended = false
  const script = ending =>
    `const all = [await agent('one'), await agent('two')]; return all.map(text => text.${ending})`
  const me = await user({ 'my job.js': script('shout()') }, ({ prompt }) =>
    prompt === 'two' && !mended ? { status: 400 } : { text: prompt, usage: { input: 49_000, output: 1000 } },
  )
  const stopped = await me.rondo('run', 'my job.js', '--budget', '50k')
  expect(stopped).toMatchObject({ code: 3, stderr: expect.stringContaining('--budget 100k') })
  const failed = await me.follow(stopped, '--budget', 'none')
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringContaining('--retry-failed') })
  mended = true
  const typo = await me.follow(failed)
  writeFileSync(join(me.cwd, 'my job.js'), script('toUpperCase()'))
  const done = await me.follow(typo)
  expect([done.code, JSON.parse(done.stdout)]).toEqual([0, ['ONE', 'TWO']])
  expect(done.stderr).not.toContain('rondo resume')

  const again = await me.follow(failed)
  expect(again).toMatchObject({ stdout: done.stdout, stderr: expect.stringContaining('continued by a fork') })
  expect(me.asked()).toEqual(['one', 'two', 'two'])
})

test('after an outage, another provider finishes the run', async () => {
  const me = await user({ 'job.js': TWO }, ({ prompt }) => (prompt === 'two' ? { status: 402 } : prompt))
  const stopped = await me.rondo('run', 'job.js', '--base-url', me.model.url, '--model', 'a')
  expect(stopped.code).toBe(3)
  const other = await startModel(() => 'elsewhere')
  const { stdout } = await me.follow(stopped, '--base-url', other.url, '--model', 'b')
  expect(JSON.parse(stdout)).toEqual(['one', 'elsewhere'])
})

test('a chat waits for a background run, which can then be resumed alone, unless its folder is gone', async () => {
  let mended = false
  const me = await user({}, ({ prompt, tools, last }) => {
    if (!tools.includes('workflow')) return prompt === 'two' && !mended ? { status: 400 } : prompt
    if (last.text.includes('Return value')) return last.text
    if (last.text.includes('background job')) return callTool('job_output', { job_id: 'workflow-1' })
    if (last.text.includes('in the background')) return 'Started.'
    return callTool('workflow', { meta: META, script: TWO, run_in_background: true })
  })
  const chat = await me.rondo('chat', 'go')
  expect(chat.stdout).toMatch(/^Started\.\nworkflow "case" completed \(2 agents\) with 1 failure/)
  mended = true
  expect(JSON.parse((await me.follow(chat)).stdout)).toEqual(['one', 'two'])
  rmSync(me.cwd, { recursive: true })
  expect(await me.follow(chat)).toMatchObject({ code: 2, stderr: expect.stringContaining(`${me.cwd}, which is gone`) })
})

test.for([
  [['resume', 'abc'], /no run "abc"/],
  [['show', 'abc'], /no run "abc"/],
  [['run', 'job.js', '--budget', '5 dollars'], /500k/],
  // What a shell leaves of $20, $2.50 and $5.
  ...[['0'], ['.50'], [], ['--yes']].map(left => [['run', 'job.js', '--budget', ...left], /single quotes/]),
  [['run', 'job.js', '--deadline', '8'], /8h.*07:00/],
  [['run', 'job.js', '--deadline', '2020-01-01T07:00'], /has passed/],
  [['run', 'missing.js', '--detach'], /missing\.js/],
  [['run', 'job.js'], /journal cannot be kept/, { runs: '' }],
])('%j is refused before anything starts', async ([args, message, home = {}]) => {
  const me = await user({ 'job.js': TWO })
  const { code, stdout } = await me.run([...args, '--json'], { env: { RONDO_HOME: scratch(home) } })
  expect([code, JSON.parse(stdout).error, me.asked()]).toEqual([2, expect.stringMatching(message), []])
})

test.runIf(process.platform === 'linux')('a large run asks on a terminal, and nowhere else', async () => {
  const me = await user({ 'job.js': `await agent('one'); await agent('two')` }, () => ({
    text: 'ok',
    usage: { input: 3e6, output: 1 },
  }))
  const asking = me.start(['run', 'job.js'], { terminal: true, input: null })
  await until(() => asking.stdout.includes('[y/n]'))
  asking.child.stdin.write('n\r')
  expect(await asking.exit).toMatchObject({ code: 3, stdout: expect.stringMatching(/rondo resume \S+ --yes/) })
  expect(me.asked()).toEqual(['one'])
  expect((await me.rondo('resume', me.store.list()[0].runId)).code).toBe(0)

  const again = me.start(['run', 'job.js'], { terminal: true, input: null })
  await until(() => /With\s+no\s+answer\s+in\s+5m,\s+it\s+goes\s+on[^]*\[y\/n\]/.test(again.stdout))
  again.child.stdin.write('Yes\r')
  expect((await again.exit).code).toBe(0)
})

test.runIf(process.platform === 'linux')(
  'in a chat, a background run leaves the prompt free, and asks there',
  async () => {
    const gate = Promise.withResolvers()
    const me = await user({}, ({ tools, last }) => {
      if (!tools.includes('workflow'))
        return gate.promise.then(() => ({ text: 'ok', usage: { input: 3e6, output: 1 } }))
      if (last.text.includes('in the background')) return 'Started.'
      if (last.text.includes('background job')) return 'It has ended.'
      return callTool('workflow', { meta: META, script: TWO, run_in_background: true })
    })
    const chat = me.start(['chat'], { terminal: true, input: null })
    await until(() => chat.stdout.includes('> '))
    chat.child.stdin.write('go\r')
    await until(() => /Started\.[^]*> /.test(chat.stdout))
    gate.resolve()
    await until(() => chat.stdout.includes('Go on? [y/N]'))
    chat.child.stdin.write('yes\r')
    await until(() => chat.stdout.includes('It has ended.'))
    chat.child.stdin.write('\x04')
    await chat.exit
    expect(me.store.list()).toMatchObject([{ status: 'completed', agents: { done: 2 } }])
  },
)
