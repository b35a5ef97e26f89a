import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { type AgentHooks, hookAgents } from '@rondo/dsh-host/agent-hooks'
import { rerouteRequests } from '@rondo/dsh-host/reroute'
import { reviewSteps } from '@rondo/dsh-host/steps'
import { isQueued } from '@rondo/dsh-host/server/queue'
import { Attempts, type Providers, type WaitObserver } from './attempts.ts'
import { Availability } from './availability.ts'
import { Meter, type Payer } from './meter.ts'
import { Repetitions } from './repetition.ts'
import type { Throttle } from './throttle.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    /** Hosts that are given the same map share each provider's rate limit. */
    providerThrottles: Map<string, Throttle>
  }
}

/** An agent may be under several watches. All hear `spend` and `tool`. The one that began last has the waiting. */
export interface AgentObserver extends Payer, WaitObserver {
  /** Tools that neither the agent nor its descendants may call. dsh does not pass a restriction down. */
  readonly withheld?: readonly string[]
  /** One of them is calling this tool. */
  tool?(name: string): void
  /** With this, the agent is warned when it repeats itself. If it keeps on, this is called, and must end its turn. */
  repeats?(reason: string): void
}

/** What an agent and its descendants are doing. */
export interface AgentActivity {
  activeAt: number
  /** A tool that is running. */
  tool: string | undefined
  /** Whether a request is being held back, here or in its server's queue. */
  waiting: boolean
  /** When the quota that it waits for resets, in milliseconds since 1970. */
  waitsUntil?: number
  /** The fallback model in use. */
  fallback?: string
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
interface Host extends Providers {
  agents: Map<string, WatchedAgent>
  unhook?: () => void
}

const hosts = new WeakMap<Context, Host>()

/**
 * Watches an agent and every agent that it starts: reports their tokens, and takes over waiting for their provider,
 * which dsh's adapters give up within seconds.
 */
export function watchAgent(watched: Agent, observer: AgentObserver): AgentWatch {
  const [id, root] = [watched.id, watched.ctx.root]
  const host: Host = hosts.get(root) ?? {
    root,
    agents: new Map(),
    throttles: root.get('providerThrottles') ?? new Map<string, Throttle>(),
    availability: new Availability(),
  }
  hosts.set(root, host)
  const watch: Watch = { observer, activeAt: Date.now(), agents: new Set() }
  const agent = host.agents.get(id) ?? new WatchedAgent(host, id)
  agent.isOwn = true
  agent.join(watch)
  const unguard = observer.repeats ? guardRepetition(watched, observer) : undefined
  return {
    activity() {
      const agents = [...watch.agents]
      const tool = agents.findLast(each => each.tool)?.tool
      const waiting = agents.some(({ id, attempts, meter }) => attempts.held ?? (meter.waiting || isQueued(root, id)))
      const waitsUntil = agents.map(({ attempts }) => attempts.held?.until).find(Boolean)
      const fallback = agents.map(({ attempts }) => attempts.fallback).find(Boolean)
      return {
        activeAt: watch.activeAt,
        tool,
        waiting,
        ...(waitsUntil && { waitsUntil }),
        ...(fallback && { fallback }),
      }
    },
    stop() {
      unguard?.()
      watch.agents.forEach(each => each.leave(watch))
    },
  }
}

function guardRepetition(agent: Agent, observer: AgentObserver): () => void {
  const repetitions = new Repetitions()
  return reviewSteps(agent, calls => {
    const found = repetitions.hear(calls)
    if (found?.kind === 'end') observer.repeats?.(found.reason)
    return found?.kind === 'warn' ? found.text : undefined
  })
}

/** The meter of an agent that is watched. */
export const meterOf = ({ id, ctx }: Agent): Meter | undefined => hosts.get(ctx.root)?.agents.get(id)?.meter

function hook({ root, agents }: Host): () => void {
  const stops = [rerouteRequests(root, id => agents.get(id)?.attempts), hookAgents(root, agents)]
  return () => stops.forEach(stop => stop())
}

class WatchedAgent implements AgentHooks {
  readonly step = { running: 0 }
  readonly meter: Meter = new Meter(usage => {
    const { fallback } = this.attempts
    return fallback ? { ...usage, fallbacks: [fallback] } : usage
  })
  readonly attempts: Attempts
  tool: string | undefined
  isOwn = false
  readonly #host: Host
  readonly id: string
  /** In the order in which they began. */
  #watches: Watch[] = []

  constructor(host: Host, id: string) {
    this.#host = host
    this.id = id
    this.attempts = new Attempts(host, { id, meter: this.meter, observer: () => this.#watches.at(-1)?.observer })
    if (host.agents.size === 0) host.unhook = hook(host)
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
    this.#host.agents.delete(this.id)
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

  readonly beforeAttempt: AgentHooks['beforeAttempt'] = (route, signal) => this.attempts.begin(route, signal)
  readonly attemptFailed: AgentHooks['attemptFailed'] = (failure, signal) => this.attempts.failed(failure, signal)

  requestEnded(answered: boolean): void {
    this.attempts.end(answered)
  }
}
