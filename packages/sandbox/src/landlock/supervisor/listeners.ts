// Which listening sockets are the run's own.
import { readProc } from '../../processes.ts'
import { AF, E, O, SOCK } from '../constants.ts'
import { close, closing, fail, inodeOf, ints, must, status } from '../kernel.ts'
import { option, SO } from './sockets.ts'

const [NETLINK_SOCK_DIAG, SOCK_DIAG_BY_FAMILY, DUMP_REQUEST, DONE, TCP, LISTENING] = [4, 20, 0x301, 3, 6, 1 << 10]
const reply = Buffer.alloc(32768)

/** The cookies of the machine's TCP sockets that listen on `port`. /proc/net/tcp would take milliseconds to tell. */
export function listenersOn(port: number): number[] {
  const found: number[] = []
  const readDump = (netlink: number) => {
    for (;;) {
      const length = must('read', netlink, reply, reply.length)
      for (let at = 0; at < length; at += (reply.readUInt32LE(at) + 3) & ~3) {
        const type = reply.readUInt16LE(at + 4)
        if (type === DONE && reply.readInt32LE(at + 16) === 0) return
        if (type !== SOCK_DIAG_BY_FAMILY) fail(E.EOPNOTSUPP, 'Listing sockets (CONFIG_INET_DIAG)')
        if (reply.readUInt16BE(at + 20) === port) found.push(Number(reply.readBigUInt64LE(at + 60)))
      }
    }
  }
  closing(must('socket', AF.NETLINK, SOCK.DGRAM | O.O_CLOEXEC, NETLINK_SOCK_DIAG), netlink => {
    for (const family of [AF.INET, AF.INET6]) {
      const header = ints(72, SOCK_DIAG_BY_FAMILY | (DUMP_REQUEST << 16), 0, 0, family | (TCP << 8), LISTENING)
      must('write', netlink, Buffer.concat([header], 72), 72)
      readDump(netlink)
    }
  })
  return found
}

/** The run's TCP sockets by cookie, each with the tag of its box and whether other boxes may reach it. */
const cookies = new Map<number, { tag: number; shared: boolean }>()
/**
 * Socket files by id. Each is held open, so its id is not used again. Only the box that listens on a Unix socket may
 * reach it, because such a server, as tmux's is, runs commands with that box's rights.
 */
const files = new Map<string, { fd: number; tag: number }>()
/** Abstract sockets, by name. */
const abstract = new Map<string, { inode: string; tag: number }>()

export function addTcp(socket: number, tag: number, shared: boolean): void {
  cookies.set(option(socket, SO.COOKIE), { tag, shared })
}

/** Whether the box `tag` may reach all that listen on `port`. One that is `alone` may reach only its own. */
export function hasTcp(port: number, tag: number, alone = false): boolean {
  const owners = listenersOn(port).map(cookie => cookies.get(cookie))
  return owners.length > 0 && owners.every(owner => owner?.tag === tag || (owner?.shared && !alone))
}

/** Takes `file` over. */
export function addFile(file: number, tag: number): void {
  const added = status(file)?.id ?? ''
  for (const [id, { fd }] of files) {
    if (id !== added && status(fd)?.links) continue
    files.delete(id)
    close(fd)
  }
  files.set(added, { fd: file, tag })
}

export const hasFile = (id: string, tag: number): boolean => files.get(id)?.tag === tag

export function addAbstract(name: string, socket: number, tag: number): void {
  abstract.set(name, { inode: inodeOf(status(socket)?.id), tag })
}

/** Once the socket is closed, any process can take its name. */
export function hasAbstract(name: string, tag: number): boolean {
  const known = abstract.get(name)
  return known?.tag === tag && new RegExp(`^\\w+:( \\w+){5} +${known.inode} @`, 'm').test(readProc('net/unix'))
}
