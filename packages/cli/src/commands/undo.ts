import { count, createEnvironment, oneLine, WorkflowError } from '@rondo/workflow'
import { ApplyRecords, type Undo } from '@rondo/workspace/apply'
import { badInput, type Status } from '../exit.ts'
import { describeSteps } from '../runs/advice.ts'
import { changeFiles } from '../runs/change-files.ts'
import { note, print } from '../terminal.ts'

const NOTHING: Undo = { branches: [], files: [], conflicts: [] }

/** `rondo undo`. */
export function undo(id: string, { json }: { json?: boolean }): Promise<Status> {
  return changeFiles(id, { json, failure: 'The apply could not be undone' }, async ({ run, open, options }) => {
    const { runId, cwd, fork } = run.summary
    const advice = fork ? ` A fork has continued it: try \`rondo undo ${fork}\`.` : ''
    const nothingToUndo = () => badInput(`Run ${runId} has no recorded apply to undo.${advice}`)
    if (cwd === undefined) throw nothingToUndo()
    const { applies, recovered } = await open(cwd).catch((error: unknown) => {
      const isOutsideGit = error instanceof WorkflowError && error.code === 'UNSUPPORTED_OPTION'
      throw isOutsideGit && !ApplyRecords.byRun(createEnvironment()).has(runId) ? nothingToUndo() : error
    })
    // If the recovery has just taken an apply back, that was the one meant, and the one before it has to stay.
    const takenBack = recovered.find(
      recovery =>
        recovery.runId === runId && recovery.outcome === (recovery.command === 'undo' ? 'finished' : 'rolled-back'),
    )
    const undone = takenBack ? NOTHING : await applies.undo(runId, options)
    if (!undone) throw nothingToUndo()
    const { branches, files, conflicts } = undone
    const remaining = applies.countOf(runId)

    if (conflicts.length > 0) {
      const error = `The apply cannot be undone, because edits that were made since conflict with it in ${count(conflicts.length, 'file')}.`
      note(`rondo: ${error} No file was changed.`)
      for (const { file, earlier } of conflicts) {
        note(`  ${oneLine(file, 300)}${earlier ? `, which was like ${earlier} before the apply` : ''}`)
      }
      note('Make each as it was before the apply or right after it, and run this again.')
      return { status: 'error', error, cwd, ...undone, remaining }
    }
    if (!takenBack) note(`Took back ${branches.join(', ')}, which changes ${count(files.length, 'file')} in ${cwd}.`)
    if (!json) for (const file of files) print(`${oneLine(file, 300)}\n`)
    const steps = [{ purpose: 'To take back the apply before it too', command: `rondo undo ${runId}` }]
    for (const line of describeSteps(remaining > 0 ? steps : [])) note(line)
    return { status: takenBack?.warnings.length ? 'partial' : 'completed', cwd, ...undone, remaining }
  })
}
