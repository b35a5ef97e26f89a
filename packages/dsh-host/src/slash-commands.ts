import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { CommandDefinition, CommandInvocation, CommandResult } from '@deepseek-ai/dsh-commands'
import { CallId } from '@deepseek-ai/dsh-llm'
import type {} from '@deepseek-ai/dsh-system-prompt'
import type {} from '@deepseek-ai/dsh-tools'
import { describeThrown, type JsonObject } from '@rondo/workflow'
import { hostNotice } from './between-turns.ts'
import { HOST_CALL_PREFIX } from './command.ts'

/** Front ends answer these themselves, without registering them. */
const RESERVED = ['help', 'exit']
/** After dsh's own notes on the sandbox and approvals. */
const ORDER = 200

export interface SlashCommand {
  name: string
  description: string
  /** What may follow the name. */
  hint: string
  /** The person is shown the text, or what this throws as an error. */
  run(input: string, call: { agent: Agent; signal: AbortSignal }): CommandResult | Promise<CommandResult>
}

/** Gives every session the command for as long as `ctx` lives, in a host that has commands. */
export function addCommand(ctx: Context, command: SlashCommand): void {
  ctx.inject(['commands'], ({ commands }) => void commands.register(define(command)))
}

/**
 * Comes before another plugin's command, in each session that a person talks to, for as long as `ctx` lives.
 * @param run gets what followed the name, and a way to give the command that or other input.
 */
export function wrapCommand(
  ctx: Context,
  name: string,
  run: (input: string, agent: Agent, proceed: (input: string) => Promise<CommandResult>) => Promise<CommandResult>,
): void {
  const removers = new Map<Agent, () => void>()

  function wrap(agent: Agent): void {
    const commands = agent.ctx.get('commands')
    const inner = !removers.has(agent) && agent.session.header.origin !== 'subagent' && commands?.find(agent, name)
    if (!commands || !inner) return
    const handler = (call: CommandInvocation) =>
      run(call.rawInput, call.agent, async rawInput => inner.handler({ ...call, rawInput })).catch(asResult)
    removers.set(agent, commands.register({ ...inner, handler }))
  }

  ctx.on('agent/created', ({ agent }) => wrap(agent))
  ctx.on('agent/disposed', ({ agent }) => void removers.delete(agent))
  ctx.effect(() => () => removers.forEach(remove => remove()))
  ctx.get('agents')?.list().forEach(wrap)
}

const asResult = (error: unknown): CommandResult => ({ kind: 'error', text: describeThrown(error) })

function define(command: SlashCommand): CommandDefinition {
  const { name, description, hint } = command
  async function handler({ rawInput, agent, signal }: CommandInvocation): Promise<CommandResult> {
    try {
      return await command.run(rawInput.trim(), { agent, signal })
    } catch (error) {
      return asResult(error)
    }
  }
  return { name, description, input: { hint }, handler }
}

/** Ready-made uses of a tool, for one session. */
export interface Shortcuts {
  /** What the model is told of them. */
  note: string
  commands: { name: string; description: string; hint: string; arguments: (input: string) => JsonObject }[]
}

/**
 * Gives each session that a person talks to, and that has the tool, its own slash commands, for as long as `ctx` lives.
 * A command whose name is taken is `/<tool>-<name>`. The note is sent after the conversation so far and only when it
 * changes, so it leaves a provider's prompt cache whole. `ctx` must inject `tools` and `systemPrompt`.
 * @param read is asked when a session begins, and before and after each turn.
 */
export function offerShortcuts(ctx: Context, tool: string, read: (agent: Agent) => Shortcuts | undefined): void {
  const offered = new Map<Agent, { note: string; key: string; removers: (() => void)[] }>()

  function withdraw(agent: Agent): void {
    for (const remove of offered.get(agent)?.removers ?? []) remove()
    offered.delete(agent)
  }

  function refresh(agent: Agent): void {
    if (agent.session.header.origin === 'subagent') return
    const shortcuts = ctx.tools.get(tool, agent) && read(agent)
    const key = JSON.stringify(shortcuts)
    if (key === offered.get(agent)?.key) return
    withdraw(agent)
    if (!shortcuts) return
    const removers = shortcuts.commands.flatMap(command => register(agent, tool, command) ?? [])
    offered.set(agent, { note: shortcuts.note, key, removers })
  }

  // dsh reads a note as a template, and has no way to escape its braces.
  const text = ({ agent }: { agent?: Agent }) => (agent && offered.get(agent)?.note.replace(/\{(?=\{)/g, '{ ')) ?? ''
  ctx.systemPrompt.context({ name: `tool:${tool}`, order: ORDER, text })
  ctx.on('agent/created', ({ agent }) => refresh(agent))
  ctx.on('agent/status', ({ agent }) => refresh(agent))
  ctx.on('agent/disposed', ({ agent }) => withdraw(agent))
  ctx.effect(() => () => [...offered.keys()].forEach(withdraw))
  ctx.get('agents')?.list().forEach(refresh)
}

function register(agent: Agent, tool: string, command: Shortcuts['commands'][number]): (() => void) | undefined {
  const commands = agent.ctx.get('commands')
  const name = [command.name, `${tool}-${command.name}`]
    .map(wanted => wanted.toLowerCase().replace(/[^a-z\d_-]+/g, '-'))
    .find(slug => /^[a-z](.*[a-z\d])?$/.test(slug) && !RESERVED.includes(slug) && !commands?.find(agent, slug))
  if (!name) return undefined

  const run: SlashCommand['run'] = async (input, { signal }) => {
    const call = { callId: CallId(HOST_CALL_PREFIX + randomUUID()), name: tool, arguments: command.arguments(input) }
    const result = await agent.ctx.get('tools')?.execute({ ...call, agent, signal })
    const text = result?.content.map(block => (block.type === 'text' ? block.text : '')).join('') ?? ''
    // dsh shows a command's result only to the person, whose next message is likely to be about it.
    agent.inject(hostNotice(`The user ran /${`${name} ${input}`.trim()}\n${text}`))
    return { kind: result?.isError === false ? 'success' : 'error', text }
  }
  return commands?.register(define({ ...command, name, run }))
}
