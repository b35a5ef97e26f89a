import { type CheckResult, describeCheck, nameCheck, showCheck } from '@rondo/children'
import { oneLine } from '@rondo/workflow'
import type { Ruling } from './judge.ts'
import type { Plan } from './plan.ts'
import { listPaths } from './wording.ts'

/** What the host found when a worker claimed completion. A stage that fails leaves the later ones empty. */
export interface Verdict {
  /** Protected files that are not as they were. */
  tampered: string[]
  checks: CheckResult[]
  ruling: Ruling | null
}

/** Why the claim does not count, on one line, or undefined if it does. */
export function rejection({ tampered, checks, ruling }: Verdict): string | undefined {
  const reasons = checks.filter(check => check.status !== 'passed').map(describeCheck)
  if (tampered.length > 0) reasons.unshift(`protected files were changed: ${listPaths(tampered)}`)
  if (ruling && !ruling.met) {
    reasons.push(`the judge ${ruling.met === null ? 'gave no ruling' : 'disagreed'}: ${oneLine(ruling.reason, 300)}`)
  }
  return reasons.join('; ') || undefined
}

/** What confirmed the claim. Empty if it was rejected, or if nothing was there to confirm it. */
export function verifiers(verdict: Verdict): string[] {
  if (rejection(verdict)) return []
  return [...verdict.checks.map(check => nameCheck(check.command)), ...(verdict.ruling ? ['the judge'] : [])]
}

/** The first line of a completed loop's result. It says "verified by" only of what was. */
export function describeCompletion(verifiedBy: readonly string[]): string {
  return verifiedBy.length > 0
    ? `verified by ${new Intl.ListFormat('en').format(verifiedBy)}`
    : 'the worker reported completion, and nothing checked that'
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

/** Tells a worker how the checks stood before any work. Empty if there are none. */
export function explainBaseline(checks: CheckResult[]): string {
  return checks.length > 0 ? `Before round 1:\n${checks.map(showCheck).join('\n')}` : ''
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
