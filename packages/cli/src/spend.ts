import { addUsage, count, describeDollars, digits, NO_USAGE, oneLine, totalTokens, type Usage } from '@rondo/workflow'
import type { CallDetails, RunDetails } from '@rondo/runs/stored'
import { table } from './table.ts'

const LABEL_CHARS = 50
const MIN_PHASES = 20

export const ESTIMATE_LEGEND = '~ marks an estimate: the server did not report the tokens of every request.'

type Work = Pick<CallDetails, 'hook' | 'label' | 'phase' | 'state' | 'reused' | 'usage'>

export interface PhaseSpend {
  /** Null for the calls outside any phase. */
  phase: string | null
  agents: number
  usage: Usage
}

/** In the order that the phases began. */
export function spendByPhase(calls: Work[]): PhaseSpend[] {
  return [...Map.groupBy(calls, ({ phase }) => phase ?? null)].map(([phase, group]) => ({
    phase,
    agents: agentsIn(group),
    usage: sum(group),
  }))
}

/**
 * A table of tokens by phase and call, with the run's total.
 * @param limit the number of calls to name: first those that are not done, then the costliest.
 * @param columns the width of the terminal that it is for, if any.
 */
export function spendTable(run: RunDetails, limit: number, columns?: number): string[] {
  const { summary } = run
  const calls = workOf(run)
  const rank = (call: Work) => Number(call.state !== 'done')
  const ranked = calls.toSorted((a, b) => rank(b) - rank(a) || totalTokens(b.usage) - totalTokens(a.usage))
  const named = new Set(ranked.slice(0, limit))
  const phases = [...Map.groupBy(calls, ({ phase }) => phase)]
  const phased = phases.some(([phase]) => phase !== undefined)
  const later = phases.splice(Math.max(limit, MIN_PHASES))
  const indent = phased ? '  ' : ''

  const rows = phases.flatMap(([phase = '(no phase)', group]) => {
    const shown = group.filter(call => named.has(call))
    const rest = group.filter(call => !named.has(call))
    return [
      ...(phased ? [total(oneLine(phase, LABEL_CHARS), group)] : []),
      ...shown.map(call => row(indent + oneLine(call.label, LABEL_CHARS), stateOf(call), call.usage)),
      ...(shown.length > 0 && rest.length > 0 ? [total(`${indent}${digits(rest.length)} more`, rest)] : []),
    ]
  })
  if (later.length > 0)
    rows.push(
      total(
        count(later.length, 'more phase'),
        later.flatMap(([, group]) => group),
      ),
    )
  const whole = summary.parent ? 'The run, with those it was forked from' : 'The run'
  const heading = ['', '', 'input', 'cached', 'output', summary.usage.costUsd === undefined ? '' : 'cost']
  const lines = table('llrrrr', [heading, ...rows, row(whole, '', summary.usage)], columns)
  return summary.usage.estimatedTokens ? [...lines, ESTIMATE_LEGEND] : lines
}

/** The calls that a person cares about, and the rounds that were no call. */
export function workOf({ calls, rounds }: RunDetails): Work[] {
  const others = rounds.flatMap(({ round, call, outcome, usage }): Work[] => {
    const state = outcome === 'failed' || outcome === 'interrupted' ? outcome : 'done'
    return call ? [] : [{ hook: 'agent', label: `round ${round}`, state, reused: false, usage }]
  })
  return [...calls.filter(isWork), ...others]
}

/** Fetching a saved workflow is not work, and a loop's own bookkeeping is only if it cost something or failed. */
function isWork({ hook, usage, state }: Work): boolean {
  return ['agent', 'exec', 'merge'].includes(hook) || totalTokens(usage) > 0 || state === 'failed'
}

function row(label: string, state: string, usage: Usage): string[] {
  const { inputTokens, cacheWriteTokens, cacheReadTokens, outputTokens, costUsd } = usage
  const about = usage.estimatedTokens ? '~' : ''
  const tokens = [about + digits(inputTokens + cacheWriteTokens), digits(cacheReadTokens), about + digits(outputTokens)]
  return [label, state, ...tokens, costUsd === undefined ? '' : about + describeDollars(costUsd)]
}

const total = (label: string, calls: Work[]) => row(label, count(agentsIn(calls), 'agent'), sum(calls))
const stateOf = ({ state, reused }: Work) => (reused && state === 'done' ? 'reused' : state)
const agentsIn = (calls: Work[]) => calls.filter(({ hook }) => hook === 'agent').length
const sum = (calls: Work[]) => calls.reduce<Usage>((usage, call) => addUsage(usage, call.usage), NO_USAGE)
