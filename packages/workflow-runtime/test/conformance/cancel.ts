import { getEventListeners } from 'node:events'
import { never, sleep, textResult, until } from '@rondo/testkit'
import { expect, test } from 'vitest'

const parked = { reply: never }

export default mount => {
  test('cancelling aborts children at once, even deaf ones, starts no queued call, and gives them the first reason', async () => {
    const host = await mount({ ...parked, deaf: true, config: { maxConcurrentAgents: 2 } })
    const run = host.start(`await pipeline([...'abc'], p => agent(p))`)
    await host.published(2)
    run.cancel('first')
    run.cancel('second')
    expect(host.children.all.map(child => child.request.signal.reason)).toEqual(['first', 'first'])
    expect(await host.ends(run, 'cancelled')).toMatchObject({
      errorCode: 'CANCELLED',
      error: expect.stringMatching(/first/),
    })
    expect([host.outcomes(), host.children.prompts]).toEqual([
      ['cancelled', 'cancelled'],
      ['a', 'b'],
    ])
  })

  test('the request’s signal cancels, and is let go of', async () => {
    const host = await mount(parked)
    const abort = new AbortController()
    await host.completes('', { signal: abort.signal })
    expect(getEventListeners(abort.signal, 'abort')).toEqual([])
    const run = host.start(`await agent('a')`, { signal: abort.signal })
    await host.published()
    abort.abort()
    await host.ends(run, 'cancelled')
  })

  test('a run that is cancelled as it starts runs no line, whether or not a guest was ready', async () => {
    const host = await mount({ config: { keepSpare: true } })
    const script = `log('ran'); await agent('a')`
    await host.ends(host.start(script, { signal: AbortSignal.abort() }), 'cancelled')
    await sleep(500)
    const run = host.start(script)
    await run.dispose()
    await host.ends(run, 'cancelled')
    expect([host.seen('log'), host.children.all]).toEqual([[], []])
  })

  test('a catch cannot complete, narrate or start work after a cancel', async () => {
    const host = await mount(parked)
    const run = host.start(
      `for (const f of [() => agent('a'), () => log('m'), () => agent('b')]) try { await f() } catch {}`,
    )
    await host.published()
    run.cancel()
    await host.ends(run, 'cancelled')
    expect([host.seen('log'), host.children.prompts]).toEqual([[], ['a']])
  })

  test('a cancel beats a result in flight, but cannot change a settled one', async () => {
    const host = await mount()
    host.ctx.on('workflow/log', () => run.cancel())
    const run = host.start(`log('a'); log('b'); phase('p'); return 1`)
    await host.ends(run, 'cancelled')
    expect([host.seen('log'), host.seen('phase')]).toEqual([['a'], []])

    const settled = host.start('return 1')
    await settled.result
    settled.cancel()
    expect((await host.ends(settled, 'completed')).value).toBe(1)
  })

  test('a child that becomes ready after the cancel is disposed of and never published', async () => {
    const gate = Promise.withResolvers()
    const host = await mount({ onStart: () => gate.promise })
    const run = host.start(`await agent('a')`)
    const child = await until(() => host.children.all[0])
    run.cancel()
    expect(child.request.signal.aborted).toBe(true)
    setTimeout(gate.resolve, 50)
    await host.ends(run, 'cancelled')
    expect([child.disposals, host.seen('agent-start')]).toEqual([1, []])
  })

  test('cancelling one run leaves another alone', async () => {
    const host = await mount(parked)
    const [a, b] = [host.start(`return agent('a')`), host.start(`return agent('b')`)]
    await host.published(2)
    a.cancel()
    await host.ends(a, 'cancelled')
    host.children.all.find(child => child.prompt === 'b').settle(textResult('fine'))
    expect((await b.result).value).toBe('fine')
  })

  test('dispose is idempotent and waits for children to be cleaned up', async () => {
    const host = await mount({ ...parked, onDispose: async child => (child.clean = await sleep(100, true)) })
    const run = host.start(`await agent('a')`)
    await host.published()
    await Promise.all([run.dispose(), run.dispose()])
    expect(host.children.all).toMatchObject([{ disposals: 1, clean: true }])
  })
}
