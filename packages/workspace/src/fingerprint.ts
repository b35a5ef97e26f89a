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

/** What a listed name held when it was last read. */
interface Seen {
  name: string
  /** An id of a file's content, or the repository that is there. Undefined for nothing. */
  content: string | Workspace | undefined
  /** While this stays the same, so does the content. */
  status?: Pick<Stats, 'ctimeMs' | 'mtimeMs' | 'size' | 'ino'>
}

/**
 * A folder that is watched for changes. In git that is its tracked files, its untracked ones that are not ignored, and
 * the current commit. Outside git it is every file but those of package managers and caches. Nothing is written.
 * Keep the instance: its first fingerprint reads every file, and later ones only those that were touched.
 */
export class Workspace {
  readonly #nextScan = batched(() => this.#scan())
  readonly #checkout: Checkout & { ignored?: boolean }
  #listing?: Listing
  #seen = new Map<string, Seen | undefined>()

  /** With `ignored` it also watches the files that git ignores, but for large folders and what tools fill. */
  constructor(folder: string, { environment, ignored }: { environment: Environment; ignored?: boolean }) {
    this.#checkout = { top: folder, environment, ignored }
  }

  /**
   * Sees every change that was made before the call. Callers that have to wait for a scan share the next one.
   * @throws WorkflowError `LIMIT_EXCEEDED` for more than 200,000 files.
   */
  fingerprint(): Promise<Fingerprint> {
    return this.#nextScan(undefined)
  }

  async #scan(): Promise<Fingerprint> {
    // The files that were there last time are read while git lists those that are there now.
    const last = this.#listing
    const [listing] = await Promise.all([listCheckout(this.#checkout, last), this.#refresh(last?.names ?? [])])
    const { names, head } = (this.#listing = listing)
    if (names !== last?.names) {
      this.#seen = new Map(names.map(name => [name, this.#seen.get(name)]))
      await this.#refresh(names.filter(name => !this.#seen.get(name)))
    }
    const files: [string, string][] = []
    const parts = [head]
    for (const listed of names) {
      const { name = '', content } = this.#seen.get(listed) ?? {}
      if (content instanceof Workspace) {
        const inner = await content.fingerprint()
        for (const [path, id] of inner.files) files.push([`${name}/${path}`, id])
        parts.push(name, inner.digest)
      } else if (content) {
        files.push([name, content])
        parts.push(name, content)
      }
    }
    return { digest: hash('sha1', parts.join('\0')), commit: head.trim() || undefined, files }
  }

  async #refresh(names: string[]): Promise<void> {
    for (const [at, name] of names.entries()) {
      this.#seen.set(name, this.#read(name))
      if ((at + 1) % FILES_PER_TURN === 0) await setImmediate()
    }
  }

  /** Synchronous, because the thread pool takes several times as long for this. */
  #read(listed: string): Seen {
    const last = this.#seen.get(listed)
    const name = last?.name ?? decode(listed)
    // A string is quicker, but cannot hold a name that is not UTF-8.
    const path = name === listed ? `${this.#checkout.top}/${name}` : locate(this.#checkout.top, listed)
    try {
      const stats = lstatSync(path)
      const { ctimeMs, mtimeMs, size, ino } = stats
      const was = last?.status
      if (last && was?.ctimeMs === ctimeMs && was.mtimeMs === mtimeMs && was.size === size && was.ino === ino)
        return last
      const status = Date.now() - ctimeMs > CLOCK_GRAIN_MS ? { ctimeMs, mtimeMs, size, ino } : undefined
      if (!stats.isDirectory()) return { name, content: identify(path, stats), status }
      if (last?.content instanceof Workspace) return last
      return { name, content: new Workspace(`${this.#checkout.top}/${name}`, this.#checkout) }
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException
      return { name, content: code === 'ENOENT' || code === 'ENOTDIR' ? undefined : 'unreadable' }
    }
  }
}

function identify(path: string | Buffer, stats: Stats): string {
  if (stats.isSymbolicLink()) return `link ${readlinkSync(path)}`
  if (!stats.isFile()) return 'special'
  const id = stats.size > MAX_READ_BYTES ? `${stats.size} ${stats.mtimeMs}` : hashOf(readFileSync(path))
  return withMode(id, stats)
}

const hashOf = (content: Buffer) => hash('sha1', content, 'base64')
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
