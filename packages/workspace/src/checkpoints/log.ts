// Which files each checkpoint of a run has, and when each was taken. One line of JSON is appended for each fact.
import { randomUUID } from 'node:crypto'
import { appendFileSync, existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { sync } from '../replace/entry.ts'

/** A file or a link in a checkpoint. */
export interface Version {
  /** Of its bytes. For a file that was not copied, this is only its size and time. */
  hash: string
  /** As stat(2) gives it, with the type. */
  mode: number
  ignored: boolean
}

/** By name, in Latin-1. Undefined stands for nothing there. */
export type Versions = Map<string, Version | undefined>

const Files = z.object({
  type: z.literal('files'),
  id: z.string(),
  parent: z.string().optional(),
  /** How it differs from its parent. */
  written: z.array(z.tuple([z.string(), z.string(), z.int(), z.boolean()])),
  deleted: z.array(z.string()),
})
type Files = z.infer<typeof Files>

/** What was there but not looked into, at some time when the workspace was at this checkpoint. */
const Unseen = z.object({ type: z.literal('unseen'), id: z.string(), names: z.array(z.string()) })

const Names = z.array(z.string())
const Key = z.string().default(() => randomUUID())
const Undo = z.object({
  type: z.literal('undo'),
  key: Key,
  before: z.string(),
  /** The files that it changed, and those that it had to leave. */
  names: Names,
  left: Names,
  /** Whether it was of the whole run. */
  whole: z.boolean(),
})
/** Takes back the latest undo that has not been taken back. */
const Redo = z.object({ type: z.literal('redo'), key: Key })

/** What is known of an undo before it is made. */
export const UndoNote = z.discriminatedUnion('type', [Undo, Redo])
export type UndoNote = z.infer<typeof UndoNote>

const Mark = z.discriminatedUnion('type', [
  z.object({ type: z.literal('start'), id: z.string(), commit: z.string().optional() }),
  z.object({
    type: z.literal('end'),
    id: z.string(),
    commit: z.string().optional(),
    /** After a crash, the files that were written since, so that it is not known whose changes they hold. */
    doubtful: Names.optional(),
    /** The files whose uncommitted work was thrown away. */
    discarded: Names.optional(),
  }),
  Undo.extend({ after: z.string() }),
  Redo,
])
/** The start or the end of a stretch in which a run could write, or an undo. */
export type Mark = z.infer<typeof Mark>

const Line = z.union([Files, Unseen, Mark])
type Line = z.infer<typeof Line>

/** The checkpoints are a tree, in which each has only its differences from the one before. */
export class CheckpointLog {
  readonly marks: Mark[] = []
  /** The checkpoint that was added last. */
  newest: string | undefined
  readonly #folder: string
  readonly #path: string
  readonly #files = new Map<string, Files>()
  readonly #unseen = new Map<string, Set<string>>()
  #bytes = 0

  constructor(folder: string) {
    this.#folder = folder
    this.#path = join(folder, 'log.jsonl')
  }

  /** Takes in what others have added, and gives whether there was any. */
  load(): boolean {
    if (!existsSync(this.#path) || statSync(this.#path).size === this.#bytes) return false
    const whole = readFileSync(this.#path)
    const text = whole.subarray(this.#bytes, whole.lastIndexOf('\n') + 1)
    this.#bytes += text.length
    for (const line of text.toString().split('\n')) {
      const parsed = parse(line)
      if (parsed) this.#enter(parsed)
    }
    return true
  }

  has(id: string): boolean {
    return this.#files.has(id)
  }

  unseen(id: string): ReadonlySet<string> {
    return this.#unseen.get(id) ?? new Set()
  }

  /** Records a checkpoint, as far as it is new. */
  async add(id: string, parent: string | undefined, changes: Versions, unseen: readonly string[]): Promise<void> {
    const files: Files = { type: 'files', id, parent, written: [], deleted: [] }
    for (const [name, version] of changes) {
      if (version) files.written.push([name, version.hash, version.mode, version.ignored])
      else files.deleted.push(name)
    }
    const names = unseen.filter(name => !this.#unseen.get(id)?.has(name))
    // What was not seen comes first, so that no crash leaves a checkpoint without it.
    await this.append(
      ...(names.length > 0 ? [{ type: 'unseen', id, names } as const] : []),
      ...(this.has(id) ? [] : [files]),
    )
  }

  /** Settles when the lines are on disk. */
  async append(...lines: Line[]): Promise<void> {
    if (lines.length === 0) return
    this.load()
    // The first line break ends any line that a crash has cut short.
    const text = Buffer.from(`\n${lines.map(line => JSON.stringify(line)).join('\n')}\n`)
    appendFileSync(this.#path, text, { mode: 0o600 })
    if (statSync(this.#path).size === this.#bytes + text.length) {
      this.#bytes += text.length
      for (const line of lines) this.#enter(line)
    } else this.load()
    await sync([this.#path, this.#folder])
  }

  /** All the files of a checkpoint, or with `names` only those. */
  versions(id: string, names?: ReadonlySet<string>): Versions {
    const found: Versions = new Map()
    const isWanted = (name: string) => (!names || names.has(name)) && !found.has(name)
    for (const { written, deleted } of this.#lineage(id)) {
      if (found.size === names?.size) break
      for (const name of deleted) if (isWanted(name)) found.set(name, undefined)
      for (const [name, hash, mode, ignored] of written) if (isWanted(name)) found.set(name, { hash, mode, ignored })
    }
    return found
  }

  /** The names that may differ between two checkpoints. It takes the time of their differences, not of their files. */
  touched(a: string, b: string): Set<string> {
    const [ofA, ofB] = [new Set(this.#lineage(a)), new Set(this.#lineage(b))]
    const apart = [...ofA, ...ofB].filter(files => ofA.has(files) !== ofB.has(files))
    return new Set(apart.flatMap(({ written, deleted }) => [...written.map(([name]) => name), ...deleted]))
  }

  *#lineage(id: string): Generator<Files> {
    for (let next: string | undefined = id; next !== undefined;) {
      const files = this.#files.get(next)
      if (!files) throw new Error(`checkpoint ${next} is missing from ${this.#folder}`)
      yield files
      next = files.parent
    }
  }

  #enter(line: Line): void {
    if (line.type === 'unseen') this.#unseen.set(line.id, new Set([...this.unseen(line.id), ...line.names]))
    else if (line.type !== 'files') this.marks.push(line)
    else if (!this.has(line.id)) this.#files.set((this.newest = line.id), line)
  }
}

function parse(line: string): Line | undefined {
  try {
    return line ? Line.parse(JSON.parse(line)) : undefined
  } catch {
    return undefined
  }
}
