// `rondo diff`.
import { type DiffOptions, diffRun } from '@rondo/runs/diff'
import { count, oneLine } from '@rondo/workflow'
import type { Status } from '../exit.ts'
import { openRuns } from '../rondo.ts'
import { table } from '../table.ts'
import { note, print, printJson } from '../terminal.ts'

export async function diff(
  id: string,
  paths: string[],
  { json, stat, ...flags }: DiffOptions & { json?: boolean; stat?: boolean },
): Promise<Status> {
  const runs = openRuns()
  const result = await diffRun(runs, id, { ...flags, paths: paths.length > 0 ? paths : undefined })
  const { runId, cwd = 'its folder', files, patch } = result
  const rows = files.map(({ status, path, ignored }) => [status, oneLine(path, 300) + (ignored ? ' (ignored)' : '')])
  if (json) printJson(result)
  else if (stat) for (const line of table('ll', rows)) print(`${line}\n`)
  // A patch that goes to a file or a program must keep every character, or it would not apply.
  else if (process.stdout.isTTY) print(patch)
  else process.stdout.write(patch)

  const { round, after } = flags
  const who = round ? `Round ${round} of run` : after ? `After round ${after}, run` : 'Run'
  const which = paths.length > 0 ? ' of those that you named' : ''
  note(`${who} ${runId} changed ${files.length > 0 ? count(files.length, 'file') : 'no file'}${which} in ${cwd}.`)
  if (files.length === 0 && runs.read(runId).branches.length > 0) {
    note(`Its work is on branches, which \`rondo show ${runId}\` lists and \`rondo apply ${runId}\` merges.`)
  }
  return 'completed'
}
