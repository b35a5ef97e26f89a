import { setTimeout as sleep } from 'node:timers/promises'
import { onTestFinished, vi } from 'vitest'

export { sleep }

export const never = (): Promise<never> => new Promise(() => undefined)

/** Polls until `ready` gives something truthy, and gives that. */
export async function until<T>(ready: () => T, timeoutMs = 30_000): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline;) {
    const value = ready()
    if (value) return value
    await sleep(2)
  }
  throw new Error(`Timed out waiting for ${ready.toString()}`)
}

/** Moves the clock on while timers stand still, as when a machine sleeps. It is put back when the test ends. */
export function sleepMachine(ms: number): void {
  const now = vi.isMockFunction(Date.now) ? (vi.mocked(Date.now).getMockImplementation() ?? Date.now) : Date.now
  const spy = vi.spyOn(Date, 'now').mockImplementation(() => now() + ms)
  onTestFinished(() => spy.mockRestore())
}
