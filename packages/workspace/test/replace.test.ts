import { join } from 'node:path'
import { scratch } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { readEntry } from '../src/replace/entry.ts'
import { planReversal, planSteps } from '../src/replace/plan.ts'
import { ReplacementRecord } from '../src/replace/record.ts'
import { replaceFiles, settle } from '../src/replace/replace.ts'
import { fail } from './faults.ts'
import { beforeLastFile, environment, file, setUp, skipSyncs, view } from './replacement.ts'
import { sh } from './repository.ts'

test.each([
  ['fails', false],
  ['is the last before the process dies', true],
])('whichever write %s, all files are replaced or none, and the outcome says which', async (_, dies) => {
  await skipSyncs()
  const whole = setUp()
  expect(await whole.replace()).toEqual([])
  const outcomes = new Set()
  for (let at = 1; ; at++) {
    const { top, record, before, replace } = setUp()
    const { reached, error } = await fail(write => write === at, replace, { dies })
    if (!reached) break
    if (error?.warnings.length === 0) expect(view(top)).toEqual(before)
    expect(await settle(record)).toEqual({ made: !error, warnings: [] })
    expect(view(top)).toEqual(error ? before : view(whole.top))
    outcomes.add(!error)
  }
  expect(outcomes.size).toBe(2)
})

test('a rollback does not need the temporary files, which git clean -x deletes', async () => {
  const { top, record, before, replace } = setUp()
  await fail(beforeLastFile, replace, { dies: true })
  sh(top, 'rm -r .rondo-*')
  expect([await settle(record), view(top)]).toEqual([{ made: false, warnings: [] }, before])
})

test('a rollback leaves a file whose later edit conflicts, and names it and its earlier version', async () => {
  const { top, record, replace } = setUp()
  await fail(beforeLastFile, replace, { dies: true })
  sh(top, 'sed -i s/new/mine/ a')
  expect((await settle(record)).warnings).toEqual([
    'a was replaced and then edited, so it is left as it is.',
    expect.stringMatching(/^Another version of a is kept as a\.rondo-old-/),
  ])
  expect(sh(top, 'head -qn1 a a.rondo-old-* plain')).toBe('mine\n1\nplain')
})

test('a folder that becomes a link meanwhile is not written through', async () => {
  const [top, outside] = [scratch({ 'src/b': 'b' }), scratch({ b: 'b' })]
  const steps = [{ name: 'src/b', before: readEntry(top, 'src/b'), after: file('new') }]
  sh(top, `rm -r src; ln -s ${outside} src`)
  const record = new ReplacementRecord(join(scratch(), 'record'), environment)
  await expect(replaceFiles(record, { top, steps })).rejects.toThrow('src/b was changed meanwhile')
  expect((await planReversal({ top, environment }, steps, scratch())).conflicts).toEqual(['src/b'])
  expect(sh(outside, 'ls -A; cat b')).toBe('b\nb')
})

test.each(['../x', 'a/.GIT/hooks/x', '/x'])('%s is never written', name => {
  expect(() => planSteps({ top: scratch(), environment }, [{ name, before: undefined, after: file('') }])).toThrow(
    'may be written',
  )
})

test('a rollback keeps a later edit that does not conflict', async () => {
  const { top, record, before, replace } = setUp()
  await fail(beforeLastFile, replace, { dies: true })
  sh(top, 'echo mine >> a')
  expect([await settle(record), view(top)]).toEqual([
    { made: false, warnings: [] },
    before.with(0, `${before[0]}mine\n`),
  ])
})
