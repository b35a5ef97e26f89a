import { resolve } from 'node:path'
import { isPlainObject, rondoHome, WorkflowError } from '@rondo/workflow'
import { badInput } from './refusal.ts'
import type { GrantFlags, Launch } from './launch.ts'
import { chooseAgent, NO_AGENT, routeToAgent } from './agent.ts'
import { chooseModel, type ModelChoice, type ModelFlags } from './models.ts'
import { ENGINES } from './plugins.ts'
import { readPreset, type Row, SHIPPED } from './preset.ts'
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

const GRANT_FLAGS = { allowRead: 'allow-read', allowWrite: 'allow-write', allowHost: 'allow-host', env: 'env' }

/** Where the flags came from, once the config files have filled them in. */
export interface Origin {
  /** Those that the command line gave. */
  grants: GrantFlags
  /** The file, for each flag that only files gave. */
  files: Partial<Record<string, string>>
}

/** The grants have been through `checkGrants`. */
export interface HostFlags extends ModelFlags, GrantFlags {
  setup?: string
  origin?: Origin
  /** Set if the host will do nothing but run a script. */
  scriptOnly?: boolean
  /** Set if run may follow run, so that a spare guest is worth its memory. */
  manyRuns?: boolean
  preset?: string
  concurrency?: number
  /** From `findCluster`. */
  cluster?: Launch['cluster']
}

/** All that it takes to boot a host. Making a plan starts nothing and writes nothing. */
export interface HostPlan {
  preset: string
  rows: Row[]
  model: ModelChoice
  /** Where sessions are kept. */
  home: string
  /** Set if `home` will not outlast the command, so that no run can be resumed. */
  throwaway?: boolean
  /** Set if no child will start. */
  dry?: boolean
  launch: Launch
}

/** @throws WorkflowError for a bad flag, a missing key or a preset that cannot be read. */
export async function planHost(flags: HostFlags, env: NodeJS.ProcessEnv): Promise<HostPlan> {
  const { preset = 'default', concurrency, cluster } = flags
  // A preset of the user's own may give these to children, or have rows that need them.
  const unneeded = flags.scriptOnly && SHIPPED.includes(preset) ? CONVERSATION_ROWS : []
  const rows = (await blamingFile(flags, ['preset'], () => readPreset(preset))).filter(
    ({ id }) => !unneeded.includes(id),
  )
  const agent = flags.agent === NO_AGENT ? undefined : flags.agent
  const choose = () => (agent === undefined ? chooseModel(flags, env) : chooseAgent(agent, flags))
  const model = cluster
    ? routeToWorkers(rows, cluster)
    : await blamingFile(flags, ['agent', 'baseUrl', 'model'], choose)
  if (agent) routeToAgent(rows, model.flags)
  const enabled = (...names: string[]) => rows.filter(row => names.includes(row.name) && row.disabled !== true)

  if (model.adapter) {
    const [row] = enabled(model.adapter.name)
    if (row) row.config = merge(model.adapter.config, row.config)
    else rows.push({ id: 'model-adapter', ...model.adapter })
  }
  if (concurrency) {
    const engines = enabled(...ENGINES)
    if (engines.length === 0) throw badInput(`--concurrency needs one of Rondo's engines, and ${preset} mounts none.`)
    for (const row of engines) row.config = merge(row.config, { maxConcurrentAgents: concurrency })
  }
  if (!flags.manyRuns) for (const row of enabled(...ENGINES)) row.config = merge({ keepSpare: false }, row.config)
  addGrants(enabled('@rondo/sandbox'), flags)
  const { setup, origin } = flags
  if (setup !== undefined) {
    const workspaces = enabled('@rondo/workspace')
    if (workspaces.length === 0 && !origin?.files.setup) {
      throw badInput(`--setup needs the row @rondo/workspace, and ${preset} does not mount it.`)
    }
    for (const row of workspaces) row.config = merge(row.config, { setup })
  }
  const kept = { cluster, setup, grants: origin?.grants, fromFiles: origin && Object.keys(origin.files) }
  const launch = { ...describeLaunch(preset, concurrency, model), ...kept }
  for (const row of enabled('@rondo/workflow-journal')) row.config = merge(row.config, { holder: launch })
  return { preset, rows, model, home: rondoHome(), launch }
}

/** Adds to what the preset allows. A file's grants are for the presets that can use them, and so are no mistake. */
function addGrants(sandboxes: Row[], flags: HostFlags): void {
  for (const key of Object.keys(GRANT_FLAGS) as (keyof GrantFlags)[]) {
    const refuse = (needs: string) =>
      badInput(`--${GRANT_FLAGS[key]} needs ${needs} in the preset ${flags.preset ?? 'default'}.`)
    const values = flags[key]
    if (!values?.length) continue
    if (sandboxes.length === 0 && !flags.origin?.files[key]) throw refuse('a row of @rondo/sandbox')
    for (const row of sandboxes) {
      const own = (row.config as Record<string, unknown> | undefined)?.[key] ?? []
      if (!Array.isArray(own)) throw refuse(`${key} to be a plain list`)
      row.config = merge(row.config, { [key]: [...(own as unknown[]), ...values] })
    }
  }
}

/** A refusal speaks of flags, so this adds the file that stands behind one of `keys`. */
async function blamingFile<T>({ origin }: HostFlags, keys: string[], action: () => T | Promise<T>): Promise<T> {
  try {
    return await action()
  } catch (error) {
    const file = keys.map(key => origin?.files[key]).find(Boolean)
    throw file && error instanceof WorkflowError ? badInput(`${error.message} That is set in ${file}.`) : error
  }
}

function describeLaunch(preset: string, concurrency: number | undefined, { flags }: ModelChoice): Launch {
  const [baseUrl, query] = flags.baseUrl?.split(/[?#]/) ?? []
  const address = { baseUrl, hadQuery: query !== undefined }
  return { preset: SHIPPED.includes(preset) ? preset : resolve(preset), concurrency, ...flags, ...address }
}

function merge(base: unknown, over: unknown): unknown {
  if (!isPlainObject(base) || !isPlainObject(over)) return over ?? base
  return Object.fromEntries(Object.keys({ ...base, ...over }).map(key => [key, merge(base[key], over[key])]))
}
