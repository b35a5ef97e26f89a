// Taking a run's work out of the user's files again: its last apply, or else what it changed in place.
import { count, isInside, realPath, WorkflowError } from '@rondo/workflow'
import { type Checkpoints, gitTopOf, type Undone } from '@rondo/workspace'
import { ApplyRecords, type Recovery, type Undo } from '@rondo/workspace/apply'
import {
  type Change,
  change,
  type ChangeOptions,
  type ChangeResult,
  type ChangeStep,
  describeRecovery,
  type Finished,
} from './changes.ts'
import { type RoundChoice, spansOf, storedCheckpoints } from './diff.ts'
import type { RunDetails, StoredRuns } from './stored.ts'

export interface UndoOptions extends ChangeOptions, RoundChoice {
  /** Also replaces the files whose later edits conflict. `redo` brings those edits back. */
  force?: boolean
  /** Takes back the latest undo of the run's changes. */
  redo?: boolean
}

interface Outcome extends Undo {
  /** What it takes back: the last apply, changes that the run made in place, or an undo of those. */
  of: 'apply' | 'changes' | 'undo'
  /** How many of the run's applies can still be undone. */
  remaining: number
  left: Undone['left']
  /** Present if HEAD moved while the run was at work. It stays where it is. */
  head?: { before?: string; after?: string }
  error?: string
}

/** With conflicts it is an `error`, and with files that are `left` it is `partial`. */
export type UndoResult = ChangeResult<Outcome>

const NOTHING: Undo & Pick<Outcome, 'left'> = { branches: [], files: [], conflicts: [], left: [], warnings: [] }

const refuse = (why: string) => new WorkflowError(why, 'INVALID_ARGUMENT')

/**
 * Changes all of its files or none, and keeps the edits that were made since.
 * @throws WorkflowError for an unknown or running run or an unknown round, or if there is nothing to undo.
 */
export function undoRun(runs: StoredRuns, id: string, options: UndoOptions = {}): Promise<UndoResult> {
  const { round, after, redo } = options
  return change(runs, id, options, 'Nothing could be undone', async held => {
    const { run, lock } = held
    const { runId, cwd, fork } = run.summary
    const spans = spansOf(run, options)
    if (redo && spans !== 'run')
      throw refuse('A redo takes back the latest undo, whatever its round. Leave the round out.')
    const checkpoints = fork ? undefined : storedCheckpoints(runs, run)
    const hasApplies = ApplyRecords.byRun(runs.environment).has(runId)
    const top = cwd === undefined ? undefined : gitTopOf(realPath(cwd))
    const advice = fork ? ` A fork has continued it: try \`rondo undo ${fork}\`.` : ''
    const nothing = refuse(`Run ${runId} has no recorded apply or changes to undo.${advice}`)
    if (cwd === undefined || !(top ?? checkpoints ?? hasApplies)) throw nothing

    const { records, recovered } = await lock(hasApplies ? undefined : (top ?? realPath(cwd)))
    const outcome = (round ?? after ?? redo) ? undefined : await undoApply(held, records, recovered, options)
    if (outcome) {
      const next = outcome.remaining > 0 ? 'the apply before it' : run.changes && 'what the run changed in place'
      const again: ChangeStep[] = next ? [{ action: 'undo', runId, purpose: `To take back ${next} too` }] : []
      return { cwd, ...outcome, nextSteps: outcome.error ? [] : again }
    }
    if (!checkpoints) throw redo ? noUndo(run) : nothing
    assertIdle(runs, run)
    return { cwd, remaining: records.countOf(runId), ...(await undoChanges(run, checkpoints, recovered, options)) }
  })
}

/** Undefined if the run has no apply. */
async function undoApply(
  { run }: Change,
  records: ApplyRecords,
  recovered: Recovery[],
  { signal }: UndoOptions,
): Promise<Omit<Finished<Outcome>, 'nextSteps'> | undefined> {
  const { runId } = run.summary
  // If the recovery has just taken an apply back, that was the one meant, and the one before it has to stay.
  const takenBack = recovered.find(
    each => each.runId === runId && (each.command === 'undo') === (each.outcome === 'finished'),
  )
  const undone = takenBack ? NOTHING : await records.undo(runId, signal)
  if (!undone) return
  const result = { ...NOTHING, ...undone, of: 'apply', remaining: records.countOf(runId) } as const
  if (undone.conflicts.length > 0)
    return { status: 'error', error: inConflict('The apply', undone.conflicts), ...result }
  return { status: takenBack?.warnings.length ? 'partial' : 'completed', ...result }
}

async function undoChanges(
  run: RunDetails,
  checkpoints: Checkpoints,
  recovered: Recovery[],
  options: UndoOptions,
): Promise<Omit<Finished<Outcome>, 'remaining'>> {
  const { runId } = run.summary
  const { round, after, redo, force, signal, onNotice } = options
  const of = redo ? 'undo' : 'changes'
  const cutShort = await checkpoints.recover()
  if (cutShort) {
    const { made, warnings } = cutShort
    const recovery: Recovery = { runId, command: 'undo', outcome: made ? 'finished' : 'rolled-back', warnings }
    recovered.push(recovery)
    for (const text of describeRecovery(recovery)) onNotice?.(text)
  }
  await checkpoints.end()
  const { undos, head } = checkpoints.status()
  if (redo && undos === 0) throw noUndo(run)

  const { conflicts, ...undone } = await checkpoints.undo(redo ? 'undo' : spansOf(run, options), { force, signal })
  const result = { ...NOTHING, ...undone, of, conflicts: conflicts.map(file => ({ file })) } as const
  const forced = (purpose: string): ChangeStep => ({
    action: 'undo',
    runId,
    purpose,
    option: 'force',
    round,
    after,
    redo,
  })
  if (conflicts.length > 0) {
    const error = inConflict(redo ? 'The undo' : round ? `Round ${round}` : 'The work', conflicts)
    return {
      status: 'error',
      error,
      ...result,
      nextSteps: force ? [] : [forced('To replace those files all the same')],
    }
  }
  const { files, left } = undone
  if (!redo && files.length + left.length === 0 && !cutShort?.made) {
    const hint = undos > 0 ? ` \`rondo undo ${runId} --redo\` takes back the last undo.` : ''
    throw refuse(
      `There is nothing to undo: no change of ${round ? `round ${round} of ` : ''}run ${runId} is in the files.${hint}`,
    )
  }
  const nextSteps: ChangeStep[] = []
  if (!redo && files.length > 0)
    nextSteps.push({ action: 'undo', runId, purpose: 'To take this undo back', redo: true })
  if (left.some(({ why }) => why === 'written-since')) nextSteps.push(forced('To take back what was written since too'))
  return { status: left.length > 0 ? 'partial' : 'completed', ...result, ...(!redo && head && { head }), nextSteps }
}

const inConflict = (what: string, files: readonly unknown[]) =>
  `${what} cannot be undone, because edits that were made since conflict with it in ${count(files.length, 'file')}.`

function noUndo({ summary: { runId }, branches }: RunDetails): WorkflowError {
  const hint = branches.length > 0 ? ` \`rondo apply ${runId}\` merges its branches again.` : ''
  return refuse(`Run ${runId} has no undo to take back.${hint}`)
}

/** Another run that writes there would take the undo for its own work, and be verified on files that it never saw. */
function assertIdle(runs: StoredRuns, { summary: { runId, cwd = '' } }: RunDetails): void {
  const here = realPath(cwd)
  for (const summary of runs.list()) {
    const there = summary.status === 'running' && summary.runId !== runId && summary.cwd && realPath(summary.cwd)
    if (!there || gitTopOf(there) !== gitTopOf(here) || !(isInside(here, there) || isInside(there, here))) continue
    if (!storedCheckpoints(runs, { summary })?.status().isOpen) continue
    const advice = `Wait for it, or stop it with \`rondo stop ${summary.runId}\`.`
    throw new WorkflowError(`Run ${summary.runId} is changing the files in ${there}. ${advice}`, 'RUN_LOCKED')
  }
}
