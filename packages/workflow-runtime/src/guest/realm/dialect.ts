// Scripts with a header were written for Claude Code or a clone of it. All that only they may do is in this file.
import { isPlainObject } from '@rondo/workflow/portable'
import clone from '@ungap/structured-clone'
import { lineOfCall } from './lines.ts'
import type { Scope, ScriptState } from './script-state.ts'

interface Narration {
  phase: (title: unknown) => void
  print: (...values: unknown[]) => void
}

/**
 * Options as `agent()` takes them: one that is null, false or empty is absent, and a number can be a name. An empty
 * check stays, to be refused, since dropping it would let unchecked work through.
 */
export function tidyOptions(options: unknown): unknown {
  if (!isPlainObject(options)) return options
  const tidy = (key: string, value: unknown) =>
    typeof value === 'number' && (key === 'label' || key === 'phase') ? String(value) : value
  return Object.fromEntries(
    Object.entries(options)
      .filter(([key, value]) => value !== null && value !== false && (value !== '' || key === 'check'))
      .map(([key, value]) => [key, tidy(key, value)]),
  )
}

/** Gives the function that makes the further globals of one such script. */
export function createDialect(state: ScriptState): (args: unknown, scope: Scope, narration: Narration) => object {
  const timers = new Set<number>()
  let lastTimer = 0
  const decoded = new WeakSet<object>()
  const parse = JSON.parse

  return (args, scope, { phase, print }) => {
    // Many expect their args as JSON text and parse them unasked, but here args arrive as data.
    if (typeof args === 'object' && args !== null) {
      decoded.add(args)
      JSON.parse = (text: unknown, reviver): unknown =>
        parse(decoded.has(text as object) ? JSON.stringify(text) : (text as string), reviver)
    }

    // The host does the waiting, so that a journal has each timer in its order among the other outcomes.
    function setTimeout(callback: (...values: unknown[]) => unknown, ms?: unknown, ...values: unknown[]): number {
      const timer = ++lastTimer
      timers.add(timer)
      void state.call('timer', Math.min(Number(ms) || 0, Number.MAX_VALUE), null, scope, lineOfCall(setTimeout)).then(
        () => timers.delete(timer) && callback(...values),
        // The host has reported the refusal. No script expects a timer to throw.
        () => undefined,
      )
      return timer
    }

    return {
      log: print,
      phase(title: unknown, body?: unknown): unknown {
        const name = isPlainObject(title) ? title.title : title
        phase(typeof name === 'number' ? String(name) : name)
        return typeof body === 'function' ? (body as () => unknown)() : undefined
      },
      setTimeout,
      clearTimeout: (timer: number) => void timers.delete(timer),
      structuredClone: (value: unknown) => clone(value),
    }
  }
}
