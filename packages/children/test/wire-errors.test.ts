// What each provider really sends when it fails, through dsh's adapters and the providers' own client libraries.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { callTool, startLeanHost } from '@rondo/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { reasonByDefault } from '../src/effort.ts'

const MODELS = {
  'deepseek-official': 'deepseek-v4-flash',
  anthropic: 'claude-sonnet-5',
  openai: 'gpt-5.4',
  google: 'gemini-3.5-flash',
}
const sse = (...events) =>
  events.map(e => `${e.type ? `event: ${e.type}\n` : ''}data: ${e.length ? e : JSON.stringify(e)}\n\n`).join('')

const chat = (content, finish_reason) => ({ choices: [{ index: 0, delta: { content }, finish_reason }] })
const claude = text => [
  { type: 'message_start', message: { id: 'm', usage: { input_tokens: 100, output_tokens: 0 } } },
  { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
  { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } },
  { type: 'content_block_stop', index: 0 },
]
const gpt = text =>
  ['added', 'done'].map(step => ({
    type: `response.output_item.${step}`,
    output_index: 0,
    item: { type: 'message', id: 'm', role: 'assistant', content: [{ type: 'output_text', text }] },
  }))
const gemini = (text, finishReason) => ({ candidates: [{ content: { parts: [{ text }] }, finishReason }] })
const ANSWERS = {
  'deepseek-official': sse(chat('whole', 'stop'), '[DONE]'),
  anthropic: sse(
    ...claude('whole'),
    { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 1 } },
    { type: 'message_stop' },
  ),
  openai: sse(...gpt('whole'), { type: 'response.completed', response: { status: 'completed', output: [] } }),
  google: sse(gemini('whole', 'STOP')),
}

/** Runs one agent. Each reply is an event stream, or a status with its error. After them the provider answers. */
async function ask(provider, replies, { model = MODELS[provider], options = {}, prepare = undefined } = {}) {
  const bodies = []
  const server = createServer(async (request, response) => {
    const reply = replies[bodies.push(JSON.parse(await text(request))) - 1] ?? ANSWERS[provider]
    const [status, error] = typeof reply === 'string' ? [200] : reply
    response.writeHead(status, { 'content-type': error ? 'application/json' : 'text/event-stream' })
    response.end(error ? JSON.stringify({ error }) : reply)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const route = { apiKeyEnv: 'SCRIPTED_API_KEY', baseURL: `http://127.0.0.1:${server.address().port}` }
  const rows =
    provider === 'deepseek-official' ? { 'llm-deepseek': route } : { 'llm-pi-ai': { providers: { [provider]: route } } }
  const host = await startLeanHost({ model: () => 'unused', rows })
  prepare?.(host.ctx)
  return { ...(await host.run(`return agent('Go', args)`, { args: { provider, model, ...options } })), bodies }
}

const TPM = 'for gpt-5.4 in organization org-x on tokens per min (TPM): Limit 30000'
const OOPS = 'An error occurred while processing your request. You can retry your request.'

test.each([
  ['deepseek-official', 'no capacity', sse(chat('half', 'insufficient_system_resource'), '[DONE]')],
  ['deepseek-official', 'a garbled event', sse(chat('half'), '{"choi')],
  ['anthropic', 'an overload', [529, { type: 'overloaded_error', message: 'Overloaded' }]],
  ['anthropic', 'a stream that ends early', sse(...claude('half'))],
  ['anthropic', 'a garbled event', `${sse(...claude('half'))}event: message_delta\ndata: {"ty\n\n`],
  [
    'openai',
    'a count like a status',
    [429, { message: `Rate limit reached ${TPM}, Requested 401. Try again in 20ms.` }],
  ],
  ['openai', 'an error event', sse(...gpt('half'), { type: 'error', error: { type: 'server_error', message: OOPS } })],
  ['openai', 'a failed response', sse({ type: 'response.failed', response: { error: { code: 'server_error' } } })],
  ['openai', 'a conflict', [409, { message: 'Try once more.' }]],
  ['google', 'an overload', [503, { code: 503, message: 'The model is overloaded.', status: 'UNAVAILABLE' }]],
  ['google', 'a malformed call', sse(gemini('half', 'MALFORMED_FUNCTION_CALL'))],
  ['google', 'a stream that ends inside an event', `${sse(gemini('half'))}data: {"candi`],
])('%s is asked again after %s', async (provider, _, reply) => {
  expect(await ask(provider, [reply])).toMatchObject({ value: 'whole', failures: [] })
})

test.each([
  ['deepseek-official', [402, { message: 'Insufficient Balance' }]],
  ['deepseek-official', [400, { message: 'Model Not Exist' }]],
  ['anthropic', [404, { type: 'not_found_error', message: 'model: claude-sonnet-5' }]],
  ['anthropic', [400, { type: 'invalid_request_error', message: 'This organization has been disabled.' }]],
  ['openai', [429, { code: 'insufficient_quota', message: 'You exceeded your current quota' }]],
  ['openai', [400, { message: 'Your organization must be verified to stream this model.' }]],
  ['google', [400, { code: 400, message: 'User location is not supported', status: 'FAILED_PRECONDITION' }]],
])('what %s would say to every request stops the run, and is no null: %j', async (provider, reply) => {
  const result = await ask(provider, [reply])
  expect(result).toMatchObject({ errorCode: 'PROVIDER_UNAVAILABLE', failures: [] })
  expect(result.error).toContain(reply[1].message)
})

test.each([
  ['anthropic', [400, { type: 'invalid_request_error', message: 'prompt is too long: 401 tokens > 400 maximum' }]],
  ['openai', [400, { code: 'context_length_exceeded', message: 'Your input exceeds the context window.' }]],
  ['openai', [429, { code: 'rate_limit_exceeded', message: `Request too large ${TPM}, Requested 52000.` }]],
  ['google', [400, { code: 400, message: 'The input token count (9) exceeds the maximum number of tokens (8).' }]],
])('a request that %s can never serve fails its agent at once: %j', async (provider, reply) => {
  const { value, failures } = await ask(provider, [reply])
  expect([value, failures.map(({ reason }) => reason)]).toEqual([null, [expect.stringContaining(reply[1].message)]])
})

test('the tokens of an attempt that fails part-way are counted', async () => {
  const overloaded = sse(...claude('half'), { type: 'error', error: { type: 'overloaded_error' } })
  expect(await ask('anthropic', [overloaded])).toMatchObject({ value: 'whole', usage: { inputTokens: 200 } })
})

test('a rate limit on the request that compacts an overflowing conversation is waited out', async () => {
  let compactions = 0
  const host = await startLeanHost({
    rows: { 'token-meter': {}, 'compaction-basic': {} },
    model({ headers, exchanges }) {
      if (headers['x-deepseek-harness-compact']) return ++compactions === 1 ? { status: 429 } : 'Summary'
      if (compactions > 1) return 'whole'
      if (exchanges.length < 2) return callTool('bash', { command: 'seq 2000', description: 'Count' })
      return { status: 400, message: "This model's maximum context length is 1000 tokens." }
    },
  })
  expect(await host.run(`return agent('Go')`)).toMatchObject({ value: 'whole', failures: [] })
})

test.each([
  ['anthropic', {}, { thinking: { type: 'adaptive' }, output_config: { effort: 'medium' } }],
  ['openai', {}, { reasoning: { effort: 'medium' } }],
  ['openai', { options: { effort: 'none' } }, { reasoning: { effort: 'none' } }],
  ['openai', { model: 'gpt-4.1' }, { model: 'gpt-4.1' }],
  ['google', {}, { generationConfig: { thinkingConfig: { thinkingLevel: 'MEDIUM' } } }],
  ['deepseek-official', {}, { reasoning_effort: 'high' }],
])('a model of %s reasons unless it cannot or is told not to: %j', async (provider, call, body) => {
  expect(await ask(provider, [], { ...call, prepare: reasonByDefault })).toMatchObject({
    value: 'whole',
    bodies: [body],
  })
})
