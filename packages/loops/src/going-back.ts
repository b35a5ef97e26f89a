// What the host does about a check that a round has broken.
import { nameCheck } from '@rondo/children'
import { type CheckResult, describeThrown, type Round } from '@rondo/workflow'
import { describeMoment } from './describe-round.ts'
import { listPaths } from './describe-verdict.ts'
import type { Meter } from './meter.ts'
import { type Breach, filesSince } from './ratchet.ts'

interface Means {
  meter: Meter
  /** Gives undefined if the loop is stopped meanwhile. */
  check: () => Promise<CheckResult[] | undefined>
  /** Files that outlast going back. */
  isMemory: (path: string) => boolean
}

/**
 * Puts back the files that only workers have written since the checks last passed. If the checks fail even then, the
 * fault is not in that work, and it is brought back.
 * @param rounds all of the loop's, with the one that is ending.
 */
export async function goBack(
  { good, checks }: Breach,
  rounds: readonly Round[],
  { meter, check, isMemory }: Means,
): Promise<Pick<Round, 'wentBack' | 'stayed'>> {
  const now = () => meter.checkpoint
  const attempt = now()
  const { own, left } = filesSince(good, rounds)
  const paths = own.filter(path => !isMemory(path))
  const stay = (why: string) => ({
    stayed: `The loop has not gone back to the files from ${describeMoment(good.round)}: ${why}`,
  })
  const others = left.length > 0 ? ` It may not change these, which a person may have edited: ${listPaths(left)}` : ''
  if (!attempt || paths.length === 0) return stay(`no file has been changed by the workers alone.${others}`)
  try {
    const skipped = await meter.restore(good.checkpoint, paths)
    const results = await check()
    const failing = results?.find(({ command, status }) => checks.includes(command) && status !== 'passed')
    if (!failing)
      return { wentBack: { round: good.round, checkpoint: now() ?? good.checkpoint, left: [...left, ...skipped] } }
    await meter.restore(attempt, paths)
    // The files that were left may be a worker's all the same.
    const without = left.length > 0 ? 'even with the other files put back' : "without the workers' changes too"
    return stay(`${nameCheck(failing.command)} failed ${without}.${others}`)
  } catch (error) {
    return stay(describeThrown(error))
  }
}
