// dsh's DeepSeek adapter, with a user id that lasts only as long as the host. Its own is kept in the user's `~/.dsh`.
import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import * as deepseek from '@deepseek-ai/dsh-llm-deepseek'
import { need } from '../needs.ts'
import { overlay } from '../overlay.ts'

export { Config, inject, name } from '@deepseek-ai/dsh-llm-deepseek'

export function apply(ctx: Context, config: deepseek.Config): void {
  const id = randomUUID()
  const llm = overlay(ctx.llm, {
    registerAdapter(routes, adapter) {
      const { config: hooks } = adapter as { config?: { resolveUserId?: () => string } }
      need(hooks?.resolveUserId, "the DeepSeek adapter's resolveUserId()")
      hooks.resolveUserId = () => id
      return ctx.llm.registerAdapter(routes, adapter)
    },
  })
  deepseek.apply(ctx.extend({ llm }), config)
}
