import type { Context } from '@deepseek-ai/cordis'
import type { GenerateOptions } from '@deepseek-ai/dsh-llm'
import type { JsonObject } from '@rondo/workflow'

declare module '@deepseek-ai/cordis' {
  interface Events {
    /** Each HTTP request of one of this host's adapters. A listener may change it, and then calls `next` once. */
    'model/http'(request: HttpRequest, next: () => Promise<Response>): Promise<Response>
  }
}

/** The wire formats, each by how its address ends. */
const DIALECTS = {
  chat: /\/chat\/completions(\?|$)/,
  responses: /\/responses(\?|$)/,
  anthropic: /\/messages(\?|$)/,
  gemini: /:streamGenerateContent(\?|$)/,
}

export type Dialect = keyof typeof DIALECTS

export const dialectOf = (url: string): Dialect | undefined =>
  (Object.keys(DIALECTS) as Dialect[]).find(name => DIALECTS[name].test(url))

/** What an adapter is about to send to its provider. */
export class HttpRequest {
  /** What the adapter was asked for: the provider's route, the model, the session and so on. */
  readonly options: GenerateOptions
  readonly dialect: Dialect
  url: string
  /** Its headers and signal. Set `dispatcher` here for a proxy, CAs or timeouts. */
  init: RequestInit
  /** What sends it. By default the process's `fetch`. */
  fetch: typeof fetch
  readonly #text: string
  #body?: JsonObject

  constructor(call: Pick<HttpRequest, 'options' | 'dialect' | 'url' | 'init' | 'fetch'>, text: string) {
    this.options = call.options
    this.dialect = call.dialect
    this.url = call.url
    this.init = call.init
    this.fetch = call.fetch
    this.#text = text
  }

  /** Change it in place. It is parsed at the first look, which a long conversation makes costly. */
  get body(): JsonObject {
    return (this.#body ??= JSON.parse(this.#text) as JsonObject)
  }

  send(): Promise<Response> {
    const { fetch, url, init } = this
    return fetch(url, { ...init, body: wellFormed(this.#body ? JSON.stringify(this.#body) : this.#text) })
  }
}

/** Mends characters that were cut in half, which providers refuse. `JSON.stringify` escapes those halves and no others. */
export const wellFormed = (json: string): string =>
  json.includes('\\ud')
    ? json.replace(/\\(?:\\|ud[89a-f]..)/g, escape => (escape === '\\\\' ? escape : '\ufffd'))
    : json

/** Lays what `initFor` gives over the options of each of this host's requests. */
export function addToRequests(ctx: Context, initFor: (request: HttpRequest) => Promise<object | undefined>): void {
  ctx.on('model/http', async (request, next) => {
    request.init = { ...request.init, ...(await initFor(request)) }
    return next()
  })
}
