import { z } from 'zod'
import type { Confined } from './backend.ts'
import { type InputOf, type Operation, type OutputOf, readLines, type Stream } from './protocol.ts'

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

export type Listener = (stream: Stream, chunk: Buffer) => void

interface Pending {
  resolve(value: unknown): void
  reject(error: Error): void
  hear?: Listener
}

/** The code of a call's error if the server has ended. */
export const LOST = 'EBOXLOST'

/** The host's end of the connection to one server. */
export class Link {
  readonly process: Confined
  readonly #pending = new Map<number, Pending>()
  #calls = 0
  #lost?: Error

  constructor(confined: Confined) {
    this.process = confined
    confined.channel.on('error', () => confined.kill())
    readLines(confined.channel, line => this.#receive(ResponseShape.parse(JSON.parse(line))))
    void confined.exited.then(said => {
      this.#lost = Object.assign(new Error(said.trim() || 'Its server was ended.'), { code: LOST })
      for (const pending of this.#pending.values()) pending.reject(this.#lost)
      confined.channel.destroy()
    })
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

  #receive({ id, stream, data = '', value, error }: z.infer<typeof ResponseShape>): void {
    const pending = this.#pending.get(id)
    if (stream) pending?.hear?.(stream, Buffer.from(data, 'base64'))
    else {
      this.#pending.delete(id)
      if (error) pending?.reject(Object.assign(new Error(error.message), { code: error.code }))
      else pending?.resolve(value)
    }
  }
}
