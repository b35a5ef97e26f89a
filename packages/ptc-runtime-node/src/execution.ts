import { type ChildProcess, spawn } from 'node:child_process'
import { existsSync } from 'node:fs'
import type { Socket } from 'node:net'
import type { Reaper } from '@rondo/workflow/reaper'
import { describeThrown, findJsonViolation, type Json } from '@rondo/workflow'
import type { Config } from './config.ts'
import { type Command, mentions } from './confinement.ts'
import { encodeFrame, type Frame, FrameReader } from './frames.ts'
import { BOOTSTRAP } from './guest.embed.ts'
import { GuestHeader, type HostHeader } from './headers.ts'
import { watchMemory } from './memory.ts'
import type { PtcRunFailure, PtcRunResult, PtcRunSpec } from './seam.ts'

const STDERR_CHARS_SHOWN = 500
/** After the process has exited, how long its pipes may stay open. Only a process that left its group holds them. */
const DRAIN_MS = 200
const HAS_GROUPS = process.platform !== 'win32'

type Verdict = Pick<PtcRunResult, 'value' | 'error'>

type State =
  | { kind: 'booting' }
  | { kind: 'running' }
  /** The outcome is decided and the process is being killed. */
  | { kind: 'stopping'; verdict: Verdict }

/** One program, in a process group of its own, from its spawn until that is gone. */
export class Execution {
  readonly result: Promise<PtcRunResult>
  #state: State = { kind: 'booting' }
  #pendingCalls = 0
  #outputBytes = 0
  readonly #output = { stdout: [] as Buffer[], stderr: [] as Buffer[] }
  readonly #cleanups: (() => void)[] = []
  readonly #spec: PtcRunSpec
  readonly #command: Command
  readonly #config: Config
  readonly #reader: FrameReader
  /** The sandbox's launcher, if that stays between the host and Node. */
  readonly #child: ChildProcess
  /** Empty if there were no descriptors left to make them. */
  readonly #pipes: Socket[]

  constructor(spec: PtcRunSpec, command: Command, config: Config, reaper: Reaper) {
    this.#spec = spec
    this.#command = command
    this.#config = config
    this.#reader = new FrameReader(config.maxMessageBytes)
    const [file = '', ...args] = command.argv
    const child = (this.#child = spawn(file, args, {
      cwd: spec.cwd,
      env: { PATH: command.PATH },
      stdio: ['pipe', 'pipe', 'pipe', 'pipe', 'pipe'],
      // It also keeps a terminal's Ctrl-C for the host, which cancels in good order.
      detached: HAS_GROUPS,
    }))
    this.#pipes = (child.stdio as unknown as Socket[] | undefined) ?? []
    this.result = this.#supervise(reaper)
    if (spec.unref) for (const handle of [child, ...this.#pipes]) handle.unref()

    const { signal, timeoutMs } = spec
    const abort = () => this.abort()
    signal?.addEventListener('abort', abort)
    this.#cleanups.push(() => signal?.removeEventListener('abort', abort))
    if (timeoutMs !== null) {
      const timer = setTimeout(() => this.#fail('timeout', `The program ran for more than ${timeoutMs} ms.`), timeoutMs)
      this.#cleanups.push(() => clearTimeout(timer))
    }

    const namespaces = spec.bindings.map(({ functions, ...rest }) => ({ ...rest, names: Object.keys(functions) }))
    this.#send({ type: 'program', namespaces, plainJavaScript: spec.plainJavaScript ?? false }, spec.program)
  }

  abort(): void {
    this.#fail('abort', 'The program was aborted.')
  }

  #supervise(reaper: Reaper): Promise<PtcRunResult> {
    const child = this.#child
    const uncover = child.pid === undefined ? undefined : reaper.cover(child.pid)
    // A broken pipe means that the process is going, which `close` reports.
    for (const pipe of this.#pipes) pipe.on('error', () => undefined)
    const [stdin, stdout, stderr, , fromProgram] = this.#pipes
    // A sandbox may hide the folder that we are installed in, so the code goes through the pipe.
    stdin?.end(BOOTSTRAP)
    stdout?.on('data', chunk => this.#countOutput(chunk.length) && this.#output.stdout.push(chunk))
    stderr?.on('data', chunk => this.#countOutput(chunk.length) && this.#output.stderr.push(chunk))
    fromProgram?.on('data', chunk => void this.#read(chunk))

    let spawnError: Error | undefined
    child.on('error', error => (spawnError = error))
    child.on('exit', () => {
      this.#killGroup()
      uncover?.()
      const drain = setTimeout(() => this.#pipes.forEach(pipe => pipe.destroy()), DRAIN_MS)
      this.#cleanups.push(() => clearTimeout(drain))
    })
    return new Promise(resolve => {
      child.on('close', (code, signal) => resolve(this.#conclude(signal ?? `exit code ${code}`, spawnError)))
    })
  }

  #send(header: HostHeader, payload?: Json): void {
    if (this.#state.kind !== 'stopping') this.#pipes[3]?.write(encodeFrame(header, payload))
  }

  /** It waits only for microtasks, so it is done before the next chunk comes. */
  async #read(chunk: Buffer): Promise<void> {
    if (this.#state.kind === 'stopping') return
    try {
      for (const frame of this.#reader.read(chunk)) {
        // A host that was held up reads many calls at once. Those that it has answered are counted off first.
        if (this.#pendingCalls === this.#config.maxPendingCalls) await Promise.resolve()
        this.#receive(frame)
      }
    } catch (error) {
      if (error instanceof RangeError) this.#fail('output-limit', `The program sent ${error.message}.`)
      else this.#fail('protocol', 'The program sent a malformed message.')
    }
  }

  #receive({ header: raw, payload }: Frame): void {
    const header = GuestHeader.parse(raw)
    if (this.#state.kind === 'stopping') return
    if ((header.type === 'hello') !== (this.#state.kind === 'booting')) throw new Error('out of turn')
    switch (header.type) {
      case 'hello': {
        const { maxResidentMb } = this.#config
        const message = `The program ran out of memory: it held more than ${maxResidentMb} MB. Raise maxResidentMb.`
        this.#cleanups.push(watchMemory(this.#child.pid ?? 0, maxResidentMb, () => this.#fail('worker-exit', message)))
        this.#state = { kind: 'running' }
        break
      }
      case 'call':
        void this.#answer(header, payload)
        break
      case 'done':
        if (payload === undefined) this.#stop({})
        else if (this.#countOutput(Buffer.byteLength(JSON.stringify(payload)))) this.#stop({ value: payload })
        break
      case 'failed':
        if (this.#countOutput(Buffer.byteLength(header.message))) this.#fail(header.kind, header.message)
    }
  }

  async #answer({ id, global, name }: Extract<GuestHeader, { type: 'call' }>, args: Json | undefined): Promise<void> {
    const { maxPendingCalls } = this.#config
    const functions = this.#spec.bindings.find(namespace => namespace.global === global)?.functions ?? {}
    const binding = Object.hasOwn(functions, name) ? functions[name] : undefined
    if (!binding || ++this.#pendingCalls > maxPendingCalls) {
      const fault = binding
        ? `had more than ${maxPendingCalls} calls pending`
        : 'called a function that it was not given'
      this.#fail('protocol', `The program ${fault}.`)
      return
    }
    try {
      const value = await binding(args)
      const lossy = findJsonViolation(value, 'its value')
      if (lossy) throw new Error(`${global}.${name}() must give JSON data, but ${lossy}`)
      this.#send({ type: 'reply', id }, value)
    } catch (error) {
      this.#send({ type: 'reply', id, error: describeThrown(error) })
    }
    this.#pendingCalls--
  }

  /** Gives false, having ended the program, once its output is past the limit. */
  #countOutput(bytes: number): boolean {
    const { maxOutputBytes } = this.#config
    if ((this.#outputBytes += bytes) <= maxOutputBytes) return true
    this.#fail('output-limit', `The program's output is more than ${maxOutputBytes} bytes.`)
    return false
  }

  #fail(kind: PtcRunFailure['kind'], message: string): void {
    this.#stop({ error: { kind, message } })
  }

  #stop(verdict: Verdict): void {
    if (this.#state.kind === 'stopping') return
    this.#state = { kind: 'stopping', verdict }
    // The host stays alive until the process is gone.
    this.#child.ref()
    if (this.#child.exitCode === null && this.#child.signalCode === null) this.#killGroup()
  }

  #killGroup(): void {
    const { pid } = this.#child
    try {
      if (pid !== undefined) process.kill(HAS_GROUPS ? -pid : pid, 'SIGKILL')
    } catch {
      // Nothing is left of the group.
    }
  }

  #conclude(status: string, spawnError: Error | undefined): PtcRunResult {
    for (const cleanup of this.#cleanups) cleanup()
    const stdout = Buffer.concat(this.#output.stdout).toString()
    const stderr = Buffer.concat(this.#output.stderr).toString()
    const verdict =
      this.#state.kind === 'stopping'
        ? this.#state.verdict
        : { error: this.#explainDeath(status, spawnError?.message ?? stderr) }
    this.#state = { kind: 'stopping', verdict }
    const { mode, enforcement, denialSignatures } = this.#command
    return {
      ...verdict,
      logs: [stdout, stderr].flatMap(text => (text ? text.replace(/\n$/, '').split('\n') : [])),
      sandbox: {
        mode,
        denied: mentions(verdict.error?.message ?? '', denialSignatures),
        ...(enforcement && { enforcement }),
      },
    }
  }

  #explainDeath(status: string, stderr: string): PtcRunFailure {
    const { cwd } = this.#spec
    const said = stderr.trim().slice(-STDERR_CHARS_SHOWN)
    if (this.#state.kind === 'booting') {
      if (!existsSync(cwd)) return { kind: 'worker-exit', message: `The working folder ${cwd} does not exist.` }
      const phrases = this.#command.runnerFailureRules?.flatMap(rule => [...rule.fatalSignatures, 'ENOENT', 'EACCES'])
      if (mentions(stderr, phrases))
        return { kind: 'sandbox-unavailable', message: `The sandbox did not start: ${said}` }
    }
    if (/out of memory|invalid (size|array length|table size)|allocation failed/i.test(stderr)) {
      const message = `The program ran out of memory: its heap is limited to ${this.#config.maxHeapMb} MB. Raise maxHeapMb.`
      return { kind: 'worker-exit', message }
    }
    return { kind: 'worker-exit', message: `The program's process ended with ${status}${said ? `: ${said}` : '.'}` }
  }
}
