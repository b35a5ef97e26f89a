import { clusterOf } from '@rondo/host/temporal'
import { loadWorker } from '@rondo/subagent-temporal'
import type { Status } from '../exit.ts'
import { Interrupt } from '../interrupt.ts'
import { type HostFlags, withRondo } from '../rondo.ts'
import { note } from '../terminal.ts'

const SLOTS = 8

/** `rondo worker`. */
export async function worker(flags: HostFlags): Promise<Status> {
  const serve = await loadWorker()
  const { signal } = Interrupt.fromSignals('Taking no more agents, and letting those at work finish.')
  await withRondo(flags, {}, async rondo => {
    const { ctx, agent, model, settings } = await rondo.host({ worker: true })
    note(`Agents run on ${model}`)
    const cluster = { remote: 'origin', ...clusterOf(settings) }
    await serve(cluster, { ctx, agent, cwd: process.cwd(), slots: settings.concurrency ?? SLOTS, signal, say: note })
  })
  return 'completed'
}
