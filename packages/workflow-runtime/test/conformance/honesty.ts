import { never, textResult } from '@rondo/testkit'
import { expect, test } from 'vitest'

export default mount => {
  test('a typo inside a combinator is reported with its line, for each item', async () => {
    const host = await mount()
    const { value, failures } = await host.completes(
      `phase('P')\nreturn parallel([1, 2].map(n => () =>\n  agnet('x')))`,
    )
    const failure = { kind: 'throw', reason: 'ReferenceError: agnet is not defined', phase: 'P', line: 3 }
    expect(value).toEqual([null, null])
    expect(failures).toEqual([0, 1].map(index => ({ ...failure, label: `parallel item ${index}` })))
  })

  test('a failed child is reported though the script filters it out', async () => {
    const host = await mount({ reply: () => ({ output: [], stopReason: 'error', diagnostic: 'disk on fire' }) })
    const { failures } = await host.completes(`\nreturn [await agent('a', { label: 'A' })].filter(Boolean)`)
    expect(failures).toEqual([{ kind: 'child', code: 'ERROR', label: 'A', reason: 'disk on fire', seq: 1, line: 2 }])
  })

  test('a fatal error is reported though the script catches it', async () => {
    const host = await mount()
    const script = `await agent('a', { bogus: 1 }).catch(() => null)\ntry { log(1) } catch {}`
    expect((await host.completes(script)).failures).toMatchObject([
      { kind: 'caught', code: 'UNSUPPORTED_OPTION', label: 'a', line: 1 },
      { kind: 'caught', code: 'INVALID_ARGUMENT', label: 'log()', line: 2 },
    ])
  })

  test('a call that the script does not wait for is stopped and reported', async () => {
    const reply = child => (child.prompt === 'stray' ? never() : textResult(''))
    const host = await mount({ reply })
    const { value, failures } = await host.completes(`agent('stray'); await agent('b'); return 1`)
    expect([value, host.children.live]).toEqual([1, 0])
    expect(failures).toMatchObject([{ kind: 'abandoned', label: 'stray', seq: 1 }])
  })

  test('a stray rejection is reported and does not end the run; one that is handled late is no failure', async () => {
    const host = await mount()
    const { value, failures } = await host.completes(`const late = Promise.reject(new Error('late'))
      Promise.reject(new Error('stray')); await agent('a'); await late.catch(() => {}); return 1`)
    expect(value).toBe(1)
    expect(failures).toEqual([{ kind: 'unhandled', label: 'promise', reason: 'stray', line: 2 }])
  })

  test('only the fatal error that ended the run is left out of its failures', async () => {
    const host = await mount()
    const { failures } = await host.fails(`try { log(1) } catch {}\nawait agent('')`)
    expect(failures).toMatchObject([{ kind: 'caught', label: 'log()', line: 1 }])
  })

  test('a refused call that is caught three times and not the fourth is listed three times', async () => {
    const host = await mount()
    const { failures } = await host.fails(`for (const n of [1, 2, 3]) await agent('').catch(() => n); await agent('')`)
    expect(failures).toMatchObject(Array(3).fill({ kind: 'caught' }))
  })

  test('a call that the script ends without ever yielding to is reported, and costs nothing', async () => {
    const host = await mount()
    expect((await host.completes(`agent('stray'); return 1`)).failures).toMatchObject([{ kind: 'abandoned' }])
    expect(host.children.all).toEqual([])
  })
}
