import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import { type ChildLauncher, failed } from '@rondo/children'
import { onAgentDisposed } from '@rondo/dsh-host/lifetime'
import {
  type Answer,
  type BudgetLimit,
  count,
  describeThrown,
  type Fault,
  type Json,
  NO_USAGE,
  type RunJournal,
  type RunProgress,
  runStatus,
  type SandboxWatch,
  settlesWithin,
  type WorkflowEvent,
  type WorkflowFailure,
  type WorkflowJournal,
  type WorkflowMeta,
  type WorkflowResult,
  type WorkflowRun,
  type WorkflowStartRequest,
} from '@rondo/workflow'
import type { GuestMessage } from '../protocol.ts'
import { ScriptBudget } from './budget.ts'
import { PromptCheck } from './call-arguments.ts'
import { CallJournal } from './call-journal.ts'
import { Calls } from './calls.ts'
import { concurrencyOf, type EngineConfig } from './config.ts'
import type { Guest } from './guest.ts'
import { Isolation } from './isolation.ts'
import { Questions } from './questions.ts'
import { Reporter } from './reporter.ts'
import { SavedAgents } from './saved-agents.ts'
import type { CheckedStart } from './start-request.ts'
import type { RunContext } from './work.ts'

/** A script may have one whole fan-out refused and this many calls more, and still handle that gracefully. */
const REFUSALS_BEYOND_A_FAN_OUT = 1000
/** Each is kept for the result, with up to 4,000 characters of its reason. */
const MAX_THROWS = 20_000

type RunState =
  | { kind: 'running' }
  /** The script is over and nothing new starts. The run ends when the calls that had begun have. */
  | { kind: 'halting' }
  | { kind: 'ended'; recorded?: Promise<void> }

export interface RunSetup {
  request: WorkflowStartRequest
  config: EngineConfig
  launcher: ChildLauncher
  guest: Guest
  journal: RunJournal | undefined
  budget: BudgetLimit | null
  deadline: number | undefined
  publish: (event: WorkflowEvent) => void
}

/** One run, from its start to its result. The first thing to end it decides that result. */
export class Run implements WorkflowRun {
  readonly id: string
  readonly meta: WorkflowMeta
  readonly #result = Promise.withResolvers<WorkflowResult>()
  readonly result = this.#result.promise

  #state: RunState = { kind: 'running' }
  #disposal?: Promise<void>
  /** The errors that the script has gone on from. */
  readonly #errors = { caught: 0, thrown: 0 }
  readonly #setup: RunSetup
  readonly #context: RunContext
  readonly #calls: Calls
  readonly #journals: WorkflowJournal | undefined
  readonly #sandboxWatch: SandboxWatch | undefined
  readonly #watches: (() => void)[]

  constructor(ctx: Context, start: CheckedStart, setup: RunSetup) {
    const { request, config, launcher, guest, journal } = setup
    this.id = journal?.header.runId ?? randomUUID()
    this.meta = start.meta
    this.#setup = setup
    this.#journals = ctx.get('workflowJournal')
    const reporter = new Reporter({ id: this.id, meta: structuredClone(start.meta) }, setup.publish, journal)
    const budget = new ScriptBudget({
      config,
      limit: setup.budget,
      deadline: setup.deadline,
      slots: concurrencyOf(config),
      ungated: launcher.external !== undefined,
      usage: journal?.history.usage ?? NO_USAGE,
      unmetered: launcher.external?.unmetered ?? false,
      confirm: request.confirm,
      notice: reporter.notice,
      record: record => this.#context.journal?.append(record),
      exhausted: this.#halt,
      expired: this.#end,
    })
    const calls = journal && new CallJournal(journal, request, reporter, this.#end)
    this.#context = {
      request,
      config: { ...config, maxTotalAgents: start.maxTotalAgents },
      launcher,
      reporter,
      budget,
      prompts: new PromptCheck(request.script, start.args),
      questions: new Questions({
        ask: request.ask,
        talk: journal?.talk,
        record: record => calls?.append(record),
        unattended: () => guest.state === 'idle' && this.#endIfStuck(),
      }),
      messages: journal,
      journal: calls,
      agents: journal && calls && new SavedAgents(journal, calls, request, launcher.provider.name),
      isolation: new Isolation(ctx, { ...setup, runId: this.id, reporter }),
      library: ctx.get('workflowLibrary')?.forRun(request.parent, reporter.notice),
    }
    this.#calls = new Calls(this.#context, guest, { end: this.#end, halt: this.#halt, countError: this.#countError })
    this.#sandboxWatch = ctx.get('workflowSandbox')?.watch(reporter.sandboxNote)
    this.#watches = [
      guest.serve({ message: this.#hear, lost: this.#end }, config),
      // Its children are about to be aborted, which must not be recorded as their failure.
      onAgentDisposed(request.parent, () => this.cancel('its host or its session was shut down')),
    ]
    guest.send(start.message({ moment: journal?.header.origin ?? budget.moment(), seed: journal?.header.seed }))
    reporter.start()
    if (guest.state === 'held') {
      reporter.notice(`This run waits its turn, behind ${count(config.maxConcurrentRuns, 'run')} at work.`)
    }
    if (request.signal?.aborted) this.#abort()
    else request.signal?.addEventListener('abort', this.#abort)
  }

  // Bound, because holders hand these two to timers and signals.
  readonly cancel = (reason?: string): void => {
    this.#end({ code: 'CANCELLED', message: `The run was cancelled${reason ? `: ${reason}` : '.'}` }, null, reason)
  }

  readonly dispose = (): Promise<void> => {
    this.cancel('its holder disposed of it')
    return (this.#disposal ??= this.result.then(async () => {
      const { guest, config } = this.#setup
      const recorded = Promise.resolve(this.#state.kind === 'ended' && this.#state.recorded)
      await settlesWithin(Promise.all([guest.kill(), this.#calls.released(), recorded]), config.disposeGraceMs)
    }))
  }

  progress(): RunProgress {
    const { reporter, budget } = this.#context
    const { commands } = this.#calls
    return { ...reporter.progress(budget.queued, budget.usage), ...(commands.length > 0 && { commands }) }
  }

  stopAgent(seq: number): void {
    this.#context.reporter.child(seq)?.stop(failed('STOPPED', 'a person stopped it'))
  }

  answer(answer: Answer): void {
    this.#context.questions.hear(answer)
  }

  readonly #abort = (): void => {
    const reason: unknown = this.#setup.request.signal?.reason
    this.cancel(typeof reason === 'string' ? reason : undefined)
  }

  readonly #hear = (message: GuestMessage): void => {
    const { reporter } = this.#context
    if (typeof message === 'string') reporter.log(message)
    else if (message.type === 'phase') reporter.phase(message.title)
    else if (message.type === 'failure') this.#countError(message.failure)
    else if (message.type === 'call') this.#calls.accept(message)
    else if (message.type === 'idle') this.#idle()
    else {
      if (!message.error) this.#calls.listAbandoned()
      if (message.uncaught !== undefined) reporter.uncaught(message.uncaught)
      this.#end(message.error, message.value)
    }
  }

  #idle(): void {
    this.#calls.proceed()
    this.#endIfStuck()
  }

  /** For when the script has yielded. */
  #endIfStuck(): void {
    if (this.#setup.guest.hasUnsent || this.#state.kind !== 'running') return
    const { pending } = this.#calls
    const message = 'The script is stuck: it awaits a promise that nothing can settle, since no call is pending.'
    const fault = pending > 0 ? this.#context.questions.stop(pending) : ({ code: 'SCRIPT_STUCK', message } as const)
    if (fault) this.#end(fault)
  }

  readonly #countError = (failure: WorkflowFailure): void => {
    const { kind, code = 'INVALID_ARGUMENT', reason } = failure
    const { maxItemsPerCall, maxTotalAgents } = this.#setup.config
    const maxThrows = Math.max(MAX_THROWS, maxTotalAgents)
    this.#context.reporter.failure(failure)
    if (kind === 'caught' && ++this.#errors.caught > maxItemsPerCall + REFUSALS_BEYOND_A_FAN_OUT) {
      this.#context.reporter.uncaught(reason, { repeats: true })
      const message = `The script kept making calls that fail, and was ended. ${reason}`
      this.#end({ code: code as Fault['code'], message })
    } else if (kind !== 'caught' && ++this.#errors.thrown > maxThrows) {
      this.#end({ code: 'LIMIT_EXCEEDED', message: `More than ${maxThrows} items of the script threw. ${reason}` })
    }
  }

  readonly #halt = (error: Fault): void => {
    if (this.#state.kind !== 'running') return
    this.#state = { kind: 'halting' }
    void this.#setup.guest.kill()
    this.#calls.drain(() => this.#end(error))
  }

  /** @param reason for the children that are stopped. */
  readonly #end = (error: Fault | undefined, value: Json = null, reason?: string): void => {
    if (this.#state.kind === 'ended') return
    this.#state = { kind: 'ended' }
    for (const stop of this.#watches) stop()
    this.#setup.request.signal?.removeEventListener('abort', this.#abort)
    void this.#setup.guest.kill()
    this.#context.budget.close()
    this.#calls.close(reason || error?.message || 'The script has ended.')
    void this.#conclude(error, value)
  }

  async #conclude(error: Fault | undefined, value: Json): Promise<void> {
    const { request, reporter, budget, journal, isolation } = this.#context
    await request.beforeEnd?.().catch((thrown: unknown) => reporter.notice(describeThrown(thrown)))
    await journal?.finish(this.#calls.released())
    journal?.close()
    const dropped = !error && this.#context.agents?.describeDropped()
    if (dropped) reporter.notice(dropped)
    await isolation.close(!error)
    // The sandbox's last notes depend on the files that were changed, so they wait until every branch is known.
    const files = new Set([...reporter.branches.values()].flatMap(branch => branch.files))
    for (const note of (await this.#sandboxWatch?.end([...files])) ?? []) reporter.sandboxNote(note)
    const changes = await this.#journals?.endWrites(this.id)
    const summary = reporter.summarize(error && { ...error, message: budget.restate(error.message) }, budget.usage)
    const end = changes ? { ...summary, changes } : summary
    const result = { value: error ? null : value, ...end }
    const status = (request.record?.statusOf ?? runStatus)(result)
    const recorded = this.#setup.journal?.close({
      ...result,
      budgetNeeded: budget.needed,
      ...(typeof status === 'string' ? { status } : status),
    })
    this.#state = { kind: 'ended', recorded }
    reporter.end(end)
    this.#result.resolve(result)
  }
}
