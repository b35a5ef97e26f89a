// Fills in a command's flags from the project's `.agents/rondo.yml` and the user's `config.yml`.
import type { Command } from 'commander'
import { NO_AGENT } from '../agent.ts'
import { PROVIDER_NAMES, type ModelFlags } from '../models.ts'
import type { Origin } from '../plan.ts'
import { note } from '../terminal.ts'
import { readProjectFile, readUserFile, type SettingsFile, withCheckedGrants } from './file.ts'
import { CLUSTER_KEYS, flagName, type Key, KEYS, keysOf, MODEL_KEYS, pick, type Settings } from './keys.ts'
import { hasTrust, untrustedKeys } from './trust.ts'

const among = (keys: readonly Key[], key: Key) => keys.includes(key)

/** Gives a parsed command its defaults. @throws WorkflowError for a bad file, or a grant that cannot be allowed. */
export async function applySettings(command: Command): Promise<void> {
  const flags = command.opts<Settings & { temporal?: boolean }>()
  const options = command.options.map(option => option.attributeName())
  const given = pick(flags, key => command.getOptionValueSource(key) === 'cli')
  const clustered = flags.temporal || keysOf(given).some(key => among(CLUSTER_KEYS, key))
  const isWorker = command.name() === 'worker'
  const settled = await settle(given, process.cwd(), key => {
    if (!options.includes(key)) return false
    if (among(CLUSTER_KEYS, key)) return isWorker || clustered
    return isWorker || !clustered || !among(MODEL_KEYS, key)
  })
  for (const [key, value] of Object.entries(settled)) command.setOptionValue(key, value)
}

/**
 * `given` over the file of the project in `cwd`, over the user's. Lists add up.
 * @param applies whether a key means anything to this command.
 */
export async function settle(
  given: Settings,
  cwd: string,
  applies: (key: Key) => boolean,
): Promise<Settings & { origin: Origin }> {
  const flags = withCheckedGrants(given)
  const user = readUserFile()
  const project = await usablePart(readProjectFile(cwd), { flags, user: user?.settings, applies })
  let settled = flags
  const files: Origin['files'] = {}
  for (const file of [project, user]) {
    if (!file) continue
    const lower = withCheckedGrants(pick(file.settings, applies), file)
    const { agent = NO_AGENT } = file.settings
    // A model that was chosen for an agent means nothing to a command that cannot use one.
    const model = agent !== NO_AGENT && !applies('agent') ? {} : inheritedModel(settled, lower)
    const taken = { ...pick(lower, key => !among(MODEL_KEYS, key)), ...model }
    for (const key of keysOf(taken)) {
      const [upper, value] = [settled[key], taken[key]]
      if (upper === undefined) files[key] = file.path
      const merged =
        Array.isArray(upper) && Array.isArray(value) ? [...new Set([...value, ...upper])] : (upper ?? value)
      settled = { ...settled, [key]: merged }
    }
  }
  const { allowRead, allowWrite, allowHost, env } = flags
  return { ...settled, origin: { grants: { allowRead, allowWrite, allowHost, env }, files } }
}

/** The project's file without what waits for trust. It says what is used, and what is not. */
async function usablePart(
  file: SettingsFile | undefined,
  { flags, user, applies }: { flags: Settings; user?: Settings; applies: (key: Key) => boolean },
): Promise<SettingsFile | undefined> {
  if (!file) return undefined
  const waiting = await untrustedKeys(file, { ...user, preset: flags.preset ?? user?.preset })
  const matters = (key: Key) => applies(key) && (KEYS[key].list || flags[key] === undefined)
  const names = (keys: Key[]) => keys.filter(matters).map(flagName).join(', ')
  const settings = pick(file.settings, key => !waiting.includes(key))
  const [used, left] = [names(keysOf(settings)), names(waiting)]
  if (used) note(`From ${file.path}: ${used}`)
  if (left) {
    const why = hasTrust(file.folder) ? 'has changed since you trusted it' : 'asks for more than you have allowed'
    note(`  ! ${file.path} ${why}, so this goes on without its ${left}. To review that, run \`rondo trust\` there.`)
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
