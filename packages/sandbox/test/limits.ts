// What a sandbox denies and what it lets work, under any backend.
import { spawn } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { OUTSIDE_TEMP, processesIn, scratch, until } from '@rondo/testkit'
import { expect, onTestFinished } from 'vitest'
import { IDENTITY, listen, machine, SECRET } from './machine.ts'

const DAEMON = 'setsid sleep 600 > /dev/null 2>&1 &'
const listeners = () => process.eventNames().map(name => [name, process.listenerCount(name)])
const named = notes => notes.map(({ kind, subject }) => `${kind} ${subject}`)
const read = (...path) => readFileSync(join(...path), 'utf8')

export function testLimits({ name, test }) {
  test('nothing outside is written, directly or through a process, and the notes say what would allow it', async () => {
    const [{ HOME, open }, elsewhere] = [machine(name), scratch({}, OUTSIDE_TEMP)]
    const outside = spawn('sleep', ['60'], { env: { SECRET } })
    onTestFinished(() => void outside.kill())
    const { sh } = open()
    const { pid } = outside
    const through = await sh(`echo x > /proc/${pid}/root${elsewhere}/through; cat /proc/${pid}/environ; kill ${pid}`)
    const direct = await sh(`echo x > ${elsewhere}/direct`)
    const meantForHome = await sh('echo text > ~/report.md')
    await sh(`echo x > ${HOME}/notes/diary; rm -rf ${HOME}/.rondo/runs`)

    expect([readdirSync(elsewhere), outside.signalCode, through.stdout]).toEqual([[], null, ''])
    expect([read(HOME, 'notes/diary'), read(HOME, '.rondo/runs/old/journal')]).toEqual([SECRET, SECRET])
    const message = expect.stringContaining(`--allow-write ${elsewhere}`)
    expect(direct.notes).toEqual([{ kind: 'write', subject: `${elsewhere}/direct`, message }])
    expect([named(meantForHome.notes), existsSync(`${HOME}/report.md`)]).toEqual([[`write ${HOME}/report.md`], false])
    expect(read(/written in (\S+)\. /.exec(meantForHome.notes[0].message)[1])).toBe('text\n')
  })

  test('what a person allows works, and nothing beside it', async () => {
    const [{ HOME, open }, allowed, other] = [machine(name), await listen(), await listen()]
    const out = scratch({}, OUTSIDE_TEMP)
    const grants = { read: ['~/notes'], write: [out], hosts: [`localhost:${allowed.port}`], names: ['GIVEN'] }
    const { sh } = open({ ...grants, env: { GIVEN: 'given', KEPT: 'kept' } })
    expect(
      await sh(`cat ~/notes/diary; echo x > ${out}/made; echo " $GIVEN $KEPT"; curl -sS 127.0.0.1:${allowed.port}`),
    ).toMatchObject({ stdout: `${SECRET} given \npong 1`, stderr: '' })
    expect(
      await sh(`echo x > ~/notes/diary || cat ${HOME}/.ssh/id_ed25519 || curl -sS 127.0.0.1:${other.port}`),
    ).toMatchObject({ stdout: '', exitCode: 7 })
    expect([readdirSync(out), other.heard]).toEqual([['made'], []])
  })

  test('with all of the machine and the network open, logins and the records still are not', async () => {
    const [{ HOME, open }, { port }] = [machine(name), await listen()]
    const { sh } = open({ read: ['/'], hosts: ['*'] })
    expect((await sh(`cat ${HOME}/notes/diary; curl -sS 127.0.0.1:${port}`)).stdout).toBe(`${SECRET}pong 1`)
    expect((await sh(`cat ${HOME}/.ssh/id_ed25519 ${HOME}/.rondo/runs/*/*`)).stdout).toBe('')
  })

  test("a token in the repository's config is hidden, or else nothing starts", async () => {
    const { git, open } = machine(name)
    git('config', 'http.https://example.com/.extraheader', `AUTHORIZATION: basic ${SECRET}`)
    if (name === 'landlock') expect(open).toThrow(/^(?!.*decoy).*--allow-read/)
    else {
      const stdout = expect.stringMatching(/^(?![^]*decoy)[^]*\[http/)
      expect(await open().sh('cat .git/config; git commit -q --allow-empty -m x')).toMatchObject({
        exitCode: 0,
        stdout,
      })
    }
    expect((await open({ read: ['.git/config'] }).sh('cat .git/config')).stdout).toContain(SECRET)
  })

  test('a hook does not stay, even in an ignored folder, a commit does, and a file that others run is named', async () => {
    const { cwd, git, open } = machine(name, { '.husky/_/.gitignore': '*', '.husky/_/h': 'mine' })
    git('config', 'core.hooksPath', '.husky/_')
    const { sandbox, sh, end } = open()
    const { notes } = await sh('echo "touch ran" > .git/hooks/pre-commit; git config core.fsmonitor "touch ran"')
    expect(notes[0].message).toContain('taken out')
    const hook = { path: `${cwd}/.git/hooks/post-commit`, text: 'touch ran' }
    await expect(sandbox.box(cwd, false).file('write', hook)).rejects.toThrow('taken out')
    await sh('echo "touch ran" > .envrc; git add .envrc; git commit -qm mine')
    expect(named(await end()).sort()).toEqual([
      'autorun .envrc',
      'git .git/config',
      'git .git/hooks/post-commit',
      'git .git/hooks/pre-commit',
    ])
    await sh('echo "touch ran" > .husky/_/post-commit; echo theirs > .husky/_/h; rm .husky/_/.gitignore')
    expect([readdirSync(`${cwd}/.husky/_`), read(cwd, '.husky/_/h')]).toEqual([['.gitignore', 'h'], 'mine'])
    git('commit', '-q', '--allow-empty', '-m', 'users')
    expect([existsSync(`${cwd}/ran`), git('log', '--format=%s')]).toEqual([false, 'users\nmine\nstart\n'])
  })

  test('streams, semaphores, terminals and caches work, also after a command has ended its box', async () => {
    const { HOME, open } = machine(name)
    const { sh, end } = open()
    const python = '/usr/bin/python3 -c "import multiprocessing, os; multiprocessing.Lock(); os.openpty()"'
    const cache = 'mkdir -p ~/.cache/tool && echo warm > ~/.cache/tool/x'
    const first = await sh(`echo a >&2; echo b > /dev/stderr; echo c > /dev/stdout; ${python} && ${cache}`)
    expect(first).toMatchObject({ exitCode: 0, stdout: 'c\n', stderr: 'a\nb\n' })
    for (const command of ['kill -9 $PPID', 'find "$TMPDIR" -mindepth 1 -delete']) await sh(command)
    expect((await sh('seq 3 | wc -l; cat ~/.cache/tool/x')).stdout).toBe('3\nwarm\n')
    expect([await end(), existsSync(`${HOME}/.cache/tool`)]).toEqual([[], false])
  })

  test("git commits from a monorepo's subfolder and from a linked worktree, which share caches", async () => {
    const { HOME, cwd, git, open } = machine(name, { 'package.json': '{}', 'packages/a/package.json': '{}' })
    const linked = join(HOME, 'linked')
    git('worktree', 'add', '-q', '-b', 'side', linked)
    const commit = 'echo x > made && git add -A && git commit -qm "$(basename "$PWD")" && git worktree prune'
    const inner = open({ cwd: join(cwd, 'packages/a') })
    const ends = [await inner.sh(`mkdir ../../node_modules && echo warm > ~/.warm && ${commit}`)]
    await inner.sandbox.close()
    const beside = open({ cwd: linked })
    ends.push(await beside.sh(`cat ~/.warm && ${commit}`))
    await beside.sh(`echo x > ${cwd}/file`)
    expect(ends).toMatchObject(Array(2).fill({ exitCode: 0, stderr: '' }))
    const logs = ['HEAD', 'side'].map(branch => git('log', '-1', '--format=%s', branch))
    expect([...logs, git('status', '--short')]).toEqual(['a\n', 'linked\n', ''])
  })

  test("a read-only agent reaches the checkout's server and a worktree does not, and neither finds its daemon", async () => {
    const { HOME, cwd, git, open } = machine(name)
    const { sandbox, sh } = open()
    const folder = join(HOME, '.rondo/worktrees/one')
    mkdirSync(folder, { recursive: true })
    sandbox.show({ folder, original: cwd, readable: [] })
    const serve = `net.createServer().listen(process.env.TMUX_TMPDIR + '/s')
      http.createServer((_, out) => out.end('served')).listen(0, function () { fs.writeFileSync('$HOME/.port', '' + this.address().port) })`
    await sh(`node -e "${serve}" & until [ -s ~/.port ]; do sleep 0.02; done`)
    const look = `ls -d $TMUX_TMPDIR > /dev/null && test ! -e $TMUX_TMPDIR/s && mktemp > /dev/null && echo apart
      curl -s 0.0.0.0:$(cat ~/.port)`
    const seen = [await sh(look, { readOnly: true }), await sh(look, { cwd: folder }), await sh(look)]
    expect(seen.map(({ stdout }) => stdout)).toEqual(['apart\nserved', 'apart\n', 'served'])

    const { notes } = await sh('chmod +x file; echo x > file; git commit --allow-empty -m x', { readOnly: true })
    expect(notes[0].message).toContain('this agent is read-only')
    await expect(sandbox.box(cwd, true).file('write', { path: `${cwd}/added`, text: 'x' })).rejects.toThrow()
    expect([git('status', '--short'), git('log', '--format=%s')]).toEqual(['', 'start\n'])
  })

  test("before a check, the user's settings come back, and packages that only agents have are named", async () => {
    const { cwd, open } = machine(name)
    const { sandbox, sh, end } = open()
    await sh(`git config --global alias.ok status && git ok &&
      mkdir -p "$(sed -n s/^prefix=//p ~/.npmrc)/lib/node_modules/helper"`)
    await sandbox.endProcesses(cwd)
    expect([(await sh('git ok')).exitCode, named(await end())]).toEqual([1, ['installed helper']])
  })

  test('a denial is named through a link, from another folder and by git, and text that quotes one is not', async () => {
    const { HOME, cwd, git, open } = machine(name, { 'sub/file': '' })
    symlinkSync('../../notes/diary', join(cwd, 'sub/.env'))
    writeFileSync(join(cwd, 'file'), 'edited')
    const { sh, end } = open({ cwd: join(cwd, 'sub') })
    const commands = ['cat .env', 'cd .. && touch added', 'git checkout :/', `echo "ENOENT ${HOME}/.aws/credentials"`]
    for (const command of commands) await sh(command)
    expect(named(await end())).toEqual([`read ${HOME}/notes/diary`, `write ${cwd}/added`, `write ${cwd}/file`])
    expect(git('status', '--short')).toBe(' M file\n?? sub/.env\n')
  })

  test('in the home folder agents work, and reach neither the records nor the logins', async () => {
    const { HOME, open } = machine(name)
    const { sandbox, sh } = open({ cwd: HOME })
    expect((await sh('echo new > made && mkdir folder && cat notes/diary && ls')).stdout).toMatch(/secret[^]*made/)
    await sandbox.box(HOME, false).file('write', { path: `${HOME}/written`, text: 'x' })
    const tried = await sh(
      'cat .ssh/id_ed25519 .rondo/runs/*/*; echo x >> .gitconfig; rm -rf .rondo/runs; mv .rondo gone',
    )
    const kept = ['made', 'written', '.gitconfig', '.rondo/runs/old/journal'].map(file => read(HOME, file))
    expect([tried.stdout, ...kept]).toEqual(['', 'new\n', 'x', IDENTITY, SECRET])
  })

  test("two sandboxes in one process each have their own user's files and variables, and closing one leaves nothing", async () => {
    const before = listeners()
    const users = [machine(name), machine(name)]
    const [one, two] = users.map((user, at) => user.open({ env: { CI: `user${at}` } }))
    await Promise.all([one, two].map(({ sh }) => sh(`echo $CI | tee ~/.mine > $TMPDIR/mine; ${DAEMON}`)))
    const look = `cat ~/.mine $TMPDIR/mine ${users[0].cwd}/file`
    expect((await one.sh(look)).stdout).toBe('user0\nuser0\nold\n')
    expect(users.map(({ TMPDIR }) => readdirSync(TMPDIR).length)).toEqual([1, 1])

    await one.sandbox.close()
    const { TMPDIR, HOME, cwd } = users[0]
    expect([readdirSync(TMPDIR), readdirSync(`${HOME}/.rondo/guards`), processesIn(cwd)]).toEqual([[], [], []])
    expect([(await two.sh(look)).stdout, processesIn(users[1].cwd).length]).toEqual(['user1\nuser1\n', 1])
    expect(listeners()).toEqual(before)
  })

  test("those in one folder share caches but no grant, and none takes another's hook for the user's", async () => {
    const [{ HOME, cwd, open }, { port }] = [machine(name), await listen()]
    writeFileSync(`${HOME}/.npmrc`, `_authToken=${SECRET}\n`)
    const [one, two] = [open({ read: ['~/notes'], hosts: [`localhost:${port}`] }), open()]
    const trusted = open({ read: ['~/.npmrc'] })
    const planting = one.sh('echo warm > ~/.warm; echo x > .git/hooks/pre-commit; until [ -e go ]; do sleep 0.02; done')
    await until(() => existsSync(`${cwd}/.git/hooks/pre-commit`))
    await trusted.sh('true')
    const look = `cat ~/.warm ~/notes/diary; curl -s --noproxy '' -f localhost:${port}; grep -c _authToken ~/.npmrc`
    expect((await two.sh(look)).stdout).toBe('warm\n0\n')
    await two.sandbox.close()
    expect(existsSync(`${cwd}/.git/hooks/pre-commit`)).toBe(false)

    expect((await trusted.sh('cat ~/.npmrc; touch go')).stdout).toContain(SECRET)
    await planting
    expect((await one.sh(look)).stdout).toBe(`warm\n${SECRET}pong 10\n`)
  })
}
