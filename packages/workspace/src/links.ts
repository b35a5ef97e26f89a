import { existsSync, readlinkSync } from 'node:fs'
import { dirname, isAbsolute, resolve } from 'node:path'
import { isInside, realPath } from '@rondo/workflow'
import { locate, parentsOf, statOf } from './files.ts'
import { encode, fieldsOf } from './git.ts'
import type { Stage } from './stage.ts'

/**
 * The links among `names` that would do harm in the checkout: one in place of an ignored folder would replace that
 * folder, and one that finds the checkout or the worktree by its place on disk would lead to itself, or nowhere.
 * @param callers a stage over the checkout, `top`.
 */
export async function harmfulLinks(
  callers: Stage,
  { top, files }: { top: string; files: string },
  names: readonly string[],
): Promise<string[]> {
  const links = names.filter(name => statOf(files, name)?.isSymbolicLink())
  if (links.length === 0) return []
  const [checkout, worktree] = [encode(top), encode(files)]
  const byPlace = links.filter(name => {
    const target = readlinkSync(locate(files, name), 'latin1')
    const path = resolve(worktree, dirname(name), target)
    if (!isAbsolute(target) && isInside(path, worktree)) return false
    return [path, realPath(path)].some(place => isInside(place, checkout) || isInside(place, worktree))
  })
  // Git refuses a path that leads through a link.
  const asked = links.filter(name => !parentsOf(`${name}/`).some(part => statOf(top, part)?.isSymbolicLink()))
  const input = asked.map(name => `./${name}/\0`).join('')
  const args = ['check-ignore', '--no-index', '-z', '--stdin']
  // A caller's linked worktree may be gone by the time that work is recovered.
  const ignored = existsSync(top) ? await callers.git(args, { input, mayDecline: true }) : ''
  return [...new Set([...byPlace, ...fieldsOf(ignored).map(path => path.slice('./'.length, -1))])]
}
