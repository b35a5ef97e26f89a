import { expect, test } from 'vitest'
import { readAnswer } from '../src/answer.ts'
import { UNOBSERVED, readUsage, Turn } from '../src/turn.ts'
import { call, play, startAcpHost } from './harness.ts'

const schema = { type: 'object', properties: { n: { type: 'integer', minimum: 5 } }, required: ['n'] }

test.each([
  ['Done:\n```json\n{ "a": "``` }" }\n```\nAnything else?', { a: '``` }' }],
  ['if (x) { it said "so }\n{"a":{"b":[1,{}]}} and then {}', { a: { b: [1, {}] } }],
  ['A draft: {"a":1}. Final: {"a":2}', { a: 2 }],
  ['{}', {}],
  ['{"list":"[1]","a":"[1]"}', { list: [1], a: '[1]' }],
  ['{"a":1} then {"a":{"b":1}', expect.stringContaining('not valid JSON')],
  ['{"a":1e999}', expect.stringContaining('answer.a')],
  ['No idea.', 'the message held no JSON object'],
])('the answer in %j is found, or its fault named', (text, answer) => {
  expect(readAnswer(text, { type: 'object', properties: { list: { type: 'array' } } }, () => undefined)).toEqual(answer)
})

test.each([
  [{ inputTokens: 100, cachedReadTokens: 30, outputTokens: 10, totalTokens: 110 }, 70, 10],
  [{ inputTokens: 70, cachedReadTokens: 30, outputTokens: 10, thoughtTokens: 5, totalTokens: 115 }, 70, 15],
  [{ inputTokens: 70, cachedReadTokens: 30, outputTokens: 10, thoughtTokens: 5, totalTokens: 110 }, 70, 10],
])('no token of %j is counted twice or left out', (reported, inputTokens, outputTokens) => {
  expect(readUsage(reported)).toEqual({ inputTokens, outputTokens, cacheReadTokens: 30, cacheWriteTokens: 0 })
})

test("a command's output is read for denials when the agent streams it, as Codex does", () => {
  const printed = []
  const turn = new Turn(UNOBSERVED, () => (_, output) => printed.push(output))
  const part = (sessionUpdate, data, status) =>
    turn.hear({ sessionUpdate, toolCallId: 'c', status, _meta: { terminal_output_delta: { data } } })
  part('tool_call', 'cat: ', 'in_progress')
  part('tool_call_update', 'denied', 'failed')
  expect(printed).toEqual(['cat: denied'])
})

test('the text is the final message, without the remarks between tool calls or stray output', async () => {
  const host = await startAcpHost()
  const turn = [{ say: 'Let me look.' }, { tool: 'x' }, { print: 'debug: hello' }, { say: 'It is ' }, { say: '42.' }]
  expect(await host.run(`return ${call([turn])}`)).toMatchObject({
    value: 'It is 42.',
    usage: { inputTokens: 70, outputTokens: 10, cacheReadTokens: 20 },
  })
})

test('the agent is told the whole schema, and corrected in the same session, five times at most', async () => {
  const host = await startAcpHost()
  const learns = call([[{ say: 'Seven.' }], [{ say: '{"n":1}' }], [{ say: '{"n":7}' }]], { schema })
  const { value, failures } = await host.run(
    `return [await ${learns}, await ${call([[{ say: '{"n":2}' }]], { schema })}]`,
  )
  expect(value).toEqual([{ n: 7 }, null])
  expect(failures).toMatchObject([{ code: 'INVALID_ANSWER', reason: expect.stringMatching(/5 attempts.*>= 5/) }])
  const heard = host.heard()
  expect(heard).toHaveLength(3 + 5)
  expect(heard[0]).toContain(JSON.stringify(schema))
  expect(heard[2]).toContain('answer/n must be >= 5')
})

test("models and effort come from the agent's own options: an alias falls back, and a name is refused", async () => {
  const host = await startAcpHost({ model: 'small' })
  const tell = options => call([[{ tell: 'model' }, { tell: 'thought_level' }]], options)
  const asked = [{ model: 'big', effort: 'max' }, { model: 'haiku' }, { model: 'opus' }].map(tell)
  const { value } = await host.run(
    `return [...await Promise.all([${asked}]), await ${tell({ model: 'huge' })}.catch(error => error.message)]`,
  )
  expect(value).toEqual([
    '"big""high"',
    '"claude-haiku-9""low"',
    '"small""low"',
    expect.stringContaining('cannot run the model "huge": it offers big, small'),
  ])
  expect(host.seen('log').toSorted()).toEqual([
    expect.stringContaining('offers no model "opus"'),
    expect.stringContaining("has no effort 'max', so it runs at 'high'"),
  ])
  expect(host.heard()).toHaveLength(3)
})

test('a caller other than a workflow gets a structured answer, or a diagnostic', async () => {
  const { ctx, parent } = await startAcpHost()
  async function ask(text, outputSchema) {
    const signal = new AbortController().signal
    const run = await ctx.subagents.start('acp', { parent, signal, prompt: [{ type: 'text', text }], outputSchema })
    return run.result.finally(() => run.dispose())
  }
  const plain = { type: 'object', properties: { n: { type: 'integer' } }, required: ['n'] }
  expect(await ask(play([{ say: '{}' }], [{ say: '{"n":1}' }]), plain)).toMatchObject({ structured: { n: 1 } })
  expect(await ask(play([{ fail: [-32000, 'Log in'] }]))).toMatchObject({
    stopReason: 'error',
    diagnostic: expect.stringContaining('AUTH: Log in'),
  })
})
