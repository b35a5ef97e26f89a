// A model of providers' prompt caches. A prefix is cached only once a request with it has begun to be answered.
import { setTimeout as sleep } from 'node:timers/promises'
import type { ModelRequest } from '../../../packages/testkit/src/scripted-model/index.ts'

/** 64 tokens, which is DeepSeek's unit. */
const UNIT = 256
/** 1,024 tokens, the least that Anthropic caches. */
const MIN_MARKED = 4096

interface Block {
  text?: string
  cache_control?: unknown
}

interface AnthropicBody {
  tools: Block[]
  system: Block[]
  messages: { content: string | Block[] }[]
}

export class PrefixCache {
  /** Bytes of prompts, and how many of them were found in the cache. */
  readonly bytes = { sent: 0, cached: 0 }
  readonly #prefixes = new Set<string>()
  readonly #latencyMs: number

  constructor(latencyMs: number) {
    this.#latencyMs = latencyMs
  }

  /** Settles when the answer may begin. */
  async admit(request: ModelRequest): Promise<void> {
    const { text, ends } = 'anthropic-version' in request.headers ? marked(request) : automatic(request)
    const prefixes = ends.map(end => text.slice(0, end))
    this.bytes.sent += text.length
    this.bytes.cached += prefixes.findLast(prefix => this.#prefixes.has(prefix))?.length ?? 0
    await sleep(this.#latencyMs)
    for (const prefix of prefixes) this.#prefixes.add(prefix)
  }
}

/** The system prompt, the tools and the messages, cached at every whole unit. */
function automatic({ body: { messages, tools } }: ModelRequest): { text: string; ends: number[] } {
  const text = JSON.stringify([messages[0], tools, messages.slice(1)])
  return { text, ends: Array.from({ length: Math.floor(text.length / UNIT) }, (_, at) => (at + 1) * UNIT) }
}

/** The tools, the system prompt and the messages, cached only up to a block that has `cache_control`. */
function marked({ sent }: ModelRequest): { text: string; ends: number[] } {
  const { tools, system, messages } = JSON.parse(sent) as AnthropicBody
  const said = messages.flatMap<Block>(({ content }) => (typeof content === 'string' ? { text: content } : content))
  let text = ''
  const ends = []
  for (const { cache_control: mark, ...block } of [...tools, ...system, ...said]) {
    text += JSON.stringify(block)
    if (mark && text.length >= MIN_MARKED) ends.push(text.length)
  }
  return { text, ends }
}
