import { never, sleep, textResult, until } from '@rondo/testkit'
import { expect, test } from 'vitest'

export default mount => {
  test('parallel waits for all and keeps their order', async () => {
    const host = await mount({ reply: child => sleep(Number(child.prompt), textResult(child.prompt)) })
    expect(await host.value(`return parallel(['90', '1', '40'].map(p => () => agent(p)))`)).toEqual(['90', '1', '40'])
  })

  test('nesting cannot deadlock on one slot', async () => {
    const host = await mount({ config: { maxConcurrentAgents: 1 } })
    const script = `return parallel([() => parallel([() => agent('a'), () => agent('b')]), () => pipeline(['c'], p => agent(p))])`
    expect(await host.value(script)).toEqual([['a', 'b'], ['c']])
  })

  test('a stage gets the previous value, null too, with the item and its index', async () => {
    const host = await mount()
    const script = `return [await pipeline(['a', 'b'], (...all) => all[2] ? all : null, (...all) => all), await pipeline([], x => x)]`
    expect(await host.value(script)).toEqual([
      [
        [null, 'a', 0],
        [['b', 'b', 1], 'b', 1],
      ],
      [],
    ])
  })

  test('an ordinary throw nulls one item and skips its later stages', async () => {
    const host = await mount()
    const script = `let later = 0
      return [await parallel([() => { throw 1 }, async () => { throw 2 }, () => 3]),
        await pipeline([1, 2], x => { if (x < 2) throw x; return x }, x => (later++, x)), later,
        (await pipeline(Array(4096).fill(0), x => x)).length]`
    expect(await host.value(script)).toEqual([[null, null, 3], [null, 2], 1, 4096])
  })

  test('a fast item does not wait between stages for a slow one', async () => {
    const host = await mount({ reply: child => (child.prompt === 'slow' ? never() : textResult(child.prompt)) })
    const run = host.start(`return pipeline(['slow', 'fast'], p => agent(p), p => agent(p + '2'))`)
    await until(() => host.children.prompts.includes('fast2'))
    host.children.all[0].settle(textResult('s'))
    expect((await run.result).value).toEqual(['s2', 'fast2'])
  })
}
