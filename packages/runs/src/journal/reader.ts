// Reads a journal a line at a time. What can be large stays on disk, and is read again each time it is asked for.
import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import {
  describeIssues,
  describeThrown,
  JOURNAL_FORMAT,
  JournalHeader,
  JournalRecord,
  WorkflowError,
} from '@rondo/workflow'
import { z } from 'zod'
import type { RunFolder } from './folder.ts'
import { Format1 } from './format-1.ts'
import { checkSum, LARGE_FIELDS, locate, readValue } from './lines.ts'
import type { Rewrite } from './secrets.ts'

const CHUNK_BYTES = 256 * 1024
/** A line up to this long is kept in memory whole. */
const MAX_KEPT_BYTES = 4096

/** What a line has besides its record. */
const Envelope = z.object({ sum: z.string().optional(), stored: z.record(z.string(), z.hash('sha256')).optional() })

export interface JournalContents {
  header: JournalHeader
  records: JournalRecord[]
  /** Where the last sound line ends, and its checksum. A crash may have left part of a line after it. */
  bytes: number
  sum: number
  /** Whether the file is in an older format than the records, which were converted as they were read. */
  converted: boolean
  /** Says where reading stopped, if that was before the end. */
  damage?: string
}

/** Where a line was, and a checksum by which to know it again. */
type Place = [offset: number, length: number, crc: number]

export class JournalReader {
  readonly #folder: RunFolder
  readonly #reveal: Rewrite
  #file = 0
  #lines = 0
  #format1?: Format1
  #contents?: JournalContents

  constructor(folder: RunFolder, reveal: Rewrite = json => json) {
    this.#folder = folder
    this.#reveal = reveal
  }

  /**
   * Reads what has been appended since the last call, up to a torn last line or the first damaged one. It gives the very
   * same object as that call did if there is nothing new.
   * @throws WorkflowError `JOURNAL_FAILED` if the file or its header cannot be read, or has a newer format.
   */
  read(): JournalContents {
    const { journal } = this.#folder
    let damage: string | undefined
    const before = this.#contents
    try {
      const { ino, size } = statSync(journal)
      // A resume replaces a journal that is damaged or old.
      if (ino !== this.#file || size < (before?.bytes ?? 0)) [this.#contents, this.#lines] = [undefined, 0]
      else if (before) this.#contents = { ...before, records: [...before.records] }
      this.#file = ino
      for (const line of linesOf(journal, this.#contents?.bytes ?? 0)) this.#take(line)
    } catch (error) {
      if (error instanceof WorkflowError) throw error
      const { syscall, code, path } = error as NodeJS.ErrnoException
      if (syscall && (code !== 'ENOENT' || path === journal)) throw unreadable(this.#folder, error)
      const problem = error instanceof z.ZodError ? describeIssues(error, 'record') : describeThrown(error)
      damage = `The journal ${journal} is damaged at line ${this.#lines + 1}: ${problem}.`
    }
    const now = this.#contents
    if (!now) throw new WorkflowError(damage ?? `The journal ${journal} is damaged at line 1.`, 'JOURNAL_FAILED')
    now.damage = damage && `${damage} Only what precedes that line is used.`
    const same = now.header === before?.header && now.bytes === before.bytes && now.damage === before.damage
    return (this.#contents = same ? before : now)
  }

  #take(line: Buffer): void {
    const contents = this.#contents
    if (!contents) this.#chooseFormat(line)
    const format1 = this.#format1
    const sum = format1 ? 0 : checkSum(line, contents?.sum ?? 0)
    const data = parse(line, this.#reveal)
    const bytes = (contents?.bytes ?? 0) + line.length + 1
    if (contents) {
      const record = this.#leaveOnDisk((format1 ? Format1.Record : JournalRecord).parse(data), data, line)
      contents.records.push(...(format1?.convert(record) ?? [record as JournalRecord]))
      Object.assign(contents, { bytes, sum })
    } else {
      const header = this.#leaveOnDisk(format1?.header ?? JournalHeader.parse(data), data, line)
      this.#contents = { header, records: [], bytes, sum, converted: format1 !== undefined }
    }
    this.#lines++
  }

  #chooseFormat(line: Buffer): void {
    const header = parse(line, this.#reveal)
    const { format, sum } = Envelope.extend({ format: z.number() }).parse(header)
    if (format > JOURNAL_FORMAT) {
      const problem = `has format ${format}, and this version of Rondo reads up to format ${JOURNAL_FORMAT}`
      throw new WorkflowError(
        `The journal ${this.#folder.journal} ${problem}. Upgrade Rondo to open it.`,
        'JOURNAL_FAILED',
      )
    }
    this.#format1 = format === 1 && sum === undefined ? new Format1(header) : undefined
  }

  /** Checks the values that a line names, and makes getters of those and of the large fields of a long line. */
  #leaveOnDisk<T extends { type: string }>(entry: T, data: unknown, line: Buffer): T {
    const { stored = {} } = Envelope.parse(data)
    const long = line.length > MAX_KEPT_BYTES
    for (const path of LARGE_FIELDS[entry.type] ?? []) {
      const [owner, name] = locate(entry, path)
      const file = stored[path]
      if (file) readValue(this.#folder, file)
      else if (!long || !(name in owner)) continue
      const source = file ?? ([this.#contents?.bytes ?? 0, line.length, crc32(line)] satisfies Place)
      Object.defineProperty(owner, name, { get: loader(this.#folder, this.#reveal, path, source) })
    }
    return entry
  }
}

/** It is made here so that it can keep no line in memory. */
function loader(folder: RunFolder, reveal: Rewrite, path: string, source: string | Place): () => unknown {
  return () => {
    try {
      if (typeof source === 'string') return parse(readValue(folder, source), reveal)
      const [owner, name] = locate(parse(findLine(folder, source), reveal) as object, path)
      return owner[name]
    } catch (error) {
      throw unreadable(folder, error)
    }
  }
}

/** If a resume has replaced the journal since the line was read, it is in the file that was set aside. */
function findLine(folder: RunFolder, [offset, length, crc]: Place): Buffer {
  const inJournal = readAt(folder.journal, offset, length)
  if (crc32(inJournal) === crc) return inJournal
  for (const name of readdirSync(folder.path).filter(name => name.startsWith('journal.before-'))) {
    const line = readAt(join(folder.path, name), offset, length)
    if (crc32(line) === crc) return line
  }
  throw new Error('it has been changed since it was opened')
}

function readAt(path: string, position: number, length: number): Buffer {
  const [fd, bytes] = [openSync(path, 'r'), Buffer.allocUnsafe(length)]
  try {
    return bytes.subarray(0, readSync(fd, bytes, { position }))
  } finally {
    closeSync(fd)
  }
}

/** The lines from `position` on, without their ends. What follows the last line end is left out. */
function* linesOf(path: string, position: number): Generator<Buffer> {
  const fd = openSync(path, 'r')
  try {
    for (const parts: Buffer[] = []; ;) {
      let chunk = Buffer.allocUnsafe(CHUNK_BYTES)
      chunk = chunk.subarray(0, readSync(fd, chunk, { position }))
      if (chunk.length === 0) return
      position += chunk.length
      for (let end; (end = chunk.indexOf('\n')) >= 0; chunk = chunk.subarray(end + 1)) {
        yield Buffer.concat([...parts.splice(0), chunk.subarray(0, end)])
      }
      parts.push(chunk)
    }
  } finally {
    closeSync(fd)
  }
}

/** The parser's own message would quote the line, and with it any secret that had been put back. */
function parse(json: Buffer, reveal: Rewrite): unknown {
  try {
    return JSON.parse(reveal(json.toString()))
  } catch {
    throw new Error('it is not JSON')
  }
}

const unreadable = ({ journal }: RunFolder, cause: unknown) =>
  new WorkflowError(`The journal ${journal} cannot be read: ${describeThrown(cause)}.`, 'JOURNAL_FAILED', { cause })
