// Plans to take changes out of the files as they are now.
import type { Checkout } from '../programs.ts'
import { type Entry, readEntry, statEntry } from '../replace/entry.ts'
import { type Plan, planSteps, reverseStep, type Step } from '../replace/plan.ts'
import { hashOf } from '../fingerprint.ts'
import type { Difference, Store } from './store.ts'

export interface Reversion extends Plan {
  /** The files that stay as they are, because there is no copy of them as they were, or as they are. */
  left: string[]
}

export interface RevertOptions {
  /** The checkpoint of the files as they are now. */
  now: string
  /** Where later edits conflict, takes the earlier version all the same. */
  force?: boolean
}

/** @param changes newest first. A name may be there more than once. */
export async function planReversion(
  checkout: Checkout,
  store: Store,
  changes: readonly Difference[],
  { now, force }: RevertOptions,
): Promise<Reversion> {
  const { top } = checkout
  const current = store.log.versions(now, new Set(changes.map(({ name }) => name)))
  const isKept = ({ name, before, after }: Difference) => [before, after, current.get(name)].every(v => store.holds(v))
  const left = new Set(changes.filter(change => !isKept(change)).map(({ name }) => name))
  const conflicts = new Set<string>()
  const steps = new Map<string, Step>()
  const asFile = (entry: Entry | undefined) => (entry?.kind === 'folder' ? undefined : entry)

  for (const { name, before, after } of changes.filter(({ name }) => !left.has(name))) {
    let step = steps.get(name)
    if (!step) {
      const stats = statEntry(top, name)
      const isOther = stats && !stats.isDirectory() && !current.get(name)
      const found = isOther ? undefined : readEntry(top, name)
      // Only what the checkpoint has can be replaced, since only that can be brought back.
      if (isOther || (found && asFile(found) && hashOf(found.content) !== current.get(name)?.hash)) {
        conflicts.add(name)
        continue
      }
      steps.set(name, (step = { name, before: found, after: asFile(found) }))
    }
    const done = { name, before: store.entryOf(before), after: store.entryOf(after) }
    const reversed = await reverseStep(checkout, done, step.after, store.folder)
    if (reversed !== 'conflict') step.after = reversed
    else if (force) step.after = done.before
    else conflicts.add(name)
  }
  const wanted = [...steps.values()].filter(({ before, after }) => asFile(before) ?? after)
  const plan = planSteps(checkout, wanted, { removeEmptied: true })
  return {
    steps: plan.steps,
    conflicts: [...new Set([...conflicts, ...plan.conflicts])].sort(),
    left: [...left].sort(),
  }
}
