// `rondo apply`, `rondo undo` and `rondo prune`.
import { applyRun, type ApplyResult, type ChangeStep, undoRun, type UndoResult } from '@rondo/runs/changes'
import { type PruneOptions, pruneRuns } from '@rondo/runs/prune'
import { count, describeBranch, listKeptFiles, oneLine } from '@rondo/workflow'
import type { Status } from '../exit.ts'
import { Interrupt } from '../interrupt.ts'
import { describeSteps } from '../outcome.ts'
import { openRuns } from '../rondo.ts'
import { table } from '../table.ts'
import { note, print, printJson } from '../terminal.ts'

const WHY_HELD_BACK = {
  alone: 'Its check failed.',
  merged: "Its check passed alone, and failed once the run's branches were merged.",
}
const COMMANDS = { apply: 'rondo apply', undo: 'rondo undo', 'cherry-pick': 'git cherry-pick', delete: 'git branch -D' }

const interactive = () => ({ signal: Interrupt.fromSignals('Stopping.').signal, onNotice: note })

export async function apply(
  id: string,
  only: string[],
  { json, ...flags }: { json?: boolean; unfinished?: boolean; again?: boolean },
): Promise<Status> {
  const result = await applyRun(openRuns(), id, { ...flags, only, ...interactive() })
  if (!('branches' in result)) return finish(result, json)
  const { runId, cwd = '', branches, errors, kept } = result
  note(branches.length > 0 ? `The branches of run ${runId}, for ${cwd}:` : `Run ${runId} has no branches.`)
  const rows = branches.flatMap(branch => {
    const { outcome, check, conflicts = [] } = branch
    const reasons = conflicts.map(
      each => `${oneLine(each.file, 300)} is also changed by ${each.with.join(', ') || 'your own edits'}`,
    )
    if (outcome === 'held-back') reasons.push(WHY_HELD_BACK[check === 'failed' ? 'alone' : 'merged'])
    return [[outcome.replace('-', ' '), describeBranch(branch)], ...reasons.map(reason => ['', `  ${reason}`])]
  })
  if (!json) for (const line of [...table('ll', rows), ...errors]) print(`${line}\n`)
  listKeptFiles(kept).forEach(note)
  return finish(result, json)
}

export async function undo(id: string, { json }: { json?: boolean }): Promise<Status> {
  const result = await undoRun(openRuns(), id, interactive())
  if (!('branches' in result)) return finish(result, json)
  const { cwd = '', branches, files, conflicts, error } = result
  if (error) {
    note(`rondo: ${error} No file was changed.`)
    for (const { file, earlier } of conflicts) {
      note(`  ${oneLine(file, 300)}${earlier ? `, which was like ${earlier} before the apply` : ''}`)
    }
    note('Make each as it was before the apply or right after it, and run this again.')
  } else if (branches.length > 0)
    note(`Took back ${branches.join(', ')}, which changes ${count(files.length, 'file')} in ${cwd}.`)
  if (!json) for (const file of files) print(`${oneLine(file, 300)}\n`)
  return finish(result, json)
}

function finish(result: ApplyResult | UndoResult, json: boolean | undefined): Status {
  const { status, recovered, warnings } = result
  if ('nextSteps' in result) [...describeSteps(result.nextSteps.map(typed)), ...warnings].forEach(note)
  else {
    const state = warnings.length > 0 ? warnings : [`${recovered.length > 0 ? 'No other' : 'No'} file was changed.`]
    const advice = status === 'cancelled' ? [] : ['Remove the cause, and run this again.']
    note([`rondo: ${result.error}`, ...state, ...advice].join('\n'))
  }
  if (json) printJson(result)
  return status
}

function typed({ action, purpose, runId, branches = [], option }: ChangeStep): { purpose: string; command: string } {
  const words = [
    COMMANDS[action],
    (action === 'apply' || action === 'undo') && runId,
    ...branches,
    option && `--${option}`,
  ]
  return { purpose, command: words.filter(Boolean).join(' ') }
}

export async function prune(ids: string[], { json, ...flags }: PruneOptions & { json?: boolean }): Promise<Status> {
  const { status, removed, total, keptFolders } = await pruneRuns(openRuns(), { ...flags, ids, onNotice: note })
  for (const run of removed) note(`  ${run.runId}  ${oneLine(run.name, 40)} (${run.status})`)
  note(`${flags.dryRun ? 'Would remove' : 'Removed'} ${count(removed.length, 'run')} of ${total}.`)
  if (status === 'completed' && removed.length === 0 && total > 0) note('--older-than and --unfinished choose more.')
  if (keptFolders.length > 0)
    note('These folders stay. They hold work of agents that is on no branch. Delete them when you need them no more:')
  for (const folder of keptFolders) note(`  ${folder}`)
  if (json) printJson(removed)
  return status
}
