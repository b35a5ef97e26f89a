// pi-ai closes the arguments of a tool call that break off, so half a command would run. Here each call is read again from
// what really came. One that is not whole gets stand-in arguments, which are JSON because servers refuse a conversation
// that holds anything else, and by which it is known and denied, after a restart too.
import { CallId, type StreamChunk, type ToolCallBlock } from '@deepseek-ai/dsh-llm'
import { isPlainObject, type Json, type JsonObject } from '@rondo/workflow'
import { decodeJsonText } from './decode.ts'
import { NOT_RUN } from './notes.ts'
import { parse } from './reply.ts'

/** As much of broken arguments stays in the conversation. */
const KEPT_CHARS = 1000

/** Why a call with these arguments must not run, if they are stand-ins. */
export function whyNotRun(args: unknown): string | undefined {
  const keys = isPlainObject(args) ? Object.keys(args) : []
  return Object.entries(NOT_RUN).find(([key]) => keys.length === 1 && keys[0] === key)?.[1]
}

/** The tool calls of one answer. Their ends are held back until it is known how the answer ended. */
export class ToolCalls {
  /** By the index of the block. `deltas` is its arguments as they came. */
  readonly #calls = new Map<number, { block: ToolCallBlock; deltas: string }>()
  #lastBlock?: number

  /** Gives whether the chunk is to be passed on. */
  hear(chunk: StreamChunk): boolean {
    if (chunk.type === 'block-start') this.#lastBlock = chunk.index
    if (chunk.type === 'block-start' && chunk.blockType === 'tool-call') this.#call(chunk.index)
    if (chunk.type === 'tool-call-delta') {
      const call = this.#call(chunk.index)
      call.deltas += chunk.argumentsDelta
      call.block = { ...call.block, id: chunk.id, name: chunk.name ?? call.block.name }
    }
    if (chunk.type !== 'block-end' || chunk.block.type !== 'tool-call') return true
    this.#call(chunk.index).block = chunk.block
    return false
  }

  get count(): number {
    return this.#calls.size
  }

  /**
   * @param terms.atLimit is set if the answer has met the limit on output. A call that it ended in is not trusted even if it
   * parses, since some servers close it themselves.
   * @param terms.sent arguments that are known better than by their deltas, by the provider's id for the call.
   */
  *ends(terms: {
    atLimit: boolean
    sent: ReadonlyMap<string, string>
    schemaOf: (tool: string) => JsonObject | undefined
  }): Iterable<StreamChunk> {
    for (const [index, { block, deltas }] of this.#calls) {
      const text = (terms.sent.get(block.id.replace(/\|.*/, '')) ?? (deltas || block.arguments)).trim() || '{}'
      const given = parse(text) as Json | undefined
      // Some servers send null for a tool that takes nothing.
      const args = given === undefined ? given : decodeJsonText(given ?? {}, terms.schemaOf(block.name) ?? {})
      const isWhole = isPlainObject(args) && !(terms.atLimit && index === this.#lastBlock)
      const standIn = { [terms.atLimit ? 'cut_off' : 'invalid_json']: abridge(text) }
      const json = !isWhole ? JSON.stringify(standIn) : args === given ? text : JSON.stringify(args)
      yield { type: 'block-end', index, block: { ...block, arguments: json } }
    }
  }

  #call(index: number): { block: ToolCallBlock; deltas: string } {
    const call = this.#calls.get(index) ?? {
      block: { type: 'tool-call', id: CallId(`call-${index}`), name: 'unnamed', arguments: '' },
      deltas: '',
    }
    this.#calls.set(index, call)
    return call
  }
}

const abridge = (text: string): string =>
  (text.length > KEPT_CHARS
    ? `${text.slice(0, KEPT_CHARS / 2)} […] ${text.slice(-KEPT_CHARS / 2)}`
    : text
  ).toWellFormed()
