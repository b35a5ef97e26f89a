import type { Environment, KeptFiles, Salvage, WorkflowBranch, WorkflowSandbox, Worktree } from '@rondo/workflow'
import { GitRemote, locateRemote, type Parcel, type TakenSnapshot } from '@rondo/workspace/remote'
import { GitWorktrees } from '@rondo/workspace/worktrees'
import type { Cluster } from './config.ts'
import { Patience, rootCause, type Waiter } from './patience.ts'
import { type Order, outgoing, type Receipt, Report, REPORT_TAG, type Task } from './protocol.ts'
import type { Server } from './server.ts'

/** Every ref slows every push and fetch, so those that have served are deleted in lots of this many. */
const SPENT_REFS = 100
/** How long a cancelled child is waited for, so that what it had changed comes back. */
export const LAST_WORDS_MS = 4000

export interface RunSetup {
  runId: string
  cwd: string
  environment: Environment
  cluster: Cluster
  server: Server
  /** The command that prepares a worktree, here or on a worker. */
  setup: string | undefined
  sandbox: WorkflowSandbox | undefined
}

interface Collected {
  report: Report
  branch?: WorkflowBranch
}

/** What stands for a child's worktree on a worker. */
export interface RemoteWorktree extends Worktree {
  run: RemoteRun
  snapshot: TakenSnapshot
  /** Set when the child's work has come back. */
  branch?: WorkflowBranch
  kept?: KeptFiles
}

/** What one run has on the git remote and on the server. Its branches are merged and recovered on this machine. */
export class RemoteRun extends GitWorktrees {
  /** Begins the id of each child's workflow. */
  readonly idPrefix: string
  readonly waitMs: number
  /** The workflows that this process has cancelled. */
  readonly cancelled = new Set<string>()
  /** Set once a child has been left to go on without us. All that it needs then stays where it is. */
  leftRunning = false
  readonly #setup: RunSetup
  readonly #patience: Patience
  readonly #sent = new Map<string, { parcel: Parcel; arrived?: Promise<unknown> }>()
  readonly #spent: Parcel[] = []
  #removals: Promise<unknown> = Promise.resolve()
  #opened?: Promise<GitRemote>

  constructor(setup: RunSetup) {
    const { runId, cwd, environment, cluster } = setup
    super(runId, cwd, environment, { setup: setup.setup, sandbox: setup.sandbox })
    this.#setup = setup
    this.idPrefix = `rondo-${runId}-`
    this.waitMs = cluster.waitMs
    this.#patience = new Patience('git remote', cluster.waitMs)
  }

  override reserve(): () => Promise<Worktree> {
    const snapshot = this.reserveSnapshot()
    return async () => {
      const ending = { keep: () => Promise.resolve(worktree.branch), remove: () => Promise.resolve() }
      const worktree: RemoteWorktree = { run: this, snapshot: await snapshot(), cwd: this.#setup.cwd, ...ending }
      return worktree
    }
  }

  /** Puts a snapshot on the remote, unless the same files are there. */
  async sendFiles({ base, commit, tree, repository }: TakenSnapshot, waiter: Waiter): Promise<Order['files']> {
    const remote = await this.#remote()
    const sent = this.#sent.get(commit + tree) ?? { parcel: { runId: this.#setup.runId, commit: base, tag: 'files' } }
    this.#sent.set(commit + tree, sent)
    const send = () =>
      remote.send(sent.parcel).catch((error: unknown) => {
        sent.arrived = undefined
        throw error
      })
    await this.#patience.retry(() => (sent.arrived ??= send()), waiter)
    remote.buildsOn(sent.parcel.commit)
    return { parcel: sent.parcel, commit: commit || undefined, prefix: repository.prefix }
  }

  async sendTask(task: Task, waiter: Waiter): Promise<Order['task']> {
    const { value, json, fits } = outgoing({ ...task, setup: this.#setup.setup }, this.#setup.environment)
    if (fits) return { inline: value }
    const remote = await this.#remote()
    const parcel = { runId: this.#setup.runId, commit: await remote.wrap(json), tag: 'task' }
    await this.#patience.retry(() => remote.send(parcel), waiter)
    return { parcel }
  }

  /** Fetches what a receipt points to, and puts the work on a branch. Undefined if it is no longer anywhere. */
  async collect({ inline, parcel }: Receipt, waiter: Waiter): Promise<Collected | undefined> {
    if (!parcel) return inline && { report: inline }
    const remote = await this.#remote()
    if (!(await this.#patience.retry(() => remote.receive(parcel), waiter))) return undefined
    const collected = await this.#unpack(remote, parcel, inline)
    if (this.#spent.push(parcel) >= SPENT_REFS) this.#removeSpent(remote)
    return collected
  }

  async close(): Promise<Salvage> {
    const { runId } = this.#setup
    const salvage: Required<Salvage> = { branches: [], kept: [], errors: [] }
    try {
      const remote = await this.#remote()
      this.#removeSpent(remote)
      if (this.leftRunning) return await this.#removals.then(() => salvage)
      await Promise.all([this.#cancelOthers(), this.#removals])
      const parcels = await remote.list(runId)
      const save = async (parcel: Parcel) => {
        const { branch, report } = (await remote.receive(parcel)) ? await this.#unpack(remote, parcel) : {}
        if (branch) salvage.branches.push(branch)
        if (report?.kept) salvage.kept.push(report.kept)
      }
      await Promise.all(parcels.filter(({ tag }) => tag.startsWith(REPORT_TAG)).map(save))
      await Promise.all(parcels.map(parcel => remote.remove(parcel)))
    } catch (error) {
      const left = `Agents may still be at work, and refs/rondo/${runId}/ may be left on the remote. A resume sees to both`
      salvage.errors.push(`${left}: ${rootCause(error)}`)
    }
    return salvage
  }

  /** Cancels the children that the run began before it was resumed, and did not come back for. */
  async #cancelOthers(): Promise<void> {
    const { server } = this.#setup
    const { workflow } = server.client
    const query = `WorkflowId STARTS_WITH "${this.idPrefix}" AND ExecutionStatus = "Running"`
    const ids: string[] = []
    await server.once(async () => {
      for await (const { workflowId } of workflow.list({ query })) ids.push(workflowId)
    }, LAST_WORDS_MS)
    const cancel = async (id: string) => {
      const handle = workflow.getHandle(id)
      await server.cancel(id)
      await server.once(() => handle.result(), LAST_WORDS_MS).catch(() => undefined)
    }
    await Promise.all(ids.filter(id => !this.cancelled.has(id)).map(cancel))
  }

  async #unpack(remote: GitRemote, parcel: Parcel, known?: Report): Promise<Collected> {
    const report = known ?? Report.parse(JSON.parse(await remote.unwrap(parcel.commit)))
    if (!report.work) return { report }
    return { report, branch: await remote.adopt(this.#setup.runId, report.label, report.work) }
  }

  /** What fails here is found again at the close. */
  #removeSpent(remote: GitRemote): void {
    this.#removals = Promise.allSettled([this.#removals, ...this.#spent.splice(0).map(parcel => remote.remove(parcel))])
  }

  #remote(): Promise<GitRemote> {
    const { runId, cluster } = this.#setup
    const open = async () =>
      new GitRemote(this.repository(), await locateRemote(this.repository(), cluster.remote), runId)
    return (this.#opened ??= open())
  }
}
