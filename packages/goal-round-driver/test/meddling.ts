import { foldGoal } from '@deepseek-ai/dsh-goal'
import { createUserMessage } from '@deepseek-ai/dsh-llm'
import { scratch, sleep, until } from '@rondo/testkit'
import * as fc from 'fast-check'
import { expect } from 'vitest'
import * as driver from '../src/index.ts'
import { startGoalHost } from './goal-host.ts'

export const CAP = 4
export const ACTS = ['say', 'edit', 'pause', 'resume', 'recreate', 'cancel', 'unload']

/** Has a person do random things to goals on the real host, at random moments. */
export async function meddle(numRuns) {
  const host = await startGoalHost({ model: () => 'ok', journal: scratch(), plan: { stallRounds: 0 } })
  const { goals } = host.ctx
  let fiber = host.driverFiber
  const step = fc.record({ act: fc.constantFrom(...ACTS), microtasks: fc.nat(30), ms: fc.constantFrom(0, 0, 1, 5, 20) })
  const property = fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 10 }), async steps => {
    const agent = await host.createAgent()
    const goal = () => goals.get(agent)
    const create = () => goals.create(agent, { objective: 'x', maxGoalRounds: CAP })
    let unread = []
    const acts = {
      say() {
        const message = createUserMessage({ content: [{ type: 'text', text: 'hi' }], source: { kind: 'user' } })
        unread.push(message.id)
        agent.followup(message)
      },
      edit: () => goals.edit(agent, goal(), { objective: 'y' }),
      pause: () => goal().phase === 'active' && goals.pause(agent, goal()),
      resume: () => goal().activation !== 'armed' && goal().roundsStarted < CAP && goals.resume(agent, goal()),
      recreate: () => goals.clear(agent, goal()) && create(),
      cancel() {
        unread = []
        agent.cancel(Object.freeze({ kind: 'user' }))
      },
      async unload() {
        await fiber.dispose()
        fiber = await host.ctx.plugin(driver, {})
      },
    }
    create()
    for (const { act, microtasks, ms } of steps) {
      if (ms > 0) await sleep(ms)
      for (let left = microtasks; left > 0; left--) await null
      await acts[act]()
    }
    for (const deadline = Date.now() + 20_000; goal().activation === 'armed' && Date.now() < deadline;) await sleep(2)
    await agent.whenIdle()

    const { events } = agent.session
    // dsh's own strict replay refuses a round that is stale, out of sequence or past the cap.
    expect(foldGoal(events).roundsStarted).toBe(goal().roundsStarted)
    expect(goal().activation).toBe('disarmed')
    await until(() => host.ctx.runs.list().every(({ status }) => status !== 'running'))
    if (goal().phase === 'blocked') expect(goal().blockedReason.code).toBe('round-limit')
    const read = events.filter(({ type }) => type === 'user/message').map(({ data }) => data.id)
    expect(read.filter(id => unread.includes(id))).toEqual(unread)
  })
  await fc.assert(property, { seed: 20_260_101, numRuns, endOnFailure: true })
}
