// It loads nothing of dsh, so a command that only reads runs can import it.
import { describeUsage, listSome, oneLine, type Round } from '@rondo/workflow'

/** The first few of `paths`, and how many more there are. */
export const listPaths = (paths: readonly string[], shown = 8): string => listSome(paths, shown)

/** The first line of a completed loop's result. It says "verified by" only of what was. */
export function describeCompletion(verifiedBy: readonly string[]): string {
  return verifiedBy.length > 0
    ? `verified by ${new Intl.ListFormat('en').format(verifiedBy)}`
    : 'the worker reported completion, and nothing checked that'
}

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
