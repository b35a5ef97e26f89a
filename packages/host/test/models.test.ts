import { once } from 'node:events'
import { readdirSync } from 'node:fs'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { callTool, scratch, startModel } from '@rondo/testkit'
import { openRondo } from '@rondo/testkit/library'
import { expect, onTestFinished, test, vi } from 'vitest'

const READ = { file_path: 'note.txt' }
const SECRET = 'the note says 42'

/** The events with which each provider calls the read tool, or answers in words. */
const FORMATS = {
  openai(text) {
    const item = text
      ? { type: 'message', id: 'msg_1', role: 'assistant', content: [{ type: 'output_text', text }] }
      : { type: 'function_call', id: 'fc_1', call_id: 'call_1', name: 'read', arguments: JSON.stringify(READ) }
    return [
      { type: 'response.output_item.added', output_index: 0, item },
      { type: 'response.output_item.done', output_index: 0, item },
      {
        type: 'response.completed',
        response: { id: 'r', status: 'completed', output: [item], usage: { input_tokens: 10, output_tokens: 3 } },
      },
    ]
  },
  gemini: text => [
    {
      candidates: [
        {
          content: { role: 'model', parts: [text ? { text } : { functionCall: { name: 'read', args: READ } }] },
          finishReason: 'STOP',
        },
      ],
      usageMetadata: { promptTokenCount: 10, candidatesTokenCount: 3 },
    },
  ],
}

async function serve(format) {
  const requests = []
  const server = createServer(async (request, response) => {
    const body = await json(request)
    requests.push({ url: request.url, headers: request.headers, body })
    const events = format(JSON.stringify(body).includes(SECRET) ? 'It is 42.' : undefined)
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    response.end(
      events.map(event => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`).join(''),
    )
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return { url: `http://127.0.0.1:${server.address().port}`, requests }
}

async function run(options) {
  const rondo = await openRondo({
    cwd: scratch({ 'note.txt': SECRET }),
    model: null,
    preset: 'worker-thread',
    ...options,
  })
  const result = await rondo.run(`return agent('What does the note say?')`)
  expect(result).toMatchObject({ status: 'completed' })
  return result
}

test.each([
  ['openai', 'OPENAI_API_KEY', 'OPENAI_BASE_URL', '/v1', '/v1/responses', { authorization: 'Bearer key' }],
  [
    'gemini',
    'GEMINI_API_KEY',
    'GOOGLE_GEMINI_BASE_URL',
    '/',
    '/v1beta/models/gemini-3.5-flash:streamGenerateContent?alt=sse',
    { 'x-goog-api-key': 'key' },
  ],
])('the key of %s chooses it, and its agent uses tools', async (name, key, base, suffix, url, headers) => {
  const server = await serve(FORMATS[name])
  const result = await run({ env: { [key]: 'key', [base]: server.url + suffix } })
  expect(result).toMatchObject({ value: 'It is 42.', usage: { inputTokens: 20, outputTokens: 6 } })
  expect(server.requests).toMatchObject([
    { url, headers },
    { url, headers },
  ])
})

test('the key of anthropic chooses it, and its agent uses tools', async () => {
  const usage = { input: 10, output: 3 }
  const model = await startModel(({ exchanges }) => ({
    ...(exchanges[0]?.result.includes(SECRET) ? { text: 'It is 42.' } : callTool('read', READ)),
    usage,
  }))
  const result = await run({ env: { ANTHROPIC_API_KEY: 'key', ANTHROPIC_BASE_URL: new URL(model.url).origin } })
  expect(result).toMatchObject({ value: 'It is 42.', usage: { inputTokens: 20, outputTokens: 6 } })
  expect(model.requests.map(({ headers }) => headers['x-api-key'])).toEqual(['key', 'key'])
})

test("DeepSeek is told a new user id by each run, which is not kept in the process's dsh home", async () => {
  const [model, home] = [await startModel(() => 'ok'), scratch()]
  vi.stubEnv('DSH_HOME', home)
  const env = { RONDO_HOME: scratch(), DEEPSEEK_API_KEY: 'key', DEEPSEEK_BASE_URL: model.url }
  await run({ env })
  await run({ env, model: 'deepseek/deepseek-v4-pro' })
  expect(readdirSync(home)).toEqual([])
  expect(model.requests.map(request => request.model)).toEqual(['deepseek-v4-flash', 'deepseek-v4-pro'])
  const [first, second] = model.requests.map(({ headers }) => headers['x-deepseek-harness-user-id'])
  expect(first).toHaveLength(36)
  expect(second).not.toBe(first)
})

test.each([
  [undefined, 'Bearer none'],
  ['mine', 'Bearer mine'],
])(
  '--base-url with the key %s gets plain requests and nothing of other providers',
  async (RONDO_API_KEY, authorization) => {
    const server = await startModel(() => 'ok')
    const others = [
      'DEEPSEEK_API_KEY',
      'ANTHROPIC_API_KEY',
      'OPENAI_API_KEY',
      'GEMINI_API_KEY',
      'OPENAI_ORG_ID',
      'OPENAI_PROJECT_ID',
    ]
    for (const name of [...others, 'RONDO_API_KEY']) vi.stubEnv(name, 'private-value')
    await run({
      baseUrl: server.url,
      model: 'org/model:7b',
      contextWindow: 16000,
      env: { RONDO_API_KEY, ...Object.fromEntries(others.map(name => [name, 'private-value'])) },
    })
    const [{ headers, body }] = server.requests
    expect(headers.authorization).toBe(authorization)
    expect(JSON.stringify([headers, body])).not.toMatch(/private-value|harness-user-id/)
    expect(body).toMatchObject({ model: 'org/model:7b', max_tokens: 4000 })
    expect(body.messages[0].role).toBe('system')
    expect(Object.keys(body).sort()).toEqual(['max_tokens', 'messages', 'model', 'stream', 'stream_options', 'tools'])
  },
)

test("a preset's provider that names no variable gets its key from env, and never from the process", async () => {
  const model = await startModel(() => 'ok')
  vi.stubEnv('ANTHROPIC_API_KEY', 'of the process').stubEnv('GROQ_API_KEY', 'of the process')
  const preset = route => `- { name: cordis:include, config: { path: worker-thread } }
- { name: '@deepseek-ai/dsh-llm-pi-ai', config: { providers: { ${route}: { baseURL: '${new URL(model.url).origin}' } } } }`
  const cwd = scratch({ 'known.yml': preset('anthropic'), 'other.yml': preset('groq') })
  const script = `return agent('a', { provider: 'anthropic', model: 'claude-sonnet-5' })`
  const open = preset => openRondo({ cwd, model, preset, env: { ANTHROPIC_API_KEY: 'mine' } })
  expect(await (await open('known.yml')).run(script)).toMatchObject({ value: 'ok' })
  expect(model.requests[0].headers['x-api-key']).toBe('mine')
  await expect((await open('other.yml')).run(script)).rejects.toThrow('give the provider groq an apiKeyEnv')
})
