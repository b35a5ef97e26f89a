// Nothing that this file imports at once imports the Temporal SDK.
import type { Context } from '@deepseek-ai/cordis'
import { type Environment, WorkflowError } from '@rondo/workflow'
import { type Cluster, ClusterConfig } from './config.ts'
import type { WorkerSetup } from './worker.ts'

export type { Cluster, WorkerSetup }

export const name = 'subagent-temporal'
export const inject = ['subagents']
export const Config = ClusterConfig

/** Mounts the subagent provider `temporal`. */
export async function apply(ctx: Context, config: Cluster): Promise<void> {
  const { temporalProvider } = await withSdk('run', () => import('./provider.ts'))
  ctx.subagents.registerProvider(temporalProvider(ctx, config))
}

/**
 * Sees that a run in `cwd` would find its server, its remote and a worker. Gives the settings with nothing left to look
 * up, so that a resume goes to the same places.
 * @throws WorkflowError saying what is missing.
 */
export async function checkCluster(
  config: Partial<Cluster>,
  cwd: string,
  environment: Environment,
): Promise<Required<Cluster>> {
  return (await withSdk('run', () => import('./server.ts'))).check(Config(config), cwd, environment)
}

/**
 * Gives the function that serves children until its signal aborts and those at work have finished.
 * @throws WorkflowError if the SDK is missing. The function throws one if the server or the remote does not answer.
 */
export async function loadWorker(): Promise<(config: Partial<Cluster>, setup: WorkerSetup) => Promise<void>> {
  const { serve } = await withSdk('worker', () => import('./worker.ts'))
  return (config, setup) => serve(Config(config), setup)
}

const NEEDS = { run: ['client', 'envconfig'], worker: ['client', 'envconfig', 'worker', 'workflow', 'activity'] }

/**
 * Loads a module that imports the Temporal SDK, which Rondo does not install.
 * @throws WorkflowError `UNSUPPORTED_OPTION`, saying what to install.
 */
function withSdk<T>(role: keyof typeof NEEDS, load: () => Promise<T>): Promise<T> {
  const packages = NEEDS[role].map(name => `@temporalio/${name}`)
  try {
    for (const name of packages) import.meta.resolve(name)
  } catch (cause) {
    const command = `npm install ${packages.map(name => `${name}@1`).join(' ')}`
    const message = `This needs the Temporal SDK. Install it beside Rondo (with --global if Rondo is): ${command}`
    throw new WorkflowError(message, 'UNSUPPORTED_OPTION', { cause })
  }
  return load()
}
