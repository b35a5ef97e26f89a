// Tells an error that would meet every agent from one that a request has brought on itself, where nothing in it says which.
import { EventEmitter, once } from 'node:events'
import type { LlmFailure } from '@deepseek-ai/dsh-llm'
import { UNKNOWN_ERROR } from '@rondo/dsh-host/wire/failure-codes'

/** This many agents fail with an error before it can be an outage. So each resume gets further, even if it was none. */
export const FAIL_FIRST = 3

const UNEXPLAINED = [
  ...['INVALID_REQUEST', 'PI_AI_ERROR', 'UNKNOWN', UNKNOWN_ERROR],
  // An agent fails with these if small requests get through, which says nothing of other agents' requests.
  ...['SERVER', 'TIMEOUT', 'TRANSPORT', 'STREAM_CLOSED', 'EMPTY_RESPONSE'],
]

/** A conversation's first request says nothing of later ones, which a provider may refuse for what it said itself. */
export type Stage = 'first' | 'later'

/** The unexplained errors of one model. */
export class CommonErrors {
  /** By the error, the agents that have met it since the model last answered a request at that stage. */
  readonly #met: Record<Stage, Map<string, Set<string>>> = { first: new Map(), later: new Map() }
  readonly #inFlight = new Set<object>()
  readonly #events = new EventEmitter().setMaxListeners(0)

  /** Gives what to call when the request has ended. Only the first call counts. */
  sent(stage: Stage): (answered: boolean) => void {
    const request = {}
    this.#inFlight.add(request)
    return answered => {
      if (!this.#inFlight.delete(request)) return
      if (answered) for (const each of new Set(['first', stage] as const)) this.#met[each].clear()
      this.#events.emit('ended')
    }
  }

  /** Notes that an agent would fail with this. Errors come sooner than answers, so it may wait for those in flight. */
  async meetsAll(agent: string, stage: Stage, { code, status }: LlmFailure, signal: AbortSignal): Promise<boolean> {
    if (!UNEXPLAINED.includes(code)) return false
    const met = this.#met[stage]
    // Not by its words, which may hold an id or a piece of the request.
    const key = [code, status].join()
    const agents = (met.get(key) ?? new Set()).add(agent)
    met.set(key, agents)
    if (agents.size <= FAIL_FIRST) return false
    const awaited = [...this.#inFlight]
    while (met.get(key) === agents && awaited.some(request => this.#inFlight.has(request)))
      await once(this.#events, 'ended', { signal })
    return met.get(key) === agents
  }
}
