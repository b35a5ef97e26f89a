// dsh's adapter over pi-ai, which also serves ids that its catalog lacks, and fits requests to the server at
// `--base-url`. It relies on the adapter looking up every model through its private `modelOf()`.
import type { Context } from '@deepseek-ai/cordis'
import type { LlmAdapter } from '@deepseek-ai/dsh-llm'
import * as pi from '@deepseek-ai/dsh-llm-pi-ai'
import type { JsonObject } from '@rondo/workflow'
import { settingsModelFor } from '../family.ts'
import { need } from '../needs.ts'
import { overlay } from '../overlay.ts'
import { answerTokensFor, type ServerRoute } from '../server/route.ts'
import type { HttpRequest } from '../wire/request.ts'

export { Config, inject, name } from '@deepseek-ai/dsh-llm-pi-ai'

/** pi-ai keeps back 4,096 tokens of a window, which leaves a small one no answer. It is told of none that could matter. */
const UNBOUNDED = 2 ** 30

interface Model {
  id: string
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
  ctx.on('model/http', (request, next) => {
    if (request.dialect === 'gemini') thinkByLevel(request)
    return next()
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
    // It keeps its kin's name, by which pi-ai tells how a model on Bedrock reasons.
    return { ...model, id, ...(isOnServer && { contextWindow: UNBOUNDED }) }
  }
}

/** pi-ai knows by its id that Gemini 3 takes a level, and would leave the effort of a later one to the model. */
function thinkByLevel(request: HttpRequest): void {
  const { model, reasoningEffort: level = 'off' } = request.options
  if (level === 'off' || !(Number(/^gemini-(\d+)/.exec(model)?.[1]) > 3)) return
  const thinkingConfig = { includeThoughts: true, thinkingLevel: level.toUpperCase() }
  request.body.generationConfig = { ...(request.body.generationConfig as JsonObject), thinkingConfig }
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
