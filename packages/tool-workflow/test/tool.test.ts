import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { callTool, META, OUTSIDE_TEMP, scratch, until } from '@rondo/testkit'
import { describe, expect, test, vi } from 'vitest'
import { DESCRIPTION } from '../src/guide.ts'
import { Config } from '../src/index.ts'
import { start } from './harness.ts'

describe('the result', () => {
  test('is canonical, and rendered as a headline and pretty JSON', async () => {
    const { execute, events } = await start()
    const script = 'return { said: await agent(args.word) }'
    const { value, text } = await execute('workflow', { meta: META, script, args: { word: 'hello' } })
    expect(text).toBe('workflow "case" completed (1 agent).\nReturn value:\n{\n  "said": "hello"\n}')
    expect(value).toEqual({
      runId: events[0].info.id,
      name: 'case',
      agentsStarted: 1,
      result: { said: 'hello' },
      failures: [],
      usage: expect.objectContaining({ cacheReadTokens: 0 }),
    })
    expect(value.usage.inputTokens).toBeGreaterThan(0)
  })

  test('has the count and causes of failures in its first line, even if the script filtered them out', async () => {
    const { call } = await start()
    const { text, value } = await call(`
      const all = await parallel(['fail', 'ok', 'fail'].map((task, i) => () => agent(task, { label: 'task' + i })))
      return all.filter(Boolean)`)
    const [first, ...rest] = text.split('\n')
    expect(first).toMatch(/^workflow "case" completed \(3 agents\) with 2 failures: 2 × agent failed at line 2: .+/)
    expect(rest.join('\n')).toMatch(/^Failures:\n- task[02], task[02]: .+\nReturn value:\n\[\n {2}"ok"\n\]$/)
    expect(value.failures).toHaveLength(2)
  })

  test('of a failed run is an error with the code, the reason and what was lost before', async () => {
    const { call } = await start()
    const result = await call(`await agent('fail', { label: 'first' }); await agent('ok', { colour: 'red' })`)
    expect(result.error.info.code).toBe('UNSUPPORTED_OPTION')
    expect(result.text).toMatch(
      /failed \(1 agent\) with 1 failure.*\nUNSUPPORTED_OPTION: .*colour.*\nFailures:\n- first:/,
    )
    expect(result.value).toBeUndefined()
  })
})

test('the defaults are those of the contract', () => {
  expect(Config({})).toMatchObject({ toolName: 'workflow', maxResultChars: 50_000 })
})

test('a model chooses neither the route, the cap nor the kind of its run', async () => {
  const { execute } = await start()
  const more = { subagentProvider: 'missing', maxTotalAgents: 1, kind: 'ralph' }
  const { value } = await execute('workflow', {
    meta: META,
    script: `return await agent('a') + await agent('b')`,
    ...more,
  })
  expect(value.result).toBe('ab')
})

describe('a long result', () => {
  const ROWS = 'return Array.from({ length: 3000 }, (_, i) => "row " + i)'

  test('is cut, and saved whole to a private file that the read and shell tools can open', async () => {
    const { call, execute } = await start({
      tool: { maxResultChars: 100 },
      home: join(scratch({}, OUTSIDE_TEMP), 'new home'),
    })
    const { text, value } = await call(ROWS)
    const { path } = value.saved
    const json = JSON.stringify(value.result, null, 2)
    expect(value.result).toHaveLength(3000)
    expect(text).toContain(`Return value:\n${json.slice(0, 100)}\n[Truncated: 100 characters of 40,892.`)
    expect(text).toContain(path)
    expect(readFileSync(path, 'utf8')).toBe(json)
    expect([path, dirname(path)].map(file => statSync(file).mode & 0o777)).toEqual([0o600, 0o700])
    expect((await execute('read', { file_path: path, offset: 3000 })).text).toContain('row 2999')
    expect((await execute('bash', { command: `tail -n 2 '${path}'`, description: 'Tail' })).text).toContain('row 2999')
  })

  test('that is text keeps its lines, so that the read tool reaches its end', async () => {
    const { call, execute } = await start({ tool: { maxResultChars: 100 } })
    const { value } = await call(`${ROWS}.join('\\n')`)
    expect((await execute('read', { file_path: value.saved.path, offset: 3000 })).text).toContain('row 2999')
  })

  test('that cannot be saved says so, and is still a success', async () => {
    const { call, ctx } = await start({ tool: { maxResultChars: 100 } })
    writeFileSync(join(ctx.runs.environment.rondoHome, 'results'), '')
    const { text, isError } = await call(ROWS)
    expect(isError).toBe(false)
    expect(text).toMatch(/The rest could not be saved: EEXIST/)
  })

  test('is one that is over the limit, and is never cut inside a character', async () => {
    const { call } = await start({ tool: { maxResultChars: 4 } })
    expect((await call('return "ab"')).value.saved).toBeUndefined()
    expect((await call('return "ab😀"')).text.isWellFormed()).toBe(true)
  })
})

test('bad arguments start and record nothing, and the result has the code', async () => {
  const { execute, events, records } = await start()
  for (const [args, code, message] of [
    [{ meta: META }, 'INVALID_ARGUMENT', /script/],
    [{ script: 'return 1' }, 'INVALID_ARGUMENT', /both meta and script/],
    [{ meta: META, script: '', retryFailed: true }, 'INVALID_ARGUMENT', /needs resume/],
    [{ meta: { name: 'x' }, script: '' }, 'INVALID_ARGS', /description/],
    [{ meta: { ...META, name: ' ' }, script: '' }, 'META_INVALID', /meta\.name: must not be empty/],
    [{ name: 'review' }, 'UNSUPPORTED_OPTION', /no saved workflows/],
    [{ meta: META, script: '\nreturn (' }, 'SCRIPT_PARSE', /line 2, column 9/],
  ]) {
    expect(await execute('workflow', args)).toMatchObject({
      error: { info: { code } },
      text: expect.stringMatching(message),
    })
  }
  expect([...events, ...records()]).toEqual([])
})

test('no child outlives the call, however the script ends', async () => {
  const { ctx, call, parent, seen } = await start()
  for (const script of [`return agent('ok')`, `await agent('ok'); throw 1`, `agent('hang'); await agent('ok')`]) {
    await call(script)
    expect(ctx.agents.list()).toEqual([parent])
  }
  expect(seen('agent-start')).toHaveLength(4)
})

test('the policy and the tool reach the parent under the configured name, and not its children', async () => {
  const model = ({ prompt, exchanges }) =>
    prompt === 'go' && exchanges.length === 0 ? callTool('fan_out', { meta: META, script: `return agent('x')` }) : 'ok'
  const host = await start({ model, tool: { toolName: 'fan_out' } })
  await host.say('go')
  const [parent, ofChild] = host.model.requests
  expect(parent.tools).toContain('fan_out')
  expect(parent.system).toMatch(/The fan_out tool .* explicitly asked/)
  expect(ofChild.prompt).toBe('x')
  expect([ofChild.system, ...ofChild.tools].join()).not.toContain('fan_out')

  await host.plugin.dispose()
  await host.say('again')
  expect([host.model.requests.at(-1).system, ...host.model.requests.at(-1).tools].join()).not.toContain('fan_out')
})

test('the example in the description runs', async () => {
  const model = ({ prompt, tools }) =>
    tools.includes('structured_output')
      ? callTool('structured_output', { bugs: prompt.includes('a.js') ? ['off by one'] : [] })
      : 'It holds.'
  const { call } = await start({ model, cwd: scratch({ 'src/a.js': '', 'src/b.js': '' }) })
  await call(`await exec('git init && git add .')`)
  expect((await call(DESCRIPTION.split('Example:')[1])).value.result).toEqual([
    { file: 'src/a.js', verdicts: ['It holds.'] },
    { file: 'src/b.js', verdicts: [] },
  ])
})

describe('the session', () => {
  const TWO = `phase('One'); await agent('ok', { label: 'a' }); await agent('fail', { label: 'b', phase: 'Two' })`

  test('gets the start and end of the run and of each child', async () => {
    const { call, records, seen } = await start()
    const { runId } = (await call(TWO)).value
    const [a, b] = seen('agent-start').map(({ childId }) => childId)
    expect(records()).toEqual([
      { type: 'run-start', runId, name: 'case' },
      { type: 'agent-start', runId, seq: 1, label: 'a', phase: 'One', childId: a },
      { type: 'agent-end', runId, seq: 1, outcome: 'completed' },
      { type: 'agent-start', runId, seq: 2, label: 'b', phase: 'Two', childId: b },
      { type: 'agent-end', runId, seq: 2, outcome: 'failed' },
      { type: 'run-end', runId, stopReason: 'completed' },
    ])
  })

  test('gets whole records of a cancelled run, though the tool was unloaded meanwhile', async () => {
    const { call, records, plugin } = await start()
    const abort = new AbortController()
    const result = call(`await agent('hang')`, { signal: abort.signal })
    await until(() => records().length === 2)
    await plugin.dispose()
    abort.abort()
    expect((await result).text).toContain('workflow "case" was cancelled (1 agent)')
    expect(records().slice(2)).toMatchObject([{ outcome: 'cancelled' }, { stopReason: 'cancelled' }])
  })

  test('gets the end of a run only once the run has been disposed of', async () => {
    const { ctx, call, records } = await start()
    const [disposing, disposed] = [Promise.withResolvers(), Promise.withResolvers()]
    const begin = ctx.workflowEngine.start.bind(ctx.workflowEngine)
    vi.spyOn(ctx.workflowEngine, 'start').mockImplementation(request => {
      const run = begin(request)
      const dispose = () =>
        run
          .dispose()
          .then(disposing.resolve)
          .then(() => disposed.promise)
      return { id: run.id, meta: run.meta, result: run.result, cancel: reason => run.cancel(reason), dispose }
    })
    const result = call('return 1')
    await disposing.promise
    expect(records()).toMatchObject([{ type: 'run-start' }])
    disposed.resolve()
    await result
    expect(records().at(-1).type).toBe('run-end')
  })

  test('gets nothing of other runs, or of a call that another tool made', async () => {
    const { call, records, run } = await start()
    const [own] = await Promise.all([call(TWO), run(TWO), call(TWO, { parent: Symbol('outer call') })])
    expect(records().map(({ runId }) => runId)).toEqual(Array(6).fill(own.value.runId))
  })

  test.for([0, 2, 5])('keeps a prefix when append %i fails, and the run goes on', async failing => {
    const { call, records, parent } = await start()
    const append = parent.session.append.bind(parent.session)
    let appends = 0
    vi.spyOn(parent.session, 'append').mockImplementation((...record) => {
      if (appends++ === failing) throw new Error('refused')
      return append(...record)
    })
    expect((await call(TWO)).value.agentsStarted).toBe(2)
    expect(records()).toHaveLength(failing)
  })

  test('stays well formed when an engine repeats, omits or delays events', async () => {
    const { ctx, call, records } = await start()
    const abort = new AbortController()
    const result = call(`await agent('hang')`, { signal: abort.signal })
    const { runId: id } = await until(() => records()[1])
    const publish = (type, seq) =>
      ctx.emit(`workflow/${type}`, { id }, { seq, label: 'x', childId: 'x', outcome: 'failed' })
    publish('agent-start', 1)
    publish('agent-end', 7)
    publish('agent-start', 8)
    abort.abort()
    await result
    publish('agent-end', 8)
    expect(
      records()
        .map(({ type, seq = '' }) => type + seq)
        .join(),
    ).toBe('run-start,agent-start1,agent-start8,agent-end1,agent-end8,run-end')
  })
})
