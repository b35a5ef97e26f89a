import type { RunSummary } from '@rondo/runs/stored'
import { describeDollars, describeThrown, digits, oneLine, totalTokens } from '@rondo/workflow'
import type { Status } from '../exit.ts'
import { describeSteps, stepsOf } from '../outcome.ts'
import { openRuns } from '../rondo.ts'
import { ESTIMATE_LEGEND } from '../spend.ts'
import { ago, table } from '../table.ts'
import { note, print, printJson } from '../terminal.ts'

const SHOWN = 20
const ID_CHARS = 8

/** `rondo runs`. */
export function runs({ json, all }: { json?: boolean; all?: boolean }): Status {
  const stored = openRuns()
  const list = stored.list()
  if (json) printJson(list)
  else if (list.length === 0) note(`There are no runs in ${stored.environment.rondoHome}.`)
  else {
    // What is still spending is never hidden.
    const shown = list.filter(({ status }, at) => all || at < SHOWN || status === 'running')
    const heading = ['ID', 'NAME', 'STATUS', 'AGENTS', 'TOKENS', 'COST', 'STARTED', 'FOLDER']
    print(`${table('lllrrrll', [heading, ...shown.map(row)]).join('\n')}\n`)
    if (shown.some(({ usage }) => usage.estimatedTokens)) note(ESTIMATE_LEGEND)
    for (const { runId, damage } of shown) if (damage) note(`! ${runId.slice(0, ID_CHARS)}: ${damage}`)
    if (shown.length < list.length) note(`${digits(list.length - shown.length)} more; --all lists them.`)
  }
  return 'completed'
}

function row({ runId, name, status, fork, questions, agents, usage, createdAt, cwd = '' }: RunSummary): string[] {
  const ended = agents.done + agents.failed + agents.reused
  const about = usage.estimatedTokens ? '~' : ''
  return [
    runId.slice(0, ID_CHARS),
    oneLine(name, 30),
    fork ? `${status} → ${fork.slice(0, ID_CHARS)}` : questions ? `${status}, needs an answer` : status,
    status === 'running'
      ? `${digits(ended)} ended, ${digits(agents.running)} running, ${digits(agents.queued ?? 0)} queued`
      : digits(ended + agents.running),
    about + digits(totalTokens(usage)),
    usage.costUsd === undefined ? '' : about + describeDollars(usage.costUsd),
    ago(createdAt),
    oneLine(cwd, 200),
  ]
}

/** `rondo stop`. It returns once the run has ended. */
export async function stop(id: string, { json }: { json?: boolean }): Promise<Status> {
  const stored = openRuns()
  const { runId } = stored.readLatest(id).summary
  let error: string | undefined
  const stopped = await stored.send(runId, { type: 'stop' }).catch((thrown: unknown) => {
    error = describeThrown(thrown)
    return false
  })
  const run = stored.read(runId)
  const { status } = run.summary
  const headline = stopped ? `Stopped run ${runId}.` : `Run ${runId} was not running: its status is ${status}.`
  note([error ?? headline, ...describeSteps(stepsOf(run))].join('\n'))
  if (json) printJson({ runId, status, stopped, error })
  return error ? 'error' : 'completed'
}
