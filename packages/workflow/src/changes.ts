// What a run has done to the files of its folder.
import { z } from 'zod'
import { count, listSome, oneLine } from './text.ts'

const NAMES_SHOWN = 5

/** The schema of {@link RunChanges}. */
export const ChangesShape = z.object({
  /** How many files it changed, and the first hundred. Those that git ignores do not count. */
  total: z.int(),
  files: z.array(z.string()),
  /** Up to a hundred files that had work which was in no commit, and which the run has deleted or reverted. */
  discarded: z.array(z.string()).optional(),
})
/** What `rondo diff` shows and `rondo undo` takes back. */
export type RunChanges = z.infer<typeof ChangesShape>

/** What a result says of uncommitted work that its run has discarded. Empty if there is none. */
export function listDiscarded(runId: string, changes: RunChanges | undefined): string[] {
  if (!changes?.discarded) return []
  const { discarded } = changes
  const names = listSome(discarded, NAMES_SHOWN, name => oneLine(name, 200))
  const what = `The run discarded uncommitted work in ${count(discarded.length, 'file')}: ${names}.`
  return [`${what} \`rondo undo ${runId}\` brings it back.`]
}
