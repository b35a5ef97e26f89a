// A repository can hold RONDO_HOME, or the whole home folder. The sandbox hides both, so nothing may carry them along.
import { relative } from 'node:path'
import { isInside, realPath } from '@rondo/workflow'
import { type Checkout, encode } from './programs.ts'

function within(folder: string, path: string): string | undefined {
  const name = relative(realPath(folder), realPath(path))
  return isInside(name, '..') ? undefined : name
}

/** The path of RONDO_HOME from the top of a checkout, if it is in there. */
export const rondoHomeIn = ({ top, environment }: Checkout): string | undefined => within(top, environment.rondoHome)

/** The same for the home folder. It is empty if they are the same. */
export const homeIn = ({ top, environment }: Checkout): string | undefined => within(top, environment.userHome)

/** Gives a test of whether a name, in Latin-1, is in RONDO_HOME. */
export function rondoHomeTest(checkout: Checkout): (name: string) => boolean {
  const home = encode(rondoHomeIn(checkout) ?? '')
  return name => home !== '' && isInside(name, home)
}

const anchored = (name: string) => (name ? `/${name.replace(/[^\w/\P{ASCII}]/gu, '\\$&')}` : '')

/** Patterns, as in `.gitignore`, for RONDO_HOME if it is in the checkout. */
export function rondoHomePatterns(checkout: Checkout): string[] {
  const name = rondoHomeIn(checkout)
  return name ? [anchored(name)] : []
}

/** Those, and patterns for where programs keep their settings, keys and caches, if the home folder is in there. */
export function privatePatterns(checkout: Checkout): string[] {
  const home = homeIn(checkout)
  const own = home === undefined ? [] : ['.*', 'Library', 'snap'].map(name => `${anchored(home)}/${name}`)
  return [...rondoHomePatterns(checkout), ...own]
}

/** Has `git ls-files` take what `patterns` match for ignored, whatever a `.gitignore` says. */
export const excluding = (patterns: readonly string[]): string[] => patterns.map(pattern => `--exclude=${pattern}`)
