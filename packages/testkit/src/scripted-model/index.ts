import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { anthropicFormat, type AnthropicRequest, fromAnthropic } from './anthropic.ts'
import { chatFormat, type Reply, writeReply } from './reply.ts'
import { type ModelRequest, readRequest } from './request.ts'

export { callTool, type Reply } from './reply.ts'
export type { ModelRequest, ToolExchange } from './request.ts'

/** Decides the answer to a request. If it throws, the request gets HTTP 400 with the message. */
export type ModelScript = (request: ModelRequest) => Reply | Promise<Reply>

export interface ScriptedModel {
  /** The base URL to give an OpenAI-compatible client. Anthropic's clients take its origin. */
  url: string
  close(): Promise<void>
}

/** Serves streaming chat completions, and Anthropic's messages, on a free loopback port. */
export async function serveModel(script: ModelScript): Promise<ScriptedModel> {
  const server = createServer((request, response) => {
    text(request)
      .then(async body => {
        const sent: unknown = JSON.parse(body)
        const [wire, format] = request.url?.includes('/v1/messages')
          ? [fromAnthropic(sent as AnthropicRequest), anthropicFormat]
          : [sent as ModelRequest['body'], chatFormat]
        const reply = await script(readRequest(wire, body, request.headers))
        writeReply(response, reply, { format, model: wire.model, chars: body.length })
      })
      .catch((error: unknown) => writeReply(response, { status: 400, message: String(error) }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    async close() {
      server.close().closeAllConnections()
      await once(server, 'close')
    },
  }
}
