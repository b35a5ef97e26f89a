// What the fronts, the journal and the kinds of run know of a budget. @rondo/children keeps it.
import { z } from 'zod'
import { WorkflowError, type WorkflowErrorCode } from './error.ts'
import { count, describeDollars } from './text.ts'

/** The latest time that a `Date` can hold. */
const MAX_DATE = 8.64e15

/** The schema of {@link BudgetLimit}. */
export const BudgetShape = z.union([z.number(), z.object({ usd: z.number() })])

/** A total of tokens, or of dollars at list prices. */
export type BudgetLimit = z.infer<typeof BudgetShape>

/** A budget as summaries show it: `budget` is always in tokens, and is null beside `budgetUsd`. */
export function budgetFields(limit: BudgetLimit | null): { budget: number | null; budgetUsd: number | undefined } {
  return typeof limit === 'number' ? { budget: limit, budgetUsd: undefined } : { budget: null, budgetUsd: limit?.usd }
}

/** The keys by which the engines and the goal driver are given a budget and a deadline for runs that name none. */
export interface LimitsConfig {
  budgetTokens: number
  budgetUsd: number
  deadline: number
}

export const configuredBudget = ({ budgetTokens, budgetUsd: usd }: LimitsConfig): BudgetLimit | null =>
  usd ? { usd } : budgetTokens || null

/** @throws WorkflowError `INVALID_ARGUMENT` for a limit that would limit nothing, or everything. */
export function checkLimits({ budget, deadline }: { budget?: BudgetLimit | null; deadline?: number }): void {
  const [amount, unit] = typeof budget === 'object' ? [budget?.usd, 'dollars'] : [budget, 'tokens']
  const fault =
    (budget != null &&
      !(Number.isFinite(amount) && Number(amount) > 0) &&
      `A budget must be a positive number of ${unit}, not ${amount}.`) ||
    (deadline !== undefined &&
      !(Math.abs(deadline) <= MAX_DATE) &&
      `A deadline must be a time in milliseconds since 1970, not ${deadline}.`)
  if (fault) throw new WorkflowError(fault, 'INVALID_ARGUMENT')
}

/** `500,000 tokens`, or `$20.00`. */
export function describeBudget(limit: BudgetLimit): string {
  return typeof limit === 'number' ? count(limit, 'token') : describeDollars(limit.usd)
}

/** What is known of a model request before it is sent. */
export interface ModelRequest {
  /** As `provider/id`. */
  model: string
  /** The tokens that the start of its prompt had when that was last sent. 0 for a new conversation. */
  knownTokens: number
  /** The size of the rest of its prompt. */
  newBytes: number
  /** The most tokens that its answer can have, if that is known. */
  maxOutput: number | undefined
  /** Whether `maxOutput` may be lowered. An answer that is cut off by that is asked for again. */
  cappable: boolean
  /** Tokens that its answer may have on top of such a cap. */
  beyondCap: number
  /** In dollars, if nothing is found in the provider's cache. Undefined if the model has no known price. */
  price(promptTokens: number, outputTokens: number): number | undefined
}

/** A part of a budget, set aside for one request. */
export interface Reservation {
  /** The most tokens that the answer may have. Absent if it may have as many as the model gives. */
  maxOutput?: number
  /** Call it once, after the request's usage has been spent. `used` is absent if nothing was billed. */
  release(used?: { promptTokens: number; outputTokens: number }): void
}

/** Why a budget lets a request not be sent. */
export interface Refusal {
  code: WorkflowErrorCode
  message: string
}

/** One agent's access to a run's budget. The agent's descendants use it too. */
export interface Account {
  /** When the run stops, in milliseconds since 1970. */
  readonly deadline: number | undefined
  /** False if there is no limit, so that no request need be sized. */
  readonly limited: boolean
  /** Waits while requests in flight leave no room. Gives undefined if `signal` aborts first. */
  reserve(request: ModelRequest, signal: AbortSignal): Promise<Reservation | Refusal | undefined>
  /** A request of the agent's was refused, by this budget or by that of an enclosing run. The run stops, resumably. */
  refused(refusal: Refusal): void
}
