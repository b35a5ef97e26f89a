import { describeCheck, nameCheck, showCheck } from '@rondo/children'
import { type CheckResult, type Completion, oneLine, type Verdict } from '@rondo/workflow'
import { listPaths } from './describe-verdict.ts'
import type { Plan } from './plan.ts'

const JUDGED = '- A separate agent, which sees the objective, your diff and the files, finds the objective met.'
const JUDGED_IN_DOUBT =
  '- A separate agent, which reads your diff, finds the objective met. It is asked if the checks passed from the start, ' +
  'or if you change existing tests or how they run. Do that only where the objective needs it. New tests are welcome.'

/** Why the claim does not count, on one line, or undefined if it does. */
export function rejection({ atWork, tampered, checks, ruling }: Verdict): string | undefined {
  if (atWork) return `work was still going on: ${listPaths(atWork)}`
  const reasons = checks.filter(check => check.status !== 'passed').map(describeCheck)
  if (tampered.length > 0) reasons.unshift(`protected files were changed: ${listPaths(tampered)}`)
  if (ruling && !ruling.met) {
    reasons.push(`the judge ${ruling.met === null ? 'gave no ruling' : 'disagreed'}: ${oneLine(ruling.reason, 300)}`)
  }
  return reasons.join('; ') || undefined
}

/** What confirmed a claim that was not rejected. */
export function completionOf({ checks, ruling, verification }: Verdict): Completion {
  if (verification?.judge === 'off' && verification.doubts.length > 0) return { verifiedBy: [], verification }
  const verifiedBy = [...checks.map(({ command }) => nameCheck(command)), ...(ruling ? ['the judge'] : [])]
  return { verifiedBy, ...(verification && { verification }) }
}

/** Tells a worker how its claim will be tested. Empty if it will not be. */
export function explainPlan({ checks, protect, judge }: Plan): string {
  const terms = [
    ...checks.map(command => `- This command exits with 0: ${command}`),
    ...(protect.length > 0 ? [`- No file matching these globs is added, edited or deleted: ${protect.join(' ')}`] : []),
    ...(judge ? [judge === true || checks.length === 0 ? JUDGED : JUDGED_IN_DOUBT] : []),
  ]
  return terms.length > 0 ? `The host accepts a claim of completion only if:\n${terms.join('\n')}` : ''
}

/** Tells a worker how the checks stood before any work. */
export function explainBaseline(checks: CheckResult[]): string {
  return `Before round 1:\n${checks.map(showCheck).join('\n')}`
}

/** Tells a worker all that it needs to mend a rejected claim. */
export function explainRejection({ atWork, tampered, checks, ruling, doubts = [] }: Verdict, round: number): string {
  const parts = checks.filter(check => check.status !== 'passed').map(showCheck)
  if (checks.some(({ status }) => status === 'flaky')) {
    parts.push(
      '- A flaky check verifies nothing, so claiming again will not help. Find why its result varies, and mend that.',
    )
  }
  if (atWork) parts.push(`- Wait for these to finish, or stop them: ${listPaths(atWork, 50)}`)
  if (tampered.length > 0) {
    parts.unshift(`- Protected files were changed. Put them back as they were: ${listPaths(tampered, 50)}`)
  }
  if (doubts.length > 0) parts.push(`- A judge was asked, because ${doubts.join('; ')}`)
  if (ruling && !ruling.met) parts.push(`- The judge ${ruling.met === null ? 'failed' : 'says'}: ${ruling.reason}`)
  return `The host rejected the claim of completion${round > 0 ? ` made in round ${round}` : ''}:\n${parts.join('\n')}`
}
