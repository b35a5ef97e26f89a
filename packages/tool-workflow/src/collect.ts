import type { Context } from '@deepseek-ai/cordis'
import { HarnessError } from '@deepseek-ai/dsh-llm'
import {
  count,
  isWaitNotice,
  listSome,
  oneLine,
  type RecalledRun,
  runStatus,
  type WorkflowEnd,
  type WorkflowRun,
  type WorkflowSandbox,
} from '@rondo/workflow'
import { pretty, renderError } from './render.ts'
import type { Recall } from './request.ts'
import { saveResult } from './save.ts'
import type { Completed } from './shapes.ts'

const LABELS_SHOWN = 20
const NOTICES_SHOWN = 8
const NOTICE_CHARS = 400

export interface Holding {
  recall: Recall
  maxResultChars: number
  sandbox: WorkflowSandbox | undefined
  /** It grows while the run goes on. */
  notices: readonly string[]
}

/** Passes on what the engine says of a run, but for news of waits, which is stale by its end. */
export function followNotices(ctx: Context, run: WorkflowRun, notice: (text: string) => void): void {
  const stop = ctx.on('workflow/log', ({ id }, text, source) => {
    if (id === run.id && source === 'engine' && !isWaitNotice(text)) notice(text)
  })
  void run.result.then(stop)
}

/**
 * Waits for a run and disposes of it.
 * @throws HarnessError unless the run completes, so that part of the work is never taken for all of it.
 */
export async function collect(run: WorkflowRun, holding: Holding): Promise<Completed> {
  const { recall, maxResultChars } = holding
  const { value, ...end } = await run.result
  await run.dispose()
  const { name } = run.meta
  // The sandbox's notes were notices too, and have a list of their own.
  const said = holding.notices.filter(text => !end.sandbox?.some(({ message }) => message === text))
  const notices = said.slice(0, NOTICES_SHOWN).map(text => oneLine(text, NOTICE_CHARS))
  if (said.length > notices.length) notices.push(count(said.length - notices.length, 'other notice'))
  const resume = runStatus(end) === 'completed' ? undefined : explainResume(run.id, end, recall)
  if (end.stopReason !== 'completed') {
    throw new HarnessError(
      renderError(name, { ...end, runId: run.id, notices }, resume),
      end.errorCode ?? 'SCRIPT_ERROR',
    )
  }
  const { agentsStarted, agentsReused, failures, branches, kept, sandbox, usage } = end
  return {
    runId: run.id,
    name,
    agentsStarted,
    ...(agentsReused ? { agentsReused } : {}),
    ...(notices.length > 0 && { notices }),
    result: value,
    failures,
    ...(branches && { branches }),
    ...(kept && { kept }),
    ...(sandbox && { sandbox }),
    usage,
    ...(resume && { resume }),
    ...(pretty(value).length > maxResultChars && { saved: await saveResult(run.id, value, holding.sandbox) }),
  }
}

/** Undefined if the run cannot be resumed. */
function explainResume(runId: string, end: WorkflowEnd, recall: Recall): string | undefined {
  let past: RecalledRun | undefined
  try {
    past = recall(runId)
  } catch {
    // The result is worth more than the advice.
  }
  if (!past) return undefined
  const { finished } = past
  const labels = listSome(finished, LABELS_SHOWN, label => oneLine(label, 60))
  const kept = `Run ${runId} has kept ${count(finished.length, 'finished call')}`
  return `${kept}${labels && `: ${labels}`}.\n${nextStep(runId, end, past)}`
}

function nextStep(runId: string, { stopReason, errorCode }: WorkflowEnd, { budget, retriable }: RecalledRun): string {
  if (errorCode === 'BUDGET_EXHAUSTED' && budget !== null) {
    const command = `rondo resume ${runId} --budget TOKENS`
    return `Only the user can raise the budget, with \`${command}\`. Tell them; do not start the work again.`
  }
  const call = `call this tool with ${JSON.stringify({ resume: runId, ...(retriable && { retryFailed: true }) })}`
  if (errorCode === 'PROVIDER_UNAVAILABLE') return `To go on once the provider is back, ${call}.`
  if (stopReason === 'cancelled' || errorCode === 'BUDGET_EXHAUSTED') return `If the user wants it to go on, ${call}.`
  return `To go on without paying for those again, ${call}, adding a corrected script if it was at fault.`
}
