// `--fallback`: the models that agents use while their own is out of quota or down.
import type { Environment } from '@rondo/workflow'
import { z } from 'zod'
import { chooseModel, chooseStandIn, type ModelChoice, PROVIDER_NAMES, SERVER_ROUTE } from './models.ts'
import { badInput } from './refusal.ts'

/** The value `none` stands for no fallback, in place of those of a config file or of the run that is resumed. */
export const namedFallbacks = (names: string[] = []): string[] => names.slice(names.lastIndexOf('none') + 1)

const LIST_TIMEOUT_MS = 5000
const Listing = z.object({ data: z.array(z.object({ id: z.string() })) })

/**
 * With `--base-url`, a name that begins with no provider's is a model of that server.
 * @throws WorkflowError for a name that is no model's, or a missing key.
 */
export function chooseFallbacks(
  names: string[],
  first: ModelChoice,
  env: Environment['env'],
  dry = false,
): ModelChoice[] {
  const { baseUrl, contextWindow } = first.flags
  return [...new Set(names)].map(name => {
    const [prefix = ''] = name.split('/')
    const isOnServer = baseUrl !== undefined && !PROVIDER_NAMES.includes(prefix)
    const id = prefix === SERVER_ROUTE ? name.slice(prefix.length + 1) : name
    try {
      return (dry ? chooseStandIn : chooseModel)(
        isOnServer ? { model: id, baseUrl, contextWindow } : { model: name },
        env,
      )
    } catch (error) {
      const hint = baseUrl ? ` For the model of that name at --base-url, write ${SERVER_ROUTE}/${name}.` : ''
      throw badInput(`--fallback ${name}: ${(error as Error).message.replace('--model', 'It')}${hint}`)
    }
  })
}

/** The adapters that serve these models. That of a server is given all of its models at once. */
export function adaptersOf(models: ModelChoice[]): NonNullable<ModelChoice['adapter']>[] {
  const onServer = models.filter(({ provider }) => provider === SERVER_ROUTE)
  const listed = new Map(onServer.flatMap(({ model, listing }) => (listing ? [[model, listing]] : [])))
  const [server] = onServer
  const all = { providers: { [SERVER_ROUTE]: { models: [...listed.values()] } } }
  return [
    ...(server?.adapter ? [{ ...server.adapter, config: all }] : []),
    ...models.flatMap(({ adapter }) => adapter ?? []),
  ]
}

/**
 * Asks the server at `--base-url` for its models, which costs nothing. Some list none, and some take any name, so
 * only a list that has the first model counts.
 * @throws WorkflowError if it lacks a fallback.
 */
export async function checkServerHas(fallbacks: ModelChoice[], first: ModelChoice, signal: AbortSignal): Promise<void> {
  const wanted = fallbacks.filter(({ provider }) => provider === SERVER_ROUTE)
  if (wanted.length === 0 || first.flags.baseUrl === undefined) return
  const url = new URL(first.flags.baseUrl)
  url.pathname = `${url.pathname.replace(/\/$/, '')}/models`
  const ids = await fetch(url, {
    headers: { authorization: `Bearer ${first.env?.RONDO_API_KEY ?? ''}` },
    signal: AbortSignal.any([signal, AbortSignal.timeout(LIST_TIMEOUT_MS)]),
  })
    .then(async response => Listing.parse(await response.json()).data.map(({ id }) => id))
    .catch((): string[] => [])
  // Ollama lists `llama3` as `llama3:latest`, and OpenRouter takes `:nitro` after any id.
  const has = ({ model }: ModelChoice) =>
    [model, `${model}:latest`, model.replace(/(\/.*):\w+$/, '$1')].some(id => ids.includes(id))
  const missing = has(first) && wanted.find(each => !has(each))
  if (missing)
    throw badInput(
      `--fallback: there is no model ${missing.label}. ${url.origin}${url.pathname} lists those that it has.`,
    )
}
