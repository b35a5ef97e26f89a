import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { never, startSeamHost, until } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { user } from './user.ts'

test('a detached run outlives its command, and is shown, stopped and resumed from other processes', async () => {
  let alive = false
  const usage = { input: 1500, cached: 1000, output: 20 }
  const me = await user(
    { 'job.js': `phase('Look'); await agent(args); phase('Fix'); return agent('two')` },
    ({ prompt }) => (prompt === 'two' && !alive ? never() : { text: prompt, usage }),
  )
  const { code, stdout } = await me.rondo('run', 'job.js', '--detach', '--args', 'one')
  const id = stdout.trim()
  expect([code, me.store.read(id).summary.status]).toEqual([0, 'running'])
  await until(() => me.asked().length === 2)

  const shown = (await me.rondo('show', id.slice(0, 4))).stdout
  // The price depends on the hour.
  expect(shown).toMatch(/Look +1 agent +500 +1,000 +20 +\$0\.000[12]\n {2}one +done[^]*two +running[^]*The run +500/)
  await until(() => /Running job[^]*✓ one/.test(readFileSync(/^Log +(.*)$/m.exec(shown)[1], 'utf8')))
  expect((await me.rondo('prune', id)).code).toBe(2)

  const stopped = await me.rondo('stop', id, '--json')
  expect(JSON.parse(stopped.stdout)).toEqual({ runId: id, status: 'cancelled', stopped: true })
  alive = true
  expect(JSON.parse((await me.follow(stopped, '--detach', '--json')).stdout)).toMatchObject({ runId: id })
  await until(() => me.store.list()[0].status === 'completed')
  expect(await me.json('show', id)).toMatchObject({
    value: 'two',
    phases: [{ phase: 'Look' }, { phase: 'Fix' }],
    next: [],
  })
  expect(me.asked()).toEqual(['one', 'two', 'two'])
})

test('a run of thousands of calls and phases is shown on one screen', async () => {
  const me = await user({})
  const host = await startSeamHost({ journal: me.store.root, config: { maxTotalAgents: 3000 } })
  await host.run(`await pipeline(Array.from({ length: 3000 }, (_, i) => 'p' + i), p => agent(p, { phase: p }))`)
  const [{ runId }] = await me.json('runs')
  const { stdout } = await me.rondo('show', runId)
  expect(stdout).toMatch(/2,970 more phases +2,970 agents/)
  expect(stdout.split('\n').length).toBeLessThan(80)
})

test('pruning takes only old, finished runs unless told otherwise, with their results and transcripts', async () => {
  const me = await user({ 'good.js': `return agent('one')`, 'bad.js': `await agent('two'); throw 1` })
  const [good, bad] = [await me.json('run', 'good.js'), await me.json('run', 'bad.js')]
  const saved = join(me.home, 'results', `${good.runId}.json`)
  mkdirSync(join(saved, '..'))
  writeFileSync(saved, '1')
  const pruned = async (...flags) => (await me.json('prune', ...flags)).map(({ runId }) => runId)
  const transcripts = () =>
    readdirSync(join(me.home, 'sessions'), { recursive: true }).filter(path => path.endsWith('.jsonl'))

  expect(await pruned()).toEqual([])
  expect(await pruned('--older-than', '0', '--unfinished', '--dry-run')).toHaveLength(2)
  expect(await pruned('--older-than', '0')).toEqual([good.runId])
  expect([existsSync(saved), transcripts()]).toEqual([
    false,
    [expect.stringContaining(me.store.read(bad.runId).calls[0].childId)],
  ])
  expect(await pruned(bad.runId.slice(0, 8))).toEqual([bad.runId])
  expect([me.store.list(), transcripts()]).toEqual([[], []])
})
