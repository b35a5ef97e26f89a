import type { LlmFailure } from '@deepseek-ai/dsh-llm'
import { UNKNOWN_ERROR } from '@rondo/dsh-host/wire/failure-codes'

const FIRST_DELAY_MS = 500
const MAX_DELAY_MS = 30_000
/** An address that has never answered gets this many attempts. */
const UNREACHABLE_AFTER = 3
/** After this many attempts, a small request tells a provider that is down from a request that it cannot serve. */
const PROBE_AFTER = 4
const PROBES_TO_BLAME_REQUEST = 2

/** Limits by the minute ask for no more. A longer wait is one for a quota, and a fallback is worth its cost. */
const SHORT_WAIT_MS = 60_000

const TRANSIENT = new Set([
  'RATE_LIMIT',
  'SERVER',
  'TIMEOUT',
  'TRANSPORT',
  'STREAM_CLOSED',
  'EMPTY_RESPONSE',
  UNKNOWN_ERROR,
])
const SET_UP_FAULTS = ['AUTH', 'INVALID_CREDENTIAL', 'MISSING_CREDENTIAL', 'UNUSABLE_MODEL', 'WINDOW_TOO_SMALL']

/** Whether the key, the model's name or its server's settings are wrong. */
export const isSetUpFault = ({ code }: LlmFailure): boolean => SET_UP_FAULTS.includes(code)

export type RetryDecision =
  /** Wait, send a small request if `probe` is set, then try again. */
  | { kind: 'wait'; ms: number; probe: boolean }
  /** The model is out of quota until then, in milliseconds since 1970. */
  | { kind: 'quota'; until: number }
  /** The provider is unavailable. That is nobody's failure. */
  | { kind: 'outage' }
  /** The request is at fault, so its agent fails. */
  | { kind: 'fail' }
  /** Not a matter of availability. The host may mend it, by compacting for instance. */
  | { kind: 'pass' }

/** The failures of one model request so far, and what to do about the next. */
export class FailureStreak {
  readonly #waitMs: number
  /** Each wait for a quota ends one run of failures, and the next has the whole of `waitMs` again. */
  #run?: { since: number; attempts: number }
  #quotas = 0
  /** Small requests that succeeded in a row, each followed by another failure of this one. */
  #probesPassed = 0
  #successes?: number
  #seemsDown = false

  /** @param waitMs how long the request may keep failing with no reset in sight. */
  constructor(waitMs: number) {
    this.#waitMs = waitMs
  }

  /** Whether a small request has failed too, or a rate limit has let nothing through for over a minute. */
  get seemsDown(): boolean {
    return this.#seemsDown
  }

  /**
   * @param successes the requests that the provider has answered, in all.
   * @param terms.reached says that its address is right, though it has answered none.
   * @param terms.deadline the run's, in milliseconds since 1970.
   */
  decide(failure: LlmFailure, successes: number, { reached = false, deadline = Infinity } = {}): RetryDecision {
    const { code, providerRetryAfterMs: asked } = failure
    const run = (this.#run ??= { since: performance.now(), attempts: 0 })
    const attempts = ++run.attempts
    const failingMs = performance.now() - run.since
    const leftMs = this.#waitMs - failingMs
    const othersSucceed = successes > (this.#successes ?? successes)
    this.#successes = successes
    // Nothing says that it will pass, and a small request has failed too.
    if (code === UNKNOWN_ERROR && this.#seemsDown) return { kind: 'outage' }
    this.#seemsDown = code === 'RATE_LIMIT' && failingMs > SHORT_WAIT_MS && !othersSucceed

    if (isSetUpFault(failure) || code === 'MODEL_FUNCTION_OUTAGE') return { kind: 'outage' }
    if (code === 'QUOTA' && asked === undefined) return { kind: 'outage' }
    if (code === 'REQUEST_TOO_LARGE') return { kind: 'fail' }
    if (!TRANSIENT.has(code) && code !== 'QUOTA') return { kind: 'pass' }
    if (asked && (code === 'QUOTA' || asked > SHORT_WAIT_MS || Date.now() + asked >= deadline)) {
      this.#run = undefined
      return { kind: 'quota', until: Math.ceil(Date.now() + Math.max(asked, backoffAfter(++this.#quotas))) }
    }
    // A machine that wakes from sleep has no network at first.
    const isKnown = successes > 0 || reached || this.#quotas > 0
    if (code === 'TRANSPORT' && !isKnown && attempts >= UNREACHABLE_AFTER) return { kind: 'outage' }
    if (this.#probesPassed >= PROBES_TO_BLAME_REQUEST) return { kind: 'fail' }
    if (leftMs <= 0) return { kind: othersSucceed ? 'fail' : 'outage' }

    // This spreads out requests that failed together.
    const jitter = Math.random()
    const backoff = backoffAfter(attempts) * (0.75 + jitter / 4)
    // A small request passes a limit on tokens, so it says nothing about one.
    const probe = attempts >= PROBE_AFTER && code !== 'RATE_LIMIT' && code !== 'QUOTA'
    return { kind: 'wait', ms: asked ? asked * (1 + jitter / 10) : Math.min(backoff, leftMs), probe }
  }

  probed(passed: boolean): void {
    this.#probesPassed = passed ? this.#probesPassed + 1 : 0
    this.#seemsDown = !passed
  }
}

const backoffAfter = (failures: number) => Math.min(FIRST_DELAY_MS * 2 ** (failures - 1), MAX_DELAY_MS)
