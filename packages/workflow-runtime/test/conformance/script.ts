import { sleep, textResult } from '@rondo/testkit'
import { expect, test } from 'vitest'

export default mount => {
  test('a script awaits at top level, and its result says what it cost', async () => {
    const host = await mount()
    expect(await host.completes(`return await agent('a') + await agent('b')`)).toEqual({
      value: 'ab',
      stopReason: 'completed',
      agentsStarted: 2,
      failures: [],
      usage: { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 },
    })
    expect(await host.value('// only a comment')).toBeNull()
  })

  test('a throw ends the run with its line, whatever was thrown', async () => {
    const host = await mount()
    expect(await host.fails(`await 1\nnull.x`)).toMatchObject({
      errorCode: 'SCRIPT_ERROR',
      error: expect.stringMatching(/^TypeError: .*\(script line 2\)$/),
    })
    for (const thrown of ['null', 'Object.create(null)', '{ get message() { throw 1 }, get stack() { throw 1 } }']) {
      expect((await host.fails(`throw ${thrown}`)).error).toMatch(/./)
    }
  })

  test('args arrive as a copy, and as data', async () => {
    const host = await mount()
    const args = { text: '`${1}`"); throw 1 //\u2028', list: [1, null] }
    expect(await host.value('args.list.push(2); return args', { args })).toEqual({ ...args, list: [1, null, 2] })
    expect(args.list).toEqual([1, null])
    expect(await host.value('return [typeof args, meta.name]')).toEqual(['undefined', 'case'])
  })

  test('a script has no timers, network, modules or host', async () => {
    const host = await mount()
    const names = 'setTimeout setInterval setImmediate fetch WebSocket process require module Buffer ctx host'
    expect(await host.value(`return '${names}'.split(' ').filter(name => name in globalThis)`)).toEqual([])
    expect((await host.fails(`await import('node:os')`)).errorCode).toBe('SCRIPT_ERROR')
  })

  test('what hooks give belongs to the script’s own realm', async () => {
    const host = await mount({ reply: () => ({ output: [], structured: { list: [1] }, stopReason: 'completed' }) })
    const script = `return [
      await parallel([]) instanceof Array, await pipeline([], x => x) instanceof Array, args instanceof Array,
      (await agent('a', { schema: { type: 'object' } })).list instanceof Array,
      await agent('').catch(error => error instanceof Error), parallel([]) instanceof Promise]`
    expect(await host.value(script, { args: [] })).toEqual(Array(6).fill(true))
  })

  test('console narrates', async () => {
    const host = await mount()
    await host.completes(`console.log('a', 1, { b: [2] }); console.error(new TypeError('c'))`)
    expect(host.seen('log')).toEqual(['a 1 {"b":[2]}', 'TypeError: c'])
  })

  test('waiting for a child has no deadline', async () => {
    const config = { syncTimeoutMs: 600, busyTimeoutMs: 600 }
    const host = await mount({ config, reply: () => sleep(900, textResult('late')) })
    expect(await host.value(`return agent('a')`)).toBe('late')
  })

  test('a result that JSON would change fails the run, saying where', async () => {
    const host = await mount()
    expect(await host.fails(`return { v: [1, , 2] }`)).toMatchObject({
      errorCode: 'RESULT_UNSERIALIZABLE',
      error: expect.stringContaining('result.v[1] is a hole'),
    })
  })

  test('a getter is read once, so what was checked is what leaves', async () => {
    const host = await mount()
    const script = `let reads = 0
      await agent('a', { get label() { return 'read ' + ++reads } })
      return { get first() { return ++reads }, get second() { return reads === 2 ? 'sound' : NaN } }`
    expect(await host.value(script)).toEqual({ first: 2, second: 'sound' })
    expect(host.seen('agent-start')).toMatchObject([{ label: 'read 1' }])
  })

  test('a holder may let undefined through, as JSON.stringify does', async () => {
    const host = await mount()
    const request = { lenient: true }
    expect(await host.value('return { a: undefined, b: [undefined] }', request)).toStrictEqual({ b: [null] })
    expect((await host.fails('return { a: NaN }', request)).errorCode).toBe('RESULT_UNSERIALIZABLE')
  })
}
