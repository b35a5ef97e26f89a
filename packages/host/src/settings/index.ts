// Fills in what a caller left out from the project's `.agents/rondo.yml` and the user's `config.yml`.
import type { Environment } from '@rondo/workflow'
import { NO_AGENT } from '../agent.ts'
import type { GrantFlags } from '../launch.ts'
import { PROVIDER_NAMES, type ModelFlags } from '../models.ts'
import { locatePreset } from '../preset.ts'
import type { Notice } from '../refusal.ts'
import { readProjectFile, readUserFile, type SettingsFile, withCheckedGrants } from './file.ts'
import { flagName, type Key, KEYS, keysOf, MODEL_KEYS, pick, type Settings } from './keys.ts'
import { hasTrust, untrustedKeys } from './trust.ts'

/** Settings that the config files have filled in, with where they came from. */
export interface Settled extends Settings {
  origin: {
    /** Those that the caller gave. */
    grants: GrantFlags
    price?: string[]
    /** The file, for each setting that only files gave. */
    files: Partial<Record<string, string>>
  }
}

export interface SettleTerms {
  environment: Environment
  notice: Notice
  /** The keys that no file is asked for. */
  ignores: readonly Key[]
}

/** What a caller gave, with its grants checked and its paths made absolute. */
export function typedSettings(given: Settings, environment: Environment): Settings {
  const preset = given.preset && locatePreset(given.preset, environment.cwd)
  return withCheckedGrants({ ...given, preset }, environment)
}

/**
 * `flags` over the file of the project in the environment's folder, over the user's. Lists add up.
 * @throws WorkflowError for a bad file, or a grant that cannot be allowed.
 */
export async function settle(flags: Settings, terms: SettleTerms): Promise<Settled> {
  const { environment, ignores } = terms
  const applies = (key: Key) => !ignores.includes(key)
  const user = readUserFile(environment)
  const project = await usablePart(readProjectFile(environment), { flags, user: user?.settings }, terms)
  let settled = flags
  const files: Settled['origin']['files'] = {}
  for (const file of [project, user]) {
    if (!file) continue
    const lower = withCheckedGrants(pick(file.settings, applies), environment, file)
    const { agent = NO_AGENT } = file.settings
    // A model that was chosen for an agent means nothing to a command that cannot use one.
    const model = agent !== NO_AGENT && !applies('agent') ? {} : inheritedModel(settled, lower)
    const taken = { ...pick(lower, key => !MODEL_KEYS.includes(key)), ...model }
    for (const key of keysOf(taken)) {
      const [upper, value] = [settled[key], taken[key]]
      if (upper === undefined) files[key] = file.path
      const merged =
        KEYS[key].list === true && Array.isArray(upper) && Array.isArray(value)
          ? [...new Set([...value, ...upper])]
          : (upper ?? value)
      settled = { ...settled, [key]: merged }
    }
  }
  const { allowRead, allowWrite, allowHost, env, price } = flags
  return { ...settled, origin: { grants: { allowRead, allowWrite, allowHost, env }, price, files } }
}

/** The project's file without what waits for trust. It says what is used, and what is not. */
async function usablePart(
  file: SettingsFile | undefined,
  { flags, user }: { flags: Settings; user?: Settings },
  { environment, notice, ignores }: SettleTerms,
): Promise<SettingsFile | undefined> {
  if (!file) return undefined
  const waiting = await untrustedKeys(file, { ...user, preset: flags.preset ?? user?.preset }, environment)
  const matters = (key: Key) => !ignores.includes(key) && (KEYS[key].list === true || flags[key] === undefined)
  const names = (keys: Key[]) => keys.filter(matters).map(flagName).join(', ')
  const settings = pick(file.settings, key => !waiting.includes(key))
  const [used, left] = [names(keysOf(settings)), names(waiting)]
  if (used) notice(`From ${file.path}: ${used}`, 'info')
  if (left) {
    const why = hasTrust(file.folder, environment)
      ? 'has changed since you trusted it'
      : 'asks for more than you have allowed'
    notice(
      `${file.path} ${why}, so this goes on without its ${left}. To review that, run \`rondo trust\` there.`,
      'warning',
    )
  }
  return { ...file, settings }
}

const namesProvider = (model = '') => PROVIDER_NAMES.includes(model.split('/')[0] ?? '')

/** What `lower` can add to the choice of `upper`. A model belongs to the agent or the server that it is named with. */
function inheritedModel(upper: ModelFlags, lower: ModelFlags): ModelFlags {
  const { agent, model, baseUrl, contextWindow } = lower
  const hasAgent = agent !== undefined && agent !== NO_AGENT
  if (upper.agent !== undefined && upper.agent !== NO_AGENT) return upper.agent === agent ? { model } : {}
  if (hasAgent && (upper.agent ?? upper.baseUrl) !== undefined) return {}
  if (upper.baseUrl !== undefined) {
    if (baseUrl === undefined) return { model: namesProvider(model) ? undefined : model, contextWindow }
    return { model, contextWindow: baseUrl === upper.baseUrl ? contextWindow : undefined }
  }
  // A router's ids begin with a provider's name too.
  const mayBeRouter = namesProvider(model) || (baseUrl !== undefined && model === undefined)
  if (namesProvider(upper.model) && !mayBeRouter) return {}
  return { agent, model, baseUrl, contextWindow: baseUrl === undefined ? undefined : contextWindow }
}
