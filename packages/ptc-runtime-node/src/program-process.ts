import { type ChildProcess, spawn } from 'node:child_process'
import type { Socket } from 'node:net'
import type { Reaper } from '@rondo/workflow/reaper'
import type { Command } from './confinement.ts'
import { BOOTSTRAP } from './guest.embed.ts'

/** After the process has exited, how long its pipes may stay open. Only a process that left its group holds them. */
const DRAIN_MS = 200

export interface ProcessListener {
  frames(chunk: Buffer): void
  output(stream: 'stdout' | 'stderr', chunk: Buffer): void
  /** Called once, last. `error` is set if the process never started. */
  closed(ending: { status: string; error?: Error }): void
}

/** Node, in a process group of its own, running our bootstrap. */
export class ProgramProcess {
  readonly #child: ChildProcess
  /** Empty if there were no descriptors left to make them. */
  readonly #pipes: Socket[]

  constructor({ argv: [file = '', ...args], PATH }: Command, cwd: string, reaper: Reaper, listener: ProcessListener) {
    const child = spawn(file, args, {
      cwd,
      env: { PATH },
      stdio: ['pipe', 'pipe', 'pipe', 'pipe', 'pipe'],
      // It also keeps a terminal's Ctrl-C for the host, which cancels in good order.
      detached: process.platform !== 'win32',
    })
    this.#child = child
    this.#pipes = (child.stdio as unknown as Socket[] | undefined) ?? []
    const uncover = child.pid === undefined ? undefined : reaper.cover(child.pid)

    // A broken pipe means that the process is going, which `close` reports.
    for (const pipe of this.#pipes) pipe.on('error', () => undefined)
    const [stdin, stdout, stderr, , fromProgram] = this.#pipes
    // A sandbox may hide the folder that we are installed in, so the code goes through the pipe.
    stdin?.end(BOOTSTRAP)
    stdout?.on('data', chunk => listener.output('stdout', chunk))
    stderr?.on('data', chunk => listener.output('stderr', chunk))
    fromProgram?.on('data', chunk => listener.frames(chunk))

    let error: Error | undefined
    let drain: NodeJS.Timeout | undefined
    child.on('error', cause => (error = cause))
    child.on('exit', () => {
      this.#killGroup()
      uncover?.()
      drain = setTimeout(() => this.#pipes.forEach(pipe => pipe.destroy()), DRAIN_MS)
    })
    child.on('close', (code, signal) => {
      clearTimeout(drain)
      listener.closed({ status: signal ?? `exit code ${code}`, error })
    })
  }

  /** That of the sandbox's launcher, if it stays between the host and Node. */
  get pid(): number {
    return this.#child.pid ?? 0
  }

  send(frame: Buffer): void {
    this.#pipes[3]?.write(frame)
  }

  unref(): void {
    for (const handle of [this.#child, ...this.#pipes]) handle.unref()
  }

  /** Kills the process and whatever it started. The host stays alive until it is gone. */
  kill(): void {
    this.#child.ref()
    if (this.#child.exitCode === null && this.#child.signalCode === null) this.#killGroup()
  }

  #killGroup(): void {
    const { pid } = this.#child
    try {
      if (pid !== undefined) process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL')
    } catch {
      // Nothing is left of the group.
    }
  }
}
