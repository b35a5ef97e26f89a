import { hash } from 'node:crypto'
import { hostname } from 'node:os'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { type Child, ChildLauncher, type ChildOutcome, compileAnswerSchema, setupRunner } from '@rondo/children'
import {
  addUsage,
  describeThrown,
  describeUsage,
  environmentOf,
  NO_USAGE,
  oneLine,
  settlesWithin,
} from '@rondo/workflow'
import type { KeptFiles, SandboxNote, SandboxWatch, Usage, WorkflowBranch } from '@rondo/workflow'
import { discardWorktrees, type GitRemote, GitWorktree, type Parcel } from '@rondo/workspace/remote'
import { Context as Activity } from '@temporalio/activity'
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker'
import { type Cluster, WORKFLOWS_FILE } from './config.ts'
import { Patience, type Waiter } from './patience.ts'
import { type Account, Beat, Order, outgoing, type Receipt, Report, REPORT_TAG, Task } from './protocol.ts'
import { connect, type Server } from './server.ts'
import type { Activities } from './workflows.ts'

const BEAT_MS = 750
const NOTICES_KEPT = 5
/** How long a child that has ended may take to be gone before its files are read all the same. */
const RELEASE_MS = 2000

export interface WorkerSetup {
  /** A host with the provider `spawn`. */
  ctx: Context
  /** The parent of every child. Its folder is in a clone, which lends the children its objects. */
  agent: Agent
  cwd: string
  /** Children at once. */
  slots: number
  signal: AbortSignal
  /** Hears a line for a person. */
  say: (text: string) => void
}

export async function serve(cluster: Cluster, setup: WorkerSetup): Promise<void> {
  const { cwd, signal, slots, say } = setup
  const environment = environmentOf(setup.ctx)
  const machine = `worker-${hash('sha256', hostname()).slice(0, 8)}-`
  const owner = machine + String(process.pid)
  // A worker that was killed left its worktrees, whose children have since run elsewhere.
  await discardWorktrees(environment, name => name.startsWith(machine) && !isAlive(Number(name.slice(machine.length))))
  const { server, remote } = await connect(cluster, { cwd, environment }, owner)
  const logger = new DefaultLogger('ERROR', ({ message }) => say(`  ! Temporal: ${oneLine(message, 300)}`))
  Runtime.install({ logger, shutdownSignals: [], telemetryOptions: { logging: { filter: 'ERROR', forward: {} } } })
  const connection = await NativeConnection.connect(server.options)
  try {
    const identity = `${hostname()}:${process.pid}`
    const activities: Activities = {
      runChild: order => new Attempt({ ...setup, server, remote, owner, identity }).run(order),
    }
    const worker = await Worker.create({
      connection,
      identity,
      namespace: server.namespace,
      taskQueue: server.queue,
      workflowsPath: WORKFLOWS_FILE,
      activities,
      maxConcurrentActivityTaskExecutions: slots,
      // A cancellation comes only in the answer to a heartbeat.
      maxHeartbeatThrottleInterval: BEAT_MS - 250,
      // A cached workflow is sent to the worker that has it, which delays it by ten seconds if that one is dead.
      maxCachedWorkflows: 0,
      // Children that have been paid for are finished. This is about the longest that a timer can wait.
      shutdownGraceTime: '24 days',
    })
    if (signal.aborted) return
    signal.addEventListener('abort', () => worker.shutdown())
    say(`Serving the queue "${server.queue}" at ${server.address}, ${slots} at once, with files from ${remote.url}`)
    await worker.run()
  } finally {
    await Promise.allSettled([connection.close(), server.close()])
  }
}

function isAlive(pid: number): boolean {
  try {
    // An earlier worker can have had this process's id, as in a container.
    return pid !== process.pid && process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}

interface AttemptSetup extends WorkerSetup {
  server: Server
  remote: GitRemote
  /** Names this worker's worktrees. */
  owner: string
  /** Names this worker to a person. */
  identity: string
}

/** One try at a child, on this worker: the body of its activity. */
class Attempt {
  readonly #activity = Activity.current()
  readonly #setup: AttemptSetup
  /** Tags the report of this execution, whichever try makes it. */
  readonly #tag = `${REPORT_TAG}${this.#activity.info.workflowExecution?.runId ?? ''}`
  /** Git is waited for even after a cancellation, which has work to send back too. */
  readonly #waiter: Waiter = { signal: new AbortController().signal, notice: (...news) => this.#notice(...news) }
  #patience = new Patience('git remote', 0)
  #label = 'an agent'
  #usage: Usage = NO_USAGE
  #notices: { text: string; waiting: boolean }[] = []
  #child?: Child
  #kept?: KeptFiles
  #sandboxWatch?: SandboxWatch
  #sandboxNotes?: SandboxNote[]

  constructor(setup: AttemptSetup) {
    this.#setup = setup
  }

  /** Rejects only when the server has given the child to another worker. What fails on this one is an outage. */
  async run(input: unknown): Promise<Receipt> {
    const { ctx, identity, say } = this.#setup
    const beating = setInterval(() => this.#beat(), BEAT_MS)
    try {
      const order = Order.safeParse(input).data
      if (!order)
        throw new Error('It cannot read what it was sent. Give the run and its workers the same version of Rondo')
      this.#usage = Beat.safeParse(this.#activity.info.heartbeatDetails).data?.usage ?? order.spent
      this.#patience = new Patience('git remote', order.limits.waitMs)
      this.#beat()
      this.#sandboxWatch = ctx.get('workflowSandbox')?.watch(({ message }) => this.#notice(message))
      return (await this.#earlierReceipt(order)) ?? (await this.#work(order))
    } catch (error) {
      if (this.#wasDisowned()) throw error
      const reason = describeThrown(error)
      say(`  ! ${reason}`)
      await this.#endWatch()
      const outcome = { kind: 'outage', headline: `The worker ${identity} cannot do its work.`, reason } as const
      return { inline: outgoing(this.#report(outcome), environmentOf(ctx)).value }
    } finally {
      await this.#endWatch()
      clearInterval(beating)
    }
  }

  /** An earlier try may have finished when it could not tell the server. */
  async #earlierReceipt({ files }: Order): Promise<Receipt | undefined> {
    if (this.#activity.info.attempt === 1) return
    const parcels = await this.#patiently(() => this.#setup.remote.list(files.parcel.runId))
    const parcel = parcels.find(({ tag }) => tag === this.#tag)
    if (!parcel) this.#notice('A worker was lost, so its agents start again on another, from clean files.')
    return parcel && { parcel }
  }

  async #work(order: Order): Promise<Receipt> {
    const { ctx, agent, remote, owner } = this.#setup
    const { parcel, ...files } = order.files
    const [{ setup = ctx.get('workflowWorktrees')?.setup, ...task }] = await Promise.all([
      this.#readTask(order.task),
      this.#fetch(parcel),
    ])
    this.#label = task.label
    remote.buildsOn(parcel.commit)
    const snapshot = await remote.snapshotOf({ ...files, base: parcel.commit })
    const sandbox = ctx.get('workflowSandbox')
    const { cancellationSignal: signal } = this.#activity
    if (task.check) await sandbox?.foresee(this.#setup.cwd, [task.check.command])
    const run = setupRunner(agent, signal)
    let worktree: GitWorktree
    try {
      worktree = await GitWorktree.create(snapshot, owner, task.label, { sandbox, setup, run })
    } catch (error) {
      if (!signal.aborted || this.#wasDisowned()) throw error
      return this.#deliver(parcel.runId, { kind: 'stopped' })
    }
    let outcome: ChildOutcome
    try {
      outcome = await this.#runChild(task, order, worktree)
      if (outcome.kind === 'stopped' && this.#wasDisowned()) throw new Error('The server has given up on this worker.')
    } catch (error) {
      await worktree.remove()
      throw error
    }
    let branch: WorkflowBranch | undefined
    try {
      branch = await worktree.keep()
      this.#kept = worktree.kept && { ...worktree.kept, folder: `${hostname()}:${worktree.kept.folder}` }
    } catch (error) {
      const reason = `On the worker ${this.#setup.identity}: ${describeThrown(error)}`
      return this.#deliver(parcel.runId, { kind: 'failed', code: 'WORKTREE_FAILED', reason })
    }
    const send = (work?: string) => this.#deliver(parcel.runId, outcome, work)
    const [sent] = await Promise.allSettled([branch ? remote.handOver(branch, send) : send(), worktree.remove()])
    if (sent.status === 'fulfilled') return sent.value
    const kept = branch ? ` The agent's work is on the branch ${branch.name} in ${remote.repository.top}.` : ''
    throw new Error(describeThrown(sent.reason) + kept)
  }

  async #runChild(
    { schema, ...spec }: Task,
    { limits }: Order,
    { cwd, variables }: GitWorktree,
  ): Promise<ChildOutcome> {
    const { ctx, agent: parent, say, identity } = this.#setup
    const { cancellationSignal: signal } = this.#activity
    if (signal.aborted) return { kind: 'stopped' }
    // The task's list of tools is what keeps a child from starting runs of its own.
    const launcher = new ChildLauncher(ctx, { ...limits, route: 'spawn', parent, allowRecursion: true })
    const notice = this.#notice.bind(this)
    const asked = { provider: spec.provider, model: spec.model }
    const { provider, model } = ctx.get('workflowLibrary')?.forRun(parent, notice).child(asked) ?? asked
    const label = oneLine(spec.label, 80)
    say(`  → ${label}`)
    const answers = schema === undefined ? undefined : compileAnswerSchema(schema)
    const spend = (usage: Usage) => (this.#usage = addUsage(this.#usage, usage))
    const child = launcher.start({ ...spec, provider, model, cwd, variables, schema: answers }, { spend, notice })
    this.#child = child
    signal.addEventListener('abort', () => child.stop())
    const outcome = await child.outcome
    this.#child = undefined
    const reason = 'reason' in outcome && outcome.reason ? `: ${oneLine(outcome.reason, 300)}` : ''
    say(`  ${outcome.kind}: ${label}  [${describeUsage(child.usage)}]${reason}`)
    await settlesWithin(child.released, RELEASE_MS)
    if (outcome.kind !== 'outage') return outcome
    return { ...outcome, headline: `The model provider of the worker ${identity} is unavailable.` }
  }

  async #deliver(runId: string, outcome: ChildOutcome, work?: string): Promise<Receipt> {
    const { ctx, server, remote } = this.#setup
    await this.#endWatch()
    const { value, json, fits } = outgoing({ ...this.#report(outcome), work }, environmentOf(ctx))
    if (fits && !work && !this.#wasDisowned() && (await server.answers())) return { inline: value }
    const parcel = { runId, commit: await remote.wrap(json, work), tag: this.#tag }
    await this.#patiently(() => remote.send(parcel))
    return { parcel, inline: fits ? value : undefined }
  }

  async #endWatch(): Promise<void> {
    const watch = this.#sandboxWatch
    this.#sandboxWatch = undefined
    if (watch) this.#sandboxNotes = await watch.end()
  }

  async #readTask(task: Order['task']): Promise<Task> {
    if ('inline' in task) return task.inline
    await this.#fetch(task.parcel)
    return Task.parse(JSON.parse(await this.#setup.remote.unwrap(task.parcel.commit)))
  }

  async #fetch(parcel: Parcel): Promise<void> {
    const { remote } = this.#setup
    if (remote.hasBase(parcel.commit) || (await this.#patiently(() => remote.receive(parcel)))) return
    throw new Error(`The run's files are not on its remote, ${remote.url}. Give the run and its workers the same one.`)
  }

  #patiently<T>(attempt: () => Promise<T>): Promise<T> {
    return this.#patience.retry(attempt, this.#waiter)
  }

  /** Whether the server has timed this try out, and so will not take its result. */
  #wasDisowned(): boolean {
    return this.#activity.cancellationSignal.aborted && !this.#activity.cancellationDetails?.cancelRequested
  }

  #report(outcome: ChildOutcome): Report {
    const ending = { label: this.#label, ...this.#account(), kept: this.#kept, sandbox: this.#sandboxNotes }
    if (outcome.kind !== 'fault') return { ...ending, outcome }
    const { code, message } = outcome.error
    return { ...ending, outcome: { kind: 'fault', error: { code, message } } }
  }

  #notice(text: string, waiting = false): void {
    this.#notices = [...this.#notices.filter(kept => kept.text !== text), { text, waiting }].slice(-NOTICES_KEPT)
  }

  #account(): Account {
    const waits = this.#notices.flatMap(({ text, waiting }) => (waiting ? text : []))
    return { usage: this.#usage, notices: this.#notices.map(({ text }) => text), waits }
  }

  #beat(): void {
    const at = Date.now()
    const { activeAt = at, tool, waiting = !this.#child, waitsUntil } = this.#child?.activity() ?? {}
    const beat: Beat = { at, ...this.#account(), silentMs: at - activeAt, tool, waiting, waitsUntil }
    this.#activity.heartbeat(outgoing(beat, environmentOf(this.#setup.ctx)).value)
  }
}
