// How a run ended, in a terminal's words.
import type { RunResult } from '@rondo/runs/events'
import { commandOf, nextSteps } from '@rondo/runs/next-steps'
import type { RunDetails } from '@rondo/runs/stored'
import {
  count,
  describeKept,
  digits,
  type Json,
  listBranches,
  listDiscarded,
  listFailures,
  listFallbacks,
  listKeptFiles,
  listSandboxNotes,
  listUnread,
  summarizeFailures,
  type WorkflowFailure,
} from '@rondo/workflow'
import { describeSpend } from './progress/narrator.ts'
import { spendTable, workOf } from './spend.ts'
import { fold, note, print } from './terminal.ts'

const CALLS_SHOWN = 8

export interface Step {
  purpose: string
  command: string
}

export const stepsOf = (run: RunDetails): Step[] =>
  nextSteps(run).map(step => {
    const needsScript = step.action === 'resume' && step.script && !step.script.file
    const hint = needsScript ? ` (rondo show ${step.runId} --script prints it)` : ''
    return { purpose: step.purpose + hint, command: commandOf(step) }
  })

export const describeSteps = (steps: Step[]): string[] =>
  steps.flatMap(({ purpose, command }) => [`${purpose}:`, `  ${command}`])

export const describeFailures = (failures: WorkflowFailure[]): string[] =>
  failures.length > 0 ? [summarizeFailures(failures), ...listFailures(failures)] : []

/** Text as it is, and anything else as JSON. */
export const describeValue = (value: Json): string =>
  typeof value === 'string' ? value : JSON.stringify(value, null, 2)

/**
 * Says on stderr how a run ended after `ms`: what it spent, all that it lost, and how to go on.
 * @param stored what its journal says, if it has one.
 */
export function noteEnd(
  result: RunResult,
  ms: number,
  stored: RunDetails | undefined,
  { resumable = true } = {},
): void {
  const { status, error, failures, agentsStarted, agentsReused, usage } = result
  const rounds = stored?.rounds.at(-1)?.round
  const agents = `${count(agentsStarted, 'agent')}${agentsReused ? ` and ${digits(agentsReused)} reused` : ''}`
  const isBroad = stored && workOf(stored).length > 1
  const lines = [
    ...(isBroad ? ['', ...spendTable(stored, CALLS_SHOWN, process.stderr.columns || undefined), ''] : []),
    `${status}: ${rounds ? count(rounds, 'round') : agents}, ${describeSpend(ms, usage)}`,
    ...(error ? [error] : []),
    ...describeFailures(failures).map(line => fold(line, process.stderr, 2)),
    ...listUnread(result.unread),
    ...listFallbacks(result.fallbacks),
    ...describeKept(result.stale),
    ...listBranches(result.branches),
    ...listKeptFiles(result.kept),
    ...listDiscarded(result.runId, result.changes),
    ...listSandboxNotes(result.sandbox),
    ...(stored && resumable ? describeSteps(stepsOf(stored)) : []),
  ]
  note(lines.join('\n'))
}

/** Prints the value of a run that has one. */
export function printValue({ error, value, text = describeValue(value) }: RunResult): void {
  if (error === undefined) print(text.endsWith('\n') ? text : `${text}\n`)
}
