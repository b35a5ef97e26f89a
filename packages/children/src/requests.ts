import { setTimeout as sleep } from 'node:timers/promises'
import type { Agent, RequestErrorAction } from '@deepseek-ai/dsh-agent'
import {
  createUserMessage,
  type LlmCallConfig,
  type LlmFailure,
  type StreamChunk,
  type TokenUsage,
} from '@deepseek-ai/dsh-llm'
import { oneLine, totalTokens, type Usage } from '@rondo/workflow'
import { reclassify } from './failure-codes.ts'
import { priced } from './prices.ts'
import { describeFailure } from '@rondo/dsh-host/model-failure'
import { FailureStreak } from './retry-policy.ts'
import type { Release, Throttle } from './throttle.ts'

const PROBE_TIMEOUT_MS = 30_000
const PROBE_MAX_TOKENS = 16

export interface RequestObserver {
  /** How long one request may keep failing. */
  readonly outageWaitMs: number
  spend(usage: Usage): void
  notice(text: string): void
  outage(reason: string): void
}

interface Attempt {
  config: LlmCallConfig
  throttle: Throttle
  release: Release
  /** What the provider says that it has used. dsh records that only with an answer. */
  used?: TokenUsage
}

interface Failed {
  agent: Agent
  failure: LlmFailure
  signal: AbortSignal
}

/** The model requests of one agent, which come one at a time: each takes a place, and is waited out when it fails. */
export class Requests {
  /** Whether the agent is silent because we hold it back. */
  held = false
  #attempt?: Attempt
  #streak?: FailureStreak
  #compactionFailure?: LlmFailure
  readonly #observer: RequestObserver

  constructor(observer: RequestObserver) {
    this.#observer = observer
  }

  async admit(config: LlmCallConfig, throttle: Throttle, signal: AbortSignal): Promise<void> {
    this.#attempt?.release('other')
    const release = await this.#hold(throttle.acquire(signal))
    // It may have been stopped between getting the place and hearing so, and then nothing else would give it back.
    if (signal.aborted) release('other')
    else this.#attempt = { config, throttle, release }
  }

  /** The step's request is over, one way or another. */
  end(result: 'ok' | 'other'): void {
    this.#attempt?.release(result)
    this.#attempt = this.#streak = undefined
  }

  hear(chunk: StreamChunk): void {
    if (chunk.type === 'usage' && this.#attempt) this.#attempt.used = chunk.usage
  }

  /** Passes on the stream of a request that compacts the agent's conversation. dsh only logs that it failed. */
  async *compacting(stream: AsyncIterable<StreamChunk>): AsyncIterable<StreamChunk> {
    for await (const chunk of stream) {
      if (chunk.type === 'finish' && chunk.reason.kind === 'error') this.#compactionFailure = chunk.reason.failure
      yield chunk
    }
  }

  async recover(failed: Failed, next: () => Promise<RequestErrorAction>): Promise<RequestErrorAction> {
    const attempt = this.#attempt
    if (!attempt || failed.signal.aborted) return next()
    const usage = attempt.used && priced(attempt.used, attempt.config)
    if (usage && totalTokens(usage) > 0) this.#observer.spend(usage)
    this.#takeCompactionFailure()
    return this.#waitOut(attempt, failed, async () => {
      const action = await next()
      const failure = this.#takeCompactionFailure()
      // A conversation that overflowed is not at fault if the provider was not there to compact it.
      if (action || !failure) return action
      return this.#waitOut(attempt, { ...failed, failure }, () => Promise.resolve(undefined))
    })
  }

  #takeCompactionFailure(): LlmFailure | undefined {
    const failure = this.#compactionFailure
    this.#compactionFailure = undefined
    return failure
  }

  async #waitOut(
    { config, throttle, release }: Attempt,
    { agent, failure: reported, signal }: Failed,
    next: () => Promise<RequestErrorAction>,
  ): Promise<RequestErrorAction> {
    const failure = reclassify(reported)
    release(failure.code === 'RATE_LIMIT' ? 'rate-limited' : 'other')
    const streak = (this.#streak ??= new FailureStreak(this.#observer.outageWaitMs))
    const decision = streak.decide(failure, throttle.successes)

    const what = `${config.provider}/${config.model}: ${oneLine(describeFailure(failure), 400)}`
    if (decision.kind === 'pass') return next()
    if (decision.kind === 'outage') this.#observer.outage(what)
    if (decision.kind !== 'wait') return undefined

    this.#observer.notice(`waiting ${(decision.ms / 1000).toFixed(1)} s for ${what}`)
    await this.#hold(sleep(decision.ms, undefined, { signal }))
    if (decision.probe) streak.probed(await this.#hold(this.#probe(agent, config, signal)))
    return { kind: 'retry' }
  }

  async #probe(agent: Agent, { provider, model }: LlmCallConfig, cancel: AbortSignal): Promise<boolean> {
    const signal = AbortSignal.any([cancel, AbortSignal.timeout(PROBE_TIMEOUT_MS)])
    const messages = [createUserMessage({ content: [{ type: 'text', text: 'Say OK.' }], source: { kind: 'user' } })]
    let passed = false
    const stream = agent.ctx.get('llm')?.stream({ provider, model, messages, maxTokens: PROBE_MAX_TOKENS, signal })
    for await (const chunk of stream ?? []) {
      if (chunk.type === 'usage') this.#observer.spend(priced(chunk.usage, { provider, model }))
      if (chunk.type === 'finish') passed = chunk.reason.kind !== 'error' && chunk.reason.kind !== 'aborted'
    }
    return passed
  }

  async #hold<T>(wait: Promise<T>): Promise<T> {
    this.held = true
    try {
      return await wait
    } finally {
      this.held = false
    }
  }
}
