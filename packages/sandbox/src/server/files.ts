// Each is synchronous, so nothing else that the server does comes between a look at a file and a change to it.
import { attempt, unique } from '../raw-files.ts'

const fs = process.getBuiltinModule('node:fs')
const paths = process.getBuiltinModule('node:path')

export interface FileFacts {
  /** Differs after any change. */
  version: string
  type: 'file' | 'directory' | 'symlink' | 'other'
  size: number
}

const { S_IFMT, S_IFREG, S_IFDIR, S_IFLNK } = fs.constants
const TYPES: Record<number, FileFacts['type']> = { [S_IFREG]: 'file', [S_IFDIR]: 'directory', [S_IFLNK]: 'symlink' }

const failure = (code: string, message: string) => Object.assign(new Error(message), { code })
const isMissing = (error: unknown) => /^(ENOENT|ENOTDIR)$/.test((error as NodeJS.ErrnoException).code ?? '')

/** `path` with its links followed, as far as it exists. */
function resolve({ path }: { path: string }): string {
  try {
    return fs.realpathSync.native(path)
  } catch (error) {
    if (!isMissing(error)) throw error
    return paths.join(resolve({ path: paths.dirname(path) }), paths.basename(path))
  }
}

function stat({ path, link = false }: { path: string; link?: boolean }): FileFacts | undefined {
  try {
    const found = (link ? fs.lstatSync : fs.statSync)(path, { bigint: true })
    const type = TYPES[Number(found.mode) & S_IFMT] ?? 'other'
    return { version: [found.ino, found.size, found.mtimeNs, found.ctimeNs].join(':'), type, size: Number(found.size) }
  } catch (error) {
    if (!isMissing(error)) throw error
  }
}

/** Up to `length` bytes, in Base64. Fewer mean that the file ends there. */
function read({ path, offset, length }: { path: string; offset: number; length: number }): string {
  const file = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK)
  try {
    if (!fs.fstatSync(file).isFile()) throw failure('EISDIR', 'not a regular file')
    const buffer = Buffer.allocUnsafe(length)
    let [size, more] = [0, 0]
    do size += more = fs.readSync(file, buffer, size, length - size, offset + size)
    while (more > 0 && size < length)
    return buffer.toString('base64', 0, size)
  } finally {
    fs.closeSync(file)
  }
}

const list = ({ path }: { path: string }): string[] => fs.readdirSync(path)

/**
 * Makes a file, or replaces it whole, with its mode. Gives its new version.
 * @param replaces the version that it must have, or undefined if it must not exist. Otherwise the code is `ESTALE`.
 */
function write({ path, text, replaces }: { path: string; text: string; replaces?: string }): string {
  if (stat({ path })?.version !== replaces) throw failure('ESTALE', 'file changed since it was read')
  fs.mkdirSync(paths.dirname(path), { recursive: true })
  const draft = replaces ? paths.join(paths.dirname(path), `.${unique()}.tmp`) : path
  const file = fs.openSync(draft, 'wx', replaces ? 0o600 : 0o666)
  try {
    fs.writeFileSync(file, text)
    if (replaces) {
      const { mode, uid, gid } = fs.statSync(path)
      if (process.getuid?.() === 0) fs.fchownSync(file, uid, gid)
      fs.fchmodSync(file, mode & 0o777)
    }
    fs.fsyncSync(file)
    if (replaces) fs.renameSync(draft, path)
  } catch (error) {
    fs.rmSync(draft, { force: true })
    throw error
  } finally {
    fs.closeSync(file)
  }
  return stat({ path })?.version ?? ''
}

export const fileOperations = { resolve, stat, read, list, write }

/** Names the links that were made last time. One to a folder that is no longer allowed would be in a cache's way. */
const LINKS_FILE = '.rondo-links'

/** With neither `content` nor `link`, nothing is to be there. One whose content begins with `#!` is executable. */
export interface HomeFile {
  /** Absolute, or from the top of the private home. */
  path: string
  content?: string
  link?: string
}

/** Puts settings and links in the private home. The host must not, since it would follow links that commands left. */
export function furnish({ home, files }: { home: string; files: HomeFile[] }): void {
  // Caches are in hidden folders. Any other link stays, because another run may be using it.
  const links = files.filter(({ path, link }) => link && /(^|\/)\./.test(path)).map(({ path }) => path)
  const before = attempt(() => fs.readFileSync(paths.resolve(home, LINKS_FILE), 'utf8').split('\0')) ?? []
  for (const path of before.filter(path => !links.includes(path))) {
    attempt(() => fs.lstatSync(paths.resolve(home, path)).isSymbolicLink() && fs.unlinkSync(paths.resolve(home, path)))
  }
  // A path can be the user's own, mounted read-only, and then stays as it is.
  for (const file of [...files, { path: LINKS_FILE, content: links.join('\0') }]) attempt(() => place(home, file))
}

export function makeFolders({ paths: folders }: { paths: string[] }): void {
  for (const path of folders) fs.mkdirSync(path, { recursive: true, mode: 0o700 })
}

/** Other boxes may be reading it, so it is replaced in one step, and only if it differs. */
function place(home: string, { path: name, content, link }: HomeFile): void {
  const path = paths.resolve(home, name)
  if (content === undefined && link === undefined) {
    fs.rmSync(path, { force: true })
    return
  }
  const isFile = fs.lstatSync(path, { throwIfNoEntry: false })?.isFile()
  if ((link ?? content) === attempt(() => (link ? fs.readlinkSync(path) : isFile && fs.readFileSync(path, 'utf8'))))
    return
  const draft = `${path}.${unique()}`
  fs.mkdirSync(paths.dirname(path), { recursive: true })
  if (link) fs.symlinkSync(link, draft)
  else fs.writeFileSync(draft, content ?? '', { mode: content?.startsWith('#!') ? 0o700 : 0o600 })
  try {
    attempt(() => fs.rmdirSync(path))
    fs.renameSync(draft, path)
  } finally {
    fs.rmSync(draft, { force: true })
  }
}
