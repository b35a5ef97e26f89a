// Nothing that this file imports at once imports the Temporal SDK.
import type { Context } from '@deepseek-ai/cordis'
import { type Cluster, ClusterConfig } from './config.ts'
import { withSdk } from './sdk.ts'
import type { WorkerSetup } from './worker/serve.ts'

export type { Cluster, WorkerSetup }

export const name = 'subagent-temporal'
export const inject = ['subagents']
export const Config = ClusterConfig

/** Mounts the subagent provider `temporal`. */
export async function apply(ctx: Context, config: Cluster): Promise<void> {
  const { TemporalProvider } = await withSdk('run', () => import('./coordinator/provider.ts'))
  const provider = new TemporalProvider(ctx, config)
  ctx.effect(() => () => provider.close())
  ctx.subagents.registerProvider(provider)
}

/**
 * Sees that a run in `cwd` would find its server, its remote and a worker. Gives the settings with nothing left to look
 * up, so that a resume goes to the same places.
 * @throws WorkflowError saying what is missing.
 */
export async function checkCluster(config: Partial<Cluster>, cwd: string): Promise<Required<Cluster>> {
  return (await withSdk('run', () => import('./check.ts'))).check(Config(config), cwd)
}

/**
 * Gives the function that serves children until its signal aborts and those at work have finished.
 * @throws WorkflowError if the SDK is missing. The function throws one if the server or the remote does not answer.
 */
export async function loadWorker(): Promise<(config: Partial<Cluster>, setup: WorkerSetup) => Promise<void>> {
  const { serve } = await withSdk('worker', () => import('./worker/serve.ts'))
  return (config, setup) => serve(Config(config), setup)
}
