import type { GuestKind } from '../protocol.ts'
import type { EngineConfig } from './config.ts'
import { Guest } from './guest.ts'

/** A boot competes for cores with a run that has just begun, so the next spare waits this long, or for the run's end. */
const SPARE_DELAY_MS = 1000

/**
 * Gives each run a guest, and keeps one spare booted for the next. A guest serves one run and is never reused. Past
 * the limit on runs at once, a guest boots only when an earlier run has ended.
 */
export class GuestPool {
  readonly #working = new Set<Guest>()
  readonly #waiting = new Set<Guest>()
  readonly #config: EngineConfig
  #runs = 0
  #spare?: Guest
  /** That of the latest run. Undefined once no more spares are wanted. */
  #spareKind: GuestKind | undefined
  #timer?: NodeJS.Timeout

  /** @param kind a guess at what the first run will need. */
  constructor(kind: GuestKind, config: EngineConfig) {
    this.#config = config
    this.#spareKind = kind
    this.#bootSpareIn(0)
  }

  /** @param nested whether a run at work may be waiting for this one, which then must not wait for that. */
  take(kind: GuestKind, nested: boolean): Guest {
    if (!nested && this.#working.size >= this.#config.maxConcurrentRuns) {
      const held = new Guest(kind)
      this.#waiting.add(held)
      return held
    }
    if (this.#spare?.kind.key !== kind.key) void this.#spare?.kill()
    const guest = this.#spare && this.#spare.state !== 'gone' ? this.#spare : new Guest(kind).boot()
    this.#working.add(guest)
    this.#spare = undefined
    this.#spareKind = this.#config.keepSpare ? kind : undefined
    // Runs that follow each other faster than a guest boots get the next one booted side by side.
    this.#bootSpareIn(this.#runs++ > 0 && guest.state !== 'idle' ? 0 : SPARE_DELAY_MS)
    return guest
  }

  /** The guest's run has ended. */
  async release(guest: Guest): Promise<void> {
    this.#working.delete(guest)
    this.#waiting.delete(guest)
    const [next] = this.#waiting
    if (next && this.#working.size < this.#config.maxConcurrentRuns) {
      this.#waiting.delete(next)
      this.#working.add(next.boot())
    }
    await guest.kill()
    this.#bootSpareIn(0)
  }

  async close(): Promise<void> {
    this.#spareKind = undefined
    await this.#spare?.kill()
  }

  #bootSpareIn(ms: number): void {
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => (this.#spare ??= this.#spareKind && new Guest(this.#spareKind).boot()), ms).unref()
  }
}
