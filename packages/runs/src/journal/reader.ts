import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import {
  describeIssues,
  describeThrown,
  JOURNAL_FORMAT,
  JournalHeader,
  JournalRecord,
  WorkflowError,
} from '@rondo/workflow'
import type { z } from 'zod'
import type { Rewrite } from './secrets.ts'

const NEWLINE = 0x0a

export interface JournalContents {
  header: JournalHeader
  records: JournalRecord[]
  /** Where the last whole record ends. A crash may have left part of a line after it. */
  bytes: number
}

/**
 * Reads a journal, dropping a last line that is torn.
 * @param earlier what an earlier call gave for this file. Only what has been appended since is then read.
 * @throws WorkflowError `JOURNAL_FAILED` for a newer format, or for damage elsewhere, naming the line.
 */
export function readJournal(path: string, reveal: Rewrite = json => json, earlier?: JournalContents): JournalContents {
  const fail = (problem: string) => new WorkflowError(`The journal ${path} ${problem}`, 'JOURNAL_FAILED')
  const offset = earlier?.bytes ?? 0
  let file: Buffer
  try {
    file = readFrom(path, offset)
  } catch (error) {
    throw fail(`cannot be read: ${describeThrown(error)}`)
  }

  if (earlier && !file.includes(NEWLINE)) return earlier

  const lines: unknown[] = earlier ? [earlier.header, ...earlier.records] : []
  const checked = lines.length
  let bytes = 0
  for (let end = file.indexOf(NEWLINE); end >= 0; end = file.indexOf(NEWLINE, bytes)) {
    try {
      lines.push(JSON.parse(reveal(file.toString('utf8', bytes, end))))
    } catch {
      if (end === file.length - 1) break
      throw fail(`is damaged at line ${lines.length + 1}: it is not JSON.`)
    }
    bytes = end + 1
    const { format } = (lines.length === 1 && (lines[0] as { format?: unknown } | null)) || {}
    if (typeof format === 'number' && format > JOURNAL_FORMAT) {
      throw fail(
        `has format ${format}, and this version of Rondo reads format ${JOURNAL_FORMAT}. Upgrade Rondo to open it.`,
      )
    }
  }

  function check<T>(schema: z.ZodType<T>, at: number): T {
    if (at < checked) return lines[at] as T
    const parsed = schema.safeParse(lines[at])
    if (!parsed.success) throw fail(`is damaged at line ${at + 1}: ${describeIssues(parsed.error, 'record')}.`)
    return parsed.data
  }
  const header = check(JournalHeader, 0)
  const inherited = new Set<number>()
  const records = lines.slice(1).map((_, index) => {
    const record = check(JournalRecord, index + 1)
    if (record.type === 'inherited') inherited.add(record.id)
    if (record.type === 'reuse' && !inherited.has(record.id)) {
      throw fail(`is damaged at line ${index + 2}: it reuses outcome ${record.id}, which is not there.`)
    }
    return record
  })
  return { header, records, bytes: offset + bytes }
}

function readFrom(path: string, offset: number): Buffer {
  const fd = openSync(path, 'r')
  try {
    const bytes = Buffer.allocUnsafe(Math.max(0, fstatSync(fd).size - offset))
    return bytes.subarray(0, readSync(fd, bytes, { position: offset }))
  } finally {
    closeSync(fd)
  }
}
