import type { Context } from '@deepseek-ai/cordis'
import { ChildLauncher } from '@rondo/children'
import { describeAgent, isSubagent } from '@rondo/dsh-host/describe-agent'
import { fastDispatch } from '@rondo/dsh-host/listeners'
import {
  configuredBudget,
  type JournalOpening,
  type Json,
  type RunProgress,
  type WorkflowMeta,
  untraced,
  WorkflowEngine,
  WorkflowError,
  type WorkflowRun,
  type WorkflowStartRequest,
} from '@rondo/workflow'
import type { GuestKind } from '../protocol.ts'
import { type EngineConfig, EngineConfigSchema } from './config.ts'
import { GuestPool } from './guest-pool.ts'
import { Run } from './run.ts'
import { checkStart } from './start-request.ts'

/** Says what kind of guest a run of this parent needs. Without a parent, it guesses for the first spare. */
export type GuestChooser = (parent?: WorkflowStartRequest['parent']) => GuestKind

/** A whole workflow engine, but for the way that its guests are started and reached. */
export abstract class GuestEngine extends WorkflowEngine {
  static Config = EngineConfigSchema

  readonly #ctx: Context
  readonly #config: EngineConfig
  readonly #choose: GuestChooser
  readonly #guests: GuestPool
  readonly #runs = new Map<string, Run>()
  #loaded = true

  constructor(ctx: Context, config: EngineConfig, choose: GuestChooser) {
    super(ctx, fastDispatch(ctx))
    this.#ctx = ctx
    this.#config = config
    this.#choose = choose
    this.#guests = new GuestPool(choose(), config)
    ctx.effect(() => () => {
      this.#loaded = false
      return this.#guests.close()
    })
  }

  start(request: WorkflowStartRequest): WorkflowRun {
    // Callers reach a service through a proxy, which has no private fields.
    return untraced(this).#start(request)
  }

  override progress(runId: string): RunProgress | undefined {
    return untraced(this).#runs.get(runId)?.progress()
  }

  #start(request: WorkflowStartRequest): WorkflowRun {
    if (!this.#loaded) throw new WorkflowError('The workflow engine has been unloaded.', 'AGENT_START')
    const config = this.#config
    const { parent, subagentProvider: route = config.provider } = request
    const start = checkStart(request, config)
    const launcher = new ChildLauncher(this.#ctx, { ...config, route, parent })
    const kind = this.#choose(parent)
    const asked = request.budget === undefined && !request.resume ? configuredBudget(config) : request.budget
    const { deadline = config.deadline || undefined } = request
    const journals = request.dryRun ? undefined : this.#ctx.get('workflowJournal')
    const journal = journals?.open({
      run: describeRun(request, start.meta, route),
      budget: asked,
      deadline,
      resume: request.resume,
      holder: request.record?.holder,
      onCommand: command => (command.type === 'stop' ? run.cancel('it was asked to stop') : run.stopAgent(command.seq)),
      onAnswer: answer => run.answer(answer),
      progress: () => run.progress(),
    })
    if (request.resume && !journal) {
      const message = 'A run cannot be resumed here, because no journal is mounted. Mount the workflow-journal plugin.'
      throw new WorkflowError(message, 'UNSUPPORTED_OPTION')
    }
    const guest = this.#guests.take(kind, isSubagent(parent))
    const budget = journal?.budget ?? asked ?? null
    const run: Run = new Run(this.#ctx, start, {
      request,
      config,
      launcher,
      guest,
      journal,
      budget,
      deadline,
      publish: this.publish,
    })
    this.#runs.set(run.id, run)
    void run.result.then(() => {
      // A resume may have taken the id by now.
      if (this.#runs.get(run.id) === run) this.#runs.delete(run.id)
      return this.#guests.release(guest)
    })
    return run
  }
}

function describeRun(request: WorkflowStartRequest, meta: WorkflowMeta, route: string): JournalOpening['run'] {
  const { script, lenient, maxTotalAgents, parent, record } = request
  const args = request.args as Json | undefined
  const kind = record?.kind ?? 'workflow'
  return { kind, meta, script, args, lenient, maxTotalAgents, route, loop: record?.loop, ...describeAgent(parent) }
}
