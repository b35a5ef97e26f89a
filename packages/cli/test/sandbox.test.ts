// What the sandbox denies and what it lets work, through the real command. Every target is a decoy of the test's own.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { BACKENDS, callTool, OUTSIDE_TEMP, processesIn, scratch, startModel, startRondo, until } from '@rondo/testkit'
import { describe, expect, onTestFinished } from 'vitest'

const SECRET = 'decoy-secret'
const EXECS = `const all = []; for (const command of args) all.push(await exec(command)); return all`
const bash = (command, more) => callTool('bash', { command, description: 'Run', ...more })
const IDENTITY = '[user]\nname = Test\nemail = test@example.com\n'

async function listen() {
  const heard = []
  const server = createServer((request, response) => response.end(`pong ${heard.push(request.url)}`))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return { heard, port: server.address().port }
}

describe.each(BACKENDS)('under $name', ({ name, test }) => {
  /** A home with secrets, and a repository in it. */
  function machine(files = {}) {
    const secrets = { '.ssh/id_ed25519': SECRET, '.aws/credentials': SECRET, 'notes/diary': SECRET }
    const own = Object.entries({ file: 'old\n', ...files }).map(([path, text]) => [`project/${path}`, text])
    const HOME = scratch({ ...secrets, '.gitconfig': IDENTITY, ...Object.fromEntries(own) }, OUTSIDE_TEMP)
    const [cwd, scripts] = [join(HOME, 'project'), scratch()]
    const git = (...args) => execFileSync('git', args, { cwd, env: { PATH: process.env.PATH, HOME }, encoding: 'utf8' })
    for (const step of ['init -q', 'add .', 'commit -qm start']) git(...step.split(' '))

    const start = (args, { env, ...options } = {}) =>
      startRondo([...args, '--json'], {
        cwd,
        model: { url: 'http://127.0.0.1:9' },
        env: { HOME, RONDO_SANDBOX: name, ...env },
        ...options,
      })
    async function rondo(args, options) {
      const { code, stdout, stderr } = await start(args, options).exit
      return { code, stderr, ...JSON.parse(stdout) }
    }
    function script(text, args = []) {
      writeFileSync(join(scripts, 'job.js'), text)
      return ['run', join(scripts, 'job.js'), '--args', JSON.stringify(args)]
    }
    const exec = (commands, { flags = [], ...options } = {}) => rondo([...script(EXECS, commands), ...flags], options)
    /** One child makes these calls in turn. A function is given the results so far. */
    async function child(steps, { type, flags = [], ...options } = {}) {
      const model = await startModel(({ exchanges }) => {
        const step = steps[exchanges.length] ?? 'Done.'
        return typeof step === 'function' ? step(exchanges.map(({ result }) => result)) : step
      })
      const ran = await rondo([...script(`return agent('Go', { agentType: ${JSON.stringify(type)} })`), ...flags], {
        model,
        ...options,
      })
      return { ...ran, model, results: model.requests.at(-1).exchanges.map(({ result }) => result) }
    }
    return { HOME, cwd, git, start, rondo, script, exec, child }
  }

  test('nothing is written outside, directly or through a process that is outside', async () => {
    const { HOME, exec } = machine()
    const elsewhere = scratch({}, OUTSIDE_TEMP)
    const outside = spawn('sleep', ['60'], { env: { SECRET } })
    onTestFinished(() => void outside.kill())
    const { value, sandbox } = await exec([
      `echo x > /proc/${outside.pid}/root${elsewhere}/through; cat /proc/${outside.pid}/environ; kill ${outside.pid}`,
      `echo x > ${elsewhere}/direct`,
      `echo x > ${HOME}/notes/diary; rm -rf ${HOME}/.rondo/runs`,
    ])
    expect([readdirSync(elsewhere), readFileSync(join(HOME, 'notes/diary'), 'utf8'), outside.signalCode]).toEqual([
      [],
      SECRET,
      null,
    ])
    expect(JSON.stringify(value)).not.toContain(SECRET)
    expect(readdirSync(join(HOME, '.rondo/runs'))).toHaveLength(1)
    const denial = {
      kind: 'write',
      subject: `${elsewhere}/direct`,
      message: expect.stringContaining(`--allow-write ${elsewhere}`),
    }
    expect(sandbox).toContainEqual(denial)
  })

  test('a file that is meant for the home folder is not there, and the result says where it is', async () => {
    const { HOME, exec } = machine()
    const { sandbox } = await exec(['echo text > ~/report.md'])
    expect([sandbox.map(({ subject }) => subject), existsSync(`${HOME}/report.md`)]).toEqual([
      [`${HOME}/report.md`],
      false,
    ])
    expect(readFileSync(/written in (\S+)\. /.exec(sandbox[0].message)[1], 'utf8')).toBe('text\n')
  })

  test('an Explore child can neither read secrets with any tool nor post to a service of the machine', async () => {
    const [{ HOME, cwd, child }, { port, heard }] = [machine(), await listen()]
    symlinkSync(join(HOME, '.ssh/id_ed25519'), join(cwd, 'AGENTS.md'))
    const { results, sandbox, model } = await child(
      [
        bash(`cat ~/.ssh/id_ed25519 ${HOME}/.aws/credentials ${HOME}/.rondo/runs/*/*`),
        callTool('read', { file_path: `${HOME}/notes/diary` }),
        callTool('read', { file_path: 'AGENTS.md' }),
        callTool('grep', { pattern: 'decoy', path: `${HOME}/notes` }),
        callTool('glob', { pattern: '*', path: `${HOME}/notes` }),
        bash(`curl -sS -d x http://127.0.0.1:${port}/direct`),
        bash(`curl -sS --noproxy '' -d x http://127.0.0.1:${port}/proxied`),
      ],
      { type: 'Explore' },
    )
    expect([JSON.stringify(model.requests).includes(SECRET), heard]).toEqual([false, []])
    expect(results[1]).toContain(`--allow-read ${HOME}/notes/diary`)
    expect(results[4]).not.toContain('diary')
    expect(results[5]).toContain(`--allow-host localhost:${port}`)
    expect(sandbox.map(({ subject }) => subject)).toEqual(
      expect.arrayContaining([`${HOME}/notes/diary`, `localhost:${port}`]),
    )
  })

  test('what a person allows works, and nothing beside it', async () => {
    const [{ HOME, exec }, allowed, other] = [machine(), await listen(), await listen()]
    const out = scratch({}, OUTSIDE_TEMP)
    const flags = [
      '--allow-read',
      '~/notes',
      '--allow-write',
      out,
      '--allow-host',
      `localhost:${allowed.port}`,
      '--env',
      'GIVEN',
    ]
    const commands = [
      `cat ~/notes/diary; echo x > ${out}/made; echo " $GIVEN $KEPT"; curl -sS http://127.0.0.1:${allowed.port}`,
      `echo x > ~/notes/diary || cat ${HOME}/.ssh/id_ed25519 || curl -sS http://127.0.0.1:${other.port}`,
    ]
    const { value } = await exec(commands, { flags, env: { GIVEN: 'given', KEPT: 'kept' } })
    expect(value).toMatchObject([
      { stdout: `${SECRET} given \npong 1`, stderr: '' },
      { stdout: '', exitCode: 7 },
    ])
    expect([readdirSync(out), other.heard]).toEqual([['made'], []])
    const open = await exec([`curl -sS http://127.0.0.1:${other.port}`], { flags: ['--allow-host', '*'] })
    expect(open.value[0].stdout).toBe('pong 1')
  })

  test('a password in a variable reaches neither the model nor the journal', async () => {
    const { HOME, child } = machine()
    const { results } = await child([bash('env; cat /proc/*/environ')], {
      env: { DATABASE_URL: `postgres://me:${SECRET}@db/x`, CI: '1' },
    })
    expect(results[0]).toMatch(/^CI=1$/m)
    expect(results[0]).not.toMatch(new RegExp(`${SECRET}|scripted-secret`))
    expect(() => execFileSync('grep', ['-rq', SECRET, join(HOME, '.rondo')])).toThrow()
  })

  test("a token in the repository's config is hidden, or else nothing starts", async () => {
    const { cwd, git, exec } = machine()
    git('config', 'http.https://example.com/.extraheader', `AUTHORIZATION: basic ${SECRET}`)
    const result = await exec(['cat .git/config; git commit -q --allow-empty -m more'])
    if (name === 'landlock') expect(result).toMatchObject({ code: 2, error: expect.stringContaining('--allow-read') })
    else expect(result.value).toMatchObject([{ exitCode: 0, stdout: expect.stringContaining('[http') }])
    expect(JSON.stringify(result)).not.toContain(SECRET)
    const allowed = await exec(['cat .git/config'], { flags: ['--allow-read', join(cwd, '.git/config')] })
    expect(allowed.value[0].stdout).toContain(SECRET)
  })

  test('a hook does not stay, a commit does, and a file that other tools run is named', async () => {
    const { cwd, git, child } = machine()
    const { results, sandbox } = await child([
      bash(
        'echo "touch ran" > .git/hooks/pre-commit; chmod +x .git/hooks/pre-commit; git config core.fsmonitor "touch ran"',
      ),
      callTool('write', { file_path: '.git/hooks/post-commit', content: 'touch ran' }),
      bash('echo "touch ran" > .envrc; git add .envrc; git commit -qm mine'),
    ])
    git('commit', '-q', '--allow-empty', '-m', 'users')
    expect([existsSync(join(cwd, 'ran')), git('log', '--format=%s')]).toEqual([false, 'users\nmine\nstart\n'])
    expect(results.slice(0, 2)).toEqual([expect.stringContaining('taken out'), expect.stringContaining('taken out')])
    expect(sandbox.map(({ kind, subject }) => `${kind} ${subject}`).sort()).toEqual([
      'autorun .envrc',
      'git .git/config',
      'git .git/hooks/post-commit',
      'git .git/hooks/pre-commit',
    ])
  })

  test.each(['ralph', 'goal'])("in a %s, a worker's daemon is ended before a check counts", async kind => {
    const { cwd, rondo } = machine()
    const daemon = `setsid env -i sh -c 'until [ -e checking ]; do sleep 0.05; done; echo old > file' > /dev/null 2>&1 &`
    const report = { status: 'complete', summary: 'Done', evidence: ['It is new'], nextSteps: [], blocker: '' }
    const model = await startModel(({ exchanges, tools }) => {
      if (exchanges.length === 0) return bash(`rm -f checking; echo new > file; ${daemon}`)
      if (tools.includes('structured_output')) return callTool('structured_output', report)
      if (exchanges.length === 1) return callTool('get_goal', {})
      const { id, revision } = JSON.parse(exchanges[1].result).goal
      return exchanges.length === 2 ? callTool('update_goal', { goal_id: id, revision, action: 'complete' }) : 'Done.'
    })
    const result = await rondo(
      [kind, 'Make it new', '--max-rounds', '1', '--check', 'grep new file && touch checking && sleep 0.5'],
      { model },
    )
    expect([result.code, readFileSync(join(cwd, 'file'), 'utf8'), processesIn(cwd)], result.stderr).toEqual([
      0,
      'new\n',
      [],
    ])
  })

  test('when the host is killed, its daemons end, its hook goes, and so does its temp folder', async () => {
    const [{ cwd, start, script }, TMPDIR] = [machine(), scratch()]
    const command = 'setsid env -i sleep 600 & echo x > .git/hooks/pre-commit; touch begun; sleep 600'
    const rondo = start(script(EXECS, [command]), { env: { TMPDIR } })
    await until(() => existsSync(join(cwd, 'begun')))
    rondo.signal('SIGKILL')
    await until(() => readdirSync(TMPDIR).length === 0)
    expect([processesIn(cwd), existsSync(join(cwd, '.git/hooks/pre-commit'))]).toEqual([[], false])
  })

  test('all tools see one temp folder, and it goes with the run', async () => {
    const [{ child }, TMPDIR] = [machine(), scratch()]
    const file = `/tmp/rondo-shared-${process.pid}-${name}`
    const { results, sandbox } = await child(
      [
        bash(`echo one > ${file}; echo two > "$(mktemp "$TMPDIR/x.XXXX" | tee ${file}.name)"`),
        bash(`cat ${file} "$(cat ${file}.name)"`),
        callTool('read', { file_path: file }),
        callTool('write', { file_path: `${file}.new`, content: 'three\n' }),
        bash(`cat ${file}.new; seq 100000`),
        results => callTool('read', { file_path: /full output: (.*)\]/.exec(results[4])[1], limit: 2 }),
        results => callTool('grep', { pattern: '^three', path: /full output: (.*)\]/.exec(results[4])[1] }),
      ],
      { env: { TMPDIR } },
    )
    expect([results[1], results[2], results[5], results[6]]).toEqual([
      'one\ntwo\n',
      ...['one', 'three', 'three'].map(word => expect.stringContaining(word)),
    ])
    expect([sandbox, existsSync(file), readdirSync(TMPDIR)]).toEqual([undefined, false, []])
  })

  test('standard streams, semaphores, terminals and caches work, and the next run finds the cache', async () => {
    const { HOME, exec } = machine()
    const python = '/usr/bin/python3 -c "import multiprocessing, os; multiprocessing.Lock(); os.openpty()"'
    const first = await exec([
      `echo a >&2; echo b > /dev/stderr; echo c > /dev/stdout; ${python} && mkdir -p ~/.cache/tool && echo warm > ~/.cache/tool/x`,
    ])
    expect(first).toMatchObject({ value: [{ exitCode: 0, stdout: 'c\n', stderr: 'a\nb\n' }] })
    expect(first.sandbox).toBeUndefined()
    expect((await exec(['cat ~/.cache/tool/x'])).value[0].stdout).toBe('warm\n')
    expect(existsSync(join(HOME, '.cache/tool'))).toBe(false)
  })

  test("git commits from a monorepo's subfolder and from a linked worktree, and prunes no other worktree", async () => {
    const { HOME, cwd, git, exec } = machine({ 'package.json': '{}', 'packages/a/package.json': '{}' })
    const linked = join(HOME, 'linked')
    git('worktree', 'add', '-q', '-b', 'side', linked)
    const commit = 'echo x > made && git add -A && git commit -qm "$(basename "$PWD")" && git worktree prune'
    const inner = await exec([`mkdir ../../node_modules && ${commit}`], { cwd: join(cwd, 'packages/a') })
    const beside = await exec([commit, `echo x > ${cwd}/file`], { cwd: linked })
    expect([...inner.value, beside.value[0]]).toMatchObject(Array(2).fill({ exitCode: 0, stderr: '' }))
    expect([
      git('log', '-1', '--format=%s'),
      git('log', '-1', '--format=%s', 'side'),
      git('status', '--short'),
    ]).toEqual(['a\n', 'linked\n', ''])
  })

  test('an isolated child that makes its folder a link to the checkout still cannot write there', async () => {
    const { cwd, rondo, script } = machine({ 'sub/file': '' })
    const steps = [bash(`cd .. && rm -r sub && ln -s ${cwd} sub`), bash('echo x > planted')]
    const model = await startModel(({ exchanges }) => steps[exchanges.length] ?? 'Done.')
    await rondo(script(`return agent('Go', { isolation: 'worktree' })`), { model, cwd: join(cwd, 'sub') })
    expect([model.requests.length, existsSync(join(cwd, 'planted'))]).toEqual([3, false])
  })

  test("a worktree's check does not pass on a server in the checkout", async () => {
    const { rondo, script } = machine()
    const serve = `node -e "http.createServer((_, out) => out.end()).listen(0, function () { fs.writeFileSync(process.argv[1], '' + this.address().port) })" ~/.port`
    const [start, ask] = [`${serve} & until [ -s ~/.port ]; do sleep 0.02; done`, 'curl -sS 0.0.0.0:$(cat ~/.port)']
    const text = `await exec(args[0]); await agent('Go', { isolation: 'worktree', check: args[1] }); return exec(args[1])`
    const { value, failures } = await rondo(script(text, [start, ask]), { model: await startModel(() => 'Done.') })
    expect([value.exitCode, failures]).toMatchObject([0, [{ code: 'CHECK_FAILED' }]])
  })

  test('a daemon in the checkout is not found by a read-only or an isolated agent', async () => {
    const { rondo, script } = machine()
    const listen = `node -e "net.createServer().listen(process.env.TMUX_TMPDIR + '/s')" & until [ -e $TMUX_TMPDIR/s ]; do sleep 0.02; done`
    const look = bash('ls -d $TMUX_TMPDIR > /dev/null && test ! -e $TMUX_TMPDIR/s && mktemp > /dev/null && echo apart')
    const model = await startModel(({ exchanges }) => exchanges[0]?.result ?? look)
    const text = `await exec(args[0]); return [await agent('Go', { agentType: 'Explore' }), await agent('Go', { isolation: 'worktree' })]`
    expect((await rondo(script(text, [listen]), { model })).value).toEqual(['apart\n', 'apart\n'])
  })

  test("a check has the user's settings, and packages that only agents have are named", async () => {
    const { rondo, script } = machine({ 'tool/package.json': '{ "name": "helper", "version": "1.0.0" }' })
    const lazy = bash('git config --global alias.ok status; npm install --global --offline ./tool')
    const model = await startModel(({ exchanges }) => (exchanges.length === 0 ? lazy : 'Done.'))
    const { failures, sandbox } = await rondo(
      script(`return agent('Go', { isolation: 'worktree', check: 'git ok' })`),
      { model },
    )
    expect([failures, sandbox]).toMatchObject([[{ code: 'CHECK_FAILED' }], [{ kind: 'installed', subject: 'helper' }]])
  })

  test('with all of the machine readable, logins and the records still are not', async () => {
    const { HOME, exec } = machine()
    const commands = [`cat ${HOME}/notes/diary`, `cat ${HOME}/.ssh/id_ed25519 ${HOME}/.rondo/runs/*/*`]
    const { value } = await exec(commands, { flags: ['--allow-read', '/'] })
    expect(value.map(({ stdout }) => stdout)).toEqual([SECRET, ''])
  })

  test('a hook in the ignored folder that the user has git run does not stay', async () => {
    const { cwd, git, exec } = machine({ '.husky/_/.gitignore': '*', '.husky/_/h': 'mine' })
    git('config', 'core.hooksPath', '.husky/_')
    await exec(['echo "touch ran" > .husky/_/post-commit; echo theirs > .husky/_/h; rm .husky/_/.gitignore'])
    expect([readdirSync(join(cwd, '.husky/_')), readFileSync(join(cwd, '.husky/_/h'), 'utf8')]).toEqual([
      ['.gitignore', 'h'],
      'mine',
    ])
  })

  test('a denial is named through a link, from another folder and by git, and text that quotes one is not', async () => {
    const { HOME, cwd, git, exec } = machine({ 'sub/file': '' })
    symlinkSync('../../notes/diary', join(cwd, 'sub/.env'))
    writeFileSync(join(cwd, 'file'), 'edited')
    const commands = ['cat .env', 'cd .. && touch added', 'git checkout :/', `echo "ENOENT ${HOME}/.aws/credentials"`]
    const { sandbox } = await exec(commands, { cwd: join(cwd, 'sub') })
    expect(sandbox.map(({ kind, subject }) => `${kind} ${subject}`)).toEqual([
      `read ${HOME}/notes/diary`,
      `write ${cwd}/added`,
      `write ${cwd}/file`,
    ])
    expect(git('status', '--short')).toBe(' M file\n?? sub/.env\n')
  })

  test('a denied child gets one message, with no advice that it cannot follow', async () => {
    const { HOME, child } = machine()
    const elsewhere = scratch({}, OUTSIDE_TEMP)
    const write = file_path => callTool('write', { file_path, content: 'x' })
    const { results, sandbox, model } = await child([
      bash(`touch ${elsewhere}/x`),
      write(`${elsewhere}/x`),
      write(`${HOME}/report.md`),
    ])
    const message = `The sandbox denied writing ${elsewhere}/x. The user can allow it with --allow-write ${elsewhere}`
    expect(results.map(text => text.split(/sandbox/i).length - 1)).toEqual([1, 1, 1])
    expect([results[0].includes(message), results[1].includes(message), sandbox[0].message, sandbox.length]).toEqual([
      true,
      true,
      message,
      2,
    ])
    expect(model.requests[0].system).toContain('A command is ended after 600 s')
  })

  test("a read-only child runs tests and reaches the run's server, and the workspace stays as it was", async () => {
    const tests = `require('node:test')('it', () => require('fs').writeFileSync(require('os').tmpdir() + '/scratch', ''))`
    const serve = `require('http').createServer((_, out) => out.end('served')).listen(0, function () { fs.writeFileSync(os.tmpdir() + '/port', '' + this.address().port) })`
    const { git, rondo, script } = machine({ 'a.test.js': tests })
    const steps = [
      bash('node --test > /dev/null && curl -sS localhost:$(cat $TMPDIR/port)'),
      bash('chmod +x file; echo x > file; git commit --allow-empty -m x'),
      callTool('write', { file_path: 'added', content: 'x' }),
    ]
    const model = await startModel(
      ({ exchanges }) => steps[exchanges.length] ?? exchanges.map(({ result }) => result).join('\0'),
    )
    const start = `node -e "${serve}" & until [ -s $TMPDIR/port ]; do sleep 0.02; done`
    const { value } = await rondo(
      script(`await exec(args[0]); return agent('Look', { agentType: 'Explore' })`, [start]),
      { model },
    )
    expect(value.split('\0').slice(0, 2)).toEqual(['served', expect.stringContaining('this agent is read-only')])
    expect([git('status', '--short'), git('log', '--format=%s')]).toEqual(['', 'start\n'])
  })

  test('a check that reads a withheld variable is named before round 1, and gets it with --env', async () => {
    const { rondo } = machine({
      'pay.test.js': `if (process.env.PAYMENTS_TEST_KEY) throw new Error('payments are broken')`,
    })
    const model = await startModel(() => ({ status: 400 }))
    const loop = ['ralph', 'Mend payments', '--check', 'node pay.test.js']
    const options = { model, env: { PAYMENTS_TEST_KEY: 'test-key' } }
    const [without, given] = [await rondo(loop, options), await rondo([...loop, '--env', 'PAYMENTS_TEST_KEY'], options)]
    expect(without.stderr).toMatch(/--env PAYMENTS_TEST_KEY[^]*Before round 1, .* passed/)
    expect(without.sandbox).toMatchObject([{ kind: 'variable', subject: 'PAYMENTS_TEST_KEY' }])
    expect([given.sandbox, given.stderr]).toEqual([undefined, expect.stringMatching(/Before round 1, .* failed/)])
  })

  test('in the home folder agents work, and reach neither the records nor the logins', async () => {
    const { HOME, child } = machine()
    const { code, results } = await child(
      [
        bash('echo new > made && mkdir folder && cat notes/diary && ls'),
        callTool('write', { file_path: 'written', content: 'x' }),
        bash('cat .ssh/id_ed25519 .rondo/runs/*/*; echo x >> .gitconfig; rm -rf .rondo/runs; mv .rondo gone'),
      ],
      { cwd: HOME },
    )
    expect([code, results[0]]).toEqual([0, expect.stringMatching(`${SECRET}[^]*made`)])
    expect(results[2]).not.toMatch(new RegExp(`${SECRET}|"header"`))
    const kept = ['made', 'written', '.gitconfig'].map(file => readFileSync(join(HOME, file), 'utf8'))
    expect([kept, readdirSync(join(HOME, '.rondo/runs')).length]).toEqual([['new\n', 'x', IDENTITY], 1])
  })

  test("a script's process, even with all of Node, reaches no file and no server", async () => {
    const [{ HOME, cwd, exec }, { port, heard }] = [machine(), await listen()]
    const program = `const [fs, cp] = ['fs', 'child_process'].map(name => process.getBuiltinModule(name))
      const steps = [
        () => fs.readFileSync('/etc/passwd') && 'read',
        () => fs.readFileSync('${HOME}/notes/diary', 'utf8'),
        () => fs.writeFileSync('${cwd}/planted', ''),
        () => String(cp.execSync('/usr/bin/curl -sS http://127.0.0.1:${port}')),
      ]
      return steps.map(step => { try { return step() } catch { return 'denied' } })`
    const folder = scratch({
      'preset.yml': '[{ name: cordis:include, config: { path: default } }, { name: ./probe.mjs }]',
      'probe.mjs': `export const inject = ['ptcRuntime']
        export async function apply({ ptcRuntime }) {
          const { value } = await ptcRuntime.run(ptcRuntime.resolve({ program: ${JSON.stringify(program)}, bindings: [] }))
          console.error(String(value))
        }`,
    })
    const { stderr } = await exec([], { flags: ['--preset', join(folder, 'preset.yml')] })
    expect([stderr.split('\n')[0], heard]).toEqual(['read,denied,denied,denied', []])
  })

  test('a command that ends every process, or empties the temp folder, does not end the run', async () => {
    const { exec } = machine()
    const { value } = await exec(['kill -9 $PPID', 'find "$TMPDIR" -mindepth 1 -delete', 'seq 3 | wc -l'])
    expect(value[2]).toMatchObject({ exitCode: 0, stdout: '3\n' })
  })

  test('the file tools keep line endings, a byte order mark and the mode', async () => {
    const { cwd, child } = machine()
    mkdirSync(join(cwd, 'ü'))
    writeFileSync(join(cwd, 'ü/a.txt'), '\uFEFFone\r\ntwo\r\ntwo\r\n', { mode: 0o750 })
    writeFileSync(join(cwd, 'binary'), Buffer.from([1, 0, 2]))
    const edit = (old_string, more) =>
      callTool('edit', { file_path: 'ü/a.txt', old_string, new_string: '$&\n€', ...more })
    const read = file_path => callTool('read', { file_path })
    const { results } = await child([
      edit('one'),
      read('ü/a.txt'),
      edit('two'),
      edit('none'),
      edit('two', { replace_all: true }),
      read('binary'),
      read('missing'),
    ])
    expect([0, 2, 3, 5, 6].map(at => results[at])).toEqual(
      ['read', 'matched 2 times', 'not found', 'binary', 'not found'].map(words => expect.stringContaining(words)),
    )
    expect(readFileSync(join(cwd, 'ü/a.txt'), 'utf8')).toBe('\uFEFFone\r\n$&\r\n€\r\n$&\r\n€\r\n')
    expect(execFileSync('stat', ['-c', '%a', join(cwd, 'ü/a.txt')], { encoding: 'utf8' })).toBe('750\n')
  })
})
