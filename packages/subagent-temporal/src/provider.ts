import { hash } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Context } from '@deepseek-ai/cordis'
import type { SubagentResult, SubagentRun, SubagentStartRequest } from '@deepseek-ai/dsh-subagent'
import { type ChildLink, type ChildSpec, type ExternalProvider, linkOf } from '@rondo/children'
import { offeringsOf } from '@rondo/dsh-host/offerings'
import { isReadOnly } from '@rondo/dsh-host/own-folder'
import { addUsage, environmentOf, totalTokens, type Usage, usageSince, WorkflowError } from '@rondo/workflow'
import { ActivityFailure, CancelledFailure, WorkflowFailedError } from '@temporalio/client'
import { WorkflowExecutionAlreadyStartedError } from '@temporalio/client'
import type { Cluster } from './config.ts'
import { rootCause, Unreachable } from './patience.ts'
import { type Account, type Beat, type Order, PROTOCOL, Receipt, type Report, type Task } from './protocol.ts'
import { noWorker, Server } from './server.ts'
import { LAST_WORDS_MS, RemoteRun, type RemoteWorktree } from './remote-run.ts'

const APART =
  'Agents run on workers, each in its own copy of your files. Their changes come back as branches, so later agents ' +
  'and exec() do not see them.'
const AS_STORED =
  'On workers, submodules are empty, and a file that has a filter, such as LFS, is as git last stored it: a pointer, ' +
  'or encrypted.'
const HEADLINE = 'The workers are out of reach.'
const ABORTED: SubagentResult = { stopReason: 'aborted', output: [] }
const ROUND_MS = 1000
/** Many children make a round longer, and not the server busier. */
const ASKED_PER_ROUND = 50
/** Without a sign of any worker for this long, one is asked for. */
const QUIET_MS = 3000

/** Runs each child as a Temporal workflow, on whichever worker is free. */
export function temporalProvider(ctx: Context, cluster: Cluster): ExternalProvider {
  const environment = environmentOf(ctx)
  const server = new Server(cluster, environment)
  const monitor = new Monitor(server, cluster.waitMs)
  ctx.effect(() => () => server.close())
  const local = () => ({ environment, setup: ctx.get('workflowWorktrees')?.setup, sandbox: ctx.get('workflowSandbox') })
  return {
    name: 'temporal',
    capabilities: { outputSchema: true, depthLimit: false, toolFilter: true, persona: true },
    inheritsParentContext: false,
    // A worker says what a model's name means.
    ownModels: true,
    worktrees: { forRun: (runId, cwd) => new RemoteRun({ runId, cwd, cluster, server, ...local() }) },
    lacks: ({ review }: ChildSpec) =>
      review && "apply its caller's own review of an answer, which is code on this machine",
    start(request) {
      const link = linkOf(request)
      const call = link?.spec.remote as Pick<ChildSetup, 'worktree' | 'key' | 'paid'> | undefined
      if (link && call?.worktree.run instanceof RemoteRun)
        return Promise.resolve(new RemoteChild({ request, link, ...call, server, monitor }))
      return Promise.reject(new Error('only the agents of a workflow script can run on Temporal workers'))
    },
  }
}

interface ChildSetup {
  request: SubagentStartRequest
  link: ChildLink
  worktree: RemoteWorktree
  key: string
  paid: Usage
  server: Server
  monitor: Monitor
}

/** One call's workflow, from the coordinator: it starts or finds it, follows it, and cancels it if it is not wanted. */
class RemoteChild implements SubagentRun {
  readonly id: SubagentRun['id']
  readonly localAgent = undefined
  readonly result: Promise<SubagentResult>
  /** Aborts when nothing more is waited for. That is a little after the request's, to hear a cancelled child out. */
  readonly signal: AbortSignal
  readonly #giveUp = new AbortController()
  readonly #setup: ChildSetup
  /** Each heartbeat repeats the latest few. */
  #noticed: string[] = []
  /** What has been reported of this call's tokens, resumes included. */
  #counted: Usage

  constructor(setup: ChildSetup) {
    const { link, worktree, key, paid } = setup
    this.#setup = setup
    this.#counted = paid
    this.id = (worktree.run.idPrefix + hash('sha256', key).slice(0, 20)) as SubagentRun['id']
    this.signal = this.#giveUp.signal
    link.notice(APART)
    if (worktree.snapshot.fromDisk.length > 0) link.notice(AS_STORED)
    link.active({ waiting: true })
    this.result = this.#live()
  }

  async dispose(): Promise<void> {
    await this.result
  }

  notice(text: string, waiting?: boolean): void {
    this.#setup.link.notice(text, waiting)
  }

  /** Takes its heartbeat, or undefined if it has had none since the last time, as when it waits for a worker. */
  hear(beat: Beat | undefined): void {
    const { link } = this.#setup
    // Its worker judges its silence, so any news at all keeps it alive here.
    link.active(beat ? { ...beat, activeAt: Date.now() - beat.silentMs } : { waiting: true })
    if (beat) this.#account(beat)
    if (!beat?.waitsUntil) return
    // Workers do not know the run's deadline.
    const patience = link.patience()
    if (beat.waitsUntil >= patience.until)
      link.end({ kind: 'outage', reason: `A worker's model is out of quota. ${patience.tooLate(beat.waitsUntil)}` })
  }

  /** It cannot be asked after. It goes on, or has finished, where a resume will find it. */
  lose(error: unknown): void {
    if (this.signal.aborted) return
    const { link, worktree } = this.#setup
    worktree.run.leftRunning = true
    this.#giveUp.abort()
    const why = error instanceof Unreachable ? error.message : `This went wrong: ${rootCause(error)}`
    link.end({ kind: 'outage', headline: HEADLINE, reason: `${why}\nA resume collects the agents that had begun.` })
  }

  /** No worker is left to run it. */
  strand(reason: string): void {
    this.#setup.link.end({ kind: 'outage', headline: HEADLINE, reason })
  }

  async #live(): Promise<SubagentResult> {
    const { signal } = this.#setup.request
    let timer: NodeJS.Timeout | undefined
    const soon = () => (timer = setTimeout(() => this.#giveUp.abort(), LAST_WORDS_MS))
    signal.addEventListener('abort', soon)
    try {
      const outcome = await this.#obtain()
      if (outcome) return this.#conclude(outcome)
    } catch (error) {
      this.lose(error)
    } finally {
      signal.removeEventListener('abort', soon)
      clearTimeout(timer)
    }
    return ABORTED
  }

  /** Undefined if it was stopped before it began. */
  async #obtain(): Promise<Report['outcome'] | undefined> {
    const { request, worktree, link } = this.#setup
    const { run, snapshot } = worktree
    const [files, task] = await Promise.all([run.sendFiles(snapshot, this), run.sendTask(this.#task(), this)])
    const { childIdleMs, outageWaitMs } = link.limits
    const limits = { childIdleMs, outageWaitMs, waitMs: run.waitMs }

    for (const again of [false, true]) {
      if (request.signal.aborted) return
      const isNew = await this.#start({ protocol: PROTOCOL, files, task, limits, spent: this.#counted }, again)
      const outcome = await this.#follow()
      if (isNew || again) return outcome
      if (outcome.kind !== 'stopped' && outcome.kind !== 'outage') {
        this.notice('Agents that had begun before were taken up where they were, and not run again.')
        return outcome
      }
      link.startsAfresh('a worker keeps no conversation of an agent that was stopped')
    }
  }

  /** Gives false if the call has a workflow already: any at all, or with `again` one that is running. */
  async #start(order: Order, again: boolean): Promise<boolean> {
    const { server } = this.#setup
    const workflowIdReusePolicy = again ? 'ALLOW_DUPLICATE' : 'REJECT_DUPLICATE'
    const options = { workflowId: this.id, taskQueue: server.queue, workflowIdReusePolicy } as const
    try {
      await server.ask(() => server.client.workflow.start('rondoChild', { ...options, args: [order] }), this)
      return true
    } catch (error) {
      if (error instanceof WorkflowExecutionAlreadyStartedError) return false
      throw error
    }
  }

  async #follow(): Promise<Report['outcome']> {
    const { request, server, monitor, worktree } = this.#setup
    // One that cannot be cancelled now is left to the close of the run, which says so if it fails too.
    const cancel = () => {
      const cancelled = server.ask(() => server.cancel(this.id), this)
      cancelled.then(() => worktree.run.cancelled.add(this.id)).catch(() => undefined)
    }
    if (request.signal.aborted) cancel()
    else request.signal.addEventListener('abort', cancel)
    let result: unknown
    try {
      const ended = server.wait(() => server.client.workflow.getHandle(this.id).result(), this)
      result = await monitor.watch(this, ended)
    } catch (error) {
      if (error instanceof WorkflowFailedError) return outcomeOfFailure(error.cause)
      throw error
    } finally {
      request.signal.removeEventListener('abort', cancel)
    }
    const collected = await worktree.run.collect(Receipt.parse(result), this)
    if (!collected) return { kind: 'outage', headline: HEADLINE, reason: NOT_ON_REMOTE }
    worktree.branch = collected.branch
    worktree.kept = collected.report.kept
    for (const note of collected.report.sandbox ?? []) this.#setup.link.sandboxNote?.(note)
    this.#account(collected.report)
    return collected.report.outcome
  }

  #conclude(outcome: Report['outcome']): SubagentResult {
    const { link } = this.#setup
    if (outcome.kind === 'completed') {
      const { value } = outcome
      if (link.spec.schema) return { stopReason: 'completed', output: [], structured: value }
      return { stopReason: 'completed', output: [{ type: 'text', text: value as string }] }
    }
    if (outcome.kind === 'fault') {
      link.end({ kind: 'fault', error: new WorkflowError(outcome.error.message, outcome.error.code) })
    } else if (outcome.kind === 'stopped') {
      link.end({ kind: 'failed', code: 'STOPPED', reason: 'its workflow was cancelled on the Temporal server' })
    } else link.end(outcome)
    return ABORTED
  }

  #account({ usage, notices, waits }: Account): void {
    const more = usageSince(this.#counted, usage)
    if (totalTokens(more) > 0) {
      this.#counted = addUsage(this.#counted, more)
      this.#setup.link.spend(more)
    }
    for (const text of notices) if (!this.#noticed.includes(text)) this.notice(text, waits?.includes(text))
    this.#noticed = notices
  }

  #task(): Task {
    const { link, request } = this.#setup
    const { prompt, label, provider, model, effort, schema, instructions, timeoutMs, idleMs, readOnly, check } =
      link.spec
    const denied = request.toolFilter?.deny ?? []
    return {
      ...{ prompt, label, provider, model, effort, instructions, timeoutMs, idleMs, check },
      schema: schema?.source,
      tools: offeringsOf(request.parent).tools.filter(name => !denied.includes(name)),
      readOnly: readOnly === true || isReadOnly(request.parent),
    }
  }
}

const NOT_ON_REMOTE = "What a worker sent is not on this run's git remote. Give the run and its workers the same one."

/** For a workflow that ended without a receipt. */
function outcomeOfFailure(failure: unknown): Report['outcome'] {
  if (!(failure instanceof ActivityFailure) || failure.cause instanceof CancelledFailure) return { kind: 'stopped' }
  return { kind: 'failed', code: 'WORKER_LOST', reason: `every worker that took it was lost: ${rootCause(failure)}` }
}

/** Brings news of all running children, and notices when the workers are gone. It is idle while there are none. */
class Monitor {
  /** With the time on each one's last heartbeat. The next to be asked after come first. */
  readonly #children = new Map<RemoteChild, number | undefined>()
  readonly #server: Server
  readonly #waitMs: number
  #workerSeenAt = 0
  #running = false

  constructor(server: Server, waitMs: number) {
    this.#server = server
    this.#waitMs = waitMs
  }

  /** Watches `child` until `ended` settles, and gives what that gives. */
  async watch<T>(child: RemoteChild, ended: Promise<T>): Promise<T> {
    this.#children.set(child, undefined)
    if (!this.#running) void this.#run()
    try {
      const result = await ended
      this.#workerSeenAt = performance.now()
      return result
    } finally {
      this.#children.delete(child)
    }
  }

  async #run(): Promise<void> {
    this.#running = true
    this.#workerSeenAt = performance.now()
    while (this.#children.size > 0) {
      await sleep(ROUND_MS, undefined, { ref: false })
      const began = performance.now()
      await Promise.all([...this.#children].slice(0, ASKED_PER_ROUND).map(each => this.#askAfter(...each)))
      // While the server is away, nothing is known of the workers.
      this.#workerSeenAt = Math.min(this.#workerSeenAt + performance.now() - began, performance.now())
      if (this.#children.size > 0 && this.#quietMs() > QUIET_MS) await this.#seekWorker()
    }
    this.#running = false
  }

  async #askAfter(child: RemoteChild, lastAt: number | undefined): Promise<void> {
    try {
      const beat = await this.#server.beatOf(child.id, child)
      if (!this.#children.delete(child)) return
      this.#children.set(child, beat?.at)
      const fresh = beat?.at === lastAt ? undefined : beat
      if (fresh) this.#workerSeenAt = performance.now()
      child.hear(fresh)
    } catch (error) {
      if (this.#children.delete(child)) child.lose(error)
    }
  }

  async #seekWorker(): Promise<void> {
    const server = this.#server
    if (await server.hasWorker(QUIET_MS)) this.#workerSeenAt = performance.now()
    if (this.#quietMs() <= QUIET_MS || !(await server.answers())) return
    for (const child of this.#children.keys()) {
      if (this.#quietMs() > this.#waitMs) child.strand(noWorker(server))
      else child.notice(`waiting for a worker on the queue "${server.queue}"`, true)
    }
  }

  #quietMs(): number {
    return performance.now() - this.#workerSeenAt
  }
}
