import fs from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { settle } from '../src/replace/replace.ts'
import { fail, watching } from './faults.ts'
import { beforeLastFile, setUp, skipSyncs, view } from './replacement.ts'

const rename = fs.renameSync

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
