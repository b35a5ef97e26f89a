// Landlock does not cover a file's mode, owner and times. The supervisor changes them for a box, on the very file that
// it has checked.
import { AT, E, O } from '../constants.ts'
import { fail, longs, status, sys, through } from '../kernel.ts'
import type { Call, Handlers, Place } from './call.ts'
import type { View } from './view.ts'

type Change = (fd: number) => number

function change(call: Call, view: View, place: Place, flags: number, apply: Change): number {
  if (flags & ~(AT.SYMLINK_NOFOLLOW | AT.EMPTY_PATH)) return -E.EINVAL
  if (place.path === '' && !(flags & AT.EMPTY_PATH)) return -E.ENOENT
  return call.with(place, flags & AT.SYMLINK_NOFOLLOW ? O.O_NOFOLLOW : 0, (fd, path) => {
    // A device is the machine's, though it can be written. `touch /dev/null` is common, and expects to succeed.
    if (path === '/dev/null') return 0
    const file = status(fd) ?? fail(E.ENOENT)
    if (file.type === O.S_IFCHR || file.type === O.S_IFBLK) return -E.EPERM
    const nameless = file.links === 0 || /^(pipe|socket):/.test(path)
    return nameless || view.mayWrite(path) || view.isRemoved(path) ? apply(fd) : -E.EACCES
  })
}

const mode =
  (call: Call, index: number): Change =>
  fd =>
    sys('fchmodat', AT.FDCWD, through(fd), call.int(index))

const owner =
  (call: Call, index: number): Change =>
  fd =>
    sys('fchownat', fd, '', call.int(index), call.int(index + 1), AT.EMPTY_PATH)

/** @param unit how many nanoseconds the fractions of the two times count in, or 0 if they have no fractions. */
const times =
  (call: Call, index: number, unit: bigint): Change =>
  fd => {
    if (call.long(index) === 0n) return sys('utimensat', AT.FDCWD, through(fd), 0, 0)
    const given = call.read(index, unit ? 32 : 16)
    const field = (at: number) => given.readBigInt64LE(8 * at)
    const both = unit ? longs(field(0), field(1) * unit, field(2), field(3) * unit) : longs(field(0), 0, field(1), 0)
    return sys('utimensat', AT.FDCWD, through(fd), both, 0)
  }

const byPath = (call: Call, view: View, apply: Change, flags = 0) => change(call, view, call.place(0), flags, apply)
const byFd = (call: Call, view: View, apply: Change) =>
  call.int(0) < 0 ? -E.EBADF : change(call, view, { from: call.int(0), path: '' }, AT.EMPTY_PATH, apply)
const byBoth = (call: Call, view: View, apply: Change, flags = 0) =>
  call.long(1) === 0n ? byFd(call, view, apply) : change(call, view, call.place(1, 0), flags, apply)

export const ATTRIBUTE_HANDLERS: Handlers = {
  chmod: (call, { view }) => byPath(call, view, mode(call, 1)),
  fchmod: (call, { view }) => byFd(call, view, mode(call, 1)),
  fchmodat: (call, { view }) => byBoth(call, view, mode(call, 2)),
  fchmodat2: (call, { view }) => byBoth(call, view, mode(call, 2), call.int(3)),
  chown: (call, { view }) => byPath(call, view, owner(call, 1)),
  lchown: (call, { view }) => byPath(call, view, owner(call, 1), AT.SYMLINK_NOFOLLOW),
  fchown: (call, { view }) => byFd(call, view, owner(call, 1)),
  fchownat: (call, { view }) => byBoth(call, view, owner(call, 2), call.int(4)),
  utime: (call, { view }) => byPath(call, view, times(call, 1, 0n)),
  utimes: (call, { view }) => byPath(call, view, times(call, 1, 1000n)),
  futimesat: (call, { view }) => byBoth(call, view, times(call, 2, 1000n)),
  utimensat: (call, { view }) => byBoth(call, view, times(call, 2, 1n), call.int(3)),
}
