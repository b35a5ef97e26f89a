import type { IncomingHttpHeaders } from 'node:http'

const HOST_NOTE = /^(<system-reminder>|Current runtime context\.)/

export interface WireMessage {
  role: string
  content?: string | { text?: string }[] | null
  tool_call_id?: string
  tool_calls?: { id: string; function: { name: string; arguments: string } }[]
}

export interface WireRequest {
  model: string
  messages: WireMessage[]
  tools?: { function: { name: string; description: string; parameters: Record<string, unknown> } }[]
  [field: string]: unknown
}

/** A tool call that the model made earlier in the conversation, with what came back. */
export interface ToolExchange {
  name: string
  args: unknown
  result: string
}

/** A chat completion request, in the terms that a script decides by. */
export interface ModelRequest {
  model: string
  system: string
  /** The first user message that is no note of the host's. For a child, that is its task. */
  prompt: string
  /** Every user message, the host's own notes included. */
  userMessages: string[]
  /** The names of the tools on offer. */
  tools: string[]
  exchanges: ToolExchange[]
  /** The last message: its role and its text. */
  last: { role: string; text: string }
  /** One in Anthropic's format is rewritten as a chat completion. */
  body: WireRequest
  /** The body as it came. */
  sent: string
  headers: IncomingHttpHeaders
}

export function readRequest(body: WireRequest, sent: string, headers: IncomingHttpHeaders): ModelRequest {
  const { model, messages } = body
  const said = (...roles: string[]) => messages.filter(({ role }) => roles.includes(role)).map(textOf)
  const results = new Map(messages.map(message => [message.tool_call_id, message]))
  const userMessages = said('user')
  return {
    model,
    system: said('system', 'developer').join('\n'),
    prompt: userMessages.find(text => !HOST_NOTE.test(text)) ?? '',
    userMessages,
    tools: body.tools?.map(tool => tool.function.name) ?? [],
    exchanges: messages
      .flatMap(message => message.tool_calls ?? [])
      .map(({ id, function: call }) => ({
        name: call.name,
        args: JSON.parse(call.arguments) as unknown,
        result: textOf(results.get(id)),
      })),
    last: { role: messages.at(-1)?.role ?? '', text: textOf(messages.at(-1)) },
    body,
    sent,
    headers,
  }
}

export function textOf(message: WireMessage | undefined): string {
  const content = message?.content ?? ''
  return typeof content === 'string' ? content : content.map(part => part.text ?? '').join('')
}
