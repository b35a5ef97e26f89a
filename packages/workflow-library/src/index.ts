import { hash } from 'node:crypto'
import { resolve } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import Schema from '@deepseek-ai/schemastery'
import { describeAgent } from '@rondo/dsh-host/describe-agent'
import { type Offerings, offeringsOf } from '@rondo/dsh-host/offerings'
import { type Definition, environmentOf, oneLine, type RunLibrary, type SavedScript } from '@rondo/workflow'
import { AgentTypes } from './agent-types.ts'
import { chooseModel, type ModelConfig, wishFor } from './models.ts'
import type { Reader } from './places.ts'
import { profileOf } from './profile.ts'
import { readScriptAt, SavedWorkflows, type ScriptFile } from './saved.ts'

export { decodeArgs, sketchArgs } from './args.ts'
export { type LiftedScript, liftHeader } from './header.ts'
export { readScriptFile, SavedWorkflows, saveWorkflow, SCRIPT_EXTENSION, type ScriptFile, SHIPPED } from './saved.ts'
export { readTextFile, readTextFileSync } from './text-file.ts'

export const name = 'workflow-library'

export const Config = Schema.object({
  tiers: Schema.dict(Schema.dict(Schema.string())).description(
    "For each provider, the models of `haiku`, `sonnet`, `opus` and `fable`. One dearer than the run's is not used.",
  ),
  aliases: Schema.dict(Schema.object({ provider: Schema.string(), model: Schema.string().required() })).description(
    'Names for models, used whatever they cost. They come before the tiers.',
  ),
}) as Schema<Partial<ModelConfig>, ModelConfig>

/** Provides `ctx.workflowLibrary`, over the files around each agent's folder. */
export function apply(ctx: Context, config: ModelConfig): void {
  function readerOf(agent: Agent): Reader {
    const environment = environmentOf(ctx)
    const sandbox = (agent as Partial<Agent>).ctx?.get('workflowSandbox')
    return { ...environment, cwd: describeAgent(agent).cwd ?? environment.cwd, sandbox }
  }
  ctx.provide('workflowLibrary', {
    list: (agent: Agent) =>
      savedFor(readerOf(agent)).entries.flatMap(entry =>
        'value' in entry ? { name: entry.name, meta: entry.value.meta } : [],
      ),
    forRun: (parent: Agent, notice: (text: string) => void) => forRun(parent, readerOf(parent), notice, config),
  })
}

const savedFor = (reader: Reader) => new SavedWorkflows(reader.cwd, reader, reader.sandbox)

/** Files are read when first needed and then kept, so most runs read none and no run sees two versions of one. */
function forRun(parent: Agent, reader: Reader, notice: (text: string) => void, config: ModelConfig): RunLibrary {
  let workflows: SavedWorkflows | undefined
  let types: AgentTypes | undefined
  let offerings: Offerings | undefined

  function announce({ meta, script, lenient, notices }: ScriptFile): SavedScript {
    for (const text of notices) notice(`${oneLine(meta.name, 80)}: ${text}`)
    return { meta, script, lenient }
  }

  /** @throws WorkflowError if it is unknown or unusable. */
  function contentOf({ kind, name }: Definition): { content: object; path?: string } {
    if (kind === 'agent-type') {
      types ??= new AgentTypes(reader)
      return { content: types.get(name), path: types.entryOf(name)?.path }
    }
    const { meta, script, path } =
      kind === 'saved-workflow'
        ? (workflows ??= savedFor(reader)).get(name)
        : { ...readScriptAt(name, reader), path: resolve(reader.cwd, name) }
    return { content: { meta, script }, path }
  }

  return {
    definition(named) {
      try {
        const { content, path } = contentOf(named)
        return { digest: hash('sha256', JSON.stringify(content), 'base64url').slice(0, 22), path }
      } catch {
        return undefined
      }
    },
    workflow: name => announce((workflows ??= savedFor(reader)).get(name)),
    file: path => announce(readScriptAt(path, reader)),
    child({ agentType, provider, model, disallowedTools = [], ownModels }) {
      if (!agentType && !model && disallowedTools.length === 0) return { provider }
      const { tools, providers } = (offerings ??= offeringsOf(parent))
      const type = agentType ? (types ??= new AgentTypes(reader)).get(agentType) : {}
      const denied = [...(type.disallowedTools ?? []), ...disallowedTools]
      const { profile, notes } = profileOf({ ...type, disallowedTools: denied }, tools)
      if (notes.length > 0) notice(`${agentType ? `Agent type "${agentType}"` : 'An agent'} ${notes.join('; it ')}.`)
      const asked = { provider, model: model ?? type.model }
      if (ownModels) return { ...profile, ...wishFor(asked) }
      const choice = chooseModel(asked, parent.options, providers, config)
      if (choice.notice) notice(choice.notice)
      return { ...profile, provider: choice.provider, model: choice.model }
    },
  }
}
