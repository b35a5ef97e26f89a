import { describeThrown, type SandboxNote, WorkflowError } from '@rondo/workflow'
import { BoxServer, type InputOf, type Listener, LOST, type OutputOf, type ServerSetup } from './box-server.ts'
import { fileDenial, hostDenial, readDenials, wouldStray } from './denials.ts'
import { startProxy } from './proxy.ts'
import type { CommandEnd, CommandSpec } from './server/commands.ts'
import type { fileOperations } from './server/files.ts'

/** How much of the end of each stream is searched for denials. */
const TAIL_BYTES = 16_384
const GRACE_MS = 3000
const MOST_REFUSALS = 10
const KILLED: CommandEnd = { exitCode: null, signal: 'SIGKILL', saved: {} }

export interface BoxSetup extends ServerSetup {
  /** The box whose commands' servers this one can reach too. */
  main?: Box
  /** It does not start before this has settled. */
  after?: Promise<void>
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

interface Running extends Pick<CommandRequest, 'background' | 'resident'> {
  stop: () => void
  /** The hosts that the proxy has refused since it began. */
  refused: SandboxNote[]
}

type Open = { kind: 'open'; starting: Promise<BoxServer>; server?: BoxServer }

/** One set of limits, and the server inside them. The server starts when it is needed, and again if it is lost. */
export class Box {
  readonly #setup: BoxSetup
  readonly #running = new Map<Running, Command['done']>()
  #proxy?: ReturnType<typeof startProxy>
  #state: { kind: 'idle' | 'closed' } | Open = { kind: 'idle' }
  /** Commands and file operations that are under way. */
  #users = 0

  constructor(setup: BoxSetup) {
    this.#setup = setup
  }

  /** Whether any process of a command's is alive in it. */
  get isBusy(): boolean {
    return this.#running.size > 0 || (this.#server?.process.hasStrays() ?? false)
  }

  get #server(): BoxServer | undefined {
    return this.#state.kind === 'open' ? this.#state.server : undefined
  }

  /** @throws WorkflowError `SANDBOX_UNAVAILABLE`. */
  async ready(): Promise<void> {
    await this.#started()
  }

  run(request: CommandRequest): Command {
    const abort = new AbortController()
    const signal = request.signal ? AbortSignal.any([request.signal, abort.signal]) : abort.signal
    const begun = Promise.withResolvers<(data?: string) => void>()
    const running: Running = { ...request, refused: [], stop: () => abort.abort() }
    const done = this.#use(server => this.#run(server, { ...request, signal }, running, begun.resolve)).finally(() =>
      this.#running.delete(running),
    )
    this.#running.set(running, done)
    return {
      done,
      write: bytes => void begun.promise.then(send => send(bytes && Buffer.from(bytes).toString('base64'))),
      stop: running.stop,
    }
  }

  /** Rejects with an error that has the system's code. */
  file<K extends keyof typeof fileOperations>(op: K, input: InputOf<K>): Promise<OutputOf<K>> {
    return this.#use<OutputOf<K>>(async server => {
      if (op !== 'write') return server.call(op, input)
      if (wouldStray(server.bounds, input.path)) throw Object.assign(new Error('denied'), { code: 'EROFS' })
      const settle = await this.#setup.guard(false)
      let taken: SandboxNote[] | undefined
      const value = await server.call(op, input).finally(() => (taken = settle()))
      if (taken?.[0]) throw new Error(taken[0].message)
      return value
    })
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

  /** Ends background commands and what any command has left behind, and restores the tools' settings. */
  async endProcesses(): Promise<void> {
    for (const { resident } of this.#running.keys()) resident?.endCommands()
    const jobs = [...this.#running].filter(([{ background, resident }]) => background && !resident)
    for (const [job] of jobs) job.stop()
    await Promise.allSettled(jobs.map(([, done]) => done))
    await this.#server?.process.endStrays()
    await this.#server?.furnish().catch(() => undefined)
  }

  /** Settles when nothing is left in it. */
  async close(): Promise<void> {
    const state = this.#state
    this.#state = { kind: 'closed' }
    if (state.kind === 'open') await state.starting.then(server => server.stop()).catch(() => undefined)
    await Promise.allSettled(this.#running.values())
    await this.#proxy?.then(proxy => proxy.close()).catch(() => undefined)
  }

  async #use<T>(work: (server: BoxServer) => Promise<T>): Promise<T> {
    this.#users++
    try {
      const server = await this.#started()
      const { process } = server
      const isAlone = () => this.#users === 1 && this.#server === server && !process.hasStrays()
      if (!process.outdated || !isAlone() || !(await process.outdated()) || !isAlone()) return await work(server)
      this.#state = { kind: 'idle' }
      await server.stop()
      return await work(await this.#started())
    } finally {
      this.#users--
    }
  }

  async #run(
    server: BoxServer,
    request: CommandRequest & { signal: AbortSignal },
    running: Running,
    begun: (send: (data?: string) => void) => void,
  ): Command['done'] {
    const { argv, cwd, save, env, stdin = false, graceMs = GRACE_MS, signal, hear } = request
    const { main } = this.#setup
    await server.relayPorts(main?.isBusy ? main.#server : undefined)

    const tails = { stdout: Buffer.alloc(0), stderr: Buffer.alloc(0) }
    const settle = await this.#setup.guard(request.background ?? false)
    const id = server.nextId
    const spec = { argv, cwd, save, stdin, env: { ...server.env, ...env }, temp: this.#setup.layout.temp }
    const ending = server.call('run', spec, (stream, chunk) => {
      tails[stream] = Buffer.concat([tails[stream], chunk]).subarray(-TAIL_BYTES)
      hear(stream, chunk)
    })
    begun(data => void server.call('input', { id, data }).catch(() => undefined))
    const stop = () => void server.call('stop', { id, graceMs }).catch(() => undefined)
    if (signal.aborted) stop()
    signal.addEventListener('abort', stop)
    const [ended] = await Promise.allSettled([ending])
    signal.removeEventListener('abort', stop)
    this.#running.delete(running)
    const taken = settle()
    if (ended.status === 'rejected' && (ended.reason as NodeJS.ErrnoException).code !== LOST) throw ended.reason
    const end = ended.status === 'fulfilled' ? ended.value : KILLED

    const command = argv.join(' ')
    // What a command that succeeds prints on stdout may only quote an error, as from a log.
    const hasErrors = !stdin && (end.exitCode !== 0 || /2>&1|\|&/.test(command))
    const output = `${hasErrors ? tails.stdout.toString() : ''}\n${tails.stderr.toString()}`
    const denied = [...readDenials(server.bounds, { command, cwd, output }), ...server.misplaced()]
    for (const note of denied) this.#setup.note(note)
    // The proxy cannot tell which of a box's commands asked.
    const isOwn = ({ subject }: SandboxNote) => this.#running.size === 0 || (command + output).includes(subject)
    const notes = new Map([...denied, ...running.refused.filter(isOwn), ...taken].map(note => [note.message, note]))
    return { ...end, notes: [...notes.values()] }
  }

  #started(): Promise<BoxServer> {
    if (this.#state.kind === 'open') return this.#state.starting
    if (this.#state.kind === 'closed') return Promise.reject(unavailable('It has been closed.'))
    const { socket, hosts, layout } = this.#setup
    const forget = () => {
      if (this.#state === state) this.#state = { kind: 'idle' }
    }
    this.#proxy ??= startProxy({ socket, allowed: hosts, env: layout.setup.env, denied: this.#refused })
    const start = async () => {
      try {
        await Promise.all([this.#proxy, this.#setup.after])
        state.server = await BoxServer.start(this.#setup)
      } catch (cause) {
        forget()
        throw unavailable(describeThrown(cause))
      }
      void state.server.process.exited.then(forget)
      return state.server
    }
    const state: Open = (this.#state = { kind: 'open', starting: start() })
    return state.starting
  }

  readonly #refused = (host: string, port: number): void => {
    const note = hostDenial(host, port)
    if ([...this.#running.keys()].some(({ resident }) => resident?.refused(note) === false)) return
    this.#setup.note(note)
    for (const { refused } of this.#running.keys()) if (refused.length < MOST_REFUSALS) refused.push(note)
  }
}

const unavailable = (why: string) => new WorkflowError(`The sandbox did not start: ${why}`, 'SANDBOX_UNAVAILABLE')
