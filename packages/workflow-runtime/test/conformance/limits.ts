// The figures of docs/limits.md. limits.long.test.ts passes the largest of them in a host with little memory.
import { expect, test } from 'vitest'

const MB = 2 ** 20

export default mount => {
  test('a call, a schema or a result past its limit is refused', async () => {
    const host = await mount()
    const script = `const huge = 'x'.repeat(${33 * MB})
      const deep = Array(101).fill().reduce(inner => ({ type: 'object', properties: { inner } }), {})
      const long = { type: 'object', title: huge.slice(0, ${MB / 4}) }
      for (const call of [[huge], ['p', { schema: deep }], ['p', { schema: long }]]) await agent(...call).catch(() => {})
      return huge`
    const { error, failures } = await host.fails(script)
    expect([...failures.map(({ reason }) => reason), error]).toEqual(
      [/takes 32 MB/, /100 levels/, /longer than/, /result may be 32 MB/].map(text => expect.stringMatching(text)),
    )
  })

  test('a script whose items keep throwing is ended, and the error that ends a script is cut', async () => {
    const host = await mount()
    const script = `for (;;) await parallel(Array(4096).fill(() => { throw 'no' }))`
    expect((await host.fails(script)).error).toContain('More than 20000 items')
    expect((await host.fails(`throw 'x'.repeat(${MB})`)).error).toHaveLength(100_000)
  })

  test('a label and a phase are cut, and a start that is too large begins nothing', async () => {
    const host = await mount()
    expect(() => host.start(' '.repeat(4 * MB + 1))).toThrow(/longer than 4 MB/)
    expect(() => host.start('', { args: 'x'.repeat(64 * MB) })).toThrow(/64 MB at most/)
    expect(host.events).toEqual([])
    await host.run(`phase(args); await agent('p', { label: args })`, { args: 'x'.repeat(MB) })
    expect(host.seen('agent-start').map(({ label, phase }) => [label.length, phase.length])).toEqual([[1000, 1000]])
  })
}
