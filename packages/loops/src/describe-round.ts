// It loads nothing of dsh, so a command that only reads runs can import it.
import { type Completion, describeUsage, oneLine, type Round } from '@rondo/workflow'
import { describeVerification, describeVerifiers, listPaths } from './describe-verdict.ts'

/** What follows "complete:" in a result: who verified the work, and on further lines what that rests on. */
export const describeCompletion = (completion: Completion): string =>
  [`${describeVerifiers(completion)}.`, ...describeVerification(completion)].join('\n')

/** A few lines for a person who follows the loop. */
export function describeRound({ round, maxRounds, outcome, note, summary, changed, usage }: Round): string[] {
  const results: Partial<Record<Round['outcome'], string>> = {
    continued: 'completion not claimed, so nothing checked',
    accepted: note,
    rejected: `completion rejected: ${note ?? ''}`,
  }
  return [
    `Round ${round}/${maxRounds}: ${oneLine(summary, 300) || 'no summary'}`,
    `  changed: ${changed ? listPaths(changed) || 'nothing' : 'not known'}`,
    `  result: ${results[outcome] ?? (note ? `${outcome}: ${oneLine(note, 500)}` : outcome)}`,
    `  spent: ${describeUsage(usage)}`,
  ]
}
