import type { RunResult } from '@rondo/runs/events'
import { count, type DryCall, listFailures, oneLine } from '@rondo/workflow'
import { table } from '../table.ts'

const CALLS_PER_PHASE = 12

export const CAVEAT =
  'This was a dry run: no model was asked and no command was run. The answers were made up, with two items in each ' +
  'list, so the counts, and even the errors, depend on the real answers.'

export interface Rehearsal {
  /** In the order that the script reached them. */
  phases: string[]
  calls: DryCall[]
  notices: string[]
}

/** The number of agents on each model. */
export function countModels({ calls }: Rehearsal): Record<string, number> {
  const models = Map.groupBy(
    calls.filter(call => call.hook === 'agent'),
    ({ model }) => model ?? '',
  )
  return Object.fromEntries([...models].map(([model, all]) => [model, all.length]))
}

/** What a real run would do, for a person. */
export function describeRehearsal(rehearsal: Rehearsal, { error, errorCode, failures }: RunResult): string[] {
  const { phases, calls, notices } = rehearsal
  const byPhase = Map.groupBy(calls, ({ phase }) => phase)
  const sections = [...(byPhase.has(undefined) ? [undefined] : []), ...phases].flatMap(phase => {
    const inPhase = byPhase.get(phase) ?? []
    const rows = table('lll', inPhase.slice(0, CALLS_PER_PHASE).map(describeCall))
    if (inPhase.length > rows.length) rows.push(`and ${inPhase.length - rows.length} more`)
    return [`${oneLine(phase ?? '(no phase)', 80)}: ${tally(inPhase)}`, ...rows.map(row => `  ${row}`)]
  })
  const models = Object.entries(countModels(rehearsal)).map(([model, n]) => `${n} on ${oneLine(model, 80)}`)
  return [
    ...sections,
    `In all: ${tally(calls)}${models.length > 0 ? ` (${models.join(', ')})` : ''}`,
    ...notices.map(notice => `! ${oneLine(notice, 1000)}`),
    ...(failures.length > 0 ? ['Failures:', ...listFailures(failures)] : []),
    ...(error ? [`${errorCode ?? 'Error'}: ${error}`] : []),
    CAVEAT,
  ]
}

function describeCall(call: DryCall): string[] {
  if (call.hook === 'exec') return ['exec', oneLine(call.command, 60), '']
  if (call.hook === 'ask') {
    return ['ask', oneLine(call.question, 60), call.default === undefined ? 'waits for a person' : 'has a default']
  }
  if (call.hook === 'merge') {
    return ['check', oneLine(call.command, 60), `on the merged work of ${count(call.branches.length, 'agent')}`]
  }
  const { label, model, effort, agentType, isolated, check, schema } = call
  const traits = [model, agentType, effort && `${effort} effort`, isolated && 'worktree', schema && 'schema']
  if (check) traits.push(`check: ${oneLine(check, 60)}`)
  return ['agent', oneLine(label, 60), oneLine(traits.filter(Boolean).join(', '), 200)]
}

function tally(calls: DryCall[]): string {
  const of = (...hooks: DryCall['hook'][]) => calls.filter(({ hook }) => hooks.includes(hook)).length
  const [commands, questions] = [of('exec', 'merge'), of('ask')]
  return [
    count(of('agent'), 'agent'),
    commands && count(commands, 'command'),
    questions && count(questions, 'question'),
  ]
    .filter(Boolean)
    .join(', ')
}
