// `--temporal`: a run's children go to workers, and the host needs no model.
import type { Cluster } from '@rondo/subagent-temporal'
import type { Environment } from '@rondo/workflow'
import { namedFallbacks } from './fallbacks.ts'
import { badInput } from './refusal.ts'
import type { ModelChoice, ModelFlags } from './models.ts'
import { ENGINES } from './plugins.ts'
import { configure, type Row } from './preset.ts'

export interface ClusterFlags {
  remote?: string
  queue?: string
  temporalAddress?: string
  /** In seconds. */
  temporalWait?: number
}

export interface TemporalFlags extends ClusterFlags {
  temporal?: boolean
}

/** The settings that the flags give, and no others. */
export function clusterOf({ remote, queue, temporalAddress: address, temporalWait }: ClusterFlags): Partial<Cluster> {
  const settings = { remote, queue, address, waitMs: temporalWait && temporalWait * 1000 }
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined))
}

/**
 * Where a run sends its children, or undefined if it keeps them here.
 * @param before where it sent them, if it is being resumed.
 * @throws WorkflowError for flags that do not go together, or if the server, the remote or a worker is missing.
 */
export async function findCluster(
  flags: TemporalFlags & ModelFlags & { fallback?: string[] },
  environment: Environment,
  before?: Cluster,
): Promise<Required<Cluster> | undefined> {
  const given = clusterOf(flags)
  if (!flags.temporal && !before) {
    if (Object.keys(given).length === 0) return undefined
    throw badInput('--remote, --queue, --temporal-address and --temporal-wait are for a run begun with --temporal.')
  }
  if (flags.agent ?? flags.model ?? flags.baseUrl ?? flags.contextWindow) {
    throw badInput("A run on Temporal uses its workers' model, so give the model's flags to `rondo worker`.")
  }
  if (namedFallbacks(flags.fallback).length > 0)
    throw badInput('--fallback does not go with a run on Temporal, whose workers have their own model.')
  const settings = { ...before, ...given }
  if (!settings.remote) throw badInput('--temporal needs --remote, the git remote that your files may be pushed to.')
  return (await import('@rondo/subagent-temporal')).checkCluster(settings, environment.cwd, environment)
}

/** Changes a preset's rows so that workers run every child. Gives what stands for their model. */
export function routeToWorkers(rows: Row[], cluster: Required<Cluster>): ModelChoice {
  for (const row of rows.filter(({ name }) => ENGINES.includes(name)))
    configure(row, { over: { provider: 'temporal' } })
  rows.push({ id: 'temporal-provider', name: '@rondo/subagent-temporal', config: cluster })
  const label = `the workers of "${cluster.queue}" at ${cluster.address}, through ${cluster.remote}`
  return { label, provider: 'temporal', model: 'workers', flags: {} }
}
