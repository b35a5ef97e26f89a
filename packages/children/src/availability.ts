// Which model an agent asks next, and how long it waits when none is to be had.
import type { Context } from '@deepseek-ai/cordis'
import { isSameRoute, type ModelRoute, nameOfRoute } from '@rondo/dsh-host/models'
import { describeTime, duration, type ModelChange, sleepUntil } from '@rondo/workflow'
import { CLOCK_MS } from './budget.ts'
import { CommonErrors } from './common-errors.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    waitPolicy: WaitPolicy
  }
}

export interface WaitPolicy {
  fallbacks: readonly ModelRoute[]
  quotaWaitMs: number
}

/** A day takes in the five-hour windows of subscriptions and all daily quotas, but no weekly or monthly one. */
export const DEFAULT_WAIT_POLICY: Readonly<WaitPolicy> = { fallbacks: [], quotaWaitMs: 24 * 3_600_000 }

/** How long a model that is down is passed over. It doubles each time that the model is found to be down still. */
const FIRST_REST_MS = 15_000
const MAX_REST_MS = 10 * 60_000

export const waitPolicyOf = (root: Context): WaitPolicy => root.get('waitPolicy') ?? DEFAULT_WAIT_POLICY

/** Tells the run that the agent works for. */
export const announce = (root: Context, agentId: string, change: ModelChange): void =>
  root.emit('runs/model-change', agentId, change)

/** How long one request may wait for quotas in all. */
export interface Patience {
  until: number
  /** Says why a reset at `at` is not waited for, and when to come back. */
  tooLate(at: number): string
  /** Waits for a reset at `at`, by the clock. */
  wait(at: number, signal: AbortSignal): Promise<void>
}

/** From now on. @param deadline the run's, or Infinity. */
export function patienceFor(deadline: number, { quotaWaitMs }: WaitPolicy): Patience {
  const why =
    deadline < Infinity
      ? "after the run's deadline"
      : `more than the ${duration(quotaWaitMs)} away that a run with no --deadline waits`
  return {
    until: deadline < Infinity ? deadline : Date.now() + quotaWaitMs,
    tooLate: at => `It can be asked again at ${describeTime(at)}, which is ${why}. Resume the run then.`,
    async wait(at, signal) {
      await sleepUntil(at, signal)
      // The machine may have slept through the deadline too. The run then stops at its next look at the clock.
      if (Date.now() >= deadline) await sleepUntil(Date.now() + 2 * CLOCK_MS, signal)
    },
  }
}

export const describeQuota = (until: number, what: string): string =>
  `waiting until ${describeTime(until)} (${duration(until - Date.now())}) for ${what}`

/** Why a model is passed over. `what` names it and has its provider's words. */
export type Setback = { until: number; what: string } & ({ kind: 'quota' } | { kind: 'down'; restMs: number })

export type Choice =
  | { kind: 'ask'; route: ModelRoute }
  /** Every model is out of quota. This one is the first to return. */
  | { kind: 'wait'; route: ModelRoute; until: number; what: string }

/** What the agents of one host have found out about its models, so that each need not be refused in turn. */
export class Availability {
  readonly #setbacks = new Map<string, Setback>()
  readonly #errors = new Map<string, CommonErrors>()

  errorsOf(route: ModelRoute): CommonErrors {
    const errors = this.#errors.get(nameOfRoute(route)) ?? new CommonErrors()
    this.#errors.set(nameOfRoute(route), errors)
    return errors
  }

  /** The setback that the model last had, unless it has answered since. It may be over. */
  setback(route: ModelRoute): Setback | undefined {
    return this.#setbacks.get(nameOfRoute(route))
  }

  outOfQuota(route: ModelRoute, until: number, what: string): void {
    this.#setbacks.set(nameOfRoute(route), { kind: 'quota', until, what })
  }

  down(route: ModelRoute, what: string): void {
    const last = this.setback(route)
    // Requests that were sent together fail together.
    if (last && last.until > Date.now()) return
    const restMs = last?.kind === 'down' ? Math.min(2 * last.restMs, MAX_REST_MS) : FIRST_REST_MS
    this.#setbacks.set(nameOfRoute(route), { kind: 'down', until: Date.now() + restMs, restMs, what })
  }

  /** An answer to a request that was sent before a quota ran out says nothing about the quota. */
  answered(route: ModelRoute): void {
    if (!this.#active(route, 'quota')) this.forget(route)
  }

  forget(route: ModelRoute): void {
    this.#setbacks.delete(nameOfRoute(route))
  }

  isFree(route: ModelRoute): boolean {
    return !this.#active(route, 'quota') && !this.#active(route, 'down')
  }

  /** The first of `routes` that is free, or else that is only down. Undefined if there are none. */
  choose(routes: readonly ModelRoute[]): Choice | undefined {
    const route = routes.find(each => this.isFree(each)) ?? routes.find(each => !this.#active(each, 'quota'))
    if (route) return { kind: 'ask', route }
    return routes
      .flatMap(each => {
        const setback = this.setback(each)
        return setback ? { ...setback, kind: 'wait' as const, route: each } : []
      })
      .sort((a, b) => a.until - b.until)[0]
  }

  #active(route: ModelRoute, kind: Setback['kind']): boolean {
    const setback = this.setback(route)
    return setback?.kind === kind && setback.until > Date.now()
  }
}

/** An agent's own model, and then the fallbacks. */
export const inOrder = (first: ModelRoute, { fallbacks }: WaitPolicy): ModelRoute[] => [
  first,
  ...fallbacks.filter(route => !isSameRoute(route, first)),
]
