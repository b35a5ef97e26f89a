import { never, structuredResult } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { boom, WITH_SCHEMA } from './harness.ts'

const FATAL = [
  ['INVALID_ARGUMENT', `agent('')`],
  ['UNSUPPORTED_OPTION', `agent('a', { bogus: 1 })`],
  ['UNSUPPORTED_SCHEMA', `agent('a', { schema: { type: 'string' } })`],
  ['AGENT_CAP', `agent('a').then(() => agent('b'))`, { config: { maxTotalAgents: 1 } }],
  ['ITEM_CAP', `parallel([() => 1, () => 2])`, { config: { maxItemsPerCall: 1 } }],
  ['AGENT_START', `agent('a')`, { onStart: boom }],
  ['AGENT_RESULT', `agent('a')`, { reply: boom }],
  ['AGENT_RESULT', `agent('a', ${WITH_SCHEMA})`, { reply: () => structuredResult({ n: NaN }) }],
]

const MISUSE = {
  INVALID_ARGUMENT: [
    `agent(1)`,
    `agent('a', 'x')`,
    `agent('a', { label: 1 })`,
    `agent('a', { timeoutMs: 0 })`,
    `agent('a', { schema: { type: 'object', f() {} } })`,
    `exec('')`,
    `parallel(1)`,
    `parallel([1])`,
    `pipeline(1, x => x)`,
    `pipeline([1])`,
    `pipeline([1], 1)`,
    `phase('')`,
    `log(1)`,
  ],
  UNSUPPORTED_OPTION: [`agent('a', { isolation: 'worktree' })`, `agent('a', { agentType: 'missing' })`, `exec('ls')`],
  ITEM_CAP: ['pipeline(Array(4097).fill(0), x => x)'],
}

export default mount => {
  test.each(FATAL)('%s from %s escapes both combinators and ends the run', async (code, call, options) => {
    const host = await mount(options)
    const script = `try { await parallel([() => pipeline([1], () => ${call})]) }
      catch (e) { log([e.name, e.code, e.fatal].join()); throw e }`
    expect(await host.fails(script)).toMatchObject({
      errorCode: code,
      failures: [],
      error: expect.stringContaining('line 1'),
    })
    expect(host.seen('log')).toEqual([`WorkflowError,${code},true`])
  })

  test('every misuse of a hook has its code, and starts nothing', async () => {
    const host = await mount()
    const calls = Object.values(MISUSE).flat()
    const script = `return Promise.all([${calls.map(call => `async () => ${call}`)}].map(f => f().catch(e => e.code)))`
    expect(await host.value(script)).toEqual(Object.entries(MISUSE).flatMap(([code, list]) => list.map(() => code)))
    expect(host.children.all).toEqual([])
  })

  test('a route without structured output refuses a schema', async () => {
    const host = await mount({ capabilities: { outputSchema: false } })
    expect((await host.fails(`await agent('a', ${WITH_SCHEMA})`)).errorCode).toBe('UNSUPPORTED_OPTION')
  })

  test('a script cannot forge a fatal error, even from the real class', async () => {
    const host = await mount()
    const script = `const real = await agent('').catch(e => e)
      return parallel([() => { throw { name: 'WorkflowError', code: 'AGENT_CAP', fatal: true } },
        () => { throw new real.constructor('forged', 'AGENT_CAP') }])`
    expect(await host.value(script)).toEqual([null, null])
  })

  test('queued calls count against the cap', async () => {
    const host = await mount({ reply: never, config: { maxConcurrentAgents: 1, maxTotalAgents: 3 } })
    expect((await host.fails(`await pipeline([...'abcd'], p => agent(p))`)).errorCode).toBe('AGENT_CAP')
    expect(host.children.prompts).toEqual(['a'])
  })

  test('a run may lower the cap for itself alone, from the default of 1000', async () => {
    const host = await mount()
    const script = `for (;;) await agent('a')`
    expect((await host.fails(script, { maxTotalAgents: 2 })).agentsStarted).toBe(2)
    expect((await host.fails(script)).agentsStarted).toBe(1000)
  })

  test('the siblings of a fatal error are stopped and disposed of', async () => {
    const host = await mount({ reply: child => (child.prompt === 'bad' ? boom() : never()) })
    await host.fails(`await pipeline(['a', 'b', 'bad'], p => agent(p))`)
    expect([host.children.live, host.outcomes()]).toEqual([0, ['failed', 'cancelled', 'cancelled']])
  })

  test.each([false, true])('a getter that throws in the options is misuse, with lenient %s', async lenient => {
    const host = await mount()
    const script = `return parallel([() => agent('a', { get label() { throw new Error('boom') } })])`
    expect(await host.fails(script, { lenient })).toMatchObject({
      errorCode: 'INVALID_ARGUMENT',
      error: expect.stringContaining('boom'),
    })
  })
}
