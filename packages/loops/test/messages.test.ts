// What a person says to a loop.
import { callTool, startModel } from '@rondo/testkit'
import { openRondo } from '@rondo/testkit/library'
import { describe, expect, test } from 'vitest'
import { LOOPS } from './models.ts'

const times = (request, text) => request.userMessages.join('\n').split(text).length - 1

describe.each(['ralph', 'goal'])('a message to a run of the kind %s', kind => {
  const { roundOf, reply } = LOOPS[kind]

  test('is in the next request of the worker, and once in each of every later round', async () => {
    const model = await startModel(async request => {
      if (model.requests.length > 1) return reply(request, 'continue')
      receipt = await rondo.runs.say(rondo.list()[0].runId, { text: 'Use tabs.' })
      return callTool('glob', { pattern: '*' })
    })
    let receipt
    const rondo = await openRondo({ model, preset: 'worker-thread' })
    const result = await (await rondo.start({ kind, objective: 'x', maxRounds: 2, judge: false })).result

    expect(receipt).toMatchObject({ as: 'message', state: 'running', text: expect.stringContaining('next request') })
    expect(model.requests.map(request => [roundOf(request), times(request, 'from the user:\nUse tabs.')])).toEqual([
      [1, 0],
      [1, 1],
      [2, 1],
    ])
    expect(result.unread).toBeUndefined()
    expect(rondo.read(result.runId).messages).toMatchObject([{ from: 'person', readBy: expect.any(String) }])
  })

  test("that arrives while the worker claims completion holds the claim back, and a model's is marked", async () => {
    const model = await startModel(async request => {
      const claim = reply(request, 'complete')
      const { runId } = rondo.list()[0]
      if (claim.calls?.[0].name !== 'get_goal' && rondo.read(runId).messages.length === 0) {
        await rondo.send(runId, { type: 'say', text: 'Also do y.', from: 'model' })
        return claim
      }
      return times(request, 'Also do y.') ? reply(request, 'continue') : claim
    })
    const rondo = await openRondo({ model, preset: 'worker-thread' })
    const result = await (await rondo.start({ kind, objective: 'x', maxRounds: 1, judge: false })).result

    expect(result).toMatchObject({ status: 'stopped', halt: { code: 'round-cap' } })
    expect(model.requests.at(-1).last.text).toContain('not from a person:\nAlso do y.')
  })
})
