// A folder in which boxes make and remove entries although Landlock gives them no right to it, because it also holds
// what is not theirs. It is either scratch space, such as /tmp, or a writable folder that is split.
import { attempt, remove } from '../../raw-files.ts'
import { AT, E, O, RENAME } from '../constants.ts'
import { close, list, pin, status, sys } from '../kernel.ts'
import { join } from '../ruleset.ts'
import { Pool } from './pool.ts'

/** How many spare files and folders there are at first. Making them delays the first box. */
const SPARES = { disk: [256, 64], memory: [128, 8] } as const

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

  removeMade(): void {
    for (const name of this.entries(false)) attempt(() => remove(join(this.path, name)))
  }
}
