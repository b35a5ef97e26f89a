import { expect, test } from 'vitest'
import { FailureStreak } from '../src/index.ts'

test('waits double up to half a minute, and from the fourth on a small request follows each', () => {
  const streak = new FailureStreak(3_600_000)
  for (const [attempt, most] of [500, 1000, 2000, 4000, 8000, 16_000, 30_000, 30_000].entries()) {
    const { ms, probe } = streak.decide({ code: 'SERVER' }, 1)
    expect([ms >= most * 0.75, ms <= most, probe]).toEqual([true, true, attempt >= 3])
  }
})

test('a wait that the provider asks for is never cut short', () => {
  const { ms } = new FailureStreak(3_600_000).decide({ code: 'RATE_LIMIT', providerRetryAfterMs: 50_000 }, 1)
  expect(ms).toBeGreaterThanOrEqual(50_000)
})

test('a quota that keeps saying it resets in a moment is not asked ever faster', () => {
  const streak = new FailureStreak(0)
  const waits = Array.from({ length: 8 }, () => streak.decide({ code: 'QUOTA', providerRetryAfterMs: 1 }, 0))
  expect(waits.at(-1).until - Date.now()).toBeGreaterThan(25_000)
})

test('a network that is not yet back after a wait for a quota is no wrong address', () => {
  const streak = new FailureStreak(3_600_000)
  streak.decide({ code: 'RATE_LIMIT', providerRetryAfterMs: 7_200_000 }, 0)
  const kinds = Array.from({ length: 5 }, () => streak.decide({ code: 'TRANSPORT' }, 0).kind)
  expect(new Set(kinds)).toEqual(new Set(['wait']))
})
