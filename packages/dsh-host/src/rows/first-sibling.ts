// Sends one child's first request ahead of its siblings', so that theirs find the shared prefix in the provider's cache.
import { hash } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type { GenerateOptions, StreamChunk } from '@deepseek-ai/dsh-llm'
import type {} from '@deepseek-ai/dsh-session'
import Schema from '@deepseek-ai/schemastery'
import { untraced } from '@rondo/workflow'
import { ColdPrefix, type WaitTerms } from '../cold-prefix.ts'
import { needNames } from './needs.ts'

/** The shortest time for which a provider keeps a prefix after its last use. */
const WARM_MS = 5 * 60_000
/** Providers cache nothing shorter than 1,024 tokens. */
const MIN_PREFIX_BYTES = 4096

export const name = 'first-sibling'
export const inject = ['llm', 'sessions']

export interface Config extends WaitTerms {
  providers: string[]
}

export const Config: Schema<Partial<Config>, Config> = Schema.object({
  // The adapter gives OpenAI a cache key for each session, and OpenAI routes requests by that.
  providers: Schema.array(Schema.string())
    .default(['deepseek-official', 'anthropic', 'google'])
    .description('The providers that share a cache among siblings, and charge less for it.'),
  maxWaitMs: Schema.natural().max(60_000).default(2000).description('The longest that siblings wait for the first.'),
  minSavedBytes: Schema.natural()
    .default(32_768)
    .description('They wait only if the prefix that they share, times their number, is this large.'),
})

export function apply(ctx: Context, config: Config): void {
  needNames({ 'agent-instructions': 'agent-instructions' })
  const sessions = untraced(ctx.sessions)
  const cold = new Map<string, ColdPrefix>()
  /** When each prefix was last answered, oldest first. */
  const warm = new Map<string, number>()

  function isWarm(key: string): boolean {
    for (const [oldest, at] of warm) {
      if (at > Date.now() - WARM_MS) break
      warm.delete(oldest)
    }
    return warm.has(key)
  }

  async function* send(id: string, request: GenerateOptions, next: () => AsyncIterable<StreamChunk>) {
    const prefix = prefixOf(request)
    const key = hash('sha1', prefix)
    const first = !isWarm(key) && !cold.has(key) && prefix.length >= MIN_PREFIX_BYTES
    if (first) cold.set(key, new ColdPrefix(prefix.length, config))
    else await cold.get(key)?.follow(id, request.signal)

    let heard = false
    function hear(answered: boolean): void {
      if (heard) return
      heard = true
      if (answered) {
        warm.delete(key)
        warm.set(key, Date.now())
      } else if (!first) return
      cold.get(key)?.open()
      cold.delete(key)
    }
    try {
      for await (const chunk of next()) {
        // A request that fails gives no block.
        hear(chunk.type === 'block-start')
        yield chunk
      }
    } finally {
      hear(false)
    }
  }

  ctx.on('llm/stream', (request, next) => {
    const { sessionId: id, provider, messages, purpose } = request
    if (!id || purpose || !config.providers.includes(provider)) return next()
    const opening = sessions.get(id)?.header.origin === 'subagent' && messages.every(({ role }) => role === 'user')
    return opening ? send(id, request, next) : next()
  })
}

/** What siblings have in common wherever they work: all but their task and the note on their folder. */
function prefixOf({ provider, model, reasoningEffort, system, tools, messages }: GenerateOptions): string {
  const instructions = messages.filter(({ source }) => (source.kind as string) === 'agent-instructions')
  return JSON.stringify([provider, model, reasoningEffort, system, tools, instructions.map(({ content }) => content)])
}
