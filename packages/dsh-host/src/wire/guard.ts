// Stands on both sides of the model adapters: below, where the HTTP exchange is, and above, where their chunks come out.
import type { Context } from '@deepseek-ai/cordis'
import type { GenerateOptions, StreamChunk } from '@deepseek-ai/dsh-llm'
import type {} from '@deepseek-ai/dsh-tools'
import type { JsonObject } from '@rondo/workflow'
import { ANSWER_TOOL, answerSchemaOf } from '../answers.ts'
import { adjustRequest, sendWithOutputLimit } from './dialects.ts'
import { type Sender, sendThrough } from './fetch.ts'
import { Reply } from './reply.ts'
import { dialectOf, HttpRequest } from './request.ts'
import { ToolCalls, whyNotRun } from './tool-calls.ts'

/** A function that stands in for a model is the user's code, and so are the requests that it makes. */
const FUNCTION_ROUTE = 'function'

/** The hosts that have a guard. One that covers every session needs no second. */
const guarded = new WeakSet<Context>()
/** For each host, the models that have refused `max_tokens`. */
const renamings = new WeakMap<Context, Set<string>>()

/**
 * Guards the model requests and tool calls of a host's sessions. Gives the way to stop.
 * @param covers picks the sessions, in a host that is not Rondo's own. The first guard of a host is its only one.
 */
export function guardRequests(root: Context, covers: (sessionId: string) => boolean = () => true): () => void {
  if (guarded.has(root)) return () => undefined
  guarded.add(root)
  const stops = [
    root.on('llm/stream', (options, next) =>
      options.provider !== FUNCTION_ROUTE && covers(options.sessionId ?? '') ? guard(root, options, next()) : next(),
    ),
    root.on(
      'tools/pre-execute',
      async (call, next) => {
        const reason = whyNotRun(call.arguments)
        return reason ? { kind: 'deny', reason } : next()
      },
      { prepend: true },
    ),
    () => guarded.delete(root),
  ]
  return () => stops.forEach(stop => stop())
}

async function* guard(
  root: Context,
  options: GenerateOptions,
  stream: AsyncIterable<StreamChunk>,
): AsyncIterable<StreamChunk> {
  const [reply, calls] = [new Reply(), new ToolCalls()]
  const sender: Sender = (url, init, fetch) => {
    const dialect = dialectOf(url)
    if (!dialect || typeof init.body !== 'string') return undefined
    return reply.follow(url, send(root, new HttpRequest({ options, dialect, url, init, fetch }, init.body)))
  }
  const schemaOf = (tool: string) =>
    (tool === ANSWER_TOOL && answerSchemaOf(root, options.sessionId)) ||
    (options.tools?.find(({ name }) => name === tool)?.parameters as JsonObject | undefined)
  let hasText = false

  for await (const chunk of sendThrough(stream, sender)) {
    if (chunk.type !== 'finish') {
      hasText ||= chunk.type === 'block-end' && chunk.block.type === 'text' && chunk.block.text.trim() !== ''
      yield* calls.hear(chunk)
      continue
    }
    const reason = reply.judge(chunk.reason, calls.count > 0)
    yield* calls.ends({ atLimit: reason.kind === 'max-tokens', sent: reply.arguments, schemaOf })
    // OpenAI refuses a conversation in which reasoning is given back to it with nothing after.
    yield hasText || calls.count > 0 ? { ...chunk, reason } : { type: 'finish', reason }
  }
}

async function send(root: Context, request: HttpRequest): Promise<Response> {
  // The process has its own `fetch` back before any listener runs.
  await Promise.resolve()
  const renaming = renamings.get(root) ?? new Set()
  renamings.set(root, renaming)
  adjustRequest(request)
  return root.waterfall('model/http', request, () => sendWithOutputLimit(request, renaming))
}
