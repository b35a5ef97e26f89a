// `checkMerged()`: a check of the run's branches together, in a worktree that is thrown away.
import { describeCheck, endOfOutput, runChecksAs } from '@rondo/children'
import { inFolder } from '@rondo/dsh-host'
import { count, type Json, type MergedCheck } from '@rondo/workflow'
import type { MergeArguments } from './call-arguments.ts'
import type { Loss, WorkContext } from './work.ts'

/**
 * Gives the function that merges and checks. That rejects if no worktree can be made, or its signal aborts.
 * @throws WorkflowError `UNSUPPORTED_OPTION` if there can be no worktree here.
 */
export function mergedCheck(
  { command, branches, timeoutMs }: MergeArguments,
  { request, isolation }: WorkContext,
): (call: { signal: AbortSignal }) => Promise<MergedCheck> {
  const withMerged = isolation.merger()
  return ({ signal }) =>
    withMerged(branches, signal, async ({ cwd, variables }, conflicts) => {
      await isolation.foresee(command)
      const [result] = await runChecksAs(inFolder(request.parent, cwd, variables), [command], { signal, timeoutMs })
      const merged = branches.filter(name => !conflicts.includes(name))
      return { passed: result.status === 'passed', outcome: result.outcome, output: result.output, merged, conflicts }
    })
}

/** Holds back the branches that failed together, and gives what the run lists. It serves a replayed result too. */
export function acceptMerged(value: Json, { command }: MergeArguments, { reporter }: WorkContext): Loss[] {
  const { passed, outcome, output, merged, conflicts } = value as MergedCheck
  const losses = conflicts.map(name => ({
    code: 'MERGE_CONFLICT',
    reason: `${name} conflicts with your files or an earlier branch, so it was left out`,
  }))
  if (passed) return losses
  for (const name of merged) reporter.failedMerged(name)
  const result = { command, outcome, output }
  const reason = `with the work of ${count(merged.length, 'agent')} merged, ${describeCheck(result)}${endOfOutput(result)}`
  return [{ code: 'MERGED_CHECK_FAILED', reason }, ...losses]
}
