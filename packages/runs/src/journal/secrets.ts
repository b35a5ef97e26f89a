// A secret from the environment is written as a mark that names its variable, and is put back when the journal is read
// by a process that has the same value. So no key is stored, and a replay still sees what the first attempt saw.
import { hash, randomUUID } from 'node:crypto'
import type { Environment } from '@rondo/workflow'

const API_KEY = { name: /API_?KEY$/i, minLength: 6 }
const OTHER = { name: /(KEY|TOKEN|SECRET|PASSWORD)$/i, minLength: 16 }

const MARK = '\\u005bsecret'
/** Fewer characters of a secret than this give nothing away. */
const TELLING_CHARS = 10
const MAX_CUT_CHARS = 200

/** Something to do to a line of JSON. */
export type Rewrite = (json: string) => string

export interface Secrets {
  hide: Rewrite
  reveal: Rewrite
}

export function secretsOf(env: Environment['env']): Secrets {
  const secrets = Object.entries(env).filter(([name, value = '']) => /^\w+$/.test(name) && isSecret(name, value))
  const marks = secrets
    .flatMap(([name, value = '']) => {
      // JSON.stringify never escapes a bracket, so no text that a model writes can pass for a mark.
      const mark = (cut = '') => `${MARK} ${name} ${hash('sha256', value).slice(0, 4)}${cut}]`
      // A label or a message may have been shortened in the middle of it.
      const cuts = Array.from(
        { length: Math.min(value.length, MAX_CUT_CHARS) - TELLING_CHARS },
        (_, n) => n + TELLING_CHARS,
      )
      return [pair(value, mark()), ...cuts.map(length => pair(`${value.slice(0, length)}…`, mark(` ${length}`)))]
    })
    .sort(([a], [b]) => b.length - a.length)
  const beginnings = secrets.map(([, value = '']) => inJson(value.slice(0, TELLING_CHARS)))
  return {
    hide: replacer(marks, beginnings),
    reveal: replacer(
      marks.map(([secret, mark]) => [mark, secret]),
      [MARK],
    ),
  }
}

/** For copying a journal: marks come through as they are, whichever secrets this process has. */
export function keepMarks(): Secrets {
  const token = randomUUID()
  return { reveal: replacer([[MARK, token]], [MARK]), hide: replacer([[token, MARK]], [token]) }
}

const inJson = (text: string) => JSON.stringify(text).slice(1, -1)
const pair = (secret: string, mark: string): [string, string] => [inJson(secret), mark]

/** A plain word is a placeholder, and could be part of a record's own structure, as could a number. */
function isSecret(name: string, value: string): boolean {
  const fits = [API_KEY, OTHER].some(kind => kind.name.test(name) && value.length >= kind.minLength)
  return fits && !/^([a-z]{1,15}|[\d.]+)$/i.test(value)
}

/** @param signs text without one of these is left alone, which nearly all is. */
function replacer(pairs: [from: string, to: string][], signs: string[]): Rewrite {
  const table = new Map(pairs)
  let pattern: RegExp | undefined
  return json => {
    if (!signs.some(sign => json.includes(sign))) return json
    // The last two alternatives step over escapes, so that a match never begins inside one.
    pattern ??= new RegExp(
      [...pairs.map(([from]) => from.replace(/[^\w]/g, '\\$&')), '\\\\u....', '\\\\.'].join('|'),
      'g',
    )
    return json.replace(pattern, text => table.get(text) ?? text)
  }
}
