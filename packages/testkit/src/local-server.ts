// Stand-ins for local model servers. What each says of itself follows runs of llama.cpp b9222 and Ollama 0.24.0,
// vLLM's source and LM Studio's docs. The model behind it is scripted.
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import type { ModelRequest, ModelScript } from './scripted-model/index.ts'
import { writeReply } from './scripted-model/reply.ts'
import { readRequest, textOf, type WireMessage, type WireRequest } from './scripted-model/request.ts'

export interface LocalServerOptions {
  /** `mute` is Ollama behind something that passes on only chat completions. */
  kind: 'llama.cpp' | 'Ollama' | 'LM Studio' | 'vLLM' | 'mute'
  window?: number
  slots?: number
  models?: string[]
  /** By default none for Ollama, and else the first. */
  loaded?: string[]
}

export interface LocalServer {
  /** With no `/v1`. */
  url: string
  /** The method and path of every request. */
  asked: string[]
  /** As the model got them, with how many messages had been dropped. */
  requests: (ModelRequest & { dropped: number })[]
}

const tokensOf = (messages: WireMessage[], tools: unknown = '') =>
  Math.ceil(
    [JSON.stringify(tools), ...messages.map(each => textOf(each) + JSON.stringify(each.tool_calls ?? ''))].join('')
      .length / 4,
  )

/** It serves as many requests at once as it has slots, and sends nothing to the others. */
export async function startLocalServer(options: LocalServerOptions, script: ModelScript): Promise<LocalServer> {
  const { kind, window = 8192, slots = 1, models = ['small:latest'] } = options
  const loaded = new Set(options.loaded ?? (kind === 'Ollama' ? [] : models.slice(0, 1)))
  const [asked, requests]: [LocalServer['asked'], LocalServer['requests']] = [[], []]
  const turns: Promise<unknown>[] = Array.from({ length: slots }, () => Promise.resolve())
  const listing = (more: object) => ({ object: 'list', data: models.map(id => ({ id, object: 'model', ...more })) })
  const pages = (): Partial<Record<string, object>> =>
    ({
      'llama.cpp': {
        '/models': listing({ owned_by: 'llamacpp' }),
        '/v1/models': listing({ owned_by: 'llamacpp' }),
        '/props': { default_generation_settings: { n_ctx: window }, total_slots: slots },
      },
      Ollama: {
        '/v1/models': listing({ owned_by: 'library' }),
        '/api/ps': { models: [...loaded].map(model => ({ name: model, model, context_length: window })) },
      },
      'LM Studio': {
        '/v1/models': listing({}),
        '/api/v1/models': {
          models: models.map(key => ({
            key,
            type: 'llm',
            loaded_instances: loaded.has(key) ? [{ id: key, config: { context_length: window, parallel: slots } }] : [],
          })),
        },
      },
      vLLM: { '/v1/models': listing({ owned_by: 'vllm', max_model_len: window }) },
      mute: {},
    })[kind]

  async function complete(body: WireRequest, sent: string) {
    const [system, ...rest] = body.messages as [WireMessage, ...WireMessage[]]
    const size = () => tokensOf([system, ...rest], body.tools)
    if (kind === 'Ollama' || kind === 'mute') while (size() > window && rest.length > 1) rest.shift()
    else if (size() + (kind === 'vLLM' ? Number(body.max_tokens) : 0) > window)
      return { status: 400, message: `This model's maximum context length is ${window} tokens.` }
    const request = readRequest({ ...body, messages: [system, ...rest] }, sent, {})
    requests.push({ ...request, dropped: body.messages.length - rest.length - 1 })
    const turn = (turns.shift() ?? Promise.resolve()).then(() => script(request))
    turns.push(turn.catch(() => undefined))
    const reply = await turn
    const usage = { input: Math.min(size(), window), output: 20 }
    return typeof reply === 'string' ? { text: reply, usage } : { usage, ...reply }
  }

  const server = createServer((request, response) => {
    const [path = ''] = request.url?.split('?') ?? []
    asked.push(`${request.method ?? ''} ${path}`)
    text(request)
      .then(async sent => {
        const isChat = path === '/v1/chat/completions' || (kind === 'llama.cpp' && path === '/chat/completions')
        const page = kind === 'Ollama' && path === '/api/chat' ? { done_reason: 'load' } : pages()[path]
        if (!isChat && !page) return void response.writeHead(404).end('404 page not found')
        const body = JSON.parse(sent || '{}') as WireRequest
        if (sent) loaded.add(models.find(id => id.startsWith(body.model)) ?? '')
        if (page) response.end(JSON.stringify(page))
        else writeReply(response, await complete(body, sent))
      })
      .catch((error: unknown) => writeReply(response, { status: 400, message: String(error) }))
  })
  server.requestTimeout = 0
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, asked, requests }
}
