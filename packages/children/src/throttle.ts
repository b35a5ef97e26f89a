/** A limit that has grown back to this is lifted. */
const LIFTED_AT = 64

/** Gives a place back, saying how the request went. Only the first call counts. */
export type Release = (result: 'ok' | 'rate-limited' | 'other') => void

/**
 * Bounds the requests in flight to one provider, for all runs of a host. There is no bound until the provider
 * refuses a request; then it halves, and it grows by one for every two rounds of requests that succeed.
 */
export class Throttle {
  /** Requests that the provider has answered. */
  successes = 0
  #limit = Infinity
  #inFlight = 0
  /** Counts the cuts. Requests sent together are refused together, and only the first refusal cuts. */
  #generation = 0
  readonly #waiting = new Set<() => void>()

  /** Waits for a place, first come first served. Rejects if `signal` aborts first. */
  async acquire(signal: AbortSignal): Promise<Release> {
    if (this.#inFlight < Math.floor(this.#limit) && this.#waiting.size === 0) this.#inFlight++
    else await this.#wait(signal)
    const generation = this.#generation
    let held = true
    return result => {
      if (!held) return
      held = false
      if (result === 'ok') this.#grow()
      if (result === 'rate-limited' && generation === this.#generation) this.#cut()
      this.#inFlight--
      for (const admit of this.#waiting) {
        if (this.#inFlight >= Math.floor(this.#limit)) break
        admit()
      }
    }
  }

  #wait(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted()
    return new Promise((resolve, reject) => {
      const admit = () => {
        this.#waiting.delete(admit)
        signal.removeEventListener('abort', leave)
        this.#inFlight++
        resolve()
      }
      const leave = () => {
        this.#waiting.delete(admit)
        reject(new Error('cancelled while waiting for a rate limit'))
      }
      this.#waiting.add(admit)
      signal.addEventListener('abort', leave, { once: true })
    })
  }

  #grow(): void {
    this.successes++
    this.#limit += 1 / (2 * this.#limit)
    if (this.#limit >= LIFTED_AT) this.#limit = Infinity
  }

  #cut(): void {
    this.#generation++
    this.#limit = Math.max(1, Math.min(this.#limit, this.#inFlight) / 2)
  }
}
