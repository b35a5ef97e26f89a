// A resume keeps what the command line gave the run. What a config file gave it is read afresh, and needs trust afresh.
import { existsSync, realpathSync } from 'node:fs'
import type { RunDetails } from '@rondo/runs/journal/store'
import { badInput } from '../refusal.ts'
import { NO_AGENT } from '../agent.ts'
import { modelFlagOf, type ModelFlags } from '../models.ts'
import { type GrantFlags, type Launch, launchOf } from '../launch.ts'
import { note } from '../terminal.ts'
import { settle } from './index.ts'
import { type Key, MODEL_KEYS } from './keys.ts'

/** A loop's checks and caps, and a run's cluster, are part of the run, so no file changes them. */
const READ_AFRESH: Key[] = ['concurrency', 'setup', 'yes', 'allowRead', 'allowWrite', 'allowHost', 'env']

/** The flags that are given now, over those that the run began with, over the config files. */
export async function resumedFlags(run: RunDetails, given: Parameters<typeof settle>[0]): ReturnType<typeof settle> {
  const launch = launchOf(run)
  const fromFile = (key: Key) => launch?.fromFiles?.includes(key) === true
  const kept = <K extends Key & keyof Launch>(key: K) => (fromFile(key) ? undefined : launch?.[key])
  const preset = given.preset ?? (launch ? kept('preset') : 'default')
  if (!launch)
    note(`This run began in another host. It goes on with the tools and sandbox of the preset ${preset ?? ''}.`)

  const modelFromFile = MODEL_KEYS.some(fromFile)
  const typed = launch && {
    ...launch,
    agent: kept('agent'),
    model: kept('model'),
    baseUrl: kept('baseUrl'),
    contextWindow: kept('contextWindow'),
    hadQuery: launch.hadQuery && !fromFile('baseUrl'),
  }
  const flags = {
    ...(modelFromFile ? modelFlags(typed, given) : modelFlags(launch, given, run.header.model)),
    ...addedGrants(launch?.grants ?? {}, given),
    preset,
    concurrency: given.concurrency ?? kept('concurrency'),
    setup: given.setup ?? kept('setup'),
    budget: given.budget,
    yes: given.yes,
  }
  const settled = await settle(flags, run.summary.cwd ?? process.cwd(), key => {
    if (key === 'agent' && run.header.kind === 'goal') return false
    if (MODEL_KEYS.some(other => other === key)) return modelFromFile
    return READ_AFRESH.includes(key) || ((key === 'preset' || key === 'budget') && fromFile(key))
  })
  if ((settled.agent ?? NO_AGENT) !== NO_AGENT) {
    const { route = 'spawn', kind } = run.header
    if (route !== 'spawn')
      throw badInput(`This run's agents are started by "${route}", so it cannot go on with --agent.`)
    if (kind === 'goal') throw badInput('A goal cannot go on with --agent.')
  }
  return settled
}

function addedGrants(kept: GrantFlags, given: GrantFlags): GrantFlags {
  const unset = kept.env?.find(name => process.env[name] === undefined)
  if (unset) {
    throw badInput(`The run began with --env ${unset}, which is not set now. Export it again, even if it is empty.`)
  }
  // An agent may have put a link where a folder that it could read was.
  const isAsItWas = (path: string) => {
    if (existsSync(path) && realpathSync(path) === path) return true
    note(`  ! ${path} is gone or has become a link, so it is no longer allowed.`)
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
  if (launch?.hadQuery && baseUrl === undefined) {
    throw badInput("The run's --base-url had a query, which may hold a key and so was not kept. Give it again.")
  }
  return {
    agent: given.agent,
    model: launch?.model ?? (recorded && modelFlagOf(recorded)),
    baseUrl: baseUrl ?? launch?.baseUrl,
    contextWindow: contextWindow ?? launch?.contextWindow,
  }
}
