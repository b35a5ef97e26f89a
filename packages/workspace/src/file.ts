import { hash } from 'node:crypto'
import { lstatSync, readFileSync, readlinkSync, type Stats } from 'node:fs'
import { locate } from './files.ts'
import { decode } from './git.ts'

/** A larger file is known by its size and time, so that a data set is not read to learn that it is the same. */
const MAX_READ_BYTES = 2 ** 20
/** File times can be this coarse, so a file that was read this soon after a write may change without showing it. */
const CLOCK_GRAIN_MS = 2000
const EXECUTABLE = 0o100

export const FOLDER = 'folder'

/** One listed file. It is read again only when its status has changed. */
export class WatchedFile {
  readonly name: string
  /** Its name and an id of its content; the same array while that is the same. Undefined if there is no such file. */
  entry: readonly [name: string, id: string] | undefined
  readonly #path: string | Buffer
  #known?: Pick<Stats, 'ctimeMs' | 'mtimeMs' | 'size' | 'ino'>

  /** @param listed the name as a listing has it. */
  constructor(folder: string, listed: string) {
    this.name = decode(listed)
    // A string is quicker, but cannot hold a name that is not UTF-8.
    this.#path = this.name === listed ? `${folder}/${listed}` : locate(folder, listed)
  }

  /** Synchronous, because the thread pool takes several times as long for this. */
  refresh(): void {
    let id: string | undefined
    const known = this.#known
    try {
      const stats = lstatSync(this.#path)
      const { ctimeMs, mtimeMs, size, ino } = stats
      if (known?.ctimeMs === ctimeMs && known.mtimeMs === mtimeMs && known.size === size && known.ino === ino) return
      this.#known = Date.now() - ctimeMs > CLOCK_GRAIN_MS ? { ctimeMs, mtimeMs, size, ino } : undefined
      id = this.#identify(stats)
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException
      this.#known = undefined
      id = code === 'ENOENT' || code === 'ENOTDIR' ? undefined : 'unreadable'
    }
    if (id !== this.entry?.[1]) this.entry = id === undefined ? undefined : [this.name, id]
  }

  #identify(stats: Stats): string {
    if (stats.isDirectory()) return FOLDER
    if (stats.isSymbolicLink()) return `link ${readlinkSync(this.#path)}`
    if (!stats.isFile()) return 'special'
    const content =
      stats.size > MAX_READ_BYTES ? `${stats.size} ${stats.mtimeMs}` : hash('sha1', readFileSync(this.#path), 'base64')
    return stats.mode & EXECUTABLE ? `executable ${content}` : content
  }
}
