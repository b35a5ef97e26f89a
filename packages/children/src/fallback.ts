// The plugin that names a host's fallback models, and says how long a run with no deadline waits for a quota.
import type { Context } from '@deepseek-ai/cordis'
import Schema from '@deepseek-ai/schemastery'
import { DEFAULT_WAIT_POLICY } from './availability.ts'

export const name = 'fallback'

export interface Config {
  models: string[]
  quotaWaitMs: number
}

export const Config: Schema<Partial<Config>, Config> = Schema.object({
  models: Schema.array(Schema.string().pattern(/^[^/]+\/.+$/))
    .default([])
    .description("The models to use, in order, while an agent's own is out of quota or down. Each is `route/id`."),
  quotaWaitMs: Schema.natural()
    .default(DEFAULT_WAIT_POLICY.quotaWaitMs)
    .description('How long a run with no deadline waits for a quota to reset. A later reset stops it at once.'),
})

export function apply(ctx: Context, { models, quotaWaitMs }: Config): void {
  const fallbacks = models.map(each => {
    const [provider = '', ...id] = each.split('/')
    return { provider, model: id.join('/') }
  })
  ctx.provide('waitPolicy', { fallbacks, quotaWaitMs })
}
