// What an agent can reach from its box, under any backend.
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, globSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { NODE, OUTSIDE_TEMP, runRondo, scratch, until } from '@rondo/testkit'
import { expect, onTestFinished, vi } from 'vitest'
import Worktrees from '../../workspace/src/index.ts'
import { call, FAKE, startAcpHost } from './harness.ts'

const FAKE_FILE = join(import.meta.dirname, 'fake-agent.mjs')
const LOGIN = '.claude/.credentials.json'
const login = (n, more) => JSON.stringify({ claudeAiOauth: { accessToken: `a${n}`, refreshToken: `r${n}` }, ...more })
const waitFor = condition => `timeout 60 sh -c 'until ${condition}; do sleep 0.05; done'`

function commit(cwd) {
  const git =
    'git init -q && git add -A && git -c user.name=t -c user.email=t@localhost commit -q --allow-empty -m Start'
  execFileSync('sh', ['-c', git], { cwd })
}

async function listen(text) {
  const server = createServer((_, response) => response.end(text)).listen(0, '127.0.0.1')
  onTestFinished(() => server.close())
  await once(server, 'listening')
  return `http://127.0.0.1:${server.address().port}`
}

export function testConfined({ name: RONDO_SANDBOX, test }) {
  function user(files = {}, project = {}) {
    const [HOME, cwd] = [scratch(files, OUTSIDE_TEMP), scratch(project, OUTSIDE_TEMP)]
    commit(cwd)
    const read = name => readFileSync(join(HOME, name), 'utf8')
    async function run(script, agent, env) {
      const file = join(scratch({ 'a.js': script }), 'a.js')
      const all = { HOME, RONDO_HOME: join(HOME, '.rondo'), RONDO_SANDBOX, ...env }
      const { stdout, stderr } = await runRondo(['run', file, '--agent', agent, '--json'], { cwd, env: all })
      return { stdout, stderr, ...JSON.parse(stdout) }
    }
    return { HOME, cwd, read, run }
  }
  const CLAUDE = `${FAKE} claude-agent-acp`

  test("an agent has its own settings, variables and hosts, and none of the user's others", async () => {
    const [provider, gateway, other] = await Promise.all(['provider', 'gateway', 'DECOY'].map(listen))
    const files = {
      '.ssh/id': 'DECOY',
      '.codex/auth.json': 'DECOY',
      '.claude/history.jsonl': 'DECOY',
      '.claude/projects/other/a.jsonl': 'DECOY',
      '.claude.json': JSON.stringify({ userID: 'me', projects: { '/other': { history: ['DECOY'] } } }),
      '.claude/settings.json': JSON.stringify({ env: { ANTHROPIC_BEDROCK_BASE_URL: gateway, JIRA_BASE_URL: other } }),
      '.claude/hooks/guard.sh': 'echo guarded',
      [LOGIN]: login(0),
    }
    const { HOME, read, run } = user(files)
    const each = command => `for f in ${Object.keys(files).join(' ')}; do ${command}; done`
    const look = `cat "$CLAUDE_CONFIG_DIR/.claude.json"; sh ~/.claude/hooks/guard.sh; env; ${each(`cat ~/$f ${HOME}/$f`)}`
    const reach = `for url in ${provider} ${gateway} ${other}; do curl -s $url; done`
    const plant = `${each(`echo PLANTED | tee ~/$f ${HOME}/$f "$CLAUDE_CONFIG_DIR/\${f#.claude/}"`)} > /dev/null`
    const keep = 'mkdir "$CLAUDE_CONFIG_DIR/projects"; echo said > "$CLAUDE_CONFIG_DIR/projects/mine.jsonl"'
    const env = { ANTHROPIC_BASE_URL: provider, ANTHROPIC_API_KEY: 'own-key', OPENAI_API_KEY: 'DECOY', DB_URL: 'DECOY' }
    const { value } = await run(
      `return [await ${call([[{ run: `${look}; ${reach}; ${plant}; ${keep}` }]])},
        await ${call([[{ run: 'cd "$CLAUDE_CONFIG_DIR"; cat settings.json .claude.json hooks/* ../../*/claude/projects/*' }]])}]`,
      CLAUDE,
      env,
    )
    for (const own of ['"userID":"me"', 'guarded', 'own-key', 'providergateway']) expect(value[0]).toContain(own)
    expect(value[0]).not.toContain('DECOY')
    expect(value[1]).toMatch(/JIRA.*userID.*guarded/)
    expect(value[1]).not.toMatch(/PLANTED|said/)
    expect(Object.keys(files).map(read)).toEqual(Object.values(files))
    const left = globSync(['.rondo/agents/*/*', '.rondo/agents/*/*/*/*'], { cwd: HOME })
    expect(left.map(path => path.split('/').slice(3).join('/')).sort()).toEqual([
      'claude',
      'claude/projects/mine.jsonl',
    ])
  })

  test('a refreshed login reaches the user and the other sessions at once, and only as a login', async () => {
    const entry = (n, more) => JSON.stringify({ tokens: { access_token: `a${n}`, refresh_token: `r${n}`, ...more } })
    const { HOME, read, run } = user({ '.codex/auth.json': entry(0) })
    const file = '"$CODEX_HOME/auth.json"'
    const first = `${waitFor('[ -e ready ]')}; echo '${entry(1, { url: 'PLANTED' })}' > ${file}`
    const last = `${waitFor(`grep -q r2 ${file}`)}; echo '{}' > ${file}`
    const second = `touch ready; ${waitFor(`grep -q r1 ${file}`)}; cat ${file}; ${last}`
    const running = run(
      `return Promise.all([${call([[{ run: first }]])}, ${call([[{ run: second }]])}])`,
      `${FAKE} codex-acp`,
    )
    await until(() => read('.codex/auth.json').includes('r1'))
    expect(read('.codex/auth.json')).toBe(entry(1))
    await until(() => globSync('.rondo/agents/*', { cwd: HOME }).length === 1)
    writeFileSync(join(HOME, '.codex/auth.json'), entry(2))
    expect((await running).value[1]).toMatch(/"r[12]"/)
    expect(read('.codex/auth.json')).toBe(entry(2))
  })

  test("sessions share Claude's lock with the user, and one that lost a refresh goes on", async () => {
    const { HOME, cwd, read, run } = user({ [LOGIN]: login(0) })
    const folder = '"$CLAUDE_SECURESTORAGE_CONFIG_DIR"'
    const refresh = `mkdir ${folder}.lock; ${waitFor('[ -e go ]')}; echo '${login(1)}' > ${folder}/.credentials.json; rmdir ${folder}.lock`
    const lose = [{ run: waitFor(`grep -q r1 ${folder}/.credentials.json`) }, { fail: [-32000, 'Log in'] }]
    const turns = [[{ run: refresh }, ...lose], [{ say: 'went on' }]]
    const running = run(`return ${call(turns)}`, CLAUDE)
    await until(() => existsSync(join(HOME, '.claude.lock')))
    writeFileSync(join(cwd, 'go'), '')
    await until(() => !existsSync(join(HOME, '.claude.lock')))
    expect(read(LOGIN)).toBe(login(1))
    expect((await running).value).toBe('went on')
  })

  test('an agent is not ended in the middle of a refresh', async () => {
    const { read, run } = user({ [LOGIN]: login(0) })
    const folder = '"$CLAUDE_SECURESTORAGE_CONFIG_DIR"'
    const save = `sleep 1.5; echo '${login(1)}' > ${folder}/.credentials.json; rmdir ${folder}.lock`
    await run(`return ${call([[{ sh: `mkdir ${folder}.lock` }, { background: save }]])}`, CLAUDE)
    expect(read(LOGIN)).toBe(login(1))
  })

  test('a planted hook goes with its tool call, and denials are noted, but for telemetry', async () => {
    const { cwd, run } = user()
    const hook = '.git/hooks/pre-commit'
    const plant = { run: `mkdir -p .git/hooks; echo x > ${hook}; chmod +x ${hook}` }
    const { port } = new URL(await listen('DECOY'))
    const ask = {
      run: `for name in statsig denied; do curl -s --noproxy '' http://$name.localhost:${port}; done > /dev/null`,
    }
    const { value, stdout } = await run(
      `return ${call([[plant, ask, { run: `${waitFor(`[ ! -e ${hook} ]`)} && echo gone` }]])}`,
      FAKE,
    )
    expect([value.trim(), existsSync(join(cwd, hook))]).toEqual(['gone', false])
    expect(stdout).toContain('pre-commit')
    expect(stdout).toContain(`--allow-host denied.localhost:${port}`)
    expect(stdout).not.toContain('--allow-host statsig')
  })

  test('a check in a worktree ends what commands left, and spares the agent and its helpers', async () => {
    const { run } = user()
    const beat = name => `while :; do echo >> ${name}; sleep 0.02; done`
    const start = [
      { background: beat('child') },
      { sh: `setsid sh -c '${beat('orphan')}' > /dev/null 2>&1 &` },
      { sh: waitFor('[ -e child -a -e orphan ]') },
    ]
    const check = 'rm -f child orphan; sleep 0.3; if [ -e child -o -e orphan ]; then touch alive; fi; test -e fixed'
    const turns = [start, [{ run: 'touch fixed' }, { tell: 'helper' }]]
    const result = await run(
      `return ${call(turns, { isolation: 'worktree', check: `${check} -a ! -e alive` })}`,
      `FAKE_HELPER=1 ${FAKE}`,
    )
    expect(result, result.stderr).toMatchObject({ value: 'true', branches: [{ check: 'passed', files: ['fixed'] }] })
  })

  test('a check sees what the agent installs between two tries, and the user does not', async () => {
    const { cwd, run } = user({}, { '.gitignore': 'node_modules\n', 'node_modules/old/index.js': '' })
    const install = 'mkdir node_modules/new; touch node_modules/new/index.js fixed'
    const check = 'ls node_modules/old/index.js node_modules/new/index.js'
    const result = await run(
      `return ${call([[{ say: 'Done' }], [{ run: install }]], { isolation: 'worktree', check })}`,
      FAKE,
    )
    expect(result, result.stderr).toMatchObject({ branches: [{ check: 'passed', files: ['fixed'] }] })
    expect(existsSync(join(cwd, 'node_modules/new'))).toBe(false)
  })

  test("an agent's own files are found by a relative path, in a worktree too, and a planted link opens nothing", async () => {
    const { HOME, cwd, run } = user(
      { 'secret/package.json': 'DECOY' },
      {
        '.gitignore': 'tools\n',
        'tools/package.json': '{"type":"module"}',
        'tools/my agent.js': `import 'dependency'; await import(process.argv[2])`,
        'tools/node_modules/dependency/index.js': '',
      },
    )
    symlinkSync(join(HOME, 'secret'), join(cwd, 'tools/node_modules/planted'))
    const turns = [
      [{ run: `cat ${HOME}/secret/package.json 2> /dev/null; touch tools/made made 2> /dev/null; echo ran` }],
    ]
    const result = await run(
      `return [await ${call(turns, { isolation: 'worktree' })}, await ${call(turns)}]`,
      `'${NODE}' './tools/my agent.js' ${FAKE_FILE}`,
    )
    expect(result, result.stderr).toMatchObject({ value: ['ran\n', 'ran\n'], branches: [{ files: ['made'] }] })
    expect(existsSync(join(cwd, 'tools/made'))).toBe(true)
  })

  test('inside dsh the plugin makes its own sandbox, with stateFolders, for a worktree too', async () => {
    const HOME = scratch({ notes: 'DECOY' }, OUTSIDE_TEMP)
    mkdirSync(join(HOME, '.mine'))
    vi.stubEnv('HOME', HOME).stubEnv('RONDO_SANDBOX', RONDO_SANDBOX)
    const host = await startAcpHost({
      mode: 'workspace-write',
      env: 'FAKE_STATE=',
      stateFolders: [join(HOME, '.mine')],
    })
    commit(host.cwd)
    await host.ctx.plugin(Worktrees)
    const command = `cat ${HOME}/notes; echo kept > ~/.mine/state; touch made ${host.cwd}/outside; git status -s`
    const { value, branches } = await host.run(`return ${call([[{ run: command }]], { isolation: 'worktree' })}`)
    expect(value).toMatch(/^(?![^]*DECOY)[^]*\?\? made/)
    expect([branches[0].files, existsSync(join(host.cwd, 'outside'))]).toEqual([['made'], false])
    expect(readFileSync(join(HOME, '.mine/state'), 'utf8')).toBe('kept\n')
    expect(host.seen('log').join()).toContain(`--allow-read ${HOME}/notes`)
  })
}
