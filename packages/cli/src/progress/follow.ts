import type { RunDetails, StoredRuns } from '@rondo/runs/stored'
import { oneLine } from '@rondo/workflow'
import type { Status } from '../exit.ts'
import { note } from '../terminal.ts'
import { boardOf } from './board.ts'
import { briefId, display, LIVE } from './display.ts'
import { Narrator } from './narrator.ts'

const EARLIER_LINES = 20

/**
 * Shows a run that another process holds, as that process does. It only reads, so it cannot harm the run.
 * Gives how the run ended, or undefined if `signal` aborted first.
 */
export async function follow(runs: StoredRuns, run: RunDetails, signal: AbortSignal): Promise<Status | undefined> {
  const { runId, meta } = run.header
  const live = run.summary.status === 'running'
  if (live) note(`Following ${oneLine(meta.name, 80)} (run ${briefId(runId)}). Ctrl-C leaves it running.`)
  const narrator = new Narrator(LIVE)
  const hide = display(() => boardOf(meta, run.openedAt, runs.progress(runId)))
  try {
    for await (const event of runs.events(runId, { signal, latest: EARLIER_LINES })) {
      if (live) narrator.tell(event)
      if (event.type === 'end') return event.result.status
    }
  } finally {
    hide()
    if (live) narrator.write('')
  }
}
