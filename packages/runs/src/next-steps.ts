// The one place that decides what can be done about a run. Each front only words it for its reader.
import {
  type BudgetLimit,
  count,
  isPlainObject,
  oneLine,
  quoteForShell,
  type Stale,
  totalTokens,
  UNMETERED,
  type WorkflowErrorCode,
} from '@rondo/workflow'
import type { RunDetails } from './journal/details.ts'

/** What a resume is to be given. */
export interface ResumeStep {
  action: 'resume'
  retryFailed?: true
  recheck?: true
  keep?: true
  /** A new total, or null for no budget. Only a person may set it. */
  budget?: BudgetLimit | null
  /** Goes on without asking first. Only a person may say so. */
  yes?: true
  maxRounds?: number
  /** The script is at fault, and needs correcting. `file` is where it was read from, if that is known. */
  script?: { file?: string }
}

/** A person is to answer a question of the script, or else to reply to a loop. Only a person may. */
export interface SayStep {
  action: 'say'
  /** The question's id, if several are open. */
  question?: string
}

/** A way to go on. `runId` is the run to act on, which for `show` is the fork that has continued this one. */
export type NextStep = { runId: string; purpose: string } & (
  ResumeStep | SayStep | { action: 'apply' | 'diff' | 'undo' | 'show' }
)

/** The `data` of the error `STALE_FILES`. `question` is its message without the commands. */
export interface StaleRefusal {
  question: string
  stale: Stale
  /** To recheck, and to keep. */
  steps: (NextStep & ResumeStep)[]
}

/** Errors of the machine and not of the script, which the same script may not meet again. */
const ACCIDENTS: (WorkflowErrorCode | undefined)[] = ['GUEST_FAILED', 'JOURNAL_FAILED', 'SANDBOX_UNAVAILABLE']
/** Errors that a call ran into, which a replay would only repeat. */
const FAILED_CALLS: (WorkflowErrorCode | undefined)[] = ['AGENT_START', 'AGENT_RESULT', 'EXEC_FAILED', 'HOOK_FAILED']

/** Best first. There are none for a run that is running and asks nothing, or has lost nothing and left no branch or change. */
export function nextSteps(run: RunDetails): NextStep[] {
  const { runId, status, fork } = run.summary
  if (fork) return [{ action: 'show', runId: fork, purpose: 'A fork has continued it' }]
  if (status === 'running') return waysToReply(run)
  const steps: NextStep[] = waysToResume(run).map(([purpose, changes]) => ({
    action: 'resume',
    runId,
    purpose,
    ...changes,
  }))
  if (run.stale) steps.push({ action: 'resume', runId, purpose: 'To run again what may be stale', recheck: true })
  if (run.branches.length > 0) steps.push({ action: 'apply', runId, purpose: 'To merge the branches into your files' })
  if (run.changes) {
    const what =
      run.changes === 'unknown' || run.changes.total === 0
        ? 'what it changed'
        : `its changes to ${count(run.changes.total, 'file')}`
    steps.push(
      { action: 'diff', runId, purpose: `To see ${what}` },
      { action: 'undo', runId, purpose: 'To take that back' },
    )
  }
  return [...waysToReply(run), ...steps]
}

/** Why a loop has stopped for a person, if it has. */
export function awaitedReply({ end }: RunDetails): string | undefined {
  return end?.halt?.code === 'blocked' || end?.halt?.code === 'stalled' ? end.halt.reason : undefined
}

function waysToReply(run: RunDetails): NextStep[] {
  const { runId } = run.summary
  const { questions, messages, end } = run
  if (awaitedReply(run) !== undefined && !messages.some(({ at }) => end && at > end.at)) {
    return [{ action: 'say', runId, purpose: 'To tell the worker what to do, and go on' }]
  }
  return questions.map(({ id, text }) => ({
    action: 'say',
    runId,
    purpose: `To answer "${oneLine(text, 200)}"`,
    ...(questions.length > 1 && { question: id }),
  }))
}

function waysToResume(run: RunDetails): [purpose: string, changes?: Omit<ResumeStep, 'action'>][] {
  const { status, budget, budgetUsd, usage } = run.summary
  const { error, errorCode, halt } = run.end ?? {}
  const { loop } = run.header
  const launch: { cluster?: unknown; file?: string } = isPlainObject(run.holder) ? run.holder : {}
  if (status === 'completed' || halt?.code === 'cleared') return []
  if (errorCode === 'ANSWER_NEEDED') return [[run.questions.length > 0 ? 'To be asked again' : 'To go on']]
  if (errorCode === 'PROVIDER_UNAVAILABLE') {
    return [
      [launch.cluster ? 'To go on when that is mended' : 'To go on when the provider is back, or on another model'],
    ]
  }
  if (errorCode === 'BUDGET_EXHAUSTED') {
    if (error === UNMETERED) return [['To go on without a budget', { budget: null }]]
    const larger = (limit: number, spent = 0) => Math.max(limit, spent, run.end?.budgetNeeded ?? 0) * 2
    const purpose = 'To go on with a larger budget'
    if (budgetUsd) return [[purpose, { budget: { usd: Math.ceil(larger(budgetUsd, usage.costUsd) * 100) / 100 } }]]
    if (budget) return [[purpose, { budget: roundUp(larger(budget, totalTokens(usage))) }]]
    return [['To go on after all', { yes: true }]]
  }
  if (errorCode === 'PRICE_UNKNOWN') {
    return [['To go on with a budget in tokens', { budget: roundUp(Math.max(1e6, totalTokens(usage) * 2)) }]]
  }
  if (loop && halt?.code === 'round-cap') {
    const cap = run.rounds.at(-1)?.maxRounds ?? loop.maxRounds
    return [['To go on for more rounds', { maxRounds: cap + loop.maxRounds }]]
  }
  if (halt && halt.code !== 'round-failed') return [['To go on once the cause is removed']]
  if (loop || (status !== 'error' && status !== 'partial') || ACCIDENTS.includes(errorCode)) return [['To go on']]

  const ways: ReturnType<typeof waysToResume> = []
  if (run.retriable) ways.push(['To make the failed calls again', { retryFailed: true }])
  if (status === 'error' ? !FAILED_CALLS.includes(errorCode) : !run.retriable) {
    ways.push(['To go on once the script is corrected', { script: { file: launch.file } }])
  }
  return ways
}

/** A step as a person types it. */
export function commandOf(step: NextStep): string {
  const words = ['rondo', step.action, step.runId]
  if (step.action === 'resume') {
    const { retryFailed, recheck, keep, budget, yes, maxRounds, script } = step
    if (retryFailed) words.push('--retry-failed')
    if (recheck) words.push('--recheck')
    if (keep) words.push('--keep')
    if (budget !== undefined) words.push('--budget', typedBudget(budget))
    if (yes) words.push('--yes')
    if (maxRounds) words.push('--max-rounds', String(maxRounds))
    if (script) words.push('--script', script.file ?? 'FILE')
  }
  if (step.action === 'say') words.push(...(step.question ? ['--question', step.question] : []), 'YOUR ANSWER')
  return words.map(word => (/^[\w./=:@-]+$/.test(word) ? word : quoteForShell(word))).join(' ')
}

const unitOf = (tokens: number) => (tokens < 1e7 ? 1e3 : 1e6)
const roundUp = (tokens: number) => Math.ceil(tokens / unitOf(tokens)) * unitOf(tokens)

/** A budget as a person types it. */
function typedBudget(limit: BudgetLimit | null): string {
  if (typeof limit !== 'number') return limit ? `$${limit.usd}` : 'none'
  return `${limit / unitOf(limit)}${limit < 1e7 ? 'k' : 'M'}`
}
