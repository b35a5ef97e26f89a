import { readdirSync } from 'node:fs'
import { META, scratch } from '@rondo/testkit'
import { expect, test } from 'vitest'

const REFUSALS = [
  ['META_INVALID', { meta: null }, /meta/],
  ['META_INVALID', { meta: { description: 'd' } }, /meta\.name/],
  ['META_INVALID', { meta: { name: 'n', description: ' ' } }, /meta\.description/],
  ['META_INVALID', { meta: { ...META, phases: 'x' } }, /meta\.phases/],
  ['META_INVALID', { meta: { ...META, bogus: 1, phases: [{}] } }, /(?=.*bogus)(?=.*phases\[0\]\.title)/],
  ['SCRIPT_PARSE', { script: 'const a = 1\n  return (a b)' }, /line 2, column 13/],
  ['SCRIPT_PARSE', { script: 'export const meta = {}\nreturn 1' }, /leave out `export const meta`/],
  ['SCRIPT_PARSE', { script: `import fs from 'fs'` }, /cannot import/],
  ['SCRIPT_PARSE', { script: '})(); (async () => {' }, /line 1/],
  ['SCRIPT_PARSE', { script: ' '.repeat(5 * 2 ** 20) }, /longer than 4 MB/],
  ['SCRIPT_PARSE', { script: 7 }, /must be a string/],
  ['AGENT_START', { subagentProvider: 'missing' }, /"missing".*spawn, other/],
  ['INVALID_ARGUMENT', { args: { at: new Date() } }, /args\.at is an instance of Date/],
  ...[0, -1, 1.5, NaN, 1001].map(maxTotalAgents => ['INVALID_ARGUMENT', { maxTotalAgents }, /from 1 to 1000/]),
]

export default mount => {
  test('a bad request is refused before any run exists', async () => {
    const host = await mount()
    for (const [code, request, message] of REFUSALS) {
      expect(() => host.start('return 1', request)).toThrow(
        expect.objectContaining({ name: 'WorkflowError', code, fatal: true, message: expect.stringMatching(message) }),
      )
    }
    expect([host.events, host.children.all]).toEqual([[], []])
  })

  test('a configured provider that does not exist refuses every start', async () => {
    const host = await mount({ config: { provider: 'missing' } })
    expect(() => host.start('')).toThrow(expect.objectContaining({ code: 'AGENT_START' }))
  })

  test('a run has its own id and its own copy of meta', async () => {
    const host = await mount()
    const meta = { ...META, whenToUse: 'w', phases: [{ title: 't', detail: 'd' }] }
    const copy = structuredClone(meta)
    const [first, second] = [host.start('', { meta }), host.start('')]
    meta.phases[0].title = 'changed'
    expect(first.meta).toEqual(copy)
    expect(first.id).not.toBe(second.id)
  })

  test('unloading the engine stops new runs and leaves accepted ones whole', async () => {
    const gate = Promise.withResolvers()
    const host = await mount({ onStart: () => gate.promise })
    const engine = host.ctx.workflowEngine
    const run = host.start(`return await agent('a') + await agent('b')`)
    await host.fiber.dispose()
    expect(() => engine.start({ meta: META, script: '', parent: host.parent })).toThrow(/unloaded/)
    gate.resolve()
    expect((await host.ends(run, 'completed')).value).toBe('ab')
  })

  test('a start for a session that has closed is refused, and holds no place and no journal', async () => {
    const journal = scratch()
    const host = await mount({ journal, config: { maxConcurrentRuns: 1 } })
    const session = await host.ctx.plugin(() => {})
    const parent = { ...host.parent, ctx: session.ctx }
    await session.dispose()

    expect(() => host.start('return 1', { parent })).toThrow(/session has been closed/)
    expect(readdirSync(journal)).toEqual([])
    const next = host.start('return 2')
    expect(host.seen('log')).toEqual([])
    expect((await next.result).value).toBe(2)
  })
}
