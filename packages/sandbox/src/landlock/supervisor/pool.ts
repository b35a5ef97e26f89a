// Spare files and folders for a shared folder. A ruleset cannot grow once it is in force, but its rights stay with a
// file that is renamed. So spares get their rights when a box starts, and are renamed into place when it wants one.
import { ownDescendants, readProc } from '../../processes.ts'
import { attempt, remove, unique } from '../../raw-files.ts'
import { AT, E, F, O, RENAME } from '../constants.ts'
import { close, closing, fs, inodeOf, list, must, pin, status, sys, through } from '../kernel.ts'
import { limitOf, STORE_PREFIX } from '../protocol.ts'
import { join } from '../ruleset.ts'

/** Of one type, in the store. Each takes a descriptor. */
const MOST = 16_384
const RLIMIT_NOFILE = 7
/** How long a removed file keeps its space on the disk. */
const RECLAIM_MS = 2000

export interface Spare {
  fd: number
  id: string
  type: number
  /** Its name in the store. */
  name: string
  /** A box has rights to the spares that were made before it started. */
  serial: number
}

/** Whether another process has the file open, which is when Linux refuses a write lease. */
export function isInUse(fd: number): boolean {
  if (sys('fcntl', fd, F.SETLEASE, 1) < 0) return true
  sys('fcntl', fd, F.SETLEASE, 2)
  return false
}

/** Whether a removed spare has no other name, no open descriptor and no entries. */
function isClosed({ fd, type }: Spare): boolean {
  sys('fchmodat', AT.FDCWD, through(fd), 0o700)
  if (type === O.S_IFDIR) return list(through(fd)).length === 0
  const opened = sys('openat', AT.FDCWD, through(fd), O.O_WRONLY | O.O_NONBLOCK | O.O_CLOEXEC)
  return opened >= 0 && closing(opened, () => status(opened)?.links === 1 && !isInUse(opened))
}

/** The boxes' working folders and mapped files. On overlayfs, a lease does not tell of a mapping. */
function heldInodes(): Set<string> {
  const of = (pid: number) => [
    inodeOf(status(AT.FDCWD, `/proc/${pid}/cwd`, 0)?.id),
    ...(readProc(`${pid}/maps`).match(/(?<=:\w+ )\d+(?= +\/)/g) ?? []),
  ]
  return new Set(ownDescendants().flatMap(of))
}

function renew({ fd, type }: Spare): void {
  if (type === O.S_IFREG) sys('truncate', through(fd), 0)
  sys('fchownat', fd, '', process.getuid?.(), process.getgid?.(), AT.EMPTY_PATH)
}

class Pool {
  /** The folder where spares wait. */
  readonly path: string
  readonly store: number
  /** Every spare that has rights, in the store or in place, by id. */
  readonly spares = new Map<string, Spare>()
  made = 0
  /** Those in the store that are empty. */
  readonly #free: Spare[] = []
  /** Those in the store that a box has removed, and may still be using. */
  #removed: Spare[] = []
  #timer?: NodeJS.Timeout
  /** How many to have in the store, by type. */
  readonly #sizes = new Map([[O.S_IFIFO, 8]])

  /** @param under a folder of the mount on which the spares will be used. */
  constructor(under: string, files: number, folders: number) {
    this.path = `${under}/${STORE_PREFIX}${process.pid}-${unique()}`
    must('mkdirat', AT.FDCWD, this.path, 0o700)
    this.store = pin(AT.FDCWD, this.path)
    // The store may be in a repository.
    fs.writeFileSync(`${through(this.store)}/.gitignore`, '*\n')
    this.#sizes.set(O.S_IFREG, files).set(O.S_IFDIR, folders)
  }

  /** A new file or folder in the store, which no box has rights to. */
  create(type: number): Spare {
    const name = unique()
    if (type === O.S_IFDIR) must('mkdirat', this.store, name, 0o700)
    else must('mknodat', this.store, name, type | 0o600, 0)
    const fd = pin(this.store, name, O.O_NOFOLLOW)
    return { fd, id: status(fd)?.id ?? '', type, name, serial: this.made++ }
  }

  /** Fills the store for each type of which it is low. */
  topUp(): void {
    for (const [type, size] of this.#sizes) {
      const have = this.#count(type, this.made)
      if (have >= size / 2) continue
      for (let count = have; count < size; count++) {
        const spare = this.create(type)
        this.spares.set(spare.id, spare)
        this.#free.push(spare)
      }
    }
  }

  /** Whether a box that started when `made` were made is running out. */
  isLow(made: number): boolean {
    return [...this.#sizes].some(([type, size]) => this.#count(type, made) < size / 2)
  }

  /** An empty spare from among the first `made`. It stays in the store until it is renamed or given back. */
  take(type: number, made: number): Spare | undefined {
    const fits = (spare: Spare) => spare.type === type && spare.serial < made
    if (!this.#free.some(fits)) this.#reclaim()
    const index = this.#free.findIndex(fits)
    const [spare] = index < 0 ? [] : this.#free.splice(index, 1)
    if (spare) sys('utimensat', AT.FDCWD, through(spare.fd), 0, 0)
    return spare
  }

  /** For when a box has run out: there will be many more from the next start on. */
  grow(type: number): void {
    const made = [...this.spares.values()].filter(spare => spare.type === type).length
    this.#sizes.set(type, Math.min(8 * made, MOST, Math.floor((limitOf(0, RLIMIT_NOFILE) ?? 0) / 8)))
  }

  /** For a spare that is in the store again. */
  giveBack(spare: Spare): void {
    this.#removed.push(spare)
    this.#timer ??= setTimeout(() => this.#reclaim(), RECLAIM_MS)
  }

  /** Removes the entry `name` of `folder`, which is `spare`, by moving it to the store. */
  recall(spare: Spare, folder: number, name: string): number {
    // Moving a folder writes its `..`.
    if (spare.type === O.S_IFDIR) sys('fchmodat', AT.FDCWD, through(spare.fd), 0o700)
    const result = sys('renameat2', folder, name, this.store, spare.name, RENAME.NOREPLACE)
    if (result === 0) this.giveBack(spare)
    return result
  }

  /** For a spare that will not come back. */
  forget(spare: Spare): void {
    this.spares.delete(spare.id)
    close(spare.fd)
  }

  #count(type: number, made: number): number {
    return [...this.#free, ...this.#removed].filter(spare => spare.type === type && spare.serial < made).length
  }

  /** Empties the removed spares that no process has any more, so that they can be used again. */
  #reclaim(): void {
    clearTimeout(this.#timer)
    const closed = this.#removed.filter(isClosed)
    const held = closed.length > 0 ? heldInodes() : new Set()
    const unused = new Set(closed.filter(spare => !held.has(inodeOf(spare.id))))
    for (const spare of unused) renew(spare)
    this.#free.push(...unused)
    this.#removed = this.#removed.filter(spare => !unused.has(spare))
    this.#timer = this.#removed.length > 0 ? setTimeout(() => this.#reclaim(), RECLAIM_MS) : undefined
  }
}

/** How many spare files and folders there are at first. Making them delays the first box. */
const SPARES = { disk: [256, 64], memory: [128, 8] } as const

/**
 * A folder in which boxes make and remove entries although Landlock gives them no right to it, because it also holds
 * what is not theirs. It is either scratch space, such as /tmp, or a writable folder that is split.
 */
export class SharedFolder {
  readonly path: string
  readonly fd: number
  readonly pool: Pool
  /** What boxes have made here that is no spare: links and sockets. Each is held open, so its id is not used again. */
  readonly #others = new Map<string, number>()
  /** The names that boxes have used. */
  readonly #names = new Set<string>()

  /** Throws if the folder cannot be written. */
  constructor(path: string) {
    this.path = path
    this.fd = pin(AT.FDCWD, path)
    // Linux compares the mounts before it looks for the file.
    const nearTmp = sys('renameat2', AT.FDCWD, '/tmp/.', this.fd, '.', RENAME.NOREPLACE) !== -E.EXDEV
    const [files, folders] = path === '/dev/shm' ? SPARES.memory : SPARES.disk
    try {
      this.pool = new Pool(nearTmp ? '/tmp' : path, files, folders)
    } catch (error) {
      close(this.fd)
      throw error
    }
  }

  /** Whether a box of this run made the entry. */
  isMade(name: string): boolean {
    const id = this.#names.has(name) && status(this.fd, name)?.id
    return Boolean(id && (this.pool.spares.has(id) || this.#others.has(id)))
  }

  /** Records that a box has put something at `name`. */
  noteMade(name: string): void {
    this.#names.add(name)
    if (this.isMade(name)) return
    const fd = pin(this.fd, name, O.O_NOFOLLOW)
    const file = status(fd)
    if (file) this.#others.set(file.id, fd)
  }

  /** Records that `name`, which was the file `id`, has gone. */
  noteGone(name: string, id: string): void {
    this.#names.delete(name)
    const fd = this.#others.get(id)
    if (fd === undefined || status(fd)?.links) return
    this.#others.delete(id)
    close(fd)
  }

  /** The entries that boxes have made, or with `all` every entry. */
  entries(all: boolean): string[] {
    return all ? list(this.path) : [...this.#names].filter(name => this.isMade(name))
  }

  /** Removes the spares, and with `made` what boxes have put here. No process of a box may be left. */
  close(made: boolean): void {
    const entries = made ? this.entries(false).map(name => join(this.path, name)) : []
    for (const path of [...entries, this.pool.path]) attempt(() => remove(path))
  }
}
