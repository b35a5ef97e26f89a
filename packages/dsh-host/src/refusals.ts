// The status and headers of a provider's refusal, which pi-ai throws away. It has no hook for them, so they are read
// from the diagnostics channels of Node's fetch, which only observe. It relies on each client library under pi-ai
// using that fetch, and on the request being made while the stream's first chunk is asked for.
import { AsyncLocalStorage } from 'node:async_hooks'
import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import type { Context } from '@deepseek-ai/cordis'
import type { StreamChunk } from '@deepseek-ai/dsh-llm'
import type { Needs } from './needs.ts'

export const REFUSALS_NEEDS: Needs = {
  "Node's own fetch(), which tells of each response": () => process.versions.undici,
}

export interface HttpRefusal {
  status: number
  /** By their names in lower case. */
  headers: Record<string, string>
}

type Hear = (refusal: HttpRefusal) => void

/** DeepSeek's adapter passes on what its server says, and following promises is not free. */
const NOT_FOLLOWED = ['deepseek-official', 'function']

/** Tells of each HTTP error that a request of these sessions gets, before the request fails. Gives the way to stop. */
export function hearRefusals(root: Context, hearerOf: (sessionId: string) => Hear | undefined): () => void {
  const asking = new AsyncLocalStorage<Hear>()
  const hearers = new WeakMap<object, Hear>()
  const channels = Object.entries({
    'undici:request:create'(message: unknown) {
      const hear = asking.getStore()
      if (hear) hearers.set((message as { request: object }).request, hear)
    },
    'undici:request:headers'(message: unknown) {
      const { request, response } = message as { request: object; response: { statusCode: number; headers: unknown } }
      if (response.statusCode >= 400)
        hearers.get(request)?.({ status: response.statusCode, headers: readHeaders(response.headers) })
    },
  })

  async function* follow(stream: AsyncIterable<StreamChunk>, hear: Hear): AsyncIterable<StreamChunk> {
    const chunks = stream[Symbol.asyncIterator]()
    const rest = { [Symbol.asyncIterator]: () => chunks }
    try {
      const first = await asking.run(hear, () => chunks.next())
      if (first.done) return
      yield first.value
      yield* rest
    } finally {
      await chunks.return?.()
    }
  }

  for (const [name, listener] of channels) subscribe(name, listener)
  const stop = root.on('llm/stream', ({ provider, sessionId = '' }, next) => {
    const hear = !NOT_FOLLOWED.includes(provider) && hearerOf(sessionId)
    return hear ? follow(next(), hear) : next()
  })
  // An effect, so that a host which is closed with an agent still watched leaves no subscriber in the process.
  const dispose = root.effect(() => () => {
    stop()
    for (const [name, listener] of channels) unsubscribe(name, listener)
    asking.disable()
  })
  return () => void dispose()
}

/** HTTP/1 gives names and values in turn, and HTTP/2 an object. A subscriber that throws would end the process. */
function readHeaders(raw: unknown): Record<string, string> {
  const flat: unknown[] = Array.isArray(raw) ? raw : Object.entries(raw ?? {}).flat()
  return Object.fromEntries(
    flat.flatMap((name, at) => (at % 2 ? [] : [[String(name).toLowerCase(), String(flat[at + 1])]])),
  )
}
