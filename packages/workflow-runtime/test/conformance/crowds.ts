import { never, until } from '@rondo/testkit'
import { expect, test } from 'vitest'

export default mount => {
  test('runs past the limit say that they wait, and begin in order as others end', async () => {
    const host = await mount({ config: { maxConcurrentRuns: 1 }, reply: never })
    const [first, second, third, fourth] = [1, 2, 3, 4].map(n => host.start(`await agent('run ${n}')`))
    await host.published(1)
    expect(host.seen('log')).toEqual(Array(3).fill('This run waits its turn, behind 1 run at work.'))

    second.cancel()
    expect(await host.ends(second, 'cancelled')).toMatchObject({ agentsStarted: 0 })
    first.cancel()
    await host.published(2)
    third.cancel()
    await host.published(3)
    expect(host.seen('agent-start').map(({ label }) => label)).toEqual(['run 1', 'run 3', 'run 4'])
    await fourth.dispose()
  })

  test('an engine serves run after run from its spare, and none sees what another left', async () => {
    const host = await mount({ config: { keepSpare: true } })
    const script = `const seen = [typeof left, typeof [].left]; globalThis.left = Array.prototype.left = 1; return seen`
    for (let n = 0; n < 3; n++) expect(await host.value(script)).toEqual(['undefined', 'undefined'])
  })

  test('a run that a subagent begins does not wait for the run that waits for it', async () => {
    const parent = { id: 'child', options: {}, session: { header: { delegationDepth: 1 }, events: [] } }
    const host = await mount({ config: { maxConcurrentRuns: 1 }, reply: never })
    const outer = host.start(`await agent('outer')`)
    await until(() => host.seen('agent-start').length)
    expect(await host.value('return 7', { parent })).toBe(7)
    await outer.dispose()
  })
}
