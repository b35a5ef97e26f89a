import { setTimeout as sleep } from 'node:timers/promises'

/** Node's timers fire at once when given more. */
export const MAX_TIMER_MS = 2 ** 31 - 1

const CLOCK_CHECK_MS = 1000

/** Waits until the clock shows `at`. One long timer would not do, since timers stand still while a machine sleeps. */
export async function sleepUntil(at: number, signal: AbortSignal): Promise<void> {
  while (Date.now() < at) await sleep(Math.min(at - Date.now(), CLOCK_CHECK_MS), undefined, { signal })
}

/** Waits for `work` to settle, but no longer than `ms`. Gives whether it did. */
export function settlesWithin(work: Promise<unknown>, ms: number): Promise<boolean> {
  return new Promise(resolve => {
    const timer = setTimeout(resolve, ms, false)
    const settled = () => {
      clearTimeout(timer)
      resolve(true)
    }
    work.then(settled, settled)
  })
}
