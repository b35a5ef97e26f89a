// The parsers of the values that flags, options and config files share. Each throws an error that says what is wanted.

const TOKEN_UNITS: Record<string, number> = { '': 1, k: 1e3, m: 1e6 }
/** Days, hours, minutes and seconds. */
const DURATION_UNITS = [86_400_000, 3_600_000, 60_000, 1000]
/** What Anthropic charges for writing to its cache, over the price of input. */
const CACHE_WRITE_FACTOR = 1.25

type PricedToken = 'input' | 'output' | 'cacheRead' | 'cacheWrite'

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new Error('It must be a whole number, 1 or more.')
  return Number(text)
}

export function count(text: string): number {
  return text === '0' ? 0 : positiveInteger(text)
}

export function filled(text: string): string {
  if (!text.trim()) throw new Error('It must not be empty.')
  return text
}

/** `MODEL=IN,OUT[,CACHED[,CACHE_WRITE]]`. Cached tokens cost as much as any, and writing them a quarter more, unless it says. */
export function readPrice(text: string): { model: string; rates: Record<PricedToken, number> } {
  const [, model, numbers = ''] = /^\s*(\S+?)\s*=(.*)$/.exec(text) ?? []
  const written = numbers.split(',').map(each => each.trim().replace(/^\$/, ''))
  if (
    !model ||
    written.length < 2 ||
    written.length > 4 ||
    !written.every(each => /^(\d{1,6}|\d{0,6}\.\d+)$/.test(each))
  )
    throw new Error(
      'It must be MODEL=IN,OUT or MODEL=IN,OUT,CACHED in dollars for a million tokens, such as my-model=0.3,1.2.',
    )
  const [input = 0, output = 0, cacheRead = input, cacheWrite = input * CACHE_WRITE_FACTOR] = written.map(Number)
  return { model, rates: { input, output, cacheRead, cacheWrite } }
}

export function price(text: string): string {
  readPrice(text)
  return text
}

export function yesOrNo(text: string): boolean {
  if (!/^(true|false|yes|no|on|off)$/i.test(text)) throw new Error('It must be true or false.')
  return /^(true|yes|on)$/i.test(text)
}

export function waitSeconds(text: string): number {
  const seconds = positiveInteger(text)
  if (seconds < 2 || seconds > 86_400) throw new Error('It must be from 2 to 86400 seconds.')
  return seconds
}

/** Tokens, with Infinity for none, or dollars as `$20`. */
export type BudgetSetting = number | `$${number}`

export function budget(text: string): BudgetSetting {
  if (text === 'none') return Infinity
  const [, before, after] = /^\$(\d{0,7}\.?\d{1,6})$|^(\d{0,7}\.?\d{1,6}) ?(?:usd|\$)$/i.exec(text) ?? []
  if (Number(before ?? after) > 0) return `$${Number(before ?? after)}`
  const [, amount, unit = ''] = /^([1-9]\d{0,11}|\d{1,6}\.\d+(?=[km]))([km]?)$/.exec(text.toLowerCase()) ?? []
  const total = Math.round(Number(amount) * (TOKEN_UNITS[unit] ?? NaN))
  if (total >= 1) return total
  throw new Error("It must be a number of tokens, such as 80000, 500k or 2.5M, or dollars, such as '$20', or none.")
}

/** As a run takes it. */
export function limitOf(setting: BudgetSetting): number | { usd: number } | null {
  if (typeof setting === 'string') return { usd: Number(setting.slice(1)) }
  return setting === Infinity ? null : setting
}

/** Checks a deadline, and keeps it as text: a duration counts from when a run starts. */
export function deadline(text: string): string {
  deadlineAt(text, Date.now())
  return text
}

/** In milliseconds since 1970, or Infinity for `none`. A time of day is the next one on this machine's clock. */
export function deadlineAt(text: string, now: number): number {
  if (text === 'none') return Infinity
  const at = afterDuration(text, now) ?? nextTimeOfDay(text, now) ?? onDate(text)
  if (at === undefined) {
    throw new Error('It must be a duration, such as 8h, 90m or 1h30m, a time of day, such as 07:00 or 7am, or none.')
  }
  if (at <= now) throw new Error('That time has passed.')
  return Math.round(at)
}

function afterDuration(text: string, now: number): number | undefined {
  const parts = /^(?:([\d.]{1,5})d)?(?:([\d.]{1,5})h)?(?:([\d.]{1,5})m(?:in)?)?(?:([\d.]{1,5})s)?$/.exec(text)
  const ms = DURATION_UNITS.reduce((sum, unit, at) => sum + Number(parts?.[at + 1] ?? 0) * unit, 0)
  return ms > 0 ? now + ms : undefined
}

function nextTimeOfDay(text: string, now: number): number | undefined {
  const [, hours, minutes, half] = /^(\d\d?)(?::([0-5]\d))? ?(?:([ap])m)?$/.exec(text.toLowerCase()) ?? []
  const hour = Number(hours)
  if (!(half ? hour >= 1 && hour <= 12 : minutes && hour < 24)) return undefined
  const date = new Date(now)
  const set = () => date.setHours(half ? (hour % 12) + (half === 'p' ? 12 : 0) : hour, Number(minutes ?? 0), 0, 0)
  if (set() <= now) date.setDate(date.getDate() + 1)
  return set()
}

function onDate(text: string): number | undefined {
  const isDate = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:[\d.]+)?(Z|[+-]\d\d:\d\d)?$/.test(text)
  return (isDate && Date.parse(text.replace(' ', 'T'))) || undefined
}
