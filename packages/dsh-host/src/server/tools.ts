// What an agent's tools may take of a small window: their descriptions, and each result.
import type { Context } from '@deepseek-ai/cordis'
import type { ToolSchema } from '@deepseek-ai/dsh-llm'
import type { PromptAssembly } from '@deepseek-ai/dsh-system-prompt'
import type {} from '@deepseek-ai/dsh-tools'
import { z } from 'zod'
import { HOST_CALL_PREFIX } from '../command.ts'
import { textOf } from './prompt.ts'
import { likelyTokens, shorten } from './tokens.ts'

/** Shares of the window. */
const [PROMPT_SHARE, RESULT_SHARE] = [0.4, 1 / 6]
/** A line of `read` also has its number. */
const TOKENS_PER_LINE = 6

/** What an agent can work without, in the order in which it is taken away. */
const DISPENSABLE = [
  { section: 'tool:workflow', tools: ['workflow'] },
  { section: 'tool:ralph', tools: ['ralph'] },
  { section: 'tool:jobs', tools: ['job_kill', 'job_list', 'job_output'] },
]

const Read = z.looseObject({ lines: z.array(z.object({ number: z.number(), text: z.string() })) })

interface Route {
  windowOf(of: { provider?: string; model?: string }): Promise<{ tokens: number } | undefined>
  server: { remedy: string; warn(text: string): void }
}

export function fitTools(ctx: Context, route: Route): void {
  let told = false
  ctx.on(
    'system-prompt/assemble',
    async (_assembly, { agent }, next) => {
      const whole = await next()
      const window = agent && (await route.windowOf(agent.options))
      if (!window) return whole
      const fitted = fitAssembly(whole, window.tokens * PROMPT_SHARE)
      const lacks = ({ tools }: PromptAssembly) => !tools.some(({ name }) => name === 'workflow')
      if (!told && lacks(fitted) && !lacks(whole)) {
        told = true
        route.server.warn(
          `A context window of ${window.tokens.toLocaleString('en-US')} tokens has no room for the workflow tool, so ` +
            `the agent goes without it. ${route.server.remedy}`,
        )
      }
      return fitted
    },
    { prepend: true },
  )

  ctx.on('tools/post-execute', async ({ agent, name, callId }, result, next) => {
    const decision = await next()
    if (!agent || callId.startsWith(HOST_CALL_PREFIX) || decision.kind !== 'accept' || 'value' in decision)
      return decision
    const window = await route.windowOf(agent.session.requestHeader()?.config ?? agent.options)
    const content = decision.content ?? result.content
    if (!window || content.some(({ type }) => type !== 'text')) return decision
    const [whole, most] = [textOf(content), window.tokens * RESULT_SHARE]
    const text = shorten(whole, most, ' Ask for less at a time.')
    if (text === whole) return decision
    // Given fewer lines, `read` itself says where to go on.
    const read = name === 'read' && !decision.content ? Read.safeParse(result.value).data : undefined
    const lines = read && firstLines(read.lines, most)
    const { additionalContexts } = decision
    return lines?.length
      ? { kind: 'accept', additionalContexts, value: { ...read, lines } }
      : { kind: 'accept', additionalContexts, content: [{ type: 'text', text }] }
  })
}

function firstLines<T extends { text: string }>(lines: T[], most: number): T[] {
  let used = 0
  return lines.filter(({ text }) => (used += likelyTokens(text) + TOKENS_PER_LINE) <= most)
}

function fitAssembly(whole: PromptAssembly, most: number): PromptAssembly {
  let assembly = whole
  for (const { section, tools } of DISPENSABLE) {
    const text = JSON.stringify(assembly.tools) + assembly.sections.map(({ text }) => text).join('\n')
    if (likelyTokens(text) <= most) break
    const kept = assembly.tools.filter(({ name }) => !tools.includes(name))
    assembly = {
      ...assembly,
      sections: assembly.sections.filter(({ name }) => name !== section),
      tools: tools.includes('job_output') ? kept.map(inForeground) : kept,
    }
  }
  return assembly
}

function inForeground(tool: ToolSchema): ToolSchema {
  if (tool.name !== 'bash') return tool
  const kept = Object.entries(tool.parameters.properties ?? {}).filter(([name]) => name !== 'run_in_background')
  return { ...tool, parameters: { ...tool.parameters, properties: Object.fromEntries(kept) } }
}
