import { type AgentState, count, digits, oneLine, type Rejection } from '@rondo/workflow'
import { type ChildObserver, type ChildOutcome, type ChildSpec, failed } from './child-spec.ts'

const REASON_CHARS = 1000

const notBegun = (): AgentState => ({ childId: '', rejected: [], used: { turns: 0, tokens: 0, ms: 0 } })

/** How far one child has got over all its attempts. Its owner hears each change that a resume would need. */
export class Progress {
  #state: AgentState
  readonly #spec: ChildSpec
  readonly #observer: Pick<ChildObserver, 'save' | 'sync'>

  constructor(spec: ChildSpec, observer: Pick<ChildObserver, 'save' | 'sync'>) {
    this.#spec = spec
    this.#observer = observer
    this.#state = spec.resume ?? notBegun()
  }

  get state(): AgentState {
    return this.#state
  }

  /** For a child that starts afresh. It could not do its task again on what the last attempt has left it. */
  reset(): void {
    this.#state = notBegun()
  }

  /** Notes where its conversation is. Settles when that is on disk. */
  async locate(childId: string, external?: AgentState['external']): Promise<void> {
    this.#state = { ...this.#state, childId, external }
    this.#save()
    await this.#observer.sync?.()
  }

  /** Gives how many of its answers have now been rejected in this way. */
  reject(by: Rejection['by'], reason: string): number {
    const rejected = [...this.#state.rejected, { by, reason: oneLine(reason, REASON_CHARS) }]
    this.#state = { ...this.#state, rejected }
    this.#save()
    return rejected.filter(each => each.by === by).length
  }

  use(what: keyof AgentState['used'], amount: number): void {
    const { used } = this.#state
    this.#state = { ...this.#state, used: { ...used, [what]: used[what] + amount } }
    const { maxTurns, maxTokens, timeoutMs } = this.#spec
    // Time passes without end, so it is saved with each step.
    if (what === 'tokens' ? maxTokens : what === 'turns' && (maxTurns ?? timeoutMs)) this.#save()
  }

  /** For a child that ends with no result. */
  interrupted(): void {
    if (this.#spec.timeoutMs) this.#save()
  }

  /** Why it may make no further request, if it may not. */
  get exhausted(): ChildOutcome | undefined {
    const { maxTurns = Infinity } = this.#spec
    const reason = `it had not finished after ${count(maxTurns, 'turn')} (maxTurns)`
    return this.#state.used.turns >= maxTurns ? failed('MAX_TURNS', reason) : this.outOfTokens
  }

  get outOfTokens(): ChildOutcome | undefined {
    const { maxTokens = Infinity } = this.#spec
    if (this.#state.used.tokens < maxTokens) return undefined
    return failed('MAX_AGENT_TOKENS', `it had not finished within ${digits(maxTokens)} tokens (maxTokens)`)
  }

  #save(): void {
    if (this.#state.childId) this.#observer.save?.(this.#state)
  }
}
