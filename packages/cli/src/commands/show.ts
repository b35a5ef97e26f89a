import { existsSync } from 'node:fs'
import { fallbacksOf } from '@rondo/runs/fallbacks'
import type { RunDetails } from '@rondo/runs/stored'
import {
  describeAnswer,
  describeBudget,
  describeKept,
  describeQuestion,
  describeQuotaWait,
  describeRejections,
  describeTime,
  digits,
  listBranches,
  listFallbacks,
  listDiscarded,
  listKeptFiles,
  listSandboxNotes,
  listUnder,
  oneLine,
  quotaResetOf,
  type RunProgress,
} from '@rondo/workflow'
import type { Status } from '../exit.ts'
import { Interrupt } from '../interrupt.ts'
import { describeFailures, describeSteps, describeValue, stepsOf } from '../outcome.ts'
import { openRuns } from '../rondo.ts'
import { spendByPhase, spendTable } from '../spend.ts'
import { ago, table } from '../table.ts'
import { flush, note, print } from '../terminal.ts'

const CALLS_SHOWN = 30
const VALUE_CHARS = 2000

export interface ShowFlags {
  json?: boolean
  all?: boolean
  script?: boolean
  follow?: boolean
  html?: string | true
  transcripts?: boolean
}

/** `rondo show`. With `--follow` it ends as the run does, and a crash is an error. */
export async function show(id: string, flags: ShowFlags): Promise<Status> {
  if (flags.html) return (await import('./view.ts')).writeReport(id, flags.html, flags.transcripts)
  const runs = openRuns()
  const files = runs.locate(id)
  let status: Status | undefined = 'completed'
  if (flags.follow) {
    const { follow } = await import('../progress/follow.ts')
    status = await follow(runs, runs.read(id), Interrupt.fromSignals('').signal)
  }
  if (status) await printRun(runs.read(id), { ...files, progress: runs.progress(id) }, flags)
  else note(`The run goes on. To stop it:\n  rondo stop ${files.runId}`)
  return status ?? 'cancelled'
}

async function printRun(
  run: RunDetails,
  { journal, output, progress }: { journal: string; output: string; progress?: RunProgress },
  flags: ShowFlags,
): Promise<void> {
  const { json, all, script } = flags
  const { summary, header, calls, rounds, branches, kept, end } = run
  const changes = run.changes === 'unknown' ? undefined : run.changes
  const log = existsSync(output) ? output : undefined
  const running = (summary.status === 'running' && progress?.running) || []
  if (script) print(`${header.script}\n`)
  else if (json) {
    const { value = null, error, halt, failures = [], sandbox } = end ?? {}
    const [phases, next] = [spendByPhase(calls), stepsOf(run)]
    const result = { value, error, halt, failures, branches, kept: kept.length > 0 ? kept : undefined, sandbox }
    const facts = {
      ...summary,
      args: header.args,
      ...result,
      changes,
      stale: run.stale,
      ...{ messages: run.messages, questions: run.questions, answers: run.answers },
      fallbacks: fallbacksOf(run),
      waitsUntil: quotaResetOf(running),
      phases,
      ...(header.loop && { rounds }),
      next,
      journal,
      log,
    }
    // Each call's result is read from its file only now, and all of them together may not fit in memory.
    print(`${JSON.stringify(facts).slice(0, -1)},"calls":[`)
    for (const [n, call] of calls.entries()) {
      print(`${n > 0 ? ',' : ''}${JSON.stringify(call)}`)
      if (process.stdout.writableNeedDrain) await flush()
    }
    print(']}\n')
  } else {
    const sections = [
      describeFacts(run, journal, log),
      [describeQuotaWait(running, Date.now()) ?? []].flat(),
      spendTable(run, all ? Infinity : CALLS_SHOWN, process.stdout.columns || undefined),
      describeEnd(run, all ? Infinity : VALUE_CHARS),
      listFallbacks(fallbacksOf(run)),
      describeKept(run.stale),
      listRejections(calls),
      listBranches(branches),
      listKeptFiles(kept),
      listDiscarded(summary.runId, changes),
      listSandboxNotes(end?.sandbox),
      ...describeTalk(run),
      describeSteps(stepsOf(run)),
    ]
    print(`${sections.flatMap(lines => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')}\n`)
  }
}

function describeFacts({ summary }: RunDetails, journal: string, log: string | undefined): string[] {
  const { runId, name, description, status, parent, cwd, model, createdAt, updatedAt, agents, deadline } = summary
  const budget = summary.budgetUsd ? { usd: summary.budgetUsd } : summary.budget
  const facts = {
    Run: runId,
    Name: `${oneLine(name, 80)}: ${oneLine(description, 200)}`,
    Status: status === 'crashed' ? 'crashed: its process ended without recording why' : status,
    Damage: summary.damage,
    'Forked from': parent,
    Folder: cwd,
    Model: model,
    Started: `${new Date(createdAt).toISOString()} (${ago(createdAt)})`,
    Updated: ago(updatedAt),
    Agents: Object.entries(agents)
      .flatMap(([state, n]) => (n > 0 ? `${digits(n)} ${state}` : []))
      .join(', '),
    Budget: budget === null ? undefined : describeBudget(budget),
    Deadline: deadline && describeTime(deadline),
    Journal: journal,
    Log: log,
  }
  return table(
    'll',
    Object.entries(facts).flatMap(([label, text]) => (text ? [[label, text]] : [])),
  )
}

function describeTalk({ messages, answers, questions }: RunDetails): string[][] {
  const message = ({ from, text, readBy }: (typeof messages)[number]) =>
    `${oneLine(text, 200)} (from a ${from}; ${readBy === undefined ? 'unread' : `first read by ${oneLine(readBy, 80)}`})`
  const answer = ({ from, value }: (typeof answers)[number]) =>
    `${describeAnswer(value)} (${from === 'default' ? 'the default' : `from a ${from}`})`
  return [
    listUnder('Messages:', messages, message),
    listUnder('Answers:', answers, answer),
    ...questions.map(question => ['It waits for an answer:', ...describeQuestion(question)]),
  ]
}

function listRejections(calls: RunDetails['calls']): string[] {
  const corrected = calls.filter(({ rejected }) => rejected?.length)
  const line = ({ label, rejected }: (typeof calls)[number]) =>
    `${oneLine(label, 80)}: ${describeRejections(rejected) ?? ''}`
  return listUnder('Answers that were sent back:', corrected, line)
}

function describeEnd({ end }: RunDetails, maxChars: number): string[] {
  if (!end) return []
  const { error, failures, value } = end
  const lines = [...(error ? [error] : []), ...describeFailures(failures)]
  if (value === null) return lines
  const text = end.text ?? describeValue(value)
  const cut = text.length > maxChars ? ['… --all or --json prints the rest.'] : []
  return [...lines, 'Value:', text.slice(0, maxChars).toWellFormed(), ...cut]
}
