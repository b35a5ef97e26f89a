// Marks where a run's changes begin and end, and says what they come to.
import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { RunChanges } from '@rondo/workflow'
import { type Checkout, decode } from '../programs.ts'
import { changedAfter, endOfOwnEdits } from '../since.ts'
import { findDiscarded } from './discarded.ts'
import { historyOf, joined } from './history.ts'
import { isIgnored, type Store } from './store.ts'
import type { Checkpoint } from './take.ts'

const HEARTBEAT_MS = 500
const NAMES_LISTED = 100

/** Only the holder of the run's lock may use it. */
export class Attempts {
  readonly #checkout: Checkout
  readonly #store: Store
  readonly #take: () => Promise<Checkpoint>
  /** It has the latest checkpoint of the attempt under way, and its time is when that attempt was last alive. */
  readonly #alive: string
  #current?: { latest: string; heartbeat: NodeJS.Timeout }

  constructor(checkout: Checkout, store: Store, take: () => Promise<Checkpoint>) {
    this.#checkout = checkout
    this.#store = store
    this.#take = take
    this.#alive = join(store.folder, 'alive')
  }

  async begin(): Promise<Checkpoint> {
    await this.end()
    const checkpoint = await this.#take()
    this.#current = { latest: checkpoint.id, heartbeat: setInterval(() => this.#beat(), HEARTBEAT_MS).unref() }
    this.#beat()
    await this.#store.log.append({ type: 'start', ...checkpoint })
    return checkpoint
  }

  /** Must hear of every checkpoint. */
  taken({ id }: Checkpoint): void {
    if (!this.#current || this.#current.latest === id) return
    this.#current.latest = id
    this.#beat()
  }

  /** Ends the attempt that is under way, or one that has crashed. If that fails, it is left as a crash leaves it. */
  async end(): Promise<void> {
    const crashed = !this.#current
    this.stop()
    const { open } = historyOf(this.#store)
    if (!open) return
    const { log } = this.#store
    const now = await this.#take()
    let [start, doubtful] = [open, [] as string[]]
    if (crashed) {
      const { top, environment } = this.#checkout
      const latest = readFileSync(this.#alive, 'utf8')
      const cutoff = await endOfOwnEdits(top, environment, statSync(this.#alive).mtimeMs)
      if (log.has(latest) && latest !== open.id) {
        start = { ...open, id: latest }
        await log.append({ ...start, type: 'end', discarded: await this.#discarded(open, latest) }, start)
      }
      const names = this.#store.differences(start.id, now.id).map(({ name }) => name)
      doubtful = names.filter(name => changedAfter(top, [decode(name)], cutoff).length > 0)
    }
    const discarded = (await this.#discarded(start, now.id)).filter(name => !doubtful.includes(name))
    await log.append({ type: 'end', ...now, doubtful, discarded })
  }

  stop(): void {
    clearInterval(this.#current?.heartbeat)
    this.#current = undefined
  }

  /** Undefined if there is nothing to tell. */
  summarize(): RunChanges | undefined {
    const { attempts, inPlace } = historyOf(this.#store)
    const changes = joined(inPlace)
    const lost = new Set(attempts.flatMap(({ end }) => end.discarded ?? []))
    const namesOf = (some: typeof changes) => [...new Set(some.map(({ name }) => decode(name)))]
    const files = namesOf(changes.filter(change => !isIgnored(change)))
    const discarded = namesOf(changes.filter(({ name }) => lost.has(name))).slice(0, NAMES_LISTED)
    if (files.length + discarded.length === 0) return
    return { total: files.length, files: files.slice(0, NAMES_LISTED), ...(discarded.length > 0 && { discarded }) }
  }

  /** What an earlier attempt wrote is the run's own to discard. */
  #discarded(start: { id: string; commit?: string }, end: string): Promise<string[]> {
    const own = new Set(historyOf(this.#store).made.map(({ name, after }) => `${name}\0${after?.hash}`))
    const changes = this.#store
      .differences(start.id, end)
      .filter(each => !own.has(`${each.name}\0${each.before?.hash}`))
    return findDiscarded(this.#checkout, this.#store, start, changes)
  }

  #beat(): void {
    try {
      writeFileSync(this.#alive, this.#current?.latest ?? '', { mode: 0o600 })
    } catch {
      // After a crash, more files are then in doubt.
    }
  }
}
