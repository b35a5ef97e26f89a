// The bundle checks this before it loads anything else, so it imports nothing but Node.
import { createRequire } from 'node:module'

export const TESTED_DSH = '0.1.0-rc.8'

/** The launcher takes its packages by caret ranges, so the one that starts children may be newer than it. */
const CHECKED = ['@deepseek-ai/dsh', '@deepseek-ai/dsh-subagent']

/** The first package of dsh that `file` would not get in the tested version. `version` is absent if it gets none. */
export function untestedPackage(file: string): { name: string; version?: string } | undefined {
  return CHECKED.map(name => {
    try {
      return { name, version: (createRequire(file)(`${name}/package.json`) as { version: string }).version }
    } catch {
      return { name }
    }
  }).find(({ version }) => version !== TESTED_DSH)
}

/** The version of the dsh whose packages `file` would import. Undefined if it would find none. */
export function dshVersion(file: string = import.meta.url): string | undefined {
  try {
    return (createRequire(file)('@deepseek-ai/dsh-subagent/package.json') as { version: string }).version
  } catch {
    return undefined
  }
}

export const describeLack = (what: string): string =>
  `Rondo cannot work with dsh ${dshVersion() ?? 'of an unknown version'} as it is set up here, because it lacks ${what}.`
