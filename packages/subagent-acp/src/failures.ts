import type { RequestError } from '@agentclientprotocol/sdk/unstable'
import type { LlmFailure } from '@deepseek-ai/dsh-llm'
import { type ChildOutcome, reclassify } from '@rondo/children'
import { oneLine } from '@rondo/workflow'
import { z } from 'zod'

/** Thrown to end a child with what a result cannot say. */
export class Ending extends Error {
  readonly outcome: ChildOutcome

  constructor(outcome: ChildOutcome) {
    super('reason' in outcome ? outcome.reason : outcome.kind === 'fault' ? outcome.error.message : outcome.kind)
    this.outcome = outcome
  }
}

/** The code of an error that does not say what it is about. */
export const UNEXPLAINED = 'AGENT_ERROR'

const PROTOCOL_CODES: Record<number, string> = { [-32000]: 'AUTH', [-32003]: 'QUOTA' }
const STATUS = /\b(?:API Error|status(?: code)?|HTTP):? ([45]\d\d)\b/i
/** Agents pass on their provider's words, or a name of their own for the error. The first match counts. */
const WORDS = Object.entries({
  CONTEXT_WINDOW_EXCEEDED: /prompt is too long|context.?(window|length|overflow)/i,
  QUOTA: /quota|billing|usage.?limit|hit your .*limit|limit reached.*resets|credits?\b|account_on_hold/i,
  AUTH: /authenticat|unauthori[sz]ed|api.?key|oauth|\blog ?in\b/i,
  RATE_LIMIT: /rate.?limit|too many requests/i,
  SERVER: /overloaded|high demand|server.?error|service unavailable|bad gateway/i,
  TRANSPORT: /ECONN|ENOTFOUND|fetch failed|(unable to|cannot) connect|connection (error|refused)|disconnected/i,
})

/** The protocol's own field, which Claude's and Codex's adapters fill, or else the seconds in Claude's `rateLimit`. */
const Reset = z.union([
  z.object({ resetsAt: z.iso.datetime({ offset: true }) }).transform(({ resetsAt }) => Date.parse(resetsAt)),
  z
    .object({ rateLimit: z.object({ status: z.literal('rejected'), resetsAt: z.number().max(1e10) }) })
    .transform(({ rateLimit }) => rateLimit.resetsAt * 1000),
])

/** Gemini waits out short limits itself. Of any other, its daily quota included, it says only this. */
export const hidesReset = ({ status, message }: LlmFailure): boolean =>
  status === 429 && message.startsWith('Rate limit exceeded. Try again later.')

/** An agent's error, in the terms of the host's retry policy. */
export function readFailure({ code, message: said, data }: RequestError): LlmFailure {
  const detail = data === undefined ? '' : ` ${JSON.stringify(data)}`
  const message = oneLine(said.replace(/^Internal error: /, '') + detail, 600)
  // Gemini uses the HTTP status as the error's code.
  const status = code >= 400 && code < 600 ? code : Number(STATUS.exec(message)?.[1]) || undefined
  const named = PROTOCOL_CODES[code]
  const reset = Reset.safeParse(data).data
  if (reset !== undefined) return { code: 'QUOTA', message, providerRetryAfterMs: Math.max(0, reset - Date.now()) }
  if (named) return { ...reclassify({ code: named, message }), code: named }
  const guess = WORDS.find(([, words]) => words.test(message))?.[0] ?? UNEXPLAINED
  return reclassify({ code: guess, message, ...(status && { status }) })
}
