// The names and content ids of the workspace's files. A journal lists them once, and after that only what has changed.
import type { JournalRecord } from '@rondo/workflow'
import type { Fingerprint } from '@rondo/workspace'

/** Once an attempt has listed this many changes, it lists more only when no call is at work. */
const MAX_CHANGES = 50_000

type WorkspaceRecord = Extract<JournalRecord, { type: 'workspace' }>

/** What a journal's records say of the workspace's files. */
export class FileList {
  /** Some of the files that were changed between attempts. */
  changedOutside: string[] = []
  #listed?: { digest: string; files: Map<string, string> }
  #digest?: string
  readonly #changed = new Set<string>()
  #room = MAX_CHANGES

  constructor(records: readonly JournalRecord[]) {
    for (const record of records) this.add(record)
  }

  /** By path, the id of each file at the latest fingerprint. Undefined if that has only a digest. */
  get files(): ReadonlyMap<string, string> | undefined {
    return this.#listed?.digest === this.#digest ? this.#listed?.files : undefined
  }

  /** The files that have changed since the journal first listed them. Undefined if that is not known. */
  get changed(): string[] | undefined {
    return this.files && [...this.#changed]
  }

  /** Must see every record. */
  add(record: JournalRecord): void {
    if (record.type === 'outside') this.changedOutside = record.files
    if (record.type !== 'workspace') return
    const { digest, files: listed } = record
    this.#digest = digest
    if (!listed) return
    const files = this.#listed?.files ?? new Map<string, string>()
    for (const [path, id] of listed) {
      if (this.#listed) this.#changed.add(path)
      if (id === null) files.delete(path)
      else files.set(path, id)
    }
    this.#listed = { digest, files }
  }

  /** Adds to a record the files of its fingerprint that the journal does not have. */
  complete(record: WorkspaceRecord, taken: Fingerprint | undefined): WorkspaceRecord {
    if (taken?.digest !== record.digest || record.digest === this.#listed?.digest) return record
    if (this.#room <= 0 && !record.idle) return record
    const now = new Map(taken.files)
    const changed = changesBetween(this.#listed?.files ?? new Map(), now)
    if (this.#listed) this.#room -= changed.length
    return { ...record, files: changed.map(path => [path, now.get(path) ?? null]) }
  }
}

/** The paths that were added, edited or deleted. */
export function changesBetween(before: ReadonlyMap<string, string>, after: ReadonlyMap<string, string>): string[] {
  const paths: string[] = []
  for (const [path, id] of after) if (before.get(path) !== id) paths.push(path)
  for (const path of before.keys()) if (!after.has(path)) paths.push(path)
  return paths
}
