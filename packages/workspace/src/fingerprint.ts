// Telling whether a folder's files have changed, and which.
import { createHash, hash } from 'node:crypto'
import { createReadStream, lstatSync, readFileSync, readlinkSync, type Stats } from 'node:fs'
import { resolve } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { digits, type Environment, WorkflowError } from '@rondo/workflow'
import { escapePath, glob } from 'tinyglobby'
import { batched } from './batch.ts'
import { locate } from './files.ts'
import { rondoHomeIn } from './home.ts'
import { listCheckout, type Listing } from './listing.ts'
import { type Checkout, decode } from './programs.ts'
import type { Entry } from './replace/entry.ts'

const FILES_PER_TURN = 500
/** A larger file is known by its size and time, so that a data set is not read to learn that it is the same. */
const MAX_READ_BYTES = 2 ** 20
/** File times can be this coarse, so a file that was read this soon after a write may change without showing it. */
const CLOCK_GRAIN_MS = 2000
const EXECUTABLE = 0o100
const MAX_MATCHES = 20_000
const HASH_CHARS = 22
/** Tools fill these by themselves, so a wildcard does not reach into them. A glob that names one does. */
const GENERATED = ['.git', 'node_modules', '__pycache__', '.pytest_cache', '.venv']

/** The state of a working tree at one moment. */
export interface Fingerprint {
  /** Equal for equal files on the same commit, in any process. Journals store it. */
  readonly digest: string
  /** Undefined outside git, and before the first commit. */
  readonly commit: string | undefined
  /** Relative paths, each with an id of its content. Compare them with {@link changedFiles}. */
  readonly files: readonly (readonly [path: string, id: string])[]
}

/** A file or a link as it was last read. While it is not touched, a workspace gives the very same object. */
export interface SeenFile {
  /** From the top of the outermost workspace: as text, and in Latin-1. */
  path: string
  name: string
  /** Where it is on disk. */
  place: string | Buffer
  /** Of its content and whether it can be run. */
  id: string
  /** Of its bytes, if it is a file that was read. */
  hash?: string
  stats?: Pick<Stats, 'ctimeMs' | 'mtimeMs' | 'size' | 'ino' | 'mode'>
  /** Whether a change would show in `stats`. */
  settled?: boolean
}

/** A listed name, with a file, the repository that is there, or null for nothing. Undefined until it has been read. */
interface Slot {
  name: string
  seen: SeenFile | Workspace | null | undefined
}

/** One look at a workspace, and at the repositories inside it. */
export interface Scan {
  files: SeenFile[]
  /** Names in Latin-1: the files that git ignores, and what was passed over. */
  ignored: ReadonlySet<string>
  unseen: string[]
  commit: string | undefined
  fingerprint: () => Fingerprint
}

/**
 * A folder that is watched for changes. In git that is its tracked files, its untracked ones that are not ignored, and
 * the current commit. Outside git it is every file but those of package managers and caches. Nothing is written.
 * Keep the instance: its first fingerprint reads every file, and later ones only those that were touched.
 */
export class Workspace {
  readonly #nextScan = batched(async () => {
    const begunAt = performance.now()
    return (this.#latest = { begunAt, scan: await this.#scan() }).scan
  })
  readonly #checkout: Checkout & { ignored?: boolean }
  #listing?: Listing
  #latest?: { begunAt: number; scan: Scan }
  readonly #prefix: string
  /** One for each name of the listing, in its order. */
  #slots: Slot[] = []

  /**
   * @param options.ignored also watches the files that git ignores, but for large folders and what tools fill.
   * @param prefix for a repository inside a workspace, its name there and a slash.
   */
  constructor(folder: string, { environment, ignored }: { environment: Environment; ignored?: boolean }, prefix = '') {
    this.#checkout = { top: folder, environment, ignored }
    this.#prefix = prefix
  }

  /**
   * Sees every change that was made before the call. Callers that have to wait for a scan share the next one.
   * @throws WorkflowError `LIMIT_EXCEEDED` for more than 200,000 files.
   */
  scan(): Promise<Scan> {
    return this.#nextScan(undefined)
  }

  /** As {@link scan}. @param since a `performance.now()`. The latest scan will do, if it began after that. */
  async fingerprint(since = Infinity): Promise<Fingerprint> {
    const latest = this.#latest
    return (latest && latest.begunAt > since ? latest.scan : await this.scan()).fingerprint()
  }

  async #scan(): Promise<Scan> {
    // The files that were there last time are read while git lists those that are there now.
    const last = this.#listing
    const [listing] = await Promise.all([listCheckout(this.#checkout, last), this.#refresh(this.#slots)])
    const { names, head } = (this.#listing = listing)
    if (names !== last?.names) {
      // Both are sorted, so one pass pairs them.
      const old = this.#slots
      let at = 0
      this.#slots = names.map(name => {
        while ((old[at]?.name ?? name) < name) at++
        const slot = old[at]
        // A copy, since a part of a string keeps the whole alive: a listing for each file that is ever added.
        return slot?.name === name ? slot : { name: Buffer.from(name, 'latin1').toString('latin1'), seen: undefined }
      })
      await this.#refresh(this.#slots.filter(({ seen }) => seen === undefined))
    }
    const named = (listed: Iterable<string>) => [...listed].map(name => this.#prefix + name)
    const [ignored, unseen] = [new Set(named(listing.ignored)), named(listing.unseen)]
    const files: SeenFile[] = []
    const own: (SeenFile | { path: string; inner: Scan })[] = []
    for (const { seen } of this.#slots) {
      if (seen instanceof Workspace) {
        const inner = await seen.scan()
        own.push({ path: decode(seen.#prefix).slice(0, -1), inner })
        for (const file of inner.files) files.push(file)
        for (const name of inner.ignored) ignored.add(name)
        unseen.push(...inner.unseen)
      } else if (seen) {
        own.push(seen)
        files.push(seen)
      }
    }
    const [commit, above] = [head.trim() || undefined, decode(this.#prefix).length]
    let taken: Fingerprint | undefined
    function fingerprint(): Fingerprint {
      const parts = [head]
      for (const each of own)
        parts.push(each.path.slice(above), 'id' in each ? each.id : each.inner.fingerprint().digest)
      return { digest: hash('sha1', parts.join('\0')), commit, files: files.map(({ path, id }) => [path, id]) }
    }
    return { files, ignored, unseen, commit, fingerprint: () => (taken ??= fingerprint()) }
  }

  async #refresh(slots: Slot[]): Promise<void> {
    const { top } = this.#checkout
    for (const [at, slot] of slots.entries()) {
      const { name, seen: last } = slot
      const found = readFile(top, name, last instanceof Workspace ? undefined : (last ?? undefined), this.#prefix)
      if (found !== 'folder') slot.seen = found
      else if (!(last instanceof Workspace)) {
        slot.seen = new Workspace(`${top}/${decode(name)}`, this.#checkout, `${this.#prefix}${name}/`)
      }
      if ((at + 1) % FILES_PER_TURN === 0) await setImmediate()
    }
  }
}

/**
 * What `listed` holds in `top`, which is `last` if that has not been touched, or null for nothing. Synchronous, because
 * the thread pool takes several times as long for this.
 */
export function readFile(top: string, listed: string, last?: SeenFile, prefix = ''): SeenFile | 'folder' | null {
  const name = last?.name ?? prefix + listed
  const path = last?.path ?? decode(name)
  // A string is quicker, but cannot hold a name that is not UTF-8.
  const place = last?.place ?? (path === name ? `${top}/${listed}` : locate(top, listed))
  try {
    const found = lstatSync(place)
    const { ctimeMs, mtimeMs, size, ino, mode } = found
    const was = last?.settled ? last.stats : undefined
    if (last && was?.ctimeMs === ctimeMs && was.mtimeMs === mtimeMs && was.size === size && was.ino === ino) return last
    if (found.isDirectory()) return 'folder'
    const settled = Date.now() - ctimeMs > CLOCK_GRAIN_MS
    return { path, name, place, ...identify(place, found), stats: { ctimeMs, mtimeMs, size, ino, mode }, settled }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    return code === 'ENOENT' || code === 'ENOTDIR' ? null : { path, name, place, id: 'unreadable' }
  }
}

function identify(path: string | Buffer, stats: Stats): Pick<SeenFile, 'id' | 'hash'> {
  if (stats.isSymbolicLink()) return { id: `link ${readlinkSync(path)}` }
  if (!stats.isFile()) return { id: 'special' }
  const hash = stats.size > MAX_READ_BYTES ? undefined : hashOf(readFileSync(path))
  return { id: withMode(hash ?? `${stats.size} ${stats.mtimeMs}`, stats), hash }
}

export const hashOf = (content: Buffer): string => hash('sha1', content, 'base64')
const withMode = (id: string, { mode }: { mode: number }) => (mode & EXECUTABLE ? `executable ${id}` : id)

/** The id that a fingerprint would give an entry, or null for no file. A large file's will not match. */
export function idOfEntry(entry: Entry | undefined): string | null {
  if (!entry || entry.kind === 'folder') return null
  return entry.kind === 'link' ? `link ${entry.content.toString()}` : withMode(hashOf(entry.content), entry)
}

/** The paths that were added, edited or deleted between two lists of files, sorted. */
export function changedFiles(before: Fingerprint['files'], after: Fingerprint['files']): string[] {
  const [old, now] = [new Map(before), new Map(after)]
  return [...new Set([...old.keys(), ...now.keys()])].filter(path => old.get(path) !== now.get(path)).sort()
}

/**
 * Every file that `globs` match from `folder`, with a hash of its whole content, sorted by path. Git has no say, so
 * ignored and hidden files are included. A folder stands for all that is in it, and a glob that starts with `!` excludes.
 * @throws WorkflowError `LIMIT_EXCEEDED` for more than 20,000 files.
 */
export async function hashMatches(
  folder: string,
  globs: readonly string[],
  environment: Environment,
): Promise<[path: string, hash: string][]> {
  const excluded = globs.filter(pattern => pattern.startsWith('!'))
  const home = rondoHomeIn({ top: folder, environment })
  const matches = await Promise.all(
    globs
      .filter(pattern => !excluded.includes(pattern))
      .map(pattern => {
        const ignore = GENERATED.filter(name => !pattern.split('/').includes(name)).map(name => `**/${name}/**`)
        if (home) ignore.push(`${escapePath(home)}/**`)
        return glob([pattern, ...excluded], { cwd: folder, dot: true, ignore })
      }),
  )
  const paths = [...new Set(matches.flat())].sort()
  if (paths.length > MAX_MATCHES) {
    const message = `More than ${digits(MAX_MATCHES)} files match ${globs.join(' ')}. Use narrower globs.`
    throw new WorkflowError(message, 'LIMIT_EXCEEDED')
  }
  const hashed: [string, string][] = []
  for (const path of paths) hashed.push([path, await hashFile(resolve(folder, path)).catch(() => 'unreadable')])
  return hashed
}

async function hashFile(path: string): Promise<string> {
  const hash = createHash('sha256')
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer)
  return hash.digest('base64').slice(0, HASH_CHARS)
}
