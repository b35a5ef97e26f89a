// `--fallback`: the models that agents use while their own is out of quota or down.
import type { Environment } from '@rondo/workflow'
import { chooseModel, chooseStandIn, type ModelChoice, PROVIDER_NAMES } from './models.ts'
import { badInput } from './refusal.ts'
import { describeModels, SERVER_ROUTE } from './server.ts'
import { factsOf } from './server-facts.ts'

/** The value `none` stands for no fallback, in place of those of a config file or of the run that is resumed. */
export const namedFallbacks = (names: string[] = []): string[] => names.slice(names.lastIndexOf('none') + 1)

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

/**
 * Some servers list no models, and some take any name, so only a list that has the first model counts.
 * @throws WorkflowError if the server at `--base-url` lacks a fallback.
 */
export function checkServerHas(fallbacks: ModelChoice[], { server, model: first }: ModelChoice): void {
  if (!server || !factsOf(server.facts, first)) return
  const missing = fallbacks.find(({ provider, model }) => provider === SERVER_ROUTE && !factsOf(server.facts, model))
  if (missing) throw badInput(`--fallback: there is no model ${missing.label}. ${describeModels(server.facts.models)}`)
}
