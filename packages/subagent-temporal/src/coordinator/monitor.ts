import { setTimeout as sleep } from 'node:timers/promises'
import type { Waiter } from '../patience.ts'
import type { Beat } from '../protocol.ts'
import { noWorker, type Server } from '../server.ts'

const ROUND_MS = 1000
/** Many children make a round longer, and not the server busier. */
const ASKED_PER_ROUND = 50
/** Without a sign of any worker for this long, one is asked for. */
const QUIET_MS = 3000

/** A child that has been handed to the server. */
export interface Watched extends Waiter {
  readonly id: string
  /** Its heartbeat, or undefined if it has had none since the last time, as when it waits for a worker. */
  hear(beat: Beat | undefined): void
  /** It cannot be asked after. */
  lose(error: unknown): void
  /** No worker is left to run it. */
  strand(reason: string): void
}

/** Brings news of all running children, and notices when the workers are gone. It is idle while there are none. */
export class Monitor {
  /** With the time on each one's last heartbeat. The next to be asked after come first. */
  readonly #children = new Map<Watched, number | undefined>()
  readonly #server: Server
  readonly #waitMs: number
  #workerSeenAt = 0
  #running = false

  constructor(server: Server, waitMs: number) {
    this.#server = server
    this.#waitMs = waitMs
  }

  /** Watches `child` until `ended` settles, and gives what that gives. */
  async watch<T>(child: Watched, ended: Promise<T>): Promise<T> {
    this.#children.set(child, undefined)
    if (!this.#running) void this.#run()
    try {
      const result = await ended
      this.#workerSeenAt = performance.now()
      return result
    } finally {
      this.#children.delete(child)
    }
  }

  async #run(): Promise<void> {
    this.#running = true
    this.#workerSeenAt = performance.now()
    while (this.#children.size > 0) {
      await sleep(ROUND_MS, undefined, { ref: false })
      const began = performance.now()
      await Promise.all([...this.#children].slice(0, ASKED_PER_ROUND).map(each => this.#askAfter(...each)))
      // While the server is away, nothing is known of the workers.
      this.#workerSeenAt = Math.min(this.#workerSeenAt + performance.now() - began, performance.now())
      if (this.#children.size > 0 && this.#quietMs() > QUIET_MS) await this.#seekWorker()
    }
    this.#running = false
  }

  async #askAfter(child: Watched, lastAt: number | undefined): Promise<void> {
    try {
      const beat = await this.#server.beatOf(child.id, child)
      if (!this.#children.delete(child)) return
      this.#children.set(child, beat?.at)
      const fresh = beat?.at === lastAt ? undefined : beat
      if (fresh) this.#workerSeenAt = performance.now()
      child.hear(fresh)
    } catch (error) {
      if (this.#children.delete(child)) child.lose(error)
    }
  }

  async #seekWorker(): Promise<void> {
    const server = this.#server
    if (await server.hasWorker(QUIET_MS)) this.#workerSeenAt = performance.now()
    if (this.#quietMs() <= QUIET_MS || !(await server.answers())) return
    for (const child of this.#children.keys()) {
      if (this.#quietMs() > this.#waitMs) child.strand(noWorker(server))
      else child.notice(`waiting for a worker on the queue "${server.queue}"`, true)
    }
  }

  #quietMs(): number {
    return performance.now() - this.#workerSeenAt
  }
}
