// The adapters and the client libraries under them call the global `fetch`, and take no other. So from when an adapter is
// asked for an answer until it has sent its request, which is about a millisecond, the global is a function that knows
// that request by its async context. It hands every other call, unchanged, to the `fetch` that it found.
import { AsyncLocalStorage } from 'node:async_hooks'

/** Makes the adapter's call in its place, or gives undefined for one that is no model request. `send` is the real one. */
export type Sender = (url: string, init: RequestInit, send: typeof fetch) => Promise<Response> | undefined

interface Asking {
  sender: Sender
}

const context = new AsyncLocalStorage<Asking>()
/** The requests that have yet to be sent. Timers and sockets keep a context for longer than that. */
const unsent = new Set<Asking>()
let putBack: (() => void) | undefined

/** Yields what an adapter's `stream` does, and has `sender` make the request behind it. */
export async function* sendThrough<T>(stream: AsyncIterable<T>, sender: Sender): AsyncIterable<T> {
  const chunks = stream[Symbol.asyncIterator]()
  const asking = { sender }
  try {
    unsent.add(asking)
    putBack ??= standIn()
    const first = await context.run(asking, () => chunks.next()).finally(() => sent(asking))
    if (first.done) return
    yield first.value
    yield* { [Symbol.asyncIterator]: () => chunks }
  } finally {
    await chunks.return?.()
  }
}

function standIn(): () => void {
  const found = globalThis.fetch
  const own: typeof fetch = (input, init) => {
    const asking = context.getStore()
    if (!asking || !unsent.has(asking) || !init || input instanceof Request) return found(input, init)
    const response = asking.sender(String(input), init, found)
    if (!response) return found(input, init)
    sent(asking)
    return response
  }
  globalThis.fetch = own
  return () => {
    // Whoever has set another meanwhile keeps it.
    if (globalThis.fetch === own) globalThis.fetch = found
  }
}

function sent(asking: Asking): void {
  if (!unsent.delete(asking) || unsent.size > 0) return
  putBack?.()
  putBack = undefined
  // Following promises slows the whole process.
  context.disable()
}
