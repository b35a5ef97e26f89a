import { readFileSync, writeFileSync } from 'node:fs'
import { callTool, scratch, sleep } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { journaled } from './harness.ts'

/**
 * Real children that do as their prompt's first word says: `fix` writes a file, `test` runs a command that writes none,
 * and any other only answers. Those named in `failing` fail, and those in `slow` take their time.
 */
async function start() {
  const [failing, slow] = [new Set(), new Set()]
  let answers = 0
  const model = async ({ prompt, exchanges }) => {
    if (failing.has(prompt)) return { status: 400 }
    if (exchanges.length > 0) return exchanges[0].result
    if (slow.has(prompt)) await sleep(400)
    const command = { fix: `echo ${prompt} | tee -a code`, test: 'cat code' }[prompt.split(' ')[0]]
    return command ? callTool('bash', { command, description: 'Work' }) : `${prompt} #${++answers}`
  }
  return { ...(await journaled({ model, cwd: scratch({ code: '' }) })), failing, slow }
}

test('retrying 2 of 8 reviewers starts those 2 and the calls that depend on them', async () => {
  const host = await start()
  const script = `const reviews = await parallel(Array.from({ length: 8 }, (_, i) => () => agent('review ' + i)))
    const checks = await parallel(reviews.filter(Boolean).map(review => () => agent('check ' + review.split(' #')[0])))
    return agent('sum ' + checks.length)`
  host.failing.add('review 7').add('review 5')
  const first = await host.attempt(script)
  host.failing.clear()
  const fork = await host.resume(first, script, { retryFailed: true })
  expect(fork.started.toSorted()).toEqual(['check review 5', 'check review 7', 'review 5', 'review 7', 'sum 8'])
  expect(fork).toMatchObject({ agentsReused: 12, failures: [] })
  expect(host.store.list()).toMatchObject([
    { runId: fork.id, parent: first.id, status: 'completed', agents: { done: 5, reused: 12 } },
    { runId: first.id, fork: fork.id, status: 'partial' },
  ])
  expect((await host.resume(fork, script, { retryFailed: true })).id).toBe(fork.id)
})

test('the tests run again after a changed fix, and not after a changed reading', async () => {
  const host = await start()
  const script = (fix, read) =>
    `await agent('fix ${fix}'); await agent('read ${read}'); return [await agent('test it'), (await exec('cat code')).stdout]`
  const first = await host.attempt(script('a', 'x'))
  const reread = await host.resume(first, script('a', 'y'))
  expect([reread.started, reread.value]).toEqual([['read y'], first.value])
  const refixed = await host.resume(reread, script('b', 'y'))
  expect(refixed.started).toEqual(['fix b', 'read y', 'test it'])
  expect(refixed.value).toEqual(Array(2).fill('fix a\nfix b\n'))
})

test('a child that ran a command and changed nothing does not make what follows stale', async () => {
  const host = await start()
  const first = await host.attempt(`await agent('test one'); await agent('read on')`)
  expect((await host.resume(first, `await agent('test two'); await agent('read on')`)).started).toEqual(['test two'])
})

test('a check behind a barrier runs again when a retried fix is behind it, whichever outcome comes last', async () => {
  const host = await start()
  const script = `await Promise.all([agent('read a').then(() => agent('read b')), agent('fix c')]); return agent('test all')`
  host.failing.add('fix c').add('read a')
  host.slow.add('read b')
  const first = await host.attempt(script)
  host.failing.clear()
  const fork = await host.resume(first, script, { retryFailed: true })
  expect(fork.value).toBe('fix c\n')
})

test('retrying one item of a pipeline that edits files leaves the other items alone', async () => {
  const host = await start()
  const script = `await pipeline([1, 2, 3], n => agent('fix ' + n), (_, n) => agent('test ' + n))`
  host.failing.add('fix 2')
  const first = await host.attempt(script)
  host.failing.clear()
  expect((await host.resume(first, script, { retryFailed: true })).started).toEqual(['fix 2', 'test 2'])
})

test('a late typo costs nothing, and nor does an early one made while mending it', async () => {
  const host = await start()
  const work = `await agent('fix a', { label: 'one' }); const b = await agent('read ' + Date.now() + Math.random());`
  const first = await host.attempt(`${work} return b.lenght.x`)
  const second = await host.resume(first, `oops; ${work} return b`)
  const third = await host.resume(second, `phase('New'); ${work.replace('one', 'renamed')} return b`)
  expect([first, second, third].map(attempt => [attempt.stopReason, attempt.started.length])).toEqual([
    ['error', 2],
    ['error', 0],
    ['completed', 0],
  ])
  expect(third.usage).toEqual(first.usage)
})

test('a retry keeps identical prompts apart', async () => {
  let calls = 0
  const host = await journaled({
    model: () => (++calls === 2 ? { status: 400 } : `#${calls}`),
    config: { maxConcurrentAgents: 1 },
  })
  const script = `return parallel([1, 2, 3].map(() => () => agent('vote')))`
  const first = await host.attempt(script)
  expect(first.value).toEqual(['#1', null, '#3'])
  expect((await host.resume(first, script, { retryFailed: true })).value).toEqual(['#1', '#4', '#3'])
})

test('a fork that crashed at any record resumes without its parent and without a repeat', async () => {
  const host = await start()
  const script = first =>
    `await agent('read ${first}'); return pipeline([1, 2], n => agent('read ' + n), text => agent('check ' + text))`
  const parent = await host.attempt(script('old'))
  const fork = await host.resume(parent, script('new'))
  host.store.holdForRemoval(parent.id).remove()
  const lines = readFileSync(host.file(fork.id), 'utf8').split(/(?<=\n)/)
  for (let kept = lines.findIndex(line => line.includes('"open"')); kept <= lines.length; kept++) {
    writeFileSync(host.file(fork.id), lines.slice(0, kept).join(''))
    const finished = host.records(fork.id).some(record => record.type === 'outcome')
    expect(await host.resume(fork, script('new'))).toMatchObject({
      id: fork.id,
      value: parent.value,
      started: finished ? [] : ['read new'],
    })
  }
})

test('after an edited call that changes nothing, a shared queue and a race go as they went', async () => {
  const host = await start()
  const script = first => `await agent('read ${first}')
    const queue = [1, 2, 3, 4]
    await parallel([0, 1].map(() => async () => { for (let n; (n = queue.shift()); ) await agent('fix ' + n) }))
    const rivals = [agent('read slow'), agent('read quick')]
    const [winner, before] = [await Promise.race(rivals), Date.now()]
    await Promise.all(rivals)
    return [await agent('read ' + winner), Date.now() >= before, budget.total]`
  host.slow.add('fix 1').add('read slow')
  const first = await host.attempt(script('x'), { budget: 1e6 })
  const fork = await host.resume(first, script('y'), { budget: 5e6 })
  expect([fork.started, fork.value]).toEqual([['read y'], first.value.with(2, 5e6)])
})

test('in a fork, the clock and the spending never go back', async () => {
  const host = await start()
  const script = first => `await agent('read ${first}'); const [at, spent] = [Date.now(), budget.spent()]
    await agent('read on'); return [Date.now() - at, budget.spent() - spent]`
  expect((await host.resume(await host.attempt(script('x')), script('y'))).value).toEqual([0, 0])
})

test('a call that timed out is made again when its timeout is edited, and not before', async () => {
  const host = await start()
  const script = (ms, rest = '') => `return agent('read slow', { timeoutMs: ${ms} }) ${rest}`
  host.slow.add('read slow')
  const first = await host.attempt(script(50))
  expect(await host.resume(first, script(50, '// edited'))).toMatchObject({ value: null, started: [] })
  expect((await host.resume(first, script(60_000))).value).toMatch(/^read slow/)
})
