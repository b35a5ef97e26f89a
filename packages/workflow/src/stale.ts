// Recorded outcomes that rest on files which have since been changed outside their run.
import { z } from 'zod'
import { count, digits, oneLine } from './text.ts'

const NAMES_SHOWN = 10
const NAME_CHARS = 200

/** The schema of {@link Touch}. */
export const TouchShape = z.object({
  /** A file or a folder, from the run's folder unless it is outside it. `.` stands for anything at all. */
  path: z.string(),
  /** For a search of only those names that end so. */
  ending: z.string().optional(),
})

/** Files that an agent has read, searched or written. */
export type Touch = z.infer<typeof TouchShape>

export const ANYTHING: Touch = { path: '.' }

/** Whether a call could have seen a file. One whose touches are not known could have seen any. */
export function couldSee(touched: readonly Touch[] | undefined, file: string): boolean {
  return (touched ?? [ANYTHING]).some(
    ({ path, ending = '' }) =>
      file === path || ((path === '.' || file.startsWith(`${path}/`)) && file.endsWith(ending)),
  )
}

/** The schema of {@link Definition}. */
export const DefinitionShape = z.object({
  kind: z.enum(['agent-type', 'saved-workflow', 'script-file']),
  name: z.string(),
})

/** What a call names, whose text is in a file and not in the script. */
export type Definition = z.infer<typeof DefinitionShape>

export type Stale = {
  /** The first 100 of the changed files that the calls could have seen. Empty if their names were not recorded. */
  files: string[]
  totalFiles: number
  /** The labels of the first 100 of the calls. */
  calls: string[]
  totalCalls: number
}

/** Two lines, which name the files and the calls. */
export function listStale({ files, totalFiles, calls, totalCalls }: Stale): string[] {
  const some = (names: string[], total: number) =>
    names
      .slice(0, NAMES_SHOWN)
      .map(name => oneLine(name, NAME_CHARS))
      .join(', ') + (total > NAMES_SHOWN ? ` and ${digits(total - NAMES_SHOWN)} more` : '')
  return [
    `  Changed: ${totalFiles > 0 ? some(files, totalFiles) : "files or the commit; this run's journal does not say which"}`,
    `  Could have seen that: ${some(calls, totalCalls)}`,
  ]
}

/** The mark on a result that was kept, as lines. There are none for a result that has no mark. */
export function describeKept(stale: Stale | undefined): string[] {
  if (!stale) return []
  const outcomes = count(stale.totalCalls, 'recorded outcome')
  return [`This result may be stale: it keeps ${outcomes} from before files were changed.`, ...listStale(stale)]
}
