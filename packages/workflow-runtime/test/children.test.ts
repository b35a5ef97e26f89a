import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { defineTool } from '@deepseek-ai/dsh-tools'
import { orchestrator } from '@rondo/dsh-host/tool-access'
import { callTool, ENGINES, scratch, startLeanHost } from '@rondo/testkit'
import { expect, test } from 'vitest'

const bash = command => callTool('bash', { command, description: 'Run' })
const answer = args => callTool('structured_output', args)
const tool = (name, execute = async () => 'ran') =>
  defineTool({
    name,
    description: name,
    parameters: {},
    output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] },
    execute,
  })

/** A tool that delegates, as dsh's own subagent tool does. */
const delegate = ctx =>
  tool('delegate', async (_args, { agent, signal }) => {
    const run = await ctx.subagents.start('spawn', {
      parent: agent,
      signal,
      prompt: [{ type: 'text', text: 'grandchild' }],
    })
    const { output } = await run.result.finally(() => run.dispose())
    return output[0].text
  })

const SCORE = JSON.stringify({
  type: 'object',
  required: ['score'],
  properties: { score: { type: 'integer', minimum: 1 } },
})

test.each(ENGINES)('on %s, real children read and write the parent’s folder', async engine => {
  const host = await startLeanHost({
    engine,
    cwd: scratch({ 'a.txt': 'alpha', 'b.txt': 'beta' }),
    model: ({ prompt, exchanges }) => {
      if (exchanges.length === 0) return callTool('read', { file_path: `${prompt}.txt` })
      const content = /1: (\w+)/.exec(exchanges[0].result)[1].toUpperCase()
      return exchanges.length === 1 ? callTool('write', { file_path: `${prompt}.out`, content }) : content
    },
  })
  expect((await host.run(`return pipeline(['a', 'b'], name => agent(name))`)).value).toEqual(['ALPHA', 'BETA'])
  expect(readFileSync(join(host.cwd, 'b.out'), 'utf8')).toBe('BETA')
})

test.each(['deepseek', 'pi-ai'])(
  'with %s, usage adds up a child and its descendants, cached tokens apart',
  async adapter => {
    const usage = { input: 100, cached: 30, output: 7 }
    const host = await startLeanHost({
      adapter,
      model: ({ prompt, exchanges }) =>
        prompt === 'child' && exchanges.length === 0
          ? { calls: [{ name: 'delegate', args: {} }], usage }
          : { text: 'ok', usage },
    })
    host.ctx.tools.register(delegate(host.ctx))
    const total = { inputTokens: 210, cacheReadTokens: 90, outputTokens: 21, cacheWriteTokens: 0 }
    expect((await host.run(`await agent('child')`)).usage).toMatchObject(total)
    expect(host.seen('agent-end')[0].usage).toMatchObject(total)
  },
)

test('prose and a violation that the host cannot see go back to the same child', async () => {
  const replies = ['It is three.', answer({ score: 0 }), answer({ score: 3 })]
  const host = await startLeanHost({ model: () => replies.shift() })
  expect(await host.run(`return agent('rate', { schema: ${SCORE} })`)).toMatchObject({
    value: { score: 3 },
    agentsStarted: 1,
    failures: [],
  })
  expect(host.model.requests.slice(1).map(request => request.last.text)).toEqual([
    expect.stringContaining('Now call structured_output'),
    expect.stringContaining('answer/score must be >= 1'),
  ])
})

test.each([
  [answer({ score: 0 }), 'answer/score must be >= 1'],
  [answer({ score: 'high' }), 'answer/score must be integer'],
  ['No.', 'in prose'],
])('a child that never gives a valid answer is stopped after five attempts (%#)', async (reply, reason) => {
  const host = await startLeanHost({ model: () => reply })
  const { value, failures } = await host.run(`return agent('rate', { schema: ${SCORE} })`)
  expect([value, host.model.requests.length]).toEqual([null, 5])
  expect(failures).toMatchObject([{ code: 'INVALID_ANSWER', reason: expect.stringContaining(reason) }])
})

test('a holder’s own rule is enforced like the schema', async () => {
  const host = await startLeanHost({ model: ({ exchanges }) => answer({ score: exchanges.length + 1 }) })
  const reviewAnswer = ({ score }) => (score % 2 ? 'the score must be even' : undefined)
  expect((await host.run(`return agent('rate', { schema: ${SCORE} })`, { reviewAnswer })).value).toEqual({ score: 2 })
})

test('a child that keeps running out of tokens fails for that, and not for its prose', async () => {
  const host = await startLeanHost({ model: () => ({ text: 'The sco', ending: 'length' }) })
  const { failures } = await host.run(`return agent('rate', { schema: ${SCORE} })`)
  expect([failures[0].code, host.model.requests.length]).toEqual(['MAX_TOKENS', 5])
})

test('children get no tool that starts runs, and none that their parent lacks', async () => {
  const host = await startLeanHost({
    model: ({ prompt, exchanges }) =>
      exchanges[0]?.result ?? callTool(prompt === 'child' ? 'delegate' : 'workflow', {}),
  })
  for (const each of [tool('workflow'), tool('create_goal'), orchestrator(tool('renamed')), delegate(host.ctx)]) {
    host.ctx.tools.register(each)
  }
  host.parent.ctx.tools.restrict({ deny: ['bash'] })
  const { value } = await host.run(`return agent('child')`)
  expect(host.model.requests[0].tools.toSorted()).toEqual(['delegate', 'edit', 'glob', 'grep', 'read', 'write'])
  expect(value).toContain('workflow is not available')
})

test('recursion can be allowed', async () => {
  const host = await startLeanHost({ model: () => 'ok', config: { allowRecursion: true } })
  host.ctx.tools.register(tool('workflow'))
  await host.run(`await agent('child')`)
  expect(host.model.requests[0].tools).toContain('workflow')
})

test('a child that goes silent in mid-stream is ended; one in a long tool run is left alone', async () => {
  const host = await startLeanHost({
    config: { childIdleMs: 700 },
    model: ({ prompt, exchanges }) =>
      prompt === 'silent' ? { text: 'Let me', ending: 'stall' } : exchanges.length ? 'passed' : bash('sleep 1.2'),
  })
  const { value, failures } = await host.run(`return pipeline(['silent', 'tests'], p => agent(p))`)
  expect(value).toEqual([null, 'passed'])
  expect(failures).toMatchObject([{ label: 'silent', code: 'IDLE' }])
})

test('effort maps to the model’s nearest level, or is dropped, with one notice', async () => {
  const script = `await pipeline(['a', 'b'], p => agent(p, { effort: args }))`
  const deepseek = await startLeanHost({ model: () => 'ok' })
  await deepseek.run(script, { args: 'xhigh' })
  expect(deepseek.model.requests.map(request => request.body.reasoning_effort)).toEqual(['max', 'max'])
  expect(deepseek.seen('log')).toEqual([expect.stringContaining(`runs at 'max'`)])

  const local = await startLeanHost({ adapter: 'pi-ai', model: () => 'ok' })
  expect((await local.run(script, { args: 'high' })).failures).toEqual([])
  expect(local.seen('log')).toEqual([expect.stringContaining('is ignored')])
})
