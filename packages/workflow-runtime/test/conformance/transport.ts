// What depends on how a guest is started, reached and stopped.
import { never, textResult, until } from '@rondo/testkit'
import { expect, onTestFinished, test, vi } from 'vitest'

/** Node makes the error for a refused import outside the script's context. */
const PROCESS = `(await import('x').catch(error => error)).constructor.constructor('return process')()`

export default mount => {
  test('a script that reaches Node finds an empty environment', async () => {
    vi.stubEnv('SOME_API_KEY', 'secret')
    onTestFinished(() => vi.unstubAllEnvs())
    const host = await mount()
    const script = `const error = await import('x').catch(e => e); return { ...error.constructor.constructor('return process')().env }`
    expect(await host.value(script)).toEqual({})
  })

  test('plain data comes back whole, as values of the host’s realm', async () => {
    const host = await mount()
    const value = await host.value(`const shared = { n: 1.5 }
      return [shared, shared, true, null, '\\ud800', [], Object.create(null), JSON.parse('{"__proto__":{"x":1}}')]`)
    expect(value.slice(0, -1)).toStrictEqual([{ n: 1.5 }, { n: 1.5 }, true, null, '\ud800', [], {}])
    expect(Object.keys(value.at(-1))).toEqual(['__proto__'])
    expect(Object.getPrototypeOf(value.at(-1))).toBe(Object.prototype)
  })

  test('a guest that dies fails the run, aborts a pending start and ends each published child once', async () => {
    const gate = Promise.withResolvers()
    const host = await mount({
      onStart: ({ prompt }) => prompt === 'pending' && gate.promise,
      reply: ({ prompt }) => (prompt === 'quick' ? textResult('') : never()),
    })
    const run = host.start(`agent('published'); agent('pending'); await agent('quick'); ${PROCESS}.exit(1)`)
    expect((await run.result).errorCode).toBe('GUEST_FAILED')
    expect(host.children.all.slice(0, 2).map(({ request }) => request.signal.aborted)).toEqual([true, true])
    gate.resolve()
    await host.ends(run, 'error')
    expect(host.outcomes()).toEqual(['completed', 'cancelled'])
    expect(host.children.all.map(({ disposals }) => disposals)).toEqual([1, 1, 1])
  })

  test('a guest inherits none of the host’s flags', async () => {
    const host = await mount()
    const flags = await host.value(`return [...${PROCESS}.execArgv]`)
    expect(process.execArgv).not.toEqual([])
    expect(flags.filter(flag => process.execArgv.includes(flag))).toEqual([])
  })

  test.each(['for (;;);', 'for (;;) await 0'])('cancelling needs no help from a script in `%s`', async loop => {
    const reply = child => (child.prompt === 'a' ? never() : textResult(''))
    const host = await mount({ reply, config: { disposeGraceMs: 600_000 } })
    const run = host.start(`agent('a'); await agent('b'); log('looping'); ${loop}`)
    await until(() => host.seen('log').length)
    await run.dispose()
    await host.ends(run, 'cancelled')
    expect(host.children.live).toBe(0)
  })

  test('writing what is no message straight to the line ends the run as a failure of its guest', async () => {
    const host = await mount()
    const script = `const process = ${PROCESS}
      const { parentPort } = process.getBuiltinModule('worker_threads')
      if (parentPort) parentPort.postMessage({ not: 'text' })
      else process.getBuiltinModule('fs').writeSync(4, '\\0'.repeat(64))
      return agent('p')`
    expect((await host.fails(script)).errorCode).toBe('GUEST_FAILED')
  })
}
