// Diff and undo of real runs, through the library.
import { never, until } from '@rondo/testkit'
import { callTool, openRondo } from '@rondo/testkit/library'
import { findStore } from '@rondo/workspace'
import { expect, test } from 'vitest'
import { repository, sh } from '../../workspace/test/repository.ts'

const bash = command => callTool('bash', { command, description: 'Work' })
const doing = (call, then) => request => (request.toolResults.length === 0 ? call : then)
const FILES = 'find . -name .git -prune -o -type f -exec cksum {} + | sort'

test("on a dirty tree, a worker's `git checkout .; git clean -fd` is named in the result, and undone", async () => {
  const cwd = repository('echo mine >> a.txt; echo draft > src/draft.txt')
  const mine = sh(cwd, FILES)
  const report = { status: 'complete', summary: 'Done', evidence: ['x'], nextSteps: [], blocker: '' }
  const model = doing(bash('git checkout .; git clean -fd; echo work > work.txt'), report)
  const rondo = await openRondo({ cwd, model, preset: 'worker-thread' })
  const { runId, changes } = await (await rondo.start({ kind: 'ralph', objective: 'x', judge: false })).result

  const discarded = ['a.txt', 'src/draft.txt']
  expect(changes).toEqual({ total: 3, files: [...discarded, 'work.txt'], discarded })
  expect(rondo.nextSteps(runId).map(({ action }) => action)).toEqual(['diff', 'undo'])
  expect((await rondo.diff(runId, { round: 1 })).patch).toContain('-mine\n')
  await expect(rondo.undo(runId, { rounds: 1 })).rejects.toThrow('any of: round')
  expect(await rondo.undo(runId)).toMatchObject({ status: 'completed' })
  expect(sh(cwd, FILES)).toBe(mine)
  await expect(rondo.resume(runId)).rejects.toMatchObject({ code: 'STALE_FILES' })
})

test('a workflow takes checkpoints only once it writes, and a fork can undo all', async () => {
  const answers = {
    look: doing(callTool('read', { file_path: 'a.txt' }), 'ok'),
    write: doing(callTool('write', { file_path: 'agent.txt', content: 'x' }), 'ok'),
  }
  const cwd = repository()
  const model = request => answers[request.prompt.split(/\s/)[0]]?.(request) ?? never()
  const rondo = await openRondo({ cwd, model, preset: 'worker-thread' })
  const reading = await rondo.run(`await agent('look')`)
  expect([reading.status, findStore(rondo.environment, reading.runId)]).toEqual(['completed', undefined])

  const script = `await agent('write')`
  const run = await rondo.start({ kind: 'workflow', script: `${script}; await agent('hang')` })
  await until(() => rondo.requests.some(({ prompt }) => prompt.startsWith('hang')))
  await expect(rondo.undo(run.id)).rejects.toMatchObject({ code: 'RUN_LOCKED' })
  await run.cancel()
  expect((await run.result).changes.files).toEqual(['agent.txt'])

  const fork = await (await rondo.resume(run.id, { script: `${script}; await exec('rm a.txt')` })).result
  await expect(rondo.undo(run.id)).rejects.toThrow(`rondo undo ${fork.runId}`)
  expect((await rondo.undo(fork.runId)).files).toEqual(['a.txt', 'agent.txt'])
  expect(sh(cwd, 'git status --porcelain')).toBe('')
})
