// A system call that a box's process is waiting in, and its arguments as that process sees them.
import type { Limits } from '../../backend.ts'
import { readProc } from '../../processes.ts'
import { AT, E, O, RESOLVE, type Syscall } from '../constants.ts'
import { close, closing, fail, koffi, longs, must, pathOf, pin, status, sys } from '../kernel.ts'
import type { View } from './view.ts'

const [RECEIVE, SEND, ID_VALID, ADD_FD, SET_FLAGS] = [0xc0502100, 0xc0182101, 0x40082102, 0x40182103, 0x40082104]
const PATH_MAX = 4096

/**
 * Lets the call go on in the kernel. The process can change its memory and its descriptors first, so this is only for
 * a call that Landlock judges, or one that was judged by its numbers alone.
 */
export const CONTINUE = Symbol('continue')

/** A result, an error number negated, or `CONTINUE`. */
export type Answer = number | typeof CONTINUE
export type Handlers = Partial<Record<Syscall, (call: Call, box: Caller) => Answer | Promise<Answer>>>

/** The box that a call comes from. */
export interface Caller {
  tag: number
  /** The pid of its server. */
  server: number
  view: View
  network: Limits['network']
}

/** A path, and the caller's descriptor that it is relative to. */
export interface Place {
  from: number
  path: string
}

const memory = Buffer.alloc(PATH_MAX)

/** Has Linux 6.6 and later switch between the caller and the supervisor on one processor, which is quicker. */
export const preferDirectSwitch = (listener: number): void => void sys('ioctl', listener, SET_FLAGS, 1)

export class Call {
  readonly #listener: number
  readonly #data: Buffer
  readonly thread: number
  readonly number: number

  /** Blocks unless the listener is readable. Nothing, if the caller has been interrupted since. */
  static receive(listener: number): Call | undefined {
    const data = Buffer.allocUnsafe(80).fill(0)
    return sys('ioctl', listener, RECEIVE, data) < 0 ? undefined : new Call(listener, data)
  }

  private constructor(listener: number, data: Buffer) {
    this.#listener = listener
    this.#data = data
    this.thread = data.readUInt32LE(8)
    this.number = data.readInt32LE(16)
  }

  int(index: number): number {
    return this.#data.readInt32LE(32 + 8 * index)
  }

  long(index: number): bigint {
    return this.#data.readBigUInt64LE(32 + 8 * index)
  }

  /** A copy of what an argument points to. */
  read(index: number, length: number): Buffer {
    if (this.#fetch(index, length) < length) fail(E.EFAULT)
    return Buffer.from(memory.subarray(0, length))
  }

  /** Overwrites what an argument points to, if that can be written. */
  write(index: number, data: Buffer): void {
    const vector = (address: bigint) => longs(address, data.length)
    data.copy(memory)
    if (this.waiting)
      sys('process_vm_writev', this.thread, vector(koffi.address(memory)), 1, vector(this.long(index)), 1, 0)
  }

  text(index: number): string {
    const end = memory.subarray(0, this.#fetch(index, PATH_MAX)).indexOf(0)
    return end < 0 ? fail(E.ENAMETOOLONG) : memory.toString('latin1', 0, end)
  }

  /** The path in one argument, relative to the descriptor in another or else to the working folder. */
  place(path: number, from?: number): Place {
    return { from: from === undefined ? AT.FDCWD : this.int(from), path: this.text(path) }
  }

  /** The id of what is at a place. It is quick, and good only for choosing whether to look closer. */
  peek({ from, path }: Place): string | undefined {
    return status(AT.FDCWD, path.startsWith('/') ? path : `${this.#link(from)}/${path}`, 0)?.id
  }

  /** Finds a file as the caller would, and holds on to it. An empty path is the descriptor itself. */
  pin({ from, path }: Place, flags = 0): number {
    const own = /^\/(?:proc\/(?:self|thread-self)|dev)\/fd\/(\d+)(?:\/+|$)(.*)/s.exec(path)
    if (own) return this.pin({ from: Number(own[1]), path: own[2] ?? '' }, flags)
    const find = (start: number) => pin(start, path, flags, RESOLVE.NO_MAGICLINKS)
    let fd = path.startsWith('/') ? find(AT.FDCWD) : pin(AT.FDCWD, this.#link(from))
    if (!path.startsWith('/')) fd = fd < 0 ? -E.EBADF : path ? closing(fd, find) : fd
    if (fd < 0) fail(-fd)
    // If the caller had died, its number could be another process's by now.
    if (this.waiting) return fd
    close(fd)
    return fail(E.ESRCH)
  }

  /** Calls `use` with the file at a place, and with its real path. */
  with<T>(place: Place, flags: number, use: (fd: number, path: string) => T): T {
    return closing(this.pin(place, flags), fd => use(fd, pathOf(fd)))
  }

  get waiting(): boolean {
    return sys('ioctl', this.#listener, ID_VALID, this.#data) === 0
  }

  get process(): number {
    return Number(this.#status('Tgid'))
  }

  get umask(): number {
    return parseInt(this.#status('Umask'), 8)
  }

  /** Gives the caller a copy of `fd`, and returns its number there. */
  give(fd: number, flags: number): number {
    const request = longs(this.#data.readBigUInt64LE(), fd * 2 ** 32, (flags & O.O_CLOEXEC) * 2 ** 32)
    return must('ioctl', this.#listener, ADD_FD, request)
  }

  answer(answer: Answer): void {
    const response = Buffer.allocUnsafe(24).fill(0)
    this.#data.copy(response, 0, 0, 8)
    if (answer === CONTINUE) response.writeUInt32LE(1, 20)
    else response.writeInt32LE(answer, answer < 0 ? 16 : 8)
    sys('ioctl', this.#listener, SEND, response)
  }

  #link(fd: number): string {
    return `/proc/${this.thread}/${fd === AT.FDCWD ? 'cwd' : `fd/${fd}`}`
  }

  #status(field: string): string {
    return new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(readProc(`${this.thread}/status`))?.[1] ?? fail(E.ESRCH)
  }

  /** Returns how much could be read, which is less than `length` where the caller's memory ends. */
  #fetch(index: number, length: number): number {
    const [ours, theirs] = [longs(koffi.address(memory), length), longs(this.long(index), length)]
    return must('process_vm_readv', this.thread, ours, 1, theirs, 1, 0)
  }
}
