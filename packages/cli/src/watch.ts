import type { Run } from '@rondo/host'
import type { RunResult } from '@rondo/runs/events'
import { oneLine, WorkflowError } from '@rondo/workflow'
import { fail, type Status } from './exit.ts'
import { noteEnd, printValue } from './outcome.ts'
import { boardOf } from './progress/board.ts'
import { briefId, display, LIVE } from './progress/display.ts'
import { Narrator } from './progress/narrator.ts'
import { note, printJson } from './terminal.ts'

export interface WatchOptions {
  json?: boolean
  /** Set if the run's journal will not outlast the command. */
  throwaway?: boolean
  /** Set if this process puts the run's questions to a person, so that they need no telling. */
  asks?: boolean
}

/** Names a run before it has done anything, so that its id outlasts a crash. */
export function announce(
  { meta, resumed }: { meta: { name: string }; resumed: boolean },
  model: string,
  runId: string | undefined,
): void {
  note(
    `${resumed ? 'Resuming' : 'Running'} ${oneLine(meta.name, 80)} on ${model}${runId ? ` (run ${briefId(runId)})` : ''}`,
  )
}

/** Shows a run of any kind from its start to its end, and prints its outcome. */
export async function watch(run: Run, { json = false, throwaway, asks }: WatchOptions): Promise<Status> {
  const startedAt = Date.now()
  const narrator = new Narrator(LIVE, { asks })
  const hide = display(() => boardOf(run.meta, startedAt, run.progress()))
  let ended: RunResult | undefined
  for await (const event of run.events) {
    if (event.type === 'start') {
      announce(event, run.model, run.journaled && !throwaway ? run.id : undefined)
      if (!run.journaled) note('  ! The preset mounts no journal, so this run cannot be resumed.')
    } else narrator.tell(event)
    if (event.type === 'end') ended = event.result
  }
  hide()
  // `run.result` also waits for the host to shut down, which the outcome need not.
  const result = ended ?? (await run.result)
  const { status, error = '', errorCode = 'INVALID_ARGUMENT' } = result
  if (status === 'refused') return fail(new WorkflowError(error, errorCode), json)
  noteEnd(result, Date.now() - startedAt, run.read(), { resumable: !throwaway })
  if (json) printJson(result)
  else printValue(result)
  return status
}
