import { describeCheck, nameCheck, showCheck } from '@rondo/children'
import { type CheckResult, type Completion, oneLine, type Verdict } from '@rondo/workflow'
import { listPaths } from './describe-verdict.ts'
import type { Plan } from './plan.ts'

/** Why the claim does not count, on one line, or undefined if it does. */
export function rejection({ tampered, checks, ruling }: Verdict): string | undefined {
  const reasons = checks.filter(check => check.status !== 'passed').map(describeCheck)
  if (tampered.length > 0) reasons.unshift(`protected files were changed: ${listPaths(tampered)}`)
  if (ruling && !ruling.met) {
    reasons.push(`the judge ${ruling.met === null ? 'gave no ruling' : 'disagreed'}: ${oneLine(ruling.reason, 300)}`)
  }
  return reasons.join('; ') || undefined
}

/** What has confirmed a claim that was not rejected. */
export function verifiers({ checks, judge }: Plan): string[] {
  return [...checks.map(nameCheck), ...(judge ? ['the judge'] : [])]
}

/** What confirmed a claim that was not rejected. */
export function completionOf({ checks, ruling, verification }: Verdict): Completion {
  const verifiedBy = [...checks.map(({ command }) => nameCheck(command)), ...(ruling ? ['the judge'] : [])]
  return { verifiedBy, ...(verification && { verification }) }
}

/** Tells a worker how its claim will be tested. Empty if it will not be. */
export function explainPlan({ checks, protect, judge }: Plan): string {
  const terms = [
    ...checks.map(command => `- This command exits with 0: ${command}`),
    ...(protect.length > 0 ? [`- No file matching these globs is added, edited or deleted: ${protect.join(' ')}`] : []),
    ...(judge ? ['- A separate agent, which sees only the objective and the files, finds the objective met.'] : []),
  ]
  return terms.length > 0 ? `The host accepts a claim of completion only if:\n${terms.join('\n')}` : ''
}

/** Tells a worker how the checks stood before any work. */
export function explainBaseline(checks: CheckResult[]): string {
  return `Before round 1:\n${checks.map(showCheck).join('\n')}`
}

/** Tells a worker all that it needs to mend a rejected claim. */
export function explainRejection({ tampered, checks, ruling }: Verdict, round: number): string {
  const parts = checks.filter(check => check.status !== 'passed').map(showCheck)
  if (tampered.length > 0) {
    parts.unshift(`- Protected files were changed. Put them back as they were: ${listPaths(tampered, 50)}`)
  }
  if (ruling && !ruling.met) parts.push(`- The judge ${ruling.met === null ? 'failed' : 'says'}: ${ruling.reason}`)
  return `The host rejected the claim of completion${round > 0 ? ` made in round ${round}` : ''}:\n${parts.join('\n')}`
}
