// Makes, removes and renames the entries of shared folders for a box. Every other such call is left to Landlock.
import { readProc, withDescendants } from '../../processes.ts'
import { AT, E, O, RENAME } from '../constants.ts'
import { close, closing, fail, fs, list, must, pathOf, pin, reopen, status, sys, through } from '../kernel.ts'
import { join } from '../ruleset.ts'
import { rootsOf } from '../protocol.ts'
import { type Answer, type Call, type Caller, CONTINUE, type Handlers, type Place } from './call.ts'
import { isInUse, type Spare } from './pool.ts'
import { madeForAll, type Share, type View } from './view.ts'

/** All boxes wait while the supervisor copies a file. */
const LARGEST_COPY = 32 * 2 ** 20

/** A name in a folder that the supervisor holds open. */
interface Entry {
  parent: number
  name: string
  path: string
  file: ReturnType<typeof status>
  share?: Share
}
type SharedEntry = Entry & { share: Share }

function divide({ from, path }: Place): { folder: Place; name: string } {
  const trimmed = path.replace(/\/+$/, '')
  const start = trimmed.lastIndexOf('/') + 1
  return { folder: { from, path: trimmed.slice(0, start) || '.' }, name: trimmed.slice(start) }
}

function entryOf(parent: number, folder: string, name: string, share?: Share): Entry {
  return { parent, name, path: join(folder, name), file: status(parent, name), share }
}

/** The entry at a place, if that is directly in a shared folder. */
export function sharedEntry(call: Call, view: View, place: Place): SharedEntry | undefined {
  const { folder, name } = divide(place)
  if (name === '' || name === '.' || name === '..') return undefined
  const share = view.shares.get(call.peek(folder) ?? '')
  return share && { ...entryOf(share.folder.fd, share.folder.path, name), share }
}

/** Calls `use` with the entries at two places, unless neither is in a shared folder. */
function withPair(call: Call, view: View, places: [Place, Place], use: (from: Entry, to: Entry) => number): Answer {
  const shared = places.map(place => sharedEntry(call, view, place))
  if (!shared[0] && !shared[1]) return CONTINUE
  const withEntry = (index: 0 | 1, next: (entry: Entry) => number) => {
    if (shared[index]) return next(shared[index])
    const { folder, name } = divide(places[index])
    if (name === '' || name === '.' || name === '..') return -E.EBUSY
    return call.with(folder, O.O_DIRECTORY, (fd, path) =>
      view.mayMove(path) ? next(entryOf(fd, path, name)) : -E.EXDEV,
    )
  }
  return withEntry(0, from => withEntry(1, to => (from.file ? use(from, to) : -E.ENOENT)))
}

/** Whether the box may put something at an entry, in place of what is there. */
export const mayFill = (view: View, entry: Entry): boolean =>
  (!entry.file && entry.share?.scratch) || view.mayMove(entry.path)

function takeSpare({ folder, made }: Share, type: number): Spare {
  const spare = folder.pool.take(type, madeForAll(folder)) ?? folder.pool.take(type, made)
  if (!spare) folder.pool.grow(type)
  return spare ?? fail(E.ENOSPC)
}

const setMode = (fd: number, mode: number) => must('fchmodat', AT.FDCWD, through(fd), mode & 0o7777)

/** Puts a spare at a free name. `use` gets it before it has its mode, which may forbid writing. */
function create(call: Call, entry: SharedEntry, type: number, mode: number, use?: (fd: number) => number): number {
  const { folder } = entry.share
  const umask = call.umask
  const spare = takeSpare(entry.share, type)
  const moved = sys('renameat2', folder.pool.store, spare.name, folder.fd, entry.name, RENAME.NOREPLACE)
  if (moved < 0) {
    folder.pool.giveBack(spare)
    return moved
  }
  folder.noteMade(entry.name)
  const result = use?.(spare.fd) ?? 0
  setMode(spare.fd, mode & ~umask)
  return result
}

/** Calls `make` if the place is a free name in a shared folder. */
function whenFree(call: Call, view: View, place: Place, make: (entry: SharedEntry) => Answer): Answer {
  const entry = sharedEntry(call, view, place)
  return entry && !entry.file && mayFill(view, entry) ? make(entry) : CONTINUE
}

/** A box may open the terminals that it has made. The user's own are in the same folder, so Landlock allows none. */
function openTerminal(call: Call, tag: number, path: string, flags: number): Answer {
  const line = `\ntty-index:\t${path.slice('/dev/pts/'.length)}\n`
  const holdsMaster = (pid: number) =>
    list(`/proc/${pid}/fdinfo`).some(fd => readProc(`${pid}/fdinfo/${fd}`).includes(line))
  // The terminal is held first: if its number is given to another after that, opening it fails.
  return call.with({ from: AT.FDCWD, path }, O.O_NOFOLLOW, terminal => {
    if (!holdsMaster(call.thread) && !withDescendants(rootsOf(process.pid, tag)).some(holdsMaster)) return CONTINUE
    const kept = flags & (O.O_WRONLY | O.O_RDWR | O.O_NONBLOCK | O.O_APPEND)
    return closing(reopen(terminal, kept | O.O_NOCTTY), fd => call.give(fd, flags))
  })
}

function open(call: Call, box: Caller, place: Place, flags: number, mode: number): Answer {
  const { view } = box
  const give = (fd: number) =>
    closing(reopen(fd, flags & ~(O.O_CREAT | O.O_EXCL | O.O_NOFOLLOW)), opened => call.give(opened, flags))
  // Programs fall back on a file with a name.
  if (flags & O.O_TMPFILE) return view.shares.has(call.peek(place) ?? '') ? -E.EOPNOTSUPP : CONTINUE
  if (flags & O.O_DIRECTORY) {
    if (!view.listable.has(call.peek(place) ?? '')) return CONTINUE
    return call.with(place, flags & O.O_NOFOLLOW, fd => (view.listable.has(status(fd)?.id ?? '') ? give(fd) : CONTINUE))
  }
  if (/^\/dev\/pts\/\d+$/.test(place.path)) return openTerminal(call, box.tag, place.path, flags)
  if (!(flags & O.O_CREAT) || place.path.endsWith('/')) return CONTINUE
  return whenFree(call, view, place, entry => create(call, entry, O.S_IFREG, mode, give))
}

const mkdir = (call: Call, { view }: Caller, place: Place, mode: number) =>
  whenFree(call, view, place, entry => create(call, entry, O.S_IFDIR, mode))

function mknod(call: Call, { view }: Caller, place: Place, mode: number): Answer {
  const type = mode & O.S_IFMT || O.S_IFREG
  if (type !== O.S_IFREG && type !== O.S_IFIFO) return CONTINUE
  return whenFree(call, view, place, entry => create(call, entry, type, mode))
}

/** Records the entry if `result` says that it was made. */
export function noted(entry: Entry, result: number): number {
  if (result === 0) entry.share?.folder.noteMade(entry.name)
  return result
}

const symlink = (call: Call, { view }: Caller, place: Place) =>
  whenFree(call, view, place, entry => noted(entry, sys('symlinkat', call.text(0), entry.parent, entry.name)))

/** The spare that an entry is the only name of. */
function spareAt({ file, share }: Entry): Spare | undefined {
  return file && (file.type === O.S_IFDIR || file.links === 1) ? share?.folder.pool.spares.get(file.id) : undefined
}

function removeEntry(entry: Entry, flags: number): number {
  const { parent, name, file, share } = entry
  const spare = spareAt(entry)
  const reusable = spare?.type === (flags ? O.S_IFDIR : O.S_IFREG) && (!flags || isEmpty(spare.fd))
  const result =
    share && reusable ? share.folder.pool.recall(spare, parent, name) : sys('unlinkat', parent, name, flags)
  if (result < 0 || !share || !file) return result
  if (spare && !reusable) share.folder.pool.forget(spare)
  share.folder.noteGone(name, file.id)
  return 0
}

const isEmpty = (folder: number) => fs.readdirSync(through(folder)).length === 0

function remove(call: Call, { view }: Caller, place: Place, flags: number): Answer {
  const entry = sharedEntry(call, view, place)
  if (!entry?.file || !view.mayMove(entry.path)) return CONTINUE
  return place.path.endsWith('/') && entry.file.type !== O.S_IFDIR
    ? -E.ENOTDIR
    : removeEntry(entry, flags & AT.REMOVEDIR)
}

/** Renames onto `to`. A spare that was there goes back to its pool. */
function renameOnto(parent: number, name: string, to: Entry, flags: number): number {
  const pool = to.share?.folder.pool
  const replaced = flags ? undefined : spareAt(to)
  const kept = pool && replaced && sys('linkat', to.parent, to.name, pool.store, replaced.name, 0) === 0
  // What has appeared since the entry was looked at may not be the run's.
  const result = sys('renameat2', parent, name, to.parent, to.name, flags || (to.file ? 0 : RENAME.NOREPLACE))
  if (kept && result < 0) sys('unlinkat', pool.store, replaced.name, 0)
  else if (kept) pool.giveBack(replaced)
  else if (replaced && result === 0) pool?.forget(replaced)
  return noted(to, result)
}

function moveEntries(from: number, to: number): void {
  for (const name of list(through(from))) must('renameat2', from, name, to, name, RENAME.NOREPLACE)
}

/** Puts the contents of `from` at `to` in another inode, because rights go with the inode. */
function transplant(from: Entry, to: Entry, share: Share, flags: number, copyOnly = false): number {
  const { pool } = share.folder
  return closing(pin(from.parent, from.name, O.O_NOFOLLOW), source => {
    const { type, mode } = status(source) ?? fail(E.ENOENT)
    const isFolder = type === O.S_IFDIR
    if (!isFolder && type !== O.S_IFREG) return -E.EXDEV
    // What is written to a file that is still open would be lost.
    if (!isFolder && closing(reopen(source, O.O_RDONLY | O.O_NONBLOCK), isInUse)) return -E.EXDEV
    if (isFolder && to.path.startsWith(`${pathOf(source)}/`)) return -E.EINVAL
    const { atimeMs, mtimeMs, uid, gid, size } = fs.fstatSync(source)
    if (size > LARGEST_COPY) return -E.EXDEV
    const fresh = to.share ? takeSpare(to.share, type) : pool.create(type)
    const store = (to.share?.folder.pool ?? pool).store
    let result = -E.EXDEV
    try {
      if (isFolder) moveEntries(source, fresh.fd)
      else fs.copyFileSync(through(source), through(fresh.fd))
      result = renameOnto(store, fresh.name, to, flags)
    } catch {
      // The caller copies instead, as between two file systems.
    } finally {
      if (result < 0 && isFolder) moveEntries(fresh.fd, source)
      if (result < 0 && to.share) to.share.folder.pool.giveBack(fresh)
      if (result === 0) {
        sys('fchownat', fresh.fd, '', uid, gid, AT.EMPTY_PATH)
        setMode(fresh.fd, mode)
        fs.utimesSync(through(fresh.fd), atimeMs / 1000, mtimeMs / 1000)
      }
      if (!to.share) close(fresh.fd)
    }
    return result < 0 || copyOnly ? result : removeEntry(from, isFolder ? AT.REMOVEDIR : 0)
  })
}

/** Landlock has no rights for these, so they can be moved as they are. */
const needsNoRights = ({ file }: Entry) => file?.type === O.S_IFLNK || file?.type === O.S_IFSOCK

function rename(call: Call, { view }: Caller, source: Place, target: Place, flags: number): Answer {
  return withPair(call, view, [source, target], (from, to) => {
    if (!view.mayMove(from.path) || !mayFill(view, to)) return -E.EACCES
    if (flags & ~(RENAME.NOREPLACE | RENAME.EXCHANGE)) return -E.EINVAL
    if (from.file?.id === to.file?.id && !flags) return 0
    if (from.share === to.share) return renameOnto(from.parent, from.name, to, flags)
    if (flags & RENAME.EXCHANGE) return -E.EXDEV
    if (needsNoRights(from)) return renameOnto(from.parent, from.name, to, flags)
    // Every box may write a spare of scratch space, so it must not become a file of a workspace.
    const share = to.share ?? (from.share?.scratch ? from.share : undefined)
    if (share) return transplant(from, to, share, flags)
    const [spare, result] = [spareAt(from), renameOnto(from.parent, from.name, to, flags)]
    if (spare && result === 0) from.share?.folder.pool.forget(spare)
    return result
  })
}

function link(call: Call, { view }: Caller, source: Place, target: Place, flags: number): Answer {
  if (flags & AT.EMPTY_PATH) return CONTINUE
  return withPair(call, view, [source, target], (from, to) => {
    if (to.file) return -E.EEXIST
    if (!mayFill(view, to)) return -E.EACCES
    if (!view.mayMove(from.path) || (flags && from.file?.type === O.S_IFLNK)) return -E.EXDEV
    if (from.file?.type === O.S_IFDIR) return -E.EPERM
    if (from.share === to.share || needsNoRights(from) || (!to.share && !from.share?.scratch)) {
      return noted(to, sys('linkat', from.parent, from.name, to.parent, to.name, 0))
    }
    // A link is how a program publishes a finished file without replacing one, and a copy does that too.
    return to.share ? transplant(from, to, to.share, RENAME.NOREPLACE, true) : -E.EXDEV
  })
}

export const ENTRY_HANDLERS: Handlers = {
  open: (call, box) => open(call, box, call.place(0), call.int(1), call.int(2)),
  openat: (call, box) => open(call, box, call.place(1, 0), call.int(2), call.int(3)),
  creat: (call, box) => open(call, box, call.place(0), O.O_CREAT | O.O_WRONLY | O.O_TRUNC, call.int(1)),
  mkdir: (call, box) => mkdir(call, box, call.place(0), call.int(1)),
  mkdirat: (call, box) => mkdir(call, box, call.place(1, 0), call.int(2)),
  mknod: (call, box) => mknod(call, box, call.place(0), call.int(1)),
  mknodat: (call, box) => mknod(call, box, call.place(1, 0), call.int(2)),
  symlink: (call, box) => symlink(call, box, call.place(1)),
  symlinkat: (call, box) => symlink(call, box, call.place(2, 1)),
  unlink: (call, box) => remove(call, box, call.place(0), 0),
  rmdir: (call, box) => remove(call, box, call.place(0), AT.REMOVEDIR),
  unlinkat: (call, box) => remove(call, box, call.place(1, 0), call.int(2)),
  rename: (call, box) => rename(call, box, call.place(0), call.place(1), 0),
  renameat: (call, box) => rename(call, box, call.place(1, 0), call.place(3, 2), 0),
  renameat2: (call, box) => rename(call, box, call.place(1, 0), call.place(3, 2), call.int(4)),
  link: (call, box) => link(call, box, call.place(0), call.place(1), 0),
  linkat: (call, box) => link(call, box, call.place(1, 0), call.place(3, 2), call.int(4)),
}
