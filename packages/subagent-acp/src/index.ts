import type { Context } from '@deepseek-ai/cordis'
import Schema from '@deepseek-ai/schemastery'
import { AGENT_NAMES } from './agents.ts'
import { AcpProvider, type Settings } from './provider.ts'

export type { AcpProvider }

export const name = 'subagent-acp'
export const inject = ['subagents', 'sandboxPolicy']

export type Config = Settings

export const Config: Schema<Partial<Config>, Config> = Schema.object({
  providerName: Schema.string().default('acp').description('Its name in `ctx.subagents`.'),
  agent: Schema.string()
    .pattern(/\S/)
    .required()
    .description(`One of ${AGENT_NAMES.join(', ')}, or a shell command that serves the Agent Client Protocol.`),
  model: Schema.string().description("One of the agent's models, for children that name none."),
  stateFolders: Schema.array(Schema.string().pattern(/^\//))
    .default([])
    .description('Absolute paths of more folders that the agent may write in, whatever its task.'),
  hosts: Schema.array(Schema.string())
    .default([])
    .description('More hosts that the agent may reach, each `HOST[:PORT]`.'),
  startTimeoutMs: Schema.natural()
    .min(1)
    .max(3_600_000)
    .default(60_000)
    .description('How long the agent may take to open a session, or to speak the protocol again after other output.'),
})

/** Adds a provider to `ctx.subagents` whose children are sessions of an Agent Client Protocol agent. */
export function apply(ctx: Context, config: Config): void {
  ctx.subagents.registerProvider(new AcpProvider(ctx, config))
}
