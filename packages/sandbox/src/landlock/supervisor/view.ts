// What one box may do with files: its rules, and its part in the shared folders.
import type { Rule } from '../../backend.ts'
import { dirname } from '../../raw-files.ts'
import { AT, O } from '../constants.ts'
import { fs, status } from '../kernel.ts'
import { SCRATCH } from '../protocol.ts'
import { join, Rules, Ruleset } from '../ruleset.ts'
import { SharedFolder } from './pool.ts'

const DEVICES = ['null', 'zero', 'full', 'random', 'urandom', 'tty', 'ptmx'].map(name => `/dev/${name}`)

export interface Share {
  folder: SharedFolder
  /** Whether the box may touch only what the run has made there. */
  scratch: boolean
  /** How many of the pool's spares there were when the box started. */
  made: number
}

const folders = new Map<string, SharedFolder>()
const scratchFolders = new Set<SharedFolder>()
const views = new Set<View>()

const real = (paths: string[]) => paths.filter(path => fs.existsSync(path)).map(path => fs.realpathSync(path))

export class View {
  readonly rules: Rules
  readonly ruleset: Ruleset
  /** By the folder's id. */
  readonly shares = new Map<string, Share>()
  /** The ids of folders that may be listed, though Landlock cannot allow that without allowing it below. */
  readonly listable = new Set<string>()

  constructor(rules: Rule[], abi: number) {
    const scratch = real(SCRATCH)
    this.rules = new Rules([
      ...['/dev', ...scratch].map(path => ({ path, access: 'none' as const })),
      ...real(DEVICES).map(path => ({ path, access: 'write' as const })),
      { path: '/proc', access: 'read' },
      ...rules,
    ])
    this.ruleset = new Ruleset(this.rules, abi)
    for (const path of new Set([...scratch, ...this.rules.split.keys()])) {
      const id = status(AT.FDCWD, path)?.id
      if (!id) continue
      this.listable.add(id)
      const writable = this.rules.access(path) === 'write'
      if (writable ? this.rules.split.has(path) : scratch.includes(path)) this.#share(id, path, !writable)
    }
    views.add(this)
  }

  /** @param path a real path. */
  mayWrite(path: string): boolean {
    for (const share of this.shares.values()) {
      const { folder, scratch } = share
      if (`${path}/`.startsWith(`${folder.pool.path}/`)) return false
      if (!scratch || !path.startsWith(`${folder.path}/`)) continue
      if (folder.isMade(path.slice(folder.path.length + 1).replace(/\/.*/s, ''))) return true
    }
    return this.rules.access(path) === 'write'
  }

  /** Whether a real path is that of a spare which was removed, and which a process may still have open. */
  isRemoved(path: string): boolean {
    return [...this.shares.values()].some(({ folder }) => dirname(path) === folder.pool.path)
  }

  /** Whether the entry at a real path may be removed, renamed or replaced. */
  mayMove(path: string): boolean {
    return this.mayWrite(path) && !this.rules.split.has(path)
  }

  /** Whether a new box would do better: this one is low on spares, or lacks rights to something in a shared folder. */
  get outdated(): boolean {
    return [...this.shares.values()].some(({ folder, scratch, made }) => {
      const lacksRights = (name: string) => {
        const file = status(folder.fd, name)
        if (!file || this.ruleset.granted.has(file.id) || (file.type !== O.S_IFREG && file.type !== O.S_IFDIR))
          return false
        return this.mayMove(join(folder.path, name))
      }
      return folder.pool.isLow(made) || folder.entries(!scratch).some(lacksRights)
    })
  }

  close(): void {
    views.delete(this)
  }

  #share(id: string, path: string, scratch: boolean): void {
    let folder = folders.get(id)
    try {
      folder ??= new SharedFolder(path)
      folders.set(id, folder)
      folder.pool.topUp()
    } catch {
      // The user cannot make files there either, or the disk is full. The box starts with the spares that there are.
      if (!folder) return
    }
    if (scratch) scratchFolders.add(folder)
    for (const spare of folder.pool.spares.values()) this.ruleset.allowWrite(spare.fd)
    this.shares.set(id, { folder, scratch, made: folder.pool.made })
  }
}

/** How many of a folder's spares every box has rights to. */
export function madeForAll(folder: SharedFolder): number {
  const shares = [...views].flatMap(view => [...view.shares.values()])
  return Math.min(...shares.filter(share => share.folder === folder).map(share => share.made))
}

/** Removes the spares, and what the run made in scratch space. */
export function removeShared(): void {
  for (const folder of folders.values()) folder.close(scratchFolders.has(folder))
}
