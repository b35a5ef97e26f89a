import { watchAgent } from '../src/index.ts'
import { startLeanHost } from '@rondo/testkit'
import { expect, test } from 'vitest'

test('an agent that is watched twice is heard by both, and by the first again when the second stops', async () => {
  const host = await startLeanHost({ model: () => 'ok' })
  const heard = []
  const watch = name => watchAgent(host.parent, { outageWaitMs: 0, spend: () => heard.push(name) })
  const outer = watch('outer')
  const inner = watch('inner')
  await host.say('one')
  inner.stop()
  await host.say('two')
  outer.stop()
  await host.say('three')
  expect(heard).toEqual(['inner', 'outer', 'outer'])
})
