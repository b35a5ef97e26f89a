import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { createServer as createHttp2Server } from 'node:http2'
import { connect, createServer as createTcpServer } from 'node:net'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { createServer as createTlsServer } from 'node:tls'
import { crc32 } from 'node:zlib'
import { scratch, startModel } from '@rondo/testkit'
import { openRondo } from '@rondo/testkit/library'
import { expect, onTestFinished, test, vi } from 'vitest'

const open = options => openRondo({ model: null, preset: 'worker-thread', ...options })
const ask = async options => (await open(options)).run(`return agent('Say ok.')`)

async function listen(server) {
  const sockets = new Set()
  server.on('connection', socket => sockets.add(socket.on('error', () => undefined)))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void (server.close(), sockets.forEach(socket => socket.destroy())))
  return server.address().port
}

function splice(one, port) {
  const other = connect(port, '127.0.0.1')
  for (const socket of [one, other]) socket.on('error', () => undefined)
  one.pipe(other).pipe(one)
}

/** A proxy that leads every tunnel to `model`, which it shows as models.invalid with a certificate of its own. */
async function startProxy(model) {
  const folder = scratch()
  const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')]
  const options = '-x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=models.invalid'.split(' ')
  const more = ['-addext', 'subjectAltName=DNS:models.invalid', '-keyout', key, '-out', cert]
  execFileSync('openssl', ['req', ...options, ...more], { stdio: 'ignore' })
  const tls = { key: readFileSync(key), cert: readFileSync(cert) }
  const secure = await listen(createTlsServer(tls, socket => splice(socket, new URL(model.url).port)))
  const tunnels = []
  const proxy = createServer().on('connect', ({ url, headers }, socket) => {
    tunnels.push([url, headers['proxy-authorization']])
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    splice(socket, secure)
  })
  return { url: `http://me:secret@127.0.0.1:${await listen(proxy)}`, cert, tunnels, secure }
}

test.each([
  ['DeepSeek', { env: { DEEPSEEK_API_KEY: 'key', DEEPSEEK_BASE_URL: 'https://models.invalid/v1' } }],
  ['Anthropic', { env: { ANTHROPIC_API_KEY: 'key', ANTHROPIC_BASE_URL: 'https://models.invalid' } }],
  ['--base-url', { baseUrl: 'https://models.invalid/v1', model: 'any' }],
])("%s is reached through the HTTPS_PROXY and the CA of the host's own environment", async (_, options) => {
  const proxy = await startProxy(await startModel(() => 'ok'))
  const env = { ...options.env, HTTPS_PROXY: proxy.url, NODE_EXTRA_CA_CERTS: proxy.cert }
  expect(await ask({ ...options, env })).toMatchObject({ status: 'completed', value: 'ok' })
  expect(proxy.tunnels[0]).toEqual(['models.invalid:443', `Basic ${btoa('me:secret')}`])
})

test.each(['socks5', 'socks5h'])('a %s proxy is given the name to reach, beside a CA of the user', async scheme => {
  const { cert, secure } = await startProxy(await startModel(() => 'ok'))
  const asked = []
  const proxy = createTcpServer(socket =>
    socket.once('data', ([version]) => {
      if (version !== 5) return socket.destroy()
      socket.write(Buffer.from([5, 0]))
      socket.once('data', request => {
        asked.push(request.toString('latin1', 5, 5 + request[4]))
        socket.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]))
        splice(socket, secure)
      })
    }),
  )
  const env = { HTTPS_PROXY: `${scheme}://127.0.0.1:${await listen(proxy)}`, SSL_CERT_FILE: cert }
  expect(await ask({ baseUrl: 'https://models.invalid/v1', model: 'any', env })).toMatchObject({ value: 'ok' })
  expect(asked[0]).toBe('models.invalid')
})

test('a certificate that no CA vouches for gets no request, though another host in the process trusts it', async () => {
  const model = await startModel(() => 'ok')
  const proxy = await startProxy(model)
  const env = { DEEPSEEK_API_KEY: 'key', DEEPSEEK_BASE_URL: 'https://models.invalid/v1', HTTPS_PROXY: proxy.url }
  expect(await ask({ env: { ...env, SSL_CERT_FILE: proxy.cert } })).toMatchObject({ value: 'ok' })
  const result = await ask({ env })
  expect([result.status, model.requests.length]).toEqual(['stopped', 1])
  expect(result.error).toMatch(/certificate/i)
  expect(JSON.stringify(result)).not.toContain('secret')
})

test('a newer Claude is asked for by its own id, and reasons as its family does', async () => {
  const model = await startModel(() => 'ok')
  const env = { ANTHROPIC_API_KEY: 'key', ANTHROPIC_BASE_URL: new URL(model.url).origin }
  const rondo = await open({ env, model: 'anthropic/claude-opus-9' })
  expect(await rondo.run(`return agent('a', { effort: 'high' })`)).toMatchObject({ value: 'ok' })
  expect(JSON.parse(model.requests[0].sent)).toMatchObject({
    model: 'claude-opus-9',
    thinking: { type: 'adaptive' },
    output_config: { effort: 'high' },
  })
  expect(rondo.notices).toEqual([expect.stringContaining('has the settings of claude-opus-5')])
})

test.each([
  ['openai/gpt-9', 'OPENAI', { model: 'gpt-9', reasoning: { effort: 'medium' } }],
  ['gemini/gemini-3.9-flash', 'GEMINI', { generationConfig: { thinkingConfig: { thinkingLevel: 'MEDIUM' } } }],
  ['gemini/gemini-9-flash', 'GEMINI', { generationConfig: { thinkingConfig: { thinkingLevel: 'MEDIUM' } } }],
])('%s reasons as its family does', async (model, name, body) => {
  const sent = []
  const port = await listen(
    createServer(async (request, response) => {
      sent.push({ body: await json(request), url: request.url })
      response.writeHead(401).end('{}')
    }),
  )
  const url = `http://127.0.0.1:${port}`
  await ask({ model, env: { [`${name}_API_KEY`]: 'key', OPENAI_BASE_URL: url, GOOGLE_GEMINI_BASE_URL: url } })
  expect(sent[0].body).toMatchObject(body)
  expect(JSON.stringify(sent[0])).toContain(model.split('/')[1])
})

test('deepseek-flash is a known model with a price', async () => {
  const model = await startModel(() => 'ok')
  const env = { DEEPSEEK_API_KEY: 'key', DEEPSEEK_BASE_URL: model.url }
  const rondo = await open({ env, model: 'deepseek/deepseek-flash', budget: '$1' })
  expect((await rondo.run(`return agent('a')`)).usage.costUsd).toBeGreaterThan(0)
  expect([model.requests[0].model, rondo.notices]).toEqual(['deepseek-flash', []])
})

test('a budget in dollars needs a price, counts by the one that is given, and keeps it on a resume', async () => {
  const model = await startModel(() => ({ text: 'ok', usage: { input: 2000, output: 100 } }))
  const options = { env: { DEEPSEEK_API_KEY: 'key', DEEPSEEK_BASE_URL: model.url }, model: 'deepseek/deepseek-v9' }
  await expect(ask({ ...options, budget: '$1' })).rejects.toThrow('--price deepseek/deepseek-v9=IN,OUT')
  const rondo = await open({ ...options, budget: '$1', price: ['deepseek/deepseek-v9=100,1000'] })
  const stopped = await rondo.run(`for (let at = 0; at < 5; at++) await agent('a' + at)`)
  expect(stopped.status).toBe('stopped')
  expect(stopped.usage.costUsd).toBeCloseTo(model.requests.length * 0.3)
  expect(stopped.usage.costUsd).toBeLessThanOrEqual(1)
  const again = await open({ env: rondo.env, cwd: rondo.cwd })
  const { status, usage } = await (await again.resume(stopped.runId, { budget: '$9' })).result
  expect([status, usage.costUsd]).toEqual(['completed', expect.closeTo(1.5)])
})

test('a run that one unknown error has stopped is resumed with no null left', async () => {
  let isMended = false
  const model = await startModel(() => (isMended ? 'ok' : { status: 422, message: 'The account is in an odd state.' }))
  const rondo = await open({ env: { DEEPSEEK_API_KEY: 'key', DEEPSEEK_BASE_URL: model.url }, concurrency: 4 })
  const stopped = await rondo.run(`return parallel(Array.from({ length: 20 }, (_, n) => () => agent('Item ' + n)))`)
  expect([stopped.status, stopped.failures.length]).toEqual(['stopped', 3])
  isMended = true
  const { result } = await rondo.resume(stopped.runId, { retryFailed: true })
  expect(await result).toMatchObject({ status: 'completed', value: Array(20).fill('ok') })
})

test('a model that the user calls free runs under a budget in dollars', async () => {
  const { url } = await startModel(() => 'ok')
  const result = await ask({ baseUrl: url, model: 'local', budget: '$1', price: ['local=0,0'] })
  expect(result).toMatchObject({ value: 'ok', usage: { costUsd: 0 } })
})

test.each([
  [null, 'anthropic/claude-sonnet-5'],
  ['openrouter/newcomer/one:free', 'newcomer/one:free'],
])("OpenRouter's key is enough, with the model %s", async (name, id) => {
  const model = await startModel(() => 'ok')
  vi.stubEnv('OPENAI_ORG_ID', 'private-value')
  const result = await ask({ model: name, env: { OPENROUTER_API_KEY: 'key', OPENROUTER_BASE_URL: model.url } })
  expect(result).toMatchObject({ value: 'ok' })
  expect(model.requests).toMatchObject([{ model: id, headers: { authorization: 'Bearer key' } }])
  expect(JSON.stringify(model.requests[0].headers)).not.toContain('private-value')
})

const sse = events => events.map(event => `data: ${JSON.stringify(event)}\n\n`).join('')

/** One message of AWS's event stream. */
function awsEvent([type, payload]) {
  const u32 = number => Buffer.from(number.toString(16).padStart(8, '0'), 'hex')
  const header = ([name, value]) => [name.length, ...Buffer.from(name), 7, 0, value.length, ...Buffer.from(value)]
  const headers = Buffer.from(Object.entries({ ':message-type': 'event', ':event-type': type }).flatMap(header))
  const body = Buffer.from(JSON.stringify(payload))
  const prelude = Buffer.concat([u32(16 + headers.length + body.length), u32(headers.length)])
  const message = Buffer.concat([prelude, u32(crc32(prelude)), headers, body])
  return Buffer.concat([message, u32(crc32(message))])
}

const item = { type: 'message', id: 'm', role: 'assistant', content: [{ type: 'output_text', text: 'ok' }] }
const CLOUDS = [
  {
    model: 'azure-openai-responses/gpt-5.4',
    path: /^\/responses\?api-version=v1$/,
    headers: { 'api-key': 'key' },
    answer: sse([
      { type: 'response.output_item.added', output_index: 0, item },
      { type: 'response.output_item.done', output_index: 0, item },
      { type: 'response.completed', response: { status: 'completed', usage: { input_tokens: 9, output_tokens: 1 } } },
    ]),
  },
  {
    model: 'google-vertex/gemini-3.5-flash',
    path: /publishers\/google\/models\/gemini-3.5-flash:streamGenerateContent/,
    headers: { 'x-goog-api-key': 'key' },
    answer: sse([
      {
        candidates: [{ content: { role: 'model', parts: [{ text: 'ok' }] }, finishReason: 'STOP' }],
        usageMetadata: { promptTokenCount: 9, candidatesTokenCount: 1 },
      },
    ]),
  },
  {
    model: 'amazon-bedrock/us.anthropic.claude-sonnet-5',
    path: /^\/model\/us.anthropic.claude-sonnet-5\/converse-stream$/,
    headers: { authorization: 'Bearer key' },
    create: createHttp2Server,
    answer: Buffer.concat(
      Object.entries({
        messageStart: { role: 'assistant' },
        contentBlockDelta: { contentBlockIndex: 0, delta: { text: 'ok' } },
        contentBlockStop: { contentBlockIndex: 0 },
        messageStop: { stopReason: 'end_turn' },
        metadata: { usage: { inputTokens: 9, outputTokens: 1 } },
      }).map(awsEvent),
    ),
  },
]

test.each(CLOUDS)('$model works from a preset, with a key', async ({ model, path, headers, answer, create }) => {
  // So that no client library goes looking for credentials.
  const inert = { AWS_ACCESS_KEY_ID: 'fake', AWS_SECRET_ACCESS_KEY: 'fake', AWS_EC2_METADATA_DISABLED: 'true' }
  for (const [name, value] of Object.entries({ ...inert, METADATA_SERVER_DETECTION: 'none' })) vi.stubEnv(name, value)
  const requests = []
  const port = await listen(
    (create ?? createServer)(async (request, response) => {
      await json(request)
      requests.push({ url: request.url, headers: request.headers })
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end(answer)
    }),
  )
  const providers = { [model.split('/')[0]]: { apiKeyEnv: 'CLOUD_KEY', baseURL: `http://127.0.0.1:${port}` } }
  const cwd = scratch({
    'cloud.yml': `- { name: cordis:include, config: { path: worker-thread } }
- ${JSON.stringify({ name: '@deepseek-ai/dsh-llm-pi-ai', config: { providers } })}`,
  })
  const result = await ask({ cwd, model, preset: 'cloud.yml', env: { CLOUD_KEY: 'key' } })
  expect(result).toMatchObject({ value: 'ok', usage: { inputTokens: 9, costUsd: expect.any(Number) } })
  expect(requests).toMatchObject([{ url: expect.stringMatching(path), headers }])
})
