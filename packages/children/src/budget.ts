// A run's budget and deadline, for every kind of run.
//
// A request is sent only when what has been spent, what is set aside for the requests in flight and what it may cost
// itself are within the limit together. Its prompt can be bounded by its size. Its answer cannot be foreseen, so the
// provider is told to stop it at the room that it was given. One request at a time goes without that cap, so that an
// agent which works alone is never cut off, and that request is all by which a run can pass its limit.
import {
  type Account,
  addUsage,
  type BudgetLimit,
  describeBudget,
  describeUsage,
  type ModelRequest,
  type Refusal,
  type Reservation,
  totalTokens,
  type Usage,
} from '@rondo/workflow'
import { RequestSizes, type Size } from './request-sizes.ts'

/** An answer may have this part of what is free for each slot, so that a large budget caps none. */
const SHARE = 1 / 4
/** Until one has finished, an agent is expected to need this many times what it has spent. */
const STILL_TO_COME = 4
/** What an agent whose requests cannot be held back is taken to cost, until one has finished. */
const UNGATED_GUESS = { tokens: 250_000, usd: 1 }
/** Timers stand still while a machine sleeps, so the clock is read this often. */
export const CLOCK_MS = 10_000

export interface BudgetOptions {
  limit: BudgetLimit | null
  /** In milliseconds since 1970. */
  deadline: number | undefined
  /** Spent before this resume. */
  usage: Usage
  /** How many agents may work at once. */
  slots: number
  /** Set if the agents run elsewhere, so that their requests are heard of only afterwards. */
  ungated?: boolean
  /** The run must start nothing more, and end when its agents have. It is called once at most. */
  exhausted: (refusal: Refusal) => void
  /** The run must end now. */
  expired: (refusal: Refusal) => void
}

/** An account, as the agent's owner holds it. */
export interface OpenAccount extends Account {
  spend: (usage: Usage) => void
  /** Call it when the agent has ended. */
  close(): void
}

/** Amounts here and below are in the unit of the limit. */
interface Agent {
  /** Its place among the run's agents. The older goes first. */
  readonly order: number
  readonly stop: () => void
  /** Whether a request of its has been sent. */
  begun: boolean
  spent: number
  lastRequest: number
}

interface Waiting {
  agent: Agent
  request: ModelRequest
  answer: (answer: Reservation | Refusal) => void
}

interface Hold {
  amount: number
  /** Whether its answer may outgrow `amount`. */
  open: boolean
}

export class Budget {
  readonly limit: BudgetLimit | null
  usage: Usage
  /** The least limit that would have let a refused request go. */
  needed: number | undefined
  readonly #options: BudgetOptions
  readonly #total: number
  readonly #sizes = new RequestSizes()
  readonly #agents = new Set<Agent>()
  readonly #waiting = new Set<Waiting>()
  readonly #holds = new Set<Hold>()
  #opened = 0
  #finished = { agents: 0, sum: 0, largest: 0 }
  #stopped?: { refusal: Refusal; describe: () => string }
  #clock?: NodeJS.Timeout

  constructor(options: BudgetOptions) {
    const { limit, usage, deadline } = options
    this.#options = options
    this.limit = limit
    this.usage = usage
    this.#total = typeof limit === 'number' ? limit : (limit?.usd ?? Infinity)
    if (deadline !== undefined) this.#watchClock(deadline)
  }

  /** @param stop must stop the agent, resumably. */
  open(stop: () => void): OpenAccount {
    const agent: Agent = { order: this.#opened++, stop, begun: false, spent: 0, lastRequest: 0 }
    this.#agents.add(agent)
    return {
      deadline: this.#options.deadline,
      limited: this.limit !== null,
      reserve: (request, signal) => this.#reserve(agent, request, signal),
      refused: refusal => {
        this.stop(refusal)
        stop()
      },
      spend: usage => this.#spend(agent, usage),
      close: () => {
        this.#agents.delete(agent)
        // Its owner first notes what it cost.
        if (this.#waiting.size > 0) queueMicrotask(() => this.#serve())
      },
    }
  }

  /** Notes what a finished agent cost, whether it ran or was replayed. */
  sample(usage: Usage): void {
    const [amount, { agents, sum, largest }] = [this.#amountOf(usage), this.#finished]
    if (amount > 0) this.#finished = { agents: agents + 1, sum: sum + amount, largest: Math.max(largest, amount) }
  }

  /** Whether another agent may start beside `running` others. If none ever may, `exhausted` is called. */
  admits(running: number): boolean {
    if (this.limit === null) return true
    if (!(this.#left > 0)) this.#refuse()
    return !this.#stopped && (running === 0 || this.#canFinish(running + 1))
  }

  /**
   * Stops the run now unless its limit is at least `needed`, so that nothing is begun in vain. By default that is
   * enough for each agent's latest request once more.
   */
  require(needed?: number): void {
    const spent = this.#amountOf(this.usage)
    const likely = needed ? needed - spent : [...this.#agents].reduce((sum, { lastRequest }) => sum + lastRequest, 0)
    if (likely > this.#left) this.#refuse({ likely })
  }

  /** Stops the run. The first reason stands. */
  stop(refusal: Refusal, describe = () => refusal.message): void {
    if (this.#stopped) return
    this.#stopped = { refusal, describe }
    this.#options.exhausted(refusal)
  }

  /** Brings the figures up to date in a text that quotes why the run stopped: requests in flight have ended since. */
  restate(text: string): string {
    return this.#stopped ? text.replace(this.#stopped.refusal.message, this.#stopped.describe) : text
  }

  close(): void {
    clearTimeout(this.#clock)
  }

  get #inDollars(): boolean {
    return this.limit !== null && typeof this.limit !== 'number'
  }

  /** NaN for dollars that are not known. */
  #amountOf(usage: Usage): number {
    const tokens = totalTokens(usage)
    return this.#inDollars && tokens > 0 ? (usage.costUsd ?? NaN) : tokens
  }

  #costOf(request: ModelRequest, { promptTokens, outputTokens }: Size): number {
    return this.#inDollars ? (request.price(promptTokens, outputTokens) ?? NaN) : promptTokens + outputTokens
  }

  get #left(): number {
    return this.#total - this.#amountOf(this.usage)
  }

  #spend(agent: Agent, usage: Usage): void {
    const hadRoom = this.#left > 0
    this.usage = addUsage(this.usage, usage)
    agent.spent += agent.lastRequest = this.#amountOf(usage)
    // What was spent under a reservation needs no stopping: the next request is refused.
    if (this.#holds.size > 0 || this.#left > 0) return
    // The report that reaches the limit may be an agent's last, and its answer is paid for.
    const over = [...this.#agents].filter(other => other !== agent || !hadRoom)
    if (over.length > 0) this.#refuse()
    for (const other of over) other.stop()
  }

  /** Whether the rest is likely to see this many agents to their end. Those that have spent something are among them. */
  #canFinish(agents: number): boolean {
    const { agents: finished, sum, largest } = this.#finished
    const { ungated } = this.#options
    const guess = UNGATED_GUESS[this.#inDollars ? 'usd' : 'tokens']
    const typical = ungated ? largest || guess : sum / (finished || 1)
    const spenders = [...this.#agents].filter(({ spent }) => spent > 0)
    const rest = spenders.reduce(
      (all, { spent, lastRequest }) => all + (typical ? Math.max(typical - spent, lastRequest) : STILL_TO_COME * spent),
      0,
    )
    const each = typical || rest / (spenders.length || 1)
    return rest + Math.max(0, agents - spenders.length) * each <= this.#left
  }

  #reserve(agent: Agent, request: ModelRequest, signal: AbortSignal): ReturnType<Account['reserve']> {
    const { promise, resolve } = Promise.withResolvers<Reservation | Refusal | undefined>()
    const answer = (given?: Reservation | Refusal) => {
      this.#waiting.delete(waiting)
      signal.removeEventListener('abort', withdraw)
      resolve(given)
    }
    const withdraw = () => {
      answer()
      queueMicrotask(() => this.#serve())
    }
    const waiting: Waiting = { agent, request, answer }
    if (signal.aborted) return Promise.resolve(undefined)
    signal.addEventListener('abort', withdraw)
    this.#waiting.add(waiting)
    this.#serve()
    return promise
  }

  /** Answers the waiting requests until one has to wait on: first those of agents that have begun, oldest first. */
  #serve(): void {
    const queue = [...this.#waiting].sort(({ agent: a }, { agent: b }) => +b.begun - +a.begun || a.order - b.order)
    for (const waiting of queue) {
      // A refusal stops agents, which withdraws their requests.
      if (!this.#waiting.has(waiting)) continue
      const answer = this.#decide(waiting)
      if (!answer) return
      waiting.answer(answer)
    }
  }

  /** Undefined if the request must wait. */
  #decide({ agent, request }: Waiting): Reservation | Refusal | undefined {
    const likely = this.#costOf(request, this.#sizes.likely(request))
    if (!(likely <= this.#left)) return this.#refuse({ model: request.model, likely })
    if (!agent.begun) {
      if (this.#stopped) return this.#stopped.refusal
      const begun = [...this.#agents].filter(other => other.begun).length
      if (begun > 0 && !this.#canFinish(begun + 1)) return undefined
    }

    const holds = [...this.#holds]
    const free = holds.reduce((rest, { amount }) => rest - amount, this.#left)
    const { promptTokens, outputTokens: ample } = this.#sizes.ample(request)
    const share = (free * SHARE) / this.#options.slots / this.#costOf(request, { promptTokens: 0, outputTokens: 1 })
    const { maxOutput = Infinity, cappable } = request
    const room = Math.max(ample, Math.floor(share))
    const open = room < maxOutput && !holds.some(hold => hold.open)
    const capped = room < maxOutput && !open && cappable
    const outputTokens = capped ? room + request.beyondCap : open || maxOutput === Infinity ? room : maxOutput
    const amount = this.#costOf(request, { promptTokens, outputTokens })
    // Until one answer has shown how this provider counts, a wave that cannot go whole waits for its first request.
    const wave = this.#sizes.observed ? 1 : Math.max(1, this.#agents.size - holds.length)
    const least = this.#costOf(request, { promptTokens, outputTokens: Math.min(ample, outputTokens) })
    if (holds.length > 0 && Math.max(amount, wave * least) > free) return undefined

    const hold: Hold = { amount, open }
    this.#holds.add(hold)
    agent.begun = true
    return {
      maxOutput: capped ? room : undefined,
      release: used => {
        this.#holds.delete(hold)
        if (used) this.#sizes.observe(request, used)
        queueMicrotask(() => this.#serve())
      },
    }
  }

  /** Stops the run because the rest does not cover `next`, or anything at all, or cannot be known to. */
  #refuse(next?: { model?: string; likely: number }): Refusal {
    const budget = `The budget of ${describeBudget(this.limit ?? 0)}`
    const unpriced =
      (next?.model && Number.isNaN(next.likely) && `the price of ${next.model} is not known`) ||
      (Number.isNaN(this.#left) && 'the run has spent tokens whose price is not known')
    const size = next && describeBudget(this.#inDollars ? { usd: next.likely } : next.likely)
    const describe = (): string => {
      if (unpriced) return `${budget} cannot be kept, because ${unpriced}. Set a budget in tokens.`
      if (totalTokens(this.usage) === 0 && this.#holds.size === 0) {
        return `${budget} is too small for even one request, which needs about ${size}.`
      }
      const short = this.#left > 0 && size ? `cannot cover the next request, of about ${size}` : 'is used up'
      return `${budget} ${short}: the run has spent ${describeUsage(this.usage)}.`
    }
    const refusal: Refusal = { code: unpriced ? 'PRICE_UNKNOWN' : 'BUDGET_EXHAUSTED', message: describe() }
    if (next && !unpriced) this.needed = Math.max(this.needed ?? 0, this.#amountOf(this.usage) + next.likely)
    this.stop(refusal, describe)
    return refusal
  }

  #watchClock(deadline: number): void {
    const check = () => {
      if (Date.now() < deadline) this.#watchClock(deadline)
      else {
        const message = `The deadline has passed: it was ${new Date(deadline).toISOString().slice(0, 19)}Z.`
        this.#options.expired({ code: 'DEADLINE_REACHED', message })
      }
    }
    this.#clock = setTimeout(check, Math.min(CLOCK_MS, Math.max(0, deadline - Date.now())))
  }
}
