import { callTool, sleep, until } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { bash, startGoalHost } from './goal-host.ts'

const SERVER = bash('sleep 600', { run_in_background: true })

test('a server that is left running delays the next round, which is told of it and can stop it', async () => {
  const host = await startGoalHost({
    config: { jobWaitMs: 50 },
    model: ({ round, step, text, update }) => {
      if (step > 0) return 'ok'
      if (round === 2) return callTool('job_kill', { job_id: /^- (\S+): sleep 600$/m.exec(text)[1] })
      return round === 1 ? SERVER : update('complete')
    },
  })
  expect(await host.pursue()).toMatchObject({ status: 'complete', roundsStarted: 3 })
  expect(host.model.requests.at(-1).userMessages.filter(text => text.includes('still running'))).toHaveLength(1)
})

test('each round waits anew for a job that the agent keeps, and the goal ends as stalled', async () => {
  const host = await startGoalHost({
    config: { jobWaitMs: 20 },
    model: ({ round, step }) => (round === 1 && step === 0 ? SERVER : 'waiting'),
  })
  const { code, roundsStarted } = await host.pursue()
  expect(code).toBe('stalled')
  expect(host.notices.filter(text => text.startsWith('waiting for job'))).toHaveLength(roundsStarted - 1)
})

test('a workflow in the background is waited for past that time', async () => {
  const host = await startGoalHost({ config: { jobWaitMs: 1 }, model: () => 'ok' })
  const job = Promise.withResolvers()
  const run = () => ({ cancel: () => job.resolve({ status: 'killed' }), done: job.promise })
  host.ctx.jobs.start({ kind: 'workflow', label: 'review', owner: host.parent, run })
  const end = host.pursue({}, 1)
  await until(() => host.notices[0])
  await sleep(100)
  expect(host.turns()).toEqual([])
  job.resolve({ status: 'completed' })
  expect((await end).roundsStarted).toBe(1)
})

test('/goal stops at its budget inside a round that never ends, and /goal resume grants it anew', async () => {
  const host = await startGoalHost({
    config: { budgetTokens: 35_000 },
    model: () => ({ ...callTool('get_goal', {}), usage: { input: 9000, output: 1000 } }),
  })
  for (const [index, line] of ['/goal Go on for ever', '/goal resume'].entries()) {
    await host.command(line)
    expect(await until(() => host.ends[index])).toMatchObject({
      errorCode: 'BUDGET_EXHAUSTED',
      runId: host.ends[0].runId,
    })
    expect(host.model.requests).toHaveLength(3 * (index + 1))
  }
})

test('when a model may say that it is blocked is for dsh’s goal tool to decide', async () => {
  const host = await startGoalHost({
    rows: { 'tool-goal': { blockedAfterConsecutiveRounds: 2 } },
    model: ({ step, update }) => (step === 0 ? update('blocked', { blocked_reason: 'No password' }) : 'ok'),
  })
  expect(await host.pursue()).toMatchObject({ code: 'model-reported', reason: 'No password', roundsStarted: 2 })
})
