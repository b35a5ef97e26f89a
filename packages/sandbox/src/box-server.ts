import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import type { SandboxNote } from '@rondo/workflow'
import { z } from 'zod'
import type { Backend, Confined } from './backend.ts'
import { type Bounds, misplacement } from './denials.ts'
import { loopbackPorts } from './hosts.ts'
import type { BoxKind, Layout } from './layout.ts'
import { listeningPorts } from './processes.ts'
import { SERVER } from './programs.embed.ts'
import type { HomeFile } from './server/files.ts'
import type { Operations } from './server/main.ts'
import { readLines, type Stream } from './server/protocol.ts'

/** The server's code comes first on stdin. As an argument it would fill the output of an agent's `ps`. */
const BOOT =
  `for(var b=Buffer.alloc(${Buffer.byteLength(SERVER)}),n=0;n<b.length;)` +
  `n+=fs.readSync(0,b,n,b.length-n)||process.exit();eval(""+b)`
/** Where a box that has its own mounts finds the proxy. */
const GATEWAY = '/dev/rondo-gateway'
/** In a loopback of the box's own. It is fixed because Maven's settings name it, and boxes share those. */
const PROXY_PORT = 61_080
/** In the temp folder: where other boxes reach the servers in the checkout's box. */
const SHARED_PORTS = '.rondo-servers'
const PROXY_VARIABLES = 'HTTP_PROXY HTTPS_PROXY http_proxy https_proxy YARN_HTTP_PROXY YARN_HTTPS_PROXY'.split(' ')
/** They say where tmux, screen and other daemons put the sockets by which they take commands. */
const SOCKET_VARIABLES = ['XDG_RUNTIME_DIR', 'TMUX_TMPDIR', 'SCREENDIR']
const LOOPBACK = 'localhost,.localhost,127.0.0.1,0.0.0.0,::1'

/** The code of a call's error if the server has ended. */
export const LOST = 'EBOXLOST'

/** A command can take over the server that started it, so what comes from there is checked. */
const ResponseShape = z.compile(
  z.object({
    id: z.int(),
    stream: z.enum(['stdout', 'stderr']).optional(),
    data: z.string().optional(),
    value: z.unknown().optional(),
    error: z.object({ code: z.string().optional(), message: z.string() }).optional(),
  }),
)

type Operation = keyof Operations
export type InputOf<K extends Operation> = Parameters<Operations[K]>[0]
export type OutputOf<K extends Operation> = { [O in Operation]: Awaited<ReturnType<Operations[O]>> }[K]
export type Listener = (stream: Stream, chunk: Buffer) => void

export interface ServerSetup extends BoxKind {
  backend: Backend
  layout: Layout
  /** The proxy's Unix socket, out of agents' reach. */
  socket: string
  hosts: string[]
  /** Whether other boxes may reach the servers that its commands start. */
  sharesPorts: boolean
  /** Is told of a process that has to be gone before the sandbox's files are cleaned up. */
  started(pid: number): void
}

/** One life of a box's server, from the host's side. */
export class BoxServer {
  readonly process: Confined
  readonly bounds: Bounds
  /** What commands get. */
  env: Record<string, string> = {}
  readonly #setup: ServerSetup
  readonly #pending = new Map<number, { resolve(value: unknown): void; reject(error: Error): void; hear?: Listener }>()
  #calls = 0
  #lost?: Error
  /** The ports that it relays, as JSON. */
  #relayed = '[]'
  #allowedPorts?: number[] | 'all'
  #files: HomeFile[] = []
  #inHome = new Map<string, string>()

  private constructor(setup: ServerSetup, confined: Confined, bounds: Bounds) {
    this.#setup = setup
    this.process = confined
    this.bounds = bounds
    setup.started(confined.pid)
    confined.channel.on('error', () => confined.kill()).write(SERVER)
    readLines(confined.channel, line => this.#receive(ResponseShape.parse(JSON.parse(line))))
    void confined.exited.then(said => {
      this.#lost = Object.assign(new Error(said.trim() || 'Its server was ended.'), { code: LOST })
      for (const pending of this.#pending.values()) pending.reject(this.#lost)
      confined.channel.destroy()
    })
  }

  /** Settles when it has answered, and the private home is furnished. Leaves nothing if it rejects. */
  static async start(setup: ServerSetup): Promise<BoxServer> {
    const { backend, layout, socket, hosts, view, readOnly } = setup
    const { real, rules, links, env, files } = layout.of(setup)
    if (backend.mounts) rules.push({ path: GATEWAY, source: socket, access: 'read' })
    const isOpen = hosts.includes('*')
    const network = isOpen ? 'open' : { gateway: socket, ports: loopbackPorts(hosts), alone: view !== undefined }
    const confined = await backend.launch({ rules, links, network }, ['-e', BOOT])
    const workspace = view ? [view.folder, ...(view.overlays ? [view.original] : [])] : [layout.setup.project.root]
    const server = new BoxServer(setup, confined, { layout, real, hosts, readOnly, workspace })
    try {
      const offer = { gateway: backend.mounts ? GATEWAY : socket, port: backend.mounts && !isOpen ? PROXY_PORT : 0 }
      const port = String(await server.call('offerProxy', offer))
      const filled = (text: string) => text.replaceAll('{proxyPort}', port)
      for (const [name, value] of Object.entries(env)) server.env[name] = filled(value)
      for (const name of PROXY_VARIABLES) server.env[name] = `http://127.0.0.1:${port}`
      server.env.NO_PROXY = server.env.no_proxy = LOOPBACK
      // A daemon that another box found there would do its work on that box's files. A box's /dev is its own.
      const own = join(layout.temp, `.${randomUUID().slice(0, 6)}`)
      const sockets = backend.mounts ? '/dev/shm/run' : own
      for (const name of SOCKET_VARIABLES) server.env[name] = sockets
      if (view) server.env.TMPDIR = own
      server.#files = files.map(file => ({ ...file, content: file.content && filled(file.content) }))
      await Promise.all([
        server.call('makeFolders', { paths: [sockets, server.env.TMPDIR ?? own] }),
        server.furnish(),
        backend.mounts && setup.sharesPorts && server.call('sharePorts', { path: join(layout.temp, SHARED_PORTS) }),
      ])
      server.#inHome = layout.workInHome()
      return server
    } catch (error) {
      await server.stop()
      throw error
    }
  }

  /** The id that the next call will have. */
  get nextId(): number {
    return this.#calls + 1
  }

  /** Rejects with an error that has the system's code, or {@link LOST}. */
  call<K extends Operation>(op: K, input: InputOf<K>, hear?: Listener): Promise<OutputOf<K>> {
    if (this.#lost) return Promise.reject(this.#lost)
    const id = ++this.#calls
    this.process.channel.write(`${JSON.stringify({ id, op, input })}\n`)
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject, hear }))
  }

  /** Puts the user's settings in the private home, over whatever commands have made of them. */
  furnish(): Promise<void> {
    return this.call('furnish', { home: this.#setup.layout.home, files: this.#files })
  }

  /**
   * Offers on the box's own loopback what it may reach of the machine's services.
   * @param main a server whose commands' ports are offered too.
   */
  async relayPorts(main: BoxServer | undefined): Promise<void> {
    const { backend, layout, hosts } = this.#setup
    if (!backend.mounts || hosts.includes('*')) return
    const allowed = (this.#allowedPorts ??= loopbackPorts(hosts))
    const shared = (await main?.call('ownPorts', undefined).catch(() => [])) ?? []
    const ports = [
      ...shared.map((port): [number, string] => [port, join(layout.temp, SHARED_PORTS)]),
      ...(allowed === 'all' ? listeningPorts() : allowed).map((port): [number, string] => [port, GATEWAY]),
    ]
    const relayed = JSON.stringify(ports)
    if (relayed === this.#relayed) return
    await this.call('relayPorts', { ports })
    this.#relayed = relayed
  }

  /** Tells of what has been written since the last call that seems meant for the user's home, and is not there. */
  misplaced(): SandboxNote[] {
    const before = this.#inHome
    this.#inHome = this.#setup.layout.workInHome()
    return [...this.#inHome].flatMap(([meant, path]) =>
      before.has(meant) ? [] : misplacement(this.bounds, meant, path),
    )
  }

  /** Settles when nothing is left of it. */
  async stop(): Promise<void> {
    this.process.kill()
    await this.process.exited
  }

  #receive({ id, stream, data = '', value, error }: z.infer<typeof ResponseShape>): void {
    const pending = this.#pending.get(id)
    if (stream) return pending?.hear?.(stream, Buffer.from(data, 'base64'))
    this.#pending.delete(id)
    if (error) pending?.reject(Object.assign(new Error(error.message), { code: error.code }))
    else pending?.resolve(value)
  }
}
