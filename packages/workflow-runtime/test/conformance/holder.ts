// What a holder with a fixed script, and the journal behind it, rely on.
import { never, scratch, sleep, textResult, until } from '@rondo/testkit'
import { expect, test } from 'vitest'

export default mount => {
  test('beforeEnd comes after the children’s ends and before the run’s, and can still record', async () => {
    const host = await mount({ journal: scratch(), reply: never })
    const written = spyOnJournal(host)
    let hook
    const hooks = { begin: async (_, call) => ((hook = call), null) }
    const beforeEnd = async () => {
      await sleep(1)
      written.push(host.events.at(-1).type)
      hook.record({ type: 'baseline', protection: {} })
    }
    const run = host.start(`await host.begin(); await agent('a')`, { hooks, beforeEnd })
    await host.published()
    run.cancel()
    await host.ends(run, 'cancelled')
    expect(written.slice(written.indexOf('stopped'))).toEqual(['stopped', 'agent-end', 'baseline', 'end'])
  })

  test('progress names the hooks that are running', async () => {
    const host = await mount({ reply: never })
    const run = host.start(`host.slow(); await agent('a')`, { hooks: { slow: (_, { signal }) => aborted(signal) } })
    await host.published()
    expect(host.ctx.workflowEngine.progress(run.id).commands).toEqual([
      { label: 'slow', startedAt: expect.any(Number) },
    ])
  })

  test('a resume without replay goes on in the same journal, and makes every call again', async () => {
    const host = await mount({ journal: scratch(), reply: child => (child.prompt === 'a' ? textResult('') : never()) })
    const first = host.start(`await agent('a'); await agent('b')`)
    await host.published(2)
    await first.dispose()
    const second = host.start(`return agent('a')`, { resume: { runId: first.id, replay: false } })
    expect([second.id, await second.result]).toMatchObject([first.id, { agentsStarted: 1, agentsReused: 0 }])
  })

  test('large results are replayed in their order, and read only as fast as the script takes them', async () => {
    const host = await mount({ journal: scratch(), reply: child => textResult(child.prompt.padEnd(2 ** 20)) })
    const script = `await pipeline([...'abcdefghijkl'], p => agent(p), text => log(text[0]))`
    const first = host.start(script)
    await host.ends(first, 'completed')
    const order = host.seen('log')
    const heardAtRead = []
    spyOnJournal(host, ({ own }) => {
      for (const outcome of own) {
        const { value } = outcome.result
        outcome.result = {
          get value() {
            heardAtRead.push(host.seen('log').length - order.length)
            return value
          },
        }
      }
    })
    expect(await host.run(script, { resume: { runId: first.id } })).toMatchObject({ agentsReused: 12 })
    expect(host.seen('log')).toEqual([...order, ...order])
    expect(heardAtRead).toEqual([0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8])
  })
}

const aborted = signal => until(() => signal.aborted)

/** Gives the types of the records that runs write from now on. */
function spyOnJournal({ ctx }, onHistory) {
  const written = []
  const service = ctx.workflowJournal
  const open = service.open.bind(service)
  service.open = opening => {
    const journal = open(opening)
    const append = journal.append.bind(journal)
    journal.append = record => (written.push(record.type), append(record))
    onHistory?.(journal.history)
    return journal
  }
  return written
}
