import { callTool, startModel } from '@rondo/testkit'
import { openRondo } from '@rondo/testkit/library'
import { expect, test } from 'vitest'
import { LOOPS } from '../../loops/test/models.ts'

const again = () => callTool('glob', { pattern: '*.none' })
const isWarned = ({ last }) => last.text.includes('times in a row')

test.each(['ralph', 'goal'])(
  'a worker of the kind %s that makes one call without end is told, and its round ended',
  async kind => {
    const model = await startModel(again)
    const rondo = await openRondo({ model, preset: 'worker-thread' })
    const { runId, status } = await (await rondo.start({ kind, objective: 'x', maxRounds: 1 })).result
    expect(status).not.toBe('completed')
    expect(rondo.read(runId).rounds[0]).toMatchObject({ outcome: 'failed', note: expect.stringContaining('24 times') })
    expect(model.requests.slice(0, 24).filter(isWarned)).toHaveLength(2)
    expect(model.requests.length).toBeLessThanOrEqual(25 * rondo.read(runId).rounds.length)
  },
)

test('a judge that makes one call without end is ended, and has verified nothing', async () => {
  const model = await startModel(request => LOOPS.ralph.reply(request, 'complete'), again)
  const rondo = await openRondo({ model, preset: 'worker-thread' })
  const { runId, status } = await (await rondo.start({ kind: 'ralph', objective: 'x', maxRounds: 1 })).result
  expect(status).not.toBe('completed')
  expect(JSON.stringify(rondo.read(runId).rounds)).toContain('24 times')
  expect(model.judged.length % 24).toBe(0)
})
