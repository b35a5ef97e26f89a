import type { FallbackUse } from '@rondo/workflow'
import type { RunResult } from './events.ts'
import type { RunDetails } from './journal/details.ts'

/** The calls that used a fallback model, and the rounds that did and were no call. Undefined if there are none. */
export function fallbacksOf({ calls, rounds }: Pick<RunDetails, 'calls' | 'rounds'>): FallbackUse[] | undefined {
  const others = rounds.flatMap(({ round, call, usage }) =>
    call ? [] : { label: `round ${round}`, phase: undefined, usage },
  )
  const uses = [...calls, ...others].flatMap(({ label, phase, usage: { fallbacks: models } }) =>
    models ? { label, ...(phase !== undefined && { phase }), models } : [],
  )
  return uses.length > 0 ? uses : undefined
}

/** @param read is called only if the run used a fallback, since a journal may be large. */
export function withFallbacks(result: RunResult, read: () => RunDetails | undefined): RunResult {
  const run = result.usage.fallbacks && read()
  const fallbacks = run && fallbacksOf(run)
  return fallbacks ? { ...result, fallbacks } : result
}
