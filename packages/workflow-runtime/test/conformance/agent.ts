import { sleep, structuredResult, textResult } from '@rondo/testkit'
import { expect, test } from 'vitest'
import { boom, SCHEMA, WITH_SCHEMA } from './harness.ts'

export default mount => {
  test('a child gets its prompt verbatim, the live parent and a signal', async () => {
    const host = await mount()
    await host.completes(`await agent(' a\\n b ', { label: undefined, model: undefined })`)
    const [{ via, request }] = host.children.all
    expect([via, request.prompt, request.agentOptions]).toEqual([
      'spawn',
      [{ type: 'text', text: ' a\n b ' }],
      undefined,
    ])
    expect(request.parent).toBe(host.parent)
    expect(request.signal).toBeInstanceOf(AbortSignal)
  })

  test('only text blocks make the answer', async () => {
    const output = ['text', 'reasoning', 'text'].map((type, index) => ({ type, text: 'axb'[index] }))
    const host = await mount({ reply: () => ({ stopReason: 'completed', output }) })
    expect(await host.value(`return agent('p')`)).toBe('ab')
  })

  test('a schema is forwarded, and enforced even if the provider does not', async () => {
    const answers = { good: structuredResult({ n: 1 }), wrong: structuredResult({ n: 'one' }), none: textResult('1') }
    const host = await mount({ reply: child => answers[child.prompt] })
    const { value, failures } = await host.completes(`return pipeline(args, p => agent(p, ${WITH_SCHEMA}))`, {
      args: Object.keys(answers),
    })
    expect(value).toEqual([{ n: 1 }, null, null])
    expect(host.children.all[0].request.outputSchema).toEqual(SCHEMA)
    expect(failures.map(failure => failure.reason)).toEqual(['answer/n must be number', 'it gave no structured answer'])
    expect(host.outcomes()).toEqual(['completed', 'failed', 'failed'])
  })

  test('a child that stops for any other reason gives null', async () => {
    const host = await mount({ reply: child => ({ ...textResult('partial'), stopReason: child.prompt }) })
    const args = ['error', 'max-tokens', 'refusal', 'aborted']
    const { value, failures } = await host.completes('return pipeline(args, async p => [await agent(p)])', { args })
    expect(value).toEqual(Array(4).fill([null]))
    expect(failures.map(failure => failure.code)).toEqual(['ERROR', 'MAX_TOKENS', 'REFUSAL', 'ABORTED'])
  })

  test('provider and model choose a model, while the holder or the config chooses the route', async () => {
    const host = await mount({ config: { provider: 'other' } })
    await host.completes(`await agent('a', { provider: 'spawn' }); await agent('b', { model: 'm' })`)
    const seen = await host.value(`await agent('c'); return typeof subagentProvider`, { subagentProvider: 'spawn' })
    expect(seen).toBe('undefined')
    expect(host.children.all.map(child => [child.via, child.request.agentOptions])).toEqual([
      ['other', { provider: 'spawn' }],
      ['other', { model: 'm' }],
      ['spawn', undefined],
    ])
  })

  test('each child is disposed of once, and a failure to do so is contained', async () => {
    const host = await mount({ reply: child => (child.prompt === 'bad' ? boom() : textResult('')), onDispose: boom })
    expect((await host.fails(`await agent('a'); await agent('bad')`)).errorCode).toBe('AGENT_RESULT')
    expect(host.children.all.map(child => child.disposals)).toEqual([1, 1])
  })

  test('the ceiling on concurrency is reached and never passed, first come first served', async () => {
    const host = await mount({ config: { maxConcurrentAgents: 3 }, reply: () => sleep(100, textResult('x')) })
    await host.completes(`await pipeline([...'abcdefgh'], p => agent(p))`)
    expect([host.children.peak, host.children.prompts.join('')]).toEqual([3, 'abcdefgh'])
  })

  test('by default at least eight children work at once, on any machine', async () => {
    const all = Promise.withResolvers()
    const reply = () => (host.children.all.length >= 8 && all.resolve(textResult('x')), all.promise)
    const host = await mount({ config: { maxConcurrentAgents: 0 }, reply })
    await host.completes(`await pipeline(Array(100).fill('p'), p => agent(p))`)
    expect(host.children.peak).toBeGreaterThanOrEqual(8)
    expect(host.children.peak).toBeLessThanOrEqual(32)
  })

  test('a holder’s hooks reach its script, count against no cap, and add their tokens', async () => {
    const host = await mount()
    const hooks = {
      double: async (n, { spend }) => (spend({ inputTokens: 5 }), n * 2),
      broken: async () => boom(),
    }
    const result = await host.completes(
      `return [await host.double(1), await host.double(2), await agent('a'), await host.broken().catch(e => e.code)]`,
      { hooks, maxTotalAgents: 1 },
    )
    expect(result).toMatchObject({ value: [2, 4, 'a', 'HOOK_FAILED'], agentsStarted: 1, usage: { inputTokens: 10 } })
  })
}
