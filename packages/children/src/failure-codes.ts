import type { LlmFailure } from '@deepseek-ai/dsh-llm'
import { findReset } from './reset-times.ts'

/** pi-ai's errors have no status field, but begin with the status or hold it in a JSON body. */
const STATUS = /^(?:[\w ]+ API error \()?(\d{3})\b|\\?"code\\?": ?(\d{3})\b/
const anyOf = (...patterns: string[]) => new RegExp(patterns.join('|'), 'i')
/** Refusals of the model, the account or the server's set-up, which come as bad requests. Every request would get one. */
const REFUSES_ALL = anyOf(
  'model not exist',
  'organization (has been disabled|must be verified)',
  'FAILED_PRECONDITION',
  'does not support tools',
  'tool choice requires --enable-auto-tool-choice',
)
/** Only money or another plan mends these, whatever time to try again comes with them. Google's is a quota of 0. */
const NEVER_RESETS = anyOf(
  'insufficient.(quota|balance)|credit.balance.(is too low|exhausted)|no credits remaining|credits are depleted',
  '_(spend|usage)_limit_exceeded',
  String.raw`quota.*limit: 0(?![\d.])`,
)
/** Anthropic's limits on spending, which come as a bad request or a rate limit. */
const SPEND_LIMIT = /reached your (specified )?.*usage limits|enforced_spend_limit_reached/i
/** Errors that come in the middle of a stream, with no status. Gemini's malformed call is "an unknown error". */
const BROKE_OFF = anyOf(
  'overloaded|api_error|server.error|server had an error|error occurred',
  'could not parse|incomplete JSON|in JSON at|end of JSON|is not valid JSON',
  'finish_reason: (error|abort|insufficient_system_resource)',
)

/**
 * Corrects the code that an adapter gave a failure, where acting on it would end a run that could have waited, or
 * blame a child for an outage. dsh finds its codes by searching the message, and providers do not keep to the statuses.
 * `providerRetryAfterMs` becomes the time to the reset, wherever the provider gave that, and 0 if it has just passed.
 * @param headers of the response, by their names in lower case.
 */
export function reclassify(failure: LlmFailure, headers: Record<string, string> = {}): LlmFailure {
  // These come from a function that stands in for a model, with any text that its author likes.
  if (failure.code.startsWith('MODEL_FUNCTION')) return failure
  const { providerRetryAfterMs: passedOn, ...rest } = failure
  const code = codeOf(failure)
  if (NEVER_RESETS.test(failure.message)) return { ...rest, code }
  const now = Date.now()
  const reset = findReset(failure.message, { ...(passedOn && { 'retry-after-ms': String(passedOn) }), ...headers }, now)
  return { ...rest, code, ...(reset !== undefined && { providerRetryAfterMs: Math.max(0, reset - now) }) }
}

/** Whether the key or the model's name is wrong. */
export const isSetUpFault = ({ code }: LlmFailure): boolean =>
  ['AUTH', 'INVALID_CREDENTIAL', 'MISSING_CREDENTIAL', 'UNUSABLE_MODEL'].includes(code)

function codeOf({ code, message, status }: LlmFailure): string {
  const [, leading, inBody] = STATUS.exec(message) ?? []
  const http = status ?? Number(leading ?? inBody)
  // Gemini reports a bad key, and Anthropic an empty balance, as a bad request.
  if (/API_KEY_INVALID|API key (not valid|expired)/.test(message)) return 'AUTH'
  // OpenRouter holds credit for each request in flight, and has enough again once some have ended.
  if (/openrouter_in_flight_budget/.test(message)) return 'RATE_LIMIT'
  if (http === 402 || NEVER_RESETS.test(message) || SPEND_LIMIT.test(message)) return 'QUOTA'
  // OpenAI's 404 for an item is about one conversation.
  if ((http === 404 && !/item with id/i.test(message)) || REFUSES_ALL.test(message)) return 'UNUSABLE_MODEL'
  // OpenAI calls it a rate limit when one request is more than a whole minute's allowance.
  if (http === 429 && /request too large/i.test(message)) return 'REQUEST_TOO_LARGE'
  // Gemini calls every limit a quota. Any number in a message, such as a count of tokens, can pass for a status.
  if (http === 429)
    return code === 'QUOTA' && (!/per.?minute/i.test(message) || /per.?day/i.test(message)) ? code : 'RATE_LIMIT'
  // A gateway may give these any status.
  if (code === 'QUOTA' || code === 'CONTEXT_WINDOW_EXCEEDED') return code
  if (http >= 500 || [408, 409, 499].includes(http)) return 'SERVER'
  if (http === 400) return 'INVALID_REQUEST'
  if (code === 'INSUFFICIENT_SYSTEM_RESOURCE' || code === 'MALFORMED_RESPONSE') return 'SERVER'
  return code === 'PI_AI_ERROR' && !http && BROKE_OFF.test(message) ? 'SERVER' : code
}
