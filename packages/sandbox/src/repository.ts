import { basename, dirname, resolve } from 'node:path'
import { isInside } from '@rondo/workflow/portable'
import { keyOf, parseConfig } from './git/config.ts'
import { list, read, realPath, stat, toBytes, toText } from './raw-files.ts'
import { isGitFolder, pointedAt } from './git/survey.ts'

/** All paths are real. */
export interface Checkout {
  top: string
  /** Its own git folder, and then, for a linked worktree, the one that it shares. Empty if `.git` is not believed. */
  gitDirs: string[]
  /** The object folders that it borrows from, which git only reads. */
  alternates: string[]
}

/** As deep as git follows alternates. */
const MAX_DEPTH = 5

/**
 * The checkout that `cwd` is in. Agents are allowed to write its `gitDirs`, and its files may be a stranger's, so a
 * `.git` that leads elsewhere is believed only if the folder there names this checkout in return.
 */
export function findCheckout(cwd: string): Checkout | undefined {
  for (let top = realPath(toBytes(resolve(cwd))); top; top = top === '/' ? undefined : dirname(top)) {
    const stats = stat(`${top}/.git`)
    // Git does not use another user's repository either. One in /tmp would make all of /tmp the workspace.
    if (!stats || (stats.uid !== stat(top)?.uid && stats.uid !== process.getuid?.())) continue
    if (stats.isDirectory() && !isGitFolder(list(`${top}/.git`))) continue
    const gitDirs = gitFoldersOf(top)
    const shared = gitDirs.at(-1)
    const alternates = shared ? [...new Set(alternatesOf(`${shared}/objects`, MAX_DEPTH))] : []
    return { top: toText(top), gitDirs: gitDirs.map(toText), alternates: alternates.map(toText) }
  }
  return undefined
}

function follow(folder: string, path: string | undefined): string | undefined {
  return path ? realPath(path.startsWith('/') ? path : `${folder}/${path}`) : undefined
}

const lineOf = (file: string) => read(file)?.replace(/[\r\n]+$/, '')

function gitFoldersOf(top: string): string[] {
  const own = follow(top, pointedAt(read(`${top}/.git`)) ?? '.git')
  if (!own || !isGitFolder(list(own))) return []
  const shared = follow(own, lineOf(`${own}/commondir`))
  if (shared && dirname(own) === `${shared}/worktrees` && isGitFolder(list(shared))) {
    if (follow(own, lineOf(`${own}/gitdir`)) === `${top}/.git`) return [own, shared]
  }
  if (isInside(own, top)) return [own]
  const settings = ['config', 'config.worktree'].flatMap(name => parseConfig(read(`${own}/${name}`) ?? '') ?? [])
  return follow(own, settings.findLast(setting => keyOf(setting) === 'core.worktree')?.value) === top ? [own] : []
}

function alternatesOf(objects: string, depth: number): string[] {
  if (depth === 0) return []
  const lines = (read(`${objects}/info/alternates`) ?? '').split('\n').slice(0, 16)
  return [...new Set(lines.map(line => follow(objects, line)))].flatMap(folder =>
    folder && folder !== objects && basename(folder) === 'objects' && isGitFolder(list(dirname(folder)))
      ? [folder, ...alternatesOf(folder, depth - 1)]
      : [],
  )
}
