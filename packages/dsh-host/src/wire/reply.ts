// Reads a provider's response as it passes on to the adapter, for what the adapter throws away.
import type { FinishReason, LlmFailure } from '@deepseek-ai/dsh-llm'
import { describeThrown, isPlainObject, oneLine } from '@rondo/workflow'
import { reclassify, type Refusal, UNKNOWN_ERROR } from './failure-codes.ts'

/** Only the events that match are parsed. */
const TELLING =
  /"(?:error|finish_reason|finishReason|stop_reason|blockReason)"\s*:\s*["{]|"(?:error|response\.(?:completed|incomplete|failed|output_item\.done))"|^error:/m
/** Of a body that is no stream of events. */
const MAX_BODY_CHARS = 1024 * 1024
const MAX_MESSAGE_CHARS = 2000
/** As much is shown of a body that should have been a stream. */
const START_CHARS = 200

/** The finish reasons of an answer that is whole, and of one that has met the limit on output, in every dialect. */
const WHOLE =
  /^(stop|end|eos|eos_token|end_turn|stop_sequence|pause_turn|tool_calls|function_call|tool_use|completed)$/i
const AT_LIMIT = /^(length|max_tokens|max_output_tokens|incomplete)$/i
/** What an adapter finds out for itself about a response that holds no error. */
const ADAPTERS_OWN = [
  'CONTEXT_WINDOW_EXCEEDED',
  'EMPTY_RESPONSE',
  'TIMEOUT',
  'TRANSPORT',
  'STREAM_CLOSED',
  'WINDOW_TOO_SMALL',
]

export class Reply {
  /** What each tool call's arguments were at its end, in order. Only the Responses API says, and may send no deltas. */
  readonly arguments: unknown[] = []
  #address = ''
  #head?: Pick<Response, 'ok' | 'status' | 'headers'>
  /** Why no response came. */
  #thrown?: unknown
  /** What has come since the last whole event. That is all of a body which has none. */
  #rest = ''
  #start = ''
  #error?: unknown
  #finish?: string

  /** Gives the response for the adapter to read. */
  async follow(url: string, sent: Promise<Response>): Promise<Response> {
    // A query may hold a key.
    this.#address = url.replace(/\?.*/, '')
    const response = await sent.catch((error: unknown) => {
      throw (this.#thrown = error)
    })
    this.#head = response
    if (!response.body) return response
    const decoder = new TextDecoder()
    const listening = new TransformStream<Uint8Array, Uint8Array>({
      transform: (bytes, onward) => {
        this.#hear(decoder.decode(bytes, { stream: true }))
        onward.enqueue(bytes)
      },
      flush: () => this.#read(this.#rest),
    })
    return new Response(response.body.pipeThrough(listening), response)
  }

  /** How the answer really ended, given what the adapter made of it. */
  judge(reported: FinishReason, hasCalls: boolean): FinishReason {
    if (reported.kind === 'aborted') return reported
    const complaint = 'failure' in reported ? reported.failure : undefined
    // Each adapter knows only its own provider's finish reasons, and names any other in an error.
    const given = this.#finish && complaint?.message.endsWith(`: ${this.#finish}`) ? undefined : complaint
    const failure = this.#head ? this.#failure(this.#head, given) : given && this.#unanswered(given)
    if (failure) return { kind: 'error', failure: storable(failure) }
    // Gemini's adapter takes any answer with a tool call for a whole one.
    if (AT_LIMIT.test(this.#finish ?? '')) return { kind: 'max-tokens' }
    return complaint ? { kind: hasCalls ? 'tool-calls' : 'stop' } : reported
  }

  #unanswered(given: LlmFailure): LlmFailure {
    if (!this.#thrown || given.code === 'TIMEOUT') return reclassify(given)
    const message = `${given.message} (${describeThrown(rootCause(this.#thrown))})`
    return { ...given, message, code: 'TRANSPORT' }
  }

  #failure(head: Pick<Response, 'ok' | 'status' | 'headers'>, given?: LlmFailure): LlmFailure | undefined {
    const headers = Object.fromEntries(head.headers)
    const body = parse(this.#rest)
    const error = this.#error ?? errorIn(body) ?? errorIn(at(body, 0)) ?? (head.ok ? undefined : (body ?? this.#rest))
    if (error !== undefined) {
      const { message, ...refusal } = readError(error)
      const status = head.ok ? refusal.status : head.status
      // These may be about the address as well as the model.
      const where = [404, 405].includes(head.status) ? ` (from ${this.#address})` : ''
      const said = (message || (given?.message ?? refusal.body)) + where
      const failure = { ...given, code: given?.code ?? '', message: said }
      return reclassify({ ...failure, ...(!head.ok && { status }) }, { ...refusal, status, headers })
    }
    // A web page, or an answer from a server that cannot stream. Unlike a stream that broke off, it may never mend.
    if (/^\s*[<{[]/.test(this.#start)) {
      const message = `${this.#address} answered with no stream of events: ${oneLine(this.#start, START_CHARS)}`
      return { code: UNKNOWN_ERROR, message }
    }
    const finish = this.#finish
    if (finish && !WHOLE.test(finish) && !AT_LIMIT.test(finish)) {
      const failure = { code: 'SERVER', message: `The provider ended the answer with the reason ${finish}.` }
      // Unless it names a fault of the request's, the next answer may end otherwise.
      return reclassify(failure, { status: 500, names: [finish], body: '', headers: {} })
    }
    if (given) return ADAPTERS_OWN.includes(given.code) ? given : { ...given, code: 'STREAM_CLOSED' }
    return finish ? undefined : { code: 'STREAM_CLOSED', message: 'The answer ended with no finish reason.' }
  }

  #hear(text: string): void {
    if (!this.#head?.ok) {
      this.#rest = (this.#rest + text).slice(0, MAX_BODY_CHARS)
      return
    }
    if (this.#start.length < START_CHARS) this.#start += text
    const events = (this.#rest + text).split(/\r?\n\r?\n/)
    this.#rest = events.pop() ?? ''
    for (const event of events) this.#read(event)
  }

  #read(event: string): void {
    if (!this.#head?.ok || !TELLING.test(event)) return
    // Older llama.cpp has a field of its own for errors, and Gemini sends one as bare JSON.
    const lines = event.match(/(?<=^(?:data|error):).*/gm)
    const data = parse(lines?.join('\n') ?? event)
    const [type, response, item] = [at(data, 'type'), at(data, 'response'), at(data, 'item')]
    const isError = [type, at(data, 'object')].includes('error') || /^(event: ?error|error:)/m.test(event)
    const blocked = at(data, 'promptFeedback', 'blockReason')
    this.#error ??=
      errorIn(data) ??
      errorIn(at(data, 'choices', 0)) ??
      errorIn(response) ??
      (isError ? data : undefined) ??
      (typeof blocked === 'string' ? { message: `The prompt was blocked: ${blocked}`, code: 'blockReason' } : undefined)
    const finish =
      at(data, 'choices', 0, 'finish_reason') ??
      at(data, 'candidates', 0, 'finishReason') ??
      at(data, 'delta', 'stop_reason') ??
      at(response, 'incomplete_details', 'reason') ??
      /^response\.(completed|incomplete|failed)$/.exec(String(type))?.[1]
    if (typeof finish === 'string' && finish) this.#finish = finish
    if (type === 'response.output_item.done' && at(item, 'type') === 'function_call')
      this.arguments.push(at(item, 'arguments') ?? '')
  }
}

/** Where `error` is only a name or a flag, the rest of the error lies beside it. An empty one is none. */
function errorIn(holder: unknown): unknown {
  const error = at(holder, 'error')
  if (!error) return undefined
  if (typeof error === 'object') return error
  const words = [error, at(holder, 'message')].filter(each => typeof each === 'string')
  return { type: at(holder, 'type'), code: at(holder, 'code'), message: [...new Set(words)].join(': ') }
}

/** An error's body has the same few fields everywhere, and may be only a string. */
function readError(error: unknown): Omit<Refusal, 'headers'> & { message: string } {
  const [details, metadata] = [[at(error, 'details')].flat(), at(error, 'metadata')]
  const names = [
    ...['type', 'code', 'status'].map(field => at(error, field)),
    ...details.flatMap(detail => [at(detail, 'error_code'), at(detail, 'reason')]),
    ...['error_type', 'limit_source'].map(field => at(metadata, field)),
    at(metadata, 'flagged_input') !== undefined && 'flagged_input',
  ].filter(name => typeof name === 'string' && /^[a-z]/i.test(name) && name !== 'error') as string[]
  const body = typeof error === 'string' ? error : JSON.stringify(error)
  // A router passes on what its own provider said.
  const said = [at(error, 'message') ?? body, at(metadata, 'raw')].filter(text => typeof text === 'string').join(' ')
  const named = names.length > 0 ? ` (${[...new Set(names)].join(', ')})` : ''
  const status = Number(at(error, 'code'))
  return { ...(status >= 400 && { status }), names, body, message: (oneLine(said, MAX_MESSAGE_CHARS) + named).trim() }
}

/** dsh throws on a wait of 0. A quota needs one all the same, since one without is never waited for. */
function storable({ providerRetryAfterMs: ms, ...failure }: LlmFailure): LlmFailure {
  const waits = ms !== undefined && (ms > 0 || failure.code === 'QUOTA')
  return waits ? { ...failure, providerRetryAfterMs: Math.max(1, ms) } : failure
}

const rootCause = (error: unknown): unknown => (error instanceof Error && error.cause ? rootCause(error.cause) : error)

/** Undefined for null, and wherever the path leads nowhere. */
const at = (value: unknown, ...path: (string | number)[]): unknown =>
  path.reduce(
    (inner, step) => (isPlainObject(inner) || Array.isArray(inner) ? (Reflect.get(inner, step) as unknown) : undefined),
    value,
  ) ?? undefined

/** Undefined unless `text` is JSON. */
export function parse(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
