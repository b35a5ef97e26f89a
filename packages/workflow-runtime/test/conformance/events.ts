import { META } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { boom } from './harness.ts'

const TYPES = ['start', 'phase', 'log', 'agent-start', 'agent-end', 'end']

export default mount => {
  test('events come in order, name the run, and hold neither the run nor its value', async () => {
    const host = await mount()
    const run = host.start(
      `phase('P'); log('m'); await agent('a', { label: 'A' }); await agent('b', { phase: 'Q' }); return 'private'`,
    )
    const { usage } = await run.result
    const a = { seq: 1, label: 'A', phase: 'P', childId: 'child-1' }
    const b = { seq: 2, label: 'b', phase: 'Q', childId: 'child-2' }
    expect(host.events.map(({ type, data }) => [type, data])).toEqual([
      ['start', undefined],
      ['phase', 'P'],
      ['log', 'm'],
      ['agent-start', a],
      ['agent-end', { ...a, outcome: 'completed', usage }],
      ['agent-start', b],
      ['agent-end', { ...b, outcome: 'completed', usage }],
      ['end', { stopReason: 'completed', agentsStarted: 2, failures: [], usage }],
    ])
    for (const { info } of host.events) expect(info).toEqual({ id: run.id, meta: META })
  })

  test('a start that is rejected emits no pair, and the end carries the error', async () => {
    const host = await mount({ onStart: boom })
    const { error } = await host.fails(`await agent('a')`)
    expect(error).toContain('boom')
    expect(host.events.map(event => event.type)).toEqual(['start', 'end'])
    expect(host.seen('end')).toMatchObject([{ stopReason: 'error', error, agentsStarted: 0 }])
  })

  test('a listener that throws or rejects affects neither the run nor other listeners', async () => {
    const host = await mount()
    const reached = []
    for (const type of TYPES) {
      for (const listener of [boom, async () => boom(), () => reached.push(type)])
        host.ctx.on(`workflow/${type}`, listener)
    }
    expect(await host.value(`phase('p'); log('m'); return agent('a')`)).toBe('a')
    expect(reached).toEqual(TYPES)
  })

  test('a listener that cancels does not reorder events for the next listener', async () => {
    const host = await mount()
    host.ctx.on('workflow/agent-start', () => run.cancel(), { prepend: true })
    const run = host.start(`await agent('a')`)
    await host.ends(run, 'cancelled')
    expect(host.events.map(event => event.type)).toEqual(['start', 'agent-start', 'agent-end', 'end'])
  })
}
