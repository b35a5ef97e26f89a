// The bytes of a run's checkpoints, by hash. They are in packs, which never change once they have their names, so runs
// share a pack by a hard link and the file system frees it with the last of them.
//
// Git's object store is no place for them: an agent can delete it, and it holds files as filters leave them.
import { randomUUID } from 'node:crypto'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { hashOf } from '../fingerprint.ts'
import { hardLink, sync } from '../replace/entry.ts'

const PACK = '.pack'
const LENGTH_BYTES = 4
/** So much waits in memory before it is written. */
const BUFFERED_BYTES = 4 * 2 ** 20

/** A pack is its contents end to end, then this as JSON, then the length of that. */
const Table = z.array(z.tuple([z.string(), z.int()]))
type Table = z.infer<typeof Table>

interface Place {
  pack: string
  start: number
  size: number
}

/** Any number of processes may add to one folder. */
export class Contents {
  readonly #folder: string
  readonly #places = new Map<string, Place>()
  readonly #packs = new Set<string>()
  #bytes = 0

  constructor(folder: string) {
    this.#folder = folder
  }

  get bytes(): number {
    return this.#bytes
  }

  has(hash: string): boolean {
    return this.#places.has(hash)
  }

  /** Takes in the packs that others have added. */
  load(): void {
    for (const name of packsIn(this.#folder)) {
      if (!this.#packs.has(name)) this.#enter(name, readTable(join(this.#folder, name)))
    }
  }

  /** @throws Error if it is missing or damaged. */
  read(hash: string): Buffer {
    const place = this.#places.get(hash)
    const content = place && readPart(join(this.#folder, place.pack), place.start, place.size)
    if (content && hashOf(content) === hash) return content
    throw new Error(`the checkpoints in ${this.#folder} are damaged`)
  }

  /** Links the packs of another folder that are mostly made of `wanted`. It is only a saving, so it never fails. */
  share(other: string, wanted: ReadonlySet<string | undefined>): void {
    for (const name of packsIn(other).filter(name => !this.#packs.has(name))) {
      const table = readTable(join(other, name))
      if (bytesOf(table.filter(([hash]) => wanted.has(hash))) * 2 <= bytesOf(table)) continue
      if (hardLink(join(other, name), join(this.#folder, name))) this.#enter(name, table)
    }
  }

  /** Calls `fill`, and keeps all that it has put, or on a failure none. `put` gives the hash. */
  async add(fill: (put: (content: Buffer) => string) => Promise<void>): Promise<void> {
    const name = randomUUID() + PACK
    const draft = join(this.#folder, `${name}.draft`)
    const sizes = new Map<string, number>()
    let [waiting, waitingBytes] = [[] as Buffer[], 0]
    function flush(...more: Buffer[]): void {
      fs.appendFileSync(draft, Buffer.concat([...waiting, ...more]), { mode: 0o600 })
      ;[waiting, waitingBytes] = [[], 0]
    }
    try {
      await fill(content => {
        const hash = hashOf(content)
        if (this.has(hash) || sizes.has(hash)) return hash
        sizes.set(hash, content.length)
        waiting.push(content)
        if ((waitingBytes += content.length) > BUFFERED_BYTES) flush()
        return hash
      })
      if (sizes.size === 0) return
      const [table, length] = [Buffer.from(JSON.stringify([...sizes])), Buffer.alloc(LENGTH_BYTES)]
      length.writeUInt32BE(table.length)
      flush(table, length)
      await sync([draft])
      fs.renameSync(draft, join(this.#folder, name))
      this.#enter(name, [...sizes])
    } catch (error) {
      fs.rmSync(draft, { force: true })
      throw error
    }
  }

  #enter(pack: string, table: Table): void {
    let start = 0
    for (const [hash, size] of table) {
      this.#places.set(hash, { pack, start, size })
      start += size
    }
    this.#packs.add(pack)
    this.#bytes += start
  }
}

export const isPack = (name: string): boolean => name.endsWith(PACK)

const bytesOf = (table: Table) => table.reduce((sum, [, size]) => sum + size, 0)

function packsIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder).filter(isPack)
  } catch {
    return []
  }
}

/** Empty if the pack is gone or damaged. */
function readTable(path: string): Table {
  try {
    const end = fs.statSync(path).size - LENGTH_BYTES
    const length = Math.min(end, readPart(path, end, LENGTH_BYTES).readUInt32BE())
    return Table.parse(JSON.parse(readPart(path, end - length, length).toString()))
  } catch {
    return []
  }
}

function readPart(path: string, start: number, size: number): Buffer {
  const [fd, part] = [fs.openSync(path, 'r'), Buffer.alloc(size)]
  try {
    fs.readSync(fd, part, 0, size, start)
    return part
  } finally {
    fs.closeSync(fd)
  }
}
