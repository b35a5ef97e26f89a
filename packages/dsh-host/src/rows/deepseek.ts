// dsh's DeepSeek adapter, with a user id that lasts only as long as the host. Its own is kept in the user's `~/.dsh`.
// It can also take over a conversation in which another provider's model has called tools.
import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type { Message } from '@deepseek-ai/dsh-llm'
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
      const stream = adapter.stream.bind(adapter)
      adapter.stream = options =>
        stream({ ...options, messages: options.messages.map(each => withReasoning(each, options.provider)) })
      return ctx.llm.registerAdapter(routes, adapter)
    },
  })
  deepseek.apply(ctx.extend({ llm }), config)
}

/** DeepSeek refuses an earlier tool call that comes without reasoning, and the adapter leaves an empty one out. */
function withReasoning(message: Message, provider: string): Message {
  const { source, content } = message
  const isForeign = source.kind === 'model' && source.provider !== provider
  const lacks =
    content.some(({ type }) => type === 'tool-call') && !content.some(block => block.type === 'reasoning' && block.text)
  return isForeign && lacks ? { ...message, content: [{ type: 'reasoning', text: ' ' }, ...content] } : message
}
