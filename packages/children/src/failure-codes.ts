import type { LlmFailure } from '@deepseek-ai/dsh-llm'

/** pi-ai's errors have no status field, but begin with the status or hold it in a JSON body. */
const STATUS = /^(?:[\w ]+ API error \()?(\d{3})\b|\\?"code\\?": ?(\d{3})\b/
const RETRY_IN = /(?:retry|try again) in (?:(\d+)m(?!s))?([\d.]+)(ms|s)\b/i
const anyOf = (...patterns: string[]) => new RegExp(patterns.join('|'), 'i')
/** Refusals of the model, the account or the server's set-up, which come as bad requests. Every request would get one. */
const REFUSES_ALL = anyOf(
  'model not exist',
  'organization (has been disabled|must be verified)',
  'FAILED_PRECONDITION',
  'does not support tools',
  'tool choice requires --enable-auto-tool-choice',
)
/** Errors that come in the middle of a stream, with no status. Gemini's malformed call is "an unknown error". */
const BROKE_OFF = anyOf(
  'overloaded|api_error|server.error|server had an error|error occurred',
  'could not parse|incomplete JSON|in JSON at|end of JSON|is not valid JSON',
  'finish_reason: (error|abort|insufficient_system_resource)',
)

/**
 * Corrects the code that an adapter gave a failure, where acting on it would end a run that could have waited, or
 * blame a child for an outage. dsh finds its codes by searching the message, and providers do not keep to the statuses.
 */
export function reclassify(failure: LlmFailure): LlmFailure {
  // These come from a function that stands in for a model, with any text that its author likes.
  if (failure.code.startsWith('MODEL_FUNCTION')) return failure
  const [, minutes = 0, amount, unit] = RETRY_IN.exec(failure.message) ?? []
  const asked = amount && Number(minutes) * 60_000 + Number(amount) * (unit === 'ms' ? 1 : 1000)
  return { ...(asked && { providerRetryAfterMs: asked }), ...failure, code: codeOf(failure) }
}

function codeOf({ code, message, status }: LlmFailure): string {
  const [, leading, inBody] = STATUS.exec(message) ?? []
  const http = status ?? Number(leading ?? inBody)
  // Gemini reports a bad key, and Anthropic an empty balance, as a bad request.
  if (/API_KEY_INVALID|API key (not valid|expired)/.test(message)) return 'AUTH'
  if (http === 402 || /credit balance is too low|reached your specified .*usage limits/i.test(message)) return 'QUOTA'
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
