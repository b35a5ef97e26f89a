import { META, never, scratch, textResult } from '@rondo/testkit'
import { WorkflowError } from '@rondo/workflow'
import { expect, test } from 'vitest'

/** Provides the smallest library: these scripts by name, and one profile for every child. */
function provideLibrary({ ctx }, scripts, profile = {}) {
  const workflow = name => {
    if (!scripts[name]) throw new WorkflowError(`No ${name}`, 'INVALID_ARGUMENT')
    return { meta: { name, description: name }, script: scripts[name] }
  }
  ctx.provide('workflowLibrary', { forRun: () => ({ workflow, child: () => profile, definition: () => undefined }) })
}

export default mount => {
  test('a saved workflow has its own args, meta and phase, and shares the run’s cap', async () => {
    const host = await mount()
    provideLibrary(host, { inner: `phase('Work'); const log = meta.name; return log + await agent(args.text)` })
    const script = `phase('Outer'); return [await pipeline(['a', 'b'], text => workflow('inner', { text })), await agent(args)]`
    expect(await host.value(script, { args: 'c' })).toEqual([['innera', 'innerb'], 'c'])
    expect(host.seen('agent-start').map(agent => agent.phase)).toEqual(['inner: Work', 'inner: Work', 'Outer'])
    expect((await host.fails(script, { args: 'c', maxTotalAgents: 1 })).errorCode).toBe('AGENT_CAP')
  })

  test('a cycle, too deep a nest, an unknown name and a throw inside each say where', async () => {
    const host = await mount()
    const chain = Object.fromEntries([1, 2, 3, 4, 5].map(n => [`d${n}`, `await workflow('d${n + 1}')`]))
    provideLibrary(host, { a: `await workflow('b')`, b: `await workflow('a')`, typo: `\nnull.x`, ...chain })
    const errorOf = async name => (await host.fails(`await workflow('${name}')`)).error
    expect(await errorOf('a')).toBe('workflow() cannot form a cycle: a → b → a. (workflow "b", line 1)')
    expect(await errorOf('d1')).toContain('nests at most 5 deep')
    expect(await errorOf('missing')).toBe('No missing (script line 1)')
    expect(await errorOf('typo')).toMatch(/^TypeError.*\(workflow "typo", line 2\)$/)
  })

  test('a resume keeps a saved workflow as it was, and a fork takes its edit', async () => {
    const host = await mount({ journal: scratch() })
    const scripts = { inner: `return await agent('a') + 1` }
    provideLibrary(host, scripts)
    const run = host.start(`return workflow('inner')`)
    await host.ends(run, 'completed')
    scripts.inner = `return await agent('a') + 2`
    const resume = { runId: run.id }
    expect(await host.run(`return workflow('inner')`, { resume })).toMatchObject({ value: 'a1', agentsStarted: 0 })
    expect(host.seen('log')).toEqual([expect.stringContaining('"inner" has been edited')])
    expect(await host.run(`return workflow('inner') // again`, { resume })).toMatchObject({
      value: 'a2',
      agentsStarted: 0,
    })
  })

  test('a profile’s model and instructions reach the child, and a restriction that cannot is refused', async () => {
    const host = await mount({ capabilities: { toolFilter: false } })
    const profile = { provider: 'p', model: 'm', instructions: 'Be brief.' }
    provideLibrary(host, {}, profile)
    expect(await host.value(`return agent('task', { agentType: 'any' })`)).toBe('Be brief.\n\nYour task:\ntask')
    expect(host.children.all[0].request.agentOptions).toEqual({ provider: 'p', model: 'm' })
    profile.tools = []
    expect((await host.fails(`await agent('task', { agentType: 'any' })`)).errorCode).toBe('UNSUPPORTED_OPTION')
  })

  test('meta.args is checked before a run exists', async () => {
    const host = await mount({ reply: never })
    const meta = { ...META, args: { type: 'object', properties: { n: { type: 'integer' } } } }
    expect(() => host.start(`await agent('a')`, { meta, args: { n: 'x' } })).toThrow(/args\/n must be integer/)
    expect(host.events).toEqual([])
    await host.completes('', { meta })
  })

  test('a prompt with a missing value or an object in it gets one warning, with its line', async () => {
    const host = await mount({ reply: child => textResult(child.prompt === 'error' ? 'x is undefined' : '') })
    await host.completes(
      `await pipeline([{}, {}], item =>\n agent('Review ' + item.file + ' now'),\n (_, item) => agent('See ' + item))`,
    )
    expect(host.seen('log')).toEqual([
      expect.stringContaining('line 2 contains "undefined"'),
      expect.stringContaining('line 3 contains "[object Object]"'),
    ])
    await host.completes(`await agent('Find undefined behaviour'); await agent('Fix: ' + await agent('error'))`)
    expect(host.seen('log')).toHaveLength(2)
  })
}
