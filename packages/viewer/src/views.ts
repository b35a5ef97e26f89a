// From what a journal says to what the page shows.
import type { Report } from '@rondo/tool-ralph'
import {
  addUsage,
  describeUsage,
  isPlainObject,
  type Json,
  NO_USAGE,
  oneLine,
  type RunProgress,
  summarizeFailures,
  totalTokens,
  type Usage,
} from '@rondo/workflow'
import type { CallDetails, RunDetails, RunSummary } from '@rondo/runs/journal/store'
import type { CallRow, PhaseSpend, RunRow, RunView, Spend } from './api.ts'
import { type Running, runningOf } from './running.ts'

const LINE_CHARS = 200
const LOOPS = ['ralph', 'goal']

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
    reason: state === 'failed' ? oneLine(reasonOf(call), LINE_CHARS) : undefined,
  }
}

/** Why a call failed. */
export function reasonOf({ result }: CallDetails): string {
  if (result && 'failure' in result) return result.failure.reason
  return result && 'error' in result ? result.error.message : 'It timed out.'
}

export function overview(details: RunDetails, progress: RunProgress | undefined): Omit<RunView, 'revision' | 'calls'> {
  const { header, summary, end, retriable, branches } = details
  const running = runningOf(details.calls, progress)
  const usage = [...running.values()].reduce((sum, agent) => addUsage(sum, agent.usage), summary.usage)
  const agents = [...running].map(
    ([index, { activeAt, tool, waiting, usage }]) =>
      [index, { activeAt, tool, waiting, tokens: totalTokens(usage) }] as const,
  )
  return {
    run: runRow({ ...summary, usage }),
    phases: phasesOf(details, running),
    live:
      summary.status === 'running'
        ? { phase: progress?.phase, queued: progress?.queued ?? 0, agents: Object.fromEntries(agents) }
        : undefined,
    failures: end?.failures.length ? summarizeFailures(end.failures) : undefined,
    halt: end?.status === 'stopped' && LOOPS.includes(header.kind) ? haltOf(end.value) : undefined,
    retriable,
    branches: branches.length,
    objective: LOOPS.includes(header.kind) ? (header.args as { objective?: string }).objective : undefined,
  }
}

/** A goal's ending has its reason. Ralph's has a stall, a blocker or neither. */
function haltOf(ending: Json): string | undefined {
  if (!isPlainObject(ending)) return undefined
  const { status, reason, stall, report } = ending as {
    status?: string
    reason?: string
    stall?: string
    report?: Report
  }
  return status === 'budget-limited'
    ? 'It reached its cap on rounds. A resume gives it more.'
    : (reason ?? stall ?? report?.blocker)
}

function phasesOf({ header, calls }: RunDetails, running: Running): PhaseSpend[] {
  const none = { calls: 0, usage: NO_USAGE }
  const phases = new Map(header.meta.phases?.map(({ title }) => [title, none]))
  calls.forEach(({ phase = '', usage }, index) => {
    const sum = phases.get(phase) ?? none
    const live = running.get(index)?.usage
    phases.set(phase, { calls: sum.calls + 1, usage: addUsage(sum.usage, live ? addUsage(usage, live) : usage) })
  })
  return [...phases].map(([title, { calls, usage }]) => ({ title, calls, spend: spendOf(usage) }))
}
