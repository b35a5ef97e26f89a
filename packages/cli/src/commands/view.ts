import { once } from 'node:events'
import { writeFile } from 'node:fs/promises'
import { renderReport, startViewer } from '@rondo/viewer'
import { describeThrown } from '@rondo/workflow'
import { badInput, type Status } from '../exit.ts'
import { Interrupt } from '../interrupt.ts'
import { withRondo } from '../rondo.ts'
import { note, print } from '../terminal.ts'

/** `rondo view`. It goes on until it is interrupted. */
export function view(id: string | undefined, { port }: { port?: number }): Promise<Status> {
  return withRondo({}, {}, async (rondo): Promise<Status> => {
    const runId = id === undefined ? undefined : rondo.runs.locate(id).runId
    const viewer = await startViewer(rondo, { port })
    const ended = once(Interrupt.fromSignals('').signal, 'abort')
    // No browser is started, because other users of the machine could read the token in its arguments.
    note('Open this link, and keep it to yourself. Ctrl-C ends the viewer, and runs go on.')
    print(`${viewer.link(runId)}\n`)
    await ended
    await viewer.close()
    return 'completed'
  })
}

/** `rondo show --html`. */
export function writeReport(id: string, file: string | true, transcripts = false): Promise<Status> {
  return withRondo({}, {}, async (rondo): Promise<Status> => {
    const html = await renderReport(rondo, id, { transcripts })
    const path = file === true ? `rondo-${rondo.runs.locate(id).runId.slice(0, 8)}.html` : file
    await writeFile(path, html, { mode: 0o600 }).catch((error: unknown) => {
      throw badInput(`The report cannot be written to ${path}: ${describeThrown(error)}`)
    })
    const rest = transcripts ? "and its agents' transcripts" : 'but no transcripts (--transcripts adds them)'
    note(
      `The report has the run's script, arguments, prompts, results, log and diffs, ${rest}. Read it before you share it.`,
    )
    print(`${path}\n`)
    return 'completed'
  })
}
