import { hash } from 'node:crypto'
import { existsSync, globSync, lstatSync, readFileSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { isInside } from '@rondo/workflow/portable'
import { keyOf, parseConfig } from './git/config.ts'
import { isGitFolder, pointedAt } from './git/survey.ts'
import type { Grants } from './grants.ts'
import { list, read, realPath, stat, toBytes, toText } from './raw-files.ts'

/** Run from a folder below one of these, a package manager or a build writes beside it. */
const MANIFESTS = `package.json pnpm-workspace.yaml deno.json Cargo.toml pyproject.toml setup.py go.work go.mod Gemfile
  pom.xml settings.gradle settings.gradle.kts build.sbt composer.json mix.exs CMakeLists.txt MODULE.bazel
  Makefile GNUmakefile justfile meson.build configure configure.ac requirements.txt setup.cfg build.gradle build.gradle.kts
  build.zig flake.nix Package.swift pubspec.yaml stack.yaml cabal.project dune-project`.split(/\s+/)

/** Where a run works. */
interface Project {
  /** What agents may change: the run's folder, or the outermost project in its repository that the folder is part of. */
  root: string
  /** What they may read: the whole checkout. */
  top: string
  /** The repository's git folders, wherever they are. */
  gitDirs: string[]
  /** What else git reads: objects that it borrows, and the `.git` files of its other worktrees. */
  gitReads: string[]
}

/** Where one sandbox works, and what it is allowed. All paths are real. */
export interface Site {
  project: Project
  grants: Grants
  env: NodeJS.ProcessEnv
  mounts: boolean
  /** Programs and files that Rondo's own tools need in every box. */
  needed: string[]
  userHome: string
  /** `RONDO_HOME`. */
  records: string
  /** Holds the run's sockets, and `temp`. */
  control: string
  temp: string
  /** Holds the repository's private home, which lasts from run to run. */
  caches: string
}

/** Both paths are real. */
export function findProject(cwd: string, userHome: string): Project {
  const checkout = findCheckout(cwd)
  if (!checkout) return { root: cwd, top: cwd, gitDirs: [], gitReads: [] }
  // A home folder that is a repository is not the project of every folder in it.
  const wider = (folder: string) => isInside(folder, checkout.top) && !isInside(userHome, folder)
  let root = cwd
  for (let folder = cwd; wider(folder); folder = dirname(folder)) {
    if (MANIFESTS.some(name => existsSync(join(folder, name)))) root = folder
  }
  const { top, gitDirs, alternates } = checkout
  return { root, top: wider(top) ? top : root, gitDirs, gitReads: [...alternates, ...gitDirs.flatMap(worktreesOf)] }
}

/** Names the folder of a repository's caches. Its subfolders and linked worktrees have the same. */
export function cacheName({ gitDirs, root }: Project): string {
  const repository = (gitDirs.at(-1) ?? root).replace(/\/\.git$/, '')
  const name = basename(repository).replace(/[^\w.-]/g, '')
  return `${name.slice(0, 24)}-${hash('sha256', repository).slice(0, 12)}`
}

/** `git worktree prune` deletes the index and HEAD of a worktree whose `.git` it cannot see. */
function worktreesOf(gitDir: string): string[] {
  const isFile = (path: string) => lstatSync(path, { throwIfNoEntry: false })?.isFile()
  return globSync('worktrees/*/gitdir', { cwd: gitDir })
    .map(name => join(gitDir, name))
    .filter(isFile)
    .map(file => resolve(dirname(file), readFileSync(file, 'utf8').trim()))
    .filter(path => basename(path) === '.git' && existsSync(path) && isFile(path))
}

/** All paths are real. */
interface Checkout {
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
