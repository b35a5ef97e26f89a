// What an OpenAI-compatible server tells of itself. Only its list of models is standard; the rest is each server's own.
import { z } from 'zod'

export type ServerKind = 'llama.cpp' | 'Ollama' | 'LM Studio' | 'vLLM'

export interface ModelFacts {
  id: string
  window?: number
  maxOutput?: number
  /** How many requests it serves at once. */
  slots?: number
  loaded?: boolean
  /** Set if it could not answer an agent. */
  embeds?: boolean
}

export interface ServerFacts {
  /** What `/chat/completions` goes after. */
  baseUrl: string
  kind?: ServerKind
  /** Undefined if it gives no list. */
  models?: ModelFacts[]
  /** Set if it could not be reached, or is still starting. */
  absent?: boolean
}

/** Gives the status and the JSON of an answer, or undefined if there was none. Never rejects. */
export type Ask = (url: string) => Promise<{ status: number; body: unknown } | undefined>

/** How an address ends that was copied from an example of one request, or of Ollama's own API. */
const ENDPOINT = /(?<!\/)\/(?:api(?:\/(?:chat|generate|tags))?|completions|models|responses)$/

const size = z.int().positive().optional().catch(undefined)
const Listing = z.object({
  // Ollama gives null for no models.
  data: z
    .array(
      z.object({
        id: z.string(),
        owned_by: z.unknown().optional(),
        max_model_len: size,
        context_length: size,
        context_window: size,
        max_completion_tokens: size,
        top_provider: z.object({ max_completion_tokens: size }).optional().catch(undefined),
      }),
    )
    .nullable(),
})
const LlamaProps = z.object({ total_slots: size, default_generation_settings: z.object({ n_ctx: size }) })
const OllamaLoaded = z.object({ models: z.array(z.object({ model: z.string(), context_length: size })) })
const StudioModels = z.object({
  models: z.array(
    z.object({
      key: z.string(),
      type: z.string(),
      loaded_instances: z.array(
        z.object({ id: z.string(), config: z.object({ context_length: size, parallel: size }) }),
      ),
    }),
  ),
})

/** The address of one of a server's own paths, which lie beside `/v1`. */
export const besideApi = (baseUrl: string, path: string): string => within(baseUrl, path, /(\/v1)?\/?$/)

function within(baseUrl: string, path: string, end = /\/?$/): string {
  const url = new URL(baseUrl)
  url.pathname = url.pathname.replace(end, path)
  return url.href
}

/** @param model the one whose window matters, where a server has to be asked for each. */
export async function askServer(address: string, ask: Ask, model?: string): Promise<ServerFacts> {
  const given = await findApi(address, ask)
  // Some APIs do lie at such a path, so it is left only for one that shows its models.
  const above = given.status === 404 && ENDPOINT.test(address) && (await findApi(address.replace(ENDPOINT, ''), ask))
  const { baseUrl, listed, absent } = above && above.listed ? above : given
  if (!listed) return { baseUrl, absent }
  const models = listed.map(each => ({
    id: each.id,
    window: each.max_model_len ?? each.context_length ?? each.context_window,
    maxOutput: each.max_completion_tokens ?? each.top_provider?.max_completion_tokens,
    embeds: /embed/i.test(each.id),
  }))
  if (listed.some(({ owned_by }) => owned_by === 'llamacpp')) return askLlama({ baseUrl, models }, ask, model)
  if (listed.some(({ owned_by }) => owned_by === 'vllm')) {
    // An adapter's entry has no length, and shares that of the base model.
    return {
      baseUrl,
      kind: 'vLLM',
      models: models.map(each => ({ ...each, window: each.window ?? models[0]?.window })),
    }
  }
  if (models.some(({ window }) => window)) return { baseUrl, models }

  const [ollama, studio] = await Promise.all(['/api/ps', '/api/v1/models'].map(path => ask(besideApi(baseUrl, path))))
  const running = OllamaLoaded.safeParse(ollama?.body).data?.models
  if (running) {
    const told = models.map(each => {
      const found = running.find(({ model }) => model === each.id)
      return { ...each, loaded: found !== undefined, window: found?.context_length }
    })
    return { baseUrl, kind: 'Ollama', models: told }
  }
  const known = StudioModels.safeParse(studio?.body).data?.models
  if (!known) return { baseUrl, models }
  const told = known.flatMap(({ key, type, loaded_instances: instances }): ModelFacts[] => {
    const embeds = type === 'embedding'
    if (instances.length === 0) return [{ id: key, embeds, loaded: false }]
    return instances.map(({ id, config }) => ({
      ...{ id, embeds, loaded: true },
      ...{ window: config.context_length, slots: config.parallel },
    }))
  })
  return { baseUrl, kind: 'LM Studio', models: told }
}

/** The address as it was given, unless only the one with `/v1` shows signs of being the API. */
async function findApi(address: string, ask: Ask) {
  const { pathname } = new URL(address)
  const places = /\/v\d\w*$/.test(pathname) ? [address] : [address, within(address, '/v1')]
  const answers = await Promise.all(
    places.map(async baseUrl => {
      const { status = 0, body } = (await ask(within(baseUrl, '/models'))) ?? {}
      const listing = Listing.safeParse(body).data
      return { baseUrl, status, listed: listing && (listing.data ?? []), absent: status === 0 || status === 503 }
    }),
  )
  const [given, added = given] = answers as [(typeof answers)[number], (typeof answers)[number]?]
  const isBelow = added.listed ?? (given.status === 404 ? added.status !== 404 : given.absent && pathname === '/')
  return !given.listed && isBelow ? added : given
}

async function askLlama(facts: { baseUrl: string; models: ModelFacts[] }, ask: Ask, wanted?: string) {
  const { baseUrl, models } = facts
  // With one model, it answers to any name. As a router, it is asked about each by name.
  const id = models.length === 1 ? models[0]?.id : wanted
  const url = new URL(besideApi(baseUrl, '/props'))
  url.searchParams.set('model', id ?? '')
  url.searchParams.set('autoload', 'false')
  const props = LlamaProps.safeParse(id === undefined ? undefined : (await ask(url.href))?.body).data
  const told = { window: props?.default_generation_settings.n_ctx, slots: props?.total_slots }
  return {
    baseUrl,
    kind: 'llama.cpp' as const,
    models: models.map(each => (each.id === id ? { ...each, ...told } : each)),
  }
}

/** The entry for a name that the server takes. */
export function factsOf({ kind, models = [] }: ServerFacts, id: string): ModelFacts | undefined {
  // Ollama lists `llama3` as `llama3:latest`, and OpenRouter takes `:nitro` after any id.
  const names = [id, `${id}:latest`, id.replace(/(\/.*):\w+$/, '$1')].map(name => name.toLowerCase())
  const [found] = names.flatMap(name => models.filter(each => each.id.toLowerCase() === name))
  return found ?? (kind === 'llama.cpp' && models.length === 1 ? models[0] : undefined)
}
