// A proxy between Rondo and the server, which keeps the server's own account of each model request.
import { once } from 'node:events'
import { createServer, request as http } from 'node:http'
import { request as https } from 'node:https'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'

export interface Reply {
  text: string
  /** The names of the tools that the model called. */
  calls: string[]
  /** As the server counted them, cached ones included. */
  input: number
  output: number
}

export interface Exchange extends Reply {
  /** The request's JSON. */
  sent: string
  /** 0 until the server has answered. */
  status: number
  received: string
}

export interface Tap {
  url: string
  exchanges: Exchange[]
  /** Sees each model request first. If it gives true, the request is not passed on. */
  intercept?: (sent: string) => boolean
}

/** It changes nothing but, with `maxOutput`, a chat completion's limit, for which neither server has a ceiling. */
export async function startTap(upstream: string, maxOutput?: number): Promise<Tap> {
  const { origin, host, pathname, protocol } = new URL(upstream)
  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => undefined)
    if (!body) return
    const exchange: Exchange = { sent: body.toString(), status: 0, received: '', ...readReply('') }
    if (/(completions|messages|responses|GenerateContent)(\?|$)/.test(request.url ?? '')) {
      if (tap.intercept?.(exchange.sent)) return
      tap.exchanges.push(exchange)
    }
    const lower = (_: string, asked: string) => `"max_tokens":${Math.min(Number(asked), maxOutput ?? Infinity)}`
    const passed = exchange.sent.replace(/"max_tokens":(\d+)/, lower)
    const length = Buffer.byteLength(passed)
    const headers = { ...request.headers, host, 'accept-encoding': 'identity', 'content-length': length }
    const onward = (protocol === 'https:' ? https : http)(origin + request.url, {
      method: request.method,
      headers,
      agent: false,
    })
    onward.on('error', () => response.destroy()).end(passed)
    response.on('close', () => onward.destroy())
    onward.on('response', answer => {
      exchange.status = answer.statusCode ?? 0
      response.writeHead(exchange.status, answer.headers).flushHeaders()
      answer.setEncoding('utf8').on('data', text => (exchange.received += text))
      answer.on('error', () => response.destroy()).pipe(response)
    })
    response.on('close', () => Object.assign(exchange, readReply(exchange.received)))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  const { port } = server.address() as AddressInfo
  const tap: Tap = { url: `http://127.0.0.1:${port}${pathname.replace(/\/$/, '')}`, exchanges: [] }
  return tap
}

/** Reads a stream of any of the four wire formats, with none of the code that Rondo reads it with. */
function readReply(stream: string): Reply {
  const reply: Reply = { text: '', calls: [], input: 0, output: 0 }
  function add(text?: string, tool?: string, input?: number, output?: number) {
    reply.text += text ?? ''
    if (tool) reply.calls.push(tool)
    reply.input = Math.max(reply.input, input ?? 0)
    reply.output = Math.max(reply.output, output ?? 0)
  }
  for (const [, data = ''] of stream.matchAll(/^data: ?(\{.*\})\r?\n/gm)) {
    const event = JSON.parse(data)
    if (event.choices) {
      const delta = event.choices[0]?.delta
      add(delta?.content, undefined, event.usage?.prompt_tokens, event.usage?.completion_tokens)
      for (const call of delta?.tool_calls ?? []) add('', call.function?.name)
    } else if (event.type?.startsWith('response.')) {
      const { type, delta, item, response } = event
      const text = type === 'response.output_text.delta' ? delta : ''
      const tool = type === 'response.output_item.done' ? item.name : undefined
      add(text, tool, response?.usage?.input_tokens, response?.usage?.output_tokens)
    } else if (event.type) {
      const usage = event.message?.usage ?? event.usage ?? {}
      const input = sum(usage.input_tokens, usage.cache_read_input_tokens, usage.cache_creation_input_tokens)
      add(event.delta?.text, event.content_block?.name, input, usage.output_tokens)
    } else {
      const usage = event.usageMetadata ?? {}
      add('', undefined, usage.promptTokenCount, sum(usage.candidatesTokenCount, usage.thoughtsTokenCount))
      const parts = event.candidates?.[0]?.content?.parts ?? []
      for (const part of parts) add(part.thought ? '' : part.text, part.functionCall?.name)
    }
  }
  return reply
}

export const sum = (...counts: (number | undefined)[]): number => counts.reduce<number>((all, n) => all + (n ?? 0), 0)
