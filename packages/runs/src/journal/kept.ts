// The outcomes that depend on files, and the mark that a run has while it keeps some whose files have changed.
import type { Accepted, JournalHeader, RecordedOutcome, Round, Stale } from '@rondo/workflow'

/** In place of an outcome's id, for the completion of a loop. */
export const LOOP_ID = 0
/** In place of a path, for the whole workspace where a journal has only its digest. The digest is then its id. */
export const UNNAMED = ''

const NAMES_LISTED = 100

/** An outcome that may have seen a file. */
export type Witness = Pick<RecordedOutcome, 'id' | 'label' | 'touched'>

/** A loop reuses no outcome. It goes on from the files as they are, so only its completion can be stale. */
export function witnessesOf(
  { header, rounds }: { header: JournalHeader; rounds: Round[] },
  outcomes: RecordedOutcome[],
): Witness[] {
  const last = rounds.at(-1)
  if (header.loop) return last?.outcome === 'accepted' ? [{ id: LOOP_ID, label: `round ${last.round}` }] : []
  return outcomes.filter(
    ({ hook, result, touched }) =>
      !['timer', 'workflow', 'ask'].includes(hook) && !('refused' in result) && touched?.length !== 0,
  )
}

/** Undefined if none of the witnesses is kept. */
export function staleOf(accepted: Accepted[], witnesses: Witness[]): Stale | undefined {
  const used = new Set(witnesses.map(({ id }) => id))
  const kept = accepted.filter(({ why, ids }) => why === 'kept' && ids.some(id => used.has(id)))
  if (kept.length === 0) return
  const ids = new Set(kept.flatMap(each => each.ids))
  const calls = witnesses.filter(({ id }) => ids.has(id)).map(({ label }) => label)
  const files = [...new Set(kept.flatMap(each => each.files.map(([path]) => path)))].filter(path => path !== UNNAMED)
  return {
    files: files.sort().slice(0, NAMES_LISTED),
    totalFiles: files.length,
    calls: calls.slice(0, NAMES_LISTED),
    totalCalls: calls.length,
  }
}
