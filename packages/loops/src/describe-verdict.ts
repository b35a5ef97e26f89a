// It loads nothing of dsh, so a command that only reads runs can import it.
import { type Completion, listSome, oneLine, type TestChange } from '@rondo/workflow'

/** The first few of `paths`, and how many more there are. */
export const listPaths = (paths: readonly string[], shown = 8): string =>
  listSome(paths, shown, path => oneLine(path, 500))

/** `test/a.js (deleted)` */
export const nameChange = ({ path, change }: TestChange): string => `${path} (${change})`

/** Ends the first line of a completed loop's result. It says "verified by" only of what was. */
export function describeVerifiers({ verifiedBy, verification }: Completion): string {
  if (verifiedBy.length > 0) return `verified by ${new Intl.ListFormat('en').format(verifiedBy)}`
  return verification?.checks.length
    ? 'the worker reported completion, and the checks alone do not show that'
    : 'the worker reported completion, and nothing checked that'
}

/** The lines that follow it. There are none for a loop that verifies nothing. */
export function describeVerification({ verification }: Completion): string[] {
  if (!verification) return []
  const { checks, testFiles, runnerFiles, judge, doubts, reason } = verification
  const list = (title: string, items: string[]) =>
    items.length > 0 ? [oneLine(`${title}: ${listPaths(items, 20)}`, 2000)] : []
  const commands = (some: typeof checks) => some.map(({ command }) => `\`${oneLine(command, 200)}\``)
  return [
    ...list('Failed before round 1', commands(checks.filter(({ before }) => before && before !== 'passed'))),
    ...list('Passing now', commands(checks)),
    ...list('Test files changed', testFiles.length > 0 || checks.length === 0 ? testFiles.map(nameChange) : ['none']),
    ...list('Changes to how the checks run', runnerFiles.map(nameChange)),
    ...(judge === 'off'
      ? [`The judge was turned off${doubts.length > 0 ? `, though ${doubts.join('; ')}` : ''}.`]
      : []),
    ...(reason ? [`The judge: ${oneLine(reason, 1000)}`] : []),
  ]
}
