import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { fuzzRuns } from './harness.ts'
import { HISTORY, playHistory, project } from './outside.ts'

test(
  'whatever is edited, reverted, stashed or switched between resumes and forks, no result is stale and no call is repeated for nothing',
  { timeout: 900_000 },
  async () => {
    const [host, seen] = [await project(), {}]
    await fc.assert(
      fc.asyncProperty(HISTORY, history => playHistory(host, history, seen)),
      { ...fuzzRuns(200), endOnFailure: true },
    )
    expect(Object.keys(seen).sort()).toEqual(['marked', 'ran', 'refused', 'silent'])
  },
)
