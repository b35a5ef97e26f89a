import { type ChildOutcome, type ChildSpec, failed } from './child-spec.ts'
import type { Progress } from './progress.ts'
import type { AgentActivity } from './watch.ts'

/** Silence is sampled and not timed, so that a host that was suspended does not wake to end healthy children. */
const SAMPLES_PER_IDLE_TIME = 5
/** A child in another process shows no activity, not even while it runs tools, so it gets this many idle times. */
const UNSEEN_ALLOWANCE = 12
const TIMEOUT_STEPS = 10
const MAX_TIMEOUT_STEP_MS = 1000

/** Journals of format 1 hold a call's limit only in this sentence. */
export const describeTimeout = (timeoutMs: number): string => `it did not finish in ${timeoutMs} ms`

interface Limited {
  /** Undefined for a child that cannot be seen. */
  activity(): AgentActivity | undefined
  stop(outcome: ChildOutcome): void
}

/** Stops a child that takes too long or stays silent. Gives the timers to clear when it ends. */
export function limitTime(
  child: Limited,
  { timeoutMs }: ChildSpec,
  idleMs: number,
  progress: Progress,
): NodeJS.Timeout[] {
  const timers: NodeJS.Timeout[] = []
  if (timeoutMs) {
    // Waits for the provider do not count, or an outage would reach the script as so many timeouts.
    const steps = Math.max(TIMEOUT_STEPS, Math.ceil(timeoutMs / MAX_TIMEOUT_STEP_MS))
    const stepMs = Math.ceil(timeoutMs / steps)
    const step = () => {
      if (child.activity()?.waiting) return
      progress.use('ms', stepMs)
      if (progress.state.used.ms >= timeoutMs) child.stop(failed('TIMEOUT', describeTimeout(timeoutMs)))
    }
    timers.push(setInterval(step, stepMs))
  }
  const period = idleMs / SAMPLES_PER_IDLE_TIME
  let silent = 0
  let activeAt: number | undefined
  const sample = () => {
    const now = child.activity()
    silent = now && (now.activeAt !== activeAt || now.tool !== undefined || now.waiting) ? 0 : silent + 1
    activeAt = now?.activeAt
    // A caller who gave a timeout for a child that we cannot see knows better than we do.
    const allowance = now ? 1 : timeoutMs ? Infinity : UNSEEN_ALLOWANCE
    if (silent < SAMPLES_PER_IDLE_TIME * allowance) return
    child.stop(failed('IDLE', `it was silent for ${(silent * period) / 1000} s`))
  }
  timers.push(setInterval(sample, period))
  return timers
}
