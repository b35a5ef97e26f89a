import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { never, processesIn, scratch, until } from '@rondo/testkit'
import { describe, expect } from 'vitest'
import {
  asked,
  bash,
  cluster,
  ending,
  ONLY_MAIN,
  paid,
  refsOnRemote,
  temporal,
  test,
  tokens,
  useCluster,
  user,
} from './cluster.ts'

useCluster(2)

/** Undefined once the process is gone. */
function nameOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/comm`, 'utf8').trim()
  } catch {
    return undefined
  }
}

describe('a child that is not wanted', () => {
  test('is ended on its worker by Ctrl-C, leaves its work unfinished, and runs again on a resume', async () => {
    const { run, resume } = user(`return agent('work')`, ({ exchanges }) => {
      if (cluster.requests.length === 1) return bash('touch begun; sleep 600')
      return exchanges.length === 0 ? bash('touch done') : paid('done')
    })
    const rondo = run()
    const worktrees = () => join(cluster.workers[cluster.requests[0].worker].home, 'worktrees')
    const tree = await until(
      () =>
        cluster.requests.length &&
        readdirSync(worktrees())
          .map(name => join(worktrees(), name, 'tree'))
          .find(path => existsSync(join(path, 'begun'))),
    )
    // Where there are overlays, a command sees its worktree at the path of the worker's clone.
    const folders = [tree, cluster.workers[cluster.requests[0].worker].cwd]
    const sleeper = await until(() => folders.flatMap(processesIn).find(pid => nameOf(pid) === 'sleep'))
    rondo.signal('SIGINT')
    const cancelled = await ending(rondo)
    expect(cancelled).toMatchObject({ code: 130, branches: [{ files: ['begun'], finished: false }] })
    expect(nameOf(sleeper)).toBeUndefined()
    expect(refsOnRemote()).toEqual(ONLY_MAIN)

    const result = await ending(resume(cancelled))
    expect(result).toMatchObject({
      code: 0,
      value: 'done',
      branches: [{ finished: false }, { files: ['done'], finished: true }],
    })
    expect(asked()).toEqual(['work', 'work', 'work'])
    expect(tokens(result)).toBe(3 * 110)
  })

  test('is ended when its time is up, or when a fork leaves it behind', async () => {
    const { run, resume } = user(
      `return parallel([() => agent('slow', { timeoutMs: 3000 }), () => agent('left')])`,
      never,
    )
    const killed = run()
    await until(() => killed.stderr.includes('did not finish in 3000 ms') && asked().includes('left'))
    killed.signal('SIGKILL')
    await killed.exit
    cluster.answer = ({ prompt }) => prompt
    const result = await ending(
      resume(killed, '--script', join(scratch({ 'new.js': `return agent('new')` }), 'new.js')),
    )
    expect(result).toMatchObject({ code: 0, value: 'new' })
    await until(() => cluster.workers.some(({ output }) => output.includes('stopped: left')))
    await until(() => !temporal('workflow', 'list', '--query', 'ExecutionStatus = "Running"').includes('rondoChild'))
    expect(refsOnRemote()).toEqual(ONLY_MAIN)
  })
})

test('a worker that is told to stop finishes its children, and a run with no worker left stops resumably', async () => {
  const release = Promise.withResolvers()
  const { run, resume } = user(`return [await agent('one'), await agent('two')]`, ({ prompt }) =>
    release.promise.then(() => prompt),
  )
  const rondo = run(['--temporal-wait', '5'])
  await until(() => cluster.requests.length)
  const exits = cluster.workers.map(({ child }) => child.kill('SIGTERM') && once(child, 'close'))
  await until(() => cluster.workers.every(({ output }) => output.includes('Taking no more')))
  release.resolve()
  expect(await Promise.all(exits)).toEqual(Array(2).fill([0, null]))
  const stopped = await ending(rondo)
  expect(stopped).toMatchObject({ code: 3, error: expect.stringContaining('No worker answers') })

  await cluster.startWorker(0)
  expect(await ending(resume(stopped))).toMatchObject({ code: 0, value: ['one', 'two'] })
  expect(asked()).toEqual(['one', 'two'])
})
