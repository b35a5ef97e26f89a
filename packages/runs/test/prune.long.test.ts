import { appendFileSync, existsSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { openRondo } from '@rondo/testkit/library'
import { createEnvironment } from '@rondo/workflow'
import { expect, test } from 'vitest'
import { pruneRuns } from '../src/prune.ts'
import { StoredRuns } from '../src/stored.ts'
import { developer, dyingAt, HALF_WAY } from './developer.ts'
import { filesIn } from './harness.ts'
import { unpack } from './released.ts'

const HALF = `git show "$(git branch --list --format='%(refname)' 'rondo-*/half-*'):half.txt"`
const idsOf = runs => runs.map(({ runId }) => runId).sort()
const transcripts = ({ home }) => readdirSync(join(home, 'sessions/project')).sort()
const child = childId => ({ type: 'stopped', key: { cause: 0, digest: childId, ordinal: 0 }, at: 0, childId })

test('only old and finished runs go unless more is asked for, an apply makes a run young, and a running one is refused', async () => {
  const me = developer()
  const [done, failed, crashed] = [me.store({ status: 'completed' }), me.store({ status: 'error' }), me.store()]
  const chosen = async options => idsOf((await me.prune({ dryRun: true, ...options })).removed)
  expect([await chosen({ olderThan: 60_000 }), await chosen({ unfinished: false })]).toEqual([[], [done]])
  const release = me.runs.store.hold(crashed)
  await expect(me.prune({ ids: [done, crashed] })).rejects.toThrow(`rondo stop ${crashed}`)
  expect(await chosen()).toEqual([done, failed].sort())
  release()
  me.sh(`cd "$RONDO_HOME"; mkdir -p applied/x/1.${done}.apply; touch -d tomorrow applied/x/*`)
  expect(await chosen()).toEqual([failed, crashed].sort())
  expect(await me.prune({ signal: AbortSignal.abort() })).toMatchObject({ status: 'cancelled', removed: [], total: 3 })
})

test('a session goes with its run only if it is the run’s own or the copy that a resume made, whatever the kind', async () => {
  const me = developer()
  for (const [sessionId, conversation] of [
    ['mine', 'own'],
    ['chat', 'shared'],
  ]) {
    const runId = me.store({
      kind: 'other',
      status: 'completed',
      sessionId,
      conversation,
      records: [child(`${sessionId}-judge`)],
    })
    me.transcript(sessionId)
    if (conversation === 'shared') me.transcript(runId, sessionId)
    for (const name of ['judge', 'helper']) me.transcript(`${sessionId}-${name}`, sessionId)
  }
  await me.prune()
  expect(transcripts(me)).toEqual(['chat', 'chat-helper'])
})

test('a damaged run goes with the transcripts that can be traced to it, and so does an unreadable one', async () => {
  const me = developer()
  const [damaged, unreadable] = [me.store({ records: [child('early')] }), me.store()]
  appendFileSync(me.runs.locate(damaged).journal, 'not a record\n'.repeat(2))
  writeFileSync(me.runs.locate(unreadable).journal, 'not a header\n')
  for (const [id, parent] of [['early'], ['late', damaged], ['other']]) me.transcript(id, parent)
  expect(await me.prune()).toMatchObject({ status: 'completed', removed: [{}, {}] })
  expect([readdirSync(join(me.home, 'runs')), transcripts(me)]).toEqual([[], ['other']])
})

test('the runs that the release stored go with their transcripts, a goal’s session too', async () => {
  const names = ['goal-capped', 'ralph-capped', 'workflow-crashed']
  const root = unpack('08611f0', ...names)
  for (const home of names.map(name => join(root, name, 'home'))) {
    const stored = () => Object.keys(filesIn(home)).filter(name => /^(runs|sessions)\//.test(name))
    expect(stored().join()).toContain('session.jsonl')
    const runs = new StoredRuns(createEnvironment(root, { RONDO_HOME: home, PATH: process.env.PATH }))
    expect([(await pruneRuns(runs, { olderThan: 0, unfinished: true })).status, stored()]).toEqual(['completed', []])
  }
})

test('a fork whose parent has gone still has its large values and transcripts, and is resumed for nothing', async () => {
  const rondo = await openRondo({ preset: 'worker-thread', model: () => 'x'.repeat(300_000) })
  const script = `return (await agent('large')).length`
  const { runId } = await rondo.run(script)
  const fork = await (await rondo.resume(runId, { script: `${script} + 1` })).result
  const runs = new StoredRuns(createEnvironment(rondo.cwd, rondo.env))
  const sessions = filesIn(join(rondo.env.RONDO_HOME, 'sessions'))
  expect([readdirSync(runs.store.folder(runId).values), Object.keys(sessions)]).toMatchObject([
    [expect.any(String)],
    [expect.any(String)],
  ])
  await pruneRuns(runs, { ids: [runId], olderThan: 0 })
  expect([idsOf(runs.list()), filesIn(join(rondo.env.RONDO_HOME, 'sessions'))]).toEqual([[fork.runId], sessions])
  expect([(await (await rondo.resume(fork.runId)).result).value, rondo.requests.length]).toEqual([300_001, 1])
})

test('a branch that was applied still counts so for a fork, once the undo records of its parent are gone', async () => {
  const me = developer()
  const { runId, branches } = me.work({ A: 'touch unwanted' })
  const fork = me.store({ status: 'completed', sessionId: runId, records: [{ type: 'branch', branch: branches[0] }] })
  await me.apply(runId)
  await me.prune({ ids: [runId], dryRun: true })
  await me.prune({ ids: [runId] })
  expect(me.notices).toEqual(
    ['Would delete', 'Deleting'].map(verb => expect.stringContaining(`${verb} 1 undo record of run ${runId}`)),
  )
  expect(me.sh('rm unwanted; find "$RONDO_HOME/applied" -mindepth 2 -type d')).toBe('')
  expect((await me.apply(fork)).branches).toMatchObject([{ outcome: 'applied-before' }])
})

test('an apply that was cut short is rolled back before its record goes', async () => {
  const me = developer('touch z.txt')
  const [{ runId }, before] = [me.work({ A: 'echo A | tee a.txt > z.txt' }), me.view()]
  await dyingAt(HALF_WAY, () => me.apply(runId))
  await me.prune({ ids: [runId] })
  expect([me.notices, me.view()]).toEqual([[expect.stringContaining('rolled back')], before])
})

test('the work of a crashed run becomes a branch and kept files before its journal goes, which is last', async () => {
  const me = developer()
  const runId = await me.crash('echo half > half.txt; mkdir build; touch build/report.md')
  await dyingAt(/^rm \S+journal.jsonl/, () => me.prune())
  expect([me.sh(HALF), idsOf(me.runs.list())]).toEqual(['half\n', [runId]])
  const { keptFolders } = await me.prune()
  expect(me.notices.at(-1)).toContain('(Half, unfinished): half.txt')
  expect(keptFolders).toEqual([join(me.home, 'kept', runId)])
  expect(me.sh('cd "$RONDO_HOME"; find runs worktrees kept -type f ! -name "*.label"')).toMatch(
    /^kept\S+\/build\/report.md\n$/,
  )
})

test('a run stays for as long as its work cannot be put on a branch, and the others go', async () => {
  const me = developer()
  const [other, runId] = [me.store({ status: 'completed' }), await me.crash('git init -q app; touch app/x')]
  expect(await me.prune()).toMatchObject({ status: 'partial', removed: [{ runId: other }] })
  const folder = /take what you need and delete (\S+)\. /.exec(me.notices.at(-1))[1]
  expect(existsSync(join(folder, 'tree/app/x'))).toBe(true)
  me.sh(`rm -r ${folder}`)
  expect(await me.prune()).toMatchObject({ status: 'completed', removed: [{ runId }] })
})
