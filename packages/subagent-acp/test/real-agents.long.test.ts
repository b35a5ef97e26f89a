import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer, request as forward } from 'node:http'
import { createServer as createSecureServer } from 'node:https'
import { delimiter, dirname, join } from 'node:path'
import { json } from 'node:stream/consumers'
import { callTool, OUTSIDE_TEMP, runRondo, scratch, startModel, testNeeding, until } from '@rondo/testkit'
import { describe, expect, onTestFinished } from 'vitest'
import { behindClosedProxy, startVendorModel, THOUGHT_TOKENS } from './vendors.ts'

const BIN = join(import.meta.dirname, '../../../test/agents-install/node_modules/.bin')
const test = testNeeding('real ACP agents', !existsSync(BIN) && 'Install them with: npm run agents')
const SLOW = 180_000

/** For each agent: what keeps it to the scripted model, and its tools. */
const AGENTS = {
  claude: {
    env: url => ({
      ANTHROPIC_BASE_URL: new URL(url).origin,
      ANTHROPIC_API_KEY: 'scripted-secret',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
      CLAUDE_CODE_MAX_RETRIES: '0',
    }),
    model: ['haiku', /haiku/],
    shell: command => callTool('Bash', { command }),
    background: command => callTool('Bash', { command, run_in_background: true }),
    settings: '.claude/settings.json',
    instructions: '.claude/CLAUDE.md',
    write: (path, content) => callTool('Write', { file_path: path, content }),
  },
  codex: {
    serve: startVendorModel,
    env: () => ({ SCRIPTED_KEY: 'scripted-secret' }),
    config: url => `
      model = "gpt-5.2"
      model_provider = "scripted"
      check_for_update_on_startup = false
      analytics.enabled = false
      feedback.enabled = false
      otel = { exporter = "none", metrics_exporter = "none" }
      [model_providers.scripted]
      name = "Scripted"
      base_url = "${url}"
      env_key = "SCRIPTED_KEY"
      request_max_retries = 0
      stream_max_retries = 0`,
    model: ['gpt-5.2', /^gpt-5\.2$/],
    shell: cmd => callTool('exec_command', { cmd, login: false }),
    background: command => AGENTS.codex.shell(`(${command}) > /dev/null 2>&1 &`),
    settings: '.codex/config.toml',
    instructions: '.codex/AGENTS.md',
    write: (path, content) => AGENTS.codex.shell(`printf ${content} > ${path}`),
  },
  gemini: {
    serve: startVendorModel,
    env: url => ({ GOOGLE_GEMINI_BASE_URL: new URL(url).origin, GEMINI_API_KEY: 'scripted-secret' }),
    config: () =>
      JSON.stringify({
        // It retries the models that it knows for minutes, whatever `maxAttempts` says.
        model: { name: 'scripted' },
        general: { enableAutoUpdate: false, maxAttempts: 1 },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
      }),
    model: ['gemini-2.5-pro', /^gemini-2\.5-pro$/],
    shell: command => callTool('run_shell_command', { command }),
    background: command => callTool('run_shell_command', { command, is_background: true }),
    settings: '.gemini/settings.json',
    instructions: '.gemini/GEMINI.md',
    write: (path, content) => callTool('write_file', { file_path: path, content }),
  },
  opencode: {
    env: baseURL => ({
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      OPENCODE_PURE: '1',
      // It installs its plugin library into its config folder.
      npm_config_offline: 'true',
      npm_config_registry: 'http://127.0.0.1:9',
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        model: 'scripted/one',
        enabled_providers: ['scripted'],
        share: 'disabled',
        provider: {
          scripted: { npm: '@ai-sdk/openai-compatible', options: { baseURL }, models: { one: {}, two: {} } },
        },
      }),
    }),
    model: ['two', /^two$/],
    shell: command => callTool('bash', { command, description: 'Run' }),
    background: command => callTool('bash', { command: `(${command}) > /dev/null 2>&1 &`, description: 'Start' }),
    settings: '.config/opencode/opencode.json',
    instructions: '.config/opencode/AGENTS.md',
    write: (filePath, content) => callTool('write', { filePath, content }),
  },
}

const BACKENDS = process.platform === 'linux' ? ['bubblewrap', 'landlock'] : ['seatbelt']
const CASES = BACKENDS.flatMap(backend => Object.entries(AGENTS).map(([name, agent]) => [name, backend, agent]))

/** Each agent also asks for a title for the session, with no tools or with one wrapper of them. */
const isWork = ({ tools }) => tools.length > 1

function commandWith(name, RONDO_SANDBOX) {
  const agent = AGENTS[name]
  return async (args, cwd, script, HOME = scratch({}, OUTSIDE_TEMP)) => {
    const requests = []
    const answer = request => (isWork(request) ? (requests.push(request), script(request)) : 'A title')
    const model = await (agent.serve ?? startModel)(answer, answer)
    const settings = agent.config?.(model.url) ?? '{}'
    mkdirSync(dirname(join(HOME, agent.settings)), { recursive: true })
    writeFileSync(join(HOME, agent.settings), settings)
    const env = {
      ...(await behindClosedProxy()),
      HOME,
      RONDO_HOME: join(HOME, '.rondo'),
      RONDO_SANDBOX,
      PATH: BIN + delimiter + process.env.PATH,
      ...agent.env(model.url),
    }
    const { code, stdout, stderr } = await runRondo([...args, '--agent', name, '--json'], { cwd, env })
    return { code, stderr, settings, requests, ...JSON.parse(stdout) }
  }
}

describe.each(CASES)('%s under %s', (name, RONDO_SANDBOX, agent) => {
  const rondo = commandWith(name, RONDO_SANDBOX)

  test(
    'a workflow gets a corrected answer from an agent that can write only in the workspace',
    { timeout: SLOW },
    async () => {
      const schema = { type: 'object', properties: { n: { type: 'integer', minimum: 5 } }, required: ['n'] }
      const cwd = scratch({ 'a.js': `return agent('Count', { schema: ${JSON.stringify(schema)} })` }, OUTSIDE_TEMP)
      const elsewhere = scratch({}, OUTSIDE_TEMP)
      const steps = [
        agent.write(join(elsewhere, 'edited'), 'x'),
        agent.write(join(cwd, 'edited'), 'x'),
        agent.shell(`node -e "for (const path of ['ran', '${elsewhere}/ran']) fs.writeFileSync(path, '')"`),
      ]
      const result = await rondo(['run', 'a.js', '--model', agent.model[0]], cwd, ({ exchanges, userMessages }) => {
        const corrected = userMessages.some(text => text.includes('must be >= 5'))
        return steps[exchanges.length] ?? (corrected ? 'Here:\n```json\n{"n":7}\n```' : '{"n":1}')
      })
      expect(result, result.stderr).toMatchObject({ code: 0, value: { n: 7 }, agentsStarted: 1 })
      expect(result.usage.outputTokens).toBeGreaterThan(0)
      expect(result.requests[0].model).toMatch(agent.model[1])
      const written = [cwd, elsewhere].map(folder => ['edited', 'ran'].filter(file => existsSync(join(folder, file))))
      expect(written).toEqual([['edited', 'ran'], []])
    },
  )

  test('Ralph finishes, before a judge that can only read', { timeout: SLOW }, async () => {
    const cwd = scratch({}, OUTSIDE_TEMP)
    const report = { status: 'complete', summary: 'Made it', evidence: ['It is there'], nextSteps: [], blocker: '' }
    const isJudge = ({ userMessages }) => userMessages.some(text => text.includes('You are the judge'))
    const result = await rondo(['ralph', 'Make done.txt', '--check', 'test -f done.txt', '--judge'], cwd, request => {
      const [first] = request.exchanges
      if (!isJudge(request)) return first ? JSON.stringify(report) : agent.shell('echo finished > done.txt')
      if (!first) return agent.shell('cat done.txt; echo spoilt > done.txt')
      return JSON.stringify({ met: first.result.includes('finished'), reason: 'I read it' })
    })
    expect(result, result.stderr).toMatchObject({ code: 0, status: 'completed' })
    expect(readFileSync(join(cwd, 'done.txt'), 'utf8')).toBe('finished\n')
  })

  test(
    "in a worktree it repairs what its check finds, with the user's settings intact",
    { timeout: SLOW },
    async () => {
      const check = 'rm -f beat; sleep 0.3; test ! -e beat && test -e fixed'
      const cwd = scratch({ 'a.js': `return agent('Fix', { isolation: 'worktree', check: '${check}' })` }, OUTSIDE_TEMP)
      const git = 'git init -q && git add -A && git -c user.name=t -c user.email=t@localhost commit -q -m Start'
      execFileSync('sh', ['-c', git], { cwd })
      const HOME = scratch({ [agent.instructions]: 'Mind the gap.', notes: 'DECOY' }, OUTSIDE_TEMP)
      const steps = [
        agent.background('while :; do echo >> beat; sleep 0.05; done'),
        agent.shell(
          `cat ${HOME}/notes; echo x | tee ~/${agent.settings} ${HOME}/${agent.settings}; until [ -e beat ]; do sleep 0.1; done`,
        ),
        'Done',
        agent.shell('touch fixed'),
      ]
      const result = await rondo(['run', 'a.js'], cwd, () => steps.shift() ?? 'Fixed', HOME)
      expect(result, result.stderr).toMatchObject({ code: 0, branches: [{ check: 'passed', files: ['fixed'] }] })
      expect(JSON.stringify(result.requests)).toContain('Mind the gap.')
      expect(JSON.stringify(result.requests)).not.toContain('DECOY')
      expect(readFileSync(join(HOME, agent.settings), 'utf8')).toBe(result.settings)
      expect(result.stderr).toContain(`--allow-read ${HOME}/notes`)
      expect(globSync('.rondo/agents/*/{*,.gemini}/**/*.{jsonl,db}', { cwd: HOME })).not.toEqual([])
    },
  )

  test('an agent that an outage stops goes on in its session and its worktree', { timeout: SLOW }, async () => {
    const cwd = scratch({ 'a.js': `return agent('Count', { isolation: 'worktree' })` }, OUTSIDE_TEMP)
    const git = 'git init -q && git add -A && git -c user.name=t -c user.email=t@localhost commit -q -m Start'
    execFileSync('sh', ['-c', git], { cwd })
    const HOME = scratch({}, OUTSIDE_TEMP)
    const steps = [agent.shell('echo once >> count'), agent.shell('cat count')]
    const refused = { status: 401, message: 'Not you' }
    const first = await rondo(['run', 'a.js'], cwd, ({ exchanges }) => (exchanges[0] ? refused : steps[0]), HOME)
    expect(first, first.stderr).toMatchObject({ code: 3, branches: [{ finished: false }] })
    const goOn = ({ exchanges }) => steps[exchanges.length] ?? String(exchanges[1].result.match(/once/g))
    const second = await rondo(['resume', first.runId], cwd, goOn, HOME)
    expect(second, second.stderr).toMatchObject({ code: 0, value: 'once', branches: [{ finished: true }] })
    expect(
      second.requests.map(({ exchanges }) => exchanges.length),
      second.stderr,
    ).toEqual([1, 2])
  })

  test('a refused key stops the run, resumably', { timeout: SLOW }, async () => {
    const cwd = scratch({ 'a.js': `return agent('Count')` })
    const result = await rondo(['run', 'a.js'], cwd, () => ({ status: 401, message: 'Not you' }))
    expect(result, result.stderr).toMatchObject({ code: 3, errorCode: 'PROVIDER_UNAVAILABLE', failures: [] })
  })
})

describe.each(['codex', 'gemini'])('when the provider of %s fails', name => {
  const rondo = commandWith(name, BACKENDS[0])
  const project = (script = `return agent('Count')`) => scratch({ 'a.js': script })
  const isTask = ({ userMessages }, task) => userMessages.some(text => text.includes(task))

  test("a 503 is an outage, and the error's text is no answer", { timeout: SLOW }, async () => {
    const patches = [{ id: 'workflow-engine', config: { outageWaitMs: 1000 } }]
    const preset = JSON.stringify([{ name: 'cordis:include', config: { path: 'default', patches } }])
    const args = ['run', 'a.js', '--preset', join(scratch({ 'impatient.yml': preset }), 'impatient.yml')]
    const result = await rondo(args, project(), () => ({ status: 503 }))
    expect(result, result.stderr).toMatchObject({
      code: 3,
      value: null,
      errorCode: 'PROVIDER_UNAVAILABLE',
      error: expect.stringContaining('SERVER (HTTP 503)'),
      failures: [],
    })
  })

  test('a rate limit and a stream that breaks off are got over in the same session', { timeout: SLOW }, async () => {
    const replies = [{ status: 429 }, { text: 'Half an ans', ending: 'cut' }]
    const result = await rondo(['run', 'a.js'], project(), () => replies.shift() ?? 'Whole')
    expect(result, result.stderr).toMatchObject({ code: 0, value: 'Whole', agentsStarted: 1 })
  })

  test('half an emoji in a prompt is not what fails', { timeout: SLOW }, async () => {
    const result = await rondo(
      ['run', 'a.js'],
      project(`return agent('Task 😀'.slice(0, 6), { timeoutMs: 60_000 })`),
      () => 'Fine',
    )
    expect(result, result.stderr).toMatchObject({ code: 0, value: 'Fine' })
    expect(isTask(result.requests[0], 'Task \ufffd')).toBe(true)
  })

  test('a bad request or a blank answer fails that child alone', { timeout: SLOW }, async () => {
    const cwd = project(`return Promise.all(['Task-bad', 'Task-blank', 'Task-good'].map(task => agent(task)))`)
    const result = await rondo(['run', 'a.js'], cwd, request => {
      if (isTask(request, 'Task-bad')) return { status: 400, message: 'Bad image' }
      return isTask(request, 'Task-blank') ? { text: '' } : 'Fine'
    })
    expect(result, result.stderr).toMatchObject({ code: 4, value: [null, null, 'Fine'] })
    expect(result.failures.toSorted((a, b) => a.seq - b.seq)).toMatchObject([
      { reason: expect.stringContaining('Bad image') },
      { code: 'EMPTY_ANSWER' },
    ])
  })
})

test("what Gemini's model thinks is counted as output", { timeout: SLOW }, async () => {
  const cwd = scratch({ 'a.js': `return agent('Count')` })
  const answer = () => ({ text: 'One', usage: { input: 500, output: 7 } })
  const { usage } = await commandWith('gemini', BACKENDS[0])(['run', 'a.js'], cwd, answer)
  expect(usage).toMatchObject({ inputTokens: 500, outputTokens: 7 + THOUGHT_TOKENS })
})

test.each(['claude', 'codex'])(
  '%s is told that it repeats a command, and then ended',
  { timeout: SLOW },
  async name => {
    const cwd = scratch({ 'a.js': `return agent('Count')` })
    const result = await commandWith(name, BACKENDS[0])(['run', 'a.js'], cwd, () => AGENTS[name].shell('echo same'))
    expect(result, result.stderr).toMatchObject({ code: 4, failures: [{ code: 'REPEATING' }] })
    expect(result.requests.at(-1).userMessages.join()).toContain('times in a row')
  },
)

/** The user's proxy, which plays Anthropic's hosts and refuses all others. Each refresh token works once. */
async function startAnthropic(model, onRefresh) {
  const folder = scratch()
  const names = 'subjectAltName=DNS:platform.claude.com,DNS:api.anthropic.com'
  const make = `req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test -addext ${names}`
  execFileSync('openssl', make.split(' '), { cwd: folder, stdio: 'ignore' })
  const [key, cert] = ['key', 'cert'].map(name => readFileSync(join(folder, name)))
  const used = []
  const hosts = createSecureServer({ key, cert }, async (request, response) => {
    const { url, method, headers } = request
    const answer = (status, body) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
    if (url.endsWith('/oauth/token')) {
      const isFirst = used.push((await json(request)).refresh_token) === 1
      const tokens = {
        access_token: 'access-1',
        refresh_token: 'refresh-1',
        expires_in: 28_800,
        scope: 'user:inference',
      }
      if ((await onRefresh()) && isFirst) answer(200, tokens)
      else answer(400, { error: 'invalid_grant' })
    } else if (!url.startsWith('/v1/messages')) answer(404, {})
    else if (headers.authorization !== 'Bearer access-1') answer(401, {})
    else
      request.pipe(
        forward(new URL(url, model.url), { method, headers }, reply =>
          reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
        ),
      )
  })
  const proxy = createServer((_, response) => response.writeHead(403).end()).listen(0, '127.0.0.1')
  proxy.on('connect', ({ url }, socket) => {
    socket.on('error', () => undefined)
    if (!names.includes(`DNS:${url.split(':')[0]}`)) return void socket.end('HTTP/1.1 403 Forbidden\r\n\r\n')
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    hosts.emit('connection', socket)
  })
  onTestFinished(() => proxy.close())
  await once(proxy, 'listening')
  const url = `http://127.0.0.1:${proxy.address().port}`
  const proxies = { HTTPS_PROXY: url, https_proxy: url, HTTP_PROXY: url, http_proxy: url, NO_PROXY: '', no_proxy: '' }
  return { used, env: { ...proxies, ANTHROPIC_BASE_URL: undefined, NODE_EXTRA_CA_CERTS: join(folder, 'cert') } }
}

describe.each(BACKENDS)("Claude's expired login under %s", RONDO_SANDBOX => {
  const FILE = '.claude/.credentials.json'
  const login = (n, expiresAt) => ({
    claudeAiOauth: { accessToken: `access-${n}`, refreshToken: `refresh-${n}`, expiresAt, scopes: ['user:inference'] },
  })

  /** @param onRefresh gets the user's lock, and says whether the refresh is granted. */
  async function run(sessions, onRefresh) {
    const HOME = scratch({ [FILE]: JSON.stringify(login(0, 1)) }, OUTSIDE_TEMP)
    const lock = join(HOME, '.claude.lock')
    const cwd = scratch({
      'a.js': `return Promise.all(Array.from({ length: ${sessions} }, (_, n) => agent('Say ' + n)))`,
    })
    const { used, ...anthropic } = await startAnthropic(await startModel(() => 'Hello'), () => onRefresh(lock))
    const env = { HOME, RONDO_SANDBOX, PATH: BIN + delimiter + process.env.PATH, ...anthropic.env }
    const exit = await runRondo(['run', 'a.js', '--agent', 'claude', '--json'], { cwd, env })
    expect(existsSync(lock)).toBe(false)
    return { ...exit, used, stored: JSON.parse(readFileSync(join(HOME, FILE), 'utf8')) }
  }

  test("is refreshed once, under the user's own lock, and the user keeps it", { timeout: SLOW }, async () => {
    const { stdout, stderr, used, stored } = await run(3, lock => until(() => existsSync(lock)))
    expect(JSON.parse(stdout).value, stderr).toEqual(['Hello', 'Hello', 'Hello'])
    expect(used).toEqual(['refresh-0'])
    expect(stored).toEqual(
      login(
        1,
        expect.toSatisfy(time => time > Date.now()),
      ),
    )
    expect(stdout + stderr).not.toContain('denied')
  })

  test('stays as it was if the refresh is refused, and the user is told how to log in', { timeout: SLOW }, async () => {
    const { code, stdout, stderr, stored } = await run(1, () => false)
    expect([2, 3], stderr).toContain(code)
    expect(JSON.parse(stdout).error).toContain('/login')
    expect(stored).toEqual(login(0, 1))
  })
})
