import { randomUUID } from 'node:crypto'
import type { SessionUpdate, ToolCallUpdate, Usage as ReportedUsage } from '@agentclientprotocol/sdk/unstable'
import type { ChildLink } from '@rondo/children'
import type { ToolExchange } from '@rondo/dsh-host/steps'
import type { ToolResult } from '@rondo/dsh-host/tool-results'
import { oneLine, type Usage } from '@rondo/workflow'
import { z } from 'zod'

const TAIL_CHARS = 16_384
/** Codex sends a command's output in this way alone. */
const Streamed = z.object({ terminal_output_delta: z.object({ data: z.string() }) })
/** Codex ends a turn that failed like any other, with the error as its last message. Only this tells them apart. */
const ThreadStatus = z.object({ codex: z.object({ threadStatus: z.object({ type: z.string() }) }) })
/** Gemini begins a message again in this way, after a stream broke off. */
const Restarted = z.object({ reset: z.literal(true) })

export type Observer = Pick<ChildLink, 'active' | 'used' | 'notice' | 'spend'>

const ignore = (): void => undefined
export const UNOBSERVED: Observer = { active: ignore, used: ignore, notice: ignore, spend: ignore }

/** Is told when a tool call begins. What it gives is called when the call or its turn ends, with what a command printed. */
export type Attend = (call: ToolCallUpdate) => (call: ToolCallUpdate, output: string) => void

/** What an agent has said and done since it was last prompted. */
export class Turn {
  /** The last message since the last tool call that was not blank. Those before it are remarks. */
  text = ''
  /** Set if `text` is an error, and no answer. */
  failed = false
  /** The session's cost so far, if the agent has told it in this turn. */
  costUsd?: number
  #message?: { id: unknown; text: string }
  /** The calls that have begun and not ended, with what each has printed. */
  readonly #running = new Map<string, { call: ToolCallUpdate; printed: string; ended?: ReturnType<Attend> }>()
  readonly #observer: Observer
  readonly #attend?: Attend
  readonly #called?: (call: ToolExchange) => void

  /** @param called gets each tool call that has ended. */
  constructor(observer: Observer, attend?: Attend, called?: (call: ToolExchange) => void) {
    this.#called = called
    this.#attend = attend
    this.#observer = observer
  }

  /** The tool that was called last, while any is running. */
  get tool(): string | undefined {
    const call = [...this.#running.values()].at(-1)?.call
    return call && nameOf(call)
  }

  /** All that is known of a call. An update, like a request for permission, need hold only what has changed. */
  complete(update: ToolCallUpdate): ToolCallUpdate {
    const known = this.#running.get(update.toolCallId)?.call
    const given = Object.fromEntries(
      Object.entries(update).filter(([, value]) => value !== null && value !== undefined),
    )
    // opencode asks to leave the workspace as `other`, whichever tool wants to.
    const kind = update.kind === 'other' ? known?.kind : undefined
    return { toolCallId: update.toolCallId, ...known, ...given, ...(kind && { kind }) }
  }

  hear(update: SessionUpdate): void {
    switch (update.sessionUpdate) {
      case 'agent_message_chunk':
        if (Restarted.safeParse(update._meta).success) this.#message = undefined
        if (update.content.type === 'text') this.#say(update.content.text, update.messageId)
        break
      case 'tool_call':
        this.#message = undefined
        this.text = ''
        this.#track(update)
        break
      case 'tool_call_update':
        if (this.#running.has(update.toolCallId) || update.status === 'in_progress') this.#track(update)
        break
      case 'session_info_update':
        this.failed ||= ThreadStatus.safeParse(update._meta).data?.codex.threadStatus.type === 'systemError'
        break
      case 'usage_update':
        if (update.cost?.currency === 'USD') this.costUsd = update.cost.amount
        break
      case 'notice':
        if (update.severity !== 'info')
          this.#observer.notice(oneLine(`${update.title} ${update.description ?? ''}`, 300))
        break
      default:
    }
    this.#observer.active({ tool: this.tool })
  }

  /** The agent is waiting to hear whether it may make a call, so whatever it says next is a new message. */
  interrupt(): void {
    this.#message = undefined
  }

  /** Ends the calls whose end the agent has not told. */
  end(): void {
    for (const running of this.#running.values()) {
      running.ended?.(running.call, running.printed)
      running.ended = undefined
    }
  }

  #say(text: string, id: unknown): void {
    const message = this.#message && this.#message.id === id ? this.#message : { id, text: '' }
    message.text += text
    this.#message = message
    if (/\S/.test(message.text)) this.text = message.text
  }

  #track(update: ToolCallUpdate): void {
    const call = this.complete(update)
    const { ended, printed: before } = this.#running.get(call.toolCallId) ?? {
      ended: this.#attend?.(call),
      printed: '',
    }
    const more = Streamed.safeParse(update._meta).data?.terminal_output_delta.data ?? ''
    const printed = (before + more).slice(-TAIL_CHARS)
    this.#running.set(call.toolCallId, { call, printed, ended })
    if (call.status !== 'completed' && call.status !== 'failed') return
    this.#running.delete(call.toolCallId)
    const result = resultOf(call)
    ended?.(call, printed || (call.kind === 'execute' ? result.text.slice(-TAIL_CHARS) : ''))
    this.#observer.used(result)
    const input = JSON.stringify(call.rawInput ?? call.title ?? '')
    this.#called?.({ tool: result.tool, input, output: printed || result.text })
  }
}

const nameOf = ({ name, kind }: ToolCallUpdate) => oneLine(name ?? kind ?? 'tool', 60)

function resultOf(call: ToolCallUpdate): ToolResult {
  const { content, rawOutput, status } = call
  const shown = content?.flatMap(part =>
    part.type === 'content' && part.content.type === 'text' ? part.content.text : [],
  )
  // What an agent does not show may have been news to it, and must not look like a repeat.
  const text =
    shown?.join('\n') || (rawOutput === undefined ? `not shown (${randomUUID()})` : JSON.stringify(rawOutput))
  return { tool: nameOf(call), kind: status === 'failed' ? 'failed' : 'succeeded', text }
}

/** Agents differ on whether input includes what was cached, and output what was thought. Their total settles it. */
export function readUsage(reported: ReportedUsage, { totalOmitsThought = false } = {}): Usage {
  const tokens = (n: unknown) => Math.max(0, Number(n) || 0)
  const [input, output] = [tokens(reported.inputTokens), tokens(reported.outputTokens)]
  const [read, written] = [tokens(reported.cachedReadTokens), tokens(reported.cachedWriteTokens)]
  const counted = input + output + read + written
  const rest = (tokens(reported.totalTokens) || counted) - counted
  const thought = totalOmitsThought ? tokens(reported.thoughtTokens) : 0
  return {
    inputTokens: tokens(input + Math.min(0, rest)),
    outputTokens: output + thought + Math.max(0, rest),
    cacheReadTokens: read,
    cacheWriteTokens: written,
  }
}
