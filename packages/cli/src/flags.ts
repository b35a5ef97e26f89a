// The parsers of flags' values. Most are those of the library's options, worded for commander.
import * as values from '@rondo/host/settings/values'
import { InvalidArgumentError } from 'commander'
import { note } from './terminal.ts'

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
export const deadline = forFlag(values.deadline)

/** A shell takes the `$2` of an unquoted `$25` for a variable, and leaves `5`, or the next word, in its place. */
export const QUOTE_DOLLARS = "Put dollars in single quotes, as in --budget '$20', or write 20usd: a shell drops the $2."

export const budget = forFlag(text => {
  if (/^[1-9]\d?$/.test(text)) note(`  ! That is a budget of ${text} tokens. ${QUOTE_DOLLARS}`)
  try {
    return values.budget(text)
  } catch (error) {
    throw new Error(`${(error as Error).message} ${QUOTE_DOLLARS}`, { cause: error })
  }
})

/** For a flag that can be repeated. */
export const collect = (text: string, earlier: string[] = []): string[] => [...earlier, filled(text)]

/** In milliseconds. */
export const age = forFlag(text => {
  if (!/^(\d{1,6}[hd]|0)$/.test(text)) throw new Error('It must be hours or days, such as 12h or 30d, or 0.')
  return parseInt(text) * (text.endsWith('d') ? 24 : 1) * HOUR_MS
})
