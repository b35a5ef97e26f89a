import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-compaction'
import type { SessionEvent } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-tools'
import { priced } from './prices.ts'
import { type RequestObserver, Requests } from './requests.ts'
import { Throttle } from './throttle.ts'

export interface AgentObserver extends RequestObserver {
  /** Tools that neither the agent nor its descendants may call. dsh does not pass a restriction down. */
  readonly withheld?: ReadonlySet<string>
  /** One of them is calling this tool. */
  tool?(name: string): void
}

/** What an agent and its descendants are doing. */
export interface AgentActivity {
  activeAt: number
  /** The tool that was called last, while any is running. */
  tool: string | undefined
  /** Whether a request is being held back. */
  waiting: boolean
}

export interface AgentWatch {
  /** Whether, since the last call, nothing has happened and nothing was being waited for but a model's answer. */
  wasSilent(): boolean
  activity(): AgentActivity
  stop(): void
}

/** An agent and its descendants. */
interface Family {
  observer: AgentObserver
  active: boolean
  activeAt: number
  tool?: string
  members: Map<string, Member>
  stopped?: true
}

interface Member {
  family: Family
  requests: Requests
  /** Tool calls and compactions under way. An approval is waited for inside its tool call. */
  working: number
}

/**
 * Watches an agent and every agent that it starts: reports their tokens, and takes over waiting for their provider,
 * which dsh's adapters give up within seconds.
 */
export function watchAgent(agent: Agent, observer: AgentObserver): AgentWatch {
  const { root } = agent.ctx
  let watcher = watchers.get(root)
  if (!watcher) watchers.set(root, (watcher = new Watcher(root)))
  return watcher.watch(agent.id, observer)
}

const watchers = new WeakMap<Context, Watcher>()

/** One set of listeners for a host, however many agents are watched. They sit on the root: runs outlive plugins. */
class Watcher {
  readonly #members = new Map<string, Member>()
  readonly #throttles = new Map<string, Throttle>()
  readonly #root: Context
  #listeners: (() => unknown)[] = []

  constructor(root: Context) {
    this.#root = root
  }

  watch(id: string, observer: AgentObserver): AgentWatch {
    if (this.#members.size === 0) this.#listeners = this.#listen()
    // A watched agent's own workflow watches the children again. Both watches then hear what those spend.
    const outer = this.#members.get(id)?.family
    outer?.members.delete(id)
    const family: Family = {
      observer: outer ? nest(observer, outer.observer) : observer,
      active: true,
      activeAt: Date.now(),
      members: new Map(),
    }
    this.#join(id, family)
    return {
      wasSilent() {
        const silent = !family.active && [...family.members.values()].every(m => m.working === 0 && !m.requests.held)
        family.active = false
        return silent
      },
      activity() {
        const members = [...family.members.values()]
        const tool = members.some(member => member.working > 0) ? family.tool : undefined
        return { activeAt: family.activeAt, tool, waiting: members.some(member => member.requests.held) }
      },
      stop: () => {
        family.stopped = true
        // Those who live on go back to the watch that had them, and the rest leave it when they are disposed of.
        for (const [member, { requests }] of family.members) {
          requests.end('other')
          if (outer && !outer.stopped) this.#join(member, outer)
          else this.#leave(member)
        }
        family.members.clear()
      },
    }
  }

  #join(id: string, family: Family): void {
    const member = { family, requests: new Requests(family.observer), working: 0 }
    family.members.set(id, member)
    this.#members.set(id, member)
  }

  #leave(id: string): void {
    const member = this.#members.get(id)
    if (!member) return
    member.requests.end('other')
    member.family.members.delete(id)
    this.#members.delete(id)
    if (this.#members.size === 0) for (const dispose of this.#listeners.splice(0)) dispose()
  }

  #listen(): (() => unknown)[] {
    const root = this.#root
    const first = { prepend: true }
    return [
      root.on('session/created', ({ id, header }) => {
        const parent = header.parentSession && this.#members.get(header.parentSession)
        if (parent) this.#join(id, parent.family)
      }),
      root.on('session/disposed', ({ id }) => {
        this.#leave(id)
      }),
      root.on('session/event', ({ id }, event) => {
        const member = this.#members.get(id)
        if (member) observe(member, event)
      }),
      root.on(
        'agent/request',
        async ({ agent, signal }, next) => {
          const config = await next()
          await this.#members.get(agent.id)?.requests.admit(config, this.#throttle(config.provider), signal)
          return config
        },
        first,
      ),
      root.on(
        'agent/request-error',
        (request, next) => this.#members.get(request.agent.id)?.requests.recover(request, next) ?? next(),
        first,
      ),
      root.on('llm/stream', ({ purpose, sessionId = '' }, next) => {
        const member = purpose === 'compaction' && this.#members.get(sessionId)
        return member ? member.requests.compacting(next()) : next()
      }),
      root.on('tools/pre-execute', async ({ agent, name }, next) => {
        if (!agent || !this.#members.get(agent.id)?.family.observer.withheld?.has(name)) return next()
        return { kind: 'deny', reason: `${name} is not available to agents that work for a workflow.` }
      }),
    ]
  }

  #throttle(provider: string): Throttle {
    let throttle = this.#throttles.get(provider)
    if (!throttle) this.#throttles.set(provider, (throttle = new Throttle()))
    return throttle
  }
}

function observe(member: Member, event: SessionEvent): void {
  member.family.active = true
  member.family.activeAt = event.time
  switch (event.type) {
    case 'assistant/chunk':
      member.requests.hear(event.data.chunk)
      break
    case 'assistant/message':
      member.requests.end(event.data.interrupted ? 'other' : 'ok')
      if (event.data.usage) member.family.observer.spend(priced(event.data.usage, event.data.message.source))
      break
    case 'compaction/summary':
      if (event.data.usage) member.family.observer.spend(priced(event.data.usage, event.data))
      break
    case 'tool/call':
      member.family.tool = event.data.name
      member.family.observer.tool?.(event.data.name)
      member.working++
      break
    case 'compaction/start':
      member.family.tool = 'compaction'
      member.working++
      break
    case 'tool/result':
    case 'compaction/end':
      // Pruning rewrites old results, which appends a result without a call.
      member.working = Math.max(0, member.working - 1)
      break
    case 'step/end':
      member.working = 0
      member.requests.end('other')
      break
    default:
  }
}

function nest(inner: AgentObserver, outer: AgentObserver): AgentObserver {
  return {
    outageWaitMs: inner.outageWaitMs,
    withheld: new Set([...(inner.withheld ?? []), ...(outer.withheld ?? [])]),
    notice: text => inner.notice(text),
    outage: reason => inner.outage(reason),
    spend(usage) {
      inner.spend(usage)
      outer.spend(usage)
    },
  }
}
