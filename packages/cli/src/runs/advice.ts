import { totalTokens, UNMETERED, type WorkflowErrorCode } from '@rondo/workflow'
import type { RunDetails } from '@rondo/runs/journal/store'
import { nextCap, roundsAtCap } from '../loops/rounds.ts'
import { launchOf } from '@rondo/host/launch'

/** A way to go on with a run. */
export interface NextStep {
  purpose: string
  command: string
}

/** Errors of the machine and not of the script, which the same script may not meet again. */
const ACCIDENTS: (WorkflowErrorCode | undefined)[] = ['GUEST_FAILED', 'JOURNAL_FAILED', 'SANDBOX_UNAVAILABLE']
/** Errors that a call ran into, which a replay would only repeat. */
const FAILED_CALLS: (WorkflowErrorCode | undefined)[] = ['AGENT_START', 'AGENT_RESULT', 'EXEC_FAILED', 'HOOK_FAILED']

/** The commands that would help, best first. */
export function nextSteps(run: RunDetails): NextStep[] {
  const { runId, status, fork } = run.summary
  const steps = stepsToGoOn(run)
  if (run.branches.length === 0 || status === 'running' || fork) return steps
  return [...steps, { purpose: 'To merge the branches into your files', command: `rondo apply ${runId}` }]
}

/** There are none for a run that is running or has lost nothing. */
function stepsToGoOn(run: RunDetails): NextStep[] {
  const { runId, status, fork, budget, usage, kind } = run.summary
  const errorCode = run.end?.errorCode
  const resume = (purpose: string, ...flags: string[]) => ({
    purpose,
    command: ['rondo', 'resume', runId, ...flags.map(quote)].join(' '),
  })
  if (fork) return [{ purpose: 'A fork has continued it', command: `rondo show ${fork}` }]
  if (status === 'running' || status === 'completed') return []
  if (errorCode === 'PROVIDER_UNAVAILABLE' && launchOf(run)?.cluster) return [resume('To go on when that is mended')]
  if (errorCode === 'PROVIDER_UNAVAILABLE')
    return [resume('To go on when the provider is back, or with another --model')]
  if (errorCode === 'BUDGET_EXHAUSTED') {
    if (run.end?.error === UNMETERED) return [resume('To go on without a budget', '--budget', 'none')]
    if (budget === null) return [resume('To go on after all', '--yes')]
    return [resume('To go on with a larger budget', '--budget', roundUp(Math.max(budget, totalTokens(usage)) * 2))]
  }
  const done = roundsAtCap(run)
  if (done) return [resume('To go on for more rounds', '--max-rounds', String(nextCap(run, { done, cap: done })))]
  if (status === 'stopped' && !errorCode) return [resume('To go on once the cause is removed')]
  if (kind === 'goal') return [resume('To go on')]
  if ((status !== 'error' && status !== 'partial') || ACCIDENTS.includes(errorCode)) return [resume('To go on')]

  const steps = run.retriable ? [resume('To make the failed calls again', '--retry-failed')] : []
  const scriptErred = status === 'error' ? !FAILED_CALLS.includes(errorCode) : !run.retriable
  if (kind !== 'workflow' || !scriptErred) return steps
  const file = launchOf(run)?.file
  const purpose = `To go on once the script is corrected${file ? '' : ` (rondo show ${runId} --script prints it)`}`
  return [...steps, resume(purpose, '--script', file ?? 'FILE')]
}

export function describeSteps(steps: NextStep[]): string[] {
  return steps.flatMap(({ purpose, command }) => [`${purpose}:`, `  ${command}`])
}

function roundUp(tokens: number): string {
  return tokens < 1e7 ? `${Math.ceil(tokens / 1e3)}k` : `${Math.ceil(tokens / 1e6)}M`
}

function quote(word: string): string {
  return /^[\w./=:@-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`
}
