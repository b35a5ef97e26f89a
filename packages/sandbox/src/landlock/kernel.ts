// System calls from JavaScript. A path here is a string of bytes, one to a character, since a name need not be UTF-8.
import type Koffi from 'koffi'
import { attempt } from '../raw-files.ts'
import { AT, E, numberOf, O, POLL, type Syscall } from './constants.ts'

export const fs = process.getBuiltinModule('node:fs')

type Argument = number | bigint | string | Buffer | undefined

export let koffi: typeof Koffi
let syscall: ReturnType<ReturnType<typeof Koffi.load>['func']>

/** Must come before any system call, once in each thread. */
export function loadKoffi(path: string): void {
  koffi = process.getBuiltinModule('node:module').createRequire(path)(path) as typeof Koffi
  syscall = koffi.load(null).func('syscall', 'long', ['long', ...Array<string>(6).fill('void *')])
}

export const bytes = (path: string): Buffer => Buffer.from(path, 'latin1')

function raw(value: Argument = 0): bigint | Buffer {
  if (typeof value === 'string') return bytes(`${value}\0`)
  return typeof value === 'object' ? value : BigInt.asUintN(64, BigInt(value))
}

/** Returns the call's result, or its error number negated. */
export function sys(name: Syscall, ...[a, b, c, d, e, f]: Argument[]): number {
  const result = Number(syscall(numberOf(name), raw(a), raw(b), raw(c), raw(d), raw(e), raw(f)))
  return result < 0 ? -koffi.errno() : result
}

/** Like `sys`, on another thread. */
export function sysAsync(name: Syscall, ...[a, b, c]: Argument[]): Promise<number> {
  return new Promise(resolve => {
    syscall.async(numberOf(name), raw(a), raw(b), raw(c), null, null, null, (_: unknown, result: number) =>
      resolve(result < 0 ? -koffi.errno() : result),
    )
  })
}

/** Throws an error with a negative `errno`, as Node's own have. */
export function fail(errno: number, what = 'a system call'): never {
  const code = Object.entries(E).find(([, number]) => number === errno)?.[0]
  throw Object.assign(new Error(`${what} failed with ${code ?? errno}`), { errno: -errno })
}

/** Like `sys`, but throws if the call fails. */
export function must(name: Syscall, ...args: Argument[]): number {
  const result = sys(name, ...args)
  return result < 0 ? fail(-result, name) : result
}

/** A structure of 64-bit fields. */
export function longs(...values: (number | bigint)[]): Buffer {
  const buffer = Buffer.allocUnsafe(8 * values.length)
  values.forEach((value, index) => buffer.writeBigUInt64LE(BigInt.asUintN(64, BigInt(value)), 8 * index))
  return buffer
}

/** A structure of 32-bit fields. */
export const ints = (...values: number[]): Buffer => Buffer.from(Int32Array.from(values).buffer)

export const close = (fd: number): void => void sys('close', fd)

/** Closes `fd` after `use`. */
export function closing<T>(fd: number, use: (fd: number) => T): T {
  try {
    return use(fd)
  } finally {
    close(fd)
  }
}

/** A descriptor that names a file without opening it, or an error number negated. */
export const pin = (folder: number, path: string, flags = 0, resolve = 0): number =>
  sys('openat2', folder, path, longs(O.O_PATH | O.O_CLOEXEC | flags, 0, resolve), 24)

/** A path to the very file that `fd` names, whatever has been renamed since. */
export const through = (fd: number): string => `/proc/self/fd/${fd}`

export const reopen = (fd: number, flags: number): number => must('openat', AT.FDCWD, through(fd), flags | O.O_CLOEXEC)

const scratch = Buffer.alloc(4096)

/** Where the file that `fd` names is now. */
export const pathOf = (fd: number): string =>
  scratch.toString('latin1', 0, must('readlinkat', AT.FDCWD, through(fd), scratch, scratch.length))

interface Status {
  /** The device and the inode. */
  id: string
  /** One of the `S_IF` constants. */
  type: number
  mode: number
  links: number
}

/** Of `folder` itself if there is no `path`. Nothing, if the file cannot be reached. */
export function status(folder: number, path = '', flags = AT.SYMLINK_NOFOLLOW): Status | undefined {
  if (sys('statx', folder, path, flags | AT.EMPTY_PATH, 0x107, scratch) < 0) return undefined
  const mode = scratch.readUInt16LE(28)
  const id = `${scratch.readBigUInt64LE(136)}:${scratch.readBigUInt64LE(32)}`
  return { id, type: mode & O.S_IFMT, mode: mode & 0o7777, links: scratch.readUInt32LE(16) }
}

export const inodeOf = (id = ''): string => id.slice(id.indexOf(':') + 1)

/** The names in a folder, or none if it cannot be listed. */
export const list = (path: string): string[] => attempt(() => fs.readdirSync(bytes(path), 'latin1')) ?? []

/** The `POLL` events that `fd` has now. */
export function events(fd: number): number {
  const request = longs(fd + POLL.IN * 2 ** 32)
  sys('ppoll', request, 1, longs(0, 0))
  return request.readUInt16LE(6)
}

/** Leaves this thread only CHOWN, DAC_OVERRIDE, FOWNER and FSETID, with which root works on other users' files. */
export function dropCapabilities(): void {
  const [header, sets] = [ints(0x20080522, 0), Buffer.alloc(24)]
  must('capget', header, sets)
  const kept = sets.readInt32LE(0) & 0b11011
  must('capset', header, ints(kept, kept, 0, 0, 0, 0))
}
