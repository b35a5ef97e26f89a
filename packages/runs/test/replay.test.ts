import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { callTool, never, scratch, sleep, startSeamHost, textResult, until } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { crashAndReplay } from './crashes.ts'
import { journaled } from './harness.ts'

test('whatever the script and wherever it crashed, it sees the same again and no recorded child restarts', () =>
  crashAndReplay('worker-thread', 4))

test('a journaled clock shows when the last outcome came, and the dice differ from run to run', async () => {
  const host = await journaled({ reply: () => sleep(30, textResult('')) })
  const script = `const before = Date.now(); await agent('a')
    const formats = [Date(), new Intl.DateTimeFormat('en', { timeStyle: 'long' }).format()]
    return { waited: Date.now() - before, dice: Math.random(), fixed: +new Date(5), isDate: new Date() instanceof Date, formats }`
  const [first, other] = [await host.attempt(script), await host.attempt(script)]
  expect(first.value).toMatchObject({ fixed: 5, isDate: true })
  expect(first.value.waited).toBeGreaterThanOrEqual(25)
  expect(first.value.dice).not.toBe(other.value.dice)
  await until(() => Date() !== first.value.formats[0])
  expect((await host.resume(first, script)).value).toEqual(first.value)
})

test('a resumed run reports the failures of its earlier attempt', async () => {
  const host = await journaled({ reply: () => ({ output: [], stopReason: 'refusal' }) })
  const script = `await agent('a'); await agent('b', { bogus: 1 }).catch(() => {})`
  const first = await host.attempt(script)
  expect(first.failures).toHaveLength(2)
  expect(await host.resume(first, script)).toMatchObject({ failures: first.failures, started: [] })
})

test('a child that was interrupted runs again, and both it and the user are told', async () => {
  const host = await journaled({ reply: child => (child.prompt === 'b' ? never() : textResult('ok')) })
  const script = `return [await agent('a'), await agent('b'), await agent('c')]`
  const run = host.start(script)
  await until(() => host.children.all.length === 2)
  await run.dispose()
  const resumed = await host.resume(run, script)
  expect(resumed).toMatchObject({ value: ['ok', 'ok', 'ok'], agentsStarted: 2, agentsReused: 1 })
  expect(host.children.prompts.slice(2)).toEqual([expect.stringMatching(/^b\n\n.*may have done part/), 'c'])
  expect(resumed.log).toEqual([expect.stringMatching(/^"b" was interrupted/)])
})

test('a run that hit its cap goes on when the cap is raised', async () => {
  const host = await journaled()
  const script = `for (const n of [1, 2, 3]) await agent('p' + n)`
  const first = await host.attempt(script, { maxTotalAgents: 2 })
  expect((await host.resume(first, script, { maxTotalAgents: 2 })).errorCode).toBe('AGENT_CAP')
  expect(await host.resume(first, script)).toMatchObject({ stopReason: 'completed', started: ['p3'], failures: [] })
  expect(await host.resume(first, script)).toMatchObject({ stopReason: 'completed', started: [] })
})

test('what a child, a command and a hook did is not done again by another host, on another engine', async () => {
  const model = ({ exchanges }) =>
    exchanges.length ? 'done' : callTool('bash', { command: 'echo child >> log', description: 'Append' })
  const [journal, cwd] = [scratch(), scratch()]
  let hooked = 0
  const hooks = { count: async () => ++hooked }
  const script = `return [await agent('append'), (await exec('echo command >> log; date +%N')).stdout, await host.count()]`
  const first = await (await journaled({ model, journal, cwd })).attempt(script, { hooks })
  const second = await (await journaled({ engine: 'ptc', model, journal, cwd })).resume(first, script, { hooks })
  expect([second.value, second.usage]).toEqual([first.value, first.usage])
  expect([readFileSync(join(cwd, 'log'), 'utf8'), hooked]).toEqual(['child\ncommand\n', 1])
})

test('a run that an outage stopped is resumed without a null or a repeat', async () => {
  let quota = 3
  const host = await journaled({
    config: { maxConcurrentAgents: 1 },
    model: ({ prompt }) => (quota-- > 0 ? prompt[0] : { status: 402, message: 'Insufficient Balance' }),
  })
  const script = `return pipeline([...'abcde'], p => agent(p))`
  const first = await host.attempt(script)
  expect([first.errorCode, host.store.list()[0].status]).toEqual(['PROVIDER_UNAVAILABLE', 'stopped'])
  quota = 99
  expect(await host.resume(first, script)).toMatchObject({ value: [...'abcde'], started: ['d', 'e'], failures: [] })
})

test('a resume says when the workspace has changed since the last record, and only then', async () => {
  const host = await journaled({ model: () => 'ok', config: { maxTotalAgents: 5 } })
  const script = `await exec('echo a > made'); for (;;) await agent('a')`
  const first = await host.attempt(script, { maxTotalAgents: 1 })
  expect((await host.resume(first, script, { maxTotalAgents: 2 })).log).toEqual([])
  cpSync(import.meta.filename, join(host.cwd, 'new'))
  expect((await host.resume(first, script)).log).toEqual([expect.stringContaining('workspace has been changed')])
})

test('a resume of an unknown id, or without a journal, is refused and is never a fresh run', async () => {
  const host = await journaled()
  expect(() => host.start(`await agent('a')`, { resume: { runId: 'unknown' } })).toThrow(
    expect.objectContaining({ code: 'RUN_NOT_FOUND' }),
  )
  const bare = await startSeamHost()
  expect(() => bare.start('', { resume: { runId: 'any' } })).toThrow(/no journal is mounted/)
  expect([host.events, host.store.list()]).toEqual([[], []])
})

test('a script that went on from a refusal goes the same way after the cap is raised, until it is retried', async () => {
  const host = await journaled()
  const script = `await agent('a'); const b = await agent('b').catch(() => 'refused'); await host.note(); return b`
  let notes = 0
  const hooks = { note: async () => ++notes }
  const first = await host.attempt(script, { hooks, maxTotalAgents: 1 })
  expect([(await host.resume(first, script, { hooks })).value, notes]).toEqual(['refused', 1])
  expect(await host.resume(first, script, { hooks, retryFailed: true })).toMatchObject({ value: 'b', started: ['b'] })
})

test.each(['session', 'host'])('children that the shutdown of their %s stops have no outcome', async what => {
  const [journal, cwd] = [scratch(), scratch()]
  const host = await journaled({ journal, cwd, model: never })
  const handle = await host.ctx.agents.create({ sessionId: 'other', meta: { cwd }, agentOptions: host.parent.options })
  const script = `return pipeline(['a', 'b'], p => agent(p))`
  const run = host.start(script, { parent: handle.agent })
  await until(() => host.model.requests.length === 2)
  await (what === 'host' ? host.ctx.fiber.dispose() : handle.dispose())
  expect(await run.result).toMatchObject({ stopReason: 'cancelled', failures: [] })
  expect((await (await journaled({ journal, cwd, model: () => 'ok' })).resume(run, script)).value).toEqual(['ok', 'ok'])
})

test('the last child before a budget stop is not taken for a change from outside', async () => {
  const model = ({ exchanges }) =>
    exchanges.length
      ? { text: 'done', usage: { input: 50_000, output: 1 } }
      : callTool('bash', { command: 'date +%N >> log', description: 'Append' })
  const host = await journaled({ model, config: { maxConcurrentAgents: 1 } })
  const script = `await pipeline(['a', 'b'], p => agent(p))`
  const first = await host.attempt(script, { budget: 50_000 })
  expect(await host.resume(first, script, { budget: null })).toMatchObject({ started: ['b'], log: [] })
})
