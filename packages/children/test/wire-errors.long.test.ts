// What each provider sends when it fails. The bodies are from the makers' documents and source, and from users' reports.
import { callTool, startLeanHost } from '@rondo/testkit'
import { describe, expect, test } from 'vitest'
import { reasonByDefault } from '../src/index.ts'
import { ask, chunk, ROUTES, sse } from './wire.ts'

const half = route => ROUTES[route].events({ text: 'half', ends: 'none' }).filter(event => event !== '[DONE]')
/** OpenAI's limits and billing, inside a 200. */
const inStream = error =>
  sse(
    { type: 'response.created', response: { id: 'r', status: 'in_progress', error: null } },
    { type: 'error', error: { ...error, param: null } },
    { type: 'response.failed', response: { status: 'failed', error: { code: error.code, message: error.message } } },
  )
const askOnce = async (route, ...replies) => (await ask([{ route, replies }]))[0]

const TPM = 'for gpt-5.4 in organization org-x on tokens per min (TPM): Limit 30000'
const OOPS = 'An error occurred while processing your request. You can retry your request.'
const DEPLETED = 'Your prepayment credits are depleted. Please go to AI Studio to manage your project and billing.'
const FULL_CACHE = { code: 500, message: 'Context size has been exceeded.', type: 'server_error' }
const N_KEEP = 'Cannot truncate prompt with n_keep (4270) >= n_ctx (4096)'
const IN_FLIGHT = {
  code: 402,
  message: 'This request would exceed your available credits given your current in-flight requests.',
  metadata: { reason: 'in_flight_budget_exhausted', limit_source: 'openrouter_in_flight_budget' },
}

describe('a request is sent again after', () => {
  test.each([
    ['deepseek', 'no capacity', sse(chunk({ content: 'half' }, 'insufficient_system_resource'), '[DONE]')],
    ['deepseek', 'a garbled event', sse(...half('deepseek'), '{"choi')],
    ['deepseek', 'an error in the stream', sse(...half('deepseek'), { error: { message: 'Try later' } }, '[DONE]')],
    ['anthropic', 'an overload', [529, { type: 'overloaded_error', message: 'Overloaded' }]],
    ['anthropic', 'a garbled event', `${sse(...half('anthropic'))}event: message_delta\ndata: {"ty\n\n`],
    ['anthropic', 'a stop with no reason', sse(...half('anthropic'), { type: 'message_stop' })],
    [
      'openai',
      'a count like a status',
      [429, { message: `Rate limit reached ${TPM}, Requested 401. Try again in 20ms.` }],
    ],
    [
      'openai',
      'a rate limit in the stream',
      inStream({ type: 'tokens', code: 'rate_limit_exceeded', message: `Slow down ${TPM}, Used 403.` }),
    ],
    [
      'openai',
      'an error event',
      sse(...half('openai'), { type: 'error', error: { type: 'server_error', message: OOPS } }),
    ],
    ['openai', 'a failed response', sse({ type: 'response.failed', response: { error: { code: 'server_error' } } })],
    ['openai', 'a conflict', [409, { message: 'Try once more.' }]],
    ['google', 'an overload', [503, { code: 503, message: 'The model is overloaded.', status: 'UNAVAILABLE' }]],
    ['google', 'a malformed call', { text: 'half', ends: 'MALFORMED_FUNCTION_CALL' }],
    ['google', 'a malformed response', { text: 'half', ends: 'MALFORMED_RESPONSE' }],
    ['google', 'a call in an answer that failed', { call: ['bash', '{"command":"true"}'], ends: 'OTHER' }],
    ['google', 'a stream that ends inside an event', `${sse(...half('google'))}data: {"candi`],
    ['google', 'a bare error after the events', `${sse(...half('google'))}{"error":{"code":503,"message":"Busy"}}`],
    [
      'local',
      "OpenRouter's last chunk with an error",
      sse(...half('local'), {
        ...chunk({ content: '' }, 'error'),
        error: { code: 'server_error', message: 'Provider disconnected' },
      }),
    ],
    ['local', 'a status of 200 with an error for a body', [200, { code: 502, message: 'Upstream fell over' }]],
    ['local', 'a wait of no time', [429, { message: 'Slow down.' }, { 'retry-after': '0' }]],
    ...Object.keys(ROUTES).map(route => [
      route,
      'a stream that ends in good order with no finish reason',
      { text: 'half', ends: 'none' },
    ]),
  ])('%s: %s', async (route, _, reply) => {
    const { value, bodies } = await askOnce(route, reply)
    expect([value, bodies]).toEqual(['whole', [bodies[0], bodies[0]]])
  })
})

describe('the run stops at the first request, with the words of', () => {
  test.each([
    [
      'deepseek',
      'QUOTA',
      [402, { message: 'Insufficient Balance', type: 'unknown_error', code: 'invalid_request_error' }],
    ],
    ['deepseek', 'UNUSABLE_MODEL', [400, { message: 'Model Not Exist' }]],
    ['anthropic', 'UNUSABLE_MODEL', [404, { type: 'not_found_error', message: 'model: claude-sonnet-5' }]],
    [
      'anthropic',
      'UNUSABLE_MODEL',
      [400, { type: 'invalid_request_error', message: 'This organization has been disabled.' }],
    ],
    ['anthropic', 'QUOTA', [400, { type: 'invalid_request_error', message: 'Your credit balance is too low.' }]],
    ['openai', 'QUOTA', [429, { code: 'insufficient_quota', message: 'You exceeded your current quota' }]],
    [
      'openai',
      'QUOTA',
      [429, { code: 'project_spend_limit_exceeded', message: 'Ask an owner.' }, { 'retry-after': '1' }],
    ],
    ['openai', 'QUOTA', [429, { code: 'organization_usage_limit_exceeded', message: 'Ask an owner.' }]],
    ['openai', 'UNUSABLE_MODEL', [400, { message: 'Your organization must be verified to stream this model.' }]],
    [
      'google',
      'UNUSABLE_MODEL',
      [400, { code: 400, message: 'User location is not supported', status: 'FAILED_PRECONDITION' }],
    ],
    ['google', 'QUOTA', [429, { code: 429, message: DEPLETED, status: 'RESOURCE_EXHAUSTED' }]],
    ['google', 'QUOTA', [402, { code: 402, message: DEPLETED, status: 'RESOURCE_EXHAUSTED' }]],
    [
      'google',
      'AUTH',
      [400, { code: 400, message: 'No.', status: 'INVALID_ARGUMENT', details: [{ reason: 'API_KEY_INVALID' }] }],
    ],
    ['local', 'QUOTA', [402, { code: 402, message: 'Add more.', metadata: { limit_source: 'openrouter_credits' } }]],
    [
      'local',
      'UNUSABLE_MODEL',
      [404, { message: "model 'nope' not found", type: 'not_found_error', param: null, code: null }],
    ],
  ])('%s: %s %j', async (route, code, reply) => {
    const { kind, reason, bodies } = await askOnce(route, reply)
    expect([kind, bodies.length]).toEqual(['outage', 1])
    expect(reason).toContain(`${code} (HTTP ${reply[0]}): ${reply[1].message}`)
  })

  test.each(['You have no credits remaining. Add credits to continue using the API.', 'Kein Guthaben.'])(
    "OpenAI's empty balance inside a stream: %s",
    async message => {
      const end = await askOnce(
        'openai',
        inStream({ type: 'insufficient_quota', code: 'credit_balance_exhausted', message }),
      )
      expect(end).toMatchObject({
        kind: 'outage',
        reason: expect.stringContaining(`QUOTA: ${message}`),
        bodies: { length: 1 },
      })
    },
  )

  test("Anthropic's limit on spending, and its date", async () => {
    const message =
      'Your organization has crossed its monthly threshold. You will regain access on 2125-09-15 at 12:00 UTC.'
    const details = { error_code: 'enforced_spend_limit_reached' }
    const end = await askOnce('anthropic', [429, { type: 'rate_limit_error', message, details }])
    expect(end).toMatchObject({
      kind: 'outage',
      reason: expect.stringMatching(/again at 2125-09-1/),
      bodies: { length: 1 },
    })
  })
})

test.each([
  [
    'beside its name',
    [429, { whole: { statusCode: 429, error: 'Too Many Requests', message: 'Insufficient balance' } }],
  ],
  ['beside a flag', [400, { whole: { error: true, message: 'Insufficient balance' } }]],
  ['in an event that is the error itself', sse({ object: 'error', message: 'Insufficient balance' }, '[DONE]')],
])("an error's message is read %s", async (_, reply) => {
  expect(await askOnce('local', reply)).toMatchObject({
    kind: 'outage',
    reason: expect.stringMatching(/QUOTA.*Insufficient balance/),
    bodies: { length: 1 },
  })
})

test.each(['', false])('an error of %j in a whole answer is none', async error => {
  expect((await askOnce('local', sse({ ...chunk({ content: 'One' }, 'stop'), error }, '[DONE]'))).value).toBe('One')
})

test('a 404 says which address it came from', async () => {
  const { reason } = await askOnce('anthropic', [404, { message: 'Not found' }])
  expect(reason).toMatch(/Not found \(from http:\/\/127.0.0.1:\d+\/v1\/messages\)/)
})

test.each([
  ['a web page', '<!doctype html>\n\n<title>Sign in</title>', 'Sign in'],
  ['a server that cannot stream', '{"choices":[{"message":{"content":"One"},"finish_reason":"stop"}]}', 'choices'],
])('%s stops the run within seconds, and is shown', async (_, raw, shown) => {
  const host = await startLeanHost({ adapter: 'pi-ai', model: () => ({ raw }) })
  const { errorCode, error, failures } = await host.run(`return agent('Go')`)
  expect([errorCode, failures, host.model.requests.length]).toEqual(['PROVIDER_UNAVAILABLE', [], 6])
  expect(error).toMatch(new RegExp(`/chat/completions answered with no stream of events.*${shown}`))
})

describe('only the agent fails, at once, for', () => {
  const flagged = {
    reasons: ['violence'],
    flagged_input: 'insufficient balance',
    provider_name: 'OpenAI',
    model_slug: 'x',
  }
  test.each([
    [
      'anthropic',
      'CONTEXT_WINDOW_EXCEEDED',
      [400, { type: 'invalid_request_error', message: 'prompt is too long: 401 tokens > 400 maximum' }],
    ],
    ['openai', 'CONTEXT_WINDOW_EXCEEDED', [400, { code: 'context_length_exceeded', message: 'Zu lang.' }]],
    [
      'openai',
      'REQUEST_TOO_LARGE',
      [429, { code: 'rate_limit_exceeded', message: `Request too large ${TPM}, Requested 52000.` }],
    ],
    [
      'openai',
      'REQUEST_TOO_LARGE',
      inStream({ type: 'tokens', code: 'rate_limit_exceeded', message: `Request too large ${TPM}, Requested 52000.` }),
    ],
    [
      'openai',
      'CONTENT_FILTER',
      sse(...half('openai'), {
        type: 'response.incomplete',
        response: { status: 'incomplete', incomplete_details: { reason: 'content_filter' } },
      }),
    ],
    ['openai', 'INVALID_REQUEST', [400, { type: 'invalid_request_error', message: 'messages.403: unexpected role' }]],
    [
      'google',
      'CONTEXT_WINDOW_EXCEEDED',
      [400, { code: 400, message: 'The input token count (9) exceeds the maximum number of tokens (8).' }],
    ],
    ['google', 'CONTENT_FILTER', sse({ promptFeedback: { blockReason: 'PROHIBITED_CONTENT' } })],
    ['google', 'CONTENT_FILTER', { text: 'half', ends: 'SAFETY' }],
    ['google', 'CONTENT_FILTER', { text: 'half', ends: 'PROHIBITED_CONTENT' }],
    ['local', 'CONTENT_FILTER', [403, { code: 403, message: 'Not this input.', metadata: flagged }]],
    ['local', 'CONTEXT_WINDOW_EXCEEDED', [400, N_KEEP]],
  ])('%s: %s %j', async (route, code, reply) => {
    expect(await askOnce(route, reply)).toMatchObject({ kind: 'failed', code, bodies: { length: 1 } })
  })
})

test.each([
  [
    'Ollama',
    [
      400,
      {
        message: 'the prompt is longer than the context length currently available to the model',
        type: 'invalid_request_error',
        param: null,
        code: null,
      },
    ],
  ],
  ['LM Studio', [400, N_KEEP]],
  [
    'LM Studio in a stream',
    `event: error\ndata: ${JSON.stringify({ error: { message: N_KEEP }, message: N_KEEP })}\n\n`,
  ],
  [
    'llama.cpp',
    [400, { code: 400, message: 'Too much.', type: 'exceed_context_size_error', n_prompt_tokens: 9021, n_ctx: 2048 }],
  ],
])('an overflow in %s is compacted', async (_, overflow) => {
  const count = { call: ['bash', '{"command":"seq 2000","description":"Count"}'] }
  const replies = [count, count, overflow, { text: 'Summary of Case 0' }]
  const [{ value, bodies }] = await ask([{ route: 'local', replies }], {
    rows: { 'token-meter': {}, 'compaction-basic': {} },
  })
  expect([value, JSON.stringify(bodies.at(-1))]).toEqual(['whole', expect.stringContaining('Summary of Case 0')])
})

test('a request waits as long as its provider asks, wherever that is said', async () => {
  const retryInfo = { '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: '2s' }
  const ends = await ask([
    {
      route: 'anthropic',
      replies: [[429, { type: 'rate_limit_error', message: 'Too many.' }, { 'retry-after': '2' }]],
    },
    {
      route: 'google',
      replies: [
        [
          429,
          {
            code: 429,
            message: 'You exceeded your current quota.',
            status: 'RESOURCE_EXHAUSTED',
            details: [retryInfo],
          },
        ],
      ],
    },
    { route: 'local', replies: [[402, IN_FLIGHT, { 'retry-after': '2' }]] },
  ])
  expect(ends.map(({ value, times }) => [value, times.length, times[1] - times[0] >= 2000])).toEqual(
    ends.map(() => ['whole', 2, true]),
  )
})

test('the time in the headers of a refusal is read, whichever client library got them', async () => {
  const cases = Object.keys(ROUTES).map((route, index) => ({
    route,
    replies: [
      [429, { code: 429, message: 'Slow down.' }, { 'Retry-After': `Mon, 0${index + 1} Jan 2125 12:00:00 GMT` }],
    ],
  }))
  const ends = await ask(cases)
  expect(ends.map(({ kind, reason, bodies }) => [kind, /again at (\S+)/.exec(reason)?.[1], bodies.length])).toEqual(
    cases.map((_, index) => ['outage', `2125-01-0${index + 1}`, 1]),
  )
})

test.each([
  ["llama.cpp's full cache", { raw: sse(...half('local'), { error: FULL_CACHE }) }],
  ["OpenRouter's credit in flight", { status: 402, error: IN_FLIGHT }],
])('after %s, fewer requests go at once', async (_, refusal) => {
  // The first four are refused together. Each later one stays in flight for a while, so that others could join it.
  const [together, peaks] = [Promise.withResolvers(), []]
  let [came, open] = [0, 0]
  const model = async () => {
    if (++came === 4) together.resolve()
    if (came <= 4) return together.promise.then(() => refusal)
    peaks.push(++open)
    await new Promise(resolve => setTimeout(resolve, 400))
    return (open--, 'ok')
  }
  const host = await startLeanHost({ adapter: 'pi-ai', model, config: { maxConcurrentAgents: 4 } })
  const { value } = await host.run(`return parallel([1, 2, 3, 4].map(n => () => agent('Item ' + n)))`)
  expect([value, Math.max(...peaks) <= 2]).toEqual([Array(4).fill('ok'), true])
})

test('the tokens of an attempt that fails part-way are counted', async () => {
  const overloaded = sse(...half('anthropic'), { type: 'error', error: { type: 'overloaded_error' } })
  expect(await askOnce('anthropic', overloaded)).toMatchObject({ value: 'whole', usage: { inputTokens: 200 } })
})

describe('an error that is not known', () => {
  const SIXTY = `return parallel(Array.from({ length: 60 }, (_, n) => () => agent('Item ' + n)))`
  const odd = ({ prompt }) => ({ status: 400, message: `Account state req_${prompt.slice(5)}a7 is odd.` })
  const start = (model, maxConcurrentAgents = 8) => startLeanHost({ model, config: { maxConcurrentAgents } })

  test.each([1, 8])('stops the run after a few agents if all meet it, %i at a time', async concurrency => {
    const host = await start(odd, concurrency)
    const { errorCode, error, failures } = await host.run(SIXTY)
    expect([errorCode, failures.length]).toEqual(['PROVIDER_UNAVAILABLE', 3])
    expect(error).toMatch(/is odd.*--retry-failed/s)
    expect(host.model.requests.length).toBeLessThanOrEqual(3 + concurrency)
  })

  test('stops it though its words differ for each agent', async () => {
    const host = await start(({ prompt }) => ({ status: 400, message: `${'x'.repeat(prompt.slice(5))}: odd state` }))
    const { errorCode, failures } = await host.run(SIXTY)
    expect([errorCode, failures.length]).toEqual(['PROVIDER_UNAVAILABLE', 3])
  })

  test("stops it if every agent's stream breaks off, though small requests are answered", async () => {
    const host = await start(({ tools }) => (tools.length > 0 ? { raw: sse(...half('deepseek')) } : 'OK'))
    const { errorCode, failures } = await host.run(SIXTY)
    expect([errorCode, failures.length]).toEqual(['PROVIDER_UNAVAILABLE', 3])
  })

  test('stops it too if all meet it only after their first tool call', async () => {
    const host = await start(request =>
      request.exchanges.length > 0 ? odd(request) : callTool('read', { file_path: 'a' }),
    )
    const { errorCode, failures } = await host.run(SIXTY)
    expect([errorCode, failures.length]).toEqual(['PROVIDER_UNAVAILABLE', 3])
  })

  test('stops it with no null if it is inside a stream, and a small request meets it too', async () => {
    const host = await start(() => ({ raw: sse({ error: { code: 'brand_new', message: 'Odd.' } }) }))
    expect(await host.run(SIXTY)).toMatchObject({
      errorCode: 'PROVIDER_UNAVAILABLE',
      error: expect.stringContaining('brand_new'),
      failures: [],
    })
  })

  test('fails only its agents if one other is answered, though that comes after them all', async () => {
    const refused = Promise.withResolvers()
    const host = await start(request => {
      if (host.model.requests.length === 8) setTimeout(refused.resolve, 200)
      return request.prompt === 'Item 0' ? refused.promise.then(() => 'ok') : odd(request)
    })
    const { value, failures } = await host.run(SIXTY.replace('60', '8'))
    expect([value[0], failures.length]).toEqual(['ok', 7])
  })

  test('fails only its agents if others are answered in between', async () => {
    const host = await start(request => (host.model.requests.length % 4 === 0 ? 'ok' : odd(request)), 1)
    expect((await host.run(SIXTY.replace('60', '12'))).failures).toHaveLength(9)
  })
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
    ['deepseek', {}, { reasoning_effort: 'high' }],
  ]
  const ends = await ask(
    calls.map(([route, call]) => ({ route, ...call })),
    { prepare: reasonByDefault },
  )
  expect(ends).toMatchObject(calls.map(([, , body]) => ({ value: 'whole', bodies: [body] })))
})
