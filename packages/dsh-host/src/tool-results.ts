import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-tools'
import { isPlainObject } from '@rondo/workflow'
import { HOST_CALL_PREFIX } from './command.ts'
import { READ_ONLY_TOOLS } from './tool-access.ts'

/** These report on the loop or the agent's own notes, and never on the work. */
export const BOOKKEEPING = new Set([
  'structured_output',
  'get_goal',
  'create_goal',
  'update_goal',
  'todo_write',
  'job_list',
])

export interface ToolResult {
  tool: string
  /** `failed` includes a command that ran and did not exit with 0. */
  kind: 'succeeded' | 'failed' | 'bookkeeping'
  text: string
  /** Set if the tool ran in another program, so that only its end is heard of. */
  outside?: true
}

declare module '@deepseek-ai/cordis' {
  interface Events {
    /** A child of `parent` that runs outside this host has used a tool. */
    'rondo/tool-result'(parent: Agent, result: ToolResult): void
  }
}

/** Passes on to {@link watchToolResults} what a provider saw a child of `parent` do. */
export function reportToolResult(parent: Agent, result: ToolResult): void {
  ;(parent as Partial<Agent>).ctx?.root.emit('rondo/tool-result', parent, result)
}

function descends(from: Agent | undefined, ancestor: Agent): boolean {
  const parent = from?.session.header.parentSession
  return from === ancestor || (parent !== undefined && descends(ancestor.ctx.get('agents')?.get(parent), ancestor))
}

/** Counts the agents that are started below `ancestor`, until the returned function is called for the count. */
export function countDescendants(ancestor: Agent): () => number {
  let started = 0
  const stop = ancestor.ctx.root.on('agent/created', ({ agent }) => {
    if (descends(agent, ancestor)) started++
  })
  return () => {
    stop()
    return started
  }
}

/** Tells of every tool call that the model of `agent`, or of any agent below it, makes. Gives the way to stop. */
export function watchToolResults(agent: Agent, hear: (result: ToolResult) => void): () => void {
  const root = (agent as Partial<Agent>).ctx?.root
  if (!root) return () => undefined
  const stop = root.on('tools/result', (call, { isError, value, content }) => {
    if (call.callId.startsWith(HOST_CALL_PREFIX) || !descends(call.agent, agent)) return
    const failed = isError || (isPlainObject(value) && 'exitCode' in value && value.exitCode !== 0)
    hear({
      tool: call.name,
      kind: failed ? 'failed' : BOOKKEEPING.has(call.name) ? 'bookkeeping' : 'succeeded',
      text: content.map(block => (block.type === 'text' ? block.text : JSON.stringify(block))).join('\n'),
    })
  })
  const stopReported = root.on('rondo/tool-result', (parent, result) => {
    if (descends(parent, agent)) hear({ ...result, outside: true })
  })
  return () => {
    stop()
    stopReported()
  }
}

/**
 * Tells of each tool call of `agent`, or of an agent below it, that could write a file. Gives the way to stop.
 * @param begin gets the call's arguments as JSON, and is awaited before the tool runs. What it gives is called after.
 */
export function watchWritingCalls(agent: Agent, begin: (input: string) => Promise<() => void>): () => void {
  const root = (agent as Partial<Agent>).ctx?.root
  if (!root) return () => undefined
  return root.on('tools/execute', async (call, next) => {
    const isHarmless = BOOKKEEPING.has(call.name) || READ_ONLY_TOOLS.includes(call.name)
    if (isHarmless || call.callId.startsWith(HOST_CALL_PREFIX) || !descends(call.agent, agent)) return next()
    const end = await begin(JSON.stringify(call.arguments ?? {}))
    return next().finally(end)
  })
}
