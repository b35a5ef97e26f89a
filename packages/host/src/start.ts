// From what a caller asks for to a run: settle the options, plan a host, boot it, and hand the run to `ctx.runs`.
import { existsSync } from 'node:fs'
import { type Caller, type KindTraits, type ScriptSource, traitsOf } from '@rondo/runs/kind'
import type { Run as HeldRun } from '@rondo/runs/run'
import { type Runs, runsOf } from '@rondo/runs/service'
import type { StoredRuns } from '@rondo/runs/stored'
import type { DryCall, Json } from '@rondo/workflow'
import { NO_AGENT } from './agent.ts'
import { bootHost, type Host, type Surroundings } from './host.ts'
import { launchOf } from './launch.ts'
import type { ResumeRequest, Run, RunTerms, StartRequest } from './library/types.ts'
import { OnEnd } from './on-end.ts'
import { planHost, type PlanTerms } from './plan.ts'
import { badInput } from './refusal.ts'
import { withScript } from './script.ts'
import { type Settled, settle, typedSettings } from './settings/index.ts'
import { CLUSTER_KEYS, type Key, LOOP_KEYS, MODEL_KEYS, pick, type Settings } from './settings/keys.ts'
import { resumedSettings } from './settings/resumed.ts'
import { clusterOf, findCluster } from './temporal.ts'

/** What a Rondo gives each of its runs. */
export interface Basis extends Surroundings, Pick<PlanTerms, 'ownEnv'>, Pick<Caller, 'confirm' | 'ask'> {
  /** The options, as they were given. */
  given: Settings
  temporal?: boolean
  runs: StoredRuns
}

export interface HostOptions {
  /** Run may follow run, and `budget` is for each. */
  chat?: boolean
  /** It serves Temporal, so `concurrency` is not its engine's. */
  worker?: boolean
  /** No agent will start, so it needs no key and no sandbox. */
  dry?: boolean
  /** For `rondo doctor`: the host has these in place of the folder and the home whose config files it reads. */
  trial?: { cwd: string; home: string }
}

/** The settings that mean nothing to a host which holds no run. A chat needs an agent that lives in the host. */
const IGNORED_BY = {
  chat: ['agent', 'onEnd', ...CLUSTER_KEYS, ...LOOP_KEYS],
  worker: ['agent', 'budget', 'deadline', 'fallback', 'yes', 'onEnd', 'temporalWait', ...LOOP_KEYS],
  doctor: ['budget', 'deadline', 'concurrency', 'yes', 'setup', 'onEnd', ...LOOP_KEYS],
} satisfies Record<string, Key[]>

const ignoredByRun = ({ takes, outsideAgents, workers }: KindTraits): Key[] => [
  ...(takes === 'objective' ? [] : LOOP_KEYS),
  ...(outsideAgents ? [] : (['agent'] as const)),
  ...(workers ? [] : CLUSTER_KEYS),
]

/** @param asked the settings in the request. */
export async function startRun(basis: Basis, request: StartRequest, asked: Settings): Promise<Run> {
  const { dryRun, ...rest } = withoutTerms(request)
  const traits = traitsOf(request.kind)
  const scriptOnly = traits.takes === 'script'
  const found = scriptOnly ? await withScript(rest as ScriptSource, basis.environment) : rest
  const settled = await settleWithout(ignoredByRun(traits), basis, request.kind, asked)
  const settings = dryRun ? { ...settled, onEnd: undefined } : settled
  const cluster = dryRun ? undefined : await findCluster({ ...settings, temporal: basis.temporal }, basis.environment)
  const plan = await planHost(settings, { ...basis, scriptOnly, cluster, dry: !!dryRun })
  const loop = pick(settings, key => LOOP_KEYS.includes(key))
  const answer = (call: DryCall) => (call.hook === 'agent' ? { ...call, model: call.model ?? plan.model.model } : call)
  return hold(await bootHost(plan, basis), basis, (runs, caller) =>
    runs.start({ ...found, ...loop } as StartRequest, { ...caller, dryRun: dryRun && (call => dryRun(answer(call))) }),
  )
}

export async function resumeRun(from: Basis, id: string, request: ResumeRequest, asked: Settings): Promise<Run> {
  const past = from.runs.store.readLatest(id, { secrets: true })
  const { runId, kind, cwd = from.environment.cwd } = past.summary
  if (!runId.startsWith(id)) {
    from.notice(`Run ${id} has already been continued by a fork, ${runId}, so that is resumed.`, 'info')
  }
  if (!existsSync(cwd)) {
    throw badInput(`Run ${runId} worked in ${cwd}, which is gone. Put the folder back there to resume it.`)
  }
  // Paths in the options and in the request start from the caller's folder, and all else from the run's.
  const changes = await withScript(withoutTerms(request), from.environment)
  const given = typedSettings({ ...from.given, ...asked }, from.environment)
  const basis = { ...from, environment: { ...from.environment, cwd } }
  const [ignores, scriptOnly] = [ignoredByRun(traitsOf(kind)), traitsOf(kind).takes === 'script']
  const settings = await resumedSettings(past, given, { ...basis, ignores })
  refuseAgent(kind, settings, ignores)
  const cluster = await findCluster(given, basis.environment, launchOf(past)?.cluster)
  const { budgetUsd: usd } = past.summary
  const plan = await planHost(settings, { ...basis, scriptOnly, cluster, keptBudget: usd ? { usd } : undefined })
  const { maxRounds } = asked
  return hold(await bootHost(plan, basis), basis, (runs, caller) =>
    runs.resume(runId, { ...changes, maxRounds }, caller),
  )
}

export async function openHost(from: Basis, { chat, worker, dry, trial }: HostOptions): Promise<Host> {
  const settings = await settleFor(from, worker ? 'worker' : trial ? 'doctor' : 'chat')
  const env = { ...from.environment.env, RONDO_HOME: trial?.home }
  const basis = trial
    ? { ...from, environment: { ...from.environment, cwd: trial.cwd, rondoHome: trial.home, env } }
    : from
  const terms = { ...basis, chat, dry, scriptOnly: dry }
  const plan = await planHost(worker ? { ...settings, concurrency: undefined } : settings, terms)
  return bootHost({ ...plan, settings }, basis)
}

export const settleFor = (basis: Basis, purpose: keyof typeof IGNORED_BY): Promise<Settled> =>
  settleWithout(IGNORED_BY[purpose], basis, purpose)

/** The options and `asked`, over the config files. @param name the kind of run, or the purpose of the host. */
async function settleWithout(ignores: Key[], basis: Basis, name: string, asked: Settings = {}): Promise<Settled> {
  const given = typedSettings({ ...basis.given, ...asked }, basis.environment)
  const clustered = basis.temporal === true || Object.keys(clusterOf(given)).length > 0
  refuseAgent(name, given, ignores)
  if (clustered && ignores.includes('remote')) throw badInput(`Only a workflow can run on Temporal, and not a ${name}.`)
  // A worker has both a model and a cluster. A run has one or the other.
  const unused = name === 'worker' ? [] : clustered ? ([...MODEL_KEYS, 'fallback'] as const) : CLUSTER_KEYS
  return settle(given, { ...basis, ignores: [...ignores, ...unused, ...(basis.modelFunction ? MODEL_KEYS : [])] })
}

/** What is left of a request is for its kind. */
const withoutTerms = <T extends RunTerms>(request: T) =>
  Object.fromEntries(Object.entries(request).filter(([name]) => !['budget', 'deadline', 'detach'].includes(name))) as T

function refuseAgent(name: string, { agent = NO_AGENT }: Settings, ignores: readonly Key[]): void {
  if (agent !== NO_AGENT && ignores.includes('agent')) throw badInput(`A ${name} cannot go on with --agent.`)
}

/** Begins a run that has `host` to itself. The host is gone, and `onEnd` has run, by the time that the run's result settles. */
async function hold(
  host: Host,
  basis: Basis,
  begin: (runs: Runs, caller: Caller) => HeldRun | Promise<HeldRun>,
): Promise<Run> {
  const { ctx, agent: parent, signal, launch, model, settings, budget, deadline } = host
  const { onEnd: command = 'none' } = settings
  const onEnd = command === 'none' ? undefined : new OnEnd(command, basis)
  const askers = { confirm: settings.yes ? undefined : basis.confirm, ask: basis.ask }
  try {
    const caller = {
      ctx,
      parent,
      signal,
      launch: { ...launch, onEnd: settings.onEnd } as Json,
      budget,
      deadline,
      ...(onEnd?.watch(askers) ?? askers),
    }
    const run = await begin(runsOf(ctx), caller)
    if (onEnd) onEnd.run = run
    const result = run.result.then(async ended => {
      await host.close()
      await onEnd?.ended(ended)
      return ended
    })
    const cancel = async (reason?: string) => {
      run.cancel(reason)
      await result
    }
    return { ...run, model, result, cancel }
  } catch (error) {
    await host.close()
    throw error
  }
}
