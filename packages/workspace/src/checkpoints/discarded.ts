// Tells whether a run has thrown away work that was in no commit, as `git checkout .` and `git clean` do.
import { parentsOf, statOf } from '../files.ts'
import { asFields, type Checkout, git } from '../programs.ts'
import { parentOf } from '../replace/entry.ts'
import { isDisposable } from '../worktree/ignored.ts'
import type { Difference, Store } from './store.ts'

/** A run that changes more files than this is asked about only so many, those that it deleted first. */
const MAX_COMPARED = 2000

/** The names among `changes`, which were made since `start`. Outside git nothing counts as uncommitted. */
export async function findDiscarded(
  checkout: Checkout,
  store: Store,
  start: { id: string; commit?: string },
  changes: readonly Difference[],
): Promise<string[]> {
  const { top } = checkout
  const moved = new Set(changes.map(({ after }) => after?.hash))
  let sourceFolders: Set<string> | undefined
  function couldBeWork({ name, before, after }: Difference): boolean {
    if (!before || moved.has(before.hash) || !store.holds(before) || !store.holds(after)) return false
    if (parentsOf(name).some(folder => statOf(top, `${folder}/.git`))) return false
    if (!before.ignored) return true
    // An ignored file beside the sources, such as `.env`, is a person's. One in a folder of its own is a build's.
    sourceFolders ??= new Set(
      [...store.log.versions(start.id)].flatMap(([each, version]) =>
        version?.ignored === false ? parentOf(each) : [],
      ),
    )
    return !after && sourceFolders.has(parentOf(name)) && !isDisposable(name, false, [])
  }
  const suspects = changes
    .filter(couldBeWork)
    .sort((a, b) => Number(!!a.after) - Number(!!b.after))
    .slice(0, MAX_COMPARED)
  if (!start.commit || suspects.length === 0) return []
  const committed = await readCommitted(checkout, start.commit, suspects)
  const textOf = (version: Difference['before']) => store.entryOf(version)?.content.toString('latin1')
  return suspects
    .filter(({ before, after }, at) => isLost(committed[at], textOf(before) ?? '', textOf(after)))
    .map(({ name }) => name)
    .sort()
}

/** A file is compared by its lines, so that line endings do not count, and the run may have edited it again since. */
function isLost(committed: string | undefined, before: string, after: string | undefined): boolean {
  if (committed === undefined) return after === undefined
  const [base, mine, now] = [linesOf(committed), linesOf(before), linesOf(after ?? '')]
  const [added, removed] = [without(mine, base), without(base, mine)]
  if (added.length + removed.length === 0) return false
  if (after === committed) return true
  // What git holds may be a pointer to the file, or the file encrypted.
  if (committed.includes('\0') || committed.startsWith('version https://git-lfs')) return false
  return !added.some(line => now.has(line)) && (after === undefined || removed.every(line => now.has(line)))
}

const without = (lines: Set<string>, others: Set<string>) => [...lines].filter(line => !others.has(line))
const linesOf = (text: string) => new Set(text.split(/\r?\n/))

/** As git stores them, so that no filter runs. Undefined for one that is not in the commit, or if that is gone. */
async function readCommitted(
  checkout: Checkout,
  commit: string,
  files: readonly Difference[],
): Promise<(string | undefined)[]> {
  const asked = files.map(({ name }) => `${commit}:./${name}`)
  const output = await git(checkout, ['cat-file', '--batch', '-z'], { input: asFields(asked) }).catch(() => '')
  const header = /\w+ \w+ (\d+)\n/y
  let at = 0
  return asked.map(name => {
    header.lastIndex = at
    const size = Number(header.exec(output)?.[1] ?? NaN)
    if (Number.isNaN(size)) return void (at += `${name} missing\n`.length)
    at = header.lastIndex + size + 1
    return output.slice(header.lastIndex, at - 1)
  })
}
