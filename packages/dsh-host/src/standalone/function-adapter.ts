// Serves a host's model requests from a function in this process.
import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import {
  CallId,
  type ContentBlock,
  type GenerateOptions,
  LlmAdapter,
  type LlmResolvedModelInfo,
  type StreamChunk,
} from '@deepseek-ai/dsh-llm'
import type {} from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-subagent'
import type { JsonObject } from '@rondo/workflow'
import { ANSWER_TOOL } from '../answers.ts'
import { textOf } from './activity.ts'

const CHARS_PER_TOKEN = 4
/** So large that no conversation is compacted. */
const CONTEXT_WINDOW = 2 ** 30
/** The sources of the messages that set an agent a task. */
const TASKS = ['user', 'goal']

/** A tool call that the agent has made, with what came back. */
export interface ToolResult {
  tool: string
  input: JsonObject
  output: string
  isError: boolean
}

/** What an agent asks of its model. */
export interface ModelRequest {
  /** The agent's task: the prompt of `agent()`, or that of a loop's current round. */
  prompt: string
  /** The agent's label, as a run's progress shows it. The agent of a goal has none. */
  label?: string
  /** Present if the answer must be an object. It is the schema as a model sees it, without such rules as `minimum`. */
  schema?: JsonObject
  /** The agent's tool calls since `prompt`, oldest first. An object that did not fit the schema is a failed one. */
  toolResults: ToolResult[]
  /** What Rondo has told the agent since `prompt`, such as that its check failed. */
  feedback: string[]
  /** The names of the tools that it may call. */
  tools: string[]
  /** The system prompt. */
  system: string
  /** The model that the script asked for by id, or else `function`. */
  model: string
  /** Aborts if the agent is stopped. The answer is not waited for then. */
  signal: AbortSignal
}

export type ModelReply =
  { text: string } | { tool: string; input: unknown } | { failure: { code: string; message: string } }

/** Has `reply`, which must not reject, answer every request to the provider `route`. */
export function serveFromFunction(
  ctx: Context,
  route: string,
  reply: (request: ModelRequest) => Promise<ModelReply>,
): void {
  class FunctionAdapter extends LlmAdapter {
    override resolveModel(provider: string, id: string): Promise<LlmResolvedModelInfo> {
      return Promise.resolve({ provider, id, name: id, context: { contextWindow: CONTEXT_WINDOW } })
    }

    async *stream(options: GenerateOptions): AsyncIterable<StreamChunk> {
      const given = await reply(readRequest(ctx, options))
      if ('failure' in given) {
        yield { type: 'finish', reason: { kind: options.signal?.aborted ? 'aborted' : 'error', ...given } }
        return
      }
      const block: ContentBlock =
        'text' in given
          ? { type: 'text', text: given.text }
          : { type: 'tool-call', id: CallId(randomUUID()), name: given.tool, arguments: JSON.stringify(given.input) }
      yield { type: 'block-start', index: 0, blockType: block.type }
      if ('text' in given) yield { type: 'text-delta', index: 0, text: given.text }
      yield { type: 'block-end', index: 0, block }
      const sent = [options.system, options.tools, options.messages.map(({ content }) => content)]
      yield { type: 'usage', usage: { inputTokens: tokensIn(sent), outputTokens: tokensIn(given) } }
      yield { type: 'finish', reason: { kind: 'text' in given ? 'stop' : 'tool-calls' } }
    }
  }
  ctx.llm.registerAdapter([route], new FunctionAdapter())
}

const tokensIn = (value: unknown) => Math.ceil(JSON.stringify(value).length / CHARS_PER_TOKEN)

function readRequest(ctx: Context, options: GenerateOptions): ModelRequest {
  const { messages, tools = [], system = '', model, sessionId, signal = new AbortController().signal } = options
  const [task, ...since] = messages.slice(
    Math.max(
      0,
      messages.findLastIndex(({ source }) => TASKS.includes(source.kind)),
    ),
  )
  const blocks = since.flatMap(({ content }) => content)
  const results = new Map(blocks.flatMap(block => (block.type === 'tool-result' ? [[block.toolCallId, block]] : [])))
  const events = sessionId && ctx.sessions.get(sessionId)?.events
  return {
    prompt: textOf(task?.content ?? []),
    label: events?.find(event => event.type === 'subagent/descriptor')?.data.label,
    schema: tools.find(({ name }) => name === ANSWER_TOOL)?.parameters as JsonObject | undefined,
    toolResults: blocks
      .filter(block => block.type === 'tool-call')
      .map(({ id, name, arguments: json }) => ({
        tool: name,
        input: JSON.parse(json) as JsonObject,
        output: textOf(results.get(id)?.content ?? []),
        isError: results.get(id)?.isError ?? false,
      })),
    feedback: since
      .filter(({ source }) => source.kind === 'plugin' && source.plugin === 'rondo')
      .map(({ content }) => textOf(content)),
    tools: tools.map(({ name }) => name).filter(name => name !== ANSWER_TOOL),
    system,
    model,
    signal,
  }
}
