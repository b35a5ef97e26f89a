// Connects and listens for a box, with the supervisor's own copies of the socket and the address, so that what was
// checked is what is used.
import { toBytes } from '../../raw-files.ts'
import { AF, AT, E, F, O, SOCK } from '../constants.ts'
import { bytes, close, closing, fail, ints, must, pathOf, status, sys, sysAsync, through } from '../kernel.ts'
import { type Answer, type Call, type Caller, CONTINUE, type Handlers } from './call.ts'
import { mayFill, noted, sharedEntry } from './entries.ts'
import { makeSocket, option, releaseSockets, setOption, SO, withSocket } from './sockets.ts'
import * as listeners from './listeners.ts'

const LOOPBACK_INTERFACE = 1
const SHUT_WR = 1

function addressOf(call: Call): Buffer {
  const length = call.int(2)
  return length < 2 || length > 128 ? fail(E.EINVAL) : call.read(1, length)
}

const unixAddress = (path: string) => bytes(`\x01\0${path}\0`)

/** The path in a Unix address, or the abstract name with the zero byte that begins it. */
function unixName(address: Buffer): string {
  const name = address.toString('latin1', 2)
  return name.startsWith('\0') ? name : name.replace(/\0.*/s, '')
}

/** Linux takes the address of all zeros to mean this machine too. */
function isLoopback(address: Buffer): boolean {
  const [from, to] = address.readUInt16LE() === AF.INET ? [4, 8] : [8, 24]
  return /^((0{20}ffff)?(7f.{6}|0{8})|0{31}[01])$/.test(address.toString('hex', from, to)) && address.length >= to
}

/** Only a privileged process can undo this. */
function keepOnLoopback(socket: number): void {
  setOption(socket, SO.BINDTOIFINDEX, LOOPBACK_INTERFACE)
  if (option(socket, SO.BINDTOIFINDEX) !== LOOPBACK_INTERFACE) fail(E.EACCES)
}

/** Waits as the caller's socket would, but by trying again, so that no thread of the supervisor is held up. */
async function connectTo(call: Call, socket: number, address: Buffer): Promise<number> {
  const flags = must('fcntl', socket, F.GETFL)
  const attempt = () => sysAsync('connect', socket, address, address.length)
  if (flags & O.O_NONBLOCK) return attempt()
  sys('fcntl', socket, F.SETFL, flags | O.O_NONBLOCK)
  let result = await attempt()
  for (let pause = 0; [E.EINPROGRESS, E.EALREADY, E.EAGAIN].includes(-result) && call.waiting; pause++) {
    if (pause > 0) await new Promise(resolve => setTimeout(resolve, Math.min(pause, 50)))
    result = await attempt()
  }
  sys('fcntl', socket, F.SETFL, flags)
  return result
}

async function connectUnix(call: Call, { network, tag }: Caller, socket: number, address: Buffer): Promise<number> {
  const name = unixName(address)
  if (name.startsWith('\0'))
    return listeners.hasAbstract(name, tag) ? connectTo(call, socket, address) : -E.ECONNREFUSED
  const file = call.pin({ from: AT.FDCWD, path: name })
  try {
    const id = status(file)?.id ?? fail(E.ENOENT)
    const isGateway = network !== 'open' && id === status(AT.FDCWD, toBytes(network.gateway), 0)?.id
    return isGateway || listeners.hasFile(id, tag)
      ? await connectTo(call, socket, unixAddress(through(file)))
      : -E.ECONNREFUSED
  } finally {
    close(file)
  }
}

/** The errors are those of a machine with no network and no services. */
function connect(call: Call, box: Caller): Promise<number> {
  const address = addressOf(call)
  const { network, tag } = box
  return withSocket(call, -E.EISCONN, socket => {
    const [domain, family] = [option(socket, SO.DOMAIN), address.readUInt16LE()]
    if (domain === AF.UNIX) return family === AF.UNIX ? connectUnix(call, box, socket, address) : -E.EINVAL
    if (network === 'open' || domain === AF.NETLINK || family === AF.UNSPEC) return connectTo(call, socket, address)
    if (family !== domain) return -E.EAFNOSUPPORT
    if (!isLoopback(address)) return -E.ENETUNREACH
    const port = address.readUInt16BE(2)
    if (network.ports !== 'all' && !network.ports.includes(port) && !listeners.hasTcp(port, tag, network.alone))
      return -E.ECONNREFUSED
    keepOnLoopback(socket)
    return connectTo(call, socket, address)
  })
}

/** Whether nothing listens on a socket file. A file is bound only once, so it cannot become another program's later. */
function isUnanswered(file: number): boolean {
  const address = unixAddress(through(file))
  const isRefused = (probe: number) => sys('connect', probe, address, address.length) === -E.ECONNREFUSED
  const socketOf = (type: number) => must('socket', AF.UNIX, type | O.O_NONBLOCK | O.O_CLOEXEC, 0)
  return [SOCK.STREAM, SOCK.SEQPACKET].some(type => closing(socketOf(type), isRefused))
}

function noteUnixListener(call: Call, { view, tag }: Caller, socket: number): void {
  const [address, length] = [Buffer.alloc(128), ints(128)]
  must('getsockname', socket, address, length)
  const name = unixName(address.subarray(0, length.readInt32LE()))
  if (name.startsWith('\0')) {
    listeners.addAbstract(name, socket, tag)
    return
  }
  const place = { from: AT.FDCWD, path: name }
  if (!name || !call.peek(place)) return
  // The name may have been given to another program's socket since it was bound.
  const file = call.pin(place, O.O_NOFOLLOW)
  if (view.mayWrite(pathOf(file)) && isUnanswered(file)) listeners.addFile(file, tag)
  else close(file)
}

function listen(call: Call, box: Caller): Promise<number> {
  return withSocket(call, 0, socket => {
    if (option(socket, SO.DOMAIN) === AF.UNIX) {
      if (!option(socket, SO.ACCEPTCONN)) noteUnixListener(call, box, socket)
    } else {
      if (box.network !== 'open') keepOnLoopback(socket)
      // A server's own port leads to its box's gateway, which may allow more hosts than another box's.
      const isPrivate = call.process === box.server || (box.network !== 'open' && box.network.alone)
      listeners.addTcp(socket, box.tag, !isPrivate)
    }
    return sys('listen', socket, call.int(1))
  })
}

/** Landlock judges where a socket file may be made, except in a shared folder. */
function bind(call: Call, { view }: Caller): Answer | Promise<Answer> {
  releaseSockets()
  const address = addressOf(call)
  const path = address.readUInt16LE() === AF.UNIX ? unixName(address) : ''
  const entry = !path.startsWith('\0') && sharedEntry(call, view, { from: AT.FDCWD, path })
  if (!entry || entry.file || !mayFill(view, entry)) return CONTINUE
  const real = unixAddress(entry.path)
  return withSocket(call, -E.EINVAL, socket => noted(entry, sys('bind', socket, real, real.length)))
}

/** A datagram's receiver cannot be checked, so UDP sockets cannot send. Java needs one even to list the interfaces. */
function socket(call: Call, { network }: Caller): number {
  return makeSocket(call, made => {
    if (network === 'open' || option(made, SO.TYPE) !== SOCK.DGRAM) return
    keepOnLoopback(made)
    // This takes effect although it reports that the socket is not connected.
    sys('shutdown', made, SHUT_WR)
  })
}

export const NETWORK_HANDLERS: Handlers = { socket, bind, listen, connect }
