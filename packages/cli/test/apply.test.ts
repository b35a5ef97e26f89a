import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch, until } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { AS_USER, COMMIT, developer, LINES, testInNamespace } from './developer.ts'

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

test('when two children edit one file, neither update is lost, and the conflict is reported with both branches', async () => {
  const me = await developer()
  const edits = { A: 'echo A > a.txt', B: 'echo B > a.txt' }
  const run = await me.rondo('run', 'w.js', '--json', '--args', JSON.stringify(edits))
  const { runId, value, branches } = JSON.parse(run.stdout)
  const [first, second] = branches
  expect([run.code, value, readFileSync(join(me.cwd, 'a.txt'), 'utf8')]).toEqual([0, ['done', 'done'], 'one\n'])
  for (const output of [run.stderr, (await me.rondo('show', runId)).stdout]) {
    expect(output).toContain(`- ${first.name} (${first.label}): a.txt\n`)
    expect(output).toContain(`rondo apply ${runId}`)
  }

  const { code, stdout, stderr } = await me.rondo('apply', runId.slice(0, 8))
  expect(code).toBe(4)
  expect(stdout).toMatch(new RegExp(`^conflict +${second.name} .*\n +a.txt is also changed by ${first.name}$`, 'm'))
  expect(stderr).toContain(`git branch -D ${first.name}\n`)
  expect(readFileSync(join(me.cwd, 'a.txt'), 'utf8')).toBe(`${first.label}\n`)
  expect(me.sh(`git show ${second.name}:a.txt`)).toBe(`${second.label}\n`)
  expect(await me.json('apply', runId)).toMatchObject({
    status: 'partial',
    branches: [
      { outcome: 'applied-before' },
      { outcome: 'conflict', conflicts: [{ file: 'a.txt', with: [first.name] }] },
    ],
  })
})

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

test.each(['apply', 'resume', 'prune'])(
  'after SIGKILL, %s turns the work in a worktree into a branch',
  async command => {
    const me = await developer()
    const { running, runId } = await me.halfDone()
    running.signal('SIGKILL')
    await running.exit
    const { code, stdout, stderr } = await me.rondo(command, runId)
    const [, branch] = /(\S+) \(Half, unfinished\): half.txt/.exec(stdout + stderr)
    expect([code, me.sh(`git show ${branch}:half.txt`)]).toEqual([0, 'half\n'])
    expect(readdirSync(join(me.home, 'worktrees'))).toEqual([])
  },
)

test('a file keeps its mode and owner, also when it is renamed, and only the executable bit follows the branch', async () => {
  const owner = process.getuid() || 1234
  const me = await developer(
    `for name in secret run stop; do echo $name > $name; done; seq 50 > old; chmod 750 stop; ${COMMIT}`,
  )
  const { runId } = await me.work({ A: 'echo more >> secret; chmod +x run; chmod -x stop; mv old new' })
  me.sh(`chmod 600 secret old; chmod 640 run; chown ${owner} secret`)
  expect((await me.rondo('apply', runId)).code).toBe(0)
  expect(me.sh('stat -c %a secret run stop new; stat -c %u secret; cat secret')).toBe(
    `600\n750\n640\n600\n${owner}\nsecret\nmore\n`,
  )
})

test('only the branches that are named are applied, and a name that the run lacks is refused', async () => {
  const me = await developer()
  const { runId, branches } = await me.work({ A: 'touch A', B: 'touch B', C: 'touch C' })
  const [a, b] = ['A', 'B'].map(label => branches.find(branch => branch.label === label).name)
  const refused = await me.rondo('apply', runId, a, 'nope')
  expect([refused.code, me.sh('ls')]).toEqual([2, 'a.txt\nw.js\n'])
  for (const text of ['no branch "nope"', ...branches.map(({ name }) => name)]) expect(refused.stderr).toContain(text)
  expect((await me.json('apply', runId, a, b.split('/')[1])).branches).toMatchObject([
    { outcome: 'applied' },
    { outcome: 'applied' },
  ])
  expect(me.sh('ls [A-C]')).toBe('A\nB\n')
})

test('a branch that failed its check is held back until it is named', async () => {
  const me = await developer()
  const checks = { A: 'passed', B: 'failed', C: 'failed-merged' }
  const { runId, branches } = await me.work({ A: 'touch A', B: 'touch B', C: 'touch C' })
  for (const branch of branches)
    me.record(runId, { ...branch, check: checks[branch.label], finished: branch.label !== 'B' })
  const { code, stdout, stderr } = await me.rondo('apply', runId, '--unfinished')
  expect([code, me.sh('ls [A-C]')]).toEqual([4, 'A\n'])
  expect(stdout).toMatch(/^held back .*: B\n +Its check failed\.$/m)
  expect(stdout).toMatch(/^held back .*: C\n +Its check passed alone/m)
  const advised = /name it:\n +rondo (.*)/.exec(stderr)[1].split(' ')
  expect([(await me.rondo(...advised)).code, me.sh('ls [A-C]')]).toEqual([0, 'A\nB\nC\n'])
  expect((await me.json('apply', runId)).status).toBe('completed')
})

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

test('an apply that is killed once it is made is finished, and is not made twice', async () => {
  const { me, runId } = await twoFiles()
  await me.faulty(/^unlinkSync \S+\.old/, KILL, 'apply', runId)
  expect(await me.json('apply', runId)).toMatchObject({
    branches: [{ outcome: 'applied-before' }],
    recovered: [{ command: 'apply', outcome: 'finished' }],
  })
  expect(me.sh('git status -s')).toBe(' M a.txt\n M z.txt\n')
})

test('an edit that is made during the merge is merged too, and one during the replacing stops it', async () => {
  const { me, runId } = await twoFiles()
  const { code, stderr } = await me.faulty(HALF_WAY, 'echo first >> z.txt', 'apply', runId)
  expect([code, stderr]).toEqual([1, expect.stringContaining('z.txt was changed meanwhile\nNo file was changed')])
  expect(me.sh('cat a.txt z.txt')).toBe(`${LINES}mine\n${LINES}first\n`)

  expect((await me.beforeGit('merge-tree', 'echo second >> z.txt', 'apply', runId)).code).toBe(0)
  expect(me.sh('cat z.txt')).toBe(`${APPLIED}first\nsecond\n`)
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
