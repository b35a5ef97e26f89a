// What a provider's failure is about. The adapters guess that by searching its message, in which any number can pass for
// a status.
import type { LlmFailure } from '@deepseek-ai/dsh-llm'
import { findReset } from './reset-times.ts'

/** What a provider said of a failure, besides its message. */
export interface Refusal {
  /** Of the response or, for an error inside a stream, the one that it names. */
  status?: number
  /** Its type, its code and whatever else in it is a name for a program to read. */
  names: string[]
  /** The error as it came. */
  body: string
  /** By their names in lower case. */
  headers: Record<string, string>
}

/** The code of an error that has neither a status nor a name that is known. */
export const UNKNOWN_ERROR = 'UNKNOWN_ERROR'

interface Rule {
  code: string
  /** The error has one of these statuses or names. */
  is?: (number | string | RegExp)[]
  /** Its words match. */
  says?: RegExp
  /** The adapter took it for this, by its words. */
  guess?: string
  /** No wait mends it, whatever time to try again comes with it. */
  final?: true
}

const TOO_MANY = [429, 'rate_limit_exceeded', 'rate_limit_error', 'RESOURCE_EXHAUSTED']

/** The first rule that fits decides. */
const RULES: Rule[] = [
  // Names that leave no doubt, whatever the status.
  // OpenRouter holds credit for each request in flight, and has enough again once some have ended.
  { code: 'RATE_LIMIT', is: ['openrouter_in_flight_budget'] },
  { code: 'QUOTA', final: true, is: ['insufficient_quota', 'credit_balance_exhausted', 'billing_error'] },
  { code: 'QUOTA', final: true, is: [/_(spend|usage)_limit_exceeded$/, 'openrouter_credits'] },
  { code: 'QUOTA', is: ['enforced_spend_limit_reached', 'openrouter_key_limit', 'openrouter_workspace_budget'] },
  { code: 'AUTH', is: ['invalid_api_key', 'API_KEY_INVALID', 'authentication_error'] },
  { code: 'UNUSABLE_MODEL', is: ['model_not_found', 'FAILED_PRECONDITION'] },
  { code: 'CONTEXT_WINDOW_EXCEEDED', is: ['context_length_exceeded', 'exceed_context_size_error'] },
  { code: 'CONTEXT_WINDOW_EXCEEDED', is: ['model_context_window_exceeded', 'request_too_large'] },
  { code: 'CONTENT_FILTER', is: ['content_filter', 'content_policy_violation', 'flagged_input', 'blockReason'] },
  { code: 'CONTENT_FILTER', is: ['SAFETY', 'PROHIBITED_CONTENT', 'BLOCKLIST', 'SPII'] },
  { code: 'REFUSAL', is: ['refusal'] },

  // A status, with words to tell apart the things for which providers use the same one.
  // OpenAI calls it a rate limit when one request is more than a whole minute's allowance.
  { code: 'REQUEST_TOO_LARGE', is: TOO_MANY, says: /request too large/i },
  {
    code: 'QUOTA',
    final: true,
    is: [400, 402, 403, ...TOO_MANY],
    says: /credit balance is too low|credits are depleted/i,
  },
  // Gemini calls every limit a quota, and gives a model that a plan lacks a quota of 0.
  { code: 'QUOTA', final: true, is: TOO_MANY, says: /quota.*limit: 0(?![\d.])/is },
  { code: 'QUOTA', is: TOO_MANY, guess: 'QUOTA', says: /per.?day/i },
  { code: 'RATE_LIMIT', is: TOO_MANY, says: /per.?minute|retryDelay/i },
  { code: 'QUOTA', is: [400, ...TOO_MANY], says: /reached your (specified )?.*usage limits/i },
  { code: 'AUTH', is: [400], says: /API key (not valid|expired)/ },
  { code: 'UNUSABLE_MODEL', is: [400], says: /model not exist|organization (has been disabled|must be verified)/i },
  { code: 'UNUSABLE_MODEL', says: /does not support tools|tool choice requires --enable-auto-tool-choice/ },
  { code: 'CONTENT_FILTER', is: [403], says: /flagged|moderation/i },
  // OpenAI's 404 for an item is about one conversation.
  { code: 'INVALID_REQUEST', is: [404], says: /item with id/i },
  // llama.cpp ends every stream when its slots have filled the cache that they share. Fewer at once will fit.
  { code: 'RATE_LIMIT', is: [500, 'server_error'], says: /Context size has been exceeded/ },
  // A gateway may give these any status.
  { code: 'QUOTA', final: true, says: /insufficient (quota|balance)|no credits remaining/i },
  { code: 'QUOTA', guess: 'QUOTA' },
  { code: 'RATE_LIMIT', is: TOO_MANY },
  { code: 'CONTEXT_WINDOW_EXCEEDED', guess: 'CONTEXT_WINDOW_EXCEEDED' },
  // Ollama's and LM Studio's.
  { code: 'CONTEXT_WINDOW_EXCEEDED', says: /prompt is longer than the context length|n_keep\W+\d+\W+>= n_ctx/ },

  // A status alone.
  { code: 'AUTH', is: [401, 403] },
  { code: 'QUOTA', is: [402] },
  { code: 'UNUSABLE_MODEL', is: [404] },
  { code: 'SERVER', is: [/^5\d\d$/, 408, 409, 499] },
  { code: 'INVALID_REQUEST', is: [/^4\d\d$/] },

  // Inside a stream there may be no status.
  { code: 'SERVER', is: ['server_error', 'api_error', 'overloaded_error', 'insufficient_system_resource'] },
  { code: 'INVALID_REQUEST', is: ['invalid_request_error', 'invalid_prompt'] },
  { code: 'SERVER', says: /overloaded|server.error|server had an error|error occurred/i },
]

/** Where an error has become a message, that begins with the status or holds it in a JSON body. */
const STATUS = /^(?:[\w ]+ API error \()?([45]\d\d)\b|\\?"code\\?": ?([45]\d\d)\b/

/**
 * Gives a failure the code to act on. `providerRetryAfterMs` becomes the time to the reset, wherever the provider gave
 * that, and 0 if it has just passed.
 * @param refusal is made out from the message if absent, and then a failure that no rule fits keeps its code.
 */
export function reclassify(failure: LlmFailure, refusal?: Refusal): LlmFailure {
  const { providerRetryAfterMs: passedOn, ...rest } = failure
  const { status, names, body, headers } = refusal ?? madeOut(failure)
  const [signs, words] = [[String(status), ...names], `${failure.message}\n${body}`]
  const has = (sign: number | string | RegExp) =>
    sign instanceof RegExp ? signs.some(each => sign.test(each)) : signs.includes(String(sign))
  const rule = RULES.find(
    ({ is, says, guess = failure.code }) =>
      (is?.some(has) ?? true) && guess === failure.code && (says?.test(words) ?? true),
  )
  const code = rule?.code ?? (refusal ? UNKNOWN_ERROR : failure.code)
  const now = Date.now()
  const reset =
    !rule?.final && findReset(words, { ...(passedOn && { 'retry-after-ms': String(passedOn) }), ...headers }, now)
  return { ...rest, code, ...(typeof reset === 'number' && { providerRetryAfterMs: Math.max(0, reset - now) }) }
}

function madeOut({ message, status }: LlmFailure): Refusal {
  const [, leading, inBody] = STATUS.exec(message) ?? []
  return {
    status: status ?? Number(leading ?? inBody),
    names: message.match(/\b[a-z]+(_[a-z]+)+\b/gi) ?? [],
    body: '',
    headers: {},
  }
}
