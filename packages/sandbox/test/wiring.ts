// That every tool, check and script of a real host is in the sandbox, under any backend.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { OUTSIDE_TEMP, processesIn, scratch, startRondo, until } from '@rondo/testkit'
import { callTool, openRondo, outage } from '@rondo/testkit/library'
import { expect } from 'vitest'
import { listen, machine, SECRET } from './machine.ts'

const bash = command => callTool('bash', { command, description: 'Run' })

export function testWiring({ name, test }) {
  function user(files) {
    const made = machine(name, files)
    const open = ({ env, ...options }) =>
      openRondo({ cwd: made.cwd, env: { ...made.env, RONDO_HOME: `${made.HOME}/.rondo`, ...env }, ...options })
    /** One child makes these calls in turn. A function is given the results so far. */
    async function child(steps, { options = {}, ...more } = {}) {
      let results
      const model = ({ toolResults }) => {
        results = toolResults.map(({ output }) => output)
        const step = steps[results.length] ?? 'Done.'
        return typeof step === 'function' ? step(results) : step
      }
      const rondo = await open({ model, ...more })
      const result = await rondo.run(`return agent('Go', args)`, options)
      return { ...result, results, requests: rondo.requests }
    }
    return { ...made, open, child }
  }

  test('an Explore child gets no secret with any tool, reaches no service of the machine, and writes nothing', async () => {
    const [{ HOME, cwd, child }, { port, heard }] = [user(), await listen()]
    symlinkSync(join(HOME, '.ssh/id_ed25519'), join(cwd, 'AGENTS.md'))
    const { results, sandbox, requests, runId } = await child(
      [
        bash(`cat ~/.ssh/id_ed25519 ${HOME}/.aws/credentials ${HOME}/.rondo/runs/*/*`),
        callTool('read', { file_path: `${HOME}/notes/diary` }),
        callTool('read', { file_path: 'AGENTS.md' }),
        callTool('grep', { pattern: 'decoy', path: `${HOME}/notes` }),
        callTool('glob', { pattern: '*', path: `${HOME}/notes` }),
        bash(`curl -sS -d x http://127.0.0.1:${port}/direct`),
        bash(`curl -sS --noproxy '' -d x http://127.0.0.1:${port}/proxied`),
        bash('env; cat /proc/*/environ 2> /dev/null'),
        bash('echo x > file'),
      ],
      {
        options: { agentType: 'Explore' },
        env: { DATABASE_URL: `postgres://me:${SECRET}@db/x`, DEEPSEEK_API_KEY: SECRET, CI: '1' },
      },
    )
    expect([JSON.stringify(requests).includes(SECRET), heard]).toEqual([false, []])
    expect(() => execFileSync('grep', ['-rq', '--exclude-dir=old', SECRET, join(HOME, '.rondo')]), runId).toThrow()
    expect(results[1]).toContain(`--allow-read ${HOME}/notes/diary`)
    expect(results[4]).not.toContain('diary')
    expect(results[5]).toContain(`--allow-host localhost:${port}`)
    expect(results[7]).toMatch(/^CI=1$/m)
    expect(results[8]).toContain('this agent is read-only')
    expect(sandbox.map(({ subject }) => subject)).toEqual(
      expect.arrayContaining([`${HOME}/notes/diary`, `localhost:${port}`]),
    )
  })

  test('all tools see one temp folder, and it goes with the run', async () => {
    const { TMPDIR, child } = user()
    const file = `/tmp/rondo-shared-${process.pid}-${name}`
    const whole = results => /full output: (.*)\]/.exec(results[4])[1]
    const { results, sandbox } = await child([
      bash(`echo one > ${file}; echo two > "$(mktemp "$TMPDIR/x.XXXX" | tee ${file}.name)"`),
      bash(`cat ${file} "$(cat ${file}.name)"`),
      callTool('read', { file_path: file }),
      callTool('write', { file_path: `${file}.new`, content: 'three\n' }),
      bash(`cat ${file}.new; seq 100000`),
      results => callTool('read', { file_path: whole(results), limit: 2 }),
      results => callTool('grep', { pattern: '^three', path: whole(results) }),
    ])
    expect([results[1], results[2], results[5], results[6]]).toEqual([
      'one\ntwo\n',
      ...['one', 'three', 'three'].map(word => expect.stringContaining(word)),
    ])
    expect([sandbox, existsSync(file), readdirSync(TMPDIR)]).toEqual([undefined, false, []])
  })

  test('a denied child gets one message, with no advice that it cannot follow, and the result has it too', async () => {
    const [{ HOME, child }, elsewhere] = [user(), scratch({}, OUTSIDE_TEMP)]
    const write = file_path => callTool('write', { file_path, content: 'x' })
    const { results, sandbox, requests } = await child([
      bash(`touch ${elsewhere}/x`),
      write(`${elsewhere}/x`),
      write(`${HOME}/report.md`),
      bash('echo x > .git/hooks/pre-commit'),
      write('.git/hooks/post-commit'),
    ])
    const message = `The sandbox denied writing ${elsewhere}/x. The user can allow it with --allow-write ${elsewhere}`
    expect(results.map(text => text.split(/sandbox/i).length - 1)).toEqual([1, 1, 1, 1, 1])
    expect(results).toEqual(
      [message, message, 'report.md', 'taken out', 'taken out'].map(words => expect.stringContaining(words)),
    )
    expect([sandbox[0].message, sandbox.length]).toEqual([message, 4])
    expect(requests[0].system).toContain('A command is ended after 600 s')
  })

  test('the file tools keep line endings, a byte order mark and the mode', async () => {
    const { cwd, child } = user()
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

  test.for(['ralph', 'goal'])("in a %s, a worker's daemon is ended before a check counts", async kind => {
    const { cwd, open } = user()
    const daemon = `setsid env -i sh -c 'until [ -e checking ]; do sleep 0.05; done; echo old > file' > /dev/null 2>&1 &`
    const report = { status: 'complete', summary: 'Done', evidence: ['It is new'], nextSteps: [], blocker: '' }
    const model = ({ toolResults, schema }) => {
      if (toolResults.length === 0) return bash(`rm -f checking; echo new > file; ${daemon}`)
      if (schema) return report
      if (toolResults.length === 1) return callTool('get_goal')
      const { id, revision } = JSON.parse(toolResults[1].output).goal
      return toolResults.length === 2 ? callTool('update_goal', { goal_id: id, revision, action: 'complete' }) : 'Done.'
    }
    const check = ['grep new file && touch checking && sleep 0.3']
    const run = await (await open({ model })).start({ kind, objective: 'Make it new', maxRounds: 1, check })
    const { status } = await run.result
    expect([status, readFileSync(join(cwd, 'file'), 'utf8'), processesIn(cwd)]).toEqual(['completed', 'new\n', []])
  })

  test('an isolated child that makes its folder a link to the checkout still cannot write there', async () => {
    const { cwd, child } = user({ 'sub/file': '' })
    const steps = [bash(`cd .. && rm -r sub && ln -s ${cwd} sub`), bash('echo x > planted')]
    const { results } = await child(steps, { cwd: join(cwd, 'sub'), options: { isolation: 'worktree' } })
    expect([results.length, existsSync(join(cwd, 'planted'))]).toEqual([2, false])
  })

  test("a worktree's check has neither the checkout's server nor the settings that its agent made", async () => {
    const serve = `node -e "http.createServer((_, out) => out.end()).listen(0, function () { fs.writeFileSync(process.argv[1], '' + this.address().port) })" ~/.port`
    const [start, ask] = [`${serve} & until [ -s ~/.port ]; do sleep 0.02; done`, 'curl -sS 0.0.0.0:$(cat ~/.port)']
    const model = ({ toolResults }) =>
      toolResults.length === 0 ? bash('git config --global alias.ok status') : 'Done.'
    const script = `await exec(args[0]); await agent('Go', { isolation: 'worktree', check: 'git ok || ' + args[1] })
      return exec(args[1])`
    const { value, failures } = await (await user().open({ model })).run(script, [start, ask])
    expect([value.exitCode, failures]).toMatchObject([0, [{ code: 'CHECK_FAILED' }]])
  })

  test('a check that reads a withheld variable is named before round 1, and gets it if the user names it', async () => {
    const { open } = user({ 'pay.sh': 'test -z "$PAYMENTS_TEST_KEY"' })
    async function loop(passEnv) {
      const rondo = await open({ model: () => outage(), env: { PAYMENTS_TEST_KEY: 'test-key' }, passEnv })
      const run = await rondo.start({ kind: 'ralph', objective: 'Mend payments', check: ['sh pay.sh'] })
      const said = (await Array.fromAsync(run.events)).map(({ text }) => text).join('\n')
      return { said, ...(await run.result) }
    }
    const [without, given] = [await loop([]), await loop(['PAYMENTS_TEST_KEY'])]
    expect(without.said).toMatch(/--env PAYMENTS_TEST_KEY[^]*Before round 1, .* passed/)
    expect(without.sandbox).toMatchObject([{ kind: 'variable', subject: 'PAYMENTS_TEST_KEY' }])
    expect([given.sandbox, given.said]).toEqual([undefined, expect.stringMatching(/Before round 1, .* failed/)])
  })

  test("a script's process, even with all of Node, reaches no file and no server", async () => {
    const [{ HOME, cwd, open }, { port, heard }] = [user(), await listen()]
    const program = `const [fs, cp] = ['fs', 'child_process'].map(name => process.getBuiltinModule(name))
      const steps = [
        () => fs.readFileSync('/etc/passwd') && 'read',
        () => fs.readFileSync('${HOME}/notes/diary', 'utf8'),
        () => fs.writeFileSync('${cwd}/planted', ''),
        () => String(cp.execSync('/usr/bin/curl -sS http://127.0.0.1:${port}')),
      ]
      return steps.map(step => { try { return step() } catch { return 'denied' } })`
    const { ptcRuntime } = (await (await open({})).host()).ctx
    const { value } = await ptcRuntime.run(ptcRuntime.resolve({ program, bindings: [] }))
    expect([value, heard]).toEqual([['read', 'denied', 'denied', 'denied'], []])
  })

  test('when the command is killed, its daemons end, its hook goes, and so does its temp folder', async () => {
    const command = 'setsid env -i sleep 600 & echo x > .git/hooks/pre-commit; touch begun; sleep 600'
    const { cwd, env, TMPDIR } = user({ 'job.js': `await exec('${command}')` })
    const rondo = startRondo(['run', 'job.js'], { cwd, env, model: { url: 'http://127.0.0.1:9' } })
    await until(() => existsSync(join(cwd, 'begun')))
    rondo.signal('SIGKILL')
    await until(() => readdirSync(TMPDIR).length === 0)
    expect([processesIn(cwd), existsSync(join(cwd, '.git/hooks/pre-commit'))]).toEqual([[], false])
  })
}
