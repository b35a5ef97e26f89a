import { roundsOf } from '@rondo/viewer/rounds'
import { oneLine } from '@rondo/workflow'
import type { RunDetails } from '@rondo/runs/journal/store'

const reviewed = (run: RunDetails) =>
  roundsOf(run).filter(({ summary, outcome }) => summary && outcome !== 'running' && outcome !== 'interrupted')

/** The rounds of Ralph that have been reviewed between two readings of its journal. */
export function reportsSince(before: RunDetails, now: RunDetails): string[] {
  return reviewed(now)
    .slice(reviewed(before).length)
    .map(({ round, summary = '', outcome, note }) => {
      const result = note ? `${outcome}: ${oneLine(note, 300)}` : outcome
      return `Round ${round}: ${oneLine(summary, 300)}\n  result: ${result}`
    })
}
