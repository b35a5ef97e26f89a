import { nameOfRoute } from '@rondo/dsh-host/models'
import type { OwnPrices } from '@rondo/dsh-host/prices'
import {
  budgetFields,
  type BudgetLimit,
  describeThrown,
  type Environment,
  isPlainObject,
  WorkflowError,
} from '@rondo/workflow'
import { chooseAgent, NO_AGENT, routeToAgent } from './agent.ts'
import { checkServerHas, chooseFallbacks, namedFallbacks } from './fallbacks.ts'
import type { GrantFlags, Launch } from './launch.ts'
import { findModel, FUNCTION_MODEL, keyVariableOf, type ModelChoice, PI_ADAPTER } from './models.ts'
import { Network } from './network.ts'
import { ENGINES } from './plugins.ts'
import { configure, enabledRows, readPreset, type Row, SHIPPED } from './preset.ts'
import { needPrices, ownPrices } from './prices.ts'
import { badInput, type Notice } from './refusal.ts'
import { SILENCE_MS } from './server.ts'
import type { Settled } from './settings/index.ts'
import { flagName } from './settings/keys.ts'
import { deadlineAt, limitOf } from './settings/values.ts'
import { routeToWorkers } from './temporal.ts'

/** The rows of the shipped presets that serve only an agent whom a person talks to, or a loop. */
const CONVERSATION_ROWS = [
  'tool-workflow',
  'verifier',
  'tool-ralph',
  'goal',
  'tool-goal',
  'command-goal',
  'goal-round-driver',
]

const FALLBACK_PLUGIN = '@rondo/fallback'

const GRANTS = ['allowRead', 'allowWrite', 'allowHost', 'env'] as const satisfies (keyof GrantFlags)[]

export interface PlanTerms {
  environment: Environment
  notice: Notice
  signal: AbortSignal
  /** Set if the variables are not the process's, whose keys must then stay out. */
  ownEnv?: boolean
  modelFunction?: unknown
  /** Set if the host will do nothing but run a script. */
  scriptOnly?: boolean
  /** Set if run may follow run, so that a spare guest is worth its memory, and the budget is for each. */
  chat?: boolean
  /** Set if no child will start. */
  dry?: boolean
  /** The budget of the run that is being resumed. */
  keptBudget?: BudgetLimit
  /** From `findCluster`. */
  cluster?: Launch['cluster']
}

/** All that it takes to boot a host. Making a plan writes nothing, and only asks a server what it has. */
export interface HostPlan extends Pick<PlanTerms, 'dry'> {
  preset: string
  rows: Row[]
  model: ModelChoice
  fallbacks: ModelChoice[]
  network: Network
  prices: OwnPrices
  settings: Settled
  launch: Launch
  /** Null for none, and undefined to leave it to the preset or to the run that is resumed. */
  budget?: BudgetLimit | null
  /** In milliseconds since 1970. */
  deadline?: number
}

/** @throws WorkflowError for a bad setting, a missing key or a preset that cannot be read. */
export async function planHost(settings: Settled, terms: PlanTerms): Promise<HostPlan> {
  const { preset = 'default', concurrency, setup, origin } = settings
  const budget = settings.budget === undefined ? undefined : limitOf(settings.budget)
  const deadline = await blamingFile(settings, ['deadline'], () => momentOf(settings.deadline))
  const { environment, cluster, chat, dry } = terms
  // A preset of the user's own may give these to children, or have rows that need them.
  const unneeded = terms.scriptOnly && SHIPPED.includes(preset) ? CONVERSATION_ROWS : []
  const written = await blamingFile(settings, ['preset'], () => readPreset(preset))
  const rows = written.filter(({ id }) => !unneeded.includes(id))
  const named = (...names: string[]) => enabledRows(rows).filter(row => names.includes(row.name))
  /** Sets the config that a flag stands for. A file's value is for the presets that can use it, and so is no mistake. */
  const set = (key: keyof Settled, names: string[], over: (row: Row) => object, needed = !origin.files[key]) => {
    if (needed && named(...names).length === 0) {
      throw badInput(`--${flagName(key)} needs a row of ${names.join(' or ')} in the preset ${preset}.`)
    }
    for (const row of named(...names)) configure(row, { over: over(row) })
  }

  const network = new Network(environment, text => terms.notice(text, 'warning'))
  const route = () => routeChildren(rows, settings, terms, network)
  const model = await blamingFile(settings, ['agent', 'baseUrl', 'model'], route)
  const fallbacks = await blamingFile(settings, ['fallback'], () => fallbacksFor(model, settings, terms))
  checkServerHas(fallbacks, model)
  for (const adapter of [model, ...fallbacks].flatMap(each => each.adapter ?? [])) {
    const [row] = named(adapter.name)
    if (row) configure(row, { under: adapter.config })
    else
      rows.push({ id: adapter.name === model.adapter?.name ? 'model-adapter' : `adapter-${rows.length}`, ...adapter })
  }
  if (settings.fallback) {
    if (named(FALLBACK_PLUGIN).length === 0) rows.push({ id: 'fallback', name: FALLBACK_PLUGIN })
    set('fallback', [FALLBACK_PLUGIN], () => ({ models: fallbacks.map(nameOfRoute) }))
  }
  if (terms.ownEnv) for (const row of named(PI_ADAPTER)) nameKeys(row, environment)
  for (const [name, under] of [placesIn(environment), await fittedTo(model)].flatMap(each => Object.entries(each))) {
    for (const row of named(name)) configure(row, { under })
  }

  if (concurrency) set('concurrency', ENGINES, () => ({ maxConcurrentAgents: concurrency }), true)
  if (setup !== undefined) set('setup', ['@rondo/workspace'], () => ({ setup }))
  for (const key of GRANTS.filter(key => settings[key]?.length)) {
    set(key, ['@rondo/sandbox'], ({ config }) => {
      const own = (config as Record<string, unknown> | undefined)?.[key] ?? []
      if (Array.isArray(own)) return { [key]: [...(own as unknown[]), ...(settings[key] ?? [])] }
      throw badInput(`--${flagName(key)} needs ${key} to be a plain list in the preset ${preset}.`)
    })
  }
  const prices = ownPrices(settings.price)
  const inForce = budget === undefined ? terms.keptBudget : budget
  if (isPlainObject(inForce) && model.adapter && !dry)
    await blamingFile(settings, ['budget'], () => needPrices([model, ...fallbacks], prices))
  for (const spenders of chat ? [ENGINES, ['@rondo/goal-round-driver']] : []) {
    const { budget: tokens, budgetUsd = 0 } = budgetFields(budget ?? null)
    if (budget !== undefined) set('budget', spenders, () => ({ budgetTokens: tokens ?? 0, budgetUsd }), true)
    if (deadline) set('deadline', spenders, () => ({ deadline }), true)
  }
  if (!chat) for (const row of named(...ENGINES)) configure(row, { under: { keepSpare: false } })

  const launch = {
    ...{ preset, concurrency, ...model.flags, cluster, setup },
    ...{
      fallback: settings.fallback,
      price: origin.price,
      grants: origin.grants,
      fromFiles: Object.keys(origin.files),
    },
  }
  for (const row of named('@rondo/workflow-journal')) configure(row, { over: { holder: launch } })
  return { preset, rows, model, fallbacks, network, prices, settings, launch, dry, budget, deadline }
}

function momentOf(deadline = 'none'): number | undefined {
  try {
    const at = deadlineAt(deadline, Date.now())
    return at < Infinity ? at : undefined
  } catch (error) {
    throw badInput(`The deadline ${deadline}: ${describeThrown(error)}`)
  }
}

/** Chooses what answers a run's children, and changes the rows if that is not a model of this host. */
async function routeChildren(rows: Row[], settings: Settled, terms: PlanTerms, network: Network): Promise<ModelChoice> {
  const { agent = NO_AGENT } = settings
  if (terms.cluster && terms.modelFunction)
    throw badInput("A run on Temporal uses its workers' model, and no function.")
  if (terms.cluster) return routeToWorkers(rows, terms.cluster)
  if (terms.modelFunction) return FUNCTION_MODEL
  if (agent === NO_AGENT) {
    const { environment, notice, signal, dry } = terms
    if (!dry) Network.check(environment)
    return findModel(settings, environment.env, { network, notice, signal, loads: !dry }, dry)
  }
  const choice = chooseAgent(agent, settings)
  routeToAgent(rows, choice.flags)
  return choice
}

/** A file's fallbacks are for the runs that can use them, and so are no mistake in any other. */
function fallbacksFor(first: ModelChoice, { fallback, origin }: Settled, terms: PlanTerms): ModelChoice[] {
  const names = namedFallbacks(fallback)
  const { agent } = first.flags
  if (terms.cluster) return []
  if (!agent && !terms.modelFunction) return chooseFallbacks(names, first, terms.environment.env, terms.dry)
  if (names.length === 0 || origin.files.fallback) return []
  if (!agent) throw badInput('A fallback does not go with a function as the model.')
  throw badInput(
    "--fallback does not go with --agent, whose conversations no other model can take over. The agent's limits are " +
      'waited for all the same.',
  )
}

/** By row, the config without which dsh's plugin would take a folder from the process. */
function placesIn({ cwd, rondoHome: dshHome }: Environment): Record<string, object> {
  return {
    '@deepseek-ai/dsh-agent-instructions': { dshHome },
    '@deepseek-ai/dsh-sandbox-policy': { workspaceRoot: cwd },
    '@deepseek-ai/dsh-shell-env': { dshHome },
    '@rondo/instructions': { dshHome },
  }
}

/** By row, the config that suits the server at `--base-url`. */
async function fittedTo({ server, model }: ModelChoice): Promise<Record<string, object>> {
  if (!server) return {}
  const [{ tokens }, agents] = [await server.windowOf(model), server.agentsFor(model)]
  // A silent request is sent again before its agent is given up.
  const engine = { childIdleMs: SILENCE_MS * 1.5, ...(agents && { maxConcurrentAgents: agents }) }
  return {
    ...Object.fromEntries(ENGINES.map(name => [name, engine])),
    // About an eighth of the window.
    '@rondo/instructions': { maxBytes: Math.min(65_536, Math.ceil(tokens / 2)) },
  }
}

/** For a provider that names no variable, the adapter would look for a key in the process's own. */
function nameKeys(row: Row, { env }: Environment): void {
  const { providers = {} } = (row.config ?? {}) as { providers?: Record<string, unknown> }
  for (const [route, profile] of Object.entries(providers)) {
    if (isPlainObject(profile) && profile.apiKeyEnv) continue
    const apiKeyEnv = keyVariableOf(route, env)
    if (!apiKeyEnv) throw badInput(`Row ${row.id}: give the provider ${route} an apiKeyEnv, to name its key in env.`)
    configure(row, { under: { providers: { [route]: { apiKeyEnv } } } })
  }
}

/** A refusal speaks of flags, so this adds the file that stands behind one of `keys`. */
async function blamingFile<T>({ origin }: Settled, keys: string[], action: () => T | Promise<T>): Promise<T> {
  try {
    return await action()
  } catch (error) {
    const file = keys.map(key => origin.files[key]).find(Boolean)
    throw file && error instanceof WorkflowError
      ? new WorkflowError(`${error.message} That is set in ${file}.`, error.code)
      : error
  }
}
