// Waits for quotas, and fallback models, through the library and dsh's real adapters.
import { sleepMachine, until } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { CLAUDE, eventsOf, HOUR, open, quota, read, waitOf } from './quotas.ts'

test("a quota is waited for through a machine's sleep, with no request meanwhile and no timeout", async () => {
  let reset
  const { rondo, requests } = await open(() => (Date.now() < (reset ??= Date.now() + 5 * HOUR) ? quota(5) : 'ok'))
  const script = `const later = async () => { await exec('true'); return agent('b') }
    return Promise.all([agent('a', { timeoutMs: 800 }), later()])`
  const run = await rondo.start({ kind: 'workflow', script })
  await until(() => run.progress()?.running.filter(agent => agent.waitsUntil).length === 2)
  const [time, refused] = [await waitOf(run), requests.length]
  expect(Math.abs(time - reset)).toBeLessThan(60_000)
  sleepMachine(5 * HOUR + 60_000)
  expect(await run.result).toMatchObject({ status: 'completed', value: ['ok', 'ok'] })
  expect(requests.length).toBe(refused + 2)
  expect(await eventsOf(run, 'wait')).toContainEqual(
    expect.objectContaining({ model: 'deepseek-official/deepseek-v4-flash', until: time }),
  )
})

test('an agent takes its conversation to another provider and back, and the result says so after a resume', async () => {
  const { rondo, requests, asked } = await open(
    ({ prompt, model, exchanges }) => {
      if (prompt.startsWith('second')) return requests.length === 5 ? { status: 401 } : 'two'
      if (requests.length === 2) return quota(3)
      if (model.startsWith('claude')) sleepMachine(3 * HOUR + 1000)
      return exchanges.length < 2
        ? { ...read(), ...(model.startsWith('claude') && { usage: { input: 1000, output: 0 } }) }
        : exchanges.map(each => each.result).join()
    },
    { fallback: [CLAUDE] },
  )
  const run = await rondo.start({ kind: 'workflow', script: `return [await agent('first'), await agent('second')]` })
  const stopped = await run.result
  // A bad key is no reason to go to a fallback.
  expect([stopped.status, asked()]).toEqual(['stopped', ['deepseek', 'deepseek', 'claude', 'deepseek', 'deepseek']])
  expect(requests[2].exchanges).toMatchObject([{ name: 'read', result: expect.stringContaining('apple') }])
  // DeepSeek would refuse the other model's tool call without this.
  expect(requests[3].body.messages.findLast(each => each.tool_calls)).toHaveProperty('reasoning_content')
  expect(await eventsOf(run, 'model')).toMatchObject([{ model: CLAUDE, fallback: true }, { fallback: false }])
  const result = await (await rondo.resume(run.id)).result
  expect(result.value).toEqual([expect.stringMatching(/apple.*apple/s), 'two'])
  expect(result.fallbacks).toEqual([{ label: 'first', models: [CLAUDE] }])
  expect((await rondo.runs.result(run.id)).fallbacks).toEqual(result.fallbacks)
})
