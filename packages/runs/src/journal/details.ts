import {
  addUsage,
  type Answer,
  type Baseline,
  type CallResult,
  type JournalHeader,
  type JournalRecord,
  type Json,
  type KeptFiles,
  keyText,
  NO_USAGE,
  type Question,
  type RecordedOutcome,
  type Round,
  type RunChanges,
  type RunMessage,
  type Stale,
  Talk,
  type Usage,
  type WorkflowBranch,
  type Written,
} from '@rondo/workflow'
import { fatalCommands, hasFailed, isRetriable, spentBy } from './history.ts'
import { staleOf, witnessesOf } from './kept.ts'
import type { JournalContents } from './reader.ts'
import { withoutReopened } from './saved-agents.ts'
import type { RunSummary } from './summary.ts'

/** One call, over all the attempts of its run. */
export interface CallDetails extends Pick<RecordedOutcome, 'hook' | 'label' | 'phase' | 'childId' | 'rejected'> {
  /** An `interrupted` call began and has no outcome, so a resume makes it again. */
  state: 'running' | 'interrupted' | 'done' | 'failed'
  /** Whether its outcome was taken from the run that this one was forked from. */
  reused: boolean
  /** The name of the branch with its changes. */
  branch?: string
  /** Its place among the calls of its hook, in the attempt that last began it. */
  seq?: number
  prompt?: string
  model?: string
  /** When the script made the call. Until `startedAt` it waited for a slot. */
  askedAt?: number
  startedAt?: number
  endedAt?: number
  result?: CallResult
  /** What it cost, interrupted attempts included. */
  usage: Usage
}

/**
 * All that a journal says of its run. A large prompt, result value, script, args or ending's value is read from disk
 * each time it is accessed, which throws `JOURNAL_FAILED` if the run has been removed since.
 */
export interface RunDetails {
  summary: RunSummary
  header: JournalHeader
  /** When it began, or was last resumed. */
  openedAt: number
  /** What the run's holder kept for a resume. */
  holder?: Json
  /** For a loop that has got as far as round 1. */
  baseline?: Baseline
  /** A loop's rounds that have ended, oldest first. A round that was run again is there once for each time. */
  rounds: Round[]
  /** What the worker has written in a round that has not ended. */
  written?: Written
  /** In the order that they began. */
  calls: CallDetails[]
  /** The sessions of its children, those of attempts that were cut short included. */
  childIds: string[]
  /** Where the changes of its isolated children are, in the order that they were recorded. */
  branches: WorkflowBranch[]
  /** Where the files are that they made and git ignores. */
  kept: KeptFiles[]
  /** What has been said to its agents, oldest first. */
  messages: RunMessage[]
  /** Those of its script that are open, oldest first. */
  questions: Question[]
  answers: Answer[]
  /** What it has changed in its own folder. It is `unknown` while an attempt that writes is under way, or has crashed. */
  changes?: RunChanges | 'unknown'
  /** Given to a kind's `resume`: the files that have been changed outside the run since it was last at work. */
  editedOutside?: string[]
  /** Whether retrying the failed calls would make any again. */
  retriable: boolean
  /** Present if a person chose to keep outcomes that the files may contradict. */
  stale?: Stale
  /** Set if a loop was complete, and a recheck has made that void. */
  reopened?: true
  /** Absent while it runs, and after a crash. */
  end?: Extract<JournalRecord, { type: 'end' }>
}

export function detailsOf({ header, records: all }: JournalContents, summary: RunSummary): RunDetails {
  const records = withoutReopened(all)
  const { messages, questions, answers } = new Talk(records)
  const details: RunDetails = {
    summary,
    header,
    openedAt: header.createdAt,
    rounds: [],
    calls: [],
    childIds: [...new Set(records.flatMap(record => ('childId' in record && record.childId) || []))],
    branches: [],
    kept: [
      ...new Map(
        records.flatMap(record => (record.type === 'kept' ? [[record.kept.folder, record.kept]] : [])),
      ).values(),
    ],
    messages,
    questions: [...questions.values()],
    answers: [...answers.values()],
    retriable: false,
  }
  const calls = new Map<string, CallDetails>()
  const given: RecordedOutcome[] = []
  const inherited = new Map<number, RecordedOutcome>()

  function update(
    { key, hook, label, phase }: Pick<RecordedOutcome, 'key' | 'hook' | 'label' | 'phase'>,
    more: Partial<CallDetails>,
  ): CallDetails {
    const call = calls.get(keyText(key)) ?? { hook, label, phase, state: 'running', reused: false, usage: NO_USAGE }
    calls.set(keyText(key), Object.assign(call, more))
    return call
  }
  function interruptAll(): void {
    for (const call of calls.values()) if (call.state === 'running') call.state = 'interrupted'
  }

  for (const record of records) {
    if (record.type === 'inherited') inherited.set(record.id, record)
    else if (record.type === 'start') {
      const { seq, model, askedAt, at: startedAt } = record
      const call = update(record, { state: 'running', seq, model, askedAt, startedAt })
      Object.defineProperty(call, 'prompt', { get: () => record.prompt, enumerable: true, configurable: true })
    } else if (record.type === 'outcome' || record.type === 'reuse') {
      const outcome = record.type === 'outcome' ? record : inherited.get(record.id)
      if (!outcome) continue
      const { result, childId, moment } = outcome
      const usage = (record.type === 'reuse' ? outcome.usage : spentBy(record)) ?? NO_USAGE
      given.push({ ...outcome, key: record.key, label: record.label })
      details.retriable ||= isRetriable(outcome)
      const state = hasFailed(outcome) ? 'failed' : 'done'
      const call = update(record, { state, result, childId, endedAt: moment.at, reused: record.type === 'reuse' })
      call.usage = addUsage(call.usage, usage)
      call.rejected = outcome.rejected
      call.branch = outcome.branch?.name
      if (outcome.branch) details.branches.push(outcome.branch)
    } else if (record.type === 'stopped') {
      const call = calls.get(keyText(record.key))
      const { childId, at: endedAt } = record
      const usage = spentBy(record) ?? NO_USAGE
      if (call) Object.assign(call, { state: 'interrupted', childId, endedAt, usage: addUsage(call.usage, usage) })
    } else if (record.type === 'agent') {
      const call = calls.get(keyText(record.key))
      if (call) Object.assign(call, { childId: record.childId, rejected: record.rejected })
    } else if (record.type === 'usage') {
      const call = record.key && calls.get(keyText(record.key))
      if (call) call.usage = addUsage(call.usage, record.usage)
    } else if (record.type === 'open') {
      interruptAll()
      Object.assign(details, { openedAt: record.at, holder: record.holder, end: undefined })
    } else if (record.type === 'baseline') details.baseline = record
    else if (record.type === 'written') details.written = [...(details.written ?? []), ...record.files]
    else if (record.type === 'round') {
      details.rounds.push(record)
      delete details.written
    } else if (record.type === 'outside' && record.reopened) reopen(details, calls.values())
    else if (record.type === 'changes') details.changes = record.open ? 'unknown' : record.changes
    else if (record.type === 'branch') details.branches.push(record.branch)
    else if (record.type === 'end') details.end = record
  }
  if (summary.status !== 'running') interruptAll()
  details.retriable ||= fatalCommands(given, details.end).length > 0
  const outside = records.findLast(record => record.type === 'outside')
  const stale = outside && staleOf(outside.accepted, witnessesOf(details, given))
  if (stale) details.stale = stale
  // The latest record wins: a child on another machine can finish after its branch was recorded as unfinished, and a
  // finished branch can fail when merged.
  const branches = [...new Map(details.branches.map(branch => [branch.name, branch])).values()]
  return { ...details, branches, calls: [...calls.values()] }
}

/** A loop's last round is judged again. If nothing but its worker's word stands behind it, it is worked again too. */
function reopen(details: RunDetails, calls: Iterable<CallDetails>): void {
  const last = details.rounds.pop()
  if (!last) return
  details.rounds.push({ ...last, outcome: 'interrupted', note: 'Files were changed after it had been accepted.' })
  Object.assign(details, { reopened: true, end: undefined })
  if (last.verdict?.checks.length || last.verdict?.ruling) return
  for (const call of calls) if (call.label === last.call) call.state = 'interrupted'
}
