// What the host and a box's server say to each other: one JSON object to a line.
import type { Readable } from 'node:stream'

const MAX_LINE_CHARS = 256 * 2 ** 20

export interface Request {
  id: number
  op: string
  input: unknown
}

export type Stream = 'stdout' | 'stderr'

/** A request gets any number of `data`, in Base64, and then a `value` or an `error`. */
export interface Response {
  id: number
  stream?: Stream
  data?: string
  value?: unknown
  error?: { code?: string; message: string }
}

/** How an operation sends output before its result. */
export interface Call {
  id: number
  emit(stream: Stream, chunk: Buffer): void
}

/** Calls `hear` with each line. One that is too long, or that `hear` throws on, destroys the stream. */
export function readLines(stream: Readable, hear: (line: string) => void): void {
  let rest = ''
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    const [first = '', ...more] = chunk.split('\n')
    const lines = [rest + first, ...more]
    rest = lines.pop() ?? ''
    try {
      if (rest.length > MAX_LINE_CHARS) throw new Error('A message is too long.')
      for (const line of lines) hear(line)
    } catch (error) {
      stream.destroy(error as Error)
    }
  })
}
