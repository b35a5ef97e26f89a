// dsh's adapter over pi-ai, which also serves ids that its catalog lacks, and fits requests to the server at
// `--base-url`. It relies on the adapter looking up every model through its private `modelOf()`.
import type { Context } from '@deepseek-ai/cordis'
import type { LlmAdapter } from '@deepseek-ai/dsh-llm'
import * as pi from '@deepseek-ai/dsh-llm-pi-ai'
import { settingsModelFor } from '../family.ts'
import { need } from '../needs.ts'
import { overlay } from '../overlay.ts'
import { answerTokensFor, type ServerRoute } from '../server/route.ts'

export { Config, inject, name } from '@deepseek-ai/dsh-llm-pi-ai'

/** pi-ai keeps back 4,096 tokens of a window, which leaves a small one no answer. It is told of none that could matter. */
const UNBOUNDED = 2 ** 30

interface Model {
  id: string
  name: string
  contextWindow: number
}

interface Lookup {
  modelOf: (snapshot: { models: { getModels(provider: string): Model[] } }, provider: string, id: string) => Model
}

export function apply(ctx: Context, config: pi.Config): void {
  const server = ctx.get('serverRoute')
  const llm = overlay(ctx.llm, {
    registerAdapter(routes, adapter) {
      serveUnlisted(adapter, server?.server.route)
      if (server) fitToServer(adapter, server)
      return ctx.llm.registerAdapter(routes, adapter)
    },
  })
  pi.apply(ctx.extend({ llm }), config)
}

function serveUnlisted(adapter: LlmAdapter, serverRoute?: string): void {
  const lookup = adapter as Partial<Lookup>
  const modelOf = lookup.modelOf?.bind(adapter)
  need(modelOf, "the pi-ai adapter's modelOf()")
  lookup.modelOf = (snapshot, provider, id) => {
    const listed = snapshot.models.getModels(provider).map(model => model.id)
    const isOnServer = provider === serverRoute
    const like = settingsModelFor(id, listed) ?? (isOnServer ? listed[0] : undefined) ?? id
    const model = modelOf(snapshot, provider, like)
    return { ...model, ...(like !== id && { id, name: id }), ...(isOnServer && { contextWindow: UNBOUNDED }) }
  }
}

function fitToServer(adapter: LlmAdapter, route: ServerRoute): void {
  const [resolveModel, stream] = [adapter.resolveModel.bind(adapter), adapter.stream.bind(adapter)]
  adapter.resolveModel = async (provider, model, signal) => {
    const [info, window] = [await resolveModel(provider, model, signal), await route.windowOf({ provider, model })]
    if (!window) return info
    return { ...info, context: { contextWindow: window.tokens }, defaultMaxTokens: answerTokensFor(window) }
  }
  adapter.stream = options =>
    options.provider === route.server.route ? route.stream(options, stream) : stream(options)
}
