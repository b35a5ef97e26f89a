import fs from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import { expect, onTestFinished, test } from 'vitest'
import { readEntry } from '../src/replace/entry.ts'
import { planReversal, planSteps } from '../src/replace/plan.ts'
import { ReplacementRecord } from '../src/replace/record.ts'
import { replaceFiles, settle } from '../src/replace/replace.ts'
import { fail, watching } from './faults.ts'
import { LINES, sh } from './repository.ts'

const file = (text, mode = 0o644) => ({ kind: 'file', mode, content: Buffer.from(text) })
const rename = fs.renameSync
const environment = createEnvironment()
const EDITED = LINES.replace('1', 'new')

const view = top =>
  fs
    .readdirSync(top, { recursive: true })
    .sort()
    .map(name => {
      const { kind, mode, content } = readEntry(top, name)
      return `${name} ${kind} ${mode.toString(8)} ${content}`
    })

/** A replacement with a step of every kind. */
function setUp() {
  const top = scratch({ a: LINES, 'folder/x': 'x', plain: 'plain', z: LINES })
  const wanted = {
    a: file(EDITED, 0o600),
    'folder/x': undefined,
    folder: { kind: 'link', mode: 0o777, content: Buffer.from('a') },
    plain: undefined,
    'plain/y': file('y'),
    z: file(EDITED),
  }
  const { steps } = planSteps(
    { top, environment },
    Object.entries(wanted).map(([name, after]) => ({ name, before: readEntry(top, name), after })),
  )
  const record = new ReplacementRecord(join(scratch(), 'record'), environment)
  return { top, record, before: view(top), replace: () => replaceFiles(record, { top, steps }) }
}

/** The order of writes is under test, and not the disk. */
async function skipSyncs() {
  const handle = await fs.promises.open(import.meta.filename)
  const prototype = Object.getPrototypeOf(handle)
  const { sync } = prototype
  prototype.sync = async () => undefined
  onTestFinished(() => void (prototype.sync = sync))
  await handle.close()
}

const beforeLastFile = (_, write) => /^rename \S+\/z /.test(write)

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

test.each([false, true])('a rollback that dies at any write is taken up again (edited since: %s)', async edited => {
  await skipSyncs()
  for (let at = 1, reached = true; reached; at++) {
    const { top, record, before, replace } = setUp()
    await fail(beforeLastFile, replace, { dies: true })
    if (edited) fs.appendFileSync(join(top, 'a'), 'mine\n')
    ;({ reached } = await fail(
      write => write === at,
      () => settle(record),
      { dies: true },
    ))
    expect(await settle(record)).toEqual({ made: false, warnings: [] })
    expect(view(top)).toEqual(edited ? before.with(0, `${before[0]}mine\n`) : before)
  }
})

test.each([
  ['in place', at => fs.appendFileSync(at('z'), 'mine')],
  ['by a rename', at => (fs.appendFileSync(at('saved'), 'mine'), rename(at('saved'), at('z')))],
  [
    'in a folder that is to go',
    at =>
      fs.appendFileSync(
        at(fs.statSync(at('folder'), { throwIfNoEntry: false })?.isDirectory() ? 'folder/z' : 'other'),
        'mine',
      ),
  ],
])('an edit that is saved %s, before any write, is never lost', async (_, edit) => {
  await skipSyncs()
  for (let at = 1, reached = true; reached; at++) {
    const { top, replace } = setUp()
    reached = false
    await watching(write => {
      if (write !== at) return
      reached = true
      edit(name => join(top, name))
    }, replace)
    const names = view(top)
    expect(names.some(line => line.includes('mine'))).toBe(reached)
    expect(names.filter(line => line.startsWith('.rondo-'))).toEqual([])
  }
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
