import { type Environment, MAX_TIMER_MS } from '@rondo/workflow'
import { badInput } from './refusal.ts'
import { ModelServer, SERVER_ROUTE, type ServerTerms } from './server.ts'

const DEEPSEEK_ADAPTER = '@deepseek-ai/dsh-llm-deepseek'
export const PI_ADAPTER = '@deepseek-ai/dsh-llm-pi-ai'
/** Its adapter lists only the last two. */
const DEEPSEEK_MODELS = ['deepseek-flash', 'deepseek-v4-flash', 'deepseek-v4-pro']
const EXAMPLE_URL = 'http://localhost:11434'

interface Provider {
  /** Its name in dsh. */
  route: string
  keys: string[]
  baseUrl: string
  defaultModel: string
}

/** By the names that `--model` takes. With no `--model`, the first whose key is set is chosen. */
const PROVIDERS = new Map<string, Provider>(
  Object.entries({
    deepseek: {
      route: 'deepseek-official',
      keys: ['DEEPSEEK_API_KEY'],
      baseUrl: 'DEEPSEEK_BASE_URL',
      defaultModel: 'deepseek-v4-flash',
    },
    anthropic: {
      route: 'anthropic',
      keys: ['ANTHROPIC_API_KEY'],
      baseUrl: 'ANTHROPIC_BASE_URL',
      defaultModel: 'claude-sonnet-5',
    },
    openai: { route: 'openai', keys: ['OPENAI_API_KEY'], baseUrl: 'OPENAI_BASE_URL', defaultModel: 'gpt-5.4' },
    gemini: {
      route: 'google',
      keys: ['GEMINI_API_KEY', 'GOOGLE_API_KEY'],
      baseUrl: 'GOOGLE_GEMINI_BASE_URL',
      defaultModel: 'gemini-3.5-flash',
    },
    openrouter: {
      route: 'openrouter',
      keys: ['OPENROUTER_API_KEY'],
      baseUrl: 'OPENROUTER_BASE_URL',
      defaultModel: 'anthropic/claude-sonnet-5',
    },
  }),
)

export const PROVIDER_NAMES = [...PROVIDERS.keys()]

export interface ModelFlags {
  /** A coding agent of the user's. `model` is then one of its models. */
  agent?: string
  model?: string
  baseUrl?: string
  contextWindow?: number
}

export interface ModelChoice {
  /** How to name it to a person. */
  label: string
  provider: string
  model: string
  /** The flags that would choose it again. */
  flags: ModelFlags
  /** The variable that holds its key, if one is set. */
  keyVariable?: string
  /** The plugin that serves it. Absent if the preset has to. */
  adapter?: { name: string; config: Record<string, unknown> }
  /** For the model of a host at `--base-url`. */
  server?: ModelServer
  /** Variables that only the adapter sees. */
  env?: Variables
}

type Variables = Environment['env']

export const FUNCTION_MODEL: ModelChoice = {
  label: 'a scripted model',
  provider: 'function',
  model: 'function',
  flags: {},
}

type Asking = Omit<ServerTerms, 'key' | 'contextWindow'>

/**
 * As {@link chooseModel}, but the server at `--base-url` is first asked what it has.
 * @param dry set if no request will be sent, so that it needs no key and no more than a model's name.
 */
export async function findModel(flags: ModelFlags, env: Variables, asking: Asking, dry = false): Promise<ModelChoice> {
  const { baseUrl, contextWindow } = flags
  if (baseUrl === undefined || (dry && flags.model)) return (dry ? chooseStandIn : chooseModel)(flags, env)
  const address = checkUrl(baseUrl, '--base-url').replace(/\/chat\/completions$/, '')
  const server = new ModelServer(address, { ...asking, contextWindow, key: env.RONDO_API_KEY?.trim() })
  const model = await server.meet(flags.model)
  return { ...chooseServer(server.facts.baseUrl, { model, contextWindow }, env), server }
}

/** @throws WorkflowError if the flags and variables name no model that could be used. */
export function chooseModel(flags: ModelFlags, env: Variables): ModelChoice {
  if (flags.baseUrl !== undefined) return chooseServer(flags.baseUrl, flags, env)
  if (flags.contextWindow) throw badInput('--context-window describes the server at --base-url, so it needs that flag.')

  const keyOf = ({ keys }: Provider) => keys.find(key => env[key]?.trim())
  const wanted = flags.model ?? [...PROVIDERS].find(([, provider]) => keyOf(provider))?.[0]
  if (wanted === undefined) {
    const keys = [...PROVIDERS.values()].map(({ keys }) => keys[0]).join(', ')
    throw badInput(
      `There is no model to use. Set one of ${keys}, or name a local server with ` +
        `--base-url ${EXAMPLE_URL}. A run can also use your own coding agent, such as ` +
        '--agent claude. `rondo demo` needs none of these.',
    )
  }
  const [name = '', ...rest] = wanted.split('/')
  if (name === FUNCTION_MODEL.provider) throw badInput("This run's model was a function. Name another with --model.")
  const id = rest.join('/')
  const provider = PROVIDERS.get(name === 'google' ? 'gemini' : name)
  if (!provider) {
    if (name && id) return { label: wanted, provider: name, model: id, flags: { model: wanted } }
    throw badInput(`--model takes provider/id, not "${wanted}". The providers are ${PROVIDER_NAMES.join(', ')}.`)
  }
  const apiKeyEnv = keyOf(provider)
  if (!apiKeyEnv) throw badInput(`${wanted} needs an API key. Set ${provider.keys.join(' or ')}.`)

  const { route } = provider
  const model = id || provider.defaultModel
  const address = env[provider.baseUrl]
  let baseURL = address && checkUrl(address, provider.baseUrl)
  // Google's own clients take the server's root in this variable, while the adapter wants the API version too.
  if (baseURL && route === 'google' && !/\/v1\w*$/.test(baseURL)) baseURL += '/v1beta'
  const account = route === 'openai' ? openAiAccount(env) : route === 'openrouter' && openAiAccount({})
  const connection = { apiKeyEnv, ...(baseURL && { baseURL }), ...account }
  return {
    label: `${name}/${model}`,
    provider: route,
    model,
    flags: { model: `${name}/${model}` },
    keyVariable: apiKeyEnv,
    adapter:
      name === 'deepseek'
        ? { name: DEEPSEEK_ADAPTER, config: { ...connection, models: DEEPSEEK_MODELS.map(id => ({ id })) } }
        : { name: PI_ADAPTER, config: { providers: { [route]: connection } } },
  }
}

/** `--model` for a model as dsh names it, `route/id`. */
export function modelFlagOf(recorded: string): string {
  const [name] = [...PROVIDERS].find(([, { route }]) => recorded.startsWith(`${route}/`)) ?? []
  return name ? name + recorded.slice(recorded.indexOf('/')) : recorded
}

/** The other way round. */
export function routeNameOf(flag: string): string {
  const [name = '', ...id] = flag.split('/')
  return [PROVIDERS.get(name)?.route ?? name, ...id].join('/')
}

/** The variable with the key of a provider that dsh calls `route`, if that is one of ours. */
export function keyVariableOf(route: string, env: Variables): string | undefined {
  const keys = [...PROVIDERS.values()].find(provider => provider.route === route)?.keys
  return keys?.find(key => env[key]?.trim()) ?? keys?.[0]
}

/** As {@link chooseModel}, for a dry run, which needs no real key. */
export function chooseStandIn(flags: ModelFlags, env: Variables): ModelChoice {
  const keys = [...PROVIDERS.values()].flatMap(({ keys }) => keys)
  if (flags.model === undefined && keys.some(key => env[key]?.trim())) return chooseModel(flags, env)
  const choice = chooseModel(flags, { ...env, ...Object.fromEntries(keys.map(key => [key, 'stand-in'])) })
  return flags.model === undefined ? { ...choice, label: `${choice.label} (no key is set and no model named)` } : choice
}

/** OpenAI's client would take these from the process, and send them to any server. Null leaves a header out. */
const openAiAccount = (env: Variables) => ({
  headers: { 'OpenAI-Organization': env.OPENAI_ORG_ID || null, 'OpenAI-Project': env.OPENAI_PROJECT_ID || null },
})

function chooseServer(address: string, flags: ModelFlags, env: Variables): ModelChoice {
  const { model, contextWindow } = flags
  const baseURL = checkUrl(address, '--base-url')
  if (!model) throw badInput('--base-url needs --model, with the id that the server knows the model by.')
  const custom = {
    api: 'openai-completions',
    baseURL,
    apiKeyEnv: 'RONDO_API_KEY',
    ...openAiAccount({}),
    // Left to itself, the adapter speaks to an unknown server as to OpenAI, which Ollama and vLLM do not follow.
    compat: { supportsDeveloperRole: false, supportsStore: false, maxTokensField: 'max_tokens' },
    // Its other models take their settings from this one.
    models: [{ id: model }],
    // These would count the wait in its queue, so silence is measured above the adapter.
    timeoutMs: MAX_TIMER_MS,
    streamIdleTimeoutMs: MAX_TIMER_MS,
  }
  return {
    label: `${model} at ${new URL(baseURL).host}`,
    provider: SERVER_ROUTE,
    model,
    flags: { model, baseUrl: baseURL, contextWindow },
    keyVariable: env.RONDO_API_KEY?.trim() ? custom.apiKeyEnv : undefined,
    adapter: { name: PI_ADAPTER, config: { providers: { [SERVER_ROUTE]: custom } } },
    // The adapter refuses a route without a key.
    env: { RONDO_API_KEY: env.RONDO_API_KEY?.trim() || 'none' },
  }
}

function checkUrl(address: string, source: string): string {
  const url = URL.parse(address)
  if (url?.username || url?.password) throw badInput(`${source} must not hold a user name or password. Use an API key.`)
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw badInput(`${source} must be an http or https URL, such as ${EXAMPLE_URL}, not "${address}".`)
  }
  // The adapters add their paths to the end. A query is not repeated, since it may hold a key.
  if (url.search) throw badInput(`${source} must not have a query. Leave out the "?" and all that follows it.`)
  return (url.origin + url.pathname).replace(/\/+$/, '')
}
