import { META, never, scratch, startSeamHost, textResult, until } from '@rondo/testkit'
import { createEnvironment, NO_USAGE } from '@rondo/workflow'
import { expect, test } from 'vitest'
import { commandOf } from '../src/next-steps.ts'
import { EventLog } from '../src/run.ts'
import { runsOf } from '../src/service.ts'
import { StoredRuns } from '../src/stored.ts'

async function service(options = {}) {
  const journal = scratch()
  const host = await startSeamHost({ journal, ...options })
  const caller = { ctx: host.ctx, parent: host.parent }
  const runs = runsOf(host.ctx)
  const start = (script, more) => runs.start({ kind: 'workflow', script }, { ...caller, ...more })
  return { ...host, runs, caller, start, elsewhere: new StoredRuns(createEnvironment(), journal) }
}

const typesOf = async events => (await Array.fromAsync(events)).map(({ type }) => type)

test('every reader gets the same events, early or late, in this process or from the files', async () => {
  const { start, elsewhere, ctx } = await service()
  ctx.on('runs/event', () => {
    throw new Error('A listener that throws harms nobody.')
  })
  const run = start(`phase('One'); log('hello'); return agent('a')`)
  const early = await typesOf(run.events)
  expect(early).toEqual(['start', 'phase', 'log', 'agent-start', 'agent-end', 'end'])
  expect([await typesOf(run.events), await typesOf(elsewhere.events(run.id))]).toEqual([early, early])
  expect(await elsewhere.result(run.id)).toEqual(await run.result)
})

test('a flood of long log lines is not kept for a reader that may never come', async () => {
  const log = new EventLog()
  log.add({ type: 'start' })
  for (let line = 0; line < 1000; line++) log.add({ type: 'log', text: String(line).padEnd(100_000) })
  log.add({ type: 'end' })
  const kept = await Array.fromAsync(log)
  expect([kept[0].type, kept.at(-2).text.trim(), kept.at(-1).type]).toEqual(['start', '999', 'end'])
  expect(kept.length).toBeLessThan(100)
})

test('commands reach a run through its inbox, and are recorded', async () => {
  const { start, elsewhere, seen } = await service({ reply: never })
  const run = start(`return [await agent('a'), await agent('b')]`)
  await until(() => seen('agent-start').length === 1)
  await elsewhere.send(run.id, { type: 'stop-agent', seq: 1 })
  await until(() => seen('agent-start').length === 2)
  expect(await elsewhere.send(run.id, { type: 'stop' })).toBe(true)
  expect(await run.result).toMatchObject({ status: 'cancelled', failures: [{ code: 'STOPPED' }] })
  const commands = (await Array.fromAsync(run.events)).flatMap(({ command }) => command?.type ?? [])
  expect([commands, await elsewhere.send(run.id, { type: 'stop' })]).toEqual([['stop-agent', 'stop'], false])
  for (const command of [{ type: 'dance' }, undefined]) {
    await expect(elsewhere.send(run.id, command)).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' })
  }
})

test('a run that a plugin starts on the engine is observed like any other', async () => {
  const { ctx, run } = await service()
  const heard = []
  ctx.on('runs/event', ({ type }) => void heard.push(type))
  await run(`log('hello')`)
  expect(heard).toEqual(['start', 'log', 'end'])
})

test("a plugin's own kind is started, cancelled and disposed of by the service, until it is taken away", async () => {
  const { runs, caller } = await service()
  const [ending, calls] = [Promise.withResolvers(), []]
  const remove = runs.register('nap', {
    start({ words }) {
      runs.emit('nap-1', { type: 'notice', text: words })
      const cancel = reason => ending.resolve({ stopReason: 'cancelled', error: reason })
      return {
        run: {
          id: 'nap-1',
          meta: META,
          result: ending.promise,
          cancel,
          dispose: async () => void calls.push('dispose'),
        },
      }
    },
    outcome: ({ error }) => ({ status: 'cancelled', value: null, error }),
  })
  const abort = new AbortController()
  const run = runs.start({ kind: 'nap', words: 'sleepy' }, { ...caller, signal: abort.signal })
  remove()
  abort.abort('woken')
  expect(await run.result).toEqual({
    runId: 'nap-1',
    status: 'cancelled',
    value: null,
    error: 'woken',
    agentsStarted: 0,
    failures: [],
    usage: NO_USAGE,
  })
  expect([calls, await typesOf(run.events)]).toEqual([['dispose'], ['start', 'notice', 'end']])
  expect(() => runs.start({ kind: 'nap' }, caller)).toThrow(/kind "nap". It has: workflow/)
})

test('the next step is data that the service itself accepts', async () => {
  let mended = false
  const reply = () => (mended ? textResult('ok') : { stopReason: 'error', output: [] })
  const { runs, start, caller } = await service({ reply })
  const failed = await start(`return agent('a')`).result
  const [{ runId, purpose, action, ...changes }] = runs.nextSteps(failed.runId)
  expect(commandOf(runs.nextSteps(runId)[0])).toBe(`rondo resume ${runId} --retry-failed`)
  mended = true
  const fork = await (await runs[action](runId, changes, caller)).result
  expect([fork.value, runs.nextSteps(fork.runId)], purpose).toEqual(['ok', []])
  expect(runs.nextSteps(runId)).toMatchObject([{ action: 'show', runId: fork.runId }])
})
