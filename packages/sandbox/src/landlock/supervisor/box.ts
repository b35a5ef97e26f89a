// One box, from the supervisor's side: starting its server, answering its calls, and ending it.
import type { Socket } from 'node:net'
import type { Limits } from '../../backend.ts'
import { killUntil } from '../../processes.ts'
import { AF, E, numberOf, O, POLL, PR, SOCK, type Syscall } from '../constants.ts'
import { close, events, ints, koffi, must, sys } from '../kernel.ts'
import { NO_TAG, rootsOf, setOwnTag, type Settings, tagOf } from '../protocol.ts'
import { SCOPED_ABI } from '../ruleset.ts'
import type { SpawnNews, SpawnOrder } from '../spawner.ts'
import { ATTRIBUTE_HANDLERS } from './attributes.ts'
import { type Answer, Call, type Caller, CONTINUE, type Handlers, preferDirectSwitch } from './call.ts'
import { ENTRY_HANDLERS } from './entries.ts'
import { listenersOn } from './listeners.ts'
import { NETWORK_HANDLERS } from './network.ts'
import { PROCESS_HANDLERS } from './other-processes.ts'
import { canBorrow } from './sockets.ts'
import { View } from './view.ts'

const net = process.getBuiltinModule('node:net')
const { Worker } = process.getBuiltinModule('node:worker_threads')

const ALL: Handlers = { ...ENTRY_HANDLERS, ...ATTRIBUTE_HANDLERS, ...NETWORK_HANDLERS, ...PROCESS_HANDLERS }
/** Calls that are safe without the supervisor. They go on if the caller is one whose memory it may not read. */
const OPTIONAL = [...Object.keys(ENTRY_HANDLERS), 'bind', 'rt_sigaction'].map(name => numberOf(name as Syscall))
const HANDLERS = new Map(Object.entries(ALL).map(([name, handler]) => [numberOf(name as Syscall), handler]))

/** How many calls of one box are answered before the others have a turn. */
const TURN = 32
const STDERR_KEPT = 16_384

const failure = (error: unknown): Answer => (error as NodeJS.ErrnoException).errno ?? -E.EPERM

/** Collects the children that have ended. */
export function reap(): void {
  const [WNOHANG, ALL_THREADS] = [1, 0x40000000]
  while (sys('wait4', -1, 0, WNOHANG | ALL_THREADS, 0) > 0);
}

/** As `killUntil`, for this process's own children, which are not gone until they are collected. */
export function killChildren(find: () => number[], done = () => find().length === 0): Promise<void> {
  return killUntil(find, () => (reap(), done()))
}

function socketPair(): [number, number] {
  const pair = ints(0, 0)
  must('socketpair', AF.UNIX, SOCK.STREAM | O.O_CLOEXEC, 0, pair)
  return [pair.readInt32LE(0), pair.readInt32LE(4)]
}

/** Starts a server from a confined thread, and settles once that thread has gone. One at a time. */
async function spawn(settings: Settings, tag: number, prepare: () => SpawnOrder, hear: (news: SpawnNews) => void) {
  const thread = new Worker(settings.spawner, { eval: true, workerData: settings.koffi, execArgv: [] })
  // While the thread lives it is inside the box, and shares this process's memory.
  must('prctl', PR.SET_DUMPABLE, 0)
  try {
    setOwnTag(tag)
    thread.on('message', hear).postMessage(prepare())
    await new Promise((resolve, reject) => thread.on('exit', resolve).on('error', reject))
  } finally {
    await thread.terminate()
    setOwnTag(NO_TAG)
    must('prctl', PR.SET_DUMPABLE, 1)
  }
}

export class Box implements Caller {
  readonly tag: number
  readonly view: View
  readonly network: Limits['network']
  /** Its pid, once it has started. */
  server = 0
  /** Settles with the server's stderr when no process of the box is left. */
  readonly exited: Promise<string>
  readonly #listener: number
  readonly #ending = Promise.withResolvers<undefined>()
  /** The calls that are being answered, which need the listener's descriptor. */
  readonly #answering = new Set<Promise<void>>()

  /** The channel is handed out only now, so nothing that an agent wrote has run beside the confined thread. */
  static async launch(settings: Settings, tag: number, limits: Limits, args: string[]): Promise<[Box, Socket]> {
    const { abi } = settings
    const openNetwork = limits.network === 'open'
    const [[channel, stdio], [errors, stderr]] = [socketPair(), socketPair()]
    const made: { view?: View; box?: Box } = {}
    const prepare = (): SpawnOrder => {
      // A kernel that cannot list its sockets fails here, rather than at each connection.
      if (!openNetwork) listenersOn(0)
      made.view = new View(limits.rules, abi)
      const traits = { openNetwork, guardsSignals: abi < SCOPED_ABI, makesSockets: !canBorrow() }
      return { ruleset: made.view.ruleset.fd, traits, args, stdio: [stdio, stdio, stderr] }
    }
    try {
      await spawn(settings, tag, prepare, news => {
        if ('listener' in news) made.box = new Box(tag, made.view as View, limits.network, news.listener, errors)
        else if (made.box) made.box.server = news.server
      })
      if (!made.box?.server) throw new Error('Node did not start')
      // What the server writes is for the host, so this process must not read it.
      return [made.box, new net.Socket({ fd: channel, readable: false })]
    } catch (error) {
      close(channel)
      made.box?.end()
      made.view?.close()
      if (!made.box) close(errors)
      throw error
    } finally {
      for (const fd of [stdio, stderr]) close(fd)
      if (made.view) close(made.view.ruleset.fd)
    }
  }

  private constructor(tag: number, view: View, network: Limits['network'], listener: number, stderr: number) {
    this.tag = tag
    this.view = view
    this.network = network
    this.#listener = listener
    preferDirectSwitch(listener)
    this.exited = this.#run(new net.Socket({ fd: stderr }))
  }

  end(): void {
    this.#ending.resolve(undefined)
  }

  /** To be called when a child has been collected. A box ends with its server. */
  checkServer(): void {
    if (tagOf(this.server) !== this.tag) this.end()
  }

  endStrays(): Promise<void> {
    return killChildren(() => rootsOf(process.pid, this.tag).filter(pid => pid !== this.server))
  }

  async #run(stderr: Socket): Promise<string> {
    let printed = ''
    stderr.setEncoding('utf8').on('data', (text: string) => (printed = (printed + text).slice(-STDERR_KEPT)))
    const drained = new Promise(resolve => stderr.on('error', resolve).on('close', resolve))
    const watch = koffi.node.poll(this.#listener, { readable: true }, () => this.#serve())
    await this.#ending.promise
    watch.close()
    // The listener hangs up when no process is under its filter any more.
    const roots = () => rootsOf(process.pid, this.tag)
    await killChildren(roots, () => (events(this.#listener) & POLL.HUP) !== 0 && roots().length === 0)
    await Promise.all(this.#answering)
    // Another box may have been handed the other end.
    const timer = setTimeout(() => stderr.destroy(), 1000)
    await drained
    clearTimeout(timer)
    close(this.#listener)
    this.view.close()
    return printed
  }

  #serve(): void {
    for (let count = 0; count < TURN; count++) {
      const ready = events(this.#listener)
      if (ready & POLL.HUP) this.end()
      if (!(ready & POLL.IN)) return
      const call = Call.receive(this.#listener)
      if (call) this.#answer(call)
    }
  }

  #answer(call: Call): void {
    let answer: Answer | Promise<Answer>
    try {
      answer = HANDLERS.get(call.number)?.(call, this) ?? -E.ENOSYS
    } catch (error) {
      answer = failure(error)
      if (answer === -E.EPERM && OPTIONAL.includes(call.number)) answer = CONTINUE
    }
    if (!(answer instanceof Promise)) {
      call.answer(answer)
      return
    }
    const answering = answer.catch(failure).then(result => {
      call.answer(result)
      this.#answering.delete(answering)
    })
    this.#answering.add(answering)
  }
}
