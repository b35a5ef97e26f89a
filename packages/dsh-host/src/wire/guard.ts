// Stands on both sides of the model adapters: below, where the HTTP exchange is, and above, where their chunks come out.
import type { Context } from '@deepseek-ai/cordis'
import type { GenerateOptions, StreamChunk } from '@deepseek-ai/dsh-llm'
import { sendThrough } from './fetch.ts'
import { dialectOf, HttpRequest } from './request.ts'

/** A function that stands in for a model is the user's code, and so are the requests that it makes. */
const FUNCTION_ROUTE = 'function'

/** Guards every model request of a host, for as long as that lasts. */
export function guardRequests(root: Context): void {
  root.on('llm/stream', (options, next) =>
    options.provider === FUNCTION_ROUTE ? next() : guard(root, options, next()),
  )
}

function guard(root: Context, options: GenerateOptions, stream: AsyncIterable<StreamChunk>) {
  return sendThrough(stream, (url, init, fetch) => {
    const dialect = dialectOf(url)
    if (!dialect || typeof init.body !== 'string') return undefined
    const request = new HttpRequest({ options, dialect, url, init, fetch }, init.body)
    // A listener must not run before the adapter's call has been taken.
    return Promise.resolve().then(() => root.waterfall('model/http', request, () => request.send()))
  })
}
