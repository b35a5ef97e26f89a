// A scripted model in the formats that Codex and Gemini speak, and a proxy that lets them reach nothing else.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { writeReply } from '../../testkit/src/scripted-model/reply.ts'
import { readRequest } from '../../testkit/src/scripted-model/request.ts'

const event = data => `${data.type ? `event: ${data.type}\n` : ''}data: ${JSON.stringify(data)}\n\n`
const toolCall = (id, name, json) => ({ role: 'assistant', tool_calls: [{ id, function: { name, arguments: json } }] })

/** Each has a request as a chat completion, and the stream of an answer. */
const RESPONSES = {
  read: ({ model, instructions, input, tools = [] }) => ({
    model,
    tools: [...tools, ...input.flatMap(item => item.tools ?? [])].map(({ name, type }) => ({
      function: { name: name ?? type },
    })),
    messages: [
      { role: 'system', content: instructions },
      ...input.map(item => {
        if (item.type === 'function_call') return toolCall(item.call_id, item.name, item.arguments)
        return item.call_id ? { role: 'tool', tool_call_id: item.call_id, content: item.output } : item
      }),
    ],
  }),
  format({ text, calls, usage: { input, output } }) {
    const message = { type: 'message', id: `msg_${crypto.randomUUID()}`, role: 'assistant' }
    const said = text && [
      { type: 'response.output_item.added', item: { ...message, content: [] } },
      { type: 'response.output_text.delta', item_id: message.id, delta: text },
      { type: 'response.output_item.done', item: { ...message, content: [{ type: 'output_text', text }] } },
    ]
    const called = calls.map(({ id, name, json }) => ({
      type: 'response.output_item.done',
      item: { type: 'function_call', call_id: id, name, arguments: json },
    }))
    const usage = { input_tokens: input, output_tokens: output, total_tokens: input + output }
    return {
      opening: [{ type: 'response.created', response: { id: 'resp' } }, ...(said || []), ...called].map(event).join(''),
      closing: event({ type: 'response.completed', response: { id: 'resp', usage } }),
    }
  },
}

/** Gemini counts thinking apart from the answer. Every answer here has this much. */
export const THOUGHT_TOKENS = 1000

const GEMINI = {
  read: ({ systemInstruction, contents, tools = [] }, url) => ({
    model: /models\/([^:]+)/.exec(url)[1],
    tools: tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations.map(each => ({ function: each }))),
    messages: [
      { role: 'system', content: systemInstruction?.parts },
      ...contents.flatMap(({ role, parts }) =>
        parts.map(({ text, functionCall: call, functionResponse: result }) => {
          if (call) return toolCall(call.id, call.name, JSON.stringify(call.args))
          if (result) return { role: 'tool', tool_call_id: result.id, content: Object.values(result.response).join() }
          return { role: role === 'model' ? 'assistant' : role, content: text }
        }),
      ),
    ],
  }),
  format({ text, calls, usage: { input, output } }) {
    const parts = [
      ...(text ? [{ text }] : []),
      ...calls.map(({ id, name, json }) => ({ functionCall: { id, name, args: JSON.parse(json) } })),
    ]
    const usageMetadata = { promptTokenCount: input, candidatesTokenCount: output, thoughtsTokenCount: THOUGHT_TOKENS }
    return {
      opening: event({ candidates: [{ content: { role: 'model', parts } }] }),
      closing: event({ candidates: [{ content: { role: 'model', parts: [] }, finishReason: 'STOP' }], usageMetadata }),
    }
  },
}

async function listen(server) {
  onTestFinished(() => server.close().closeAllConnections())
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return `http://127.0.0.1:${server.address().port}`
}

/** A scripted model for OpenAI's Responses and for Gemini. */
export async function startVendorModel(script) {
  const server = createServer(async (request, response) => {
    const { url, headers } = request
    const sent = await text(request)
    const api = url.endsWith('/responses') ? RESPONSES : url.includes(':streamGenerateContent') && GEMINI
    if (!api) return writeReply(response, { status: 404 })
    try {
      const heard = readRequest(api.read(JSON.parse(sent), url), sent, headers)
      writeReply(response, await script(heard), { format: api.format, model: heard.model, chars: sent.length })
    } catch (error) {
      writeReply(response, { status: 400, message: String(error) })
    }
  })
  return { url: `${await listen(server)}/v1` }
}

/** The variables of a user whose proxy refuses everything. The sandbox sends there what it allows an agent to reach. */
export async function behindClosedProxy() {
  const proxy = createServer((_, response) => response.writeHead(403).end())
  proxy.on('connect', (_, socket) => socket.on('error', () => undefined).end('HTTP/1.1 403 Forbidden\r\n\r\n'))
  const url = await listen(proxy)
  const direct = '127.0.0.1'
  return { HTTPS_PROXY: url, https_proxy: url, HTTP_PROXY: url, http_proxy: url, NO_PROXY: direct, no_proxy: direct }
}
