// When rounds have stopped getting anywhere.
import { basename } from 'node:path'
import { describeCheck, withoutTimes } from '@rondo/children'
import { type CheckResult, count, oneLine, type Verdict } from '@rondo/workflow'
import { listPaths } from './describe-verdict.ts'
import { hasFailed } from './ratchet.ts'
import { roleOf } from './test-files/names.ts'

/** A command that is run again differs only in its times, and in these: dates, addresses, process ids and temp files. */
const INCIDENTAL = /\d{4}-\d\d-\d\d|\b0x[\da-f]{6,}|\(node:\d+\)|\/tmp\/\S+/g
const NOTES =
  /(^|[-_. ])(notes?|todo|progress|plan|status|journal|diary|scratch(pad)?|memory|handoff|findings|attempts|learnings|lessons|ideas|thoughts|summary|analysis|investigation|activity|(work|dev)?log)([-_. \d]|$)/i
const PROSE = /\.(md|markdown|txt|log|org|rst)$/i
/** A name in lower case with no extension is more likely a program's, and most data files are the work's. */
const OTHER_NOTES = /^([A-Z\d_-]+|\.[^.]+|\.?(progress|handoff|attempts)\.(jsonl?|ya?ml))$/

/** Whether a file is, by its name, what agents write to each other. Test data, or one that a check names, is not. */
export function isNotes(path: string, checks: readonly string[]): boolean {
  const name = basename(path)
  const byName = NOTES.test(name) || /(^|\/)\.?(notes|scratch)\//i.test(path)
  const isWork = roleOf(path) !== undefined || checks.some(command => command.includes(name))
  return byName && (PROSE.test(name) || OTHER_NOTES.test(name)) && !isWork
}

/** Equal for checks that fail alike. Empty if none fails. */
export function failureOf(checks: readonly CheckResult[] = []): string {
  const failed = checks.filter(hasFailed).map(({ command, outcome, output }) => [command, outcome, output].join('\0'))
  return withoutTimes(failed.join('\0')).replace(INCIDENTAL, '')
}

/** Equal for claims that the checks let through, or never saw, and the host refused alike. A judge's words vary. */
export function refusalOf(verdict: Verdict | undefined): string {
  if (verdict?.tampered.length) return `protected files were changed: ${listPaths(verdict.tampered)}`
  return verdict?.ruling?.met === false ? 'the judge disagreed' : ''
}

/** What a round did, as far as progress goes. What was not seen counts as progress. */
export interface Movement {
  /** Whether a file or the commit changed. */
  moved: boolean
  /** Whether a tool call succeeded with a new result. */
  learned: boolean
  /** Whether the checks fail, or a claim is refused, as before on the same files, notes aside. */
  futile: boolean
}

/** Rounds in a row that did nothing, and that did nothing for the checks. */
export interface Streaks {
  idle: number
  futile: number
}

export const NO_STREAKS: Streaks = { idle: 0, futile: 0 }

export const extend = ({ idle, futile }: Streaks, round: Movement): Streaks => ({
  idle: round.moved || round.learned ? 0 : idle + 1,
  futile: round.futile ? futile + 1 : 0,
})

interface LastRound {
  learned: boolean
  checks?: readonly CheckResult[]
  lastFailure?: string
  /** Why its claim was rejected. */
  refusal?: string
}

/** Why the loop is stuck, if it is. A worker that still finds out new things gets twice the rounds. */
export function stallOf(
  { idle, futile }: Streaks,
  limit: number,
  { learned, checks = [], lastFailure, refusal }: LastRound,
): string | undefined {
  if (limit === 0) return undefined
  if (idle >= limit) {
    const reason = `${count(idle, 'round')} in a row changed no file and got no new successful tool result.`
    return lastFailure ? `${reason} The last tool call to fail was ${lastFailure}` : reason
  }
  const failed = checks.find(hasFailed)
  if (futile < (learned ? 2 : 1) * limit) return undefined
  const rounds = `${count(futile, 'round')} in a row changed only notes, or put files as they had been before`
  if (!failed) return `${rounds}, and each claim of completion was rejected: ${refusal ?? ''}`
  const output = failed.output && ` Its output ends: ${oneLine(failed.output.slice(-400).toWellFormed(), 400)}`
  return `${rounds}, and ${describeCheck(failed)} in the same way each time.${output}`
}
