// The one long-lived process of a box. It starts the commands and does the file tools' work, so both see the same files
// under the same limits, and neither pays for a sandbox's start or for a fork of the large host.
import { commandOperations } from './commands.ts'
import { fileOperations, furnish, makeFolders } from './files.ts'
import { type Call, readLines, type Request, type Response } from './protocol.ts'
import { relayOperations } from './relays.ts'

const { writeSync } = process.getBuiltinModule('node:fs')

const operations = { ...commandOperations, ...fileOperations, ...relayOperations, furnish, makeFolders }
export type Operations = typeof operations

/** Blocks while the host is behind, which slows a command that floods its output to the host's pace. */
function send(response: Response): void {
  const line = Buffer.from(`${JSON.stringify(response)}\n`)
  for (let written = 0; written < line.length;) {
    try {
      written += writeSync(1, line, written)
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') process.exit(1)
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1)
    }
  }
}

async function serve({ id, op, input }: Request): Promise<void> {
  const operation = operations[op as keyof Operations] as (input: unknown, call: Call) => unknown
  const emit: Call['emit'] = (stream, chunk) => send({ id, stream, data: chunk.toString('base64') })
  try {
    send({ id, value: await operation(input, { id, emit }) })
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    send({ id, error: { code, message } })
  }
}

export function main(): void {
  // Models clean up with `pkill node`.
  process.title = 'sandbox'
  readLines(process.stdin, line => void serve(JSON.parse(line) as Request))
  process.stdin.on('close', () => process.exit())
}
