import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratch, until } from '@rondo/testkit'
import { git } from '@rondo/testkit/fleet'
import { describe, expect } from 'vitest'
import {
  asked,
  bash,
  cluster,
  ending,
  fanOut,
  items,
  ONLY_MAIN,
  paid,
  refsOnRemote,
  temporal,
  test,
  tokens,
  useCluster,
  user,
} from './cluster.ts'

useCluster(3)

const ended = () => cluster.workers.flatMap(({ output }) => output.match(/^ {2}(completed|stopped): /gm) ?? []).length

test("children on three workers see the caller's uncommitted files, and their changes come back as branches that apply", async () => {
  const everyone = Promise.withResolvers()
  const { cwd, run, start } = user(fanOut(6), async ({ prompt, exchanges }) => {
    if (exchanges.length > 0) return paid(exchanges[0].result.trim())
    if (cluster.requests.length === 6) everyone.resolve()
    await everyone.promise
    return bash(`git status --short; echo '${prompt}' > '${prompt}.txt'; cat ../notes.txt`)
  })
  writeFileSync(join(cwd, 'notes.txt'), 'edited\n')
  const result = await ending(run([], { cwd: join(cwd, 'src') }))

  expect(result).toMatchObject({ code: 0, value: Array(6).fill('M ../notes.txt\nedited') })
  expect(new Set(cluster.requests.map(({ worker }) => worker)).size).toBe(3)
  expect(tokens(result)).toBe(12 * 110)
  expect(result.stderr.match(/later agents and exec\(\) do not see them/g)).toHaveLength(1)
  expect(result.branches.map(({ files, finished }) => [files, finished]).sort()).toEqual(
    items(6).map(item => [[`src/${item}.txt`], true]),
  )
  expect(git(cwd, 'status', '--short')).toBe('M notes.txt')
  expect(refsOnRemote()).toEqual(ONLY_MAIN)
  for (const worker of cluster.workers) expect(git(worker.cwd, 'for-each-ref')).not.toContain('rondo')

  expect((await start(['apply', result.runId]).exit).code).toBe(0)
  expect(readFileSync(join(cwd, 'src/item 5.txt'), 'utf8')).toBe('item 5\n')
})

describe('no child is lost, and no finished one repeated', () => {
  test('when the coordinator is killed', async () => {
    const [first, second] = [Promise.withResolvers(), Promise.withResolvers()]
    const { run, resume, cwd } = user(fanOut(5), async ({ prompt, exchanges }) => {
      if (exchanges.length === 0) return bash(`touch '${prompt}'`)
      if (prompt !== 'item 0') await (prompt < 'item 3' ? first : second).promise
      return paid(prompt)
    })
    const before = ended()
    const killed = run()
    await until(() => cluster.requests.length === 10 && killed.stderr.includes('✓ item 0'))
    killed.signal('SIGKILL')
    await killed.exit
    first.resolve()
    await until(() => ended() === before + 3)

    // An agent could have done this, and a resume must not follow it.
    git(cwd, 'remote', 'set-url', 'origin', scratch())
    const resumed = resume(killed)
    await until(() => resumed.stderr.includes('✓ item 1'))
    second.resolve()
    const result = await ending(resumed)
    expect(result).toMatchObject({ code: 0, value: items(5) })
    expect(asked()).toEqual(items(5).flatMap(item => [item, item]))
    expect(tokens(result)).toBe(10 * 110)
    expect(result.branches.map(({ finished }) => finished)).toEqual(Array(5).fill(true))
    expect(result.stderr).not.toContain('runs again')
    expect(refsOnRemote()).toEqual(ONLY_MAIN)
  })

  test('when a worker is killed: its children begin again elsewhere, from clean files', async () => {
    const dead = Promise.withResolvers()
    const { run } = user(fanOut(6), async ({ exchanges }) => {
      if (exchanges.length === 0) return bash('echo line >> log.txt; wc -l < log.txt')
      await dead.promise
      return exchanges[0].result.trim()
    })
    const rondo = run(['--temporal-wait', '6'])
    await until(() => cluster.requests.length === 12)
    await cluster.fleet.kill(cluster.workers[0].child)
    dead.resolve()
    const [result] = await Promise.all([
      ending(rondo),
      until(() => cluster.requests.length === 16).then(() => cluster.startWorker(0)),
    ])
    expect(result).toMatchObject({ code: 0, value: Array(6).fill('1') })
    expect(cluster.requests).toHaveLength(16)
    expect(result.branches).toHaveLength(6)
    expect(result.stderr).toContain('A worker was lost')
    expect(readdirSync(join(cluster.workers[0].home, 'worktrees'))).toEqual([])
  })

  test('when the server restarts', async () => {
    const [down, up] = [Promise.withResolvers(), Promise.withResolvers()]
    const { run } = user(fanOut(8), async ({ prompt }) => {
      await (cluster.requests.length <= 3 ? down : up).promise
      return paid(prompt)
    })
    const rondo = run(['--temporal-wait', '60'])
    await until(() => cluster.requests.length === 6)
    await cluster.fleet.killServer()
    down.resolve()
    await until(() => rondo.stderr.includes('waiting for the Temporal server'))
    await cluster.fleet.startServer()
    up.resolve()
    const result = await ending(rondo)
    expect(result).toMatchObject({ code: 0, value: items(8) })
    expect(asked()).toEqual(items(8))
    expect(tokens(result)).toBe(8 * 110)
  })

  test('when the server is away for longer than the wait: the run stops, and a resume collects', async () => {
    const down = Promise.withResolvers()
    const { run, resume } = user(fanOut(3), async ({ prompt, exchanges }) => {
      if (exchanges.length === 0) return bash('true')
      await down.promise
      return paid(prompt)
    })
    const rondo = run(['--temporal-wait', '5'])
    await until(() => cluster.requests.length === 6)
    await cluster.fleet.killServer()
    down.resolve()
    const stopped = await ending(rondo)
    expect(stopped).toMatchObject({ code: 3, error: expect.stringContaining(`server at ${cluster.fleet.address}`) })
    expect(await ending(resume(stopped))).toMatchObject({ code: 2, error: expect.stringContaining('start-dev') })

    await cluster.fleet.startServer()
    await until(() => /^ *\S+ +workflow +\S+:\d+ /m.test(temporal('task-queue', 'describe', '--task-queue', 'rondo')))
    const result = await ending(resume(stopped, '--temporal-wait', '30'))
    expect(result).toMatchObject({ code: 0, value: items(3) })
    expect(cluster.requests).toHaveLength(6)
    expect(tokens(result)).toBe(6 * 110)
    expect(refsOnRemote()).toEqual(ONLY_MAIN)
  })
})
