import type { RunResult } from '@rondo/runs/events'
import { commandOf, nextSteps } from '@rondo/runs/next-steps'
import type { Run } from '@rondo/runs/run'
import type { RunDetails } from '@rondo/runs/stored'
import {
  count,
  describeKept,
  describeUsage,
  digits,
  type Json,
  listBranches,
  listDiscarded,
  listFailures,
  listFallbacks,
  listKeptFiles,
  listSandboxNotes,
  listSome,
  listUnread,
  oneLine,
  summarizeFailures,
} from '@rondo/workflow'
import type { Completed, Output } from './shapes.ts'

const NAME_CHARS = 200
const ERROR_CHARS = 4000
const LABELS_SHOWN = 20

export const pretty = (value: Json): string => JSON.stringify(value, null, 2)

const title = (name: string): string => `workflow "${oneLine(name, NAME_CHARS)}"`

/** What the model reads of a run that has completed, or begun in the background. What was lost comes before the value. */
export function renderOutput(output: Output, max: number): string {
  if ('jobId' in output) {
    return (
      `${title(output.name)} is running in the background as job ${output.jobId} (run ${output.runId}). ` +
      'You will be told when it ends; read its result then with job_output.'
    )
  }
  const { result, saved } = output
  const json = pretty(result)
  const lines = [...summarize('completed', output), 'Return value:']
  if (!saved) return [...lines, json].join('\n')
  // The notice goes last because dsh, when it shortens a tool's result further, keeps the two ends.
  const notice = `[Truncated: ${count(max, 'character')} of ${digits(json.length)}. ${whereIs(saved)}]`
  return [...lines, json.slice(0, max).toWellFormed(), notice].join('\n')
}

/** What the model reads of a run that failed, stopped or was cancelled. */
export function renderError(output: Completed, end: Pick<RunResult, 'status' | 'error' | 'errorCode'>): string {
  const { status, error = 'no reason was given', errorCode = 'Reason' } = end
  const ending = status === 'stopped' ? status : status === 'cancelled' ? 'was cancelled' : 'failed'
  return summarize(ending, output)
    .toSpliced(1, 0, `${errorCode}: ${oneLine(error, ERROR_CHARS)}`)
    .join('\n')
}

/** How far a run in the background has come. dsh's own engine gives no counts. */
export function renderProgress(run: Run, message: string): string {
  const now = run.progress()
  const agents = now && `${now.running.length} running, ${now.done} finished, ${now.failed} failed`
  return [
    `${title(run.meta.name)} is running.${now ? ` Agents: ${agents}; ${describeUsage(now.usage)}.` : ''}`,
    ...(now?.phase ? [`Phase: ${oneLine(now.phase, 80)}`] : []),
    ...(message ? [`Latest message: ${oneLine(message, 500)}`] : []),
  ].join('\n')
}

/** What a run has kept, and the ways to go on, each as a call of the tool or as something to tell the user. */
export function renderNextSteps(run: RunDetails): string {
  const { runId, status } = run.summary
  const finished = run.calls.filter(({ hook, state }) => state === 'done' && (hook === 'agent' || hook === 'exec'))
  const labels = listSome(finished, LABELS_SHOWN, ({ label }) => oneLine(label, 60))
  const ways = nextSteps(run).flatMap(step => {
    if (step.action === 'say')
      return `Only the user can answer. Tell them: ${step.purpose}, run \`${commandOf(step)}\`.`
    if (step.action !== 'resume') return []
    if (step.budget !== undefined) {
      return `Only the user can raise the budget, with \`${commandOf(step)}\`. Tell them; do not start the work again.`
    }
    const call = `call this tool with ${JSON.stringify({ resume: runId, retryFailed: step.retryFailed, recheck: step.recheck })}`
    if (step.script) return `If the script was at fault, ${call} and a corrected script.`
    return `${step.yes || status === 'cancelled' ? 'If the user wants it to go on' : step.purpose}, ${call}.`
  })
  return [`Run ${runId} has kept ${count(finished.length, 'finished call')}${labels && `: ${labels}`}.`, ...ways].join(
    '\n',
  )
}

function summarize(ending: string, output: Completed): string[] {
  const { runId, name, agentsStarted, agentsReused, failures, branches, notices, resume } = output
  const agents = `${count(agentsStarted, 'agent')}${agentsReused ? `, and ${agentsReused} reused` : ''}`
  const first = `${title(name)} ${ending} (${agents})`
  const merging = `These changes are not in the workspace yet. The user can merge them with \`rondo apply ${runId}\`, which holds back any that is unfinished or failed a check; \`git show BRANCH\` gives one's changes as a patch.`
  return [
    ...(failures.length > 0
      ? [`${first} with ${summarizeFailures(failures)}`, 'Failures:', ...listFailures(failures)]
      : [`${first}.`]),
    ...describeKept(output.stale),
    ...listUnread(output.unread),
    ...(branches ? [...listBranches(branches), merging] : []),
    ...listKeptFiles(output.kept),
    ...listDiscarded(runId, output.changes),
    ...listFallbacks(output.fallbacks),
    ...listSandboxNotes(output.sandbox),
    ...(notices ? ['Notices:', ...notices.map(text => `- ${text}`)] : []),
    ...(resume ? [resume] : []),
  ]
}

function whereIs(saved: NonNullable<Completed['saved']>): string {
  return 'path' in saved
    ? `The whole value is in ${saved.path} (read it in parts; if a line is cut short, print it with a shell command).`
    : `The rest could not be saved: ${saved.error}`
}
