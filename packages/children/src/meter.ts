// Counts what each model request of an agent costs, and first asks every budget that the agent is under.
import type { Request, RequestMeter } from '@rondo/dsh-host/model-requests'
import { type Account, type ModelRequest, type Reservation, totalTokens, type Usage } from '@rondo/workflow'

/** Someone on whose behalf an agent works. */
export interface Payer {
  /** Gets each request that was billed: failed and cut ones too, and compactions. */
  spend(usage: Usage): void
  readonly account?: Account
}

/** A request from when it is asked for until it has ended. */
interface Open {
  /** Those who have yet to be charged for it. */
  payers: Map<Payer, Reservation | undefined>
  /** Present while it is held back. `left` aborts if that payer leaves. */
  asking?: { payer: Payer; left: AbortController }
}

export class Meter implements RequestMeter {
  /** The innermost run comes first. Every request reserves in that order, so no two can wait for each other. */
  #payers: Payer[] = []
  readonly #mark: (usage: Usage) => Usage
  readonly #open = new Map<Request, Open>()
  /** The prompt of the latest step, with which the next begins. */
  #last = { bytes: 0, tokens: 0 }

  /** @param mark adds to each usage what only the agent's owner knows of it. */
  constructor(mark = (usage: Usage) => usage) {
    this.#mark = mark
  }

  /** Whether a budget is holding a request back. */
  get waiting(): boolean {
    return [...this.#open.values()].some(({ asking }) => asking)
  }

  /** The earliest deadline of the runs that the agent works for, in milliseconds since 1970. Infinity for none. */
  get deadline(): number {
    return Math.min(...this.#payers.map(({ account }) => account?.deadline ?? Infinity))
  }

  join(payer: Payer): void {
    this.#payers = [payer, ...this.#payers]
  }

  /** The payer is charged now for as much of an answer as has come, since it will not hear how that ends. */
  leave(payer: Payer): void {
    this.#payers = this.#payers.filter(other => other !== payer)
    for (const [request, open] of this.#open) {
      if (open.asking?.payer === payer) open.asking.left.abort()
      this.#charge(payer, request, open)
    }
  }

  /** For tokens that were spent on the agent's behalf, outside its session. */
  spend(usage: Usage): void {
    for (const payer of this.#payers) payer.spend(this.#mark(usage))
  }

  async admit(request: Request): ReturnType<RequestMeter['admit']> {
    const payers: Open['payers'] = new Map(this.#payers.map(payer => [payer, undefined]))
    const open: Open = { payers }
    this.#open.set(request, open)
    let sized: ModelRequest | undefined
    let maxOutput: number | undefined
    const asked = [...payers.keys()]
    for (const [depth, payer] of asked.entries()) {
      if (!payer.account?.limited || !payers.has(payer)) continue
      sized ??= this.#size(request)
      const left = new AbortController()
      open.asking = { payer, left }
      const signal = AbortSignal.any([left.signal, ...(request.signal ? [request.signal] : [])])
      const answer = await payer.account.reserve({ ...sized, maxOutput: maxOutput ?? sized.maxOutput }, signal)
      if (answer && 'code' in answer) {
        // The runs inside the one that refused stop with it. Those around it go on.
        for (const { account } of asked.slice(0, depth + 1)) account?.refused(answer)
        return { refused: answer.message }
      }
      if (payers.has(payer)) payers.set(payer, answer)
      else answer?.release()
      maxOutput = answer?.maxOutput ?? maxOutput
      if (request.signal?.aborted || !this.#payers.includes(asked[0] ?? payer))
        return { refused: 'The agent was stopped.' }
    }
    open.asking = undefined
    return { maxOutput }
  }

  ended(request: Request): void {
    const open = this.#open.get(request)
    if (!open) return
    this.#open.delete(request)
    const { usage } = request
    if (usage && request.isStep && [...open.payers.values()].some(Boolean)) {
      this.#last = { bytes: request.promptBytes, tokens: promptTokens(usage) }
    }
    for (const payer of open.payers.keys()) this.#charge(payer, request, open)
  }

  #size(request: Request): ModelRequest {
    // A prompt that has shrunk was compacted, and is measured afresh.
    const known = request.promptBytes >= this.#last.bytes ? this.#last : { bytes: 0, tokens: 0 }
    return { ...request.terms, knownTokens: known.tokens, newBytes: request.promptBytes - known.bytes }
  }

  #charge(payer: Payer, { usage }: Request, { payers }: Open): void {
    const reservation = payers.get(payer)
    if (!payers.delete(payer)) return
    if (usage) payer.spend(this.#mark(usage))
    reservation?.release(usage && { promptTokens: promptTokens(usage), outputTokens: usage.outputTokens })
  }
}

const promptTokens = (usage: Usage) => totalTokens(usage) - usage.outputTokens
