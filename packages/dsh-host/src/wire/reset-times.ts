// When a provider says that a limit ends: in a header, in an error's body, or in words.

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 }
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ')
/** A time of day that passed this lately means today: times are given to the minute, and clocks differ. */
const JUST_PASSED_MS = 10 * 60_000
/** Google adds a delay of seconds to a daily quota too. One that is longer than this is the time to the reset. */
const TRUE_DAILY_DELAY_MS = 5 * 60_000

const PART = String.raw`(\d+(?:\.\d+)?) ?(ms|milliseconds?|s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?)(?![a-z])`
const DURATION = `((?:${PART},? ?)+)`
/** OpenAI and Groq: `try again in 7m12s`. Azure: `retry after 86400 seconds`. Google: `reset after 3h19m30s`. */
const DELAY = new RegExp(String.raw`(?:(?:retry|try again|resets?) (?:in|after) |retryDelay[\\": ]+)${DURATION}`, 'i')
/** Anthropic's limits on spending. */
const REGAIN = /regain access on (\d{4}-\d\d-\d\d)(?: at (\d\d:\d\d) UTC)?/
/** OpenRouter repeats its header in the body, in milliseconds since 1970. */
const RESET_IN_BODY = /X-RateLimit-Reset[\\": ]+(\d{13})\b/i
/** Claude: `resets Oct 27, 9am (Europe/Paris)`. Codex, in local time: `try again at Dec 29th, 2025 10:15 PM`. */
const CLOCK =
  /(?:resets|try again at) (?:([a-z]{3}) (\d\d?)(?:st|nd|rd|th)?,? (?:(\d{4}) |at )?)?(\d\d?)(?::(\d\d))? ?([ap])m\b(?: \(([\w/+-]+)\))?/i

/**
 * The time that a failure gives for trying again, in milliseconds since 1970. It may have passed.
 * @param headers of the response, by their names in lower case.
 */
export function findReset(message: string, headers: Record<string, string>, now: number): number | undefined {
  const said = inWords(message, now)
  // Google names the quota that was exceeded. Its daily ones reset at midnight in California.
  if (/PerDay/.test(message) && !(said && said - now > TRUE_DAILY_DELAY_MS))
    return nextClockTime({ hour: 0, minute: 0, zone: 'America/Los_Angeles' }, now)
  return retryAfter(headers, now) ?? said ?? spentLimit(headers, now)
}

function retryAfter(headers: Record<string, string>, now: number): number | undefined {
  const { 'retry-after-ms': ms = '', 'retry-after': after = '' } = headers
  if (/^[\d.]+$/.test(ms)) return known(now + Number(ms))
  return known(/^-?[\d.]+$/.test(after) ? now + Number(after) * 1000 : Date.parse(after))
}

/** Each limit has a pair of headers, for what remains and when it resets. Only a limit with nothing left is the cause. */
function spentLimit(headers: Record<string, string>, now: number): number | undefined {
  const times = Object.entries(headers).flatMap(([name, value]) => {
    if (!/ratelimit.*-reset/.test(name) || headers[name.replace('-reset', '-remaining')] !== '0') return []
    if (!/^[\d.]+$/.test(value))
      return known(/^\d{4}-/.test(value) ? Date.parse(value) : now + readDuration(value)) ?? []
    // A number is milliseconds since 1970, seconds since then, or seconds from now.
    const n = Number(value)
    return known(n > 1e12 ? n : n > 1e9 ? n * 1000 : now + n * 1000) ?? []
  })
  return times.length > 0 ? Math.max(...times) : undefined
}

function inWords(message: string, now: number): number | undefined {
  const [, day, time = '00:00'] = REGAIN.exec(message) ?? []
  if (day) return known(Date.parse(`${day}T${time}Z`))
  const [, epoch] = RESET_IN_BODY.exec(message) ?? []
  if (epoch) return Number(epoch)
  const [, delay] = DELAY.exec(message) ?? []
  if (delay) return known(now + readDuration(delay))
  const [, month, date, year, hour, minute = 0, half = '', zone] = CLOCK.exec(message) ?? []
  if (!hour) return undefined
  const on = month ? { month: MONTHS.indexOf(month.toLowerCase()), date: Number(date), year: Number(year) } : undefined
  if (on && on.month < 0) return undefined
  const clock = { hour: (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0), minute: Number(minute), zone, on }
  return nextClockTime(clock, now)
}

/** NaN if it has no part. */
function readDuration(text: string): number {
  const parts = [...text.toLowerCase().matchAll(new RegExp(PART, 'g'))]
  const msOf = (unit = '') => UNIT_MS[/^m(s|illi)/.test(unit) ? 'ms' : unit.charAt(0)] ?? NaN
  return parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * msOf(unit), parts.length > 0 ? 0 : NaN)
}

interface Clock {
  hour: number
  minute: number
  /** By default this machine's. */
  zone?: string
  /** `year` is NaN if it was not given. */
  on?: { year: number; month: number; date: number }
}

/** When the clocks of a zone next show this time. Undefined for a zone that is not known. */
function nextClockTime({ hour, minute, zone, on }: Clock, now: number): number | undefined {
  let format: Intl.DateTimeFormat
  try {
    format = new Intl.DateTimeFormat('en', { timeZone: zone, timeZoneName: 'longOffset' })
  } catch {
    return undefined
  }
  const offset = (at: number) => {
    const [, sign = '+', hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(format.format(at)) ?? []
    return Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000
  }
  const today = new Date(now + offset(now))
  const times = [-1, 0, 1].map(step => {
    const shown = on
      ? Date.UTC(on.year || today.getUTCFullYear() + step, on.month, on.date, hour, minute)
      : Date.UTC(today.getUTCFullYear(), today.getUTCMonth(), today.getUTCDate() + step, hour, minute)
    // The offset may change between now and then.
    return shown - offset(shown - offset(shown))
  })
  return times.find(at => at > now - JUST_PASSED_MS) ?? times.at(-1)
}

/** A server may send anything, and a date cannot hold every number. */
const known = (at: number): number | undefined => (Number.isNaN(new Date(at).getTime()) ? undefined : at)
