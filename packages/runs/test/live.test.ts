import { callTool, never, until } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { journaled } from './harness.ts'

test('another process sees what each child is doing, and can stop one while the run goes on', async () => {
  const host = await journaled({
    config: { maxConcurrentAgents: 2 },
    model: ({ prompt }) =>
      prompt === 'busy'
        ? callTool('bash', { command: 'sleep 600', description: 'Wait' })
        : prompt === 'wedged'
          ? never()
          : 'ok',
  })
  const run = host.start(`phase('Work'); return pipeline(['quick', 'busy', 'wedged', 'last'], p => agent(p))`)
  const progress = await until(() => {
    const now = host.store.progress(run.id)
    return now?.running.length === 2 && now.running[0].tool && now
  })
  expect(progress).toMatchObject({
    phase: 'Work',
    done: 1,
    queued: 1,
    running: [{ label: 'busy', tool: 'bash' }, { label: 'wedged' }],
  })
  expect(progress.running[1]).not.toHaveProperty('tool')
  expect(host.ctx.workflowEngine.progress(run.id)).toMatchObject({ done: 1, queued: 1 })

  for (const { seq } of progress.running) host.store.send(run.id, { type: 'stop-agent', seq })
  expect(await run.result).toMatchObject({
    value: ['ok', null, null, 'ok'],
    failures: [{ code: 'STOPPED' }, { code: 'STOPPED' }],
  })
  await run.dispose()
  expect([host.store.progress(run.id), host.ctx.workflowEngine.progress(run.id)]).toEqual([undefined, undefined])
})

test('narration is kept for the latest life, is read in parts, and is bounded', async () => {
  const host = await journaled()
  const script = `phase('P'); log('one'); await agent('a')`
  const run = await host.live(script)
  const { lines, cursor } = await host.store.narration(run.id)
  expect(lines).toMatchObject([
    { kind: 'phase', text: 'P' },
    { kind: 'log', text: 'one' },
  ])
  expect((await host.store.narration(run.id, cursor)).lines).toEqual([])
  await host.resume(run, script)
  expect((await host.store.narration(run.id, cursor)).lines).toHaveLength(2)

  const flood = await host.live(`for (let i = 0; i < 20; i++) log('x'.repeat(2 ** 20))`)
  const kept = (await host.store.narration(flood.id)).lines
  expect([flood.log.length, kept.length, kept.at(-1).kind]).toEqual([20, 16, 'notice'])
})
