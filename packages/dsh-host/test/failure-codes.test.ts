import { expect, test } from 'vitest'
import { reclassify } from '../src/wire/failure-codes.ts'

const geminiQuota = id =>
  `{"error":{"code":429,"message":"You exceeded your current quota. Please retry in 23.5s.","quotaId":"${id}"}}`

test.each([
  ['INVALID_REQUEST', '{"error":{"code":400,"message":"API key not valid. Please pass a valid API key."}}', 'AUTH'],
  ['INVALID_REQUEST', '400 {"error":{"message":"Your credit balance is too low to access the API."}}', 'QUOTA'],
  ['PI_AI_ERROR', '402: {"message":"Payment required"}', 'QUOTA'],
  ['QUOTA', geminiQuota('RequestsPerMinutePerProject'), 'RATE_LIMIT', 23_500],
  ['QUOTA', '429: You exceeded your current quota', 'QUOTA'],
  ['AUTH', '429 Limit 30000, Used 29900, Requested 401. Please try again in 1m2s.', 'RATE_LIMIT', 62_000],
  ['RATE_LIMIT', '429 Please try again in 250ms.', 'RATE_LIMIT', 250],
  ['AUTH', '400 messages.403: unexpected role', 'INVALID_REQUEST'],
  ['PI_AI_ERROR', '{"type":"error","error":{"type":"overloaded_error"}}', 'SERVER'],
  ['AUTH', '401: Bad key', 'AUTH'],
  ['CONTEXT_WINDOW_EXCEEDED', '400 prompt is too long', 'CONTEXT_WINDOW_EXCEEDED'],
])('%s "%s" is acted on as %s', (given, message, code, providerRetryAfterMs) => {
  expect(reclassify({ code: given, message })).toEqual({ code, message, providerRetryAfterMs })
})
