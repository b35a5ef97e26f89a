import type { Context } from '@deepseek-ai/cordis'
import { untraced } from '@rondo/workflow'
import type { Needs } from './needs.ts'

export const LISTENERS_NEEDS: Needs = {
  "Cordis's table of listeners": ({ events }) => typeof events._hooks['internal/update']?.[0]?.callback === 'function',
}

/**
 * Gives a faster `ctx.events.dispatch('emit', event)`. That binds each listener anew through a proxy, which costs more
 * than all the rest of a script's `log()`.
 */
export function fastDispatch(ctx: Context): (event: [string, ...unknown[]]) => ((...args: unknown[]) => unknown)[] {
  const events = untraced(ctx.events)
  return event => {
    const observed = events._hooks['internal/dispatch']?.length
    return observed ? events.dispatch('emit', [...event]) : (events._hooks[event[0]]?.map(hook => hook.callback) ?? [])
  }
}
