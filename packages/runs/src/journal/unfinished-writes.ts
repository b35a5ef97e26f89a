import { ANYTHING, type JournalRecord, keyText, type Touch } from '@rondo/workflow'

/** What a run's calls may have written that no fingerprint has followed yet. */
export class UnfinishedWrites {
  readonly #byCall = new Map<string, Touch[]>()
  readonly #callOfOutcome = new Map<number | undefined, string>()
  readonly #touchesKnown: boolean

  /** @param touchesKnown false for a journal of Rondo 0.1.0, where any agent may have written anything. */
  constructor(records: readonly JournalRecord[], touchesKnown = true) {
    this.#touchesKnown = touchesKnown
    for (const record of records) this.add(record)
  }

  get touches(): Touch[] {
    return [...this.#byCall.values()].flat()
  }

  /** Must see every record. */
  add(record: JournalRecord): void {
    if (record.type === 'start') {
      const { hook } = record
      const mayWrite = hook === 'exec' || hook === 'host' || (hook === 'agent' && !this.#touchesKnown)
      if (mayWrite) this.#note(keyText(record.key), ANYTHING)
    } else if (record.type === 'touch') {
      if (record.writes && record.touch) this.#note(keyText(record.key), record.touch)
    } else if (record.type === 'outcome') {
      if (record.changed && this.#touchesKnown) this.#callOfOutcome.set(record.id, keyText(record.key))
      else this.#byCall.delete(keyText(record.key))
    } else if (record.type === 'workspace') {
      if (record.idle) this.#byCall.clear()
      else this.#byCall.delete(this.#callOfOutcome.get(record.changedBy ?? record.unchangedBy) ?? '')
    }
  }

  #note(call: string, touch: Touch): void {
    this.#byCall.set(call, [...(this.#byCall.get(call) ?? []), touch])
  }
}
