// A run's journal is what leads to all that belongs to it, so it goes last. A prune that is killed can be run again.
import { rmSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { removeTranscripts } from '@rondo/dsh-host/standalone/transcripts'
import { count, describeThrown, listBranches, WorkflowError } from '@rondo/workflow'
import { ApplyRecords } from '@rondo/workspace/apply'
import type { GitWorktrees } from '@rondo/workspace/worktrees'
import { lockRecords, worktreesOf } from './changes.ts'
import { storedCheckpoints } from './diff.ts'
import type { RunSummary, StoredRuns } from './stored.ts'

export interface PruneOptions {
  /** These runs go, whatever their age and status. Without any, those go that have been finished for `olderThan` ms. */
  ids?: readonly string[]
  olderThan: number
  /** Also those that could be resumed. */
  unfinished?: boolean
  dryRun?: boolean
  /** Leaves the runs that it has not begun on. */
  signal?: AbortSignal
  /** Hears of the undo records that go, the branches that are made of left work, and the runs that cannot go. */
  onNotice?: (text: string) => void
}

export interface PruneResult {
  /** `partial` if something could not be deleted. The other runs still go. */
  status: 'completed' | 'partial' | 'cancelled'
  removed: RunSummary[]
  /** How many runs there were. */
  total: number
  /** The folders of kept files that no run leads to any more. No branch holds these, so only a person deletes them. */
  keptFolders: string[]
}

/**
 * Removes runs with their saved results, checkpoints, undo records and transcripts. Branches stay.
 * @throws WorkflowError for an id that is unknown or running. Nothing has then been removed.
 */
export async function pruneRuns(runs: StoredRuns, options: PruneOptions): Promise<PruneResult> {
  const { ids = [], dryRun, signal, onNotice } = options
  const { rondoHome } = runs.environment
  const all = runs.list()
  const applied = ApplyRecords.byRun(runs.environment)
  const named = ids.map(id => runs.locate(id).runId)
  const chosen = ids.length > 0 ? all.filter(({ runId }) => named.includes(runId)) : chooseOld(all, applied, options)
  const running = chosen.find(({ status }) => status === 'running')?.runId
  if (running)
    throw new WorkflowError(
      `Run ${running} is running. Stop it first, with \`rondo stop ${running}\`.`,
      'INVALID_ARGUMENT',
    )

  const removed: RunSummary[] = []
  let status: PruneResult['status'] = 'completed'
  function fail(what: string, error: unknown): void {
    // Another prune has just removed it.
    if (error instanceof WorkflowError && error.code === 'RUN_NOT_FOUND') return
    status = 'partial'
    onNotice?.(`${what} ${describeThrown(error)}`)
  }

  function announceUndoRecords(runId: string, verb: string): void {
    const records = applied.get(runId)?.records.countOf(runId) ?? 0
    if (records > 0) onNotice?.(`${verb} ${count(records, 'undo record')} of run ${runId}, which \`rondo undo\` needs.`)
  }

  async function deleteUndoRecords(run: RunSummary, hasRelatives: boolean): Promise<void> {
    const records = applied.get(run.runId)?.records
    if (!records) return
    const { release } = await lockRecords(records, { signal, onNotice, evenIfFull: true })
    try {
      announceUndoRecords(run.runId, 'Deleting')
      await records.forget(run.runId, hasRelatives ? orNothing(() => worktreesOf(runs, run).repository()) : undefined)
    } finally {
      release()
    }
  }

  /** Together, because finding transcripts means reading the start of every one. */
  async function removeTogether(going: RunSummary[]): Promise<void> {
    if (going.length === 0) return
    const shared = new Set(relativesOf(runs, going).map(({ sessionId }) => sessionId))
    const held = new Map<RunSummary, ReturnType<StoredRuns['store']['holdForRemoval']>>()
    function leave(run: RunSummary, error: unknown): void {
      held.get(run)?.release()
      held.delete(run)
      fail(`Run ${run.runId} is not removed.`, error)
    }
    for (const run of going) {
      if (signal?.aborted) break
      try {
        held.set(run, runs.store.holdForRemoval(run.runId))
        await keepWork(worktreesOf(runs, run), run.status === 'crashed', onNotice)
        await storedCheckpoints(runs, { summary: run })?.recover()
        await deleteUndoRecords(run, shared.has(run.sessionId))
      } catch (error) {
        leave(run, error)
      }
    }
    await deleteTranscripts(runs, [...held.keys()]).catch((error: unknown) =>
      fail('Some transcripts could not be deleted:', error),
    )
    for (const [run, { remove }] of held) {
      try {
        for (const type of ['json', 'txt']) rmSync(join(rondoHome, 'results', `${run.runId}.${type}`), { force: true })
        storedCheckpoints(runs, { summary: run })?.remove()
        remove()
        removed.push(run)
      } catch (error) {
        leave(run, error)
      }
    }
  }

  if (dryRun) {
    for (const { runId } of chosen) announceUndoRecords(runId, 'Would delete')
    removed.push(...chosen)
  } else {
    // Putting a worktree's work on a branch takes space, so the runs that have none go first, and free some.
    const folders = await Promise.all(chosen.map(run => worktreesOf(runs, run).folders()))
    await removeTogether(chosen.filter((_, at) => !folders[at]?.length))
    await removeTogether(chosen.filter((_, at) => folders[at]?.length))
  }
  const staying = new Set(all.filter(run => !removed.includes(run)).map(({ runId }) => runId))
  const orphans = (await readdir(join(rondoHome, 'kept')).catch(() => [])).filter(name => !staying.has(name))
  const keptFolders = orphans.map(name => join(rondoHome, 'kept', name))
  return { status: signal?.aborted ? 'cancelled' : status, removed, total: all.length, keptFolders }
}

/** A run that has been forked is as old and as finished as the fork that carries it on. An apply makes a run young. */
function chooseOld(all: RunSummary[], applied: Map<string, { at: number }>, options: PruneOptions): RunSummary[] {
  const cutoff = Date.now() - options.olderThan
  const byId = new Map(all.map(run => [run.runId, run]))
  function isOld(run: RunSummary): boolean {
    const fork = byId.get(run.fork ?? '')
    if (run.status === 'running' || (applied.get(run.runId)?.at ?? 0) > cutoff) return false
    if (fork) return isOld(fork)
    const finished = run.status === 'completed' || run.status === 'partial'
    return (finished || options.unfinished === true) && run.updatedAt <= cutoff
  }
  return all.filter(isOld)
}

/** The runs that stay and have the session of one that is `going`, as a fork has its parent's. */
function relativesOf(runs: StoredRuns, going: RunSummary[]): RunSummary[] {
  const [sessions, gone] = [new Set(going.map(run => run.sessionId)), new Set(going.map(run => run.runId))]
  return runs.list().filter(({ runId, sessionId }) => sessions.has(sessionId) && !gone.has(runId))
}

/** Once its run is gone, nothing would turn the work in a worktree into a branch. Rejects if a worktree is left. */
async function keepWork(worktrees: GitWorktrees, crashed: boolean, onNotice: PruneOptions['onNotice']): Promise<void> {
  if (!crashed && (await worktrees.folders()).length === 0) return
  const { branches, errors } = await worktrees.recover([])
  for (const line of listBranches(branches)) onNotice?.(line)
  const left = await worktrees.folders()
  const advice = `Remove the cause, or take what you need and delete ${left.join(' and ')}. Then prune again.`
  if (left.length > 0) throw new Error([...errors, advice].join('\n'))
}

async function deleteTranscripts(runs: StoredRuns, going: RunSummary[]): Promise<void> {
  // A run whose journal cannot be read must still be removable.
  const childrenOf = ({ runId }: RunSummary) => orNothing(() => runs.read(runId).childIds) ?? []
  const doomed = new Set(going.flatMap(childrenOf))
  const parents = new Set(going.map(({ sessionId }) => sessionId))
  // A fork still shows the children that it took over.
  for (const relative of relativesOf(runs, going)) {
    parents.delete(relative.sessionId)
    for (const id of childrenOf(relative)) doomed.delete(id)
  }
  for (const { runId, conversation, sessionId } of going) {
    if (conversation === 'own' && parents.has(sessionId)) doomed.add(sessionId)
    // A resume goes on in a copy of a shared session, which has the run's id.
    if (conversation === 'shared') doomed.add(runId)
  }
  await removeTranscripts(join(runs.environment.rondoHome, 'sessions'), [...doomed], parents)
}

function orNothing<T>(get: () => T): T | undefined {
  try {
    return get()
  } catch {
    return undefined
  }
}
