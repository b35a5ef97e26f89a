/** Why a start was refused, a hook threw or a run ended. */
export const ERROR_CODES = [
  'SCRIPT_PARSE',
  'META_INVALID',
  'INVALID_ARGUMENT',
  'UNSUPPORTED_OPTION',
  'UNSUPPORTED_SCHEMA',
  'AGENT_CAP',
  'ITEM_CAP',
  'AGENT_START',
  'AGENT_RESULT',
  'RESULT_UNSERIALIZABLE',
  'CANCELLED',
  // The eleven above are dsh's. The rest are Rondo's.
  'EXEC_CAP',
  'EXEC_FAILED',
  'HOOK_FAILED',
  'SCRIPT_ERROR',
  'SCRIPT_STUCK',
  'SCRIPT_TIMEOUT',
  'LIMIT_EXCEEDED',
  'GUEST_FAILED',
  'SANDBOX_UNAVAILABLE',
  'PROVIDER_UNAVAILABLE',
  'BUDGET_EXHAUSTED',
  'PRICE_UNKNOWN',
  'DEADLINE_REACHED',
  'JOURNAL_FAILED',
  'RUN_NOT_FOUND',
  'RUN_LOCKED',
  'STALE_FILES',
  'ANSWER_NEEDED',
] as const

export type WorkflowErrorCode = (typeof ERROR_CODES)[number]

/** The one error class of the workflow family. */
export class WorkflowError extends Error {
  override readonly name = 'WorkflowError'
  readonly code: WorkflowErrorCode
  /** A fatal error escapes `parallel()` and `pipeline()`; any other throw turns one item into null. */
  readonly fatal: boolean
  /** JSON for a program to act on. `STALE_FILES` has a `StaleRefusal`. */
  declare readonly data?: unknown

  constructor(message: string, code: WorkflowErrorCode, options?: ErrorOptions & { fatal?: boolean; data?: unknown }) {
    super(message, options)
    this.code = code
    this.fatal = options?.fatal ?? true
    if (options?.data !== undefined) this.data = options.data
  }
}

/** One line for any thrown value, from any realm, without its stack. Never throws. */
export function describeThrown(thrown: unknown): string {
  try {
    if (typeof thrown !== 'object' || thrown === null) return String(thrown)
    const { name, message } = thrown as Partial<Error>
    if (typeof message !== 'string' || !message) return typeof name === 'string' ? name : JSON.stringify(thrown)
    return typeof name !== 'string' || name === 'Error' || name === 'WorkflowError' ? message : `${name}: ${message}`
  } catch {
    return 'a thrown value that cannot be shown'
  }
}

/** The message of `PROVIDER_UNAVAILABLE`. */
export function describeOutage(reason: string, headline = 'The model provider is unavailable.'): string {
  return `${headline} ${reason}`
}
