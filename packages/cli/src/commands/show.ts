import { existsSync } from 'node:fs'
import {
  count,
  digits,
  listBranches,
  listFailures,
  listKeptFiles,
  listSandboxNotes,
  oneLine,
  summarizeFailures,
} from '@rondo/workflow'
import { type RunDetails, RunStore } from '@rondo/runs/journal/store'
import type { Status } from '../exit.ts'
import { describeSteps, nextSteps } from '../runs/advice.ts'
import { spendByPhase, spendTable } from '../runs/spend.ts'
import { ago, table } from '../runs/table.ts'
import { print, printJson } from '../terminal.ts'

const CALLS_SHOWN = 30
const VALUE_CHARS = 2000

export interface ShowFlags {
  json?: boolean
  all?: boolean
  script?: boolean
}

/** `rondo show`. */
export function show(id: string, { json, all, script }: ShowFlags): Status {
  const store = new RunStore()
  const run = store.read(id)
  const { summary, header, calls, branches, kept, end } = run
  const { journal, output } = store.folder(summary.runId)
  const log = existsSync(output) ? output : undefined
  if (script) print(`${header.script}\n`)
  else if (json) {
    const { value = null, error, failures = [], sandbox } = end ?? {}
    const [phases, next] = [spendByPhase(calls), nextSteps(run)]
    const result = { value, error, failures, branches, kept: kept.length > 0 ? kept : undefined, sandbox }
    printJson({ ...summary, args: header.args, ...result, phases, calls, next, journal, log })
  } else {
    const sections = [
      describeFacts(run, journal, log),
      spendTable(run, all ? Infinity : CALLS_SHOWN, process.stdout.columns || undefined),
      describeEnd(run, all ? Infinity : VALUE_CHARS),
      listBranches(branches),
      listKeptFiles(kept),
      listSandboxNotes(end?.sandbox),
      describeSteps(nextSteps(run)),
    ]
    print(`${sections.flatMap(lines => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')}\n`)
  }
  return 'completed'
}

function describeFacts({ summary }: RunDetails, journal: string, log: string | undefined): string[] {
  const { runId, name, description, status, parent, cwd, model, createdAt, updatedAt, agents, budget } = summary
  const facts = {
    Run: runId,
    Name: `${oneLine(name, 80)}: ${oneLine(description, 200)}`,
    Status: status === 'crashed' ? 'crashed: its process ended without recording why' : status,
    'Forked from': parent,
    Folder: cwd,
    Model: model,
    Started: `${new Date(createdAt).toISOString()} (${ago(createdAt)})`,
    Updated: ago(updatedAt),
    Agents: Object.entries(agents)
      .flatMap(([state, n]) => (n > 0 ? `${digits(n)} ${state}` : []))
      .join(', '),
    Budget: budget === null ? undefined : count(budget, 'token'),
    Journal: journal,
    Log: log,
  }
  return table(
    'll',
    Object.entries(facts).flatMap(([label, text]) => (text ? [[label, text]] : [])),
  )
}

function describeEnd({ end }: RunDetails, maxChars: number): string[] {
  if (!end) return []
  const { error, failures, value } = end
  const lines = error ? [error] : []
  if (failures.length > 0) lines.push(summarizeFailures(failures), ...listFailures(failures))
  if (value === null) return lines
  const text = typeof value === 'string' ? value : JSON.stringify(value, null, 2)
  const cut = text.length > maxChars ? ['… --all or --json prints the rest.'] : []
  return [...lines, 'Value:', text.slice(0, maxChars).toWellFormed(), ...cut]
}
