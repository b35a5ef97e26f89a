// What each provider really sends when it fails, through dsh's adapters and the providers' own client libraries.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { callTool, startLeanHost } from '@rondo/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { ChildLauncher, reasonByDefault } from '../src/index.ts'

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

/**
 * Runs a child for each case, all at once. Its first request gets `reply`, which is an event stream or a status with
 * its error, and after that the provider answers.
 */
async function ask(cases, prepare) {
  const bodies = cases.map(() => [])
  const server = createServer(async (request, response) => {
    const body = await text(request)
    const index = /Case (\d+)/.exec(body)[1]
    const { provider, reply: first } = cases[index]
    const reply = (bodies[index].push(JSON.parse(body)) === 1 && first) || ANSWERS[provider]
    const [status, error, headers] = typeof reply === 'string' ? [200] : reply
    response.writeHead(status, { 'content-type': error ? 'application/json' : 'text/event-stream', ...headers })
    response.end(error ? JSON.stringify({ error }) : reply)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const route = { apiKeyEnv: 'SCRIPTED_API_KEY', baseURL: `http://127.0.0.1:${server.address().port}` }
  const providers = { anthropic: route, openai: route, google: route }
  const rows = { 'llm-deepseek': route, 'llm-pi-ai': { providers } }
  const { ctx, parent } = await startLeanHost({ model: () => 'unused', rows })
  prepare?.(ctx)
  const launcher = new ChildLauncher(ctx, { route: 'spawn', parent })
  return Promise.all(
    cases.map(async ({ provider, model = MODELS[provider], effort }, index) => {
      const child = launcher.start({ prompt: `Case ${index}`, label: 'case', provider, model, effort })
      await child.released
      return { ...(await child.outcome), usage: child.usage, bodies: bodies[index] }
    }),
  )
}

/** Each of these refusals ends its child at the first request, as `kind`, with the provider's own words. */
async function expectEnds(kind, refusals) {
  const ends = await ask(refusals.map(([provider, reply]) => ({ provider, reply })))
  expect(ends.map(end => [end.kind, end.reason, end.bodies.length])).toEqual(
    refusals.map(([, [, { message }]]) => [kind, expect.stringContaining(message), 1]),
  )
}

const TPM = 'for gpt-5.4 in organization org-x on tokens per min (TPM): Limit 30000'
const OOPS = 'An error occurred while processing your request. You can retry your request.'

test('a provider is asked again after a passing fault', async () => {
  const faults = [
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
    [
      'openai',
      'an error event',
      sse(...gpt('half'), { type: 'error', error: { type: 'server_error', message: OOPS } }),
    ],
    ['openai', 'a failed response', sse({ type: 'response.failed', response: { error: { code: 'server_error' } } })],
    ['openai', 'a conflict', [409, { message: 'Try once more.' }]],
    ['google', 'an overload', [503, { code: 503, message: 'The model is overloaded.', status: 'UNAVAILABLE' }]],
    ['google', 'a malformed call', sse(gemini('half', 'MALFORMED_FUNCTION_CALL'))],
    ['google', 'a stream that ends inside an event', `${sse(gemini('half'))}data: {"candi`],
  ]
  const ends = await ask(faults.map(([provider, , reply]) => ({ provider, reply })))
  for (const [index, [provider, fault]] of faults.entries())
    expect.soft(ends[index], `${provider}: ${fault}`).toMatchObject({ value: 'whole', bodies: { length: 2 } })
})

test('what a provider would say to every request is an outage', () =>
  expectEnds('outage', [
    ['deepseek-official', [402, { message: 'Insufficient Balance' }]],
    ['deepseek-official', [400, { message: 'Model Not Exist' }]],
    ['anthropic', [404, { type: 'not_found_error', message: 'model: claude-sonnet-5' }]],
    ['anthropic', [400, { type: 'invalid_request_error', message: 'This organization has been disabled.' }]],
    ['openai', [429, { code: 'insufficient_quota', message: 'You exceeded your current quota' }]],
    ['openai', [400, { message: 'Your organization must be verified to stream this model.' }]],
    ['google', [400, { code: 400, message: 'User location is not supported', status: 'FAILED_PRECONDITION' }]],
  ]))

test('the time in the headers of a refusal is read, whichever client library got them', async () => {
  const refusals = ['anthropic', 'openai', 'google', 'deepseek-official'].map((provider, index) => ({
    provider,
    reply: [429, { code: 429, message: 'Slow down.' }, { 'Retry-After': `Mon, 0${index + 1} Jan 2125 12:00:00 GMT` }],
  }))
  const ends = await ask(refusals)
  expect(ends.map(({ kind, reason, bodies }) => [kind, /again at (\S+)/.exec(reason)?.[1], bodies.length])).toEqual(
    refusals.map((_, index) => ['outage', `2125-01-0${index + 1}`, 1]),
  )
})

test('a request that can never be served fails its agent at once', () =>
  expectEnds('failed', [
    ['anthropic', [400, { type: 'invalid_request_error', message: 'prompt is too long: 401 tokens > 400 maximum' }]],
    ['openai', [400, { code: 'context_length_exceeded', message: 'Your input exceeds the context window.' }]],
    ['openai', [429, { code: 'rate_limit_exceeded', message: `Request too large ${TPM}, Requested 52000.` }]],
    ['google', [400, { code: 400, message: 'The input token count (9) exceeds the maximum number of tokens (8).' }]],
  ]))

test('the tokens of an attempt that fails part-way are counted', async () => {
  const overloaded = sse(...claude('half'), { type: 'error', error: { type: 'overloaded_error' } })
  expect(await ask([{ provider: 'anthropic', reply: overloaded }])).toMatchObject([
    { value: 'whole', usage: { inputTokens: 200 } },
  ])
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

test('a model reasons unless it cannot or is told not to', async () => {
  const calls = [
    ['anthropic', {}, { thinking: { type: 'adaptive' }, output_config: { effort: 'medium' } }],
    ['openai', {}, { reasoning: { effort: 'medium' } }],
    ['openai', { effort: 'none' }, { reasoning: { effort: 'none' } }],
    ['openai', { model: 'gpt-4.1' }, { model: 'gpt-4.1' }],
    ['google', {}, { generationConfig: { thinkingConfig: { thinkingLevel: 'MEDIUM' } } }],
    ['deepseek-official', {}, { reasoning_effort: 'high' }],
  ]
  const ends = await ask(
    calls.map(([provider, call]) => ({ provider, ...call })),
    reasonByDefault,
  )
  expect(ends).toMatchObject(calls.map(([, , body]) => ({ value: 'whole', bodies: [body] })))
})
