import { isServed } from '@rondo/dsh-host/catalog'
import { typicalCost } from '@rondo/dsh-host/prices'

const FAMILY = 'haiku|sonnet|opus|fable'
const ALIAS = new RegExp(`^(${FAMILY})(?:plan)?$`)
/** Also as Bedrock and routers spell them. */
const CLAUDE_ID = new RegExp(`(?:^|[./])claude-(?:[\\d.]+-)*(${FAMILY})\\b`)
const RUNS_OWN = ['inherit', 'default']

export interface Route {
  provider?: string
  model?: string
}

export interface ModelConfig {
  /** For each provider, the model of each alias. One is used only if it is known to cost no more than the run's. */
  tiers: Record<string, Record<string, string>>
  /** What the user wants a name to mean, whatever it costs. */
  aliases: Record<string, Route & { model: string }>
}

export interface ModelChoice extends Route {
  /** What the user should hear, if the child does not get just what was asked for. */
  notice?: string
}

function readName(model: string): { name: string; id?: string; family?: string } {
  const name = model.toLowerCase().replace(/\[1m\]$/, '')
  const id = CLAUDE_ID.exec(name)?.[1]
  return { name, id, family: ALIAS.exec(name)?.[1] ?? id }
}

/** What a name asks of a child that has models of its own. The host's tiers and aliases say nothing of those. */
export function wishFor(asked: Route): Route & { modelFamily?: string } {
  if (!asked.model) return asked
  const { name, family } = readName(asked.model)
  return RUNS_OWN.includes(name) ? {} : { ...asked, modelFamily: family }
}

/** Decides which model answers to a name. An empty route is the run's own. */
export function chooseModel(asked: Route, run: Route, providers: string[], config: ModelConfig): ModelChoice {
  if (!asked.model) return asked
  const { name, id, family } = readName(asked.model)
  const provider = asked.provider ?? run.provider ?? ''
  if (RUNS_OWN.includes(name) || (name === run.model && provider === run.provider)) return {}

  const runsOn = (model: string | undefined, why = '') =>
    `Model "${asked.model ?? ''}" runs on ${model ?? "the run's model"}${why}.`
  const fallBack = (why: string) => ({ notice: runsOn(run.model && `the run's model, ${run.model}`, `: ${why}`) })
  const choose = (route: Route & { model: string }) =>
    route.provider && !providers.includes(route.provider)
      ? fallBack(`the provider ${route.provider} is not mounted`)
      : { ...route, notice: runsOn(route.model) }

  const own = (key: string | undefined) => Object.entries(config.aliases).find(([alias]) => alias === key)?.[1]
  const named = own(asked.model)
  if (named) return choose(named)
  if (!family) return asked
  // An exact id that its provider serves is the script's own choice, not a default of ours.
  const served = isServed({ provider, model: name }) && providers.includes(provider)
  if (id && served) return { provider: asked.provider, model: name }
  const chosen = own(family)
  if (chosen) return choose(chosen)

  const model = config.tiers[provider]?.[family]
  if (!model) return fallBack(`no ${family} tier is set for its provider`)
  if (model === run.model && provider === run.provider) return { notice: runsOn(model) }
  const [cost, limit] = [typicalCost(provider, model), typicalCost(run.provider ?? '', run.model ?? '')]
  if (cost === undefined || limit === undefined) return fallBack(`the ${family} tier, ${model}, may cost more`)
  return cost > limit
    ? fallBack(`the ${family} tier, ${model}, costs more`)
    : choose({ provider: asked.provider, model })
}
