import { globSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, inject, test } from 'vitest'
import { scratch } from '../packages/testkit/src/index.ts'
import { ROOT, succeed } from './support/command.ts'
import { expectDemoToRun, expectOnePinnedCopyOfEach, INSTALL } from './support/installed.ts'

const { clone } = inject('artifacts')
const SLOW = { timeout: 600_000 }

const PLUGIN = `
  import { Context } from '@deepseek-ai/cordis'
  import { count, WorkflowEngine } from 'rondo/workflow'
  import PtcEngine from 'rondo/workflow-ptc'

  new Context().on('workflow/end', (run, end) => {
    // @ts-expect-error -- the event's payload is typed
    count(end.stopReason, run.meta.name)
  })
  console.log(PtcEngine.prototype instanceof WorkflowEngine)`

test('npm installs the git URL into a project, whose own plugin can use the seam and its types', SLOW, async () => {
  const cwd = scratch({ 'package.json': '{ "type": "module" }', 'plugin.ts': PLUGIN })
  await succeed('npm', [...INSTALL, `git+${pathToFileURL(clone)}`], { cwd })
  await expectDemoToRun(join(cwd, 'node_modules/.bin/rondo'))
  expectOnePinnedCopyOfEach(cwd)
  expect(globSync('**/@temporalio', { cwd })).toEqual([])
  expect(await succeed('node', ['plugin.ts'], { cwd })).toBe('true\n')
  const flags = '--noEmit --strict --skipLibCheck --module nodenext plugin.ts'.split(' ')
  await succeed(join(ROOT, 'node_modules/.bin/tsc'), flags, { cwd })
})
