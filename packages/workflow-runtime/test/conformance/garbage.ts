import { scratch } from '@rondo/testkit'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'

const RUNS = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 8) }

/** The hooks live in the script's context, so it can have `args` sent in place of a line for the log. */
const FORGE = `
  const { stringify } = JSON
  JSON.stringify = () => args
  log('forged')
  JSON.stringify = stringify
  return agent('honest')`
const DEEP = '['.repeat(100_000) + ']'.repeat(100_000)

const any = fc.jsonValue({ maxDepth: 2 })
const often = (...values) => fc.oneof({ arbitrary: fc.constantFrom(...values), weight: 30 }, any)
const number = often(0, 1, 2, -1, 2 ** 53 - 1)
const text = often('', 'p', '__proto__', '\ud800', '../x')
const code = often('CANCELLED', 'AGENT_CAP', 'PROVIDER_UNAVAILABLE')
/** Most pass for messages, and so reach what is behind the check. */
const message = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.record({
      type: fc.constant('call'),
      id: number,
      hook: often('agent', 'exec', 'workflow', 'host'),
      subject: fc.oneof(text, any),
      options: fc.oneof(fc.constant(null), any, fc.dictionary(often('label', 'schema', 'phase').map(String), any)),
      cause: number,
      line: number,
    }),
  },
  fc.record({ type: fc.constant('phase'), title: text }),
  fc.record({ type: fc.constant('idle'), more: fc.boolean() }),
  fc.record({
    type: fc.constant('failure'),
    failure: fc.record({ kind: often('caught', 'child', 'throw'), label: text, reason: text, code }),
  }),
  fc.record(
    { type: fc.constant('done'), value: any, error: fc.record({ code, message: text }) },
    { requiredKeys: ['type', 'value'] },
  ),
)

export default mount => {
  test('whatever a guest says, its run ends in good order, its journal can be read and the host goes on', async () => {
    const host = await mount({ journal: scratch() })
    await fc.assert(
      fc.asyncProperty(fc.array(message, { minLength: 1, maxLength: 6 }), async messages => {
        const run = host.start(FORGE, { args: JSON.stringify(messages).slice(1, -1) })
        const { stopReason, error } = await run.result
        await host.ends(run, stopReason)
        const { end } = host.ctx.workflowJournal.store.read(run.id)
        expect([end.type, end.error]).toEqual(['end', error])
        expect(host.children.live).toBe(0)
      }),
      RUNS,
    )
    expect(await host.value(FORGE, { args: '"a line"' })).toBe('honest')
    expect(host.seen('log')).toContain('a line')
  })

  test('what is no message, or is too deep to handle, ends the run as a failure of its guest', async () => {
    const host = await mount({ journal: scratch() })
    const deepCall = `{"type":"call","id":9,"hook":"agent","subject":"p","cause":0,"options":${DEEP}}`
    for (const args of ['{', 'null', '{"type":"constructor"}', deepCall]) {
      expect((await host.fails(FORGE, { args })).errorCode).toBe('GUEST_FAILED')
    }
    expect(host.children.all).toEqual([])
  })
}
