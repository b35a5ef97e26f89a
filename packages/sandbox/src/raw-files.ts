// Reading and changing files in folders that an agent can write, perhaps at this very moment. Nothing here writes
// through a link or waits on a FIFO. Programs outside the host embed it, so it imports nothing from Node.
// Paths and contents are Latin-1, which keeps every byte: a name that is not UTF-8 must not be a place to hide in.
import type { Stats } from 'node:fs'

const fs = process.getBuiltinModule('node:fs')
// eslint-disable-next-line @typescript-eslint/unbound-method -- they are plain functions
export const { basename, dirname, relative, resolve } = process.getBuiltinModule('node:path')
const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK, O_DIRECTORY } = fs.constants
/** Linux: opens a folder whatever its mode is. */
const O_PATH = 0o10000000
const MAX_BYTES = 16 * 2 ** 20

export const toBytes = (text: string): string => Buffer.from(text).toString('latin1')
export const toText = (bytes: string): string => Buffer.from(bytes, 'latin1').toString()
const raw = (path: string) => (/[\x80-\xff]/.test(path) ? Buffer.from(path, 'latin1') : path)

/** What `action` gives, or undefined if it throws. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action()
  } catch {
    return undefined
  }
}

export type Kind = 'file' | 'folder' | 'link' | 'socket' | 'other'

export function kindOf(entry: Pick<Stats, 'isFile' | 'isDirectory' | 'isSymbolicLink' | 'isSocket'>): Kind {
  if (entry.isFile()) return 'file'
  if (entry.isDirectory()) return 'folder'
  if (entry.isSymbolicLink()) return 'link'
  return entry.isSocket() ? 'socket' : 'other'
}

export const stat = (path: string): Stats | undefined =>
  attempt(() => fs.lstatSync(raw(path), { throwIfNoEntry: false }))

export const realPath = (path: string): string | undefined => attempt(() => fs.realpathSync.native(raw(path), 'latin1'))

export const linkTarget = (path: string): string | undefined => attempt(() => fs.readlinkSync(raw(path), 'latin1'))

/** Empty if `folder` cannot be read. */
export function list(folder: string): Map<string, Kind> {
  const entries = attempt(() => fs.readdirSync(raw(folder), { withFileTypes: true, encoding: 'latin1' })) ?? []
  return new Map(entries.map(entry => [entry.name, kindOf(entry)]))
}

/** Undefined unless `path` is a plain file that can be read, of at most `limit` bytes. */
export function readBytes(path: string, limit = MAX_BYTES): Buffer | undefined {
  return attempt(() => {
    const fd = fs.openSync(raw(path), O_RDONLY | O_NOFOLLOW | O_NONBLOCK)
    try {
      const stats = fs.fstatSync(fd)
      if (!stats.isFile() || stats.size > limit) return undefined
      const bytes = Buffer.allocUnsafe(stats.size)
      return bytes.subarray(0, fs.readSync(fd, bytes, 0, bytes.length, 0))
    } finally {
      fs.closeSync(fd)
    }
  })
}

export const read = (path: string): string | undefined => readBytes(path)?.toString('latin1')

/**
 * Gives `folder`'s owner the `rights`, and calls `action` with a path to it. On Linux that path goes on naming the same
 * folder even if a link is put in its place meanwhile.
 * @throws if there is a link in `folder`.
 */
function inFolder<T>(folder: string, rights: number, action: (held: string) => T): T {
  const linux = process.platform === 'linux'
  const fd = linux ? fs.openSync(raw(folder), O_PATH | O_DIRECTORY | O_NOFOLLOW) : undefined
  try {
    const held = fd === undefined ? folder : `/proc/self/fd/${fd}`
    if ((linux ? linkTarget(held) : realPath(held)) !== folder) throw new Error(`${toText(folder)} has a link in it`)
    const { mode } = fs.statSync(raw(held))
    if ((mode & rights) !== rights) attempt(() => fs.chmodSync(raw(held), mode | rights))
    return action(held)
  } finally {
    if (fd !== undefined) fs.closeSync(fd)
  }
}

/** Undoes a `chmod` that would keep `folder` from being looked into. */
export function openUp(folder: string): void {
  attempt(() => inFolder(folder, 0o500, () => undefined))
}

/** For the name of a new file. */
export const unique = (): string => Math.random().toString(36).slice(2, 10)

function makeFolder(path: string): void {
  if (stat(path)?.isDirectory()) return
  makeFolder(dirname(path))
  inFolder(dirname(path), 0o700, held => fs.mkdirSync(raw(`${held}/${basename(path)}`)))
}

/** Makes a new file or link and renames it to `path`, so that what was there, and its other names, are not written. */
export function replace(path: string, made: { kind: Kind; content: string; mode: number }): void {
  makeFolder(dirname(path))
  inFolder(dirname(path), 0o700, held => {
    const draft = raw(`${held}/rondo-${unique()}`)
    try {
      if (made.kind === 'link') fs.symlinkSync(raw(made.content), draft)
      else {
        const fd = fs.openSync(draft, 'wx', 0o600)
        try {
          fs.writeFileSync(fd, made.content, 'latin1')
          fs.fchmodSync(fd, made.mode)
        } finally {
          fs.closeSync(fd)
        }
      }
      fs.renameSync(draft, raw(`${held}/${basename(path)}`))
    } finally {
      fs.rmSync(draft, { force: true })
    }
  })
}

export function move(from: string, to: string): void {
  inFolder(dirname(from), 0o700, source => {
    inFolder(dirname(to), 0o700, target => {
      fs.renameSync(raw(`${source}/${basename(from)}`), raw(`${target}/${basename(to)}`))
    })
  })
}

/** Deletes `path` and all below it, read-only folders too. */
export function remove(path: string): void {
  const stats = stat(path)
  if (!stats) return
  if (stats.isDirectory()) for (const name of inFolder(path, 0o700, list).keys()) remove(`${path}/${name}`)
  inFolder(dirname(path), 0o700, held => {
    const entry = raw(`${held}/${basename(path)}`)
    if (stats.isDirectory()) fs.rmdirSync(entry)
    else fs.unlinkSync(entry)
  })
}

/** Marks what had to stay where it was, under a name that means nothing to git. */
export const SET_ASIDE = '.rondo-quarantined-'

/** Keeps what the guard takes out of a repository. */
export class Quarantine {
  readonly #folder: string

  constructor(folder: string) {
    this.#folder = folder
  }

  /** Saves `content`, which was at `path`, and says where. */
  save(path: string, content: string): string {
    const saved = attempt(() => {
      const place = this.#placeFor(path)
      fs.writeFileSync(raw(place), content, { encoding: 'latin1', flag: 'wx', mode: 0o600 })
      return place
    })
    return saved ?? this.#setAside(path)
  }

  /** Moves `path` here, and says where it is now. */
  take(path: string): string {
    const aside = this.#setAside(path)
    const saved = attempt(() => {
      const place = this.#placeFor(path)
      try {
        move(aside, place)
      } catch {
        // It is on another file system.
        copy(aside, place)
        remove(aside)
      }
      return place
    })
    return saved ?? aside
  }

  /** Leaves `text` beside what was taken, for when there is no host to show it. */
  report(text: string): void {
    fs.mkdirSync(raw(this.#folder), { recursive: true, mode: 0o700 })
    fs.appendFileSync(raw(`${this.#folder}/notes.txt`), text)
  }

  /** Needs no free space, so that a full disk is no way to keep a hook. */
  #setAside(path: string): string {
    const aside = `${dirname(path)}/${basename(path).slice(0, 100)}${SET_ASIDE}${unique()}`
    move(path, aside)
    return aside
  }

  #placeFor(path: string): string {
    fs.mkdirSync(raw(this.#folder), { recursive: true, mode: 0o700 })
    return `${realPath(this.#folder) ?? this.#folder}/${unique()}-${basename(path).slice(0, 100)}`
  }
}

/** A FIFO or the like has no content, and becomes an empty file. */
function copy(from: string, to: string): void {
  const stats = fs.lstatSync(raw(from))
  if (stats.isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(raw(from), 'buffer'), raw(to))
  else if (stats.isDirectory()) {
    fs.mkdirSync(raw(to))
    for (const name of inFolder(from, 0o700, list).keys()) copy(`${from}/${name}`, `${to}/${name}`)
  } else {
    const bytes = stats.isFile() ? readBytes(from) : ''
    if (bytes === undefined) throw new Error(`${toText(from)} cannot be copied`)
    fs.writeFileSync(raw(to), bytes, { flag: 'wx', mode: stats.mode & 0o700 })
  }
}

/**
 * The folders below `top` with what is in each, nearest first, at most `limit` of them. It follows no links, and enters
 * only folders that `enter` accepts.
 */
export function* walk(
  top: string,
  limit: number,
  enter: (path: string, name: string) => boolean,
): Generator<[folder: string, entries: Map<string, Kind>]> {
  const queue = [top]
  for (const folder of queue) {
    const entries = list(folder)
    yield [folder, entries]
    for (const [name, kind] of entries) {
      if (kind === 'folder' && queue.length < limit && enter(`${folder}/${name}`, name)) queue.push(`${folder}/${name}`)
    }
  }
}
