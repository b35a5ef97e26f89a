import { join } from 'node:path'
import { describeThrown, type SandboxNote, WorkflowError } from '@rondo/workflow'
import type { Backend } from './backend.ts'
import { type Bounds, fileDenial, hostDenial, readDenials, wouldStray } from './denials.ts'
import { loopbackPorts } from './hosts.ts'
import type { BoxKind, Layout } from './layout.ts'
import { Link, type Listener, LOST } from './link.ts'
import { listeningPorts } from './ports.ts'
import type { InputOf, OutputOf } from './protocol.ts'
import { startProxy } from './proxy.ts'
import { SERVER } from './server.embed.ts'
import type { CommandEnd, CommandSpec } from './server/commands.ts'
import type { fileOperations } from './server/files.ts'

/** The server's code comes first on stdin. As an argument it would fill the output of an agent's `ps`. */
const BOOT = `for(var b=Buffer.alloc(${Buffer.byteLength(SERVER)}),n=0;n<b.length;)n+=fs.readSync(0,b,n,b.length-n)||process.exit();eval(""+b)`
/** How much of the end of each stream is searched for denials. */
const TAIL_BYTES = 16_384
const GRACE_MS = 3000
/** Where a box that has its own mounts finds the proxy. */
const GATEWAY = '/run/rondo-gateway'
/** In the temp folder: where other boxes reach the servers in the checkout's box. */
const SHARED_PORTS = '.rondo-servers'

export interface BoxSetup extends BoxKind {
  backend: Backend
  layout: Layout
  /** A path for a Unix socket, out of agents' reach. */
  socket: string
  hosts: string[]
  /** The box whose servers this one can reach too. Absent for that box itself. */
  main?: Box
  /** Is told of a process that has to be gone before the sandbox's files are cleaned up. */
  started(pid: number): void
  /** Is called before anything that can write. What it returns is called afterwards, and says what it took back. */
  guard(background: boolean): Promise<() => SandboxNote[]>
  note(note: SandboxNote): void
}

export interface CommandRequest extends Pick<CommandSpec, 'argv' | 'cwd' | 'save'> {
  /** On top of the box's own. */
  env?: Record<string, string>
  stdin?: boolean
  /** Set for one that nobody waits for, such as a server. */
  background?: boolean
  /** Set, with `background`, for an agent that runs commands of its own. */
  resident?: Resident
  /** Aborting it ends the command's process group. */
  signal?: AbortSignal
  graceMs?: number
  hear: Listener
}

/** A process that stays until it is stopped or its box is closed. */
export interface Resident {
  /** `endProcesses` calls this in place of stopping it. */
  endCommands(): void
  /** Is told of a host that the proxy has refused, and says whether that belongs in the result. */
  refused(note: SandboxNote): boolean
}

export interface Command {
  /** Rejects if it could not be started: with `SANDBOX_UNAVAILABLE` if the box is at fault. */
  readonly done: Promise<CommandEnd & { notes: SandboxNote[] }>
  /** Without `data` it closes stdin. */
  write(data?: Uint8Array): void
  stop(): void
}

/** A server that has answered. */
interface Started {
  link: Link
  env: Record<string, string>
  bounds: Bounds
  /** The ports that it relays, as JSON. */
  relayed: string
}

interface Running {
  background: boolean
  resident?: Resident
  stop: () => void
  /** The hosts that the proxy has refused since it began. */
  refused: SandboxNote[]
}

/** One set of limits, and the server inside them. The server starts when it is needed, and again if it is lost. */
export class Box {
  readonly #setup: BoxSetup
  readonly #running = new Map<Running, Command['done']>()
  #proxy?: ReturnType<typeof startProxy>
  #state: { kind: 'idle' | 'closed' } | { kind: 'open'; starting: Promise<Started>; link?: Link } = { kind: 'idle' }

  constructor(setup: BoxSetup) {
    this.#setup = setup
  }

  /** Whether any process of a command's is alive in it. */
  get isBusy(): boolean {
    return this.#running.size > 0 || (this.#link?.process.hasStrays() ?? false)
  }

  get #link(): Link | undefined {
    return this.#state.kind === 'open' ? this.#state.link : undefined
  }

  /** @throws WorkflowError `SANDBOX_UNAVAILABLE`. */
  async ready(): Promise<void> {
    await this.#started()
  }

  /** Starts it ahead of need. If that fails, its first user tries again and hears why. */
  warm(): void {
    this.#started().catch(() => undefined)
  }

  run(request: CommandRequest): Command {
    const abort = new AbortController()
    const signal = request.signal ? AbortSignal.any([request.signal, abort.signal]) : abort.signal
    const begun = Promise.withResolvers<{ link: Link; id: number }>()
    const { background = false, resident } = request
    const running: Running = { background, resident, refused: [], stop: () => abort.abort() }
    const done = this.#run({ ...request, signal }, running, begun.resolve).finally(() => this.#running.delete(running))
    this.#running.set(running, done)
    return {
      done,
      write(bytes) {
        const data = bytes && Buffer.from(bytes).toString('base64')
        begun.promise.then(({ link, id }) => link.call('input', { id, data })).catch(() => undefined)
      },
      stop: running.stop,
    }
  }

  /** Rejects with an error that has the system's code. */
  async file<K extends keyof typeof fileOperations>(op: K, input: InputOf<K>): Promise<OutputOf<K>> {
    const { link, bounds } = await this.#started()
    if (op === 'write' && wouldStray(bounds, input.path)) throw Object.assign(new Error('denied'), { code: 'EROFS' })
    const settle = op === 'write' ? await this.#setup.guard(false) : undefined
    let taken: SandboxNote[] | undefined
    const value = await link.call(op, input).finally(() => (taken = settle?.()))
    if (taken?.[0]) throw Object.assign(new Error(taken[0].message), { code: 'EUNDONE' })
    return value
  }

  /** Why a file tool cannot have `path`, if the sandbox is the reason. That is noted for the result too. */
  async denial(path: string, wanted: 'read' | 'write'): Promise<SandboxNote | undefined> {
    const note = fileDenial((await this.#started()).bounds, path, wanted)
    if (note) this.#setup.note(note)
    return note
  }

  /** Call it when a resident begins a command, and what it gives when that has ended. It is then treated as `run`'s are. */
  async attend(): Promise<(ended: Parameters<typeof readDenials>[1]) => void> {
    const { bounds } = await this.#started()
    const settle = await this.#setup.guard(false)
    return ended => {
      settle()
      for (const note of readDenials(bounds, ended)) this.#setup.note(note)
    }
  }

  /** Ends background commands, and what any command has left behind. */
  async endProcesses(): Promise<void> {
    for (const { resident } of this.#running.keys()) resident?.endCommands()
    const jobs = [...this.#running].filter(([{ background, resident }]) => background && !resident)
    for (const [job] of jobs) job.stop()
    await Promise.allSettled(jobs.map(([, done]) => done))
    await this.#link?.process.endStrays()
  }

  /** Settles when nothing is left in it. */
  async close(): Promise<void> {
    const state = this.#state
    this.#state = { kind: 'closed' }
    const started = state.kind === 'open' ? await state.starting.catch(() => undefined) : undefined
    started?.link.process.kill()
    await started?.link.process.exited
    await Promise.allSettled(this.#running.values())
    await this.#proxy?.then(proxy => proxy.close()).catch(() => undefined)
  }

  async #run(
    {
      argv,
      cwd,
      save,
      env,
      stdin = false,
      background = false,
      graceMs = GRACE_MS,
      signal,
      hear,
    }: CommandRequest & { signal: AbortSignal },
    running: Running,
    begun: (call: { link: Link; id: number }) => void,
  ): Command['done'] {
    const started = await this.#started()
    const { link, bounds } = started
    await this.#relayPorts(started)
    const killed: CommandEnd = { exitCode: null, signal: 'SIGKILL', saved: {} }

    const tails = { stdout: Buffer.alloc(0), stderr: Buffer.alloc(0) }
    const settle = await this.#setup.guard(background)
    const id = link.nextId
    const spec = { argv, cwd, save, stdin, env: { ...started.env, ...env }, temp: this.#setup.layout.temp }
    const ending = link.call('run', spec, (stream, chunk) => {
      tails[stream] = Buffer.concat([tails[stream], chunk]).subarray(-TAIL_BYTES)
      hear(stream, chunk)
    })
    begun({ link, id })
    const stop = () => void link.call('stop', { id, graceMs }).catch(() => undefined)
    if (signal.aborted) stop()
    signal.addEventListener('abort', stop)
    let taken: SandboxNote[] = []
    const end = await ending
      .catch((error: unknown) => {
        if ((error as NodeJS.ErrnoException).code !== LOST) throw error
        return killed
      })
      .finally(() => {
        signal.removeEventListener('abort', stop)
        this.#running.delete(running)
        taken = settle()
      })

    const command = argv.join(' ')
    const output = `${stdin ? '' : tails.stdout.toString()}\n${tails.stderr.toString()}`
    const denied = readDenials(bounds, { command, cwd, output })
    for (const note of denied) this.#setup.note(note)
    // The proxy cannot tell which of a box's commands asked.
    const isOwn = ({ subject }: SandboxNote) => this.#running.size === 0 || (command + output).includes(subject)
    const notes = new Map([...denied, ...running.refused.filter(isOwn), ...taken].map(note => [note.message, note]))
    return { ...end, notes: [...notes.values()] }
  }

  #started(): Promise<Started> {
    if (this.#state.kind === 'open') return this.#state.starting
    if (this.#state.kind === 'closed') return Promise.reject(unavailable('It has been closed.'))
    const forget = () => {
      if (this.#state === state) this.#state = { kind: 'idle' }
    }
    const starting = this.#start().then(
      started => {
        state.link = started.link
        void started.link.process.exited.then(forget)
        return started
      },
      (cause: unknown) => {
        forget()
        throw unavailable(describeThrown(cause))
      },
    )
    const state: { kind: 'open'; starting: Promise<Started>; link?: Link } = { kind: 'open', starting }
    this.#state = state
    return starting
  }

  async #start(): Promise<Started> {
    const { backend, layout, socket, hosts, view, readOnly, main } = this.#setup
    const isOpen = hosts.includes('*')
    const { real, rules, links, env, files } = layout.of(this.#setup)
    await (this.#proxy ??= startProxy({ socket, allowed: hosts, env: layout.setup.env, denied: this.#refused }))
    if (backend.mounts) rules.push({ path: GATEWAY, source: socket, access: 'read' })
    const network = isOpen ? 'open' : { gateway: socket, ports: loopbackPorts(hosts) }
    const link = new Link(await backend.launch({ rules, links, network, temp: layout.setup.temp }, ['-e', BOOT]))
    link.process.channel.write(SERVER)
    this.#setup.started(link.process.pid)
    try {
      const port = String(await link.call('offerProxy', { gateway: this.#gateway }))
      const filled = (text: string) => text.replaceAll('{proxyPort}', port)
      const [proxy, direct] = [`http://127.0.0.1:${port}`, 'localhost,127.0.0.1,::1']
      const proxies = { HTTP_PROXY: proxy, HTTPS_PROXY: proxy, NO_PROXY: direct }
      const variables = [
        ...Object.entries(env).map(([name, value]) => [name, filled(value)] as const),
        ...['YARN_HTTP_PROXY', 'YARN_HTTPS_PROXY'].map(name => [name, proxy] as const),
        ...Object.entries(proxies).flatMap(([name, value]) => [
          [name, value] as const,
          [name.toLowerCase(), value] as const,
        ]),
      ]
      await Promise.all([
        link.call('furnish', {
          home: layout.home,
          files: files.map(file => ({ ...file, content: file.content && filled(file.content) })),
        }),
        backend.mounts && !main && link.call('sharePorts', { path: join(layout.temp, SHARED_PORTS) }),
      ])
      const workspace = view ? [view.folder, ...(view.overlays ? [view.original] : [])] : [layout.setup.project.root]
      return {
        link,
        env: Object.fromEntries(variables),
        bounds: { layout, real, hosts, readOnly, workspace },
        relayed: '[]',
      }
    } catch (error) {
      link.process.kill()
      throw error
    }
  }

  get #gateway(): string {
    return this.#setup.backend.mounts ? GATEWAY : this.#setup.socket
  }

  readonly #refused = (host: string, port: number): void => {
    const note = hostDenial(host, port)
    if ([...this.#running.keys()].some(({ resident }) => resident?.refused(note) === false)) return
    this.#setup.note(note)
    for (const { refused } of this.#running.keys()) if (refused.length < 10) refused.push(note)
  }

  /** Offers on the box's own loopback what it may reach of the machine's services, and of the main box's servers. */
  async #relayPorts(started: Started): Promise<void> {
    const { backend, layout, hosts, main } = this.#setup
    if (!backend.mounts || hosts.includes('*')) return
    const allowed = loopbackPorts(hosts)
    const shared = main?.isBusy ? await main.#link?.call('ownPorts', undefined).catch(() => []) : []
    const ports = [
      ...(shared ?? []).map((port): [number, string] => [port, join(layout.temp, SHARED_PORTS)]),
      ...(allowed === 'all' ? listeningPorts() : allowed).map((port): [number, string] => [port, this.#gateway]),
    ]
    const relayed = JSON.stringify(ports)
    if (relayed === started.relayed) return
    await started.link.call('relayPorts', { ports })
    started.relayed = relayed
  }
}

const unavailable = (why: string) => new WorkflowError(`The sandbox did not start: ${why}`, 'SANDBOX_UNAVAILABLE')
