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

export type RetryDecision =
  /** Wait, send a small request if `probe` is set, then try again. */
  | { kind: 'wait'; ms: number; probe: boolean }
  /** The provider is unavailable. That is nobody's failure. */
  | { kind: 'outage' }
  /** The request is at fault, so its agent fails. */
  | { kind: 'fail' }
  /** Not a matter of availability. The host may mend it, by compacting for instance. */
  | { kind: 'pass' }

/** The failures of one model request so far, and what to do about the next. */
export class FailureStreak {
  readonly #deadline: number
  #attempts = 0
  /** Small requests that succeeded in a row, each followed by another failure of this one. */
  #probesPassed = 0
  #successes?: number

  /** Made at the first failure. @param waitMs how long the request may keep failing. */
  constructor(waitMs: number) {
    this.#deadline = performance.now() + waitMs
  }

  /** @param successes the requests that the provider has answered, in all. */
  decide({ code, providerRetryAfterMs: asked }: LlmFailure, successes: number): RetryDecision {
    const attempts = ++this.#attempts
    const leftMs = this.#deadline - performance.now()
    const othersSucceed = successes > (this.#successes ?? successes)
    this.#successes = successes

    if (NEEDS_A_PERSON.has(code) || code === 'MODEL_FUNCTION_OUTAGE') return { kind: 'outage' }
    if (code === 'REQUEST_TOO_LARGE') return { kind: 'fail' }
    if (!TRANSIENT.has(code)) return { kind: 'pass' }
    if (code === 'TRANSPORT' && successes === 0 && attempts >= UNREACHABLE_AFTER) return { kind: 'outage' }
    if (this.#probesPassed >= PROBES_TO_BLAME_REQUEST) return { kind: 'fail' }
    if (leftMs <= 0) return { kind: othersSucceed ? 'fail' : 'outage' }
    if (asked !== undefined && asked > leftMs) return { kind: 'outage' }

    // This spreads out requests that failed together.
    const jitter = Math.random()
    const backoff = Math.min(FIRST_DELAY_MS * 2 ** (attempts - 1), MAX_DELAY_MS) * (0.75 + jitter / 4)
    // A small request passes a limit on tokens per minute, so it says nothing about a rate limit.
    const probe = attempts >= PROBE_AFTER && code !== 'RATE_LIMIT'
    return { kind: 'wait', ms: asked ? asked * (1 + jitter / 10) : Math.min(backoff, leftMs), probe }
  }

  probed(passed: boolean): void {
    this.#probesPassed = passed ? this.#probesPassed + 1 : 0
  }
}
