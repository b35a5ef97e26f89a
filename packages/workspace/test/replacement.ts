import fs from 'node:fs'
import { join } from 'node:path'
import { scratch } from '@rondo/testkit'
import { createEnvironment } from '@rondo/workflow'
import { onTestFinished } from 'vitest'
import { readEntry } from '../src/replace/entry.ts'
import { planSteps } from '../src/replace/plan.ts'
import { ReplacementRecord } from '../src/replace/record.ts'
import { replaceFiles } from '../src/replace/replace.ts'
import { LINES } from './repository.ts'

export const file = (text, mode = 0o644) => ({ kind: 'file', mode, content: Buffer.from(text) })
export const environment = createEnvironment()
const EDITED = LINES.replace('1', 'new')

export const view = top =>
  fs
    .readdirSync(top, { recursive: true })
    .sort()
    .map(name => {
      const { kind, mode, content } = readEntry(top, name)
      return `${name} ${kind} ${mode.toString(8)} ${content}`
    })

/** A replacement with a step of every kind. */
export function setUp() {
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
export async function skipSyncs() {
  const handle = await fs.promises.open(import.meta.filename)
  const prototype = Object.getPrototypeOf(handle)
  const { sync } = prototype
  prototype.sync = async () => undefined
  onTestFinished(() => void (prototype.sync = sync))
  await handle.close()
}

export const beforeLastFile = (_, write) => /^rename \S+\/z /.test(write)
