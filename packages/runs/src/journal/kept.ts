// The outcomes that depend on files, and the mark that a run has while it keeps some whose files have changed.
import { hash } from 'node:crypto'
import type { Accepted, CallKey, JournalHeader, RecordedOutcome, Round, RunHistory, Stale } from '@rondo/workflow'

/** In place of an outcome's id, for the completion of a loop. */
export const LOOP_ID = 0
/** In place of a path, for the whole workspace where a journal has only its digest. The digest is then its id. */
export const UNNAMED = ''

const NAMES_LISTED = 100

/** An outcome that may have seen a file. */
export type Witness = Pick<RecordedOutcome, 'id' | 'label' | 'touched'> & Partial<Pick<RecordedOutcome, 'hook' | 'key'>>

/** In place of an outcome's id, for a call that has none yet. It is below zero. */
const unfinishedId = ({ digest }: CallKey) => -1 - hash('sha1', digest, 'buffer').readUIntBE(0, 6)

/** Whether `ids` has a witness, or had it before its call had finished. */
export const isAmong = (ids: ReadonlySet<number>, { id, key, hook }: Witness): boolean =>
  ids.size > 0 && (ids.has(id) || (hook === 'agent' && key !== undefined && ids.has(unfinishedId(key))))

/** The interrupted agents that would go on in a worktree, which has the files as they were when it was made. */
export function unfinishedWitnesses({ agents, touches }: RunHistory): Witness[] {
  const byCall = Map.groupBy(touches, ({ key }) => key.digest)
  return agents.flatMap(({ key, label, worktree }) => {
    const touched = byCall.get(key.digest)?.flatMap(({ touch }) => touch ?? [])
    return worktree && touched?.length ? { id: unfinishedId(key), hook: 'agent' as const, key, label, touched } : []
  })
}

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
  const kept = accepted.filter(({ why, ids }) => why === 'kept' && witnesses.some(isAmong.bind(null, new Set(ids))))
  if (kept.length === 0) return
  const ids = new Set(kept.flatMap(each => each.ids))
  const calls = witnesses.filter(witness => isAmong(ids, witness)).map(({ label }) => label)
  const files = [...new Set(kept.flatMap(each => each.files.map(([path]) => path)))].filter(path => path !== UNNAMED)
  return {
    files: files.sort().slice(0, NAMES_LISTED),
    totalFiles: files.length,
    calls: calls.slice(0, NAMES_LISTED),
    totalCalls: calls.length,
  }
}
