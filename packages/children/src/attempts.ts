// One agent's attempts at its requests: which model each goes to, and what is waited for between them.
import { setTimeout as sleep } from 'node:timers/promises'
import type { Context } from '@deepseek-ai/cordis'
import type { LlmFailure } from '@deepseek-ai/dsh-llm'
import type { Recovery } from '@rondo/dsh-host/agent-hooks'
import { describeFailure } from '@rondo/dsh-host/model-failure'
import { isSameRoute, type ModelRoute, nameOfRoute, probeModel } from '@rondo/dsh-host/models'
import type { Router } from '@rondo/dsh-host/reroute'
import { oneLine } from '@rondo/workflow'
import {
  announce,
  type Availability,
  describeQuota,
  inOrder,
  type Patience,
  patienceFor,
  waitPolicyOf,
} from './availability.ts'
import { FAIL_FIRST, type Stage } from './common-errors.ts'
import { effortOn } from './effort.ts'
import type { Meter } from './meter.ts'
import { FailureStreak, isSetUpFault, type RetryDecision } from './retry.ts'
import { type Release, Throttle } from './throttle.ts'

const PROBE_TIMEOUT_MS = 30_000
const EVERY_AGENT =
  `Agent after agent has met this error, so it is taken for an outage. The first ${FAIL_FIRST} failed with it: ` +
  'once it is mended, resume with --retry-failed to run those again too.'

/** What the agents of one host share. */
export interface Providers {
  root: Context
  throttles: Map<string, Throttle>
  availability: Availability
}

/** Who hears of an agent's waits. */
export interface WaitObserver {
  /** How long one request may keep failing. */
  readonly outageWaitMs: number
  notice(text: string, waiting?: boolean): void
  outage(reason: string): void
}

/** One request, from its first attempt until it is answered or given up. */
interface Request {
  /** The agent's own model, and then the fallbacks, less those that have been given up. */
  routes: ModelRoute[]
  own: ModelRoute
  /** Why each was given up. */
  givenUp: string[]
  /** By the name of the model. */
  streaks: Map<string, FailureStreak>
  patience: Patience
  attempt?: { route: ModelRoute; throttle: Throttle; release: Release }
}

export class Attempts implements Router {
  /** Set while an attempt is held back. `until` is when the quota resets, if that is why. */
  held?: { until?: number }
  /** The model of the latest attempt, if that is not the agent's own. */
  fallback?: string
  readonly effort = effortOn
  readonly #providers: Providers
  readonly #agent: { id: string; meter: Meter; observer: () => WaitObserver | undefined }
  #request?: Request
  #stage: Stage = 'first'

  constructor(providers: Providers, agent: { id: string; meter: Meter; observer: () => WaitObserver | undefined }) {
    this.#providers = providers
    this.#agent = agent
  }

  async choose(own: ModelRoute, signal: AbortSignal): Promise<ModelRoute> {
    const { root, availability } = this.#providers
    const policy = waitPolicyOf(root)
    const { routes, patience } = (this.#request ??= {
      own,
      routes: inOrder(own, policy),
      givenUp: [],
      streaks: new Map(),
      patience: patienceFor(this.#agent.meter.deadline, policy),
    })
    let choice = availability.choose(routes)
    for (; choice?.kind === 'wait' && choice.until < patience.until; choice = availability.choose(routes)) {
      const { route, until, what } = choice
      this.#notice(describeQuota(until, what))
      announce(root, this.#agent.id, { type: 'wait', model: nameOfRoute(route), until })
      await this.#hold(patience.wait(until, signal), until).catch((error: unknown) => {
        // Whoever gave up on the wait may raise the limit, so the next request asks again.
        availability.forget(route)
        throw error
      })
    }
    // A model that is out of quota for too long is asked all the same. That costs nothing, and `failed` stops the run.
    if (choice?.kind === 'wait') availability.forget(choice.route)
    return this.#use(choice?.route ?? own, own)
  }

  /** Waits for a place among the requests in flight to the provider. */
  async begin(route: ModelRoute, signal: AbortSignal): Promise<void> {
    const { throttles, availability } = this.#providers
    const throttle = throttles.get(route.provider) ?? new Throttle()
    throttles.set(route.provider, throttle)
    this.#request?.attempt?.release('other')
    const leave = await this.#hold(throttle.acquire(signal))
    const ended = availability.errorsOf(route).sent(this.#stage)
    const release: Release = result => {
      leave(result)
      ended(result === 'ok')
    }
    // It may have been stopped or left meanwhile, and then nothing else would give the place back.
    if (signal.aborted || !this.#request) release('other')
    else this.#request.attempt = { route, throttle, release }
  }

  async failed(failure: LlmFailure, signal: AbortSignal): Promise<Recovery> {
    const [request, observer] = [this.#request, this.#agent.observer()]
    if (!request?.attempt || !observer) return 'pass'
    const { availability } = this.#providers
    const { route, throttle, release } = request.attempt
    release(failure.code === 'RATE_LIMIT' ? 'rate-limited' : 'other')
    const name = nameOfRoute(route)
    const streak = request.streaks.get(name) ?? new FailureStreak(observer.outageWaitMs)
    request.streaks.set(name, streak)
    const setback = availability.setback(route)
    const decision = streak.decide(failure, throttle.successes, {
      reached: setback?.kind === 'quota',
      deadline: this.#agent.meter.deadline,
    })
    let what = `${name}: ${oneLine(describeFailure(failure), 400)}`
    const isOwn = isSameRoute(route, request.own)

    switch (decision.kind) {
      case 'quota':
        availability.outOfQuota(route, decision.until, what)
        return this.#goOn(request, observer)
      case 'wait': {
        const hasOther = () => request.routes.some(other => !isSameRoute(other, route) && availability.isFree(other))
        const wasDown = setback?.kind === 'down' && failure.code !== 'RATE_LIMIT'
        if (!(wasDown && hasOther())) await this.#pause(decision, streak, { route, what, signal })
        if ((wasDown || streak.seemsDown) && hasOther()) availability.down(route, what)
        return 'retry'
      }
      case 'outage':
        // A fallback is for the time until a model returns, and a bad key or name never mends by itself.
        if (isOwn && isSetUpFault(failure)) request.routes = []
        else availability.down(route, what)
        break
      case 'pass':
      case 'fail':
        // An agent does not fail over what only a fallback cannot serve, unless compacting may mend that.
        if (!isOwn && failure.code !== 'CONTEXT_WINDOW_EXCEEDED') break
        if (!(await this.#hold(availability.errorsOf(route).meetsAll(this.#agent.id, this.#stage, failure, signal))))
          return decision.kind
        what += `\n${EVERY_AGENT}`
        availability.down(route, what)
    }
    request.routes = request.routes.filter(other => !isSameRoute(other, route))
    request.givenUp.push(what)
    if (!isOwn) observer.notice(`a fallback cannot be used, ${what}`, true)
    return this.#goOn(request, observer)
  }

  /** No more attempts follow. */
  end(answered: boolean): void {
    const { route, release } = this.#request?.attempt ?? {}
    release?.(answered ? 'ok' : 'other')
    if (answered) this.#stage = 'later'
    if (answered && route) this.#providers.availability.answered(route)
    this.#request = undefined
  }

  /** Tries again if any model is to be had in time, and else reports an outage. */
  #goOn({ routes, givenUp, patience }: Request, observer: WaitObserver): Recovery {
    const choice = this.#providers.availability.choose(routes)
    if (choice && (choice.kind === 'ask' || choice.until < patience.until)) return 'retry'
    observer.outage([...(choice ? [patience.tooLate(choice.until), choice.what] : []), ...givenUp].join('\n'))
    return 'fail'
  }

  async #pause(
    { ms, probe }: Extract<RetryDecision, { kind: 'wait' }>,
    streak: FailureStreak,
    { route, what, signal }: { route: ModelRoute; what: string; signal: AbortSignal },
  ): Promise<void> {
    this.#notice(`waiting ${(ms / 1000).toFixed(1)} s for ${what}`)
    await this.#hold(sleep(ms, undefined, { signal }))
    if (!probe) return
    const limited = AbortSignal.any([signal, AbortSignal.timeout(PROBE_TIMEOUT_MS)])
    const failure = probeModel(this.#providers.root, route, limited, usage => this.#agent.meter.spend(usage))
    streak.probed(!(await this.#hold(failure)))
  }

  /** Tells of a change of model. */
  #use(route: ModelRoute, own: ModelRoute): ModelRoute {
    const { root, availability } = this.#providers
    const model = nameOfRoute(route)
    const fallback = isSameRoute(route, own) ? undefined : model
    if (fallback === this.fallback) return route
    this.fallback = fallback
    announce(root, this.#agent.id, { type: 'model', model, fallback: fallback !== undefined })
    const { kind, until = 0, what = nameOfRoute(own) } = availability.setback(own) ?? {}
    if (!fallback) this.#notice(`trying ${model} again`)
    else if (kind === 'quota') this.#notice(`using ${model} while ${describeQuota(until, what)}`)
    else this.#notice(`using ${model} in place of ${what}`)
    return route
  }

  #notice(text: string): void {
    this.#agent.observer()?.notice(text, true)
  }

  #hold<T>(wait: Promise<T>, until?: number): Promise<T> {
    this.held = { until }
    return wait.finally(() => (this.held = undefined))
  }
}
