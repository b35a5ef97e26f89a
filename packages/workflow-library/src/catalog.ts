import { existsSync } from 'node:fs'
import { join, parse } from 'node:path'
import { describeThrown, oneLine, WorkflowError } from '@rondo/workflow'
import { globSync } from 'tinyglobby'
import { locate, type Naming, type Place, type Reader } from './places.ts'

const KNOWN_CHARS = 2000

/** A file that a name leads to. One that cannot be used keeps its name, so that nothing else runs in its place. */
export type Entry<T> = {
  name: string
  /** Absent for what comes with Rondo. */
  path?: string
} & ({ value: T } | { error: WorkflowError })

export interface Kind<T> extends Naming {
  glob: string
  /** @param source where its content is. @throws WorkflowError naming the file. */
  read: (path: string, source: string) => T
  nameOf: (value: T) => string | undefined
}

/** Things of one kind by name. A file answers to the name that it declares and to its own, and the nearest wins. */
export class Catalog<T> {
  /** Nearest first, each under its best name, without those that nearer ones hide. */
  readonly entries: Entry<T>[] = []
  protected readonly reader: Reader
  readonly #byName = new Map<string, Entry<T>>()

  constructor(places: Place[], kind: Kind<T>, builtIn: Record<string, T>, reader: Reader) {
    this.reader = reader
    for (const place of places) this.#addPlace(place, kind)
    for (const [name, value] of Object.entries(builtIn)) this.#add(name, { name, value })
  }

  /** Takes a name in any case, and a plugin's without its prefix if no other plugin has that name too. */
  find(name: string): Entry<T> | undefined {
    const only = (test: (known: string) => boolean) => {
      const found = new Set([...this.#byName].filter(([known]) => test(known)).map(([, entry]) => entry))
      return found.size === 1 ? [...found][0] : undefined
    }
    return (
      this.#byName.get(name) ??
      only(known => known.toLowerCase() === name.toLowerCase()) ??
      only(known => known.endsWith(`:${name}`))
    )
  }

  /** The usable names, for a message. */
  describe(): string {
    return oneLine(this.entries.flatMap(entry => ('value' in entry ? entry.name : [])).join(', '), KNOWN_CHARS)
  }

  #addPlace({ folder, plugin }: Place, kind: Kind<T>): void {
    const root = join(folder, kind.folder)
    if (!existsSync(root)) return
    const files = globSync(kind.glob, { cwd: root, onlyFiles: false, expandDirectories: false })
      .sort()
      .map(file => {
        const [path, stem] = [join(root, file), parse(file).name]
        const entry: Entry<T> = { name: stem, path, ...attempt(kind, path, this.reader) }
        return { entry, stem, declared: ('value' in entry && kind.nameOf(entry.value)) || stem }
      })
    // A copy of a file declares the name of its original, which therefore goes first.
    files.sort((a, b) => Number(b.declared === b.stem) - Number(a.declared === a.stem))
    for (const key of ['declared', 'stem'] as const) {
      for (const file of files) this.#add(plugin ? `${plugin}:${file[key]}` : file[key], file.entry)
    }
  }

  /** An entry is listed under the first of its names that is free. */
  #add(name: string, entry: Entry<T>): void {
    if (this.#byName.has(name)) return
    this.#byName.set(name, entry)
    if (!this.entries.includes(entry)) this.entries.push(Object.assign(entry, { name }))
  }
}

/** @throws WorkflowError if its file cannot be used. */
export function valueOf<T>(entry: Entry<T>): T {
  if ('error' in entry) throw entry.error
  return entry.value
}

function attempt<T>(kind: Kind<T>, path: string, reader: Reader): { value: T } | { error: WorkflowError } {
  try {
    return { value: kind.read(path, locate(path, kind, reader)) }
  } catch (error) {
    if (error instanceof WorkflowError) return { error }
    return { error: new WorkflowError(`${path}: ${describeThrown(error)}`, 'INVALID_ARGUMENT') }
  }
}
