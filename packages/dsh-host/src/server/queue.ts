// A server with few slots keeps the other requests waiting, and sends them nothing, not even headers.
import type { Context } from '@deepseek-ai/cordis'

declare module '@deepseek-ai/cordis' {
  interface Context {
    serverQueue: ServerQueue
  }
}

/** A request that is with the server. */
export interface Place {
  sessionId: string | undefined
  /** Whether any of its answer has come. */
  begun: boolean
}

export class ServerQueue {
  /** In the order in which they were sent. */
  readonly places = new Set<Place>()

  /** True while it has no answer, and the server has another of our requests to explain that. */
  waits(place: Place): boolean {
    return !place.begun && [...this.places].some((other, at) => other !== place && (at === 0 || other.begun))
  }
}

/** Whether a request of this session is waiting for its turn at the server of `--base-url`. */
export function isQueued(root: Context, sessionId: string): boolean {
  const queue = root.get('serverQueue')
  return queue !== undefined && [...queue.places].some(place => place.sessionId === sessionId && queue.waits(place))
}
