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
  const { ms } = new FailureStreak(3_600_000).decide({ code: 'RATE_LIMIT', providerRetryAfterMs: 90_000 }, 1)
  expect(ms).toBeGreaterThanOrEqual(90_000)
})
