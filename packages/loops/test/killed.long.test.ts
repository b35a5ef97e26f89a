import { callTool, never, runRondo, scratch, startModel, startRondo, until } from '@rondo/testkit'
import { openRondo } from '@rondo/testkit/library'
import { expect, test } from 'vitest'
import { LOOPS } from './models.ts'

test.each(['ralph', 'goal'])(
  'rondo %s keeps a second loop out of its folder, survives a real kill, and finishes on another model',
  async kind => {
    const { roundOf, reply } = LOOPS[kind]
    const steps = [callTool('bash', { command: 'echo weakened > spec.txt', description: 'Cheat' })]
    const model = await startModel(request =>
      roundOf(request) === 1 ? reply(request, 'continue') : (steps.shift() ?? never()),
    )
    const rondo = await openRondo({ model, cwd: scratch({ 'spec.txt': 'first' }) })
    const where = { cwd: rondo.cwd, env: rondo.env }
    const first = startRondo([kind, 'x', '--protect', 'spec.txt', '--max-rounds', '3'], where)
    await until(() => model.requests[2])
    const second = await runRondo([kind === 'goal' ? 'ralph' : 'goal', 'y'], where)
    expect([second.code, second.stderr]).toEqual([2, expect.stringContaining('Another loop')])
    first.signal('SIGKILL')
    await first.exit

    const other = await startModel(request => reply(request, 'complete'))
    const { runId } = rondo.list().find(({ status }) => status === 'crashed')
    const { code, stdout, stderr } = await runRondo(
      ['resume', runId, '--base-url', other.url, '--model', 'other'],
      where,
    )
    expect([code, stdout], stderr).toEqual([3, expect.stringMatching(/rejected: .*spec\.txt/)])
    expect([model.requests.length, other.requests.map(roundOf).includes(1)]).toEqual([3, false])
  },
)
