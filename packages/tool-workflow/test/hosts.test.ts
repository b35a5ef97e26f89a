// The tool in the arrangements that dsh has: on its own engine, and with rows that belong to one agent's preset.
import * as toolBash from '@deepseek-ai/dsh-tool-bash'
import DshEngine from '@deepseek-ai/dsh-workflow-worker-thread'
import { callTool, META, until } from '@rondo/testkit'
import Engine from '@rondo/workflow-worker-thread'
import Worktrees from '@rondo/workspace'
import { describe, expect, test, vi } from 'vitest'
import * as toolWorkflow from '../src/index.ts'
import { start } from './harness.ts'

describe("on dsh's own engine", () => {
  async function onDshEngine() {
    const host = await start({ rows: { 'jobs-local': {}, 'tool-jobs': {} } })
    await host.fiber.dispose()
    await host.ctx.plugin(DshEngine, {})
    await host.plugin.await()
    return host
  }

  test('a run gives its value and its records, and an error has its code', async () => {
    const { call, records } = await onDshEngine()
    const { text, value } = await call(`return agent('hello')`)
    expect(text).toBe('workflow "case" completed (1 agent).\nReturn value:\n"hello"')
    expect(value.failures).toEqual([])
    expect(records().map(({ type }) => type)).toEqual(['run-start', 'agent-start', 'agent-end', 'run-end'])
    expect((await call('return (')).error.info.code).toBe('SCRIPT_PARSE')
    expect((await call(`throw new Error('broken')`)).text).toMatch(/failed \(0 agents\)[^]*broken/)
  })

  test('an abort cancels the run and its children, and so does the end of its job', async () => {
    const { ctx, call, execute, records, parent } = await onDshEngine()
    // With the signal kept from the engine, only `run.cancel()` can end the run.
    const begin = ctx.workflowEngine.start.bind(ctx.workflowEngine)
    vi.spyOn(ctx.workflowEngine, 'start').mockImplementation(request => begin({ ...request, signal: undefined }))
    const abort = new AbortController()
    const result = call(`await agent('hang')`, { signal: abort.signal })
    await until(() => records().length === 2)
    abort.abort()
    expect((await result).text).toContain('was cancelled')
    expect(records().slice(2)).toMatchObject([{ outcome: 'cancelled' }, { stopReason: 'cancelled' }])

    const { value } = await execute('workflow', { meta: META, script: `await agent('hang')`, run_in_background: true })
    await until(() => records().length === 6)
    expect((await execute('job_output', { job_id: value.jobId })).text).toContain('"case" is running.')
    await execute('job_kill', { job_id: value.jobId })
    expect((await execute('job_output', { job_id: value.jobId, wait: true })).text).toContain('status: killed')
    expect(ctx.agents.list()).toEqual([parent])
  })
})

test("a run is on the engine of the tool's own preset", async () => {
  const { ctx, call, execute } = await start()
  const preset = ctx.isolate('workflowEngine')
  await preset.plugin(Engine, { maxTotalAgents: 1 })
  await preset.plugin(toolWorkflow, { toolName: 'capped' })
  const script = `await agent('a'); await agent('b')`
  expect((await execute('capped', { meta: META, script })).error.info.code).toBe('AGENT_CAP')
  expect((await call(script)).value.agentsStarted).toBe(2)
})

test("isolated children are checked in dsh's shell, and the result names their branches and kept files", async () => {
  const work = callTool('bash', { command: 'touch made ignored', description: 'Work' })
  const { ctx, call } = await start({ model: ({ last }) => (last.text.includes('not accepted') ? work : 'Done.') })
  await ctx.plugin(Worktrees, {})
  const { text, value } = await call(`await exec('git init -q && echo ignored > .gitignore')
    await agent('Go', { isolation: 'worktree', check: 'test -e made' })
    return (await checkMerged('test -e made && false')).outcome`)
  expect(text).toMatch(/failed when merged\): made\n.*rondo apply [^]*\(Go\): ignored\n[^]*failed with exit code 1/)
  expect(value.branches).toMatchObject([{ files: ['made'], check: 'failed-merged' }])
})

test("a command is checked in a worktree when the shell tool belongs to the agent's preset", async () => {
  const { ctx, call, parent } = await start()
  await ctx.plugin(Worktrees, {})
  await Promise.all([...ctx.registry.get(toolBash).fibers].map(fiber => fiber.dispose()))
  await parent.ctx.plugin(toolBash, {})
  expect(ctx.tools.get('bash')).toBeUndefined()
  const { value } = await call(`await exec('git init -q && touch made'); return checkMerged('test -e made && exit 3')`)
  expect(value.result.outcome).toBe('failed with exit code 3')
})
