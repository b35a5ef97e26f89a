// The one way out of a box: an HTTP proxy in the host, which lets through only what is allowed.
import { lookup } from 'node:dns'
import { once } from 'node:events'
import { createServer, request, STATUS_CODES } from 'node:http'
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http'
import { BlockList, connect, isIP, type LookupFunction, type Socket } from 'node:net'
import { join } from 'node:path'
import { unescape } from 'node:querystring'
import { type Duplex, pipeline } from 'node:stream'
import { connect as connectTls } from 'node:tls'
import { allowsHost, canonicalHost, formatHost, type Host, isLoopback } from './hosts.ts'
import { textOf } from './tools/disk.ts'
import { PAIRS } from './tools/formats.ts'

interface ProxyOptions {
  /** The path of the Unix socket to listen on. */
  socket: string
  /** Entries that `parseHost` accepts. */
  allowed: string[]
  /** The user's variables, which may name a proxy of their own. */
  env: NodeJS.ProcessEnv
  denied(host: string, port: number): void
}

type Target = Required<Host>

/** A request that is answered here, and not by the host that it is for. */
class Refusal extends Error {
  readonly status: number
  readonly reason?: string

  constructor(status: number, message: string) {
    super(message)
    this.status = status
    // Most clients show only the status line of a refused tunnel, so a denial says it all there.
    this.reason = status === 403 ? message : STATUS_CODES[status]
  }
}

const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*|te|trailer|upgrade)$/

/** Serves `CONNECT` and absolute-form requests. It keeps no process alive, and nothing that a peer does makes it throw. */
export async function startProxy(options: ProxyOptions): Promise<{ close(): Promise<void> }> {
  const proxyFor = userProxies(options.env)
  const sockets = new Set<Socket>()

  function hold(socket: Socket): Socket {
    sockets.add(socket)
    return socket
      .on('error', () => undefined)
      .on('close', () => sockets.delete(socket))
      .unref()
  }

  function admit(name: string, port: number): Target {
    const host = canonicalHost(name)
    if (!host || !(port >= 1 && port <= 65535)) throw new Refusal(400, 'The request names no host and port.')
    if (allowsHost(options.allowed, host, port)) return { host, port }
    throw deny({ host, port })
  }

  function deny({ host, port }: Target): Refusal {
    options.denied(host, port)
    const name = formatHost(host, port)
    return new Refusal(403, `Rondo's sandbox does not allow ${name}. The user can allow it with --allow-host ${name}`)
  }

  /** Whoever owns a name below a wildcard could otherwise point it at this machine's services. */
  function lookupFor({ host, port }: Target): LookupFunction {
    const named = options.allowed.filter(entry => !entry.startsWith('*.'))
    if (allowsHost(named, host, port) || allowsHost(named, 'localhost', port)) return lookup
    return (name, settings, done) =>
      lookup(name, settings, (error, found, family) => {
        const addresses = error ? [] : typeof found === 'string' ? [found] : found.map(entry => entry.address)
        done(addresses.some(isLoopback) ? deny({ host: 'localhost', port }) : error, found, family)
      })
  }

  /** Connects to the user's proxy if there is one, and otherwise to the target. It is given up if `client` goes. */
  async function dial(target: Target, proxy: URL | undefined, client: Duplex | ServerResponse): Promise<Socket> {
    const direct = () => connect({ ...target, lookup: lookupFor(target), allowHalfOpen: true })
    const socket = hold(proxy ? connectToProxy(proxy) : direct())
    client.once('close', () => socket.destroySoon())
    await once(socket, 'connect')
    return socket
  }

  async function tunnel(incoming: IncomingMessage, client: Duplex, head: Buffer): Promise<void> {
    const [, name = '', port] = /^(.*):(\d+)$/.exec(incoming.url ?? '') ?? []
    const target = admit(name, Number(port))
    const proxy = proxyFor('https', target.host, target.port)
    const upstream = await dial(target, proxy, client)
    if (proxy) await askForTunnel(upstream, proxy, target)
    client.write('HTTP/1.1 200 Connection established\r\n\r\n')
    upstream.write(head)
    pipeline(client, upstream, () => undefined)
    pipeline(upstream, client, () => undefined)
  }

  async function forward(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = URL.parse(incoming.url ?? '')
    if (url?.protocol !== 'http:') throw new Refusal(400, 'This proxy takes an http:// URL, or CONNECT.')
    const target = admit(url.hostname, Number(url.port || 80))
    const proxy = proxyFor('http', target.host, target.port)
    const upstream = await dial(target, proxy, response)
    const outgoing = request({
      createConnection: () => upstream,
      method: incoming.method,
      path: (proxy ? url.origin : '') + url.pathname + url.search,
      headers: { ...endToEnd(incoming.headers), host: url.host, ...credentialsOf(proxy) },
    })
    const answer = await new Promise<IncomingMessage>((resolve, reject) => {
      outgoing.on('response', resolve).on('error', reject)
      outgoing.on('close', () => reject(new Error('it gave no answer')))
      incoming.pipe(outgoing)
    })
    response.writeHead(answer.statusCode ?? 502, endToEnd(answer.headers))
    pipeline(answer, response, () => undefined)
  }

  const server = createServer({ requestTimeout: 0 }, (incoming, response) => {
    forward(incoming, response).catch((error: unknown) => {
      const { status, reason, message } = refusalOf(error)
      response.writeHead(status, reason, { 'content-type': 'text/plain' }).end(`${message}\n`)
    })
  })
  server.on('connection', hold).on('connect', (incoming, client, head) => {
    tunnel(incoming, client, head).catch((error: unknown) => {
      const { status, reason, message } = refusalOf(error)
      const headers = `Content-Length: ${Buffer.byteLength(message) + 1}\r\nConnection: close`
      client.resume().end(`HTTP/1.1 ${status} ${reason}\r\n${headers}\r\n\r\n${message}\n`)
    })
  })
  await once(server.listen(options.socket).unref(), 'listening')
  server.on('error', () => undefined)

  return {
    close: () =>
      new Promise(resolve => {
        server.ref().close(() => resolve())
        for (const socket of sockets) socket.destroy()
      }),
  }
}

function connectToProxy(proxy: URL): Socket {
  const host = canonicalHost(proxy.hostname) ?? proxy.hostname
  if (proxy.protocol === 'http:') return connect({ host, port: Number(proxy.port || 80), allowHalfOpen: true })
  if (proxy.protocol !== 'https:') throw new Error(`the user's proxy is ${proxy.protocol}//, and only HTTP ones work`)
  return connectTls({ host, port: Number(proxy.port || 443), servername: isIP(host) ? undefined : host })
}

async function askForTunnel(upstream: Socket, proxy: URL, { host, port }: Target): Promise<void> {
  const path = formatHost(host, port)
  const headers = { host: path, ...credentialsOf(proxy) }
  const asking = request({ createConnection: () => upstream, method: 'CONNECT', path, headers }).end()
  const [{ statusCode = 0 }, , head] = (await once(asking, 'connect')) as [IncomingMessage, Socket, Buffer]
  if (statusCode < 200 || statusCode > 299) throw new Error(`the user's proxy answered ${statusCode} for ${path}`)
  upstream.unshift(head)
}

function credentialsOf(proxy: URL | undefined): Record<string, string> {
  if (!proxy?.username && !proxy?.password) return {}
  const pair = `${unescape(proxy.username)}:${unescape(proxy.password)}`
  return { 'proxy-authorization': `Basic ${Buffer.from(pair).toString('base64')}` }
}

function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name)))
}

function refusalOf(error: unknown): Refusal {
  if (error instanceof Refusal) return error
  const { message, code } = error as NodeJS.ErrnoException
  return new Refusal(502, `The host is allowed, but could not be reached: ${message || code}`)
}

/** Gives the user's proxy for a host, from their variables or else npm's settings. Loopback never has one. */
export function userProxies(env: NodeJS.ProcessEnv) {
  const npmrc = env.npm_config_userconfig ?? env.NPM_CONFIG_USERCONFIG ?? (env.HOME && join(env.HOME, '.npmrc'))
  const npm = PAIRS.parse((npmrc && textOf(npmrc)) ?? '')
  const variable = (name: string) => env[name] || env[name.toUpperCase()]
  const setting = (key: string) => {
    const value = variable(`npm_config_${key.replace('-', '_')}`) ?? npm[key]
    if (typeof value !== 'string' || /^(false|null)$/.test(value)) return undefined
    return value.replace(/^["']|["']$/g, '').replace(/\$\{(\w+)\}/g, (_, name: string) => env[name] ?? '')
  }
  const proxies = {
    http: variable('http_proxy') || variable('all_proxy') || setting('proxy'),
    https: variable('https_proxy') || variable('all_proxy') || setting('https-proxy') || setting('proxy'),
  }
  const exceptions = (variable('no_proxy') || setting('noproxy') || '').toLowerCase().split(/[\s,]+/)

  return (scheme: 'http' | 'https', host: string, port: number): URL | undefined => {
    const proxy = proxies[scheme]
    if (!proxy || isLoopback(host) || exceptions.some(entry => excepts(entry, host, port))) return undefined
    const url = URL.parse(proxy.includes('://') ? proxy : `http://${proxy}`)
    if (!url) throw new Error("the user's proxy setting is not a URL")
    return url
  }
}

function excepts(entry: string, host: string, port: number): boolean {
  const [address = '', bits] = entry.split('/')
  if (bits && isIP(address) && isIP(address) === isIP(host)) {
    const family = isIP(host) === 4 ? 'ipv4' : 'ipv6'
    const range = new BlockList()
    range.addSubnet(address, Number(bits), family)
    return range.check(host, family)
  }
  const name = entry.replace(/^\*?\.|[[\]]/g, '')
  return entry === '*' || [host, `${host}:${port}`].some(own => own === name || own.endsWith(`.${name}`))
}
