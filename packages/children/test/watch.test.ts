import { callTool, startLeanHost } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { ChildLauncher, watchAgent } from '../src/index.ts'

test('an agent that is watched twice is heard by both, and by either alone when the other stops', async () => {
  const host = await startLeanHost({ model: () => 'ok' })
  const heard = []
  const watch = name => watchAgent(host.parent, { outageWaitMs: 0, spend: () => heard.push(name) })
  const [first, second] = [watch('first'), watch('second')]
  await host.say('one')
  second.stop()
  await host.say('two')
  const third = watch('third')
  first.stop()
  await host.say('three')
  third.stop()
  await host.say('four')
  expect(heard).toEqual(['second', 'first', 'first', 'third'])
})

test('a child that writes is known to have written, when its parent is watched too', async () => {
  const host = await startLeanHost({
    model: ({ prompt, exchanges }) =>
      prompt === 'write' && !exchanges[0] ? callTool('write', { file_path: 'a', content: 'a' }) : 'ok',
  })
  const tools = []
  watchAgent(host.parent, { outageWaitMs: 0, spend() {}, tool: name => tools.push(name) })
  const launcher = new ChildLauncher(host.ctx, { route: 'spawn', parent: host.parent })
  const children = ['write', 'think'].map(prompt => launcher.start({ prompt, label: prompt }))
  await Promise.all(children.map(child => child.released))
  expect([children.map(child => child.readOnly), tools]).toEqual([[false, true], ['write']])
})
