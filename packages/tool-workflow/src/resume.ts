import { askToChoose } from '@rondo/dsh-host/choice'
import type { Caller, ResumeChanges } from '@rondo/runs/kind'
import type { StaleRefusal } from '@rondo/runs/next-steps'
import type { Runs } from '@rondo/runs/service'
import { WorkflowError } from '@rondo/workflow'

/**
 * As the service's, but if files have been changed it puts the choice to the user.
 * @throws WorkflowError `STALE_FILES`, in words for the model, if nobody answers.
 */
export async function prepareResume(
  runs: Runs,
  runId: string,
  changes: ResumeChanges,
  caller: Caller,
): ReturnType<Runs['prepareResume']> {
  try {
    return await runs.prepareResume(runId, changes, caller)
  } catch (error) {
    if (!(error instanceof WorkflowError) || error.code !== 'STALE_FILES') throw error
    const { question, steps } = error.data as StaleRefusal
    const options = steps.map(({ recheck, purpose }) => ({ label: recheck ? 'Recheck' : 'Keep', description: purpose }))
    const chosen = steps[(await askToChoose(caller.parent, question, options, caller.signal)) ?? -1]
    if (chosen) return runs.prepareResume(runId, { ...changes, recheck: chosen.recheck, keep: chosen.keep }, caller)
    const ways = steps.map(({ recheck, purpose }) =>
      recheck
        ? `${purpose}, repeat this call with "recheck": true.`
        : `${purpose}, repeat it with "keep": true, but only if the user has asked for that.`,
    )
    throw new WorkflowError([question, 'Nothing was run.', ...ways].join('\n'), error.code, { data: error.data })
  }
}
