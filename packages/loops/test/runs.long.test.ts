// Both loops as runs, through the library.
import { cpSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { never, scratch, startModel, until } from '@rondo/testkit'
import { callTool, openRondo } from '@rondo/testkit/library'
import { describe, expect, test } from 'vitest'
import { LOOPS } from './models.ts'

async function open(answer, options) {
  const model = await startModel(answer)
  const rondo = await openRondo({ model, preset: 'worker-thread', ...options })
  return Object.assign(rondo, {
    model,
    loop: async request => (await rondo.start({ objective: 'x', ...request })).result,
    again: async ({ runId }, changes) => (await rondo.resume(runId, changes)).result,
    outcomes: ({ runId }) => rondo.read(runId).rounds.map(({ round, outcome }) => `${round} ${outcome}`),
  })
}

/** The runs and sessions as a process that died now would leave them. */
function crashed({ cwd, env }) {
  const home = scratch()
  cpSync(env.RONDO_HOME, home, { recursive: true, filter: path => !basename(path).startsWith('lock') })
  return { cwd, env: { RONDO_HOME: home } }
}

async function eventsOf(run) {
  const events = await Array.fromAsync(run.events)
  return { events, notices: events.flatMap(({ type, text }) => (type === 'notice' ? text : [])).join('\n') }
}

describe.each(['ralph', 'goal'])('a run of the kind %s', kind => {
  const { roundOf, reply } = LOOPS[kind]

  test('goes on past its budget, its cap and a stall under one id, and repeats no round', async () => {
    const rondo = await open(request => reply(request, roundOf(request) < 6 ? 'continue' : 'complete'))
    const poor = await rondo.loop({ kind, budget: 10_000, maxRounds: 2 })
    expect(poor).toMatchObject({ status: 'stopped', value: null, errorCode: 'BUDGET_EXHAUSTED' })
    expect(await rondo.again(poor)).toMatchObject({ errorCode: 'BUDGET_EXHAUSTED' })
    expect(await rondo.again(poor, { budget: 'none' })).toMatchObject({ halt: { code: 'round-cap' } })

    const refused = await rondo.again(poor, { maxRounds: 2 }).catch(error => ({ error: error.message }))
    expect(refused.error).toContain('counts the 2 rounds already run')
    expect(rondo.nextSteps(poor.runId)).toMatchObject([{ maxRounds: 4 }])
    const stalled = await rondo.again(poor, { maxRounds: 9 })
    expect(stalled).toMatchObject({
      halt: { code: 'stalled' },
      text: expect.stringContaining('blocked after 5 rounds'),
    })
    expect(await rondo.again(poor)).toMatchObject({
      runId: poor.runId,
      value: { status: 'complete', roundsStarted: 6 },
    })
    expect(rondo.model.requests.map(roundOf).filter(round => round < 6)).toEqual([1, 2, 3, 4, 5])
    expect(rondo.read(poor.runId).rounds.map(({ maxRounds }) => maxRounds)).toEqual([2, 2, 9, 9, 9, 9])
  })

  test('survives a crash and a stop, and still protects the files as they first were', async () => {
    const cwd = scratch({ 'spec.txt': 'first' })
    const first = await open(request => (roundOf(request) === 1 ? reply(request, 'continue') : never()), { cwd })
    const { id } = await first.start({ kind, objective: 'x', protect: ['spec.txt'], maxRounds: 4 })
    await until(() => first.model.requests[1])
    await expect(first.resume(id)).rejects.toMatchObject({ code: 'RUN_LOCKED' })

    let answer = never
    const second = await open(request => answer(request), crashed(first))
    expect(second.list()).toMatchObject([{ kind, status: 'crashed' }])
    const resumed = await second.resume(id)
    await until(() => second.model.requests[0])
    // It is changed while the worker is at work.
    writeFileSync(join(cwd, 'spec.txt'), 'weakened')
    await second.send(id, { type: 'stop' })
    expect(await resumed.result).toMatchObject({ status: 'cancelled', usage: { outputTokens: 1000 } })
    expect(JSON.stringify(second.model.requests[0].body)).toMatch(/did (1|some)/)
    expect(second.read(id).rounds.at(-1).outcome).toBe('interrupted')

    answer = request => reply(request, 'complete')
    const last = await second.resume(id)
    const { events } = await eventsOf(last)
    expect((await last.result).text).toMatch(/rejected: .*spec\.txt/)
    expect(events.findLast(({ type }) => type === 'round')).toMatchObject({ round: 4, outcome: 'rejected' })
  })

  test('goes on after an outage and after a failed round, and once complete asks for nothing more', async () => {
    let trouble = 401
    const rondo = await open(request => {
      if (roundOf(request) === 1) return reply(request, 'continue')
      return trouble ? { status: trouble, message: 'no way' } : reply(request, 'complete')
    })
    const failure = { value: null, error: expect.stringContaining('no way') }
    const outage = await rondo.loop({ kind, check: ['true'] })
    expect(outage).toMatchObject({ status: 'stopped', errorCode: 'PROVIDER_UNAVAILABLE', ...failure })
    trouble = 400
    expect(await rondo.again(outage)).toMatchObject({ status: 'error', halt: { code: 'round-failed' }, ...failure })
    expect(rondo.outcomes(outage).at(-1)).toMatch(/failed/)
    trouble = 0
    const { value, text } = await rondo.again(outage)
    expect(value).toMatchObject({ status: 'complete', verifiedBy: ['the check `true`', 'the judge'] })
    const asked = rondo.model.requests.length
    expect(await rondo.again(outage)).toMatchObject({ status: 'completed', value, text })
    expect(rondo.model.requests).toHaveLength(asked)
  })

  test('is refused before any model call if a check cannot run, and a refused resume changes nothing', async () => {
    const rondo = await open(never, { cwd: scratch({ 'slow.sh': 'sleep 600' }) })
    const run = await rondo.start({ kind, objective: 'x', check: ['bash slow.sh'] })
    await until(() => run.progress()?.commands?.[0]?.label === 'bash slow.sh')
    run.cancel()
    const cancelled = await run.result
    expect(cancelled.status).toBe('cancelled')

    rmSync(join(rondo.cwd, 'slow.sh'))
    const error = expect.stringContaining('the check `bash slow.sh`')
    expect(await rondo.again(cancelled)).toMatchObject({ status: 'refused', halt: { code: 'refused' }, error })
    expect(rondo.read(run.id).summary.status).toBe('cancelled')
    const script = "export const meta = { name: 'a', description: 'b' }"
    await expect(rondo.resume(run.id, { script })).rejects.toThrow('this run is a loop')
    await expect(rondo.start({ kind, objective: ' ' })).rejects.toThrow('objective')
    expect(rondo.model.requests).toEqual([])
  })
})

describe('Ralph', () => {
  const { roundOf, reply } = LOOPS.ralph

  test('does not pay again for a worker whose claim was being checked', async () => {
    const model = ({ toolResults }) =>
      toolResults.length === 0
        ? callTool('bash', { command: 'touch slow', description: 'Work' })
        : { status: 'complete', summary: 'Done', evidence: ['Seen'], nextSteps: [], blocker: '' }
    const rondo = await openRondo({ model, preset: 'worker-thread' })
    const run = await rondo.start({ kind: 'ralph', objective: 'x', check: ['test ! -f slow || sleep 600'] })
    await until(() => rondo.requests[1] && run.progress().commands)
    run.cancel()
    await run.result
    rmSync(join(rondo.cwd, 'slow'))
    expect(await (await rondo.resume(run.id)).result).toMatchObject({ status: 'completed', agentsStarted: 0 })
    expect(rondo.read(run.id).rounds).toMatchObject([
      { round: 1, outcome: 'interrupted', summary: 'Done', changed: ['slow'] },
      { round: 1, outcome: 'accepted', changed: null },
    ])
  })

  test('keeps a cap that a resume gave it through a crash, and adds no more rounds than its ceiling', async () => {
    const first = await open(request => (roundOf(request) === 1 ? reply(request, 'continue') : never()))
    const capped = await first.loop({ kind: 'ralph', maxRounds: 1 })
    await expect(first.resume(capped.runId, { maxRounds: 66 })).rejects.toThrow('the cap can be 65 at most')
    await first.resume(capped.runId, { maxRounds: 3 })
    await until(() => first.model.requests[1])
    const second = await open(request => reply(request, 'continue'), crashed(first))
    expect((await second.again(capped)).value).toMatchObject({ status: 'budget-limited', roundsStarted: 3 })
    expect(second.model.requests[0].prompt).toMatch(/round 2 of at most 3/)
  })

  test('tells the model that began it how to go on when it is blocked, and the next worker gets the blocker', async () => {
    const rondo = await open(request => reply(request, roundOf(request) === 1 ? 'blocked' : 'complete'))
    const { ctx, agent, signal } = await rondo.host({ chat: true })
    const call = { callId: 'call', name: 'ralph', arguments: { objective: 'x' }, agent, signal }
    const [, runId] = /with: rondo say (\S+) 'YOUR ANSWER'$/.exec((await ctx.tools.execute(call)).content[0].text)
    expect(await rondo.again({ runId })).toMatchObject({ agentsStarted: 1, value: { roundsStarted: 2 } })
    expect(rondo.model.requests[1].prompt).toMatch(/No key[^]*a person has now resumed it/)
  })
})
