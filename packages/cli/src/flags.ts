// The parsers of flags' values. Most are those of the library's options, worded for commander.
import * as values from '@rondo/host/settings/values'
import { InvalidArgumentError } from 'commander'

const HOUR_MS = 3_600_000

function forFlag<T>(parse: (text: string) => T): (text: string) => T {
  return text => {
    try {
      return parse(text)
    } catch (error) {
      throw new InvalidArgumentError((error as Error).message)
    }
  }
}

export const positiveInteger = forFlag(values.positiveInteger)
export const count = forFlag(values.count)
export const filled = forFlag(values.filled)
export const waitSeconds = forFlag(values.waitSeconds)
export const tokens = forFlag(values.tokens)

/** For a flag that can be repeated. */
export const collect = (text: string, earlier: string[] = []): string[] => [...earlier, filled(text)]

/** In milliseconds. */
export const age = forFlag(text => {
  if (!/^(\d{1,6}[hd]|0)$/.test(text)) throw new Error('It must be hours or days, such as 12h or 30d, or 0.')
  return parseInt(text) * (text.endsWith('d') ? 24 : 1) * HOUR_MS
})
