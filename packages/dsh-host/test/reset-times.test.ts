import { expect, onTestFinished, test, vi } from 'vitest'
import { reclassify } from '../src/wire/failure-codes.ts'

const NOW = Date.parse('2027-03-13T21:00:00Z')
const google = (id, more = '') =>
  `{"error":{"code":429,"message":"You exceeded your current quota. ${more}","details":[{"quotaId":"${id}"},{"retryDelay":"23s"}]}}`
const read = (message, headers, code = 'RATE_LIMIT') => {
  const now = vi.spyOn(Date, 'now').mockReturnValue(NOW)
  onTestFinished(() => now.mockRestore())
  return reclassify(
    { code, message },
    headers && Object.keys(headers).length > 0
      ? { status: 429, names: message.match(/\w+_\w+/g) ?? [], body: '', headers }
      : undefined,
  )
}

test.each([
  ['429', { 'retry-after': '7200' }, '03-13T23:00'],
  ['429', { 'retry-after-ms': '120000', 'retry-after': '1' }, '03-13T21:02'],
  ['429', { 'retry-after': 'Sun, 14 Mar 2027 03:00:00 GMT' }, '03-14T03:00'],
  ['429', { 'retry-after': '-5' }, '03-13T21:00'],
  [
    '429',
    {
      ...{ 'x-ratelimit-remaining-requests': '0', 'x-ratelimit-reset-requests': '2h6m0s' },
      ...{ 'x-ratelimit-remaining-tokens': '900', 'x-ratelimit-reset-tokens': '20h' },
    },
    '03-13T23:06',
  ],
  [
    '429',
    { 'anthropic-ratelimit-tokens-remaining': '0', 'anthropic-ratelimit-tokens-reset': '2027-03-13T21:01:00Z' },
    '03-13T21:01',
  ],
  ['429', { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(NOW + 3_600_000) }, '03-13T22:00'],
  [`429: {"metadata":{"headers":{"X-RateLimit-Reset":"${NOW + 3 * 3_600_000}"}}}`, {}, '03-14T00:00'],
  ['429 Rate limit reached on requests per day (RPD). Please try again in 1h7m0s.', {}, '03-13T22:07'],
  ['429 Your quota will reset after 3h19m0s.', {}, '03-14T00:19'],
  [
    '400 You have reached your specified API usage limits. You will regain access on 2027-04-01 at 00:00 UTC.',
    {},
    '04-01T00:00',
  ],
  // The clocks of California change two hours after that midnight.
  [google('GenerateRequestsPerDayPerProjectPerModel'), {}, '03-14T08:00'],
  [google('GenerateRequestsPerDayPerProjectPerModel', 'Please retry in 2h0m0s.'), {}, '03-13T23:00'],
  ["You've hit your limit · resets 8:40pm (Australia/Melbourne)", {}, '03-14T09:40'],
  ["You've hit your limit · resets 9am (America/New_York)", {}, '03-14T13:00'],
  ["You've hit your limit · resets 12am (UTC)", {}, '03-14T00:00'],
  ["You've hit your weekly limit · resets Jan 3, 1am (UTC)", {}, '2028-01-03T01:00'],
  ['A time that has just passed · resets 8:58pm (UTC)', {}, '03-13T21:00'],
])('"%s" with %j resets at %s', (message, headers, time) => {
  expect(new Date(NOW + read(message, headers).providerRetryAfterMs).toISOString()).toContain(`${time}:00.000Z`)
})

test("Codex's times are on this machine's clock", () => {
  const { providerRetryAfterMs } = read("You've hit your usage limit. Try again at Mar 21st, 2027 10:15 PM.")
  expect(NOW + providerRetryAfterMs).toBe(new Date(2027, 2, 21, 22, 15).getTime())
})

test.each([
  ['429 {"code":"insufficient_quota"}', { 'retry-after': '20' }],
  ['429 {"code":"project_spend_limit_exceeded"}', {}],
  ['429 Your prepayment credits are depleted.', {}],
  [google('GenerateRequestsPerDayPerProjectPerModel', 'limit: 0, model: x'), {}],
])('"%s" is a quota that no wait mends', (message, headers) => {
  expect(read(message, headers)).toEqual({ code: 'QUOTA', message })
})

test.each([
  ['429', { 'retry-after': 'soon' }],
  ['429', { 'retry-after': '9'.repeat(30) }],
  ['429', { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': 'never' }],
  ['429 resets 1am (Not/AZone)', {}],
])('"%s" with %j gives no time', (message, headers) => {
  expect(read(message, headers)).toEqual({ code: 'RATE_LIMIT', message })
})
