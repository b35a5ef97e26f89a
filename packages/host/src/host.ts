import { accessSync, constants, mkdirSync } from 'node:fs'
import { Context, Logger } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-llm'
import { reasonByDefault } from '@rondo/children'
import { callersBox, createRootAgent, ownSpillFolder, reapCommands, redirectHostHome } from '@rondo/dsh-host/standalone'
import { describeThrown, oneLine } from '@rondo/workflow'
import { badInput } from './refusal.ts'
import { note } from '../terminal.ts'
import { checkAgent } from './agent.ts'
import { type ModelChoice, PROVIDER_NAMES } from './models.ts'
import { mountRows } from './mount.ts'
import type { HostPlan } from './plan.ts'

const REQUIRED_SERVICES = ['llm', 'agents', 'agentLoop', 'workflowEngine']
/** Cordis ranks warnings below information, so this level lets both through. */
const LOG_LEVEL_WARN = 2

export interface Host extends Pick<HostPlan, 'launch' | 'throwaway'> {
  ctx: Context
  /** The agent that a person talks to, and the parent of every run. It works in the current folder. */
  agent: Agent
  /** How to name the model to a person. */
  model: string
  /** Aborts when the command is interrupted. */
  signal: AbortSignal
}

/**
 * Boots a host, lends it to `use` and shuts it down. It sets variables of the process, so there is one at a time.
 * @throws WorkflowError, without calling `use`, if the host could not do its work.
 */
export async function withHost<T>(plan: HostPlan, signal: AbortSignal, use: (host: Host) => Promise<T>): Promise<T> {
  const { provider, model, label } = plan.model
  prepareProcess(plan)
  const ctx = new Context()
  try {
    await mountRows(ctx, plan.rows, plan.preset)
    const missing = REQUIRED_SERVICES.filter(service => ctx.get(service) === undefined)
    if (missing.length > 0) {
      throw badInput(`Preset ${plan.preset}: no row provides ${missing.join(', ')}. Include the default preset.`)
    }
    if (!plan.dry) await checkSandbox(ctx)
    if (!plan.launch.agent && !plan.launch.cluster) await checkModel(ctx, plan.model)
    if (plan.launch.agent && !plan.dry) await checkAgent(ctx, signal)
    showWarnings(ctx)
    reasonByDefault(ctx)
    ownSpillFolder(ctx)
    reapCommands(ctx)
    const agent = await createRootAgent(ctx, process.cwd(), { provider, model })
    // Node loads its HTTP client on first use. This does it while the script's process boots.
    if (!plan.dry) setImmediate(() => new Headers())
    return await use({ ctx, agent, model: label, signal, launch: plan.launch, throwaway: plan.throwaway })
  } finally {
    await ctx.fiber.dispose()
  }
}

function prepareProcess({ home, model }: HostPlan): void {
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 })
    accessSync(home, constants.W_OK)
  } catch (error) {
    throw badInput(`Cannot keep sessions in ${home}: ${describeThrown(error)}. Set RONDO_HOME to a writable folder.`)
  }
  process.env.RONDO_HOME = home
  redirectHostHome(home)
  for (const [name, value] of Object.entries(model.env ?? {})) {
    if (value === undefined) Reflect.deleteProperty(process.env, name)
    else process.env[name] = value
  }
}

async function checkModel({ llm }: Context, { provider, model, label }: ModelChoice): Promise<void> {
  const mounted = llm.listProviders().map(({ id }) => id)
  if (!mounted.includes(provider)) {
    const known = [...new Set([...PROVIDER_NAMES, ...mounted])].join(', ')
    throw badInput(`There is no provider "${provider}". Use one of ${known}, or name a server with --base-url.`)
  }
  const known = (await llm.listModels(provider)).map(({ id }) => id)
  if (known.length > 0 && !known.includes(model)) {
    throw badInput(
      `There is no model ${label}. Its provider has ${oneLine(known.join(', '), 800)}. A preset can add one.`,
    )
  }
}

/** Without this, the lack of a sandbox would show only when an agent that was already paid for ran a command. */
async function checkSandbox(ctx: Context): Promise<void> {
  if (ctx.get('confinement')) await callersBox(ctx)?.ready()
}

/** Plugins report through the logger what must not stop a run, such as a session that could not be stored. */
function showWarnings(ctx: Context): void {
  ctx.logger.exporter({
    colors: false,
    levels: { default: LOG_LEVEL_WARN },
    export(message) {
      if (message.type === 'info') return
      const args = message.args.map((value: unknown) => (value instanceof Error ? describeThrown(value) : value))
      note(`  ! ${message.name}: ${oneLine(Logger.format(this, { ...message, args }), 500)}`)
    },
  })
}
