import { startSeamHost, until } from '@rondo/testkit'
import { describe, expect } from 'vitest'

export const SCHEMA = { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] }
export const WITH_SCHEMA = `{ schema: ${JSON.stringify(SCHEMA)} }`

export function boom() {
  throw new Error('boom')
}

/** Defines the tests of these files for an engine. Their `mount` gives a host whose events are checked for pairing. */
export function conform(engine, files) {
  describe(engine, () => {
    for (const file of Object.values(files)) file.default(options => mount({ engine, ...options }))
  })
}

async function mount(options) {
  const host = await startSeamHost({
    ...options,
    config: { maxConcurrentAgents: 8, keepSpare: false, ...options.config },
  })

  async function ends(run, stopReason) {
    const result = await run.result
    expect(result, result.error).toMatchObject({ stopReason, ...(stopReason !== 'completed' && { value: null }) })
    await run.dispose()
    expectPaired(host.events.filter(event => event.info.id === run.id))
    return result
  }

  return {
    ...host,
    ends,
    outcomes: () => host.seen('agent-end').map(end => end.outcome),
    published: (n = 1) => until(() => host.seen('agent-start').length >= n),
    completes: (script, request) => ends(host.start(script, request), 'completed'),
    value: async (script, request) => (await ends(host.start(script, request), 'completed')).value,
    fails: (script, request) => ends(host.start(script, request), 'error'),
  }
}

function expectPaired(events) {
  const types = events.map(event => event.type)
  expect([types[0], types.at(-1)]).toEqual(['start', 'end'])
  expect(types.filter(type => type === 'start' || type === 'end')).toHaveLength(2)
  const open = new Set()
  for (const { type, data } of events) {
    if (type === 'agent-start' && open.size === open.add(data.seq).size) throw new Error(`${data.seq} started twice`)
    if (type === 'agent-end' && !open.delete(data.seq)) throw new Error(`${data.seq} ended without a start`)
  }
  expect([...open]).toEqual([])
}
