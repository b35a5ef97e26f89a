import { describeThrown } from '@rondo/workflow/portable'
import { useEffect, useState } from 'preact/hooks'
import type { CallRow, RunItems, RunParts, RunView } from '../src/api.ts'
import { get, report } from './source.ts'

const POLL_MS = 750

/** With both, `data` is the last that could be had. With neither, it is on its way. */
export interface Loaded<T> {
  data?: T
  problem?: string
}

/**
 * Loads what `key` names.
 * @param stage while it is `live`, the data is loaded again and again as long as the page can be seen. Any other change
 * of it loads the data once more: a run can be resumed and end again between two looks at it.
 */
export function useData<T>(key: string, stage: string, load: (last?: T) => Promise<T> = () => get(key)): Loaded<T> {
  const [state, setState] = useState<Loaded<T> & { key: string }>({ key })
  useEffect(() => {
    let [wanted, timer] = [true, 0]
    async function poll(last?: T): Promise<void> {
      const next: Loaded<T> = await load(last).then(
        data => ({ data }),
        (error: unknown) => ({ problem: describeThrown(error) }),
      )
      if (!wanted) return
      setState(old => ({ key, data: old.key === key ? old.data : undefined, ...next }))
      if (report || stage !== 'live') return
      // A hidden page gets no frames.
      timer = window.setTimeout(() => requestAnimationFrame(() => wanted && void poll(next.data)), POLL_MS)
    }
    void poll()
    return () => {
      wanted = false
      clearTimeout(timer)
    }
  }, [key, stage])
  return state.key === key ? state : {}
}

/** A run that has ended is watched too, because it can be resumed from elsewhere. */
export function useRun(runId: string): Loaded<RunView> {
  return useData<RunView>(`runs/${runId}`, 'live', async last => {
    const view = await get<RunView>(`runs/${runId}${last ? `?since=${last.revision}` : ''}`)
    return last ? { ...view, calls: merge(last.calls, view.calls) } : view
  })
}

function merge(calls: CallRow[], changed: CallRow[]): CallRow[] {
  const merged = changed.length > 0 ? [...calls] : calls
  for (const call of changed) merged[call.index] = call
  return merged
}

export function usePart<Name extends keyof RunParts>({ run, live }: RunView, name: Name): Loaded<RunParts[Name]> {
  return useData(`runs/${run.runId}/${name}`, live ? 'live' : String(run.updatedAt))
}

export function useCall<Name extends 'call' | 'transcript'>(
  { run }: RunView,
  name: Name,
  call: CallRow,
): Loaded<RunItems[Name]> {
  const { index, state, startedAt = 0 } = call
  return useData(`runs/${run.runId}/${name}/${index}`, state === 'running' ? 'live' : `${state} ${startedAt}`)
}
