import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFile } from 'node:fs/promises'
import { text } from 'node:stream/consumers'
import { renderReport, type Resumer, startViewer } from '@rondo/viewer'
import { describeThrown } from '@rondo/workflow'
import { RunStore } from '@rondo/runs/journal/store'
import { badInput, type Status } from '../exit.ts'
import { note, print } from '../terminal.ts'

/** `rondo view`. It goes on until it is interrupted. */
export async function view(id: string | undefined, { port }: { port?: number }): Promise<Status> {
  const store = new RunStore()
  const runId = id === undefined ? undefined : store.folder(id).runId
  const viewer = await startViewer({ store, port, resume })
  const ended = Promise.race(['SIGINT', 'SIGTERM'].map(signal => once(process, signal)))
  // No browser is started, because other users of the machine could read the token in its arguments.
  note('Open this link, and keep it to yourself. Ctrl-C ends the viewer, and runs go on.')
  print(`${viewer.link(runId)}\n`)
  await ended
  await viewer.close()
  return 'completed'
}

/** `rondo show --html`. */
export async function writeReport(id: string, file: string | true, transcripts = false): Promise<Status> {
  const html = await renderReport(id, { transcripts })
  const path = file === true ? `rondo-${new RunStore().folder(id).runId.slice(0, 8)}.html` : file
  await writeFile(path, html, { mode: 0o600 }).catch((error: unknown) => {
    throw badInput(`The report cannot be written to ${path}: ${describeThrown(error)}`)
  })
  const rest = transcripts ? "and its agents' transcripts" : 'but no transcripts (--transcripts adds them)'
  note(
    `The report has the run's script, arguments, prompts, results, log and diffs, ${rest}. Read it before you share it.`,
  )
  print(`${path}\n`)
  return 'completed'
}

/** Runs `rondo resume --detach`, with this process's environment and so with its keys. */
const resume: Resumer = async (runId, { retryFailed, budget }) => {
  const flags = [...(retryFailed ? ['--retry-failed'] : []), ...(budget ? [`--budget=${budget}`] : [])]
  const args = [...process.execArgv, ...process.argv.slice(1, 2), 'resume', runId, '--detach', '--json', ...flags]
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'pipe'] })
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
  const outcome = JSON.parse(stdout || '{}') as { runId?: string; error?: string }
  if (!outcome.runId) throw new Error(outcome.error ?? `rondo resume ended before the run began. ${stderr}`)
  return outcome.runId
}
