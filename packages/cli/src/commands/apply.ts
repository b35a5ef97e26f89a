// `rondo apply`, `rondo undo` and `rondo prune`.
import { applyRun, type ApplyResult, type ChangeStep } from '@rondo/runs/changes'
import { type PruneOptions, pruneRuns } from '@rondo/runs/prune'
import { type UndoOptions, type UndoResult, undoRun } from '@rondo/runs/undo'
import { count, describeBranch, listKeptFiles, listUnder, oneLine } from '@rondo/workflow'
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
const WHY_LEFT = {
  'too-large': 'it was too large to keep a copy of, or could not be read',
  'written-since': 'it was written after the run had crashed, perhaps by you',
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

export async function undo(id: string, { json, ...flags }: UndoOptions & { json?: boolean }): Promise<Status> {
  const result = await undoRun(openRuns(), id, { ...flags, ...interactive() })
  if (!('branches' in result)) return finish(result, json)
  const { runId, cwd = '', of, branches, files, conflicts, left, head, error } = result
  const { round, after } = flags
  const rounds = round ? `round ${round} of ` : after ? `what came after round ${after} of ` : ''
  const what = { apply: branches.join(', '), changes: `${rounds}run ${runId}`, undo: `the last undo of run ${runId}` }[
    of
  ]
  if (error) {
    note(`rondo: ${error} No file was changed.`)
    for (const { file, earlier } of conflicts) {
      note(`  ${oneLine(file, 300)}${earlier ? `, which was like ${earlier} before the apply` : ''}`)
    }
    if (of === 'apply') note('Make each as it was before the apply or right after it, and run this again.')
    else if (flags.force) note('Move each out of the way, and run this again.')
  } else if (what) note(`Took back ${what}, which changes ${count(files.length, 'file')} in ${cwd}.`)
  if (!json) for (const file of files) print(`${oneLine(file, 300)}\n`)
  listUnder('These stay as they are:', left, ({ file, why }) => `${oneLine(file, 300)}: ${WHY_LEFT[why]}`).forEach(note)
  if (head) {
    const [from, to] = [head.before, head.after].map(commit => commit?.slice(0, 12) ?? 'no commit')
    note(`During the run, git went from ${from} to ${to}. An undo changes only files, so commits stay as they are.`)
  }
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

function typed(step: ChangeStep): { purpose: string; command: string } {
  const { action, purpose, runId, branches = [], round, after, redo, option } = step
  const words = [
    COMMANDS[action],
    (action === 'apply' || action === 'undo') && runId,
    ...branches,
    round && `--round ${round}`,
    after && `--after ${after}`,
    redo && '--redo',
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
