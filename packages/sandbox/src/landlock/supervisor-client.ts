// The host's side of the supervisor.
import { type ChildProcess, spawn, type StdioOptions } from 'node:child_process'
import { randomInt } from 'node:crypto'
import { rm } from 'node:fs/promises'
import type { Socket } from 'node:net'
import type { Confined, Limits } from '../backend.ts'
import { isRunning, killUntil } from '../processes.ts'
import { SUPERVISOR } from '../programs.embed.ts'
import { list } from './kernel.ts'
import type { Report, Request, Settings } from './protocol.ts'
import { LOWEST_TAG, rootsOf, SCRATCH, STORE_PREFIX, tagOf } from './protocol.ts'

type Reply = { value?: number | boolean; error?: string; channel?: Socket }

export class Supervisor {
  /** Settles when it has ended, and no process of its boxes is left. */
  readonly #ended: Promise<void>
  readonly #process: ChildProcess
  readonly #replies = new Map<number, (reply: Reply) => void>()
  /** Settles each box's `exited`, by tag. */
  readonly #boxes = new Map<number, (stderr: string) => void>()
  #requests = 0
  #stderr = ''

  constructor(settings: Settings) {
    // In a session of its own, it is not ended by a Ctrl-C before it has ended the boxes.
    const stdio: StdioOptions = ['ignore', 'ignore', 'pipe', 'ipc']
    const child = spawn(process.execPath, ['-e', SUPERVISOR], { stdio, cwd: '/', env: {}, detached: true })
    this.#process = child
    child.stderr?.setEncoding('utf8').on('data', (text: string) => (this.#stderr += text))
    child.on('message', (report: Report, channel?: Socket) => this.#receive(report, channel))
    this.#ended = new Promise(resolve => child.on('exit', resolve).on('error', resolve)).then(() => this.#cleanUp())
    child.send(settings, () => undefined)
  }

  get running(): boolean {
    return this.#process.connected
  }

  async launch(limits: Limits, args: string[]): Promise<Confined> {
    const tag = LOWEST_TAG + randomInt(1, 2 ** 48)
    const exited = new Promise<string>(resolve => this.#boxes.set(tag, resolve))
    const { value: server, error, channel } = await this.#ask({ type: 'launch', tag, limits, args })
    const { pid } = this.#process
    if (!channel || !pid) {
      this.#boxes.delete(tag)
      throw new Error(error ?? 'its channel was lost')
    }
    return {
      channel,
      pid,
      exited,
      hasStrays: () => rootsOf(pid, tag).some(root => root !== server),
      endStrays: () => this.#ask({ type: 'endStrays', tag }).then(() => undefined),
      outdated: async () => (await this.#ask({ type: 'outdated', tag })).value === true,
      kill: () => void this.#ask({ type: 'kill', tag }),
    }
  }

  close(): Promise<void> {
    if (this.running) this.#process.disconnect()
    return this.#ended
  }

  #ask(request: Request): Promise<Reply> {
    if (!this.running) return this.#ended.then(() => ({ error: this.#lastWords }))
    const id = this.#requests++
    const reply = new Promise<Reply>(resolve => this.#replies.set(id, resolve))
    this.#process.send({ id, request }, () => undefined)
    return reply
  }

  #receive(report: Report, channel?: Socket): void {
    if (report.type === 'reply') {
      this.#replies.get(report.id)?.({ ...report, channel })
      this.#replies.delete(report.id)
    } else {
      this.#boxes.get(report.tag)?.(report.stderr)
      this.#boxes.delete(report.tag)
    }
  }

  get #lastWords(): string {
    return `its supervisor ended (${this.#process.signalCode ?? this.#process.exitCode ?? 'never started'}) ${this.#stderr}`.trim()
  }

  /** A supervisor that was killed has left its boxes running, and its spares. */
  async #cleanUp(): Promise<void> {
    const isLeft = (pid: number) => pid > 0 && this.#boxes.has(tagOf(pid) ?? 0) && isRunning(pid)
    if (this.#boxes.size > 0) await killUntil(() => list('/proc').map(Number).filter(isLeft))
    for (const folder of this.#process.exitCode === 0 ? [] : SCRATCH) {
      const stores = list(folder).filter(name => name.startsWith(`${STORE_PREFIX}${this.#process.pid ?? 0}-`))
      await Promise.allSettled(stores.map(name => rm(`${folder}/${name}`, { recursive: true })))
    }
    for (const settle of this.#replies.values()) settle({ error: this.#lastWords })
    for (const settle of this.#boxes.values()) settle(`The sandbox stopped, because ${this.#lastWords}`)
  }
}
