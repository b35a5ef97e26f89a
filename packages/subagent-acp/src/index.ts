import type { Context } from '@deepseek-ai/cordis'
import type { Config } from './config.ts'
import { AcpProvider } from './provider.ts'

export { Config } from './config.ts'
export type { AcpProvider }

export const name = 'subagent-acp'
export const inject = ['subagents', 'sandboxPolicy']

/** Adds a provider to `ctx.subagents` whose children are sessions of an Agent Client Protocol agent. */
export function apply(ctx: Context, config: Config): void {
  ctx.subagents.registerProvider(new AcpProvider(ctx, config))
}
