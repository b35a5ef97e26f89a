// Who wrote a file, told from its time and from when the worker's tools ran.
import { lstatSync } from 'node:fs'
import { dirname, relative, resolve } from 'node:path'
import type { Written } from '@rondo/workflow'

/** A person hardly saves a file within a call as short as this. */
const SHORT_CALL_MS = 1000
const MAX_NAMES = 200
/** Between the words of a call's arguments as JSON. */
const SEPARATOR = /\\[nt"]|[\s"'`;|&<>(),=:\\]+/
const BACKGROUND = /"run_in_background":true|[^&>|]&(?![&>])|\b(nohup|setsid)\b/

/** `unknown`: it was written while something of the worker's ran that did not name it. */
export type Author = 'worker' | 'person' | 'unknown'

function changeTime(path: string): number | null {
  try {
    return lstatSync(path).ctimeMs
  } catch {
    return null
  }
}

/** A file that is gone has the time of the nearest folder above it. */
const lastWritten = (path: string): number =>
  changeTime(path) ?? (path === dirname(path) ? 0 : lastWritten(dirname(path)))

/** The writes of one stretch of time, such as a round. Paths are relative to the folder. */
export class Authorship {
  readonly #folder: string
  readonly #since = Date.now()
  readonly #calls: { from: number; to: number }[] = []
  /** The files that a call named and changed, each with the time that it was left with. */
  readonly #written = new Map<string, number | null>()
  /** The files that someone else had written before a call named them. */
  readonly #shared = new Set<string>()
  /** Whether something of the worker's may be writing between its calls. */
  #background: boolean

  constructor(folder: string, background = false) {
    this.#folder = folder
    this.#background = background
  }

  /** For the next stretch. What the worker has left running may go on in it. */
  next(): Authorship {
    return new Authorship(this.#folder, this.#background)
  }

  /** A call that could write is about to run. Gives what to call when it has ended, which gives the files that it named and wrote. */
  begin(input: string): () => string[] {
    const before = this.#namedIn(input).map(path => [path, this.#timeOf(path)] as const)
    for (const [path, time] of before) {
      if (time !== null && time > this.#since && this.lastWriter(path) !== 'worker') this.#shared.add(path)
    }
    const call = { from: Date.now() + 1, to: Infinity }
    this.#calls.push(call)
    this.#background ||= BACKGROUND.test(input)
    return () => {
      call.to = Date.now() + 1
      const paths = before.flatMap(([path, time]) => (this.#timeOf(path) === time ? [] : path))
      for (const path of paths) this.#written.set(path, this.#timeOf(path))
      return paths
    }
  }

  /** A call in another program has just ended. It may have been running since the one before it. */
  reported(): void {
    const to = Date.now() + 1
    const from = this.#calls.at(-1)?.to ?? this.#since
    this.#calls.push({ from: Math.max(from, to - SHORT_CALL_MS), to })
    this.#background = true
  }

  /** Whatever the worker left running has been ended. */
  backgroundEnded(): void {
    this.#background = false
  }

  lastWriter(path: string): Author {
    if (this.#written.has(path) && this.#written.get(path) === this.#timeOf(path)) return 'worker'
    const time = lastWritten(resolve(this.#folder, path))
    const calls = this.#calls.filter(({ from, to }) => from <= time && time <= to)
    if (calls.some(({ from, to }) => to - from <= SHORT_CALL_MS)) return 'worker'
    return calls.length > 0 || this.#background || time < this.#since ? 'unknown' : 'person'
  }

  isWorkersAlone(path: string): boolean {
    return !this.#shared.has(path) && this.lastWriter(path) === 'worker'
  }

  /** Those of `paths` that are the worker's alone, in a form that {@link recall} takes. */
  proofOf(paths: string[]): Written {
    return paths.filter(path => this.isWorkersAlone(path)).map(path => [path, this.#timeOf(path)])
  }

  /** Takes these for the worker's, as long as nobody has written them since. */
  recall(written: Written): void {
    for (const [path, time] of written) this.#written.set(path, time)
  }

  #timeOf(path: string): number | null {
    return changeTime(resolve(this.#folder, path))
  }

  /** Any word may be a path. A file tool's path may have spaces. */
  #namedIn(input: string): string[] {
    const whole = /"file_path":("(?:[^"\\]|\\.)*")/.exec(input)?.[1]
    const words = whole ? [JSON.parse(whole) as string] : [...new Set(input.split(SEPARATOR))].slice(0, MAX_NAMES)
    return words.filter(Boolean).map(word => relative(this.#folder, resolve(this.#folder, word)))
  }
}
