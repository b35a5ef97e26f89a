import { setTimeout as sleep } from 'node:timers/promises'
import { Budget, type BudgetOptions, type OpenAccount } from '@rondo/children'
import {
  addUsage,
  budgetFields,
  type CallKey,
  count,
  describeUsage,
  digits,
  duration,
  type JournalRecord,
  type Moment,
  NO_USAGE,
  scaleUsage,
  totalTokens,
  UNMETERED,
  type Usage,
  type WorkflowStartRequest,
} from '@rondo/workflow'
import type { EngineConfig } from './config.ts'

/** Fewer calls than this are no fan-out worth a notice. */
const FAN_OUT = 10

export interface ScriptBudgetOptions extends BudgetOptions, Pick<WorkflowStartRequest, 'confirm'> {
  config: EngineConfig
  /** Whether the children's provider is known not to report all that they spend. */
  unmetered: boolean
  notice: (text: string) => void
  record: (record: JournalRecord) => void
}

/** The budget of a script's run. It also journals what calls spend, and projects what the queue will. */
export class ScriptBudget extends Budget {
  /** The children that wait for a slot. */
  queued = 0
  readonly #queuedByModel = new Map<string, number>()
  #everQueued = 0
  /** The finished children that projections go by. */
  #sample = { children: 0, usage: NO_USAGE }
  /** What each call at work has spent. */
  readonly #atWork = new Map<OpenAccount, Usage>()
  /** `#everQueued` at the last forecast, and whether that could name tokens. */
  #announced = { calls: 0, projected: false }
  #askAbove: number
  #asking?: AbortController
  readonly #options: ScriptBudgetOptions

  constructor(options: ScriptBudgetOptions) {
    super(options)
    this.#options = options
    // Whoever set a budget has already said how much may be spent.
    this.#askAbove = (options.limit === null && options.confirm && options.config.confirmAboveTokens) || Infinity
  }

  moment(): Moment {
    return { at: Date.now(), spent: totalTokens(this.usage), budget: budgetFields(this.limit).budget }
  }

  /** Opens the account of a call. Each request is journaled as it ends, and synced with the next outcome. */
  openCall(key: CallKey | undefined, stop: () => void): OpenAccount {
    const account = this.open(stop)
    return {
      ...account,
      spend: usage => {
        this.#options.record({ type: 'usage', key, usage })
        this.#atWork.set(account, addUsage(this.#atWork.get(account) ?? NO_USAGE, usage))
        account.spend(usage)
      },
      close: () => {
        this.#atWork.delete(account)
        account.close()
      },
    }
  }

  override sample(usage: Usage | undefined): void {
    if (!usage || totalTokens(usage) === 0) return
    super.sample(usage)
    this.#sample = { children: this.#sample.children + 1, usage: addUsage(this.#sample.usage, usage) }
  }

  countQueued(model: string | undefined, change: 1 | -1): void {
    this.queued += change
    if (change > 0) this.#everQueued++
    if (model) this.#queuedByModel.set(model, (this.#queuedByModel.get(model) ?? 0) + change)
  }

  override admits(running: number): boolean {
    if (this.#options.unmetered) this.refuseUnmetered()
    return !this.#asking && super.admits(running)
  }

  /** Children spend tokens that are not reported. A run with a budget stops, since that would limit nothing. */
  refuseUnmetered(): void {
    if (this.limit !== null) this.stop({ code: 'BUDGET_EXHAUSTED', message: UNMETERED })
  }

  /**
   * Says what the rest will cost when that is news, and asks a person when it is more than was agreed. It then gives
   * a promise, and admits no child until that settles.
   */
  forecast(running: number): Promise<void> | undefined {
    const { queued } = this
    if (queued === 0 || this.#asking) return
    const projected = this.#sample.children > 0
    const grown = this.#everQueued - this.#announced.calls >= Math.max(FAN_OUT, this.#announced.calls / 2)
    const news = queued >= FAN_OUT && (grown || projected !== this.#announced.projected)
    if (!news && this.#askAbove === Infinity) return
    const rest = this.#project(queued + running)
    const total = totalTokens(this.usage) + totalTokens(rest)
    const ask = total > this.#askAbove
    if (!news && !ask) return

    const models = [...this.#queuedByModel].filter(([, n]) => n > 0).map(([model]) => model)
    if (!projected && models.length === 0) return
    const agents = `${count(queued, 'agent')} to start${models.length > 0 ? ` on ${models.join(', ')}` : ''}`
    const cost = projected
      ? `about ${describeUsage(rest)} more, going by ${count(this.#sample.children, 'finished agent')}`
      : 'none has finished yet to project tokens from'
    const forecast = `${agents}${running > 0 ? `, and ${digits(running)} at work` : ''}: ${cost}.`
    this.#announced = { calls: this.#everQueued, projected }
    if (ask) return this.#ask(forecast, total)
    this.#options.notice(forecast)
  }

  override close(): void {
    super.close()
    this.#asking?.abort()
  }

  async #ask(forecast: string, total: number): Promise<void> {
    const asking = (this.#asking = new AbortController())
    const { confirm, config, notice } = this.#options
    const silence = `With no answer in ${duration(config.confirmWaitMs)}, it goes on.`
    const question = `${forecast} The run has spent ${describeUsage(this.usage)} so far. ${silence} Go on?`
    const agreed = await Promise.race([
      (async () => confirm?.(question, asking.signal))(),
      sleep(config.confirmWaitMs, undefined, { signal: asking.signal }),
    ]).catch(() => false)
    if (asking.signal.aborted) return
    asking.abort()
    this.#asking = undefined
    this.#askAbove = agreed === undefined ? Infinity : 2 * total
    if (agreed === undefined) notice(`${forecast} Nobody answered whether to go on, so the run does.`)
    if (agreed === false) this.stop({ code: 'BUDGET_EXHAUSTED', message: `The spending was not approved. ${forecast}` })
  }

  /** What this many unfinished children have yet to spend, those at work among them. */
  #project(children: number): Usage {
    const { usage, children: finished } = this.#sample
    if (finished === 0) return NO_USAGE
    const each = totalTokens(usage) / finished
    const spent = [...this.#atWork.values()].map(totalTokens)
    // The cheapest children finish first, so one that has already cost more than they did raises the mean.
    const dearer = spent.filter(tokens => tokens > each)
    const mean = dearer.reduce((sum, tokens) => sum + tokens, totalTokens(usage)) / (finished + dearer.length)
    const rest = spent.reduce((sum, tokens) => sum - Math.min(tokens, mean), children * mean)
    return scaleUsage(usage, Math.max(0, rest) / totalTokens(usage))
  }
}
