import type { ModelRequest } from '@rondo/workflow'

/** Prose has about this many tokens to a byte. Code, digits and scripts other than Latin have more, up to `DENSE`. */
const USUAL = 1 / 4
const DENSE = 1 / 2
/** The room that an answer gets at least: before any has been seen, and after. */
const FIRST_OUTPUT = 16_384
const LEAST_OUTPUT = 8192

export interface Size {
  promptTokens: number
  outputTokens: number
}

/** Foresees the size of a request, from its bytes and from the requests of the run that have ended. */
export class RequestSizes {
  #answers = { count: 0, tokens: 0, largest: 0 }
  /** The prompts that began a conversation. */
  #openings = { count: 0, bytes: 0, tokens: 0 }
  /** The most by which a prompt has passed its bound, as it does with images or behind a proxy that adds to it. */
  readonly #excess = { opening: 0, later: 0 }

  /** Whether any request has ended yet. */
  get observed(): boolean {
    return this.#answers.count > 0
  }

  /** What the request is expected to come to. It errs low, since it decides whether a run must stop. */
  likely({ knownTokens, newBytes }: ModelRequest): Size {
    const { count, bytes, tokens } = this.#openings
    // What made earlier prompts dense may be a fixed addition, so it counts up to their size and no further.
    const atMost = Math.max(newBytes * USUAL, knownTokens === 0 ? tokens / (count || 1) : 0)
    const added = Math.min(atMost, count > 0 ? (newBytes * tokens) / bytes : Infinity)
    const outputTokens = Math.ceil(this.#answers.tokens / (this.#answers.count || 1))
    return { promptTokens: knownTokens + Math.ceil(added), outputTokens }
  }

  /** What is enough for its prompt, and for nearly every answer. */
  ample(request: ModelRequest): Size {
    const outputTokens = this.observed ? Math.max(LEAST_OUTPUT, 2 * this.#answers.largest) : FIRST_OUTPUT
    return { promptTokens: boundOf(request) + this.#excess[placeOf(request)], outputTokens }
  }

  observe(request: ModelRequest, { promptTokens, outputTokens }: Size): void {
    const { count, tokens, largest } = this.#answers
    this.#answers = { count: count + 1, tokens: tokens + outputTokens, largest: Math.max(largest, outputTokens) }
    const place = placeOf(request)
    this.#excess[place] = Math.max(this.#excess[place], promptTokens - boundOf(request))
    if (place === 'later') return
    this.#openings = {
      count: this.#openings.count + 1,
      bytes: this.#openings.bytes + request.newBytes,
      tokens: this.#openings.tokens + promptTokens,
    }
  }
}

const boundOf = ({ knownTokens, newBytes }: ModelRequest) => knownTokens + Math.ceil(newBytes * DENSE)
const placeOf = ({ knownTokens }: ModelRequest) => (knownTokens === 0 ? 'opening' : 'later')
