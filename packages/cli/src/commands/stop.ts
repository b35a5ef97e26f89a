import { describeThrown } from '@rondo/workflow'
import { RunStore } from '@rondo/runs/journal/store'
import type { Status } from '../exit.ts'
import { describeSteps, nextSteps } from '../runs/advice.ts'
import { note, printJson } from '../terminal.ts'

/** `rondo stop`. It returns once the run has ended. */
export async function stop(id: string, { json }: { json?: boolean }): Promise<Status> {
  const store = new RunStore()
  const { runId } = store.readLatest(id).summary
  let stopped = false
  let error: string | undefined
  try {
    stopped = await store.stop(runId)
  } catch (thrown) {
    error = describeThrown(thrown)
  }
  const run = store.read(runId)
  const { status } = run.summary
  const headline =
    error ?? (stopped ? `Stopped run ${runId}.` : `Run ${runId} was not running: its status is ${status}.`)
  note([headline, ...describeSteps(nextSteps(run))].join('\n'))
  if (json) printJson({ runId, status, stopped, error })
  return error ? 'error' : 'completed'
}
