import Schema from '@deepseek-ai/schemastery'
import { AGENT_NAMES } from './agents.ts'

export interface Config {
  providerName: string
  agent: string
  model?: string
  stateFolders: string[]
  hosts: string[]
  startTimeoutMs: number
}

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
