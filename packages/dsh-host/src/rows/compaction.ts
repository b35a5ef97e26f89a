// dsh's compaction, made safe for the server at `--base-url`, whose small model may write a summary that loses the
// task, runs on, or is empty. It relies on `summarize()`, which dsh leaves to subclasses.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { type BasicCompactionConfig, BasicCompactionEngine } from '@deepseek-ai/dsh-compaction-basic'
import type { Message } from '@deepseek-ai/dsh-llm'
import type {} from '@deepseek-ai/dsh-token-meter'
import { textOf } from '../server/prompt.ts'
import type {} from '../server/route.ts'
import { likelyTokens, shorten } from '../server/tokens.ts'

/** Shares of the window. */
const [TASK_SHARE, SUMMARY_SHARE] = [1 / 4, 1 / 8]
/** dsh refuses a summary that is not smaller than what it stands for. */
const SUMMARY_OF_ORIGINAL = 1 / 3
/** This leaves room for a tool's result and an answer, and after a compaction for several steps. */
const ON_A_SERVER = { thresholdRatio: 0.75, retainRatio: 0.08 }
const STEP_TOKENS = 80
const TASK = /^<task>\n[^]*\n<\/task>\n/m

type Compact = BasicCompactionEngine['compactIfNeeded']
type Summarize = BasicCompactionEngine['summarize']

export default class Compaction extends BasicCompactionEngine {
  constructor(ctx: Context, config: BasicCompactionConfig = {}) {
    const isFitted = ctx.get('serverRoute') !== undefined && config.retainTokens === undefined
    super(ctx, { ...(isFitted && ON_A_SERVER), ...config })
  }

  /** The latest step is always kept. If it is what fills the window, a summary of the rest would gain nothing. */
  override async compactIfNeeded(...[agent, trigger, signal]: Parameters<Compact>): ReturnType<Compact> {
    const { session } = agent
    const window = await this.ctx.get('serverRoute')?.windowOf(routeOf(agent))
    if (window) {
      const { nodes } = this.ctx.tokenMeter.measure(session)
      const latest = nodes.findLastIndex(({ seq }) => session.events[seq]?.type !== 'tool/result')
      const earlier = nodes.slice(0, latest).reduce((sum, { tokens }) => sum + tokens, 0)
      if (earlier < window.tokens * SUMMARY_SHARE) return null
    }
    return super.compactIfNeeded(agent, trigger, signal)
  }

  protected override async summarize(...[input, agent, signal]: Parameters<Summarize>): ReturnType<Summarize> {
    const { provider = '', model = '' } = routeOf(agent)
    const window = await this.ctx.get('serverRoute')?.windowOf({ provider, model })
    if (!window) return super.summarize(input, agent, signal)
    const written = await super.summarize(input, agent, signal).catch((error: unknown) => {
      if (isServersFault(error)) throw error
      return undefined
    })
    const original = likelyTokens(input.messages.map(({ content }) => textOf(content)).join('\n'))
    const most = Math.min(window.tokens * SUMMARY_SHARE, original * SUMMARY_OF_ORIGINAL)
    const summary = shorten((written ? textOf(written.summary) : digest(input.messages)).replace(TASK, ''), most)
    const task = taskAmong(input.messages, agent)
    const kept = task ? `<task>\n${shorten(task, window.tokens * TASK_SHARE)}\n</task>\n` : ''
    return { provider, model, ...written, summary: [{ type: 'text', text: kept + summary }] }
  }
}

const routeOf = ({ session, options }: Agent) => session.requestHeader()?.config ?? options

/** As against a summary that is empty, or too long, or whose own request did not fit. */
function isServersFault(error: unknown): boolean {
  const { code } = error as { code?: string }
  return code !== undefined && !['MAX_TOKENS', 'EMPTY_RESPONSE', 'CONTEXT_WINDOW_EXCEEDED'].includes(code)
}

/** What the agent was asked to do, if that is among the messages that go. A child's task is its first message. */
function taskAmong(messages: readonly Message[], { session }: Agent): string | undefined {
  const earlier = messages.flatMap(message => (isCheckpoint(message) ? (TASK.exec(textOf(message.content)) ?? []) : []))
  const asked = messages.filter(({ source }) => ['user', 'goal'].includes(source.kind))
  const tasks = [
    ...earlier.map(task => task.slice('<task>\n'.length, -'\n</task>\n'.length)),
    ...asked.map(({ content }) => textOf(content)),
  ]
  return tasks.at(session.header.origin === 'subagent' ? 0 : -1)
}

const isCheckpoint = ({ content }: Message) => textOf(content.slice(0, 1)).endsWith('<compacted-summary>')

/** What the agent has said and done, in place of a summary. */
function digest(messages: readonly Message[]): string {
  const steps = messages.flatMap(message => {
    const { role, content } = message
    if (isCheckpoint(message)) return textOf(content.slice(1, -1))
    return content.flatMap(block => {
      const label = { 'tool-call': 'You called', 'tool-result': 'It gave' }[block.type as string]
      const who = label ?? (role === 'assistant' && block.type === 'text' ? 'You said' : undefined)
      return who ? `${who}: ${shorten(textOf([block]), STEP_TOKENS)}` : []
    })
  })
  return steps.join('\n')
}
