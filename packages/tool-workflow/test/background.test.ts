import { callTool, META, scratch, until } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { child, start } from './harness.ts'

const rows = { 'jobs-local': {}, 'tool-jobs': {} }
const inBackground = script => ({ meta: META, script, run_in_background: true })

test('a background run outlives its call, shows progress and then gives its result', async () => {
  const gate = Promise.withResolvers()
  const host = await start({ rows, model: ({ prompt }) => (prompt === 'slow' ? gate.promise : prompt) })
  const abort = new AbortController()
  const script = `phase('Work'); log('Begun'); return [await agent('quick'), await agent('slow')]`
  const { value } = await host.execute('workflow', inBackground(script), { signal: abort.signal })
  abort.abort()
  const read = async wait => (await host.execute('job_output', { job_id: value.jobId, wait })).text

  await until(() => host.seen('agent-start').length === 2)
  expect(await read(false)).toMatch(
    /running\. Agents: 1 running, 1 finished, 0 failed.*\nPhase: Work\nLatest message: Begun/,
  )
  gate.resolve('at last')
  expect(await read(true)).toMatch(/^workflow "case" completed \(2 agents\)[^]*"at last"[^]*status: completed/)
  expect(await read(false)).toContain('"at last"')
  expect(host.records().at(-1)).toEqual({ type: 'run-end', runId: value.runId, stopReason: 'completed' })
})

test('a killed job leaves no child, and says how to resume', async () => {
  const host = await start({ rows, journal: scratch() })
  const { jobId, runId } = (await host.execute('workflow', inBackground(`await agent('ok'); await agent('hang')`)))
    .value
  await until(() => host.seen('agent-start').length === 2)
  await host.execute('job_kill', { job_id: jobId })
  const { text } = await host.execute('job_output', { job_id: jobId, wait: true })
  expect(text).toMatch(new RegExp(`was cancelled[^]*"resume":"${runId}"[^]*status: killed`))
  expect(host.ctx.agents.list()).toEqual([host.parent])
})

test('headless dsh waits, and lets the model read every result, past the number of wakes that dsh allows', async () => {
  const results = []
  function model(request) {
    const { text } = request.last
    if (!request.tools.includes('workflow')) return child(request)
    const job = /background job (\S+)/.exec(text)?.[1]
    if (job) return callTool('job_output', { job_id: job })
    if (text.includes('running in the background')) return 'Waiting.'
    if (text.includes('Return value')) results.push(/"(n\d)"/.exec(text)[1])
    return results.length < 5 ? callTool('workflow', inBackground(`return agent('n${results.length}')`)) : 'Done.'
  }
  const host = await start({ rows, model })
  host.ctx.provide('headlessStartup', {})
  await host.say('go')
  expect(results).toEqual(['n0', 'n1', 'n2', 'n3', 'n4'])
})

test.for([
  [{}, 'return 1', /no background jobs/],
  [rows, 'return (', /line 1/],
])('a run that cannot go to the background starts nothing: %#', async ([rows, script, message]) => {
  const host = await start({ rows })
  expect((await host.execute('workflow', inBackground(script))).text).toMatch(message)
  expect([...host.events, ...(host.ctx.get('jobs')?.list(host.parent) ?? [])]).toEqual([])
})
