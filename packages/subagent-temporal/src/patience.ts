import { setTimeout as sleep } from 'node:timers/promises'
import { describeThrown, oneLine } from '@rondo/workflow'

const RETRY_MS = 1000

/** Something that children need has been out of reach for too long. The message is a whole sentence. */
export class Unreachable extends Error {}

export interface Waiter {
  signal: AbortSignal
  notice(text: string, waiting?: boolean): void
}

/** Waits out the failures of one service, for all that use it. Any answer shows that the service is there. */
export class Patience {
  #downSince: number | undefined
  readonly #service: string
  readonly #waitMs: number
  readonly #mayPass: (error: unknown) => boolean

  /** @param service its name, to follow "the". */
  constructor(service: string, waitMs: number, mayPass: (error: unknown) => boolean = () => true) {
    this.#service = service
    this.#waitMs = waitMs
    this.#mayPass = mayPass
  }

  /** Rejects with `Unreachable`, with an error that will not pass, or when the signal has aborted. */
  async retry<T>(attempt: () => Promise<T>, waiter: Waiter): Promise<T> {
    const since = performance.now()
    for (;;) {
      waiter.signal.throwIfAborted()
      try {
        const answer = await attempt()
        this.#downSince = undefined
        return answer
      } catch (error) {
        if (waiter.signal.aborted || !this.#mayPass(error)) throw error
        const why = rootCause(error)
        if (performance.now() - Math.max(since, (this.#downSince ??= performance.now())) >= this.#waitMs) {
          throw new Unreachable(`The ${this.#service} has been out of reach for ${this.#waitMs / 1000} s: ${why}`)
        }
        waiter.notice(`waiting for the ${this.#service}: ${why}`, true)
        await sleep(RETRY_MS, undefined, { signal: waiter.signal })
      }
    }
  }
}

/** The SDK wraps what went wrong in errors that say only what it was doing. */
export function rootCause(error: unknown): string {
  return error instanceof Error && error.cause ? rootCause(error.cause) : oneLine(describeThrown(error), 400)
}
