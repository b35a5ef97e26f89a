// How a record becomes a line of the journal: its large values go to files of their own, and a checksum ends it.
import { hash } from 'node:crypto'
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import type { JournalHeader, JournalRecord } from '@rondo/workflow'
import { OWNER_ONLY, type RunFolder, syncFolder } from './folder.ts'
import type { Rewrite } from './secrets.ts'

export type Entry = JournalHeader | JournalRecord

/** A value of its own costs two more syncs, so it takes one that few calls have. */
const MAX_INLINE_CHARS = 128 * 1024

/** By type of record, the paths of the fields that can be large. */
export const LARGE_FIELDS: Partial<Record<string, string[]>> = {
  header: ['script', 'args'],
  start: ['prompt'],
  outcome: ['result.value'],
  inherited: ['result.value'],
  baseline: ['protection.files'],
  workspace: ['files'],
  outside: ['accepted'],
  end: ['value'],
}

/** The object that has the field at `path`, and the field's name in it. */
export function locate(entry: object, path: string): [owner: Record<string, unknown>, name: string] {
  const [outer = '', inner] = path.split('.')
  const fields = entry as Record<string, unknown>
  return inner ? [fields[outer] as typeof fields, inner] : [fields, outer]
}

const seal = (sum: number) => `,"sum":"${sum.toString(16).padStart(8, '0')}"}`

/**
 * A line's checksum goes on from that of the line before, so a line that is lost, repeated or moved fails too.
 * @throws if it is wrong.
 */
export function checkSum(line: Buffer, before: number): number {
  const body = line.subarray(0, -seal(0).length)
  const sum = crc32(body, before)
  if (line.toString('latin1', body.length) !== seal(sum)) throw new Error('its checksum is wrong')
  return sum
}

/** Makes the lines of one journal, which must be written in that order. */
export class Encoder {
  #sum: number
  readonly #folder: RunFolder
  readonly #hide: Rewrite

  /** @param sum that of the journal's last line. */
  constructor(folder: RunFolder, hide: Rewrite, sum = 0) {
    this.#folder = folder
    this.#hide = hide
    this.#sum = sum
  }

  /** The values that the line names would survive a power cut by the time it is given. */
  encode(entry: Entry): string {
    const json = JSON.stringify(entry)
    const body = this.#hide(json.length > MAX_INLINE_CHARS ? this.#moveValuesOut(json) : json).slice(0, -1)
    this.#sum = crc32(body, this.#sum)
    return `${body}${seal(this.#sum)}\n`
  }

  /** An empty value of the same type stays behind, so that the line fits its schema. */
  #moveValuesOut(json: string): string {
    const entry = JSON.parse(json) as Entry & { stored?: Record<string, string> }
    for (const path of LARGE_FIELDS[entry.type] ?? []) {
      const [owner, name] = locate(entry, path)
      const value = JSON.stringify(owner[name] ?? null)
      if (value.length <= MAX_INLINE_CHARS) continue
      entry.stored = { ...entry.stored, [path]: storeValue(this.#folder, Buffer.from(this.#hide(value))) }
      owner[name] = value.startsWith('"') ? '' : value.startsWith('[') ? [] : {}
    }
    return JSON.stringify(entry)
  }
}

/** A file of that name is replaced, since it may be the damaged one that made this call run again. */
function storeValue(folder: RunFolder, json: Buffer): string {
  const name = hash('sha256', json)
  const draft = join(folder.values, 'new')
  if (mkdirSync(folder.values, { recursive: true, mode: OWNER_ONLY.folder })) syncFolder(folder.path)
  writeFileSync(draft, json, { mode: OWNER_ONLY.file, flush: true })
  renameSync(draft, join(folder.values, `${name}.json`))
  syncFolder(folder.values)
  return name
}

/** @throws if the value is missing or is not as it was stored. */
export function readValue(folder: RunFolder, name: string): Buffer {
  const json = readFileSync(join(folder.values, `${name}.json`))
  if (hash('sha256', json) !== name) throw new Error(`its value, values/${name}.json, has been changed`)
  return json
}
