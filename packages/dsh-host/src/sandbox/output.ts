import type { CollectedOutput, SubprocessOutputRead, SubprocessOutputReader } from '@deepseek-ai/dsh-subprocess'

/** The end of a stream, as dsh's tools read it. */
export class Output implements SubprocessOutputReader {
  /** The file that holds all of it, once that is known. */
  spillPath?: string
  readonly #most: number
  readonly #chunks: Buffer[] = []
  #kept = 0
  #total = 0

  constructor(most: number) {
    this.#most = most
  }

  add(chunk: Buffer): void {
    this.#chunks.push(chunk)
    this.#total += chunk.length
    this.#kept += chunk.length
    while (this.#kept - (this.#chunks[0]?.length ?? 0) >= this.#most) this.#kept -= this.#chunks.shift()?.length ?? 0
  }

  /** On a line of its own. */
  addLine(text: string): void {
    const open = this.#total > 0 && this.#chunks.at(-1)?.at(-1) !== 0x0a
    this.add(Buffer.from(`${open ? '\n' : ''}${text}\n`))
  }

  readFrom(offset: number): SubprocessOutputRead {
    const wanted = this.#total - offset
    const bytes = Buffer.concat(this.#chunks)
    const text = bytes.toString('utf8', bytes.length - Math.min(wanted, this.#most, bytes.length))
    const { spillPath } = this
    return { text, nextOffset: this.#total, lossy: wanted > this.#most, ...(spillPath && { spillPath }) }
  }

  whole(): CollectedOutput {
    const { text, lossy, spillPath } = this.readFrom(0)
    return { text, truncated: lossy, ...(lossy && spillPath && { spillPath }) }
  }
}
