/** `1,250,000`. `toLocaleString` would first load locale data, which is slow enough to notice in a command. */
export function digits(n: number): string {
  return String(Math.round(n)).replace(/\B(?=(\d{3})+$)/g, ',')
}

/** `1 agent`, `2 agents`. */
export function count(n: number, noun: string): string {
  return `${digits(n)} ${noun}${n === 1 ? '' : 's'}`
}

/** `a, b and 3 more`: the first `shown` of `items`, and how many are left out. */
export function listSome<T>(items: readonly T[], shown: number, show: (item: T) => string = String): string {
  const names = items.slice(0, shown).map(item => show(item))
  return names.join(', ') + (items.length > shown ? ` and ${digits(items.length - shown)} more` : '')
}

/** A heading, a line for each of the first twenty `items`, and one for the rest. Empty if there are none. */
export function listUnder<T>(heading: string, items: readonly T[], show: (item: T) => string): string[] {
  const lines = items.slice(0, 20).map(item => `- ${show(item)}`)
  if (items.length > lines.length) lines.push(`- and ${items.length - lines.length} more`)
  return items.length > 0 ? [heading, ...lines] : []
}

/** `text` on one line, cut to `max` characters with an ellipsis. */
export function oneLine(text: string, max: number): string {
  const line = text
    .slice(0, max * 4)
    .replace(/\s+/g, ' ')
    .trim()
  return line.length > max || text.length > max * 4 ? `${line.slice(0, max - 1).toWellFormed()}…` : line
}

/** `$0.42`, or `$0.0042`. */
export function describeDollars(cost: number): string {
  return `$${cost.toFixed(cost < 0.1 ? 4 : 2)}`
}

/** `0.4s`, `12s`, `3m 05s`, `2h`. */
export function duration(ms: number): string {
  if (ms < 9950) return `${Math.max(0, Math.round(ms / 100) / 10)}s`
  const seconds = Math.round(ms / 1000)
  if (seconds < 60) return `${seconds}s`
  const [n, big, small] = seconds < 3600 ? [seconds, 'm', 's'] : [Math.floor(seconds / 60), 'h', 'm']
  return `${Math.floor(n / 60)}${big}${n % 60 ? ` ${String(n % 60).padStart(2, '0')}${small}` : ''}`
}

/** `950`, `12.3k`, `4.56M`. */
export function compact(n: number): string {
  if (n < 1000) return String(Math.round(n))
  return n < 999_950 ? `${Math.round(n / 100) / 10}k` : `${Math.round(n / 1e4) / 100}M`
}

/** `text` as one word of a POSIX shell. */
export const quoteForShell = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`
