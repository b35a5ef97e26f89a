import { loadWorker } from '@rondo/subagent-temporal'
import type { Status } from '../exit.ts'
import { withHost } from '@rondo/host/host'
import { type HostFlags, planHost } from '@rondo/host/plan'
import { type ClusterFlags, clusterOf } from '@rondo/host/temporal'
import { Interrupt } from '../interrupt.ts'
import { note } from '../terminal.ts'

export interface WorkerFlags extends HostFlags, ClusterFlags {
  concurrency: number
}

/** `rondo worker`. */
export async function worker({ concurrency: slots, ...flags }: WorkerFlags): Promise<Status> {
  const serve = await loadWorker()
  const plan = await planHost(flags, process.env)
  const { signal } = Interrupt.fromSignals('Taking no more agents, and letting those at work finish.')
  await withHost(plan, signal, ({ ctx, agent, model }) => {
    note(`Agents run on ${model}`)
    return serve(clusterOf(flags), { ctx, agent, cwd: process.cwd(), slots, signal, say: note })
  })
  return 'completed'
}
