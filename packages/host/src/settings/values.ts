// The parsers of the values that flags, options and config files share. Each throws an error that says what is wanted.

const TOKEN_UNITS: Record<string, number> = { '': 1, k: 1e3, m: 1e6 }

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

export function yesOrNo(text: string): boolean {
  if (!/^(true|false|yes|no|on|off)$/i.test(text)) throw new Error('It must be true or false.')
  return /^(true|yes|on)$/i.test(text)
}

export function waitSeconds(text: string): number {
  const seconds = positiveInteger(text)
  if (seconds < 2 || seconds > 86_400) throw new Error('It must be from 2 to 86400 seconds.')
  return seconds
}

/** `none` is Infinity. */
export function tokens(text: string): number {
  if (text === 'none') return Infinity
  const [, amount, unit = ''] = /^(\d{1,12}|\d{1,6}\.\d+(?=[km]))([km]?)$/.exec(text.toLowerCase()) ?? []
  const total = Math.round(Number(amount) * (TOKEN_UNITS[unit] ?? NaN))
  if (!(total >= 1)) throw new Error('It must be a number of tokens, such as 80000, 500k or 2.5M, or none.')
  return total
}
