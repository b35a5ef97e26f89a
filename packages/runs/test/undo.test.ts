// `diff` and `undo` of what a run has changed in place. The checkpoints are taken by hand, as a run would take them.
import { cpSync, readdirSync, rmSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { NO_USAGE } from '@rondo/workflow'
import { Checkpoints, findStore } from '@rondo/workspace'
import { expect, test } from 'vitest'
import { diffRun } from '../src/diff.ts'
import { undoRun } from '../src/undo.ts'
import { COMMIT, developer, dyingAt, HALF_WAY } from './developer.ts'

function person(setUp) {
  const me = developer(setUp)
  const open = runId => new Checkpoints({ folder: me.cwd, runId, environment: me.runs.environment })
  async function attempt(runId, command) {
    const checkpoints = open(runId)
    await checkpoints.begin()
    me.sh(command)
    return checkpoints.end()
  }
  return {
    ...me,
    open,
    attempt,
    undo: (runId, options) => undoRun(me.runs, runId, options),
    changed: async (runId, options) => (await diffRun(me.runs, runId, options)).files.map(({ path }) => path),
    async ran(command) {
      const runId = me.store({ status: 'completed' })
      return { runId, changes: await attempt(runId, command) }
    },
  }
}

test('an undo keeps later edits, stops at a conflict, and can be forced and taken back', async () => {
  const me = person()
  const { runId } = await me.ran(`sed -i 1s/1/run/ a.txt; echo run > new.txt; ${COMMIT}`)
  me.sh('sed -i 9s/9/mine/ a.txt; echo mine >> new.txt')
  const edited = me.view()
  expect(await me.undo(runId)).toMatchObject({
    status: 'error',
    conflicts: [{ file: 'new.txt' }],
    nextSteps: [{ option: 'force' }],
  })
  expect(me.view()).toBe(edited)

  expect(await me.undo(runId, { force: true })).toMatchObject({ files: ['a.txt', 'new.txt'], head: {} })
  expect(me.sh('head -1 a.txt; tail -1 a.txt; ls; git rev-list --count HEAD')).toBe('1\nmine\na.txt\nsrc\n2\n')
  await expect(me.undo(runId)).rejects.toThrow('nothing to undo')
  expect(await me.undo(runId, { redo: true })).toMatchObject({ status: 'completed', of: 'undo' })
  expect(me.view()).toBe(edited)
  await expect(me.undo(runId, { redo: true })).rejects.toThrow('no undo to take back')
})

test("what a person does between two attempts is not the run's", async () => {
  const me = person()
  const { runId } = await me.ran('sed -i 1s/1/first/ a.txt')
  me.sh('sed -i 5s/5/mine/ a.txt; echo mine > mine.txt')
  expect(await me.attempt(runId, 'sed -i 9s/9/second/ a.txt')).toEqual({ total: 1, files: ['a.txt'] })
  expect((await diffRun(me.runs, runId)).patch.match(/^\+\w+/gm)).toEqual(['+first', '+second'])
  await me.undo(runId)
  expect(me.sh('xargs < a.txt; cat mine.txt')).toBe('1 2 3 4 mine 6 7 8 9\nmine\n')
})

test('one round can be taken out, or all that came after one', async () => {
  const me = person()
  const runId = crypto.randomUUID()
  const [checkpoints, records] = [me.open(runId), []]
  let from = (await checkpoints.begin()).id
  for (const round of [1, 2, 3]) {
    me.sh(`touch round-${round}`)
    const checkpoint = (await checkpoints.take()).id
    const told = { maxRounds: 3, outcome: 'continued', summary: '', changed: [], usage: NO_USAGE }
    records.push({ type: 'round', at: 0, round, from, checkpoint, ...told })
    from = checkpoint
  }
  await checkpoints.end()
  me.store({ runId, status: 'stopped', records, loop: { objective: 'x', maxRounds: 3 } })
  expect(await me.changed(runId, { round: 2 })).toEqual(['round-2'])
  expect(await me.changed(runId, { after: 1, paths: ['./round-3'] })).toEqual(['round-3'])
  await expect(me.changed(runId, { round: 4 })).rejects.toThrow('Its latest is round 3')
  expect((await me.undo(runId, { round: 2 })).files).toEqual(['round-2'])
  expect((await me.undo(runId, { after: 1 })).files).toEqual(['round-3'])
  expect((await me.undo(runId)).files).toEqual(['round-1'])
})

test('after a crash, a file that was written later is left alone unless forced', async () => {
  const me = person()
  const runId = me.store()
  const running = me.open(runId)
  await running.begin()
  me.sh('echo run > early.txt')
  await running.take()
  me.sh('echo whose > late.txt')
  const store = findStore(me.runs.environment, runId)
  cpSync(store, `${store}.crashed`, { recursive: true })
  await running.end()
  rmSync(store, { recursive: true })
  cpSync(`${store}.crashed`, store, { recursive: true })
  utimesSync(join(store, 'alive'), 1, 1)

  const left = [{ file: 'late.txt', why: 'written-since' }]
  expect(await me.undo(runId)).toMatchObject({ status: 'partial', files: ['early.txt'], left })
  expect(await me.undo(runId, { force: true })).toMatchObject({ status: 'completed', files: ['late.txt'] })
})

test('an undo that is killed half way is rolled back, and then made whole', async () => {
  const me = person('echo z > z.txt')
  const before = me.view()
  const { runId } = await me.ran('echo run >> a.txt; echo run >> z.txt')
  await dyingAt(HALF_WAY, () => me.undo(runId))
  me.sh('find "$RONDO_HOME" -name "lock.*" -prune -exec rm -r {} +')
  expect(await me.undo(runId)).toMatchObject({ status: 'completed', recovered: [{ outcome: 'rolled-back' }] })
  expect(me.view()).toBe(before)
})

test('an apply is taken back before the changes in place, and neither while another run writes there', async () => {
  const me = person()
  const { runId } = me.work({ Branch: 'echo b > branch.txt' })
  await me.attempt(runId, 'echo p > place.txt')
  await me.apply(runId)
  expect(await me.undo(runId)).toMatchObject({ of: 'apply', files: ['branch.txt'] })

  const other = me.store()
  const [release, checkpoints] = [me.runs.store.hold(other), me.open(other)]
  await checkpoints.begin()
  me.sh('echo live > live.txt')
  expect(await me.changed(other)).toEqual(['live.txt'])
  await expect(me.undo(runId)).rejects.toThrow(`rondo stop ${other}`)
  await checkpoints.end().finally(release)
  expect(await me.undo(runId)).toMatchObject({ of: 'changes', files: ['place.txt'] })
})

test('runs share their copies, and pruning one removes its own and spares the other', async () => {
  const me = person()
  const [first, second] = [await me.ran('touch one'), await me.ran('rm a.txt')]
  const packs = ({ runId }) => readdirSync(findStore(me.runs.environment, runId)).filter(name => name.endsWith('.pack'))
  expect(packs(second).some(name => packs(first).includes(name))).toBe(true)
  await me.prune({ ids: [first.runId] })
  expect(findStore(me.runs.environment, first.runId)).toBeUndefined()
  expect((await me.undo(second.runId)).files).toEqual(['a.txt'])
})

test('only work that was in no commit, and is gone, counts as discarded', async () => {
  const mine = `echo .env >> .git/info/exclude; echo k > .env; echo mine >> a.txt; echo m >> src/b.txt; echo n > notes
    echo d > draft; mkdir build; echo o > build/out`
  const healthy = await person(mine).ran(
    'echo more >> a.txt; echo other > notes; mv draft final; rm -r build .gitignore',
  )
  expect(healthy.changes.discarded).toBeUndefined()
  const { changes } = await person(mine).ran('git checkout .; git clean -qfdx; echo run >> a.txt')
  expect(changes.discarded).toEqual(['.env', 'a.txt', 'draft', 'notes', 'src/b.txt'])
})
