// It loads nothing of dsh, so a command that only reads runs can import it.
import { type Completion, count, describeUsage, listSome, oneLine, type Round } from '@rondo/workflow'
import { describeVerification, describeVerifiers, listPaths } from './describe-verdict.ts'
import type { Best } from './ratchet.ts'

/** What follows "complete:" in a result: who verified the work, and on further lines what that rests on. */
export const describeCompletion = (completion: Completion): string =>
  [`${describeVerifiers(completion)}.`, ...describeVerification(completion)].join('\n')

/** `after round 2`, and for 0 `before round 1`. */
export const describeMoment = (round: number): string => (round > 0 ? `after round ${round}` : 'before round 1')

const listCommands = (commands: string[]) => listSome(commands, 3, command => `\`${oneLine(command, 80)}\``)

/** For the result of a loop that stopped unfinished. */
export function describeBest({ round, passed, of, current, altered }: Best, runId: string): string {
  const doubt = altered ? `, with changes to what they stand on that no judge has allowed: ${listPaths(altered)}` : ''
  const score = `${passed.length} of ${count(of, 'check')} passed${doubt}`
  const best =
    round > 0
      ? `The best round was ${round}, after which ${score}.`
      : `No round was as good as the start, when ${score}.`
  if (current) return `${best} The files are as they were then.`
  const since = `${runId}${round > 0 ? ` --after ${round}` : ''}`
  return `${best} The files have changed since. See how with \`rondo diff ${since}\`, or go back with \`rondo undo ${since}\`.`
}

function describeChecks({ checks }: Round): string {
  if (!checks) return 'completion not claimed, so nothing checked'
  const failing = checks.filter(({ status }) => status !== 'passed').map(({ command }) => command)
  return `completion not claimed; ${failing.length > 0 ? `not passing: ${listCommands(failing)}` : 'the checks pass'}`
}

/** A few lines for a person who follows the loop. */
export function describeRound(record: Round): string[] {
  const { round, maxRounds, outcome, note, summary, changed, broke, wentBack, stayed, usage } = record
  const results: Partial<Record<Round['outcome'], string>> = {
    continued: describeChecks(record),
    accepted: note,
    rejected: `completion rejected: ${note ?? ''}`,
  }
  const left = wentBack?.left.length ? `; left as they are: ${listPaths(wentBack.left)}` : ''
  return [
    `Round ${round}/${maxRounds}: ${oneLine(summary, 300) || 'no summary'}`,
    `  changed: ${changed ? listPaths(changed) || 'nothing' : 'not known'}`,
    `  result: ${results[outcome] ?? (note ? `${outcome}: ${oneLine(note, 500)}` : outcome)}`,
    ...(broke ? [`  broke: ${listCommands(broke.checks)}, which had passed`] : []),
    ...(wentBack
      ? [`  went back: to the files from ${describeMoment(wentBack.round)}, keeping the attempt${left}`]
      : []),
    ...(stayed ? [`  ${oneLine(stayed, 500)}`] : []),
    `  spent: ${describeUsage(usage)}`,
  ]
}
