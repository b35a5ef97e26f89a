// What a journal's records say of the agents that a resume can go on with.
import { type JournalRecord, keyText, type SavedAgent } from '@rondo/workflow'

/** The latest state of each agent whose call has no outcome, in the order that they began. */
export function unfinishedAgents(records: readonly JournalRecord[]): SavedAgent[] {
  const agents = new Map<string, SavedAgent>()
  const idByKey = new Map<string, string>()
  for (const record of records) {
    if (record.type === 'agent') {
      const before = agents.get(record.id)
      if (before) idByKey.delete(keyText(before.key))
      agents.set(record.id, record)
      idByKey.set(keyText(record.key), record.id)
    } else if (record.type === 'outcome') agents.delete(idByKey.get(keyText(record.key)) ?? '')
  }
  return [...agents.values()]
}

/** Leaves out the unfinished branches and the kept files that have since gone back into their agent's worktree. */
export function withoutReopened(records: readonly JournalRecord[]): JournalRecord[] {
  const reopened = new Set<string | undefined>()
  const stands = (record: JournalRecord): boolean => {
    if (record.type === 'reopened') reopened.add(record.branch).add(record.kept)
    if (record.type === 'branch') return !reopened.has(record.branch.name)
    return record.type !== 'kept' || !reopened.has(record.kept.folder)
  }
  return records.toReversed().filter(stands).reverse()
}
