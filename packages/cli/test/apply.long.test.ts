// Apply, undo and prune as real processes that are killed, run out of disk or lack rights.
import { execFile, execFileSync, spawnSync } from 'node:child_process'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { callTool, CLI, never, NODE, scratch, testNeeding, until } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { COMMIT, LINES, VIEW } from '../../runs/test/developer.ts'
import { user } from './user.ts'

const SCRIPT = `return parallel(Object.entries(args).map(([label, command]) => () => agent(command, { label, isolation: 'worktree' })))`
/** The command, as a user who is not root and owns the test's files. */
const AS_USER = 'unshare --map-user=1000 --map-group=1000 "$NODE" "$CLI"'

const testInNamespace = testNeeding(
  'user namespaces',
  spawnSync('unshare', ['-rm', 'true']).status !== 0 && "They need Linux, and util-linux's unshare.",
)

/** Someone in a repository, whose children run their prompts as commands, and then hang for as long as `hang` is set. */
async function developer(setUp = 'echo one > a.txt') {
  const me = await user({ 'w.js': SCRIPT }, ({ prompt, exchanges }) => {
    if (exchanges.length === 0) return callTool('bash', { command: prompt, description: 'Do it' })
    return state.hang ? never() : 'done'
  })
  const env = { PATH: process.env.PATH, RONDO_HOME: me.home, NODE, CLI }
  const sh = command => execFileSync('sh', ['-ec', command], { cwd: me.cwd, env, encoding: 'latin1', stdio: 'pipe' })
  const state = {
    ...me,
    hang: false,
    sh,
    view: () => sh(VIEW),
    /** Runs one isolated child for each command. */
    work: commands => me.json('run', 'w.js', '--args', JSON.stringify(commands)),
    /** Starts a run, and waits until its child has written `half.txt`. */
    async halfDone() {
      const requests = me.model.requests.length
      state.hang = true
      const running = me.start(['run', 'w.js', '--json', '--args', '{"Half":"echo half > half.txt"}'])
      await until(() => me.model.requests.length === requests + 2)
      state.hang = false
      return { running, runId: me.store.list()[0].runId }
    },
    /** Runs the command with a fault, as fault.cjs has it. */
    faulty(at, action, ...args) {
      const NODE_OPTIONS = `--require ${JSON.stringify(join(import.meta.dirname, 'fault.cjs'))}`
      return me.start(args, { env: { NODE_OPTIONS, FAULT_AT: at.source, FAULT_DO: action } }).exit
    },
    /** Runs the command, and a shell command just before the first git that has `word` in it. $PPID is the former. */
    beforeGit(word, action, ...args) {
      const bin = scratch()
      const shim = `case "$*" in *${word}*) mkdir ${bin}/once && ${action};; esac; exec ${sh('command -v git').trim()} "$@"`
      writeFileSync(join(bin, 'git'), `#!/bin/sh\n${shim}`, { mode: 0o755 })
      return me.start(args, { env: { PATH: `${bin}:${process.env.PATH}` } }).exit
    },
    /** Gives the output of a script for which `folder` is on a small disk. `fill N` leaves N kB of that free. */
    async onSmallDisk(folder, script) {
      const prelude = `exec 2>&1; disk=$1; copy=$(mktemp -d); cp -a "$disk/." "$copy"
        mount -t tmpfs -o size=4m tmpfs "$disk"; cp -a "$copy/." "$disk"; rm -rf "$copy"; cd "$PWD"; set +e
        rondo() { "$NODE" "$CLI" "$@"; echo "exit $?"; }
        view() { ${VIEW} | grep -v filler; }
        fill() { cat /dev/zero > "$disk/filler" 2> /dev/null; truncate -s "-$1K" "$disk/filler"; }`
      const args = ['-rm', 'sh', '-ec', `${prelude}\n${script}`, 'sh', folder]
      return (await promisify(execFile)('unshare', args, { cwd: me.cwd, env })).stdout
    },
  }
  sh(`git init -q; ${setUp}`)
  return state
}

const KILL = 'kill -KILL $PPID'
/** When a.txt has been replaced and z.txt has not. */
const HALF_WAY = /^renameSync \S+\/z.txt /

/** A run that has changed the first line of two files, one of which the user has edited since. */
async function twoFiles() {
  const me = await developer(`seq 9 | tee a.txt > z.txt; ${COMMIT}`)
  const { runId } = await me.work({ A: 'sed -i 1s/1/A/ a.txt z.txt' })
  me.sh('echo mine >> a.txt')
  return { me, runId, before: me.view() }
}
const APPLIED = LINES.replace('1', 'A')

const ALL = ['prune', '--older-than', '0', '--unfinished']
const HALF = `git show "$(git branch --list --format='%(refname)' 'rondo-*/half-*'):half.txt"`

async function crash(me) {
  const { running, runId } = await me.halfDone()
  running.signal('SIGKILL')
  await running.exit
  return runId
}

test('a running run is refused; after Ctrl-C its work is a branch, which is applied only on request', async () => {
  const me = await developer()
  const { running, runId } = await me.halfDone()
  expect(await me.json('apply', runId)).toMatchObject({ status: 'refused', errorCode: 'RUN_LOCKED' })
  running.signal('SIGINT')
  expect(JSON.parse((await running.exit).stdout).branches).toMatchObject([{ label: 'Half', finished: false }])
  expect((await me.json('apply', runId)).branches).toMatchObject([{ outcome: 'skipped' }])
  expect((await me.rondo('apply', runId, '--unfinished')).code).toBe(0)
  expect(readFileSync(join(me.cwd, 'half.txt'), 'utf8')).toBe('half\n')
})

test.each([
  ['apply', 'Half, unfinished', 1],
  ['resume', 'Half', 0],
  ['prune', 'Half, unfinished', 0],
])(
  'after SIGKILL, %s turns the work in a worktree into a branch, and leaves the worktree only if a resume may need it',
  async (command, state, left) => {
    const me = await developer()
    const { running, runId } = await me.halfDone()
    running.signal('SIGKILL')
    await running.exit
    const { code, stdout, stderr } = await me.rondo(command, runId)
    const [, branch] = new RegExp(`(\\S+) \\(${state}\\): half.txt`).exec(stdout + stderr)
    expect([code, me.sh(`git show ${branch}:half.txt`)]).toEqual([0, 'half\n'])
    expect(readdirSync(join(me.home, 'worktrees'))).toHaveLength(left)
  },
)

testInNamespace.each([
  ["the repository's", 'cwd', 100, /z.txt cannot be written \(ENOSPC.*\nNo file was changed[^]*exit 1/],
  ["RONDO_HOME's", 'home', 200, /the disk of \S+ is full.*\nNo file was changed[^]*exit 1/],
  ["all of RONDO_HOME's", 'home', 0, /ENOSPC.*Free some space.*\nexit 2/],
])('when %s disk fills, no file changes, and with space the apply is whole', async (_, folder, free, message) => {
  const me = await developer(`seq 9 | tee a.txt > z.txt; echo filler > .gitignore; ${COMMIT}`)
  const { runId } = await me.work({ A: 'sed -i 1s/1/A/ a.txt; seq 40000 >> z.txt' })
  me.sh('echo mine >> a.txt')
  const script = `view; echo =; fill ${free}; rondo apply ${runId}; echo =; view; echo =
    rm "$disk/filler"; rondo apply ${runId}; cat a.txt; tail -1 z.txt`
  const [before, failed, after, retried] = (await me.onSmallDisk(me[folder], script)).split('=\n')
  expect(failed).toMatch(message)
  expect(after).toBe(before)
  expect(retried).toContain(`exit 0\n${APPLIED}mine\n40000\n`)
})

testInNamespace.each([
  ['write a file', 'echo A > z/file'],
  ['delete a file', 'rm z/file'],
])('when a folder is too protected to %s in, no file changes', async (_, command) => {
  const me = await developer(`mkdir z; touch a.txt z/file z/other b.txt zz.txt; ${COMMIT}`)
  const { runId } = await me.work({ A: `echo A > a.txt; rm b.txt zz.txt; ${command}` })
  me.sh('chmod 555 z')
  const before = me.view()
  const output = me.sh(`${AS_USER} apply ${runId} 2>&1 || echo exit $?`)
  expect(me.view()).toBe(before)
  expect(output).toMatch(/z\/file cannot be written \(EACCES.*\nNo file was changed[^]*exit 1/)
  expect(me.sh(`chmod 755 z; ${AS_USER} apply ${runId}`)).toMatch(/^applied /)
})

test('Ctrl-C changes nothing before the first file is replaced, and after that the apply is finished', async () => {
  const { me, runId, before } = await twoFiles()
  const early = await me.faulty(/^writeFileSync \S+\.new/, 'kill -INT $PPID', 'apply', runId)
  expect([early.code, early.stderr, me.view()]).toEqual([130, expect.stringContaining('No file was changed'), before])
  const late = await me.faulty(HALF_WAY, 'kill -INT $PPID', 'apply', runId)
  expect([late.code, me.sh('cat a.txt z.txt')]).toEqual([0, `${APPLIED}mine\n${APPLIED}`])
})

test('an apply that is killed half way is rolled back by undo, and made again by apply, with later edits kept', async () => {
  const { me, runId, before } = await twoFiles()
  await me.faulty(HALF_WAY, KILL, 'apply', runId)
  expect(me.sh('head -qn1 a.txt z.txt; git status -s')).toBe('A\n1\n M a.txt\n')
  expect(await me.json('undo', runId)).toMatchObject({ status: 'completed', recovered: [{ outcome: 'rolled-back' }] })
  expect(me.view()).toBe(before)

  await me.faulty(HALF_WAY, KILL, 'apply', runId)
  me.sh('echo later | tee -a a.txt z.txt')
  const { code, stderr } = await me.rondo('apply', runId)
  expect([code, stderr]).toEqual([0, expect.stringContaining('had been cut short. It is now rolled back.')])
  expect(me.sh('cat a.txt z.txt; git status -s')).toBe(`${APPLIED}mine\nlater\n${APPLIED}later\n M a.txt\n M z.txt\n`)
})

test('an apply waits for one that is under way in the same repository', async () => {
  const { me, runId } = await twoFiles()
  const [other, marks] = [await me.work({ B: 'sed -i 5s/5/B/ a.txt z.txt' }), scratch()]
  const pause = `touch ${marks}/paused; while [ -e ${marks}/paused ]; do sleep 0.05; done`
  const first = me.faulty(HALF_WAY, pause, 'apply', runId)
  await until(() => readdirSync(marks).length > 0)
  const second = me.start(['apply', other.runId])
  await until(() => second.stderr.includes('Waiting for another apply'))
  me.sh(`rm ${marks}/paused`)
  expect([(await first).code, (await second.exit).code, me.sh('cat z.txt')]).toEqual([0, 0, APPLIED.replace('5', 'B')])
})

test.each([
  ['half way', /^renameSync \S+\/z.txt /, 'rolled-back'],
  ['once it is made', /^rmSync \S+\.apply\/settled/, 'finished'],
])('an undo that is killed %s is completed by the next, which goes no further', async (_, at, outcome) => {
  const me = await developer()
  const { runId, branches } = await me.work({ A: 'touch first', B: 'echo B | tee a.txt > z.txt' })
  await me.rondo('apply', runId, branches.find(({ label }) => label === 'A').name)
  const before = me.view()
  await me.rondo('apply', runId)
  expect((await me.faulty(at, 'kill -KILL $PPID', 'undo', runId)).code).toBeNull()
  expect(await me.json('undo', runId)).toMatchObject({ recovered: [{ command: 'undo', outcome }], remaining: 1 })
  expect(me.view()).toBe(before)
})

test("a prune that is interrupted or killed orphans none of a crashed run's work", async () => {
  const me = await developer()
  const runId = await crash(me)
  for (const word of ['diff-files', 'write-tree', 'commit-tree', 'refs/heads/rondo', 'refs/rondo']) {
    expect((await me.beforeGit(word, 'kill -INT $PPID', ...ALL)).code).toBeNull()
    expect(me.store.list()).toMatchObject([{ runId, status: 'crashed' }])
  }
  expect((await me.faulty(/^rmSync \S+journal.jsonl/, 'kill -KILL $PPID', ...ALL)).code).toBeNull()
  expect([me.sh(HALF), me.store.list().length]).toEqual(['half\n', 1])
  expect((await me.rondo(...ALL)).stderr).toMatch(/\(Half, unfinished\): half.txt[^]*Removed 1 run/)
  expect(me.sh('cd "$RONDO_HOME"; find runs worktrees sessions -type f')).toBe('')
})

testInNamespace('on a full disk prune frees space, and uses it to keep the work of a crashed run', async () => {
  const me = await developer()
  const old = await me.work({ A: 'touch a' })
  await me.rondo('apply', old.runId)
  me.sh(`mkdir -p "$RONDO_HOME/results"; seq 100000 > "$RONDO_HOME/results/${old.runId}.txt"`)
  const crashed = await crash(me)
  const script = `fill 0; rondo prune ${crashed}; echo =; rondo ${ALL.join(' ')}; ls -A "$RONDO_HOME/runs"`
  const [alone, all] = (await me.onSmallDisk(me.home, script)).split('=\n')
  expect(alone).toMatch(/is not removed[^]*exit 4/)
  expect(all).toMatch(/Removed 2 runs of 2.\nexit 0\n$/)
  expect(alone + all).not.toMatch(/^\s+at /m)
  expect(me.sh(HALF)).toBe('half\n')
})

testInNamespace('read-only folders do not stop a user who is not root', async () => {
  const me = await developer()
  const runId = await crash(me)
  me.sh(
    `cd "$RONDO_HOME"; chmod 500 runs/${runId}; cd worktrees/*/tree; mkdir -p cache/deep; touch cache/deep/x; chmod -R a-w cache`,
  )
  me.sh(`${AS_USER} prune ${runId}`)
  expect(me.sh(`${HALF}; cd "$RONDO_HOME"; find runs worktrees -mindepth 1`)).toBe('half\n')
})
