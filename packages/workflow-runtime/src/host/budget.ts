import { setTimeout as sleep } from 'node:timers/promises'
import {
  addUsage,
  count,
  describeBudgetSpent,
  describeUsage,
  type Moment,
  NO_USAGE,
  totalTokens,
  UNMETERED,
  type Usage,
  type WorkflowStartRequest,
} from '@rondo/workflow'
import type { EngineConfig } from './config.ts'

/** Fewer calls than this are no fan-out worth a notice. */
const FAN_OUT = 10

export interface BudgetOptions extends Pick<WorkflowStartRequest, 'confirm'> {
  config: EngineConfig
  /** In tokens. Null for none. */
  limit: number | null
  /** Spent before this resume. */
  usage: Usage
  /** Whether the children's provider is known not to report all that they spend. */
  unmetered: boolean
  notice: (text: string) => void
  /** No child may start any more. */
  exhausted: (message: string) => void
}

/** Counts what a run spends, projects what it will, and decides whether another child may start. */
export class Budget {
  usage: Usage
  /** The children that wait for a slot. */
  queued = 0
  readonly #queuedByModel = new Map<string, number>()
  #everQueued = 0
  /** The finished children that projections go by. */
  #sample = { children: 0, usage: NO_USAGE }
  /** `#everQueued` at the last forecast, and whether that could name tokens. */
  #announced = { calls: 0, projected: false }
  #askAbove: number
  #asking?: AbortController
  readonly #options: BudgetOptions

  constructor(options: BudgetOptions) {
    this.#options = options
    this.usage = options.usage
    // Whoever set a budget has already said how much may be spent.
    this.#askAbove = (options.limit === null && options.confirm && options.config.confirmAboveTokens) || Infinity
  }

  get #spent(): number {
    return totalTokens(this.usage)
  }

  moment(): Moment {
    return { at: Date.now(), spent: this.#spent, budget: this.#options.limit }
  }

  spend(usage: Usage): void {
    this.usage = addUsage(this.usage, usage)
  }

  /** Gives a child's own meter: it takes what each request cost, and gives false once that child must be stopped. */
  meter(): (usage: Usage) => boolean {
    let grace = this.#options.config.budgetGraceTokens
    return usage => {
      if (this.#spent >= (this.#options.limit ?? Infinity)) grace -= totalTokens(usage)
      this.spend(usage)
      return grace >= 0
    }
  }

  /** Notes what a finished child cost, whether it ran or was replayed. */
  sample(usage: Usage | undefined): void {
    if (!usage || totalTokens(usage) === 0) return
    this.#sample = { children: this.#sample.children + 1, usage: addUsage(this.#sample.usage, usage) }
  }

  countQueued(model: string | undefined, change: 1 | -1): void {
    this.queued += change
    if (change > 0) this.#everQueued++
    if (model) this.#queuedByModel.set(model, (this.#queuedByModel.get(model) ?? 0) + change)
  }

  /** Whether a child may start now. If none ever may, `exhausted` is called. */
  admits(running: number): boolean {
    const { limit, unmetered } = this.#options
    if (this.#asking) return false
    if (limit === null) return true
    if (unmetered) this.refuseUnmetered()
    else if (this.#spent >= limit) this.exhaust()
    // Those at work may well use up the rest, so it waits to see.
    return !unmetered && this.#spent + totalTokens(this.#project(running)) < limit
  }

  /** Children spend tokens that are not reported. A run with a budget stops, since that would limit nothing. */
  refuseUnmetered(): void {
    if (this.#options.limit !== null) this.#options.exhausted(UNMETERED)
  }

  exhaust(): void {
    this.#options.exhausted(describeBudgetSpent(this.#options.limit ?? 0, this.usage))
  }

  /**
   * Says what the queue will cost when that is news, and asks a person when it is more than was agreed. It then gives
   * a promise, and admits no child until that settles.
   */
  forecast(running: number): Promise<void> | undefined {
    const { queued } = this
    if (queued === 0 || this.#asking) return
    const projected = this.#sample.children > 0
    const total = this.#spent + totalTokens(this.#project(queued + running))
    const grown = this.#everQueued - this.#announced.calls >= Math.max(FAN_OUT, this.#announced.calls / 2)
    const news = queued >= FAN_OUT && (grown || projected !== this.#announced.projected)
    const ask = total > this.#askAbove
    if (!news && !ask) return

    const models = [...this.#queuedByModel].filter(([, n]) => n > 0).map(([model]) => model)
    if (!projected && models.length === 0) return
    const cost = projected
      ? `about ${describeUsage(this.#project(queued))}, going by ${count(this.#sample.children, 'finished agent')}`
      : 'none has finished yet to project tokens from'
    const forecast = `${count(queued, 'agent')} to start${models.length > 0 ? ` on ${models.join(', ')}` : ''}: ${cost}.`
    this.#announced = { calls: this.#everQueued, projected }
    if (ask) return this.#ask(forecast, total)
    this.#options.notice(forecast)
  }

  close(): void {
    this.#asking?.abort()
  }

  async #ask(forecast: string, total: number): Promise<void> {
    const asking = (this.#asking = new AbortController())
    const question = `${forecast} The run has spent ${describeUsage(this.usage)} so far. Go on?`
    const { confirm, config, notice, exhausted } = this.#options
    const agreed = await Promise.race([
      (async () => confirm?.(question, asking.signal))(),
      sleep(config.confirmWaitMs, undefined, { signal: asking.signal }),
    ]).catch(() => false)
    if (asking.signal.aborted) return
    asking.abort()
    this.#asking = undefined
    this.#askAbove = agreed === undefined ? Infinity : 2 * total
    if (agreed === undefined) notice(`${forecast} Nobody answered whether to go on, so the run does.`)
    if (agreed === false) exhausted(`The spending was not approved. ${forecast}`)
  }

  #project(children: number): Usage {
    const { usage, children: sampled } = this.#sample
    if (sampled === 0) return NO_USAGE
    const scaled = Object.entries(usage).map(([name, amount]) => [name, (amount * children) / sampled])
    return Object.fromEntries(scaled) as Usage
  }
}
