// Looking at the user's files. One that cannot be read counts as absent, as it would for the tool that it belongs to.
import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import type { Dirent, Stats } from 'node:fs'
import { join } from 'node:path'
import { attempt } from '../git/files.ts'

export const statOf = (path: string): Stats | undefined => attempt(() => statSync(path, { throwIfNoEntry: false }))

export const realOf = (path: string): string | undefined => statOf(path) && attempt(() => realpathSync.native(path))

export function textOf(path: string): string | undefined {
  return statOf(path)?.isFile() ? attempt(() => new TextDecoder().decode(readFileSync(path))) : undefined
}

export function entriesOf(folder: string): Dirent[] {
  return (statOf(folder) && attempt(() => readdirSync(folder, { withFileTypes: true }))) ?? []
}

/** The paths below `folder` that exist and match `pattern`, in which `*` is any folder whose name has no leading dot. */
export function expand(folder: string, pattern: string): string[] {
  const [first = '', ...rest] = pattern.split('/')
  const names =
    first === '*'
      ? entriesOf(folder).flatMap(entry => (entry.isFile() || entry.name.startsWith('.') ? [] : [entry.name]))
      : [first]
  const paths = names.map(name => join(folder, name)).filter(statOf)
  return rest.length > 0 ? paths.flatMap(path => expand(path, rest.join('/'))) : paths
}
