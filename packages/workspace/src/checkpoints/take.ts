// Copies what has changed in a workspace into a store.
import { hash } from 'node:crypto'
import { closeSync, constants, openSync, readFileSync, readlinkSync } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import { isAmong, locate, statOf } from '../files.ts'
import { readFile, type Scan, type SeenFile } from '../fingerprint.ts'
import { parentOf } from '../replace/entry.ts'
import type { Version, Versions } from './log.ts'
import { isLink, sameVersion, type Store } from './store.ts'

const MB = 2 ** 20
const FILES_PER_TURN = 250
const ID_CHARS = 24

/** The files of a workspace at one moment. */
export interface Checkpoint {
  /** Equal for equal files, in any process. The files that git ignores count, and the commit does not. */
  id: string
  /** Undefined outside git, and before the first commit. */
  commit: string | undefined
}

/** What is copied, in bytes. A file that is not is still seen to change. */
export interface Limits {
  /** One file, and one that git ignores. */
  file: number
  ignoredFile: number
  /** Once a run's store is this large, it takes only small files, and at `total` none. */
  large: number
  total: number
}
export const LIMITS: Limits = { file: 64 * MB, ignoredFile: 16 * MB, large: 1024 * MB, total: 4096 * MB }

const isSmall = (size: number, ignored: boolean) => size <= (ignored ? MB / 16 : MB)

interface Held {
  version: Version
  /** What it was read from, unless it was loaded from the store. */
  seen?: SeenFile
  /** The number of the latest look that found it. */
  look: number
}

/** Keeps the files of the latest checkpoint in memory, so that the next costs only what has changed. */
export class Taker {
  readonly #top: string
  readonly #store: Store
  readonly #limits: Limits
  readonly #files = new Map<string, Held>()
  #id: string | undefined
  /** Of the hashes of all names with their versions. It depends neither on their order nor on how they came to be. */
  #sum = 0n
  #look = 0

  constructor(top: string, store: Store, limits: Limits) {
    this.#top = top
    this.#store = store
    this.#limits = limits
  }

  /** Gives the checkpoint's id. One call must end before the next begins. */
  async take(scan: Scan): Promise<string> {
    const { log } = this.#store.load()
    if (log.newest === undefined) this.#store.create(new Set(scan.files.map(file => file.hash)))
    else if (this.#id === undefined) this.#advance(log.newest, log.versions(log.newest), new Map())

    const { touched, gone } = this.#compare(scan)
    const changes = await this.#copy(touched, scan)
    for (const name of gone) changes.set(name, undefined)
    for (const [name, version] of changes) {
      if (sameVersion(version, this.#files.get(name)?.version)) changes.delete(name)
    }
    const sum = this.#sumAfter(changes)
    const id = hash('sha256', sum.toString(16)).slice(0, ID_CHARS)
    await log.add(id, this.#id, changes, scan.unseen)
    this.#advance(id, changes, touched, sum)
    return id
  }

  #compare(scan: Scan): { touched: Map<string, SeenFile>; gone: string[] } {
    const look = ++this.#look
    const touched = new Map<string, SeenFile>()
    let found = 0
    for (const file of scan.files) {
      const held = this.#files.get(file.name)
      if (held && held.look !== look) found++
      if (held) held.look = look
      if (held?.seen !== file) touched.set(file.name, file)
    }
    // A link may have taken the place of a folder, and what git lists below it is then somewhere else.
    const links = new Set([...touched.values()].flatMap(({ name, stats }) => (stats && isLink(stats) ? name : [])))
    const gone: string[] = []
    if (found === this.#files.size && links.size === 0) return { touched, gone }
    for (const [name, held] of this.#files) {
      if (held.look === look && !(links.size > 0 && isAmong(parentOf(name), links))) continue
      // A file stays in view once it has been seen, whatever is then done to `.gitignore`.
      const file = readFile(this.#top, name, held.look === look ? undefined : held.seen)
      if (!file || file === 'folder') gone.push(name)
      else if (file !== held.seen) touched.set(name, file)
    }
    return { touched, gone }
  }

  async #copy(touched: ReadonlyMap<string, SeenFile>, { ignored }: Scan): Promise<Versions> {
    const { contents } = this.#store
    const versions: Versions = new Map()
    const isReachable = reachability(this.#top)
    const sizeOf = ({ stats }: SeenFile) => stats?.size ?? 0
    const smallestFirst = [...touched.values()].sort((a, b) => sizeOf(a) - sizeOf(b))
    let used = contents.bytes
    await contents.add(async put => {
      for (const [at, file] of smallestFirst.entries()) {
        const { name, stats } = file
        if (file.id === 'special' || !isReachable(parentOf(name))) {
          versions.set(name, undefined)
          continue
        }
        const version = { hash: file.hash ?? file.id, mode: stats?.mode ?? 0, ignored: ignored.has(name) }
        if (stats && !contents.has(version.hash) && this.#hasRoom(stats.size, version.ignored, used)) {
          const content = readContent(locate(this.#top, name), isLink(stats))
          if (content) version.hash = put(content)
          used += stats.size
        }
        versions.set(name, version)
        if ((at + 1) % FILES_PER_TURN === 0 || !isSmall(sizeOf(file), false)) await setImmediate()
      }
    })
    return versions
  }

  #hasRoom(size: number, ignored: boolean, used: number): boolean {
    const { file, ignoredFile, large, total } = this.#limits
    return size <= (ignored ? ignoredFile : file) && used + size <= (isSmall(size, ignored) ? total : large)
  }

  #sumAfter(changes: Versions): bigint {
    const weigh = (name: string, version?: Version) =>
      version ? BigInt(`0x${hash('sha256', `${name}\0${version.mode}\0${version.hash}`)}`) : 0n
    let sum = this.#sum
    for (const [name, version] of changes) sum += weigh(name, version) - weigh(name, this.#files.get(name)?.version)
    return sum
  }

  #advance(id: string, changes: Versions, touched: ReadonlyMap<string, SeenFile>, sum = this.#sumAfter(changes)): void {
    for (const [name, version] of changes) {
      if (version) this.#files.set(name, { version, look: this.#look })
      else this.#files.delete(name)
    }
    for (const [name, seen] of touched) {
      const held = this.#files.get(name)
      if (held) held.seen = seen
    }
    this.#id = id
    this.#sum = sum
  }
}

/** Gives a test of whether a folder can be reached without following a link, which looks at each folder once. */
function reachability(top: string): (folder: string) => boolean {
  const known = new Map([['', true]])
  return function isReachable(folder): boolean {
    const found = known.get(folder) ?? (isReachable(parentOf(folder)) && statOf(top, folder)?.isDirectory() === true)
    known.set(folder, found)
    return found
  }
}

/** Undefined if it cannot be read, as when it has just become something else. */
function readContent(path: Buffer, link: boolean): Buffer | undefined {
  let fd: number | undefined
  try {
    if (link) return readlinkSync(path, 'buffer')
    return readFileSync((fd = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK)))
  } catch {
    return undefined
  } finally {
    if (fd !== undefined) closeSync(fd)
  }
}
