// A box has a loopback of its own. What it may reach beyond that comes through Unix sockets, and is offered on ports.
import type { AddressInfo, Server, Socket } from 'node:net'
import { listeningPorts } from '../processes.ts'

const net = process.getBuiltinModule('node:net')
const { rmSync } = process.getBuiltinModule('node:fs')

const HALF_OPEN = { allowHalfOpen: true }

/** By port. */
const relays = new Map<number, { via: string; servers: Server[] }>()
let proxyPort = 0

function join(a: Socket, b: Socket): void {
  a.on('error', () => b.destroy()).pipe(b)
  b.on('error', () => a.destroy()).pipe(a)
}

/** Reads up to the first empty line, and leaves the rest in the socket. */
function readHead(socket: Socket, hear: (head: string) => void): void {
  let bytes = Buffer.alloc(0)
  socket.on('data', function more(chunk) {
    bytes = Buffer.concat([bytes, chunk])
    const end = bytes.indexOf('\r\n\r\n')
    if (end < 0) return
    socket.off('data', more).pause()
    socket.unshift(bytes.subarray(end + 4))
    hear(bytes.toString('latin1', 0, end))
  })
}

function listen(address: { port: number; host: string } | { path: string }, accept: (client: Socket) => void) {
  const server = net.createServer(HALF_OPEN, client => accept(client.on('error', () => undefined)))
  return new Promise<Server>((resolve, reject) => server.on('error', reject).listen(address, () => resolve(server)))
}

/** Offers the host's proxy, and gives its port. */
async function offerProxy({ gateway, port }: { gateway: string; port: number }): Promise<number> {
  const server = await listen({ port, host: '127.0.0.1' }, client =>
    join(client, net.connect({ path: gateway, ...HALF_OPEN })),
  )
  return (proxyPort = (server.address() as AddressInfo).port)
}

/** Lets other boxes reach the servers in this one, by CONNECT on a Unix socket. */
async function sharePorts({ path }: { path: string }): Promise<void> {
  rmSync(path, { force: true })
  await listen({ path }, client =>
    readHead(client, head => {
      const port = Number(/:(\d{1,5}) /.exec(head)?.[1]) & 0xffff
      const server = net.connect({ host: 'localhost', port, ...HALF_OPEN })
      server.on('error', () => client.destroy())
      server.on('connect', () => client.write('HTTP/1.1 200 OK\r\n\r\n', () => join(client, server)))
    }),
  )
}

/** The ports that commands in this box listen on. */
const ownPorts = (): number[] => listeningPorts().filter(port => port !== proxyPort && !relays.has(port))

/** Makes these the ports that are relayed, each by CONNECT on a Unix socket. One that is in use here stays as it is. */
async function relayPorts({ ports }: { ports: [port: number, via: string][] }): Promise<void> {
  const wanted = new Map(ports)
  for (const [port, { via, servers }] of relays) {
    if (wanted.get(port) === via) continue
    for (const server of servers) server.close()
    relays.delete(port)
  }
  for (const [port, via] of wanted) {
    if (relays.has(port)) continue
    const accept = (client: Socket) => {
      const far = net.connect({ path: via, ...HALF_OPEN }).on('error', () => client.destroy())
      far.on('end', () => client.end()).write(`CONNECT localhost:${port} HTTP/1.1\r\nHost: localhost:${port}\r\n\r\n`)
      readHead(far, head => (head.startsWith('HTTP/1.1 200') ? join(client, far) : client.resetAndDestroy()))
    }
    const tried = await Promise.allSettled(['127.0.0.1', '::1'].map(host => listen({ port, host }, accept)))
    const servers = tried.flatMap(result => (result.status === 'fulfilled' ? result.value : []))
    if (servers.length > 0) relays.set(port, { via, servers })
  }
}

export const relayOperations = { offerProxy, sharePorts, ownPorts, relayPorts }
