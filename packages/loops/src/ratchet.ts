// Where a loop stands with its checks, worked out from its records alone, so that a resume knows all that the run did.
import type { Baseline, CheckResult, Round } from '@rondo/workflow'

/** After the round that broke a check, this many may try to repair it. */
export const REPAIR_ROUNDS = 2
/** How test runners count what passed: `# pass 3`, `3 passed`, `3 passing`. */
const PASS_COUNT = /^(?:#|ℹ) pass (\d+)|\b(\d+) pass(?:ed|ing)\b/gm

/** Files, and how the checks stood on them. Round 0 is before round 1. */
export interface Standing {
  round: number
  checkpoint: string
  checks: CheckResult[]
  altered: string[]
  /** How many of the records came before it. */
  position: number
}

/** Checks that passed at `good` have been failing since the round `since`. */
export interface Breach {
  checks: string[]
  good: Standing
  since: Round
  /** The rounds that have ended from `since` on, itself included. */
  tried: Round[]
}

type Start = Pick<Baseline, 'checks' | 'checkpoint'>

const passing = ({ checks }: Pick<Standing, 'checks'>) =>
  checks.filter(({ status }) => status === 'passed').map(({ command }) => command)

/** A flaky check, or one that the host could not run, says nothing of the files. */
export const hasFailed = ({ status }: CheckResult): boolean => !['passed', 'flaky', 'not-run'].includes(status)

/** A pass is void once the changes to the tests that it was had with are taken back. */
const isVoid = (earlier: Standing, { altered = [] }: Pick<Round, 'altered'>) =>
  earlier.altered.some(path => !altered.includes(path))

/** Whether the round changed the tests, and the host has held that against it. */
function isDisowned({ verdict, altered = [] }: Round): boolean {
  return altered.length > 0 && verdict !== undefined && (verdict.tampered.length > 0 || verdict.ruling?.met === false)
}

function standingOf({ round, checkpoint, checks, altered = [] }: Partial<Round>, position: number): Standing[] {
  return checkpoint && checks ? [{ round: round ?? 0, checkpoint, checks, altered, position }] : []
}

/** The breach that is open after `rounds`, if there is one. */
export function breachAfter(start: Start, rounds: readonly Round[]): Breach | undefined {
  /** The last is the state to go back to. */
  let goods = standingOf(start, 0)
  let breach: Breach | undefined
  for (const [at, round] of rounds.entries()) {
    const [now] = standingOf(round, at + 1)
    if (now) goods = goods.filter(good => !isVoid(good, now))
    const good = goods.at(-1)
    if (good && round.wentBack) {
      goods.push({ ...good, checkpoint: round.wentBack.checkpoint, position: at + 1 })
      breach = undefined
      continue
    }
    if (now) {
      const held = now.checks.filter(({ command }) => good && passing(good).includes(command))
      const checks = held.filter(hasFailed).map(({ command }) => command)
      if (good && checks.length > 0 && !round.stayed) breach = { since: round, tried: [], ...breach, checks, good }
      else {
        breach = undefined
        if (round.stayed) goods = [now]
        else if (passing({ checks: held }).length === held.length && !isDisowned(round)) goods.push(now)
      }
    }
    if (round.outcome !== 'interrupted') breach?.tried.push(round)
  }
  return breach
}

/** Whether the rounds for a repair are used up, or the last worker has asked to go back. */
export const isDue = ({ tried }: Breach): boolean =>
  tried.length > REPAIR_ROUNDS || /^\W*go back\s*($|[^\w\s])/i.test(tried.at(-1)?.summary ?? '')

/** Of the files that changed since `good`: those that only workers wrote, and the others. */
export function filesSince(good: Standing, rounds: readonly Round[]): { own: string[]; left: string[] } {
  const since = rounds.slice(good.position)
  const left = new Set(since.flatMap(({ foreign = [] }) => foreign))
  const own = new Set(since.flatMap(({ changed }) => changed ?? []).filter(path => !left.has(path)))
  return { own: [...own], left: [...left].sort() }
}

/** The round that left the files at their best. Round 0 is before round 1. */
export type Best = {
  round: number
  /** The commands of the checks that passed, and how many checks there are. */
  passed: string[]
  of: number
  /** Whether the files were left as in that round. */
  current: boolean
  /** The tests and the like that had been changed by then, if any. No judge has allowed that. */
  altered?: string[]
}

/** The most checks passed, then the most tests that the failing ones counted as passed, then the latest. */
export function bestRound(start: Start, rounds: readonly Round[]): Best | undefined {
  const last = rounds.findLast(({ checks }) => checks)
  if (!last) return undefined
  const candidates = [
    ...standingOf(start, 0),
    ...rounds.flatMap((round, at) => (isDisowned(round) ? [] : standingOf(round, at + 1))),
  ].filter(each => !isVoid(each, last))
  const best = candidates
    .toSorted((a, b) => passing(a).length - passing(b).length || testsPassed(a) - testsPassed(b))
    .at(-1)
  if (!best) return undefined
  const moved = rounds.slice(best.position).findLast(({ changed, wentBack }) => wentBack ?? changed?.length !== 0)
  const current = !moved || moved.wentBack?.round === best.round
  const { round, checks, altered } = best
  return { round, passed: passing(best), of: checks.length, current, ...(altered.length > 0 && { altered }) }
}

function testsPassed({ checks }: Standing): number {
  const counts = checks.map(({ output }) => [...output.matchAll(PASS_COUNT)].at(-1))
  return counts.reduce((sum, match) => sum + Number(match?.[1] ?? match?.[2] ?? 0), 0)
}
