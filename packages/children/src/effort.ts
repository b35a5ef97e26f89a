import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { type Efforts, setEfforts } from '@rondo/dsh-host/models'

/** The levels that providers use, from least to most. */
export const EFFORTS = ['off', 'none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'] as const
export type Effort = (typeof EFFORTS)[number]

const DEFAULT_EFFORT = 'medium'

const rank = (level: string) => EFFORTS.indexOf(level as Effort)
const reasons = (level: string) => rank(level) >= rank('minimal')

/** The nearest of `levels`, the higher of two equally near. Asking for some reasoning never turns it off. */
function nearestEffort<T extends string>(wanted: Effort, levels: readonly T[]): T | undefined {
  const distance = (level: T) => Math.abs(rank(level) - rank(wanted) - 0.25)
  return levels
    .filter(level => rank(level) >= 0 && (reasons(level) || !reasons(wanted)))
    .sort((a, b) => distance(a) - distance(b))[0]
}

/** The level at which `model` runs when asked for `wanted`, if it has any. Anything but a match is told to `notice`. */
export function chooseEffort<T extends string>(
  wanted: Effort,
  { model, levels }: { model: string; levels: readonly T[] },
  notice: (text: string) => void,
): T | undefined {
  const level = nearestEffort(wanted, levels)
  if (!level) notice(`${model} has no effort levels, so effort '${wanted}' is ignored`)
  else if (level !== wanted) notice(`${model} has no effort '${wanted}', so it runs at '${level}'`)
  return level
}

/** Makes the child's requests ask for the model's nearest level. */
export function applyEffort(child: Agent, wanted: Effort, notice: (text: string) => void): void {
  setEfforts(child.ctx, offered => chooseEffort(wanted, offered, notice), child)
}

/** The level of a fallback, for an agent whose own model runs at `own`. Undefined leaves the fallback at its preset. */
export function effortOn(own: string | undefined, { levels, preset }: Efforts): Efforts['preset'] {
  if (own && rank(own) >= 0) return nearestEffort(own as Effort, levels)
  return preset ? undefined : nearestEffort(DEFAULT_EFFORT, levels)
}

/** Has every model that can reason do so, unless a level is set. Left alone, the pi-ai adapter turns reasoning off. */
export function reasonByDefault(ctx: Context): void {
  setEfforts(ctx, offered => effortOn(undefined, offered))
}
