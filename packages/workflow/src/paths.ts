import { existsSync, realpathSync } from 'node:fs'
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path'
import type { Environment } from './environment.ts'
import { isInside } from './inside.ts'

/** Where the system has its own programs. */
export const SYSTEM_PATH = ['/usr/bin', '/bin'].join(delimiter)

/** `path` with its links followed, as far as it exists. */
export function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path)
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path))
}

/**
 * The PATH for a program that runs with the host's rights. `npm run` and an active virtualenv put folders that agents
 * can write first in the user's, so this has none of that kind, none that is relative, and none in the checkouts of
 * `workplaces` or of the host's own folder.
 */
export function trustedPath(
  { cwd, env, userHome }: Pick<Environment, 'cwd' | 'env' | 'userHome'>,
  workplaces: readonly (string | undefined)[] = [],
): string {
  const home = realPath(userHome)
  const places = [cwd, ...workplaces].flatMap(place => (place ? [realPath(resolve(cwd, place))] : []))
  const roots = [...places, ...places.flatMap(checkoutsAbove)].map(root => (root === '/' ? home : root))
  // Where the project holds the home folder, the hidden folders there are still the user's toolchains.
  const holds = (root: string, folder: string) =>
    isInside(folder, root) && !(isInside(home, root) && folder.startsWith(`${home}/.`))
  const isWritable = (folder: string) =>
    folder.endsWith('/node_modules/.bin') ||
    existsSync(join(folder, '../pyvenv.cfg')) ||
    roots.some(root => holds(root, folder))
  const folders = (env.PATH ?? '').split(delimiter).flatMap(folder => (isAbsolute(folder) ? [resolve(folder)] : []))
  return [...folders.filter(folder => ![folder, realPath(folder)].some(isWritable)), SYSTEM_PATH].join(delimiter)
}

function checkoutsAbove(path: string): string[] {
  const parent = dirname(path)
  if (parent === path) return []
  return [...(existsSync(join(parent, '.git')) ? [parent] : []), ...checkoutsAbove(parent)]
}
