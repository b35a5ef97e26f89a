import { RunStore } from '@rondo/runs/journal/store'
import type { Status } from '../exit.ts'
import { follow } from '../progress/follow.ts'
import { note } from '../terminal.ts'
import { show, type ShowFlags } from './show.ts'

/** `rondo show --follow`. It ends as the run does, and a crash is an error. */
export async function showToEnd(id: string, flags: ShowFlags): Promise<Status> {
  const store = new RunStore()
  const leave = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => leave.abort())
  const { runId, status } = (await follow(store, store.read(id), leave.signal)).summary
  if (status === 'running') {
    note(`The run goes on. To stop it:\n  rondo stop ${runId}`)
    return 'cancelled'
  }
  show(runId, flags)
  return status === 'crashed' ? 'error' : status
}
