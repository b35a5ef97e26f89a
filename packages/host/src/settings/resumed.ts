// A resume keeps what its caller gave the run. What a config file gave it is read afresh, and needs trust afresh.
import { existsSync, realpathSync } from 'node:fs'
import type { RunDetails } from '@rondo/runs/stored'
import { describeTime } from '@rondo/workflow'
import { NO_AGENT } from '../agent.ts'
import { type GrantFlags, type Launch, launchOf } from '../launch.ts'
import { modelFlagOf, type ModelFlags } from '../models.ts'
import { badInput } from '../refusal.ts'
import { settle, type Settled, type SettleTerms, typedSettings } from './index.ts'
import { type Key, KEYS, MODEL_KEYS, type Settings } from './keys.ts'

/** A loop's checks and caps, and a run's cluster, are part of the run, so no file changes them. */
const READ_AFRESH: Key[] = [
  'concurrency',
  'deadline',
  'fallback',
  'price',
  'setup',
  'onEnd',
  'yes',
  'allowRead',
  'allowWrite',
  'allowHost',
  'env',
]

/** A resume takes about this long to begin. */
const LEAST_TIME_LEFT_MS = 5000

/** The flags that are given now, over those that the run began with, over the config files. */
export async function resumedSettings(
  run: RunDetails,
  given: Settings,
  terms: SettleTerms & { modelFunction?: unknown },
): Promise<Settled> {
  const launch = launchOf(run)
  const fromFile = (key: Key) => launch?.fromFiles?.includes(key) === true
  const kept = <K extends Key & keyof Launch>(key: K) => (fromFile(key) ? undefined : launch?.[key])
  const preset = given.preset ?? (launch ? kept('preset') : 'default')
  if (!launch)
    terms.notice(
      `This run began in another host. It goes on with the tools and sandbox of the preset ${preset ?? ''}.`,
      'info',
    )

  const modelFromFile = !terms.modelFunction && MODEL_KEYS.some(fromFile)
  const typed = launch && {
    ...launch,
    agent: kept('agent'),
    model: kept('model'),
    baseUrl: kept('baseUrl'),
    contextWindow: kept('contextWindow'),
  }
  const flags = {
    ...(!terms.modelFunction &&
      modelFlags(modelFromFile ? typed : launch, given, modelFromFile ? undefined : run.header.model)),
    ...addedGrants(launch?.grants ?? {}, given, terms),
    preset,
    concurrency: given.concurrency ?? kept('concurrency'),
    fallback:
      given.fallback ?? ((given.agent ?? NO_AGENT) === NO_AGENT && !terms.modelFunction ? kept('fallback') : undefined),
    price: launch?.price || given.price ? [...(launch?.price ?? []), ...(given.price ?? [])] : undefined,
    setup: given.setup ?? kept('setup'),
    onEnd: given.onEnd ?? kept('onEnd'),
    budget: given.budget,
    deadline: given.deadline ?? (fromFile('deadline') ? undefined : keptDeadline(run, terms)),
    yes: given.yes,
  }
  const isRead = (key: Key) =>
    MODEL_KEYS.includes(key)
      ? modelFromFile
      : READ_AFRESH.includes(key) || ((key === 'preset' || key === 'budget') && fromFile(key))
  const ignores = [...terms.ignores, ...(Object.keys(KEYS) as Key[]).filter(key => !isRead(key))]
  const settled = await settle(typedSettings(flags, terms.environment), { ...terms, ignores })
  const { route = 'spawn' } = run.header
  if ((settled.agent ?? NO_AGENT) !== NO_AGENT && route !== 'spawn') {
    throw badInput(`This run's agents are started by "${route}", so it cannot go on with --agent.`)
  }
  return settled
}

/** A deadline is a moment, so a resume before it still ends then. One that has passed no longer holds. `none` is kept. */
function keptDeadline({ summary: { deadline } }: RunDetails, { notice }: SettleTerms): string | undefined {
  if (deadline === undefined) return 'none'
  const isAhead = deadline > Date.now() + LEAST_TIME_LEFT_MS
  const news = isAhead ? 'still holds. `--deadline none` lifts it' : 'has passed, and no longer holds'
  notice(`The run's deadline, ${describeTime(deadline)}, ${news}.`, 'info')
  return isAhead ? new Date(deadline).toISOString() : undefined
}

function addedGrants(kept: GrantFlags, given: GrantFlags, { environment, notice }: SettleTerms): GrantFlags {
  const unset = kept.env?.find(name => environment.env[name] === undefined)
  if (unset) {
    throw badInput(`The run began with --env ${unset}, which is not set now. Export it again, even if it is empty.`)
  }
  // An agent may have put a link where a folder that it could read was.
  const isAsItWas = (path: string) => {
    if (existsSync(path) && realpathSync(path) === path) return true
    notice(`${path} is gone or has become a link, so it is no longer allowed.`, 'warning')
    return false
  }
  const add = (before: string[] = [], now: string[] = []) =>
    before.length + now.length > 0 ? [...before, ...now] : undefined
  return {
    allowRead: add(kept.allowRead?.filter(isAsItWas), given.allowRead),
    allowWrite: add(kept.allowWrite?.filter(isAsItWas), given.allowWrite),
    allowHost: add(kept.allowHost, given.allowHost),
    env: add(kept.env, given.env),
  }
}

/** @param recorded the run's model as dsh names it. */
function modelFlags(launch: Launch | undefined, given: ModelFlags, recorded?: string): ModelFlags {
  const { model, baseUrl, contextWindow } = given
  const before = launch?.agent ?? NO_AGENT
  const agent = given.agent ?? before
  // A model belongs to the agent, or the provider, that it was chosen for.
  if (agent !== before) return { agent, model, baseUrl, contextWindow }
  if (agent !== NO_AGENT) return { agent, model: model ?? launch?.model, baseUrl, contextWindow }
  // The same id on another provider's server would be no use, so a new model brings its own address.
  if (model !== undefined) return { agent: given.agent, model, baseUrl, contextWindow }
  return {
    agent: given.agent,
    model: launch?.model ?? (recorded && modelFlagOf(recorded)),
    baseUrl: baseUrl ?? launch?.baseUrl,
    contextWindow: contextWindow ?? launch?.contextWindow,
  }
}
