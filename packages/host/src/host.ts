import { accessSync, constants, mkdirSync } from 'node:fs'
import { Context, Logger } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-llm'
import { reasonByDefault } from '@rondo/children'
import { ANSWER_TOOL } from '@rondo/dsh-host/answers'
import { checkDsh } from '@rondo/dsh-host/check-dsh'
import { settingsModelFor } from '@rondo/dsh-host/family'
import { isSameRoute } from '@rondo/dsh-host/models'
import { callersBox, createRootAgent, lendEnvironment } from '@rondo/dsh-host/standalone'
import { serveFromFunction } from '@rondo/dsh-host/standalone/function-adapter'
import { guardRequests } from '@rondo/dsh-host/wire/guard'
import { addToRequests } from '@rondo/dsh-host/wire/request'
import { describeThrown, type Environment, oneLine } from '@rondo/workflow'
import { checkAgent } from './agent.ts'
import { askFunction, type ModelFunction } from './library/model.ts'
import { type ModelChoice, PROVIDER_NAMES } from './models.ts'
import { mountRows } from './mount.ts'
import type { HostPlan } from './plan.ts'
import { badInput, type Notice } from './refusal.ts'
import { SERVER_ROUTE } from './server.ts'

const REQUIRED_SERVICES = ['llm', 'agents', 'agentLoop', 'workflowEngine']
/** Cordis ranks warnings below information, so this level lets both through. */
const LOG_LEVEL_WARN = 2

export interface Host extends Pick<HostPlan, 'launch' | 'settings' | 'budget' | 'deadline'> {
  ctx: Context
  /** The agent that a person talks to, and the parent of every run. It works in the host's folder. */
  agent: Agent
  /** How to name the model to a person. */
  model: string
  /** Aborts when its Rondo is interrupted or closed. */
  signal: AbortSignal
  /** Ends all that it started. Never rejects. */
  close(): Promise<void>
}

/** What a host has in place of a process and a terminal, and what it shares with the other hosts of its Rondo. */
export interface Surroundings {
  environment: Environment
  notice: Notice
  signal: AbortSignal
  modelFunction?: ModelFunction
  /** By the model's label, the rate-limit throttles of each provider. */
  throttles: Map<string, Map<string, unknown>>
  /** A host is in this set until it is closed. */
  hosts: Set<Host>
}

/** @throws WorkflowError, leaving nothing behind, if the host could not do its work. */
export async function bootHost(plan: HostPlan, surroundings: Surroundings): Promise<Host> {
  const { environment, notice, signal, modelFunction, throttles, hosts } = surroundings
  const { provider, model, label } = plan.model
  makeHome(environment.rondoHome)
  const ctx = new Context()
  ctx.provide('rondoEnvironment', environment)
  ctx.provide('ownPrices', plan.prices)
  lendEnvironment(ctx, { ...environment.env, ...plan.model.env })
  if (!throttles.has(label)) throttles.set(label, new Map())
  ctx.provide('providerThrottles', throttles.get(label))
  // Where agents are paid for, a sandbox that cannot start is refused first. It starts while the other rows load.
  const triesSandbox = !plan.dry && !modelFunction
  if (triesSandbox)
    ctx.inject(['confinement', 'sandboxPolicy'], inner => void startSandbox(inner).catch(() => undefined))
  try {
    await connect(ctx, plan)
    await mountRows(ctx, plan.rows, plan.preset)
    const missing = REQUIRED_SERVICES.filter(service => ctx.get(service) === undefined)
    if (missing.length > 0) {
      throw badInput(`Preset ${plan.preset}: no row provides ${missing.join(', ')}. Include the default preset.`)
    }
    checkDsh(ctx)
    guardRequests(ctx)
    if (modelFunction) serveFromFunction(ctx, provider, request => askFunction(modelFunction, request, ANSWER_TOOL))
    if (triesSandbox) await startSandbox(ctx)
    if (!plan.launch.agent && !plan.launch.cluster) await checkModel(ctx, plan.model, notice)
    await checkFallbacks(ctx, plan, notice)
    if (plan.launch.agent && !plan.dry) await checkAgent(ctx, signal)
    reportWarnings(ctx, notice)
    reasonByDefault(ctx)
    const agent = await createRootAgent(ctx, environment.cwd, { provider, model })
    // Node loads its HTTP client on first use. This does it while the script's process boots.
    if (plan.model.adapter && !plan.dry) setImmediate(() => new Headers())
    let closed: Promise<void> | undefined
    const close = () => (closed ??= ctx.fiber.dispose().then(() => void hosts.delete(host)))
    const { launch, settings, budget, deadline } = plan
    const host = { ctx, agent, model: label, signal, launch, settings, budget, deadline, close }
    hosts.add(host)
    return host
  } catch (error) {
    await ctx.fiber.dispose()
    throw error
  }
}

/** Sends the requests of the host's adapters over its own network, and fits those for `--base-url` to that server. */
async function connect(ctx: Context, { network, model: { server } }: HostPlan): Promise<void> {
  ctx.effect(() => () => network.close())
  addToRequests(ctx, ({ url, options }) => network.initFor(url, options.provider === SERVER_ROUTE))
  if (server) new (await import('@rondo/dsh-host/server/route')).ServerRoute(ctx, server)
}

function makeHome(home: string): void {
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 })
    accessSync(home, constants.W_OK)
  } catch (error) {
    throw badInput(`Cannot keep sessions in ${home}: ${describeThrown(error)}. Set RONDO_HOME to a writable folder.`)
  }
}

async function checkModel({ llm }: Context, { provider, model, label }: ModelChoice, notice: Notice): Promise<void> {
  const mounted = llm.listProviders().map(({ id }) => id)
  if (!mounted.includes(provider)) {
    const known = [...new Set([...PROVIDER_NAMES, ...mounted])].join(', ')
    throw badInput(`There is no provider "${provider}". Use one of ${known}, or name a server with --base-url.`)
  }
  const known = (await llm.listModels(provider)).map(({ id }) => id)
  if (known.length === 0 || provider === SERVER_ROUTE) return
  const like = settingsModelFor(model, known)
  if (!like) {
    throw badInput(
      `There is no model ${label}. Its provider has ${oneLine(known.join(', '), 800)}. A preset can add one.`,
    )
  }
  if (like !== model) notice(`${label} is not in Rondo's catalog, so it has the settings of ${like}.`, 'info')
}

async function checkFallbacks(ctx: Context, plan: HostPlan, notice: Notice): Promise<void> {
  const { model, fallbacks, settings } = plan
  for (const fallback of fallbacks) {
    await checkModel(ctx, fallback, notice).catch((error: unknown) => {
      throw badInput(`${settings.origin.files.fallback ?? '--fallback'}: ${describeThrown(error)}`)
    })
    if (isSameRoute(fallback, model)) notice(`${model.label} is the run's own model, so it is no fallback.`, 'warning')
  }
}

async function startSandbox(ctx: Context): Promise<void> {
  if (ctx.get('confinement')) await callersBox(ctx)?.ready()
}

/** Plugins report through the logger what must not stop a run, such as a session that could not be stored. */
function reportWarnings(ctx: Context, notice: Notice): void {
  ctx.logger.exporter({
    colors: false,
    levels: { default: LOG_LEVEL_WARN },
    export(message) {
      if (message.type === 'info') return
      const args = message.args.map((value: unknown) => (value instanceof Error ? describeThrown(value) : value))
      notice(`${message.name}: ${oneLine(Logger.format(this, { ...message, args }), 500)}`, 'warning')
    },
  })
}
