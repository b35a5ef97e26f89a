// Gets the supervisor its own descriptor of a box's socket. Docker's default profile refuses `pidfd_getfd`, so there
// the supervisor makes each socket and keeps a descriptor until the socket is connected, listens, or has been closed.
import { ownDescendants } from '../../processes.ts'
import { AT, E, O, SOCK } from '../constants.ts'
import { close, closing, fail, ints, list, must, status, sys } from '../kernel.ts'
import type { Call } from './call.ts'

const [SOL_SOCKET, DUPFD_CLOEXEC] = [1, 1030]
export const SO = { TYPE: 3, ACCEPTCONN: 30, DOMAIN: 39, COOKIE: 57, BINDTOIFINDEX: 62 }

export function option(socket: number, name: number): number {
  const value = Buffer.alloc(8)
  must('getsockopt', socket, SOL_SOCKET, name, value, ints(8))
  return Number(value.readBigInt64LE())
}

export const setOption = (socket: number, name: number, value: number): number =>
  sys('setsockopt', socket, SOL_SOCKET, name, ints(value), 4)

export const canBorrow = (): boolean => sys('pidfd_getfd', -1, 0, 0) === -E.EBADF

/** The sockets that the supervisor has made and still holds, by id, each with where the box first had it. */
const held = new Map<string, { fd: number; link: string }>()
let timer: NodeJS.Timeout | undefined

const idAt = (link: string) => status(AT.FDCWD, link, 0)?.id ?? ''

/** Makes the socket that a call asks for, and gives it to the caller after `prepare`. */
export function makeSocket(call: Call, prepare: (socket: number) => void): number {
  const fd = must('socket', call.int(0), call.int(1) | O.O_CLOEXEC, call.int(2))
  prepare(fd)
  if (canBorrow()) return closing(fd, () => call.give(fd, call.int(1)))
  const entry = { fd, link: '' }
  held.set(status(fd)?.id ?? '', entry)
  timer ??= setInterval(releaseSockets, 200)
  const number = call.give(fd, call.int(1))
  entry.link = `/proc/${call.thread}/fd/${number}`
  return number
}

/** Whether the supervisor has nothing more to do with a socket. */
function isSettled(fd: number): boolean {
  if (option(fd, SO.TYPE) === SOCK.DGRAM) return false
  return option(fd, SO.ACCEPTCONN) === 1 || sys('getpeername', fd, Buffer.alloc(128), ints(128)) === 0
}

function release(id: string): void {
  const entry = held.get(id)
  if (entry) close(entry.fd)
  held.delete(id)
}

/** Lets go of the sockets that are settled or closed, so that their ports are free. */
export function releaseSockets(): void {
  for (const [id, { fd }] of held) if (isSettled(fd)) release(id)
  const moved = new Map([...held].filter(([id, { link }]) => idAt(link) !== id))
  for (const pid of moved.size > 0 ? ownDescendants() : []) {
    for (const fd of list(`/proc/${pid}/fd`)) {
      const link = `/proc/${pid}/fd/${fd}`
      const id = idAt(link)
      const entry = moved.get(id)
      if (entry) entry.link = link
      moved.delete(id)
    }
  }
  for (const id of moved.keys()) release(id)
  if (held.size > 0) return
  clearInterval(timer)
  timer = undefined
}

/** Calls `use` with the socket in the call's first argument. Returns `ifSettled` if the supervisor has let go of it. */
export async function withSocket(
  call: Call,
  ifSettled: number,
  use: (socket: number) => number | Promise<number>,
): Promise<number> {
  const id = idAt(`/proc/${call.thread}/fd/${call.int(0)}`) || fail(E.EBADF)
  const made = held.get(id)
  if (!made && !canBorrow()) return ifSettled
  const socket = made
    ? must('fcntl', made.fd, DUPFD_CLOEXEC, 0)
    : closing(must('pidfd_open', call.process, 0), pidfd => must('pidfd_getfd', pidfd, call.int(0), 0))
  try {
    return call.waiting ? await use(socket) : -E.ESRCH
  } finally {
    if (made && isSettled(socket)) release(id)
    close(socket)
  }
}
