import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { callTool, until } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { user } from './user.ts'

const WAIT = 'until [ -e go ]; do sleep 0.05; done'

test('while only a command runs, the panel names it, for its holder and for a follower', async () => {
  const me = await user({ 'job.js': `await exec('${WAIT}')` })
  const holder = me.start(['run', 'job.js'], { terminal: true, input: null })
  await until(() => holder.stdout.includes(WAIT))
  const follower = me.start(['show', me.store.list()[0].runId, '--follow'], { terminal: true, input: null })
  await until(() => follower.stdout.includes(WAIT))
  writeFileSync(join(me.cwd, 'go'), '')
  expect([(await holder.exit).code, (await follower.exit).code]).toEqual([0, 0])
})

test('a follower of Ralph is told what each round reported, and what came of it', async () => {
  const { promise: followed, resolve } = Promise.withResolvers()
  const report = { status: 'complete', summary: 'All is well', evidence: ['Seen'], nextSteps: [], blocker: '' }
  const me = await user({}, () => followed.then(() => callTool('structured_output', report)))
  me.start(['ralph', 'Mend it', '--check', 'false', '--max-rounds', '2'])
  await until(() => me.asked().length > 0)
  const follower = me.start(['show', me.store.list()[0].runId, '--follow'])
  await until(() => follower.stderr.includes('Following'))
  resolve()
  const { stderr } = await follower.exit
  expect(stderr.match(/^Round \d\/2: All is well\n.*\n {2}result: completion rejected: .*false/gm)).toHaveLength(2)
})
