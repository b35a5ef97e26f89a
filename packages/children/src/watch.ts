import { setTimeout as sleep } from 'node:timers/promises'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { LlmFailure } from '@deepseek-ai/dsh-llm'
import { type AgentHooks, hookAgents, type Recovery } from '@rondo/dsh-host/agent-hooks'
import { describeFailure } from '@rondo/dsh-host/model-failure'
import { type ModelRoute, probeModel } from '@rondo/dsh-host/models'
import { oneLine } from '@rondo/workflow'
import { reclassify } from './failure-codes.ts'
import { Meter, type Payer } from './meter.ts'
import { FailureStreak } from './retry.ts'
import { type Release, Throttle } from './throttle.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    /** Hosts that are given the same map share each provider's rate limit. */
    providerThrottles: Map<string, Throttle>
  }
}

const PROBE_TIMEOUT_MS = 30_000

/** An agent may be under several watches. All hear `spend` and `tool`. The one that began last has the waiting. */
export interface AgentObserver extends Payer {
  /** How long one request may keep failing. */
  readonly outageWaitMs: number
  /** Tools that neither the agent nor its descendants may call. dsh does not pass a restriction down. */
  readonly withheld?: readonly string[]
  /** One of them is calling this tool. */
  tool?(name: string): void
  notice(text: string, waiting?: boolean): void
  outage(reason: string): void
}

/** What an agent and its descendants are doing. */
export interface AgentActivity {
  activeAt: number
  /** A tool that is running. */
  tool: string | undefined
  /** Whether a request is being held back. */
  waiting: boolean
}

export interface AgentWatch {
  activity(): AgentActivity
  stop(): void
}

interface Watch {
  observer: AgentObserver
  activeAt: number
  agents: Set<WatchedAgent>
}

/** One set of listeners serves a host, while any agent is watched. They sit on the root: runs outlive plugins. */
interface Host {
  root: Context
  agents: Map<string, WatchedAgent>
  throttles: Map<string, Throttle>
  unhook?: () => void
}

const hosts = new WeakMap<Context, Host>()

/**
 * Watches an agent and every agent that it starts: reports their tokens, and takes over waiting for their provider,
 * which dsh's adapters give up within seconds.
 */
export function watchAgent({ id, ctx: { root } }: Agent, observer: AgentObserver): AgentWatch {
  const host: Host = hosts.get(root) ?? {
    root,
    agents: new Map(),
    throttles: root.get('providerThrottles') ?? new Map<string, Throttle>(),
  }
  hosts.set(root, host)
  const watch: Watch = { observer, activeAt: Date.now(), agents: new Set() }
  const agent = host.agents.get(id) ?? new WatchedAgent(host, id)
  agent.join(watch)
  return {
    activity() {
      const agents = [...watch.agents]
      const tool = agents.findLast(each => each.tool)?.tool
      return { activeAt: watch.activeAt, tool, waiting: agents.some(each => each.waiting || each.meter.waiting) }
    },
    stop: () => watch.agents.forEach(each => each.leave(watch)),
  }
}

class WatchedAgent implements AgentHooks {
  readonly step = { running: 0 }
  readonly meter = new Meter()
  tool: string | undefined
  waiting = false
  readonly #host: Host
  readonly #id: string
  /** In the order in which they began. */
  #watches: Watch[] = []
  #attempt?: { route: ModelRoute; throttle: Throttle; release: Release }
  #streak?: FailureStreak

  constructor(host: Host, id: string) {
    this.#host = host
    this.#id = id
    if (host.agents.size === 0) host.unhook = hookAgents(host.root, host.agents)
    host.agents.set(id, this)
  }

  join(watch: Watch): void {
    this.#watches = [...this.#watches, watch]
    watch.agents.add(this)
    this.meter.join(watch.observer)
  }

  leave(watch: Watch): void {
    this.#watches = this.#watches.filter(other => other !== watch)
    watch.agents.delete(this)
    this.meter.leave(watch.observer)
    if (this.#watches.length > 0) return
    this.requestEnded(false)
    this.#host.agents.delete(this.#id)
    if (this.#host.agents.size === 0) this.#host.unhook?.()
  }

  childStarted(id: string): void {
    const child = new WatchedAgent(this.#host, id)
    for (const watch of this.#watches) child.join(watch)
  }

  disposed(): void {
    for (const watch of this.#watches) this.leave(watch)
  }

  active(at: number): void {
    for (const watch of this.#watches) watch.activeAt = at
  }

  toolCalled(name: string): void {
    for (const { observer } of this.#watches) observer.tool?.(name)
  }

  working(on: string | undefined): void {
    this.tool = on
  }

  refusal(tool: string): string | undefined {
    const withheld = this.#watches.some(({ observer }) => observer.withheld?.includes(tool))
    return withheld ? `${tool} is not available to agents that work for a workflow.` : undefined
  }

  async beforeAttempt(route: ModelRoute, signal: AbortSignal): Promise<void> {
    const throttle = this.#host.throttles.get(route.provider) ?? new Throttle()
    this.#host.throttles.set(route.provider, throttle)
    this.#attempt?.release('other')
    const release = await this.#wait(throttle.acquire(signal))
    // It may have been stopped or left meanwhile, and then nothing else would give the place back.
    if (signal.aborted || this.#watches.length === 0) release('other')
    else this.#attempt = { route, throttle, release }
  }

  async attemptFailed(reported: LlmFailure, signal: AbortSignal): Promise<Recovery> {
    const observer = this.#watches.at(-1)?.observer
    if (!this.#attempt || !observer) return 'pass'
    const { route, throttle, release } = this.#attempt
    const failure = reclassify(reported)
    release(failure.code === 'RATE_LIMIT' ? 'rate-limited' : 'other')
    const streak = (this.#streak ??= new FailureStreak(observer.outageWaitMs))
    const decision = streak.decide(failure, throttle.successes)

    const what = `${route.provider}/${route.model}: ${oneLine(describeFailure(failure), 400)}`
    if (decision.kind === 'outage') observer.outage(what)
    if (decision.kind !== 'wait') return decision.kind === 'pass' ? 'pass' : 'fail'
    observer.notice(`waiting ${(decision.ms / 1000).toFixed(1)} s for ${what}`, true)
    await this.#wait(sleep(decision.ms, undefined, { signal }))
    if (decision.probe) {
      const limited = AbortSignal.any([signal, AbortSignal.timeout(PROBE_TIMEOUT_MS)])
      streak.probed(!(await this.#wait(probeModel(this.#host.root, route, limited, usage => this.meter.spend(usage)))))
    }
    return 'retry'
  }

  requestEnded(answered: boolean): void {
    this.#attempt?.release(answered ? 'ok' : 'other')
    this.#attempt = this.#streak = undefined
  }

  #wait<T>(wait: Promise<T>): Promise<T> {
    this.waiting = true
    return wait.finally(() => (this.waiting = false))
  }
}
