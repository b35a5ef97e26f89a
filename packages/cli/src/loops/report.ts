import { listSandboxNotes, type RunStatus, type WorkflowEnd } from '@rondo/workflow'
import type { Host } from '@rondo/host/host'
import { readClosing } from '../outcome.ts'
import { describeCost } from '../progress.ts'
import { note, print, printJson } from '../terminal.ts'

/** The object that `--json` prints, as it does for any run. */
interface LoopOutcome extends Pick<
  WorkflowEnd,
  'error' | 'errorCode' | 'agentsStarted' | 'failures' | 'sandbox' | 'usage'
> {
  runId: string
  status: RunStatus
  /** Null with an `error`. */
  value: object | null
}

/** Prints how a loop that began at `since` ended. `text` is its result, or else its error. */
export function reportLoop(
  host: Host,
  outcome: LoopOutcome,
  { text, since, json }: { text: string; since: number; json?: boolean },
): RunStatus {
  const { spend, steps } = readClosing(host, outcome.runId)
  note([...spend, `${outcome.status}: ${describeCost(since, outcome.usage)}`].join('\n'))
  if (!outcome.value) note(text)
  if (json) printJson(outcome)
  else if (outcome.value) print(`${text}\n`)
  for (const line of [...listSandboxNotes(outcome.sandbox), ...steps]) note(line)
  return outcome.status
}
