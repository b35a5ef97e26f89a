import { expect, test } from 'vitest'
import { migration } from './shipped.ts'

test('migrate passes nothing that fails its check, alone or merged', async () => {
  const work = {
    'a.js': ['printf new > a.js'],
    'b.js': ['printf new > b.js'],
    'c.js': ['touch broken; printf new > c.js'],
  }
  const { migrate } = await migration({ 'a.js': 'old', 'b.js': 'old', 'c.js': 'old' }, work)
  const { value, branches, failures } = await migrate({ check: 'grep -q old a.js b.js && test ! -e broken' })
  expect([value.changed, value.notDone.map(({ file }) => file).sort()]).toEqual([[], ['a.js', 'b.js', 'c.js']])
  expect(branches.map(({ check }) => check).sort()).toEqual(['failed', 'failed-merged', 'failed-merged'])
  expect(failures.map(({ code }) => code)).toEqual(['CHECK_FAILED', 'MERGED_CHECK_FAILED'])
})

test('migrate reports batches that conflict, without a check too', async () => {
  const work = { 'a.js': ['echo a > a.js; echo a > both'], 'b.js': ['echo b > b.js; echo b > both'] }
  const { value, failures } = await (await migration({ 'a.js': 'old', 'b.js': 'old' }, work)).migrate()
  expect(value).toMatchObject({ changed: [{}], notDone: [{ note: expect.stringContaining('conflicts') }] })
  expect(failures).toMatchObject([{ code: 'MERGE_CONFLICT' }])
})
