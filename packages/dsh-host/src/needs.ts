// A port relies on things that dsh does not promise: a private member, a method that it patches, a name that it
// matches. Each is checked at boot, so that a dsh without one is refused and nothing fails silently in a run.
// The bundle loads this before anything of dsh's, so it imports nothing but Node.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import type { Context } from '@deepseek-ai/cordis'

/** The version that Rondo's tests run on. */
export const TESTED_DSH = '0.1.0-rc.8'

/** Tests, each by the words that follow "lacks". A falsy value or a throw fails. One with no service must pass. */
export type Needs = Record<string, (ctx: Context) => unknown>

/** Names, parted by spaces, that must be in the main module of each package `@deepseek-ai/dsh-<key>`. */
export type Names = Record<string, string>

/**
 * The version of the dsh that the file `from` would import, if any. The launcher takes its packages by caret ranges,
 * so this may be newer than what `dsh --version` says.
 */
export function dshVersion(from = import.meta.url): string | undefined {
  try {
    return (createRequire(from)('@deepseek-ai/dsh-subagent/package.json') as { version: string }).version
  } catch {
    return undefined
  }
}

export const describeLack = (what: string, from?: string): string =>
  `Rondo cannot work with dsh ${dshVersion(from) ?? 'of an unknown version'}, which lacks ${what}. ` +
  `It is tested with dsh ${TESTED_DSH}.`

export const describeUntested = (version: string): string =>
  `Rondo is tested with dsh ${TESTED_DSH}, and not with this ${version}. It has found nothing missing, so it goes on.`

/** For code that runs at boot itself, just before it patches something. Throws unless it holds. */
export function need(holds: unknown, what: string): asserts holds {
  if (!holds) throw new Error(describeLack(what))
}

/** No boot can provoke an event or a failure, so this looks for each name in the module that would give it. */
export function missingNames(names: Names, from = import.meta.url): string[] {
  const require = createRequire(from)
  return Object.entries(names).flatMap(([key, wanted]) => {
    const name = `@deepseek-ai/dsh-${key}`
    try {
      const source = readFileSync(require.resolve(name))
      // In quotes, so that a comment or a longer name does not count. A member is written with its dot or bracket.
      const missing = wanted.split(/\s+/).filter(each => !source.includes(/^\.|\($/.test(each) ? each : `"${each}"`))
      return missing.length > 0 ? `${missing.join(', ')} in ${name}` : []
    } catch {
      return `the package ${name}`
    }
  })
}
