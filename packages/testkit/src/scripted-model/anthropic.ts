// Anthropic's Messages format.
import { randomUUID } from 'node:crypto'
import type { Format } from './reply.ts'
import { textOf, type WireMessage, type WireRequest } from './request.ts'

type Block =
  | { type: 'text'; text: string }
  | { type: 'tool_use'; id: string; name: string; input: unknown }
  | { type: 'tool_result'; tool_use_id: string; content?: WireMessage['content'] }

export interface AnthropicRequest {
  model: string
  system?: WireMessage['content']
  messages: { role: string; content: string | Block[] }[]
  tools?: { name: string; description: string; input_schema: Record<string, unknown> }[]
}

/** The same request as a chat completion. */
export function fromAnthropic({ system, messages, tools, ...rest }: AnthropicRequest): WireRequest {
  return {
    ...rest,
    messages: [{ role: 'system', content: system }, ...messages.flatMap(split)],
    tools: tools?.map(({ name, description, input_schema: parameters }) => ({
      function: { name, description, parameters },
    })),
  }
}

function split({ role, content }: AnthropicRequest['messages'][number]): WireMessage[] {
  if (typeof content === 'string') return [{ role, content }]
  const results = content
    .filter(block => block.type === 'tool_result')
    .map(block => ({ role: 'tool', tool_call_id: block.tool_use_id, content: block.content }))
  const calls = content
    .filter(block => block.type === 'tool_use')
    .map(({ id, name, input }) => ({ id, function: { name, arguments: JSON.stringify(input) } }))
  const said = { role, content: content.filter(block => block.type === 'text'), tool_calls: calls }
  return textOf(said) || calls.length > 0 ? [...results, said] : results
}

const event = (type: string, fields?: object) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`

export const anthropicFormat: Format = ({ text, calls, usage: { input, output, cached }, outOfTokens }, model) => {
  const blocks = [
    ...(text ? [{ start: { type: 'text', text: '' }, delta: { type: 'text_delta', text } }] : []),
    ...calls.map(({ id, name, json }) => ({
      start: { type: 'tool_use', id, name, input: {} },
      delta: { type: 'input_json_delta', partial_json: json },
    })),
  ]
  const usage = { input_tokens: input - cached, cache_read_input_tokens: cached, output_tokens: 0 }
  const message = { id: `msg_${randomUUID()}`, type: 'message', role: 'assistant', model, content: [], usage }
  const reason = outOfTokens ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn'
  return {
    opening: [
      event('message_start', { message }),
      ...blocks.flatMap(({ start, delta }, index) => [
        event('content_block_start', { index, content_block: start }),
        event('content_block_delta', { index, delta }),
        event('content_block_stop', { index }),
      ]),
    ].join(''),
    closing:
      event('message_delta', { delta: { stop_reason: reason }, usage: { output_tokens: output } }) +
      event('message_stop'),
  }
}
