import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { callTool, never, processesIn, runRondo, scratch, sleep, startModel, startRondo, until } from '@rondo/testkit'
import { expect, onTestFinished, test } from 'vitest'

const echo = ({ prompt }) => prompt

async function prepare(script, { args = [], files = {}, model: answer = echo, env } = {}) {
  const options = { cwd: scratch({ 'job.js': script, ...files }), model: await startModel(answer), env }
  return [['run', 'job.js', ...args], options]
}

async function start(...given) {
  const [args, options] = await prepare(...given)
  return { ...options, rondo: startRondo(args, options) }
}

async function run(...given) {
  const [args, options] = await prepare(...given)
  return { ...options, ...(await runRondo(args, options)) }
}

test.each(['default', 'worker-thread'])('agents work on the real folder under the %s preset', async preset => {
  const HOME = scratch()
  const { code, stdout, stderr, cwd, model } = await run(
    `export const meta = { name: 'writer', description: 'Writes', owner: 'me' }
    phase('Write')
    log('two files')
    return { said: await parallel(args.map(name => () => agent(name))), none: undefined }`,
    {
      args: ['--preset', preset, '--args-file', 'my args.json'],
      files: { 'my args.json': '\uFEFF["a.txt",\r\n"é.txt"]', 'AGENTS.md': 'Always use tabs.' },
      env: { HOME },
      model: ({ prompt, exchanges }) =>
        exchanges.length === 0 ? callTool('write', { file_path: prompt, content: 'made' }) : `wrote ${prompt}`,
    },
  )
  expect([code, JSON.parse(stdout)]).toEqual([0, { said: ['wrote a.txt', 'wrote é.txt'] }])
  expect(readFileSync(join(cwd, 'é.txt'), 'utf8')).toBe('made')
  expect(stderr).toMatch(
    /Running writer.*\n.*meta\.owner[^]*\nWrite\n {2}two files\n[^]*✓ a.txt +\[write;[^]*completed: 2 agents/,
  )
  expect(model.requests[0].userMessages.join()).toContain('Always use tabs.')
  expect(model.requests[0].tools).not.toContain('workflow')

  expect(readdirSync(HOME)).toEqual(['.rondo'])
  const stored = readdirSync(HOME, { recursive: true })
  expect(stored.filter(path => path.includes('session.jsonl'))).toHaveLength(2)
  // What tools make in their private home is below a folder that is private.
  const records = stored.filter(path => !/^\.rondo\/caches\/.*\/.*\//.test(path))
  expect(records.filter(path => statSync(join(HOME, path)).mode & 0o077)).toEqual([])
})

test('a run that lost something is partial, and says what', async () => {
  const { code, stdout, stderr } = await run(`return parallel(['good', 'bad'].map(name => () => agent(name)))`, {
    args: ['--json'],
    model: ({ prompt }) =>
      prompt === 'bad' ? { status: 400, message: 'no thanks' } : { text: 'ok', usage: { input: 7, output: 2 } },
  })
  expect(code).toBe(4)
  expect(JSON.parse(stdout)).toMatchObject({
    runId: expect.any(String),
    status: 'partial',
    value: ['ok', null],
    agentsStarted: 2,
    failures: [{ label: 'bad', reason: expect.stringContaining('no thanks') }],
    usage: { inputTokens: 7, outputTokens: 2 },
  })
  expect(stderr).toMatch(/partial: 2 agents.*\n1 failure: .*no thanks/)
})

test('a rejected key stops the run, with the reason', async () => {
  const { code, stdout } = await run(`return agent('a')`, { args: ['--json'], model: () => ({ status: 401 }) })
  expect(code).toBe(3)
  expect(JSON.parse(stdout)).toMatchObject({
    status: 'stopped',
    errorCode: 'PROVIDER_UNAVAILABLE',
    error: expect.stringContaining('401'),
  })
})

test('a script that throws is an error at its line in the file, and prints no value', async () => {
  const { code, stdout, stderr } = await run(
    `export const meta = {\n name: 'n', description: 'd' }\nthrow new Error(args)`,
    {
      args: ['--args', 'plain words'],
    },
  )
  expect([code, stdout]).toEqual([1, ''])
  expect(stderr).toMatch(/line 3.*plain words|plain words.*line 3/)
})

test('--concurrency limits the agents at once, also through an included preset', async () => {
  let now = 0
  let peak = 0
  const { code } = await run(`await parallel([...'abcdef'].map(name => () => agent(name)))`, {
    args: ['--concurrency', '2', '--preset', 'worker-thread'],
    async model() {
      peak = Math.max(peak, ++now)
      await until(() => peak >= 2)
      await sleep(50)
      now--
      return 'ok'
    },
  })
  expect([code, peak]).toEqual([0, 2])
})

test('control characters never reach the terminal, and JSON keeps their meaning', async () => {
  const text = 'a\x1b[2J\x07\x9b\rb\tc'
  const script = `phase(args); log(args); await agent('x', { label: args }); return args`
  for (const flags of [[], ['--json']]) {
    const { stdout, stderr } = await run(script, {
      args: ['--args', text, ...flags],
      model: () => ({ status: 400, message: text }),
    })
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n\t]/u)
    if (flags.length > 0) expect(JSON.parse(stdout).value).toBe(text)
    else expect(stdout).toBe('a\\u001b[2J\\u0007\\u009b\\u000db\tc\n')
  }
})

test('a large result arrives whole through a slow pipe', async () => {
  const { rondo } = await start(`return 'x'.repeat(5e6)`)
  rondo.child.stdout.pause()
  await until(() => rondo.stderr.includes('completed'))
  await sleep(500)
  rondo.child.stdout.resume()
  const { code, stdout } = await rondo.exit
  expect([code, stdout.length]).toEqual([0, 5e6 + 1])
})

test('closed pipes do not end a run or change its exit code', async () => {
  const { rondo, model } = await start(`log('a'); await agent('b'); return 'x'.repeat(1e6)`)
  rondo.child.stdout.destroy()
  rondo.child.stderr.destroy()
  expect([(await rondo.exit).code, model.requests.length]).toEqual([0, 1])
})

test.runIf(process.platform === 'linux').each(['SIGINT', 'SIGTERM', 'SIGHUP'])(
  '%s cancels and leaves no process',
  async name => {
    const { rondo, cwd } = await start(`await parallel([() => agent('work'), () => agent('think')])`, {
      args: ['--json'],
      model: ({ prompt }) =>
        prompt === 'think' ? never() : callTool('bash', { command: 'touch began; sleep 600', description: 'Wait' }),
    })
    await until(() => existsSync(join(cwd, 'began')))
    expect(processesIn(cwd).length).toBeGreaterThan(2)
    rondo.signal(name)
    const { code, stdout } = await rondo.exit
    expect([code, JSON.parse(stdout).status]).toEqual([130, 'cancelled'])
    await until(() => processesIn(cwd).length === 0)
  },
)

test('a second Ctrl-C ends a shutdown that hangs', async () => {
  const { rondo, model } = await start(`await agent('a')`, {
    args: ['--preset', 'mine.yml'],
    model: never,
    files: {
      'mine.yml': '- { name: cordis:include, config: { path: default } }\n- name: ./stuck.mjs',
      'stuck.mjs': 'export default ctx => { ctx.effect(() => () => new Promise(() => setInterval(() => {}, 1000))) }',
    },
  })
  await until(() => model.requests.length)
  rondo.signal('SIGINT')
  await until(() => rondo.stderr.includes('cancelled:'))
  const again = setInterval(() => rondo.child.kill('SIGINT'), 100)
  onTestFinished(() => clearInterval(again))
  expect((await rondo.exit).code).toBe(130)
})

test('--help lists the commands', async () => {
  const { code, stdout } = await runRondo(['--help'])
  expect(code).toBe(0)
  expect(stdout).toMatch(/run .*<file\|name>[^]*chat[^]*demo/)
})
