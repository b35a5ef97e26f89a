// The files that were changed while a run was at work, though none of its calls could have written them.
import { resolve } from 'node:path'
import { type Accepted, couldSee, type JournalHeader, type JournalRecord, type OutsideRecord } from '@rondo/workflow'
import { isOwnOutput } from './own-output.ts'
import { UnfinishedWrites } from './unfinished-writes.ts'

/** A server that a command has left running goes on writing these. */
const LOG = /\.(log|out)$/

/** Holds each such change against the outcomes that had been recorded before it was seen. */
export class ChangesMeanwhile {
  /** The latest record of its kind. */
  reviewed?: OutsideRecord
  readonly #header: JournalHeader
  readonly #writes = new UnfinishedWrites([])
  readonly #files = new Map<string, string | null>()
  readonly #outcomes: { id: number; isCommand: boolean }[] = []
  /** Those of the latest attempt, each with how many outcomes preceded it and the files as they had been. */
  #changes: { after: number; files: Accepted['files'] }[] = []
  /** The digest of `#files`. */
  #listed?: string
  /** False before an attempt's first fingerprint, and after one whose files were not listed. */
  #isCurrent = false

  constructor(header: JournalHeader, records: readonly JournalRecord[]) {
    this.#header = header
    for (const record of records) this.add(record)
  }

  /** Must see every record. */
  add(record: JournalRecord): void {
    if (record.type === 'outcome' || record.type === 'reuse') {
      this.#outcomes.push({ id: record.id, isCommand: record.hook === 'exec' })
    } else if (record.type === 'open') [this.#isCurrent, this.#changes] = [false, []]
    else if (record.type === 'outside') this.reviewed = record
    else if (record.type === 'workspace' && !this.#header.loop) this.#compare(record)
    this.#writes.add(record)
  }

  /** For a resume to ask about. */
  unreviewed(): Accepted[] {
    const { cwd = '/', runId } = this.#header
    return this.#changes.map(({ after, files }) => ({
      why: 'unused',
      ids: this.#outcomes.slice(0, after).map(({ id }) => id),
      files: files.filter(([path]) => !isOwnOutput(resolve(cwd, path), [runId])),
    }))
  }

  /**
   * For a run that has come to its end: the record that marks its result, if a command's outcome may no longer be true.
   * Agents and new files make no mark, since people do go on working beside a run.
   */
  mark(): OutsideRecord | undefined {
    const commands = new Set(this.#outcomes.flatMap(({ id, isCommand }) => (isCommand ? id : [])))
    const kept = this.unreviewed()
      .map(({ ids, files }): Accepted => {
        const edited = files.filter(([path, before]) => before && before !== this.#files.get(path) && !LOG.test(path))
        return { why: 'kept', ids: ids.filter(id => commands.has(id)), files: edited }
      })
      .filter(({ ids, files }) => ids.length > 0 && files.length > 0)
    const { files = [], accepted = [] } = this.reviewed ?? {}
    return kept.length > 0 ? { type: 'outside', files, accepted: [...accepted, ...kept] } : undefined
  }

  #compare({ digest, files: given }: { digest: string; files?: Accepted['files'] }): void {
    const listed = given ?? []
    const after = this.#outcomes.length
    if (this.#isCurrent && after > 0 && listed.length > 0) {
      const own = this.#writes.touches
      const others = listed.filter(([path]) => !couldSee(own, path))
      const files = others.map(([path]): Accepted['files'][number] => [path, this.#files.get(path) ?? null])
      if (files.length > 0) this.#changes.push({ after, files })
    }
    if (given) this.#listed = digest
    this.#isCurrent = digest === this.#listed
    for (const [path, id] of listed) this.#files.set(path, id)
  }
}
