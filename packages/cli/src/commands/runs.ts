import { describeDollars, digits, oneLine, totalTokens } from '@rondo/workflow'
import { RunStore, type RunSummary } from '@rondo/runs/journal/store'
import type { Status } from '../exit.ts'
import { ago, table } from '../runs/table.ts'
import { note, print, printJson } from '../terminal.ts'

const SHOWN = 20
const ID_CHARS = 8

/** `rondo runs`. */
export function runs({ json, all }: { json?: boolean; all?: boolean }): Status {
  const store = new RunStore()
  const list = store.list()
  if (json) printJson(list)
  else if (list.length === 0) note(`There are no runs in ${store.root}.`)
  else {
    // What is still spending is never hidden.
    const shown = list.filter(({ status }, at) => all || at < SHOWN || status === 'running')
    const heading = ['ID', 'NAME', 'STATUS', 'AGENTS', 'TOKENS', 'COST', 'STARTED', 'FOLDER']
    print(`${table('lllrrrll', [heading, ...shown.map(row)]).join('\n')}\n`)
    if (shown.length < list.length) note(`${digits(list.length - shown.length)} more; --all lists them.`)
  }
  return 'completed'
}

function row({ runId, name, status, fork, agents, usage, createdAt, cwd = '' }: RunSummary): string[] {
  return [
    runId.slice(0, ID_CHARS),
    oneLine(name, 30),
    fork ? `${status} → ${fork.slice(0, ID_CHARS)}` : status,
    digits(agents.running + agents.done + agents.failed + agents.reused),
    digits(totalTokens(usage)),
    usage.costUsd === undefined ? '' : describeDollars(usage.costUsd),
    ago(createdAt),
    oneLine(cwd, 200),
  ]
}
