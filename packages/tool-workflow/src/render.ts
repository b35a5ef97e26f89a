import {
  count,
  digits,
  type Json,
  listBranches,
  listFailures,
  listKeptFiles,
  listSandboxNotes,
  oneLine,
  runStatus,
  summarizeFailures,
  type WorkflowEnd,
} from '@rondo/workflow'
import type { Completed, Output } from './shapes.ts'

const NAME_CHARS = 200
const ERROR_CHARS = 4000

type Tally = Pick<WorkflowEnd, 'agentsStarted' | 'agentsReused' | 'failures' | 'branches' | 'kept'> & {
  runId: string
  sandbox?: { message: string }[]
  notices?: string[]
}

export const pretty = (value: Json): string => JSON.stringify(value, null, 2)

export const title = (name: string): string => `workflow "${oneLine(name, NAME_CHARS)}"`

/** What the model reads of a run that has completed, or begun in the background. What was lost comes before the value. */
export function renderOutput(output: Output, max: number): string {
  if ('jobId' in output) {
    return (
      `${title(output.name)} is running in the background as job ${output.jobId} (run ${output.runId}). ` +
      'You will be told when it ends; read its result then with job_output.'
    )
  }
  const { name, result, saved, resume } = output
  const json = pretty(result)
  const lines = [...headline(name, 'completed', output), ...(resume ? [resume] : []), 'Return value:']
  if (!saved) return [...lines, json].join('\n')
  // The notice goes last because dsh, when it shortens a tool's result further, keeps the two ends.
  const notice = `[Truncated: ${count(max, 'character')} of ${digits(json.length)}. ${whereIs(saved)}]`
  return [...lines, json.slice(0, max).toWellFormed(), notice].join('\n')
}

/** What the model reads of a run that failed, stopped or was cancelled. */
export function renderError(name: string, end: WorkflowEnd & Tally, resume: string | undefined): string {
  const { stopReason, error = 'no reason was given', errorCode } = end
  const ending = runStatus(end) === 'stopped' ? 'stopped' : stopReason === 'error' ? 'failed' : 'was cancelled'
  const [first, ...lost] = headline(name, ending, end)
  const reason = `${errorCode ?? 'Reason'}: ${oneLine(error, ERROR_CHARS)}`
  return [first, reason, ...lost, ...(resume ? [resume] : [])].join('\n')
}

function headline(name: string, ending: string, tally: Tally): string[] {
  const { agentsStarted, agentsReused, failures, notices = [] } = tally
  const agents = `${count(agentsStarted, 'agent')}${agentsReused ? `, and ${agentsReused} reused` : ''}`
  const first = `${title(name)} ${ending} (${agents})`
  const lost =
    failures.length > 0
      ? [`${first} with ${summarizeFailures(failures)}`, 'Failures:', ...listFailures(failures)]
      : [`${first}.`]
  const noticed = notices.length > 0 ? ['Notices:', ...notices.map(text => `- ${text}`)] : []
  return [
    ...lost,
    ...explainBranches(tally),
    ...listKeptFiles(tally.kept),
    ...listSandboxNotes(tally.sandbox),
    ...noticed,
  ]
}

function explainBranches({ runId, branches }: Tally): string[] {
  if (!branches) return []
  const how = `The user can merge them with \`rondo apply ${runId}\`, which holds back any that is unfinished or failed a check; \`git show BRANCH\` gives one's changes as a patch.`
  return [...listBranches(branches), `These changes are not in the workspace yet. ${how}`]
}

function whereIs(saved: NonNullable<Completed['saved']>): string {
  return 'path' in saved
    ? `The whole value is in ${saved.path} (read it in parts; if a line is cut short, print it with a shell command).`
    : `The rest could not be saved: ${saved.error}`
}
