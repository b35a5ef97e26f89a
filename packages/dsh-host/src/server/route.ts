// Requests to the server at `--base-url`: each is fitted to the window, waited for, and checked for a silent cut.
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-agent'
import type { GenerateOptions, LlmFailure, StreamChunk, TokenUsage } from '@deepseek-ai/dsh-llm'
import { reclassify } from '../wire/failure-codes.ts'
import {
  type Counted,
  fixedTokens,
  type Prompt,
  promptOf,
  shortenResults,
  type Size,
  sizeOf,
  wasCut,
  windowAfterCut,
  windowNamedIn,
} from './prompt.ts'
import { ServerQueue } from './queue.ts'
import { fitTools } from './tools.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    /** Present in a host that has a `--base-url`. */
    serverRoute: ServerRoute
  }
}

const OVERFLOW = 'CONTEXT_WINDOW_EXCEEDED'
/** No agent can work in the window, so the run stops. */
const WINDOW_TOO_SMALL = 'WINDOW_TOO_SMALL'
const MAX_OUTPUT_TOKENS = 32_768
/** Shares of the window: the most for an answer, and the room that is made for one. */
const [ANSWER_SHARE, LEAST_ANSWER_SHARE] = [1 / 4, 1 / 8]
/** With less room than this, a request is not worth sending. */
const LEAST_ANSWER_TOKENS = 128
/** A prompt that was thought to fill more of the window than this may simply have been misjudged. */
const SURELY_FITS = 0.85
/** Silence is sampled and not timed, so that a host that was suspended does not wake to end healthy requests. */
const SILENCE_SAMPLES = 20

export interface Window {
  tokens: number
  /** `assumed` is a guess. `seen` is where the server has been seen to cut or refuse a prompt. */
  from: 'server' | 'flag' | 'assumed' | 'seen'
  /** The most that the model can write at once, if that is less than its window allows. */
  maxOutput?: number
}

/** What the host knows of its server. */
export interface Server {
  /** Its provider's name in dsh. */
  route: string
  /** Never rejects. */
  windowOf(model: string): Promise<Window>
  /** It has answered, so it may now tell what it could not before. */
  answered(model: string): void
  /** False for one that is known to refuse a prompt which is too long. */
  readonly mayCut: boolean
  /** How to get a larger window, as a sentence. */
  readonly remedy: string
  /** How long it may be silent about the request that it is working on. */
  silenceMs: number
  warn(text: string): void
}

type Send = (options: GenerateOptions) => AsyncIterable<StreamChunk>

export const answerTokensFor = ({ tokens, maxOutput = Infinity }: Window): number =>
  Math.min(MAX_OUTPUT_TOKENS, maxOutput, Math.ceil(tokens * ANSWER_SHARE))

export class ServerRoute {
  readonly server: Server
  readonly #queue = new ServerQueue()
  /** By session, the latest prompt that the server read whole. Another model would count it differently. */
  readonly #counted = new Map<string, Counted & { model: string }>()
  /** By model: the most tokens that it has read, and its window, if that has turned out less than the known one. */
  readonly #seen = new Map<string, { read: number; window?: number }>()
  /** Sessions whose request was fitted to a window that has turned out smaller. It is fitted and sent again. */
  readonly #refit = new Set<string>()

  constructor(ctx: Context, server: Server) {
    this.server = server
    ctx.provide('serverRoute', this)
    ctx.provide('serverQueue', this.#queue)
    ctx.on('session/disposed', ({ id }) => void this.#counted.delete(id))
    ctx.on('agent/request-error', async ({ agent }, next) =>
      this.#refit.delete(agent.id) ? { kind: 'retry' } : next(),
    )
    fitTools(ctx, this)
  }

  /** Undefined for a model of another provider. */
  async windowOf({ provider, model = '' }: { provider?: string; model?: string }): Promise<Window | undefined> {
    return provider === this.server.route ? this.#windowOf(model) : undefined
  }

  async *stream(asked: GenerateOptions, send: Send): AsyncIterable<StreamChunk> {
    const { model, purpose, sessionId = '' } = asked
    this.#refit.delete(sessionId)
    const window = await this.#windowOf(model)
    const before = this.#counted.get(sessionId)
    const { options, prompt, size } = fit(asked, window.tokens, before?.model === model ? before : undefined)
    const room = window.tokens - size.likely
    // A guess is no reason to refuse what the server may well take.
    if (room < LEAST_ANSWER_TOKENS && window.from !== 'assumed') {
      yield this.#tooLarge(options, size, window)
      return
    }
    const limit = Math.min(asked.maxTokens ?? Infinity, answerTokensFor(window))
    const maxTokens = Math.min(limit, room < LEAST_ANSWER_TOKENS ? window.tokens * LEAST_ANSWER_SHARE : room)
    let tokens = 0
    for await (const chunk of this.#await({ ...options, maxTokens }, send)) {
      if (chunk.type === 'usage') tokens = promptTokens(chunk.usage)
      if (chunk.type !== 'finish') {
        yield chunk
        continue
      }
      const isCut = tokens > 0 && (await this.#noticeCut(model, tokens, prompt, size))
      const isRefused = 'failure' in chunk.reason && (await this.#noticeRefusal(model, chunk.reason.failure))
      const now = await this.#windowOf(model)
      if ((isCut || isRefused) && !purpose && now.tokens < window.tokens) this.#refit.add(sessionId)
      if (tokens > 0 && !isCut && !purpose) this.#counted.set(sessionId, { ...prompt, tokens, model })
      yield isCut ? this.#tooLarge(options, size, now) : chunk
    }
  }

  async #windowOf(model: string): Promise<Window> {
    const [known, seen = Infinity] = [await this.server.windowOf(model), this.#seen.get(model)?.window]
    return seen < known.tokens ? { tokens: seen, from: 'seen' } : known
  }

  /** Learns from the server's count of a prompt. Gives whether it had dropped some. */
  async #noticeCut(model: string, tokens: number, prompt: Prompt, size: Size): Promise<boolean> {
    const { server } = this
    server.answered(model)
    const window = await this.#windowOf(model)
    const seen = this.#seenOf(model)
    seen.read = Math.max(seen.read, tokens)
    if (!server.mayCut) return false
    // A small cut does not show in the count, but it leaves the window full.
    if (!wasCut(tokens, prompt, size)) return window.from !== 'assumed' && tokens > window.tokens - LEAST_ANSWER_TOKENS
    const smaller = windowAfterCut(seen.read, size)
    const isNews = window.from === 'assumed' || size.likely < window.tokens * SURELY_FITS
    if (isNews && smaller < (seen.window ?? window.tokens)) {
      seen.window = smaller
      server.warn(
        `The server read only ${count(tokens)} tokens of a longer prompt, so that answer is not used. Conversations ` +
          `with ${model} are now kept to ${count(smaller)} tokens. ${server.remedy}`,
      )
    }
    return true
  }

  /** Learns from a refusal that names the window. Gives whether this is one. */
  async #noticeRefusal(model: string, failure: LlmFailure): Promise<boolean> {
    const named = reclassify(failure).code === OVERFLOW ? windowNamedIn(failure.message) : undefined
    if (!named) return false
    const [known, seen] = [await this.#windowOf(model), this.#seenOf(model)]
    if (named < (seen.window ?? known.tokens)) {
      seen.window = named
      this.server.warn(
        `The server says that ${model} has a context window of ${count(named)} tokens, so conversations are now kept ` +
          `to that. ${this.server.remedy}`,
      )
    }
    return true
  }

  #seenOf(model: string): { read: number; window?: number } {
    const seen = this.#seen.get(model) ?? { read: 0 }
    this.#seen.set(model, seen)
    return seen
  }

  #tooLarge(options: GenerateOptions, { likely }: Size, { tokens, from }: Window): StreamChunk {
    const fixed = fixedTokens(promptOf(options))
    const isHopeless = fixed > tokens * (1 - ANSWER_SHARE)
    const what = isHopeless
      ? `An agent's instructions and tools alone take about ${count(fixed)} tokens`
      : `The conversation takes about ${count(likely)} tokens`
    const remedy = from === 'flag' ? 'If the server has more, raise --context-window.' : this.server.remedy
    const message = `${what}, and the context window of ${options.model} has ${count(tokens)}. ${remedy}`
    return failure(isHopeless ? WINDOW_TOO_SMALL : OVERFLOW, message)
  }

  /** Sends it, and ends it if the server is silent for too long once its turn has come. */
  async *#await(options: GenerateOptions, send: Send): AsyncIterable<StreamChunk> {
    const { silenceMs } = this.server
    const place = { sessionId: options.sessionId, begun: false }
    const tired = new AbortController()
    let silent = 0
    const sampler = setInterval(() => {
      silent = this.#queue.waits(place) ? 0 : silent + 1
      if (silent > SILENCE_SAMPLES) tired.abort()
    }, silenceMs / SILENCE_SAMPLES)
    const signal = AbortSignal.any([tired.signal, ...(options.signal ? [options.signal] : [])])
    this.#queue.places.add(place)
    try {
      for await (const chunk of send({ ...options, signal })) {
        if (tired.signal.aborted) break
        place.begun = true
        silent = 0
        yield chunk
      }
    } catch (error) {
      if (!tired.signal.aborted) throw error
    } finally {
      clearInterval(sampler)
      this.#queue.places.delete(place)
    }
    if (tired.signal.aborted) yield failure('TIMEOUT', `The server sent nothing for ${silenceMs / 1000} s.`)
  }
}

/** The request, with what it can best do without taken out until there is room for an answer. */
function fit(asked: GenerateOptions, window: number, before: Counted | undefined) {
  const isSummary = asked.purpose === 'compaction'
  const most = window * (1 - (isSummary ? ANSWER_SHARE : LEAST_ANSWER_SHARE))
  const measured = (options: GenerateOptions) => {
    const prompt = promptOf(options)
    return { options, prompt, size: sizeOf(prompt, before) }
  }
  let request = measured(asked)
  // A summary calls no tools. They are sent with it only so that the server's cache matches.
  if (request.size.likely > most && isSummary) request = measured({ ...asked, tools: undefined })
  if (request.size.likely <= most) return request
  const { options, prompt } = request
  return measured({ ...options, messages: shortenResults(options.messages, sizeOf(prompt).likely - most) })
}

const promptTokens = ({ inputTokens, cacheReadTokens = 0, cacheWriteTokens = 0 }: TokenUsage) =>
  inputTokens + cacheReadTokens + cacheWriteTokens

const count = (tokens: number) => tokens.toLocaleString('en-US')

const failure = (code: string, message: string): StreamChunk => ({
  type: 'finish',
  reason: { kind: 'error', failure: { code, message } },
})
