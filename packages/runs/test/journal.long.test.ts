import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { runRondo, scratch, startModel } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { crashAndReplay } from './crashes.ts'
import { hold, journaled } from './harness.ts'

test.each([
  ['worker-thread', 40],
  ['ptc', 8],
])(
  'on %s, whatever the script and wherever it crashed, it sees the same again and no recorded child restarts',
  { timeout: 180_000 },
  crashAndReplay,
)

test('of four processes that resume one run together, one starts', async () => {
  const host = await journaled()
  const { id } = await host.attempt('')
  const holders = [1, 2, 3, 4].map(() => hold(host.root, id))
  await Promise.all(holders.map(holder => holder.ready))
  const answers = await Promise.all(holders.map(holder => holder.go()))
  expect(answers.toSorted()).toEqual([id, ...Array(3).fill('RUN_LOCKED')].toSorted())
})

test('a run that logged much between its calls can be replayed', async () => {
  const host = await journaled({ config: { maxConcurrentAgents: 1 } })
  host.events.push = () => 0
  const script = `await pipeline(Array(140).fill('p'), p => agent(p), () => log('x'.repeat(2 ** 20)))`
  expect((await host.resume(await host.attempt(script), script)).stopReason).toBe('completed')
})

test('60 outputs of 5 MB are run, shown, resumed and pruned under a heap of 256 MB', { timeout: 600_000 }, async () => {
  const script = `let chars = 0
    for (let n = 0; n < 60; n++) chars += (await exec('echo ' + n + ' >> ran; yes ' + n + ' | tr -d "\\\\n" | head -c 5000000')).stdout.length
    return chars`
  const [cwd, home, model] = [scratch({ 'big.js': script }), scratch(), await startModel(() => 'ok')]
  async function rondo(...args) {
    const env = { RONDO_HOME: home, NODE_OPTIONS: '--max-old-space-size=256' }
    const { code, stdout, stderr } = await runRondo(args, { cwd, model, env })
    expect(code, stderr).toBe(0)
    return stdout
  }
  const { runId, value } = JSON.parse(await rondo('run', 'big.js', '--json'))
  expect(value).toBe(3e8)
  expect(await rondo('show', runId)).toContain('300000000')
  expect(JSON.parse(await rondo('show', runId, '--json')).calls.length).toBe(60)
  expect(JSON.parse(await rondo('resume', runId, '--json')).value).toBe(3e8)
  expect(readFileSync(join(cwd, 'ran'), 'utf8').split('\n')).toHaveLength(61)
  await rondo('prune', runId)
  expect(readdirSync(join(home, 'runs'))).toEqual([])
})

test('wherever the process dies while it converts a journal of format 1, the run loses nothing', async () => {
  const text = readFileSync(join(import.meta.dirname, 'samples', 'format-1-fork.jsonl'), 'utf8')
  const { runId: id, script, args } = JSON.parse(text.split('\n')[0])
  const formats = new Set()
  for (let n = 1; ; n++) {
    const host = await journaled({ journal: scratch({ [`${id}/journal.jsonl`]: text }) })
    const { end } = host.store.read(id)
    const { signal, status } = spawnSync(process.execPath, [join(import.meta.dirname, 'dying.ts'), host.root, id, n])
    if (status === 0) break
    expect(signal).toBe('SIGKILL')
    formats.add(host.records(id)[0].format)
    expect(await host.resume({ id }, script, { args })).toMatchObject({ id, value: end.value, started: [] })
  }
  expect([...formats]).toEqual([1, 2])
})
