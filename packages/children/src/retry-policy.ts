import type { LlmFailure } from '@deepseek-ai/dsh-llm'

const FIRST_DELAY_MS = 500
const MAX_DELAY_MS = 30_000
/** An address that has never answered gets this many attempts. */
const UNREACHABLE_AFTER = 3
/** After this many attempts, a small request tells a provider that is down from a request that it cannot serve. */
const PROBE_AFTER = 4
const PROBES_TO_BLAME_REQUEST = 2

/** Only a person can mend these. */
const NEEDS_A_PERSON = new Set(['AUTH', 'QUOTA', 'INVALID_CREDENTIAL', 'MISSING_CREDENTIAL', 'UNUSABLE_MODEL'])
const TRANSIENT = new Set(['RATE_LIMIT', 'SERVER', 'TIMEOUT', 'TRANSPORT', 'STREAM_CLOSED', 'EMPTY_RESPONSE'])

/** One model request that has failed, perhaps many times. */
interface FailingRequest {
  failure: LlmFailure
  /** Attempts so far, the one that just failed included. */
  attempts: number
  /** How much longer the request may wait before it is given up. */
  patienceMs: number
  /** Small requests that succeeded in a row, each followed by another failure of this one. */
  probesPassed: number
  /** Whether the provider has ever answered. */
  reachable: boolean
  /** Whether it has answered another request since this one's last attempt. */
  othersSucceed: boolean
}

export type RetryDecision =
  /** Wait, send a small request if `probe` is set, then try again. */
  | { kind: 'wait'; ms: number; probe: boolean }
  /** The provider is unavailable. That is nobody's failure. */
  | { kind: 'outage' }
  /** The request is at fault, so its agent fails. */
  | { kind: 'fail' }
  /** Not a matter of availability. The host may mend it, by compacting for instance. */
  | { kind: 'pass' }

/** @param jitter from 0 to 1; it spreads out requests that failed together. */
function decideRetry(request: FailingRequest, jitter: number): RetryDecision {
  const { failure, attempts, patienceMs } = request
  if (NEEDS_A_PERSON.has(failure.code)) return { kind: 'outage' }
  if (failure.code === 'REQUEST_TOO_LARGE') return { kind: 'fail' }
  if (!TRANSIENT.has(failure.code)) return { kind: 'pass' }
  if (failure.code === 'TRANSPORT' && !request.reachable && attempts >= UNREACHABLE_AFTER) return { kind: 'outage' }
  if (request.probesPassed >= PROBES_TO_BLAME_REQUEST) return { kind: 'fail' }
  if (patienceMs <= 0) return { kind: request.othersSucceed ? 'fail' : 'outage' }

  const asked = failure.providerRetryAfterMs
  if (asked !== undefined && asked > patienceMs) return { kind: 'outage' }
  const backoff = Math.min(FIRST_DELAY_MS * 2 ** (attempts - 1), MAX_DELAY_MS) * (0.75 + jitter / 4)
  // A small request passes a limit on tokens per minute, so it says nothing about a rate limit.
  const probe = attempts >= PROBE_AFTER && failure.code !== 'RATE_LIMIT'
  return { kind: 'wait', ms: asked ? asked * (1 + jitter / 10) : Math.min(backoff, patienceMs), probe }
}

/** The failures of one request so far, which is what {@link decideRetry} needs remembered. */
export class FailureStreak {
  readonly #deadline: number
  #attempts = 0
  #probesPassed = 0
  #successes?: number

  /** Made at the first failure. @param waitMs how long the request may keep failing. */
  constructor(waitMs: number) {
    this.#deadline = performance.now() + waitMs
  }

  /** @param successes the requests that the provider has answered, in all. */
  decide(failure: LlmFailure, successes: number): RetryDecision {
    const request = {
      failure,
      attempts: ++this.#attempts,
      patienceMs: this.#deadline - performance.now(),
      probesPassed: this.#probesPassed,
      reachable: successes > 0,
      othersSucceed: successes > (this.#successes ?? successes),
    }
    this.#successes = successes
    return decideRetry(request, Math.random())
  }

  probed(passed: boolean): void {
    this.#probesPassed = passed ? this.#probesPassed + 1 : 0
  }
}
