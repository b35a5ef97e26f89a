import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { never, OUTSIDE_TEMP, scratch, startRondo, until } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { bash, migrate, migrator, project } from './project.ts'

test.each([
  ['false', 4, 'failed', 'old'],
  ['grep -q old a.js b.js', 4, 'failed-merged', 'old'],
  ['grep -q new a.js b.js', 0, 'passed', 'new'],
])('what migrate leaves is applied only if the host saw it pass (%s)', async (check, code, verdict, content) => {
  const { json, read } = await project({ 'a.js': 'old', 'b.js': 'old' }, migrator)
  const run = await json(...migrate(check))
  expect(run).toMatchObject({ code, branches: [{ check: verdict }, { check: verdict }] })
  expect(run.value.changed).toHaveLength(code === 0 ? 2 : 0)
  expect([(await json('apply', run.runId)).code, read('a.js'), read('b.js')]).toEqual([code, content, content])
})

test('the ignored files and the notes of a run that was killed are named after a resume', async () => {
  let killed = false
  const script = `await exec('touch ${join(scratch({}, OUTSIDE_TEMP), 'decoy')}'); return agent('Go', { isolation: 'worktree' })`
  const { json, model, options } = await project({ 'flow.js': script, '.gitignore': 'out/' }, ({ exchanges }) => {
    if (killed) return 'done'
    return exchanges.length === 0 ? bash('mkdir out; echo found > out/report.md') : never()
  })
  const rondo = startRondo(['run', 'flow.js'], options)
  await until(() => model.requests.length === 2, 60_000)
  rondo.signal('SIGKILL')
  const runId = /\(run (\S+)\)/.exec((await rondo.exit).stderr)[1]
  killed = true
  await json('resume', runId)
  const { kept, sandbox } = await json('show', runId)
  expect(sandbox).toMatchObject([{ subject: expect.stringContaining('decoy') }])
  expect(kept.map(({ folder }) => readFileSync(join(folder, 'out/report.md'), 'utf8'))).toEqual(['found\n'])
})
