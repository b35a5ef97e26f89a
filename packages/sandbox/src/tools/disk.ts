// Looking at the user's files. One that cannot be read counts as absent, as it would for the tool that it belongs to.
import { type Dirent, readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs'
import { delimiter, isAbsolute, join, resolve } from 'node:path'
import { attempt } from '../raw-files.ts'

export const statOf = (path: string): Stats | undefined => attempt(() => statSync(path, { throwIfNoEntry: false }))

export const realOf = (path: string): string | undefined => statOf(path) && attempt(() => realpathSync.native(path))

export const textOf = (path: string): string | undefined =>
  statOf(path)?.isFile() ? attempt(() => new TextDecoder().decode(readFileSync(path))) : undefined

export const entriesOf = (folder: string): Dirent[] =>
  (statOf(folder) && attempt(() => readdirSync(folder, { withFileTypes: true }))) ?? []

export function isProgram(path: string): boolean {
  const stats = statOf(path)
  return stats !== undefined && stats.isFile() && (stats.mode & 0o111) !== 0
}

/** The absolute folders of a list such as PATH. */
export const foldersOf = (list = ''): string[] => [
  ...new Set(list.split(delimiter).flatMap(path => (isAbsolute(path) ? [resolve(path)] : []))),
]

/** Each program of that name on PATH. */
export const findPrograms = (name: string, { PATH }: NodeJS.ProcessEnv): string[] =>
  foldersOf(PATH).flatMap(folder => (isProgram(join(folder, name)) ? join(folder, name) : []))

/** A list that is written as words. */
export const words = (text: string): string[] => text.trim().split(/\s+/)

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
