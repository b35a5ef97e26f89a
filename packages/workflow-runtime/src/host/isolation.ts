import type { Context } from '@deepseek-ai/cordis'
import { CHECK_FAILED, type ChildLauncher, type ChildOutcome, failed, setupRunner } from '@rondo/children'
import { describeAgent } from '@rondo/dsh-host/describe-agent'
import { isReadOnly } from '@rondo/dsh-host/own-folder'
import {
  describeThrown,
  oneLine,
  type SetupRunner,
  type RunJournal,
  type RunWorktrees,
  type Salvage,
  settlesWithin,
  type WorkflowBranch,
  WorkflowError,
  type WorkflowSandbox,
  type WorkflowStartRequest,
  type WorkflowWorktrees,
  type Worktree,
} from '@rondo/workflow'
import type { Activity, AgentRecords, Attempt, Work } from './activity.ts'
import type { EngineConfig } from './config.ts'
import type { Reporter } from './reporter.ts'

const KEEP_FAILED = 'WORKTREE_FAILED'

export interface IsolationSetup {
  runId: string
  request: WorkflowStartRequest
  config: EngineConfig
  launcher: ChildLauncher
  journal: RunJournal | undefined
  reporter: Reporter
}

/** Calls `use` with the worktree and the names of the branches that were left out, and then deletes it. */
export type Merger = <T>(
  names: string[],
  signal: AbortSignal,
  use: (worktree: Worktree, conflicts: string[]) => Promise<T>,
) => Promise<T>

/** What became of a worktree's changes. */
interface Kept {
  branch?: WorkflowBranch
  error?: string
  /** Deletes the worktree, or with `stays` leaves it for a resume. It does not wait for a child that is stuck. */
  leave?: (stays: boolean) => Promise<void> | undefined
}

/** Gives a run's isolated children their worktrees, and sees that the run names all the work that they leave. */
export class Isolation {
  readonly #setup: IsolationSetup
  readonly #pending = new Set<Promise<unknown>>()
  readonly #recovered: Promise<unknown> | undefined
  /** By command. */
  readonly #foreseen = new Map<string, Promise<unknown> | undefined>()
  readonly #sandbox: WorkflowSandbox | undefined
  readonly #service: WorkflowWorktrees | undefined
  /** Whether the worktrees are on other machines, where a read-only session can have them too. */
  readonly #remote: boolean
  /** The ids of the worktrees that interrupted calls, of this attempt or an earlier one, have left for a resume. */
  readonly #suspended: Set<string>
  #worktrees?: RunWorktrees

  constructor(ctx: Context, setup: IsolationSetup) {
    this.#setup = setup
    const { request, journal, launcher } = setup
    this.#suspended = new Set(journal?.history.agents.flatMap(({ worktree }) => worktree ?? []))
    this.#sandbox = ctx.get('workflowSandbox')
    this.#service = launcher.remoteWorktrees ?? ctx.get('workflowWorktrees')
    this.#remote = launcher.remoteWorktrees !== undefined
    if (request.resume && journal) this.#recovered = this.#track(this.#recover(journal, request.resume.runId))
  }

  /**
   * The same work, done in a worktree.
   * @throws WorkflowError `UNSUPPORTED_OPTION` if there can be none here.
   */
  isolate(work: Work, check: string | undefined): Work {
    const open = this.#allowed().reserve(work.label)
    return { ...work, begin: attempt => this.#begin(work, attempt, open, check) }
  }

  /**
   * Gives the function that makes a worktree with finished branches of this run merged in. The run's end waits for it.
   * @throws WorkflowError `UNSUPPORTED_OPTION` if there can be none here.
   */
  merger(): Merger {
    const { request, reporter } = this.#setup
    const worktrees = this.#allowed('checkMerged() cannot be used', false)
    const merge = worktrees.merge?.bind(worktrees)
    if (!merge) throw new WorkflowError('The worktrees of this host cannot be merged.', 'UNSUPPORTED_OPTION')
    const find = (name: string) => {
      const branch = reporter.branches.get(name)
      if (branch?.finished) return branch
      const message = `checkMerged() takes the names of this run's finished branches, and "${oneLine(name, 100)}" is none.`
      throw new WorkflowError(message, 'INVALID_ARGUMENT')
    }
    const withMerged: Merger = async (names, signal, use) => {
      await this.#recovered
      const { worktree, conflicts } = await merge(names.map(find), setupRunner(request.parent, signal))
      return use(worktree, conflicts).finally(() => worktree.remove())
    }
    return (names, signal, use) => this.#track(withMerged(names, signal, use))
  }

  /** Has the sandbox say, once in a run, what a check on this machine is seen to need and will not get. */
  async foresee(command: string): Promise<void> {
    const { cwd } = describeAgent(this.#setup.request.parent)
    if (cwd && !this.#foreseen.has(command)) this.#foreseen.set(command, this.#sandbox?.foresee(cwd, [command]))
    await this.#foreseen.get(command)
  }

  /**
   * Once every call is closed: settles when all their branches are reported.
   * @param finished whether the script came to its end. Otherwise a resume may go back into the interrupted worktrees.
   */
  async close(finished: boolean): Promise<void> {
    await Promise.all(this.#pending)
    if (finished) await this.#releaseAll()
    const salvage = await this.#worktrees?.close?.()
    if (salvage) this.#report(salvage, name => this.#setup.reporter.branches.has(name))
  }

  async #releaseAll(): Promise<void> {
    const { journal, runId } = this.#setup
    if (this.#suspended.size === 0 || journal?.header.cwd === undefined) return
    const worktrees = this.#service?.forRun(runId, journal.header.cwd)
    for (const id of this.#suspended) await worktrees?.release?.(id)
  }

  #report({ branches, kept = [], errors }: Salvage, isKnown: (branch: string) => boolean): void {
    const { reporter } = this.#setup
    for (const branch of branches) if (!isKnown(branch.name)) reporter.unfinishedBranch(branch)
    for (const files of kept) reporter.keptFiles(files)
    for (const error of errors) reporter.notice(error)
  }

  #allowed(what = 'agent() cannot take isolation', remote = this.#remote): RunWorktrees {
    const { runId, request } = this.#setup
    const refusal = (why: string) => new WorkflowError(`${what} here: ${why}`, 'UNSUPPORTED_OPTION')
    if (!this.#service) throw refusal('nothing provides worktrees. Mount the workspace plugin.')
    const { cwd } = describeAgent(request.parent)
    if (cwd === undefined) throw refusal('the calling agent has no folder.')
    if (!remote && isReadOnly(request.parent))
      throw refusal('this session is read-only, and a worktree writes to its repository.')
    return (this.#worktrees ??= this.#service.forRun(runId, cwd))
  }

  #begin(work: Work, attempt: Attempt, open: (run: SetupRunner) => Promise<Worktree>, check?: string): Activity {
    const { request, reporter } = this.#setup
    const [{ label, phase }, { seq }] = [work, attempt]
    const setup = new AbortController()
    let child: Activity | undefined
    let closed: ChildOutcome | undefined
    let kept: Kept | undefined
    /** The id of its worktree, once the journal names that. */
    let recorded: string | undefined
    const wasClosed = () => closed

    const runInWorktree = async (): Promise<ChildOutcome> => {
      await this.#recovered
      this.#allowed()
      const foreseen = check === undefined || this.#remote ? undefined : this.foresee(check)
      const create = () => open(setupRunner(request.parent, setup.signal))
      const [placed] = await Promise.all([this.#place(attempt, create), foreseen])
      const { worktree, isNew, agent } = placed
      if (!isNew) recorded = worktree.id
      if (wasClosed()) {
        if (isNew) await worktree.remove()
        else kept = await this.#keep(worktree, Promise.resolve())
        return { kind: 'stopped' }
      }
      const save: AgentRecords['save'] = (state, id) => agent?.save(state, (recorded = id))
      child = work.begin({ ...placed, agent: agent && { ...agent, save } })
      const early = wasClosed()
      if (early) child.close(early)
      const outcome = await child.outcome
      const { branch, error, leave } = await this.#keep(worktree, child.released)
      kept = { branch: branch && { ...branch, ...branchStatus(outcome, check !== undefined) }, error, leave }
      if (!error || !hasResult(outcome)) return outcome
      return failed(KEEP_FAILED, outcome.kind === 'failed' ? `${outcome.reason}. ${error}` : error)
    }
    const outcome = runInWorktree().catch((cause: unknown): ChildOutcome => {
      const message = `Agent "${label}" could not be given a worktree: ${describeThrown(cause)}`
      return { kind: 'fault', error: new WorkflowError(message, 'AGENT_START', { cause }) }
    })

    const leaveInterrupted = async () => {
      if (kept?.branch) reporter.unfinishedBranch(kept.branch)
      if (kept?.error) reporter.failure({ kind: 'child', code: KEEP_FAILED, reason: kept.error, label, seq, phase })
      if (recorded) this.#suspended.add(recorded)
      await kept?.leave?.(recorded !== undefined)
    }
    return {
      outcome,
      released: outcome,
      traces: () => ({ ...child?.traces(), readOnly: true, branch: kept?.branch }),
      close: ending => {
        closed = ending
        setup.abort()
        child?.close(ending)
        if (!hasResult(ending)) return void this.#track(outcome.then(leaveInterrupted))
        if (kept?.branch) reporter.branch(kept.branch)
        // Only now is its outcome recorded. Until then a crash must leave the worktree for the agent's answer.
        void this.#track(Promise.resolve(kept?.leave?.(false)))
      },
    }
  }

  /** Gives an attempt the worktree that its agent was in, or else a new one. */
  async #place(
    attempt: Attempt,
    create: () => Promise<Worktree>,
  ): Promise<Attempt & { worktree: Worktree; isNew: boolean }> {
    let { agent } = attempt
    if (agent?.worktree) {
      try {
        const worktree = await this.#worktrees?.reopen?.(agent.worktree, work => this.#setup.reporter.reopened(work))
        this.#suspended.delete(agent.worktree)
        if (worktree) return { ...attempt, interrupted: true, worktree, isNew: false }
      } catch (error) {
        agent = { ...agent, afresh: describeThrown(error) }
      }
    }
    // Its conversation is about files that it no longer has.
    if (agent?.resume) agent = { ...agent, resume: undefined, afresh: agent.afresh ?? 'its worktree was not kept' }
    const worktree = await create()
    if (agent) await worktree.hold?.()
    // It begins on fresh files, so an earlier attempt is nothing that it needs to hear of.
    return { ...attempt, agent, interrupted: false, worktree, isNew: true }
  }

  async #keep(worktree: Worktree, released: Promise<unknown>): Promise<Kept> {
    const gone = await settlesWithin(released, this.#setup.config.disposeGraceMs)
    try {
      const branch = await worktree.keep()
      const leave: Kept['leave'] = stays => {
        if (gone) return stays ? worktree.suspend?.() : worktree.remove()
        // It may write still, so its files are read again: here when it cannot, or else by a recovery.
        if (!stays) void Promise.allSettled([released.then(() => worktree.keep()).then(() => worktree.remove())])
      }
      return { branch, leave }
    } catch (error) {
      return { error: describeThrown(error) }
    } finally {
      if (worktree.kept) this.#setup.reporter.keptFiles(worktree.kept)
    }
  }

  /** @param resumed begins the id of this run, or else that of the run which it has just been forked from. */
  async #recover({ header, history }: RunJournal, resumed: string): Promise<void> {
    const { request, reporter } = this.#setup
    const own = [...history.branches, ...history.own.flatMap(({ branch }) => branch ?? [])]
    for (const branch of own) reporter.branch(branch)
    if (!this.#service || header.cwd === undefined || (!this.#remote && isReadOnly(request.parent))) return
    const runId = header.runId.startsWith(resumed) ? header.runId : (header.parent?.runId ?? header.runId)
    const known = new Set([...own, ...history.inherited.flatMap(({ branch }) => branch ?? [])].map(({ name }) => name))
    const earlier = this.#service.forRun(runId, header.cwd)
    // A fork has its own children, so nothing will come back for its parent's.
    const closed = runId === header.runId ? undefined : await earlier.close?.()
    // The recovery finds again the branches that the close has brought back.
    if (closed) this.#report(closed, () => true)
    this.#report(await earlier.recover([...this.#suspended]), name => known.has(name))
  }

  /** Makes `close` wait for a task. */
  #track<T>(task: Promise<T>): Promise<T> {
    const settled: Promise<unknown> = Promise.allSettled([task]).then(() => this.#pending.delete(settled))
    this.#pending.add(settled)
    return task
  }
}

/** What a child's ending says of its branch. A child with a check completes only by passing it. */
function branchStatus(outcome: ChildOutcome, checked: boolean): Pick<WorkflowBranch, 'finished' | 'check'> {
  if (outcome.kind === 'completed') return checked ? { finished: true, check: 'passed' } : { finished: true }
  const failedCheck = outcome.kind === 'failed' && outcome.code === CHECK_FAILED
  return failedCheck ? { finished: false, check: 'failed' } : { finished: false }
}

const hasResult = ({ kind }: ChildOutcome) => kind !== 'stopped' && kind !== 'outage'
