import { type Baseline, WorkflowError } from '@rondo/workflow'
import { changedFiles } from '@rondo/workspace'
import { listPaths } from './describe-verdict.ts'

type Protection = Baseline['protection']
type Hashes = Protection['files']

/**
 * Fixes the protected files, from their hashes before and after the checks first ran.
 * @throws WorkflowError `INVALID_ARGUMENT` if the checks changed one, since no claim could then be accepted.
 */
export function protect(before: Hashes, after: Hashes): Protection {
  const existed = new Set(before.map(([path]) => path))
  const written = changedFiles(before, after)
  const rewritten = written.filter(path => existed.has(path))
  if (rewritten[0] === undefined) return { files: before, exempt: written }
  throw new WorkflowError(
    `The checks themselves change protected files: ${listPaths(rewritten)}. ` +
      `Leave those out with a glob such as '!${rewritten[0]}', or use checks that do not write them.`,
    'INVALID_ARGUMENT',
  )
}

/** Each protected file that is not as it was, with what happened to it: `test/a.js (deleted)`. */
export function findTampering({ files, exempt }: Protection, current: Hashes): string[] {
  const [before, now] = [new Map(files), new Map(current)]
  return changedFiles(files, current)
    .filter(path => !exempt.includes(path))
    .map(path => `${path} (${!before.has(path) ? 'added' : now.has(path) ? 'edited' : 'deleted'})`)
}

/** Protects those of `paths` that are protected as they now are. `taken` names them. */
export function adopt(
  protection: Protection,
  current: Hashes,
  paths: string[],
): { protection: Protection; taken: string[] } {
  const edited = new Set(paths.filter(path => !protection.exempt.includes(path)))
  const taken = new Set(changedFiles(protection.files, current).filter(path => edited.has(path)))
  const files = [
    ...protection.files.filter(([path]) => !taken.has(path)),
    ...current.filter(([path]) => taken.has(path)),
  ]
  return { protection: { ...protection, files }, taken: [...taken] }
}
