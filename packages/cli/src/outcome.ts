import {
  count,
  digits,
  listBranches,
  listFailures,
  listKeptFiles,
  listSandboxNotes,
  type RunStatus,
  runStatus,
  summarizeFailures,
  type WorkflowEnd,
  type WorkflowResult,
} from '@rondo/workflow'
import type { Host } from '@rondo/host/host'
import { describeCost } from './progress.ts'
import { describeSteps, nextSteps } from './runs/advice.ts'
import { spendTable, workOf } from './runs/spend.ts'
import { readRun } from './runs/start.ts'
import { fold, note, print, printJson } from './terminal.ts'

const CALLS_SHOWN = 8

/** Says on stderr how a run that began at `since` ended: what it spent, all that it lost, and how to go on. */
export function noteEnd(host: Host, runId: string, end: WorkflowEnd, since: number): void {
  const { error, failures, agentsStarted, agentsReused, usage } = end
  const { status = runStatus(end), spend, steps } = readClosing(host, runId)
  const agents = `${count(agentsStarted, 'agent')}${agentsReused ? ` and ${digits(agentsReused)} reused` : ''}`
  const headline = `${status}: ${agents}, ${describeCost(since, usage)}`
  const lost = failures.length > 0 ? [summarizeFailures(failures), ...listFailures(failures)] : []
  note(
    [
      ...spend,
      headline,
      ...(error ? [error] : []),
      ...lost.map(line => fold(line, process.stderr, 2)),
      ...listBranches(end.branches),
      ...listKeptFiles(end.kept),
      ...listSandboxNotes(end.sandbox),
      ...steps,
    ].join('\n'),
  )
}

/** What the journal adds to the closing summary of a run: its status, a table of its spending, and how to go on. */
export function readClosing(host: Host, runId: string): { status?: RunStatus; spend: string[]; steps: string[] } {
  const run = readRun(host, runId)
  return {
    status: run?.end?.status,
    spend:
      run && workOf(run).length > 1
        ? ['', ...spendTable(run, CALLS_SHOWN, process.stderr.columns || undefined), '']
        : [],
    steps: run && !host.throwaway ? describeSteps(nextSteps(run)) : [],
  }
}

/** Prints the value of a run that has one: text as it is, anything else as JSON. */
export function printValue({ stopReason, value }: WorkflowResult): void {
  if (stopReason !== 'completed') return
  const text = typeof value === 'string' ? value : JSON.stringify(value, null, 2)
  print(text.endsWith('\n') ? text : `${text}\n`)
}

export function printResultJson(runId: string, result: WorkflowResult): void {
  const { value, error, errorCode, agentsStarted, failures, branches, kept, sandbox, usage } = result
  const work = { agentsStarted, failures, branches, kept, sandbox, usage }
  printJson({ runId, status: runStatus(result), value, error, errorCode, ...work })
}
