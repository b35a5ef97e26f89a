import { randomUUID } from 'node:crypto'
import type { ServerResponse } from 'node:http'

const CHARS_PER_TOKEN = 4

interface Answer {
  text?: string
  /** `json` is sent in place of `args`, for arguments that do not parse. */
  calls?: { name: string; args?: unknown; json?: string }[]
  /** Estimated from the sizes of the request and the answer if absent. `input` includes `cached`. */
  usage?: { input: number; output: number; cached?: number }
  /** Reports no usage, as some servers of chat completions do. */
  unmetered?: boolean
  /** `length` ends as a model that ran out of tokens does; `stall` leaves the stream open; `cut` drops it. */
  ending?: 'length' | 'stall' | 'cut'
}

interface HttpError {
  status: number
  message?: string
  /** More fields of the body's `error`. */
  error?: object
  headers?: Record<string, string>
}

/** A string is an answer in prose. `raw` is a whole event stream, sent as it is. */
export type Reply = string | Answer | HttpError | { raw: string }

/** The reply that calls one tool. */
export const callTool = (name: string, args: unknown): Reply => ({ calls: [{ name, args }] })

/** An answer with nothing left to default. */
interface FullAnswer {
  text: string | undefined
  calls: { id: string; name: string; json: string }[]
  usage: Required<NonNullable<Answer['usage']>>
  outOfTokens: boolean
  unmetered?: boolean
}

/** A provider's event stream for an answer: the part that holds it, and the part that ends it. */
export type Format = (answer: FullAnswer, model: string) => { opening: string; closing: string }

export const chatFormat: Format = ({ text, calls, usage: { input, output, cached }, outOfTokens, unmetered }) => {
  const event = (fields: object) =>
    `data: ${JSON.stringify({ id: 'scripted', object: 'chat.completion.chunk', ...fields })}\n\n`
  const toolCalls = calls.map(({ id, name, json }, index) => ({
    index,
    id,
    type: 'function',
    function: { name, arguments: json },
  }))
  const delta = { role: 'assistant', content: text, ...(calls.length > 0 && { tool_calls: toolCalls }) }
  const last = event({
    choices: [
      { index: 0, delta: {}, finish_reason: outOfTokens ? 'length' : calls.length > 0 ? 'tool_calls' : 'stop' },
    ],
    usage: unmetered
      ? undefined
      : {
          prompt_tokens: input,
          completion_tokens: output,
          total_tokens: input + output,
          prompt_tokens_details: { cached_tokens: cached },
        },
  })
  return { opening: event({ choices: [{ index: 0, delta }] }), closing: `${last}data: [DONE]\n\n` }
}

export function writeReply(
  response: ServerResponse,
  reply: Reply,
  request = { format: chatFormat, model: '', chars: 0 },
): void {
  if (typeof reply === 'object' && 'status' in reply) {
    response.writeHead(reply.status, { 'content-type': 'application/json', ...reply.headers })
    response.end(
      JSON.stringify({ error: { message: reply.message ?? `Scripted error ${reply.status}`, ...reply.error } }),
    )
    return
  }
  if (typeof reply === 'object' && 'raw' in reply) {
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(reply.raw)
    return
  }
  const { text, calls = [], usage, ending, unmetered }: Answer = typeof reply === 'string' ? { text: reply } : reply
  const estimate = {
    input: Math.ceil(request.chars / CHARS_PER_TOKEN),
    output: Math.ceil(JSON.stringify([text, calls]).length / CHARS_PER_TOKEN),
  }
  const answer = {
    text,
    calls: calls.map(({ name, args, json = JSON.stringify(args) }) => ({
      id: `call_${randomUUID().slice(0, 18)}`,
      name,
      json,
    })),
    usage: { cached: 0, ...(usage ?? estimate) },
    outOfTokens: ending === 'length',
    unmetered,
  }
  const { opening, closing } = request.format(answer, request.model)
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  if (ending === 'stall' || ending === 'cut') response.write(opening, () => ending === 'cut' && response.destroy())
  else response.end(opening + closing)
}
