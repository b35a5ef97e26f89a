// From what a journal says to what the page shows.
import { commandOf, nextSteps } from '@rondo/runs/next-steps'
import type { CallDetails, RunDetails, RunSummary } from '@rondo/runs/stored'
import {
  addUsage,
  describeKept,
  describeUsage,
  NO_USAGE,
  oneLine,
  type RunProgress,
  summarizeFailures,
  totalTokens,
  type Usage,
} from '@rondo/workflow'
import type { CallRow, PhaseSpend, RoundView, RunRow, RunView, Spend } from './api.ts'

const LINE_CHARS = 200

/** An agent at work, with the index of its call if it has one. */
type Running = RunProgress['running'][number] & { call?: number }

export const spendOf = (usage: Usage): Spend => ({ ...usage, tokens: totalTokens(usage), text: describeUsage(usage) })

export const runRow = ({ usage, ...summary }: RunSummary): RunRow => ({ ...summary, spend: spendOf(usage) })

export function callRow(call: CallDetails, index: number): CallRow {
  const { hook, label, phase, state, reused, askedAt, startedAt, endedAt, usage } = call
  // A call that was begun again still has the ending of its earlier attempt, and a reused one that of another run.
  const ended = startedAt !== undefined && state !== 'running' && (endedAt ?? 0) >= startedAt
  return {
    index,
    hook,
    label: oneLine(label, LINE_CHARS),
    phase,
    state: reused && state === 'done' ? 'reused' : state,
    askedAt,
    startedAt,
    endedAt: ended ? endedAt : undefined,
    tokens: totalTokens(usage),
    fallbacks: usage.fallbacks?.join(', '),
    reason: state === 'failed' ? oneLine(reasonOf(call), LINE_CHARS) : undefined,
  }
}

function reasonOf({ result }: CallDetails): string {
  if (result && 'failure' in result) return result.failure.reason
  return result && 'error' in result ? result.error.message : 'It timed out.'
}

/** Pairs agents with their calls. Only calls of the run's present attempt are `running`, so a `seq` names one. */
export function runningOf(calls: readonly CallDetails[], progress: RunProgress | undefined): Running[] {
  return (progress?.running ?? []).map(agent => {
    const call = calls.findLastIndex(
      ({ hook, state, seq }) => hook === 'agent' && state === 'running' && seq === agent.seq,
    )
    return call < 0 ? agent : { ...agent, call }
  })
}

export function overview(details: RunDetails, progress: RunProgress | undefined): Omit<RunView, 'revision' | 'calls'> {
  const { header, summary, calls, end, branches } = details
  const running = runningOf(calls, progress)
  return {
    run: runRow(summary),
    phases: phasesOf(details),
    live: summary.status === 'running' ? { queued: progress?.queued ?? 0, agents: running } : undefined,
    failures: end?.failures.length ? summarizeFailures(end.failures) : undefined,
    stale: details.stale && describeKept(details.stale).join('\n'),
    steps: nextSteps(details).map(step => ({ ...step, command: commandOf(step) })),
    questions: summary.fork ? [] : details.questions,
    messages: details.messages,
    branches: branches.length,
    objective: header.loop?.objective,
    halt: end?.halt?.reason,
    conversation: header.conversation,
  }
}

function phasesOf({ header, calls }: RunDetails): PhaseSpend[] {
  const none = { calls: 0, usage: NO_USAGE }
  const phases = new Map(header.meta.phases?.map(({ title }) => [title, none]))
  for (const { phase = '', usage } of calls) {
    const sum = phases.get(phase) ?? none
    phases.set(phase, { calls: sum.calls + 1, usage: addUsage(sum.usage, usage) })
  }
  return [...phases].map(([title, { calls, usage }]) => ({ title, calls, spend: spendOf(usage) }))
}

/** Newest first. A round that was run again has the same label each time, so each takes the latest call that is left. */
export function roundViews({ rounds, calls }: RunDetails): RoundView[] {
  const left = Map.groupBy(calls.keys(), index => calls[index]?.state !== 'running' && calls[index]?.label)
  return rounds
    .toReversed()
    .map(({ call = '', usage, ...round }) => ({ ...round, call: left.get(call)?.pop(), tokens: totalTokens(usage) }))
}
