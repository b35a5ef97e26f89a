import { randomUUID } from 'node:crypto'
import type { ChildLauncher } from '@rondo/children'
import { onAgentDisposed } from '@rondo/dsh-host'
import {
  type CallResult,
  count,
  describeOutage,
  type Fault,
  type Json,
  type Moment,
  NO_USAGE,
  type RunJournal,
  type RunProgress,
  runStatus,
  type SandboxWatch,
  settlesWithin,
  type WorkflowBranch,
  type WorkflowEvent,
  type WorkflowFailure,
  type WorkflowLibrary,
  type WorkflowMeta,
  type WorkflowResult,
  type WorkflowRun,
  type WorkflowSandbox,
  type WorkflowStartRequest,
  type WorkflowWorktrees,
} from '@rondo/workflow'
import type { OutcomeMessage } from '../protocol.ts'
import { Calls } from './calls.ts'
import { concurrencyOf, type EngineConfig } from './config.ts'
import type { Guest, GuestOwner } from './guest.ts'
import { Isolation } from './isolation.ts'
import { Ledger } from './ledger.ts'
import { PromptSlips } from './prompt-slips.ts'
import { Purse } from './purse.ts'
import { Reporter } from './reporter.ts'
import type { CheckedStart } from './start-request.ts'
import { countStrikes } from './strikes.ts'
import { watchGuest } from './watchdog.ts'

type RunState =
  | { kind: 'running' }
  /** The script is over and nothing new starts. The run ends with `error` when the children that had begun have. */
  | { kind: 'halting'; error: Fault }
  | { kind: 'ended'; recorded: Promise<void> | undefined }

export interface RunSetup {
  request: WorkflowStartRequest
  start: CheckedStart
  config: EngineConfig
  launcher: ChildLauncher
  guest: Guest
  journal: RunJournal | undefined
  library: WorkflowLibrary | undefined
  worktrees: WorkflowWorktrees | undefined
  sandbox: WorkflowSandbox | undefined
  budget: number | null
  publish: (event: WorkflowEvent) => void
}

/** The life of one run. The first thing to end it decides its result. */
export class Run implements WorkflowRun {
  readonly id: string
  readonly meta: WorkflowMeta
  readonly result: Promise<WorkflowResult>

  #state: RunState = { kind: 'running' }
  #disposal?: Promise<void>
  readonly #setup: Omit<RunSetup, 'start'>
  readonly #calls: Calls
  readonly #reporter: Reporter
  readonly #purse: Purse
  readonly #slips: PromptSlips
  readonly #strike: ReturnType<typeof countStrikes>
  readonly #ledger: Ledger | undefined
  readonly #isolation: Isolation
  readonly #sandboxWatch: SandboxWatch | undefined
  readonly #watches: (() => void)[]
  readonly #resolve: (result: WorkflowResult) => void

  constructor({ start, ...setup }: RunSetup) {
    const { request, config, launcher, guest, journal, sandbox, budget } = setup
    const { promise, resolve } = Promise.withResolvers<WorkflowResult>()
    this.id = journal?.header.runId ?? randomUUID()
    this.meta = start.meta
    this.result = promise
    this.#resolve = resolve
    this.#setup = setup
    this.#strike = countStrikes(config)
    this.#slips = new PromptSlips(request.script)
    this.#slips.hear(start.args)
    const reporter = (this.#reporter = new Reporter(
      { id: this.id, meta: structuredClone(start.meta) },
      setup.publish,
      journal,
    ))
    const notice = (text: string) => reporter.notice(text)
    const unmetered = setup.launcher.external?.unmetered ?? false
    const purse = (this.#purse = new Purse(
      { ...config, budget, usage: journal?.history.usage ?? NO_USAGE, confirm: request.confirm, unmetered },
      {
        notice,
        approved: () => this.#calls.fill(),
        exhausted: message => this.#halt({ code: 'BUDGET_EXHAUSTED', message }),
      },
    ))
    const ledger = (this.#ledger =
      journal &&
      new Ledger(journal, !request.hooks, {
        notice,
        moment: this.#moment,
        send: this.#send,
        caughtUp: () => !guest.hasMail,
        ready: () => guest.state === 'idle' && this.#calls.proceed(),
        fail: error => this.#end(error),
      }))
    const graceMs = config.disposeGraceMs
    const places = { service: launcher.remoteWorktrees ?? setup.worktrees, remote: !!launcher.remoteWorktrees }
    this.#isolation = new Isolation({ runId: this.id, request, ...places, sandbox, journal, reporter, graceMs })
    this.#calls = new Calls(
      {
        request,
        launcher,
        reporter,
        purse,
        ledger,
        slips: this.#slips,
        isolation: this.#isolation,
        library: setup.library?.forRun(request.parent, notice),
      },
      { ...config, maxTotalAgents: start.maxTotalAgents, concurrency: concurrencyOf(config) },
      {
        send: (callId, result, branch) => this.#send(callId, result, this.#moment(), 0, branch),
        refused: failure => this.#survived(failure),
        outage: (reason, headline) =>
          this.#halt({ code: 'PROVIDER_UNAVAILABLE', message: describeOutage(reason, headline) }),
        ended: () => (this.#state.kind === 'running' ? this.#calls.fill() : this.#endIfHalted()),
      },
    )
    this.#sandboxWatch = sandbox?.watch(note => reporter.sandboxNote(note))
    this.#watches = [
      watchGuest(guest, config, error => this.#end(error)),
      // Its children are about to be aborted, which must not be recorded as their failure.
      onAgentDisposed(request.parent, () => this.cancel('its host or its session was shut down')),
    ]
    guest.serve({ message: this.#hear, idle: this.#idle, lost: error => this.#end(error) })
    guest.send(start.message({ moment: journal?.header.origin ?? this.#moment(), seed: journal?.header.seed }))
    reporter.start()
    if (guest.state === 'held')
      notice(`This run waits its turn, behind ${count(config.maxConcurrentRuns, 'run')} at work.`)
    if (request.signal?.aborted) this.#abort()
    else request.signal?.addEventListener('abort', this.#abort)
  }

  // Bound, because holders hand these two to timers and signals.
  readonly cancel = (reason?: string): void => {
    this.#end({ code: 'CANCELLED', message: `The run was cancelled${reason ? `: ${reason}` : '.'}` })
  }

  readonly dispose = (): Promise<void> => {
    this.cancel('its holder disposed of it')
    return (this.#disposal ??= this.result.then(() => this.#released()))
  }

  async #released(): Promise<void> {
    const { guest, config } = this.#setup
    const recorded = Promise.resolve(this.#state.kind === 'ended' && this.#state.recorded)
    await settlesWithin(Promise.all([guest.kill(), this.#calls.released(), recorded]), config.disposeGraceMs)
  }

  progress(): RunProgress {
    return this.#reporter.progress(this.#calls.queued, this.#purse.usage)
  }

  /** Ends one child as failed, so that the script gets null for it and goes on. */
  stopAgent(seq: number): void {
    this.#reporter.child(seq)?.stop({ kind: 'failed', code: 'STOPPED', reason: 'a person stopped it' })
  }

  readonly #abort = (): void => {
    const reason: unknown = this.#setup.request.signal?.reason
    this.cancel(typeof reason === 'string' ? reason : undefined)
  }

  readonly #moment = (): Moment => ({ at: Date.now(), spent: this.#purse.spent, budget: this.#purse.budget })

  readonly #send = (id: number, result: CallResult, moment: Moment, cause: number, branch?: WorkflowBranch): void => {
    const message: OutcomeMessage =
      'error' in result
        ? { type: 'outcome', id, cause, moment, error: result.error }
        : { type: 'outcome', id, cause, moment, value: 'value' in result ? result.value : null, branch }
    const json = JSON.stringify(message)
    this.#slips.hear(json)
    this.#setup.guest.send(json)
    this.#endIfHalted()
  }

  readonly #hear: GuestOwner['message'] = message => {
    if (typeof message === 'string') {
      this.#reporter.log(message)
      return
    }
    switch (message.type) {
      case 'call':
        this.#calls.accept(message)
        break
      case 'phase':
        this.#reporter.phase(message.title)
        break
      case 'failure':
        this.#survived(message.failure)
        break
      case 'done':
        if (!message.error) this.#calls.abandon()
        this.#end(message.error, message.value)
    }
  }

  readonly #idle = (): void => {
    this.#calls.proceed()
    if (this.#calls.open > 0 || this.#ledger?.delivering || this.#setup.guest.hasMail || this.#state.kind !== 'running')
      return
    const message = 'The script is stuck: it awaits a promise that nothing can settle, since no call is pending.'
    this.#end({ code: 'SCRIPT_STUCK', message })
  }

  #survived(failure: WorkflowFailure): void {
    this.#reporter.failure(failure)
    const error = this.#strike(failure)
    if (error) this.#end(error)
  }

  #halt(error: Fault): void {
    if (this.#state.kind !== 'running') return
    this.#state = { kind: 'halting', error }
    void this.#setup.guest.kill()
    this.#calls.dropQueued()
    this.#endIfHalted()
  }

  #endIfHalted(): void {
    if (this.#state.kind === 'halting' && this.#calls.open === 0 && !this.#ledger?.delivering)
      this.#end(this.#state.error)
  }

  #end(error: Fault | undefined, value: Json = null): void {
    if (this.#state.kind === 'ended') return
    const { request, guest } = this.#setup
    this.#state = { kind: 'ended', recorded: undefined }
    for (const stop of this.#watches) stop()
    request.signal?.removeEventListener('abort', this.#abort)
    void guest.kill()
    this.#purse.close()
    this.#calls.close()
    this.#ledger?.close()
    const keeping = this.#isolation.settled()
    const ending = this.#sandboxWatch ? this.#endWatch(this.#sandboxWatch, keeping) : keeping
    if (ending) void ending.then(() => this.#conclude(error, value))
    else this.#conclude(error, value)
  }

  /** The sandbox has the last word, once every branch is known. */
  async #endWatch(watch: SandboxWatch, keeping: Promise<unknown> | undefined): Promise<void> {
    await keeping
    const files = new Set(this.#reporter.branches.flatMap(branch => branch.files))
    for (const note of await watch.end([...files])) this.#reporter.sandboxNote(note)
  }

  #conclude(error: Fault | undefined, value: Json): void {
    const { request, journal } = this.#setup
    const end = this.#reporter.tally(error, this.#purse.usage)
    const result = { value: error ? null : value, ...end }
    const status = (request.record?.statusOf ?? runStatus)(result)
    this.#state = {
      kind: 'ended',
      recorded: journal?.close({ ...result, ...(typeof status === 'string' ? { status } : status) }),
    }
    this.#reporter.end(end)
    this.#resolve(result)
  }
}
