import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { META, scratch } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { child, start } from './harness.ts'

const journaled = options => start({ journal: scratch(), ...options })
/** The arguments that a result tells the model to call with. */
const advised = text => JSON.parse(/with (\{"resume".*?\})/.exec(text)[1])
const asked = host => host.model.requests.map(({ prompt }) => prompt)

test('a failed run gives its id and what had finished, and a corrected script pays only for the rest', async () => {
  const host = await journaled()
  const script = ending => `const a = await agent(args.word, { label: 'first' }); return ${ending}`
  const { text } = await host.execute('workflow', { meta: META, script: script('typo'), args: { word: 'one' } })
  expect(text).toContain(`Run ${host.events[0].info.id} has kept 1 finished call: first.`)

  const resumed = await host.execute('workflow', { ...advised(text), script: script(`[a, await agent('two')]`) })
  expect(resumed.text).toContain('workflow "case" completed (1 agent, and 1 reused).')
  expect(resumed.value.result).toEqual(['one', 'two'])
  // The old id leads to the fork, which has nothing left to do.
  expect((await host.execute('workflow', advised(text))).value.runId).toBe(resumed.value.runId)
  expect(asked(host)).toEqual(['one', 'two'])
})

test('a partial run says how to retry what failed, before its value', async () => {
  let mended = false
  const host = await journaled({ model: request => (mended ? 'mended' : child(request)) })
  const { text } = await host.call(`return [await agent('ok'), await agent('fail')]`)
  expect(text).toMatch(/"retryFailed":true.*\nReturn value:/)
  mended = true
  expect((await host.execute('workflow', advised(text))).value.result).toEqual(['ok', 'mended'])
})

test('a fork that the tool makes is the one that the service makes for a program', async () => {
  const host = await journaled()
  const script = ending => `export const meta = { name: 'n', description: 'd' }
    return [await agent(args.word), await agent('fail'), ${ending}, undefined]`
  const first = async () => (await host.execute('workflow', { script: script('1'), args: { word: 'one' } })).value.runId
  const changes = { script: script(`await agent('two')`), retryFailed: true }
  const { runs } = host.ctx
  const [a, b] = [await first(), await first()]
  const { value } = await host.execute('workflow', { resume: a, ...changes })
  const result = await (await runs.resume(b, changes, { ctx: host.ctx, parent: host.parent })).result

  expect(value).toMatchObject({ result: ['one', null, 'two', null], agentsStarted: 2, agentsReused: 1 })
  expect(result).toMatchObject({ value: value.result, agentsStarted: 2, agentsReused: 1, failures: value.failures })
  const shape = id => {
    const { header, summary, calls } = runs.readLatest(id)
    const { meta, script, args, lenient, sessionId } = header
    const work = calls.map(({ label, state, reused }) => [label, state, reused])
    return { meta, script, args, lenient, sessionId, work, status: summary.status, forked: summary.parent === id }
  }
  expect(shape(a)).toEqual({ ...shape(b), forked: true })
})

test('"latest" finds a run whose id was never seen, and each life has records of its own', async () => {
  const host = await journaled()
  const { runId } = (await host.call(`return agent('ok')`)).value
  expect((await host.execute('workflow', { resume: 'latest', script: '', name: '' })).value).toMatchObject({
    runId,
    result: 'ok',
  })
  const starts = host.records().filter(({ type }) => type === 'run-start')
  expect(starts.map(record => record.runId)).toEqual([runId, `${runId}.2`])
})

test("another session's run cannot be told from one that does not exist", async () => {
  const host = await journaled()
  const { runId } = (await host.call(`return agent('ok')`)).value
  const agent = await host.createAgent()
  for (const resume of [runId, runId.slice(0, 1), 'latest', 'unknown']) {
    const { text } = await host.execute('workflow', { resume }, { agent })
    expect(text).toBe(`Error: This session has no workflow run "${resume}".`)
  }
})

test('a model cannot get past a budget by resuming, forking or naming another', async () => {
  const host = await journaled({
    model: () => ({ text: 'ok', usage: { input: 50_000, output: 1 } }),
    config: { budgetTokens: 50_000 },
  })
  const script = `await agent('one'); await agent('two')`
  expect((await host.call(script)).text).toMatch(/stopped \(1 agent\)[^]*Only the user can raise the budget/)
  for (const more of [{}, { script: `${script}; return 1` }, { budget: null }, { budget: 1e9 }]) {
    expect((await host.execute('workflow', { resume: 'latest', ...more })).isError).toBe(true)
  }
  expect(asked(host)).toEqual(['one'])
})

test('without a journal, nothing is said of resuming and a resume is refused', async () => {
  const host = await start()
  expect((await host.call('throw 1')).text).not.toContain('resume')
  expect((await host.execute('workflow', { resume: 'latest' })).text).toContain('keeps no journal')
})

test.for([
  ['agrees', async () => ({ answers: [{ id: 'spend', selected: ['Go on'] }] }), 'completed (3 agents)'],
  ['types yes', async () => ({ answers: [{ id: 'spend', selected: [], custom: ' Yes.' }] }), 'completed (3 agents)'],
  [
    'types something else',
    async () => ({ answers: [{ id: 'spend', selected: [], custom: 'yes, if free' }] }),
    'not approved',
  ],
  ['declines', async () => ({ answers: [{ id: 'spend', selected: ['Stop'] }] }), 'spending was not approved'],
  ['has walked away', () => new Promise(() => undefined), 'completed (3 agents)', 20],
  ['is not there', undefined, 'completed (3 agents)'],
])('a large run asks first, and the person %s', async ([, ask, ending, confirmWaitMs]) => {
  const host = await start({ rows: { 'user-questions': {} }, config: { confirmAboveTokens: 1, confirmWaitMs } })
  if (ask) host.ctx.userQuestions.registerProvider({ ask })
  expect((await host.call(`await agent('a'); await Promise.all([agent('b'), agent('c')])`)).text).toContain(ending)
  expect(host.seen('log').some(text => text.includes('Nobody answered'))).toBe(!ask || confirmWaitMs > 0)
})

test('if files have changed, a model is given both ways on, and a person who is there is asked', async () => {
  const host = await journaled({ rows: { 'user-questions': {} } })
  const edit = text => writeFileSync(join(host.cwd, 'code'), text)
  const resume = more => host.execute('workflow', { resume: 'latest', ...more })
  edit('one')
  await host.call(`return (await exec('cat code')).stdout`)
  edit('two')
  expect((await resume()).text).toMatch(/Changed: code\n[^]*"recheck": true[^]*"keep": true/)
  const kept = await resume({ keep: true })
  expect(kept.value).toMatchObject({ result: 'one', stale: { files: ['code'] } })
  expect(kept.text).toContain('This result may be stale')
  expect((await host.execute('workflow', advised(kept.text))).value.result).toBe('two')

  edit('three')
  host.ctx.userQuestions.registerProvider({ ask: async () => ({ answers: [{ id: 'choice', selected: ['Recheck'] }] }) })
  expect((await resume()).value.result).toBe('three')
})
