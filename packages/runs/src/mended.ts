// After a run has ended on a command that failed: which of the changed files a person has mended.
import type { Environment, JournalRecord } from '@rondo/workflow'
import { type Fingerprint, gitMovedAfter } from '@rondo/workspace'

interface Scene {
  /** The records of the run and of its ancestors. */
  records: JournalRecord[]
  cwd: string
  endedAt: number
  now: Fingerprint
  environment: Environment
}

/** A stash, another branch, a deletion or a return to an earlier content is no mending: it may undo the agents' work. */
export async function findMended(changed: Iterable<string>, scene: Scene): Promise<Set<string>> {
  const { records, cwd, endedAt, now, environment } = scene
  if (await gitMovedAfter(cwd, environment, endedAt)) return new Set()
  const present = new Map(now.files)
  const mended = new Set([...changed].filter(path => present.has(path)))
  for (const record of records) {
    if (record.type !== 'workspace') continue
    for (const [path, id] of record.files ?? []) if (present.get(path) === id) mended.delete(path)
  }
  return mended
}
