import { never, startModel } from '@rondo/testkit'
import { openRondo } from '@rondo/testkit/library'
import { totalTokens } from '@rondo/workflow'
import { expect, test } from 'vitest'
import { LOOPS } from './models.ts'

test.each(['ralph', 'goal'])(
  'a run of the kind %s holds its judge to the budget, and stops at a deadline, and each can be resumed',
  async kind => {
    let judge = { calls: [{ name: 'glob', args: { pattern: '*' } }], usage: { input: 9000, output: 1000 } }
    const model = await startModel(
      request => LOOPS[kind].reply(request, 'complete'),
      () => judge,
    )
    const rondo = await openRondo({ model, preset: 'worker-thread' })
    const again = async changes => (await rondo.resume(poor.runId, changes)).result
    const poor = await (await rondo.start({ kind, objective: 'x', judge: true, budget: 60_000 })).result
    expect(poor).toMatchObject({ status: 'stopped', errorCode: 'BUDGET_EXHAUSTED' })
    expect(model.judged.length).toBeGreaterThan(2)
    expect(totalTokens(poor.usage)).toBeLessThanOrEqual(66_000)

    judge = never()
    const late = await again({ budget: 'none', deadline: '1s' })
    expect(late).toMatchObject({ status: 'stopped', errorCode: 'DEADLINE_REACHED' })
    judge = { calls: [{ name: 'structured_output', args: { met: true, reason: 'Seen' } }] }
    expect(await again()).toMatchObject({ status: 'completed' })
  },
)
