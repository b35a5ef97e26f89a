import { never, sleep, textResult } from '@rondo/testkit'
import { expect, test } from 'vitest'

/** Holds the script's thread as computing would, without using a core. */
const pause = ms => `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${ms});`
const block = ms => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms)

export default mount => {
  test('a script that waits for nothing that can come fails at once', async () => {
    const host = await mount()
    expect((await host.fails(`await agent('a'); await new Promise(() => {})`)).errorCode).toBe('SCRIPT_STUCK')
  })

  test('syncTimeoutMs bounds the first slice, and only that', async () => {
    const host = await mount({ config: { syncTimeoutMs: 300 } })
    expect(await host.fails('for (;;);')).toMatchObject({
      errorCode: 'SCRIPT_TIMEOUT',
      error: expect.stringMatching(/300 ms/),
    })
    expect(await host.value(`await 0; ${pause(400)} return 1`)).toBe(1)
  })

  test.each(['for (;;);', 'for (;;) await 0'])(
    '`%s` after an await is ended, and its last words are heard',
    async loop => {
      const host = await mount({ config: { busyTimeoutMs: 200 } })
      expect((await host.fails(`await agent('a'); log('before'); ${loop}`)).errorCode).toBe('SCRIPT_TIMEOUT')
      expect(host.seen('log')).toEqual(['before'])
    },
  )

  test('a script that computes after each of many outcomes is left alone', async () => {
    const host = await mount({ config: { busyTimeoutMs: 500 } })
    const script = `return (await pipeline(Array(16).fill('p'), p => agent(p), () => { ${pause(50)} return 1 })).length`
    expect(await host.value(script)).toBe(16)
  })

  test('an endless log loop is ended, and the host’s timers run all the while', async () => {
    const host = await mount()
    let [lines, linesAtTick, mostBetweenTicks] = [0, 0, 0]
    host.events.push = () => lines++
    const timer = setInterval(() => {
      mostBetweenTicks = Math.max(mostBetweenTicks, lines - linesAtTick)
      linesAtTick = lines
    }, 1)
    const result = await host.run(`await agent('a'); for (const line = 'x'.repeat(4000); ; ) log(line)`)
    clearInterval(timer)
    expect(result.errorCode).toBe('LIMIT_EXCEEDED')
    expect(mostBetweenTicks).toBeLessThan(lines / 2)
  })

  test.each([`try { await agent('a') } catch {}`, `agent('a')`])('`for (;;) %s` is ended at the cap', async body => {
    const host = await mount({ config: { maxTotalAgents: 3, maxItemsPerCall: 10 } })
    expect(await host.fails(`for (;;) ${body}`)).toMatchObject({ errorCode: 'AGENT_CAP', failures: [] })
    expect(host.children.all.length).toBeLessThanOrEqual(3)
  })

  test('a script may handle the cap for a whole fan-out', async () => {
    const host = await mount({ config: { maxTotalAgents: 3 } })
    const script = `return (await pipeline(Array(4096).fill('p'), p => agent(p).catch(() => null))).filter(Boolean)`
    const { value, failures } = await host.completes(script)
    expect([value, failures.length]).toEqual([['p', 'p', 'p'], 4093])
  })

  test('timeoutMs ends a child that hangs, in its work or in its start', async () => {
    const reply = child => (child.prompt === 'quick' ? sleep(20, textResult('ok')) : never())
    const onStart = child => child.prompt === 'unborn' && never()
    const host = await mount({ reply, onStart, deaf: true, config: { disposeGraceMs: 50 } })
    const { value, failures } = await host.completes(
      `return pipeline([['hung', 50], ['unborn', 50], ['quick', 60000]], ([p, timeoutMs]) => agent(p, { timeoutMs }))`,
    )
    expect(value).toEqual([null, null, 'ok'])
    expect(failures.map(failure => failure.code)).toEqual(['TIMEOUT', 'TIMEOUT'])
    expect(host.children.all[0]).toMatchObject({ disposals: 1, request: { signal: { aborted: true } } })
  })

  test('a hung child that shows no activity at all is ended too', async () => {
    const host = await mount({ reply: never, config: { childIdleMs: 20 } })
    expect((await host.completes(`return agent('a')`)).failures).toMatchObject([{ code: 'IDLE' }])
  })

  test('a child whose dispose() hangs withholds neither its answer nor its slot', async () => {
    const host = await mount({ onDispose: never, config: { maxConcurrentAgents: 1, disposeGraceMs: 50 } })
    expect(await host.value(`return await agent('a') + await agent('b')`)).toBe('ab')
  })

  test.each([
    `await new Promise(async resolve => resolve((await agent('a')).missing.name))`,
    `await new Promise(resolve => setTimeout(() => resolve(args.name)))`,
  ])('a stuck script’s result names the throw that left it so: %s', async script => {
    const host = await mount()
    expect(await host.fails(`\n${script}`, { lenient: true })).toMatchObject({
      errorCode: 'SCRIPT_STUCK',
      failures: [{ kind: 'unhandled', line: 2, reason: expect.stringContaining(`reading 'name'`) }],
    })
  })

  test('the time that the host takes over a script’s messages does not count as the script’s', async () => {
    const host = await mount({ config: { busyTimeoutMs: 300 } })
    host.ctx.on('workflow/log', () => block(1))
    expect(await host.value(`await agent('a'); for (let n = 0; n < 500; n++) log('line'); return 1`)).toBe(1)
  })
}
