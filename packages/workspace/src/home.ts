// A repository can hold RONDO_HOME, or the whole home folder. The sandbox hides both, so nothing may carry them along.
import { homedir } from 'node:os'
import { dirname, relative } from 'node:path'
import { isInside, realPath, rondoHome } from '@rondo/workflow'

/** `path`, or else the nearest folder above it that `fits`. */
export function nearest(path: string, fits: (path: string) => boolean): string {
  return fits(path) || dirname(path) === path ? path : nearest(dirname(path), fits)
}

function within(folder: string, path: string): string | undefined {
  const name = relative(realPath(folder), realPath(path))
  return isInside(name, '..') ? undefined : name
}

/** The path of RONDO_HOME from `folder`, if it is in there. */
export const rondoHomeIn = (folder: string): string | undefined => within(folder, rondoHome())

/** The path of the home folder from `folder`, if it is in there. It is empty if they are the same. */
export const homeIn = (folder: string): string | undefined => within(folder, homedir())

const anchored = (name: string) => (name ? `/${name.replace(/[^\w/\P{ASCII}]/gu, '\\$&')}` : '')

/** Patterns, as in `.gitignore`, for RONDO_HOME if it is in `folder`. */
export function rondoHomePatterns(folder: string): string[] {
  const name = rondoHomeIn(folder)
  return name ? [anchored(name)] : []
}

/** Those, and patterns for where programs keep their settings, keys and caches, if the home folder is in `folder`. */
export function privatePatterns(folder: string): string[] {
  const home = homeIn(folder)
  const own = home === undefined ? [] : ['.*', 'Library', 'snap'].map(name => `${anchored(home)}/${name}`)
  return [...rondoHomePatterns(folder), ...own]
}

/** Has `git ls-files` take what `patterns` match for ignored, whatever a `.gitignore` says. */
export const excluding = (patterns: readonly string[]): string[] => patterns.map(pattern => `--exclude=${pattern}`)
