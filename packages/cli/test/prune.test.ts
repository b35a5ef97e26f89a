import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { AS_USER, developer, testInNamespace } from './developer.ts'

const ALL = ['prune', '--older-than', '0', '--unfinished']
const HALF = `git show "$(git branch --list --format='%(refname)' 'rondo-*/half-*'):half.txt"`

async function crash(me) {
  const { running, runId } = await me.halfDone()
  running.signal('SIGKILL')
  await running.exit
  return runId
}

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

test('a run stays for as long as its work cannot be put on a branch, and the others go', async () => {
  const me = await developer()
  await me.work({ A: 'touch a' })
  const { runId } = await me.work({ Nested: 'git init -q app; touch app/x' })
  const { code, stderr } = await me.rondo(...ALL)
  expect([code, me.store.list()]).toMatchObject([4, [{ runId }]])
  me.sh(`rm -r ${/take what you need and delete (\S+)\. /.exec(stderr)[1]}`)
  expect([(await me.rondo(...ALL)).code, me.store.list()]).toEqual([0, []])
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

test('prune announces the undo records that it deletes, and leaves and names the files that were kept', async () => {
  const me = await developer('echo out > .gitignore')
  const { runId } = await me.work({ A: 'echo A > a.txt; mkdir out; touch out/report.md' })
  const kept = join(me.home, 'kept', runId)
  const [{ folder }] = (await me.json('apply', runId)).kept
  expect((await me.rondo(...ALL, '--dry-run')).stderr).toContain(`Would delete 1 undo record of run ${runId}`)
  const { stderr } = await me.rondo(...ALL)
  for (const text of [`Deleting 1 undo record of run ${runId}`, `  ${kept}\n`]) expect(stderr).toContain(text)
  expect([existsSync(join(folder, 'out/report.md')), me.sh('find "$RONDO_HOME/applied" -mindepth 2 -type d')]).toEqual([
    true,
    '',
  ])
})

test('prune rolls back an apply that was cut short before it deletes the record', async () => {
  const me = await developer('touch a.txt z.txt')
  const [{ runId }, before] = [await me.work({ A: 'echo A | tee a.txt > z.txt' }), me.view()]
  await me.faulty(/^renameSync \S+\/z.txt /, 'kill -KILL $PPID', 'apply', runId)
  expect([(await me.rondo('prune', runId)).stderr, me.view()]).toEqual([expect.stringContaining('rolled back'), before])
})

test("a branch that was applied still counts so for a fork, once the fork's parent is pruned", async () => {
  const me = await developer()
  const { runId } = await me.work({ A: 'touch unwanted' })
  await me.rondo('apply', runId)
  me.sh('rm unwanted')
  const script = join(me.home, 'edited.js')
  me.sh(`{ echo 'log("edited")'; cat w.js; } > ${script}`)
  const fork = await me.json('resume', runId, '--script', script)
  await me.rondo('prune', runId)
  expect((await me.json('apply', fork.runId)).branches).toMatchObject([{ outcome: 'applied-before' }])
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
