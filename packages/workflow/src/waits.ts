// Waits for a quota, and the use of fallback models, as every front tells of them.
import { duration, listUnder, oneLine } from './text.ts'

/** What an agent does about a model that is not to be had. Models are named as `provider/id`. */
export type ModelChange =
  /** It sends nothing until the quota of `model` resets, at `until` in milliseconds since 1970. */
  | { type: 'wait'; model: string; until: number }
  /** Its requests now go to `model`, which is a fallback or else its first model again. */
  | { type: 'model'; model: string; fallback: boolean }

/** A call or a round, some of whose requests went to these fallback models. */
export type FallbackUse = {
  label: string
  phase?: string
  models: string[]
}

const HALF_DAY_MS = 12 * 3_600_000
const two = (n: number) => String(n).padStart(2, '0')
const dayOf = (date: Date) => `${date.getFullYear()}-${two(date.getMonth() + 1)}-${two(date.getDate())}`

/** `03:10`, in local time. It is rounded up, so that whoever comes back then is not early. */
export function clockTime(at: number): string {
  const date = new Date(Math.ceil(at / 60_000) * 60_000)
  return `${two(date.getHours())}:${two(date.getMinutes())}`
}

/** `2027-01-05 03:10 UTC`, in local time. It stays true in a message that is read later, or somewhere else. */
export function describeTime(at: number): string {
  const date = new Date(Math.ceil(at / 60_000) * 60_000)
  const zone = new Intl.DateTimeFormat('en', { timeZoneName: 'short' }).formatToParts(date).at(-1)?.value ?? ''
  return `${dayOf(date)} ${clockTime(at)} ${zone}`
}

/** `until 03:10 (4h 05m left)`, for a display that is kept up to date. */
export function describeWait(until: number, now: number): string {
  const day = until - now > HALF_DAY_MS ? `${dayOf(new Date(until))} ` : ''
  return `until ${day}${clockTime(until)} (${duration(Math.ceil(Math.max(0, until - now) / 1000) * 1000)} left)`
}

type Waiter = { waitsUntil?: number }

/** When the first of these agents goes on. Undefined if none waits for a quota. */
export function quotaResetOf(agents: readonly Waiter[]): number | undefined {
  const until = Math.min(...agents.map(({ waitsUntil = Infinity }) => waitsUntil))
  return until < Infinity ? until : undefined
}

/** `Waiting for a quota until 03:10 (4h 05m left)`. Undefined if none of these agents is. */
export function describeQuotaWait(agents: readonly Waiter[], now: number): string | undefined {
  const until = quotaResetOf(agents)
  return until === undefined ? undefined : `Waiting for a quota ${describeWait(until, now)}`
}

export function listFallbacks(uses: readonly FallbackUse[] = []): string[] {
  const show = ({ label, models }: FallbackUse) => `${oneLine(label, 80)}: ${oneLine(models.join(', '), 200)}`
  return listUnder('These used a fallback model:', uses, show)
}
