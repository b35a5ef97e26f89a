// Finds the files that decide what git runs, in every repository of a workspace. See gitrepository-layout(5).
import type { Stats } from 'node:fs'
import { isInside } from '@rondo/workflow/portable'
import { dirname, resolve } from '../raw-files.ts'
import { type Kind, linkTarget, list, openUp, read, readBytes, realPath, SET_ASIDE, stat } from '../raw-files.ts'
import { keyOf, parseConfig } from './config.ts'
import { gitlinksIn } from './gitlinks.ts'

/** How a file may change. One that is `fixed` may not. A `pointer` is a `.git` that is not a folder. */
export type Role = 'fixed' | 'config' | 'pointer' | 'commondir' | 'todo' | 'strategy' | 'options' | 'attributes'

export interface Found {
  role: Role
  /** The git folder that it is in. For a pointer, the checkout. */
  owner: string
  stats: Stats
}

const ROLES: Record<string, Role> = { config: 'config', 'config.worktree': 'config', commondir: 'commondir' }
const ROLES_IN: Record<string, Record<string, Role>> = {
  info: { attributes: 'attributes' },
  'rebase-merge': { 'git-rebase-todo': 'todo', strategy: 'strategy' },
  sequencer: { todo: 'todo', opts: 'options' },
}
/** `remotes` and `branches` are an old way to give a remote's URL. */
const FIXED_FOLDERS = ['hooks', 'remotes', 'branches']
const MAX_INDEX_BYTES = 2 ** 29

/** Whether git takes a folder with these entries for a repository, whatever its name is. */
export const isGitFolder = (entries: Map<string, Kind>): boolean =>
  entries.has('HEAD') && (entries.has('commondir') || (entries.has('objects') && entries.has('refs')))

/** Where a path that was read from a file in `folder` leads. Undefined if nowhere, or by way of a link. */
export function leadsTo(folder: string, path: string): string | undefined {
  const plain = resolve(folder, path)
  return realPath(path.startsWith('/') ? path : `${folder}/${path}`) === plain ? plain : undefined
}

/** The path in a `.git` file. */
export const pointedAt = (content = ''): string | undefined => /^gitdir: ([^]*?)[\r\n]*$/.exec(content)?.[1]

/** The gitlinks of each index file, from one survey to the next. A large index takes milliseconds to read. */
export type KnownIndexes = Map<string, { stats: Stats; paths?: string[] }>

/** One look at a workspace. It changes nothing but modes that would keep it from looking. */
export class Survey {
  readonly files = new Map<string, Found>()
  readonly gitFolders = new Set<string>()
  /** Those that have a `.git`. */
  readonly checkouts = new Set<string>()
  /** Whether an index may have gitlinks that were not followed. */
  incomplete = false
  readonly #roots: string[]
  readonly #indexes: KnownIndexes
  readonly #folders = new Map<string, Stats | undefined>()

  /** @param roots the folders that agents can write. Nothing outside them is looked at. */
  constructor(roots: string[], indexes: KnownIndexes) {
    this.#roots = roots
    this.#indexes = indexes
  }

  /** Undefined unless `path` is a folder that is a root, or is reached from one through no link. */
  folder(path: string): Stats | undefined {
    if (this.#folders.has(path)) return this.#folders.get(path)
    const roots = this.#roots.filter(root => isInside(path, root))
    const reached = roots.length > 0 && (roots.every(root => root === path) || this.folder(dirname(path)))
    const found = reached ? stat(path) : undefined
    const stats = found?.isDirectory() ? found : undefined
    if (stats && (stats.mode & 0o500) !== 0o500) openUp(path)
    this.#folders.set(path, stats)
    return stats
  }

  entries(path: string): Map<string, Kind> {
    return this.folder(path) ? list(path) : new Map<string, Kind>()
  }

  /** Looks at the repository whose working files are in `top`, and at those that its index names. */
  checkout(top: string): void {
    if (this.checkouts.has(top) || !this.folder(top)) return
    let gitFolder: string | undefined = `${top}/.git`
    if (!this.folder(gitFolder)) {
      if (!this.add(gitFolder, 'pointer', top)) return
      const named = linkTarget(gitFolder) ?? pointedAt(read(gitFolder))
      gitFolder = named === undefined ? undefined : leadsTo(top, named)
      if (gitFolder && !isGitFolder(this.entries(gitFolder))) gitFolder = undefined
    }
    this.checkouts.add(top)
    if (!gitFolder) return
    this.gitFolder(gitFolder)
    for (const path of this.#gitlinks(gitFolder)) this.checkout(resolve(top, path))
  }

  gitFolder(folder: string): void {
    if (this.gitFolders.has(folder) || !this.folder(folder)) return
    this.gitFolders.add(folder)
    const entries = this.#addRoles(folder, ROLES, folder)
    for (const [name, roles] of Object.entries(ROLES_IN)) {
      if (entries.has(name)) this.#addRoles(`${folder}/${name}`, roles, folder)
    }
    for (const name of FIXED_FOLDERS) if (entries.has(name)) this.tree(`${folder}/${name}`, folder)
    if (entries.has('commondir') && dirname(folder).endsWith('/worktrees')) {
      const common = dirname(dirname(folder))
      if (isGitFolder(this.entries(common))) this.gitFolder(common)
    }
    if (entries.has('modules')) this.#modules(`${folder}/modules`, folder)
    if (!entries.has('worktrees')) return
    for (const name of this.#addRoles(`${folder}/worktrees`, {}, folder).keys()) {
      this.gitFolder(`${folder}/worktrees/${name}`)
    }
  }

  /** Adds a file, or all files below a folder, as `fixed`. */
  tree(path: string, owner: string): void {
    if (!this.folder(path)) return void this.add(path, 'fixed', owner)
    for (const name of this.entries(path).keys()) {
      if (!name.endsWith('.sample') && !name.includes(SET_ASIDE)) this.tree(`${path}/${name}`, owner)
    }
  }

  /** Adds the links at any depth in a git folder. Git would write a log or a ref through one. */
  links(folder: string, owner: string): void {
    for (const [name, kind] of this.#addRoles(folder, {}, owner)) {
      const isLooseObjects = folder.endsWith('/objects') && name.length === 2
      if (kind === 'folder' && !isLooseObjects && !name.includes(SET_ASIDE)) this.links(`${folder}/${name}`, owner)
    }
  }

  add(path: string, role: Role, owner: string): boolean {
    const stats = this.folder(dirname(path)) && stat(path)
    if (stats && !this.files.has(path)) this.files.set(path, { role, owner, stats })
    return stats !== undefined
  }

  /** Adds the entries of `folder` that have a role, and any link or FIFO. */
  #addRoles(folder: string, roles: Record<string, Role>, owner: string): Map<string, Kind> {
    const entries = this.entries(folder)
    for (const [name, kind] of entries) {
      const role = Object.hasOwn(roles, name) ? roles[name] : (kind === 'link' || kind === 'other') && 'fixed'
      if (role && !name.includes(SET_ASIDE)) this.add(`${folder}/${name}`, role, owner)
    }
    return entries
  }

  /** A submodule's name may have slashes in it. */
  #modules(folder: string, owner: string): void {
    for (const [name, kind] of this.#addRoles(folder, {}, owner)) {
      if (kind !== 'folder') continue
      const entries = this.entries(`${folder}/${name}`)
      if (entries.has('HEAD') || entries.get('config') === 'file') this.gitFolder(`${folder}/${name}`)
      else this.#modules(`${folder}/${name}`, owner)
    }
  }

  #gitlinks(gitFolder: string): string[] {
    const file = `${gitFolder}/index`
    const [stats, known] = [stat(file), this.#indexes.get(file)]
    if (!stats?.isFile()) return []
    let paths = known?.paths
    if (known?.stats.ctimeMs !== stats.ctimeMs || known.stats.ino !== stats.ino) {
      // A second change within one tick of the file system's clock would leave the same time.
      const isSettled = stats.ctimeMs < Date.now() - (stats.ctimeMs % 1000 ? 25 : 2000)
      const common = this.files.has(`${gitFolder}/commondir`) ? dirname(dirname(gitFolder)) : gitFolder
      const format = parseConfig(read(`${common}/config`) ?? '')?.findLast(s => keyOf(s) === 'extensions.objectformat')
      const index = readBytes(file, MAX_INDEX_BYTES)
      paths = index && gitlinksIn(index, format?.value === 'sha256' ? 32 : 20)
      if (isSettled) this.#indexes.set(file, { stats, paths })
    }
    if (!paths) this.incomplete = true
    return paths ?? []
  }
}
