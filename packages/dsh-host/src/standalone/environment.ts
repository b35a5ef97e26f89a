import type { Context } from '@deepseek-ai/cordis'
import { createLaunchEnvironmentSnapshot, DSH_LAUNCH_ENVIRONMENT_KEY } from '@deepseek-ai/dsh-launch-environment'
import type { Environment } from '@rondo/workflow'

/** Has dsh's model adapters find their keys and addresses in `env`, and not in the process. */
export function lendEnvironment(ctx: Context, env: Environment['env']): void {
  const values = Object.fromEntries(Object.entries(env).filter(([, value]) => value !== undefined))
  const layer = { source: 'process', values: values as Record<string, string> } as const
  ctx.provide(DSH_LAUNCH_ENVIRONMENT_KEY, createLaunchEnvironmentSnapshot([layer]))
}
