import { randomUUID } from 'node:crypto'
import { createInterface } from 'node:readline'
import { Readable, Writable } from 'node:stream'
import { stripVTControlCharacters } from 'node:util'
import { ndJsonStream, type Stream } from '@agentclientprotocol/sdk/unstable'
import { oneLine, settlesWithin } from '@rondo/workflow'
import type { Attend } from './turn.ts'

const TAIL_CHARS = 600
/** How long an agent whose input has closed may take to save its state and exit. */
const GRACE_MS = 1000

/** An agent's process, in a box or not, with everything that it starts. All of it ends with the host, however the host does. */
export interface Running {
  stdin: Writable
  stdout: Readable
  stderr: Readable
  /** Says how it ended. Never rejects. */
  exited: Promise<string>
  /** Sentences to append to an error, on the hosts that it has been refused. */
  readonly denials: string
  attend: Attend
  /** Call it before a prompt, and await what it gives after the answer. */
  beginTurn(): () => Promise<void>
  mayWrite: (path: string) => Promise<boolean>
  /** Settles when it can be ended without a loss. */
  beforeEnd(): Promise<void>
  /** Settles when nothing of it is left. */
  kill(): Promise<void>
}

/** The name of a variable by which an agent's processes are known. */
export const newMark = (): string => `RONDO_AGENT_${randomUUID().replaceAll('-', '')}`

export const describeExit = (code: number | null, signal: string | null): string =>
  signal ? `was killed by ${signal}` : `exited with code ${code}`

/** The protocol's stream over an agent's process. */
export class AgentProcess {
  readonly stream: Stream
  readonly exited: Promise<string>
  readonly #running: Running
  #tail = ''
  #ending?: Promise<void>

  /** @param heard is told of each line on stdout, and whether it looks like a message. */
  constructor(running: Running, heard: (message: boolean) => void) {
    const { stdin, stdout, stderr } = (this.#running = running)
    this.exited = running.exited
    stderr.setEncoding('utf8').on('data', (text: string) => this.#remember(text))
    createInterface({ input: stdout })
      .on('line', line => {
        const message = /^\s*\{.*"jsonrpc".*\}\s*$/s.test(line)
        if (!message) this.#remember(`${line}\n`)
        if (line.trim()) heard(message)
      })
      .on('error', () => undefined)
    this.stream = ndJsonStream(Writable.toWeb(stdin), Readable.toWeb(stdout) as ReadableStream<Uint8Array>)
  }

  /** The end of what it printed outside the protocol, as a sentence to append. */
  get lastWords(): string {
    const tail = oneLine(stripVTControlCharacters(this.#tail), TAIL_CHARS)
    return tail && ` It last printed: ${tail}`
  }

  /** Settles when nothing of it is left. */
  end(): Promise<void> {
    return (this.#ending ??= this.#end())
  }

  async #end(): Promise<void> {
    const { stdin, stdout, stderr } = this.#running
    await this.#running.beforeEnd()
    stdin.end()
    await settlesWithin(this.exited, GRACE_MS)
    await this.#running.kill()
    for (const pipe of [stdin, stdout, stderr]) pipe.destroy()
  }

  #remember(text: string): void {
    this.#tail = (this.#tail + text).slice(-TAIL_CHARS)
  }
}
