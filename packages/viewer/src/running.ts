import type { RunProgress } from '@rondo/workflow'
import type { CallDetails } from '@rondo/runs/journal/store'

/** The children that are at work, by the index of their calls. */
export type Running = Map<number, RunProgress['running'][number]>

/** Pairs children with their calls. Only those of the run's present life are `running`, so a `seq` names one. */
export function runningOf(calls: readonly CallDetails[], progress: RunProgress | undefined): Running {
  const running: Running = new Map()
  if (!progress?.running.length) return running
  const bySeq = new Map<number | undefined, RunProgress['running'][number]>(
    progress.running.map(agent => [agent.seq, agent]),
  )
  for (const [index, { hook, state, seq }] of calls.entries()) {
    const agent = hook === 'agent' && state === 'running' && bySeq.get(seq)
    if (agent) running.set(index, agent)
  }
  return running
}
