// All that is known of format 1, which Rondo 0.1.0 wrote. Its lines have no checksums, and it has no records for loops:
// Ralph's rounds are the outcomes of its script's calls, and a goal's are untyped `state` records. The wording here is
// that release's, and does not follow today's.
import {
  addUsage,
  BaselineShape,
  count,
  type Halt,
  JOURNAL_FORMAT,
  JournalHeader,
  JournalRecord,
  NO_USAGE,
  ParsedJson,
  type RecordedOutcome,
  type Round,
  RoundShape,
  UsageShape,
  type Verdict,
} from '@rondo/workflow'
import { z } from 'zod'
import type { RunEvent } from '../events.ts'

/** The default preset's cap for a goal that was given none. */
const GOAL_ROUNDS = 64
const GOAL_HALTS: Partial<Record<string, Halt['code']>> = { 'round-limit': 'round-cap', stalled: 'stalled' }
const ROUND_OUTCOMES: Partial<Record<Halt['code'], Round['outcome']>> = {
  'round-failed': 'failed',
  blocked: 'blocked',
  stalled: 'stalled',
}

const text = z.string()
const State = z.object({ type: z.literal('state'), data: ParsedJson, usage: UsageShape.optional() })
const Narration = z.object({ at: z.number(), kind: z.enum(['phase', 'log', 'notice']), text })
const LoopArgs = z.object({
  objective: text,
  maxRounds: z.int().default(GOAL_ROUNDS),
  plan: ParsedJson,
  /** A resume of Ralph was a fork, with one more of these. */
  extensions: z.array(z.object({ after: z.int(), maxRounds: z.int() })).default([]),
})
const Report = RoundShape.shape.handoff.unwrap().extend({ status: text, summary: text })
const Review = z.object({
  verifiedBy: z.array(text),
  rejected: z.object({ reason: text, findings: text }).optional(),
  stall: text.optional(),
})
const Ending = z.object({
  status: text,
  roundsStarted: z.int(),
  verifiedBy: z.array(text).optional(),
  report: Report.nullish(),
  ...z.object({ stall: text, rejected: text, code: text, reason: text, summary: text }).partial().shape,
})
const Checks = RoundShape.shape.verdict.unwrap().pick({ checks: true })
const Terms = z.object({ plan: ParsedJson, baseline: Checks.extend({ protection: BaselineShape.shape.protection }) })
const GoalRound = RoundShape.omit({ outcome: true })

type End = Extract<JournalRecord, { type: 'end' }>

/** Converts one journal to today's format, a record at a time. What does not fit format 1 throws a `ZodError`. */
export class Format1 {
  static readonly Record = z.discriminatedUnion('type', [...JournalRecord.options, State])

  readonly header: JournalHeader
  readonly #loop?: z.infer<typeof LoopArgs>
  /** The outcomes of Ralph's workers, by id. */
  readonly #workers = new Map<number, RecordedOutcome>()
  /** A goal's latest round in this attempt. Only the ending after it says if it went wrong. */
  #goalRound?: JournalRecord
  #begun = false
  /** The latest time that a record has given. */
  #at = 0

  constructor(header: unknown) {
    this.header = JournalHeader.parse({ ...(header as object), format: JOURNAL_FORMAT })
    const { kind, args } = this.header
    if (kind !== 'ralph' && kind !== 'goal') return
    this.#loop = LoopArgs.parse(args)
    this.header.loop = { objective: this.#loop.objective, maxRounds: this.#loop.maxRounds }
    if (kind === 'goal') this.header.conversation = 'own'
  }

  convert(record: z.infer<typeof Format1.Record>): JournalRecord[] {
    if ('at' in record) this.#at = record.at
    if (record.type === 'state') return this.#goalState(record)
    if (record.type === 'open') this.#goalRound = undefined
    if (record.type === 'end' && this.#loop) {
      const end = { ...record, ...this.#ending(record) }
      const outcome = end.halt && ROUND_OUTCOMES[end.halt.code]
      if (outcome && this.#goalRound) Object.assign(this.#goalRound, { outcome, note: end.halt?.reason })
      return [end]
    }
    if (this.header.kind !== 'ralph') return [record]
    // A fork has its parent's rounds from the start, whether or not it lived to replay them. But it may retry a failure.
    const outcome = record.type === 'reuse' ? this.#workers.get(record.id) : 'result' in record ? record : undefined
    if (outcome?.hook === 'agent') this.#workers.set(outcome.id, outcome)
    if (outcome?.hook === 'agent' && record.type !== 'inherited' && 'failure' in outcome.result) {
      const failed = { outcome: 'failed', note: outcome.result.failure.reason, summary: '' } as const
      return [record, { ...this.#ralphRound(outcome), ...failed }]
    }
    return outcome?.hook === 'host' ? [record, ...this.#hostCall(outcome)] : [record]
  }

  /** The script called `host.begin()` first, and `host.review()` on each worker's outcome. */
  #hostCall({ key, result, moment, usage = NO_USAGE }: RecordedOutcome): JournalRecord[] {
    if (!('value' in result)) return []
    if (key.cause === 0) {
      this.#begun = true
      const terms = { plan: this.#loop?.plan, maxRounds: this.#capAt(Infinity) }
      return [{ type: 'baseline', ...BaselineShape.parse({ ...(result.value as object), ...terms }) }]
    }
    const worker = this.#workers.get(key.cause)
    if (!worker || !('value' in worker.result)) return []
    const { status, summary, ...handoff } = Report.parse(worker.result.value)
    const { verifiedBy, rejected, stall } = Review.parse(result.value)
    const round = this.#ralphRound(worker)
    let standing: Pick<Round, 'outcome' | 'note'> = { outcome: 'continued' }
    if (status === 'blocked') standing = { outcome: 'blocked', note: handoff.blocker }
    else if (status === 'complete' && !rejected) standing = { outcome: 'accepted', note: completion(verifiedBy) }
    else if (stall && !(rejected && round.round === this.#capAt(round.round + 1)))
      standing = { outcome: 'stalled', note: stall }
    else if (rejected) standing = { outcome: 'rejected', note: rejected.reason }
    const review = { at: moment.at, findings: rejected?.findings, usage: addUsage(round.usage, usage) }
    return [{ ...round, ...standing, ...review, summary, handoff }]
  }

  #ralphRound({ label: call, moment: { at }, usage = NO_USAGE }: RecordedOutcome) {
    const round = z.int().parse(Number(call.replace('round ', '')))
    return { type: 'round', at, round, maxRounds: this.#capAt(round), changed: null, call, usage } as const
  }

  #capAt(round: number): number {
    return (this.#loop?.extensions.findLast(({ after }) => after < round) ?? this.#loop)?.maxRounds ?? round
  }

  #goalState({ data, usage }: z.infer<typeof State>): JournalRecord[] {
    if (usage) return [{ type: 'usage', usage }]
    if (!this.#loop) return []
    const { terms } = z.object({ terms: Terms.optional() }).parse(data)
    if (terms) {
      const { checks, protection } = terms.baseline
      this.#begun = true
      const findings = checks.length > 0 ? ['Before round 1:', ...checks.map(showCheck)].join('\n') : ''
      return [{ type: 'baseline', plan: terms.plan, protection, findings }]
    }
    const round = GoalRound.parse(data)
    const standing = round.verdict ? judged(round.verdict) : ({ outcome: 'continued' } as const)
    return [(this.#goalRound = { type: 'round' as const, at: this.#at, ...round, ...standing })]
  }

  #ending({ value, status, error = '', errorCode }: End): Partial<End> {
    if (value === null) {
      if (errorCode === 'AGENT_RESULT') return { halt: { code: 'round-failed', reason: error } }
      const refused = status === 'error' && !this.#begun && (errorCode ?? 'INVALID_ARGUMENT') === 'INVALID_ARGUMENT'
      return refused ? { errorCode: 'INVALID_ARGUMENT', halt: { code: 'refused', reason: error } } : {}
    }
    const { roundsStarted, report, verifiedBy, stall, rejected, code = '', ...ending } = Ending.parse(value)
    if (ending.status === 'round-failed') {
      const { result } = [...this.#workers.values()].findLast(({ label }) => label === `round ${roundsStarted}`) ?? {}
      const cause = result && 'failure' in result ? result.failure.reason : 'its worker gave no report'
      const reason = `Ralph failed in round ${roundsStarted}: ${cause}`
      return { value: null, error: reason, errorCode: 'AGENT_RESULT', halt: { code: 'round-failed', reason } }
    }
    let halt: Halt | undefined
    if (ending.status === 'budget-limited') {
      const why = rejected ? `the last claim of completion was rejected: ${rejected}` : 'work remains'
      halt = { code: 'round-cap', reason: `It reached its cap of ${count(roundsStarted, 'round')}, and ${why}.` }
    } else if (ending.status === 'blocked') {
      const reason = stall ?? ending.reason ?? report?.blocker ?? ''
      halt = { code: stall ? 'stalled' : (GOAL_HALTS[code] ?? 'blocked'), reason }
    }
    const headline = `${report ? 'Ralph' : 'The goal'} is ${ending.status} after ${count(roundsStarted, 'round')}`
    const why = halt ? `. ${halt.reason}` : verifiedBy ? `: ${completion(verifiedBy)}.` : '.'
    return { halt, text: `${headline}${why}\n\n${report?.summary ?? ending.summary ?? ''}`.trim() }
  }
}

const nameCheck = ({ command }: Verdict['checks'][number]) => `the check \`${command}\``
const showCheck = (check: Verdict['checks'][number]) =>
  `- ${nameCheck(check)} ${check.outcome}${check.output && `. Its output:\n${check.output.replace(/^/gm, '    ')}`}`
const completion = (by: string[]) =>
  by.length > 0 ? `verified by ${by.join(' and ')}` : 'the worker reported completion, and nothing checked that'

function judged({ tampered, checks, ruling }: Verdict): Pick<Round, 'outcome' | 'note' | 'findings'> {
  const faults = checks.filter(({ status }) => status !== 'passed').map(showCheck)
  if (tampered.length > 0) faults.unshift(`- protected files were changed: ${tampered.join(', ')}`)
  if (ruling && !ruling.met) faults.push(`- the judge did not agree: ${ruling.reason}`)
  if (faults.length === 0) {
    return { outcome: 'accepted', note: completion([...checks.map(nameCheck), ...(ruling ? ['the judge'] : [])]) }
  }
  const note = faults.map(fault => fault.slice(2).replace(/(\. Its output:)?\n.*/s, '')).join('; ')
  return { outcome: 'rejected', note, findings: ['The host rejected the claim of completion:', ...faults].join('\n') }
}

/** What a summary that was saved beside such a journal lacks. */
export const summaryOfFormat1 = ({ kind }: { kind: string }): Pick<JournalHeader, 'conversation'> =>
  kind === 'goal' ? { conversation: 'own' } : {}

/** @param line one of `narration.jsonl`, parsed. */
export function eventOfNarration(line: unknown, runId: string): RunEvent {
  const { kind: type, text, at } = Narration.parse(line)
  return { type, text, runId, at }
}
