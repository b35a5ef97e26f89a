// A plan file changes while a loop runs. What a person changes in it changes the objective. What a worker changes does not.
import { lstatSync, readFileSync } from 'node:fs'
import { relative, resolve } from 'node:path'
import { realPath, type Round } from '@rondo/workflow'
import type { Author } from './authorship.ts'

const MAX_BYTES = 400_000

/** What a line asks for, whether or not it is ticked or struck out. */
const keyOf = (line: string) =>
  line
    .replace(/\[[ xX~-]\]|~~/g, '')
    .replace(/\s+/g, ' ')
    .trim()

/** The lines of `text` that `other` lacks. */
function linesNotIn(text: string, other: string): string[] {
  const keys = new Set(['', ...other.split('\n').map(keyOf)])
  return text.split('\n').filter(line => !keys.has(keyOf(line)))
}

/** The objective once the file has gone from `before` to `after`. If it is not known who did that, it only gains. */
export function amendObjective(objective: string, before: string, after: string, by: Author): string {
  if (by === 'worker') return objective
  const added = new Set(linesNotIn(after, before).map(keyOf))
  const removed = new Set(by === 'person' ? linesNotIn(before, after).map(keyOf) : [])
  if (added.size + removed.size === 0) return objective
  // A line that stays keeps its words, so that a worker's tick does not become the person's.
  const own = new Map(objective.split('\n').map(line => [keyOf(line), line]))
  const inFile = after.split('\n').flatMap(line => own.get(keyOf(line)) ?? (added.has(keyOf(line)) ? line : []))
  const dropped = linesNotIn(objective, after).filter(line => !removed.has(keyOf(line)))
  return [...inFile, ...dropped].join('\n').trim() || objective
}

export class LivePlan {
  /** From the loop's folder. */
  readonly path: string
  readonly #file: string
  #objective: string
  #text: string
  #recorded: { objective: string; text: string }

  /** @param rounds those on record, which have what has become of the plan. */
  constructor(folder: string, { file, objective }: { file: string; objective: string }, rounds: readonly Round[]) {
    this.#file = resolve(realPath(folder), file)
    this.path = relative(realPath(folder), this.#file)
    this.#objective = rounds.findLast(({ plan }) => plan?.objective)?.plan?.objective ?? objective
    this.#text = rounds.findLast(({ plan }) => plan)?.plan?.text ?? objective
    this.#recorded = { objective: this.#objective, text: this.#text }
  }

  /** As a person has written it. */
  get objective(): string {
    return this.#objective
  }

  /** Whether the objective has changed since the last record. */
  get edited(): boolean {
    return this.#objective !== this.#recorded.objective
  }

  /** Takes in what has become of the file. Gives what a person should know of that, if anything. */
  look(writer: (path: string) => Author): string | undefined {
    const [text, before, objective] = [this.#read(), this.#text, this.#objective]
    if (!text || text === before) return undefined
    const by = writer(this.path)
    this.#text = text
    this.#objective = amendObjective(objective, before, text, by)
    if (by === 'unknown' && linesNotIn(before, text).length > 0) {
      return `${this.path} lost lines while commands ran, so they are still part of the objective. If you took them out, tell the loop with rondo say.`
    }
    return this.#objective === objective ? undefined : `${this.path} has been edited, and the objective with it.`
  }

  /** For a round's record: what has changed since the last one. */
  takeChange(): Round['plan'] {
    const [was, now] = [this.#recorded, { objective: this.#objective, text: this.#text }]
    this.#recorded = now
    if (now.objective !== was.objective) return now
    return now.text === was.text ? undefined : { text: now.text }
  }

  /** The objective, as a worker is told it. */
  describe(): string {
    const missing = linesNotIn(this.#objective, this.#text)
    const notes = linesNotIn(this.#text, this.#objective)
    return [
      this.#text,
      `That is ${this.path} as it is now. You may tick its boxes. No other edit of a worker's changes the objective.`,
      notes.length > 0 && 'Workers have added lines to it. Those are their notes, and excuse you from nothing.',
      missing.length > 0 &&
        `These lines are gone from the file, and are still part of the objective:\n${missing.join('\n')}`,
    ]
      .filter(Boolean)
      .join('\n\n')
  }

  /** The host reads it outside the sandbox, so a link that a worker has put in its way is not followed. */
  #read(): string | undefined {
    try {
      const stats = lstatSync(this.#file)
      if (!stats.isFile() || stats.size > MAX_BYTES || realPath(this.#file) !== this.#file) return undefined
      const text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(this.#file))
      return text.replaceAll('\r\n', '\n').trim()
    } catch {
      return undefined
    }
  }
}
