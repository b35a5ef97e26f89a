// Every request that dsh sends for a session passes here, compactions included, so this is where one is sized, held
// back and counted. dsh itself records usage only for a request that succeeds.
import type { Context } from '@deepseek-ai/cordis'
import type { GenerateOptions, StreamChunk, TokenUsage } from '@deepseek-ai/dsh-llm'
import { type ModelRequest, totalTokens, type Usage } from '@rondo/workflow'
import { maxOutputOf, thinkingAllowanceOf } from './catalog.ts'
import { type OwnPrices, priced, uncachedCost } from './prices.ts'

/** The code of a request that its meter did not let go. Nothing retries it. */
export const NOT_SENT = 'NOT_SENT'
/** The code of an answer that outgrew the room that its meter gave it. It is asked for again at once. */
export const OUTGREW_CAP = 'OUTGREW_CAP'

/** For a server that reports no usage. Prose has about four bytes to a token and code fewer, so this errs high. */
const BYTES_PER_TOKEN = 3
const NEARLY = 0.9

export interface RequestMeter {
  /** Settles when the request may be sent, with the most output that it may have, or else with why it may not. */
  admit(request: Request): Promise<{ maxOutput?: number } | { refused: string }>
  /** Follows each `admit`, however the request has ended. */
  ended(request: Request): void
}

/** One attempt at a request to a model. */
export class Request {
  readonly #options: GenerateOptions
  readonly #prices?: OwnPrices
  #promptBytes?: number
  #reported?: TokenUsage
  /** Undefined until the answer begins. */
  #answerBytes?: number
  /** The cap that its answer ran into, if it did. */
  #outgrew = 0

  constructor(options: GenerateOptions, prices?: OwnPrices) {
    this.#prices = prices
    this.#options = options
  }

  get signal(): AbortSignal | undefined {
    return this.#options.signal
  }

  /** False for a compaction, and for whatever else is no step of the conversation. */
  get isStep(): boolean {
    return this.#options.purpose === undefined
  }

  get promptBytes(): number {
    const { system, tools, messages } = this.#options
    return (this.#promptBytes ??= Buffer.byteLength(JSON.stringify([system, tools, messages.map(m => m.content)])))
  }

  /** What a budget needs to know of it, but for the size of its prompt. */
  get terms(): Omit<ModelRequest, 'knownTokens' | 'newBytes'> {
    const route = this.#options
    const maxOutput = route.maxTokens ?? maxOutputOf(route)
    return {
      model: `${route.provider}/${route.model}`,
      maxOutput,
      // A cap above the model's own would be refused by its provider.
      cappable: this.isStep && maxOutput !== undefined,
      beyondCap: thinkingAllowanceOf(route, route.reasoningEffort),
      price: (prompt, output) => uncachedCost(route, prompt, output, this.#prices),
    }
  }

  /** What it has cost so far. A request that got neither a report nor the start of an answer counts as not billed. */
  get usage(): Usage | undefined {
    // One adapter reports zeros when its server says nothing.
    if (this.#reported && totalTokens(this.#reported) > 0) return priced(this.#reported, this.#options, this.#prices)
    if (this.#answerBytes === undefined) return undefined
    const inputTokens = Math.ceil(this.promptBytes / BYTES_PER_TOKEN)
    const outputTokens = Math.max(this.#outgrew, Math.ceil(this.#answerBytes / BYTES_PER_TOKEN))
    return {
      ...priced({ inputTokens, outputTokens }, this.#options, this.#prices),
      estimatedTokens: inputTokens + outputTokens,
    }
  }

  /** Whether `chunk` ends the answer at `cap`. One that ends far short of that has met another limit, such as the context's. */
  outgrows(cap: number, chunk: StreamChunk): boolean {
    if (chunk.type !== 'finish' || chunk.reason.kind !== 'max-tokens') return false
    if (this.usage?.estimatedTokens) this.#outgrew = cap
    return (this.usage?.outputTokens ?? 0) > cap * NEARLY
  }

  hear(chunk: StreamChunk): void {
    if (chunk.type === 'usage') this.#reported = chunk.usage
    else if (chunk.type !== 'finish' || !('failure' in chunk.reason)) {
      const text = 'text' in chunk ? chunk.text : 'argumentsDelta' in chunk ? chunk.argumentsDelta : ''
      this.#answerBytes = (this.#answerBytes ?? 0) + Buffer.byteLength(text)
    }
  }
}

/** Puts the requests of each session that has a meter through it. Gives the way to stop. */
export function meterRequests(root: Context, meterOf: (sessionId: string) => RequestMeter | undefined): () => void {
  /** dsh freezes a request, so one with a lower cap is a copy, which comes by here again. */
  const copies = new WeakSet<GenerateOptions>()

  async function* send(options: GenerateOptions, next: () => AsyncIterable<StreamChunk>, meter: RequestMeter) {
    const request = new Request(options, root.get('ownPrices'))
    try {
      const admission = await meter.admit(request)
      if ('refused' in admission) {
        yield failure(NOT_SENT, admission.refused)
        return
      }
      const { maxOutput } = admission
      const copy = maxOutput === undefined ? undefined : { ...options, maxTokens: maxOutput }
      if (copy) copies.add(copy)
      for await (const chunk of copy ? root.llm.stream(copy) : next()) {
        request.hear(chunk)
        const outgrew = copy && request.outgrows(copy.maxTokens, chunk)
        yield outgrew ? failure(OUTGREW_CAP, 'The answer needs more of the budget than was set aside for it.') : chunk
      }
    } finally {
      meter.ended(request)
    }
  }

  return root.on(
    'llm/stream',
    (options, next) => {
      const meter = copies.has(options) ? undefined : meterOf(options.sessionId ?? '')
      return meter ? send(options, next, meter) : next()
    },
    { prepend: true },
  )
}

const failure = (code: string, message: string): StreamChunk => ({
  type: 'finish',
  reason: { kind: 'error', failure: { code, message } },
})
