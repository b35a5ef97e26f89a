// A run's journal is what leads to all that belongs to it, so it goes last. A prune that is killed can be run again.
import { existsSync, readdirSync, rmSync } from 'node:fs'
import { removeTranscripts } from '@rondo/dsh-host/standalone'
import {
  count,
  createEnvironment,
  describeThrown,
  listBranches,
  oneLine,
  rondoHome,
  WorkflowError,
} from '@rondo/workflow'
import { RunStore, type RunSummary } from '@rondo/runs/journal/store'
import { GitWorktrees } from '@rondo/workspace/worktrees'
import { ApplyRecords } from '@rondo/workspace/apply'
import { badInput, type Status } from '../exit.ts'
import { holdApplies } from '../runs/change-files.ts'
import { note, printJson } from '../terminal.ts'

export interface PruneFlags {
  /** In milliseconds. */
  olderThan: number
  unfinished?: boolean
  dryRun?: boolean
  json?: boolean
}

/** `rondo prune`. Runs that are named go whatever their age and status, unless they are running. */
export async function prune(ids: string[], flags: PruneFlags): Promise<Status> {
  const store = new RunStore()
  const all = store.list()
  const named = ids.map(id => store.folder(id).runId)
  const chosen = ids.length > 0 ? all.filter(({ runId }) => named.includes(runId)) : chooseOld(all, flags)
  const running = chosen.find(({ status }) => status === 'running')
  if (running) throw badInput(`Run ${running.runId} is running. Stop it first, with \`rondo stop ${running.runId}\`.`)

  const pruning = new Pruning(store)
  if (flags.dryRun) pruning.rehearse(chosen)
  else await pruning.remove(chosen)
  const { removed, failures } = pruning
  note(`${flags.dryRun ? 'Would remove' : 'Removed'} ${count(removed.length, 'run')} of ${all.length}.`)
  if (chosen.length === 0 && all.length > 0) note('--older-than and --unfinished choose more.')
  nameKeptFiles(all.filter(run => !removed.includes(run)))
  if (flags.json) printJson(removed)
  return failures > 0 ? 'partial' : 'completed'
}

/** A run that has been forked is as old and as finished as the fork that carries it on. An apply makes a run young. */
function chooseOld(runs: RunSummary[], { olderThan, unfinished }: PruneFlags): RunSummary[] {
  const cutoff = Date.now() - olderThan
  const byId = new Map(runs.map(run => [run.runId, run]))
  const applied = ApplyRecords.byRun(createEnvironment())
  function isOld(run: RunSummary): boolean {
    const fork = byId.get(run.fork ?? '')
    if (run.status === 'running' || (applied.get(run.runId)?.at ?? 0) > cutoff) return false
    if (fork) return isOld(fork)
    const finished = run.status === 'completed' || run.status === 'partial'
    return (finished || unfinished === true) && run.updatedAt <= cutoff
  }
  return runs.filter(isOld)
}

/** A run that cannot be removed is named and left, and the others still go. */
class Pruning {
  readonly removed: RunSummary[] = []
  failures = 0
  readonly #store: RunStore
  readonly #applied = ApplyRecords.byRun(createEnvironment())

  constructor(store: RunStore) {
    this.#store = store
  }

  rehearse(runs: RunSummary[]): void {
    for (const run of runs) {
      this.#announceUndoRecords(run, 'Would delete')
      this.#count(run)
    }
  }

  /** Putting a worktree's work on a branch takes space, so the runs that have none go first, and free some. */
  async remove(runs: RunSummary[]): Promise<void> {
    const withWorktrees = new Set<RunSummary>()
    for (const run of runs) if ((await worktreesOf(run).folders()).length > 0) withWorktrees.add(run)
    await this.#removeTogether(runs.filter(run => !withWorktrees.has(run)))
    await this.#removeTogether([...withWorktrees])
  }

  /** Together, because finding transcripts means reading the start of every one. */
  async #removeTogether(runs: RunSummary[]): Promise<void> {
    if (runs.length === 0) return
    const held = new Map<RunSummary, ReturnType<RunStore['holdForRemoval']>>()
    const attempt = async (run: RunSummary, step: () => unknown) => {
      try {
        await step()
      } catch (error) {
        held.get(run)?.release()
        held.delete(run)
        // Another prune has just removed it.
        if (error instanceof WorkflowError && error.code === 'RUN_NOT_FOUND') return
        this.failures++
        note(`Run ${run.runId} is not removed. ${describeThrown(error)}`)
      }
    }
    const shared = new Set(this.#relativesOf(runs).map(({ sessionId }) => sessionId))
    for (const run of runs) {
      await attempt(run, async () => {
        held.set(run, this.#store.holdForRemoval(run.runId))
        await keepWorktrees(run)
        await this.#deleteUndoRecords(run, shared.has(run.sessionId))
      })
    }
    await this.#deleteTranscripts([...held.keys()]).catch((error: unknown) => {
      this.failures++
      note(`Some transcripts could not be deleted: ${describeThrown(error)}`)
    })
    for (const [run, { remove }] of held) {
      await attempt(run, () => {
        for (const type of ['json', 'txt']) rmSync(rondoHome('results', `${run.runId}.${type}`), { force: true })
        remove()
        this.#count(run)
      })
    }
  }

  #count(run: RunSummary): void {
    this.removed.push(run)
    note(`  ${run.runId}  ${oneLine(run.name, 40)} (${run.status})`)
  }

  /** The runs that stay and have the session of one that is `going`, as a fork has its parent's. */
  #relativesOf(going: RunSummary[]): RunSummary[] {
    const [sessions, gone] = [new Set(going.map(run => run.sessionId)), new Set(going.map(run => run.runId))]
    return this.#store.list().filter(({ runId, sessionId }) => sessions.has(sessionId) && !gone.has(runId))
  }

  #announceUndoRecords({ runId }: RunSummary, verb: string): void {
    const records = this.#applied.get(runId)?.records.countOf(runId) ?? 0
    if (records > 0) note(`${verb} ${count(records, 'undo record')} of run ${runId}, which \`rondo undo\` needs.`)
  }

  async #deleteUndoRecords(run: RunSummary, isShared: boolean): Promise<void> {
    const applies = this.#applied.get(run.runId)?.records
    if (!applies) return
    const { release } = await holdApplies(applies, { evenIfFull: true })
    try {
      this.#announceUndoRecords(run, 'Deleting')
      await applies.forget(run.runId, isShared ? repositoryIfAny(run) : undefined)
    } finally {
      release()
    }
  }

  async #deleteTranscripts(runs: RunSummary[]): Promise<void> {
    const children = new Set(runs.flatMap(run => childrenOf(this.#store, run)))
    const parents = new Set(runs.map(({ sessionId }) => sessionId))
    // A fork still shows the children that it took over.
    for (const relative of this.#relativesOf(runs)) {
      parents.delete(relative.sessionId)
      for (const id of childrenOf(this.#store, relative)) children.delete(id)
    }
    const goals = runs.filter(({ kind, sessionId }) => kind === 'goal' && parents.has(sessionId))
    await removeTranscripts(rondoHome('sessions'), [...children, ...goals.map(({ sessionId }) => sessionId)], parents)
  }
}

const worktreesOf = ({ runId, cwd = '' }: RunSummary) => new GitWorktrees(runId, cwd, createEnvironment())

function repositoryIfAny(run: RunSummary): ReturnType<GitWorktrees['repository']> | undefined {
  try {
    return worktreesOf(run).repository()
  } catch {
    return undefined
  }
}

/** Once its run is gone, nothing would turn the work in a worktree into a branch. Rejects if a worktree is left. */
async function keepWorktrees(run: RunSummary): Promise<void> {
  const worktrees = worktreesOf(run)
  if (run.status !== 'crashed' && (await worktrees.folders()).length === 0) return
  // A worktree knows its own repository, even if the journal is damaged.
  const { branches, errors } = await worktrees.recover()
  for (const line of listBranches(branches)) note(line)
  const left = await worktrees.folders()
  if (left.length === 0) return
  const advice = `Remove the cause, or take what you need and delete ${left.join(' and ')}. Then prune again.`
  throw new Error([...errors, advice].join('\n'))
}

/** No branch holds these, so only a person deletes them. They are named for as long as no run leads to them. */
function nameKeptFiles(staying: RunSummary[]): void {
  const ids = new Set(staying.map(({ runId }) => runId))
  const orphans = existsSync(rondoHome('kept')) ? readdirSync(rondoHome('kept')).filter(name => !ids.has(name)) : []
  if (orphans.length === 0) return
  note('These folders stay. They hold work of agents that is on no branch. Delete them when you need them no more:')
  for (const name of orphans) note(`  ${rondoHome('kept', name)}`)
}

function childrenOf(store: RunStore, { runId }: RunSummary): string[] {
  try {
    return store.read(runId).childIds
  } catch {
    return [] // A damaged run must still be removable.
  }
}
