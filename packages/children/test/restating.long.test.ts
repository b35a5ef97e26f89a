import { callTool, startLeanHost, startModel } from '@rondo/testkit'
import { openRondo } from '@rondo/testkit/library'
import { expect, test } from 'vitest'

const OVERFLOW = { status: 400, message: "This model's maximum context length is 1000 tokens." }
const isCompaction = ({ headers }) => headers['x-deepseek-harness-compact'] !== undefined
const times = ({ userMessages }, text) => userMessages.filter(message => message.includes(text)).length
const count = n => callTool('bash', { command: `seq ${n} 2000`, description: 'Count' })

/** Plays `replies` in turn, and writes summaries that leave out everything. */
const forgetful = replies => request => (isCompaction(request) ? 'Some work was done.' : replies.shift())

test('a task that a summary leaves out is restated once, in the very request that is sent again after an overflow', async () => {
  const host = await startLeanHost({
    rows: { 'token-meter': {}, 'compaction-basic': {} },
    model: forgetful([count(1), count(2), OVERFLOW, count(3), count(4), OVERFLOW, 'done']),
  })
  expect(await host.run(`return agent('Paint the fence')`)).toMatchObject({ value: 'done', failures: [] })
  const steps = host.model.requests.filter(request => !isCompaction(request))
  expect(steps.map(request => times(request, 'Some work was done.'))).toEqual([0, 0, 0, 1, 1, 1, 1])
  expect(steps.map(request => times(request, 'Paint the fence'))).toEqual([1, 1, 1, 1, 1, 1, 1])
  expect(steps.map(request => times(request, 'outranks the summary'))).toEqual([0, 0, 0, 1, 1, 1, 1])
})

test('a task too long for the window keeps its start and its end after a compaction that pressure brings on', async () => {
  const host = await startLeanHost({
    rows: { 'token-meter': {}, 'compaction-basic': { thresholdRatio: 0.15, retainTokens: 100 } },
    model: forgetful([count(1), 'done']),
  })
  const task = `'Sort these: ' + 'word '.repeat(130000) + 'and say the last'`
  expect(await host.run(`return agent(${task})`)).toMatchObject({ value: 'done', failures: [] })
  const restated = host.model.requests.at(-1).userMessages.filter(text => text.includes('outranks the summary'))
  expect(restated).toHaveLength(1)
  expect(restated[0]).toMatch(/Sort these: word [^]*left out[^]*and say the last$/)
  expect(restated[0].length).toBeLessThan(510_000)
})

test("a Ralph worker has its objective and checks after a compaction's summary leaves them out, after a resume too", async () => {
  const report = { status: 'blocked', summary: 'Tried', evidence: [], nextSteps: [], blocker: 'No paint' }
  const down = { status: 402, message: 'Insufficient Balance' }
  const model = await startModel(
    forgetful([
      count(1),
      count(2),
      OVERFLOW,
      down,
      count(3),
      count(4),
      OVERFLOW,
      callTool('structured_output', report),
    ]),
  )
  const rondo = await openRondo({ model, preset: 'worker-thread' })
  const run = await rondo.start({ kind: 'ralph', objective: 'Paint the fence', check: ['test -f painted'] })
  expect(await run.result).toMatchObject({ errorCode: 'PROVIDER_UNAVAILABLE' })
  expect(await (await rondo.resume(run.id)).result).toMatchObject({ halt: { code: 'blocked' } })
  const steps = model.requests.filter(request => !isCompaction(request))
  expect(times(steps.at(-1), 'Some work was done.')).toBe(1)
  for (const text of ['Paint the fence', 'test -f painted'])
    expect(steps.map(request => times(request, text))).toEqual(steps.map(() => 1))
})

test("a goal's agent has its objective and checks after a compaction's summary leaves them out", async () => {
  const model = await startModel(forgetful([count(1), count(2), OVERFLOW, 'Not yet']))
  const rondo = await openRondo({ model, preset: 'worker-thread' })
  const goal = { kind: 'goal', objective: 'Paint the fence', check: ['test -f painted'], maxRounds: 1 }
  expect(await (await rondo.start(goal)).result).toMatchObject({ halt: { code: 'round-cap' } })
  const texts = ['Some work was done.', '<goal_round>', 'Paint the fence', 'test -f painted']
  expect(texts.map(text => times(model.requests.at(-1), text))).toEqual([1, 0, 1, 1])
})
