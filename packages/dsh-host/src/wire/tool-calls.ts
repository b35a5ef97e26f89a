// pi-ai closes the arguments of a tool call that break off, so half a command would run. Here each call is read again from
// what really came. One that is not whole gets stand-in arguments, which are JSON because servers refuse a conversation
// that holds anything else, and by which it is known and denied, after a restart too.
import { CallId, type StreamChunk, type ToolCallBlock } from '@deepseek-ai/dsh-llm'
import { isPlainObject, type Json, type JsonObject, oneLine } from '@rondo/workflow'
import { decodeJsonText } from './decode.ts'
import { NOT_RUN } from './notes.ts'
import { parse } from './reply.ts'
import { wellFormed } from './request.ts'

/** As much of broken arguments stays in the conversation. */
const KEPT_CHARS = 1000
const CAPTION_CHARS = 60

/** Why a call with these arguments must not run, if they are stand-ins. */
export function whyNotRun(args: unknown): string | undefined {
  const keys = isPlainObject(args) ? Object.keys(args) : []
  return Object.entries(NOT_RUN).find(([key]) => keys.length === 1 && keys[0] === key)?.[1]
}

/** The tool calls of one answer. Their ends are held back until it is known how the answer ended. */
export class ToolCalls {
  /** By the index of the block. `deltas` is its arguments as they came. */
  readonly #calls = new Map<number, { block: ToolCallBlock; deltas: string }>()
  /** The indexes of those that have ended, in that order. */
  readonly #ended: number[] = [];

  /** Gives what of the chunk is to be passed on now. */
  *hear(chunk: StreamChunk): Iterable<StreamChunk> {
    if (chunk.type === 'tool-call-delta') {
      const [call, argumentsDelta] = [this.#call(chunk.index), asText(chunk.argumentsDelta)]
      call.deltas += argumentsDelta
      call.block = { ...call.block, id: chunk.id, name: chunk.name ?? call.block.name }
      yield { ...chunk, argumentsDelta }
    } else if (chunk.type === 'block-end' && chunk.block.type === 'tool-call') {
      this.#call(chunk.index).block = chunk.block
      this.#ended.push(chunk.index)
    } else {
      if (chunk.type === 'block-start' && chunk.blockType === 'tool-call') this.#call(chunk.index)
      yield chunk
    }
  }

  get count(): number {
    return this.#calls.size
  }

  /**
   * @param terms.atLimit is set if the answer has met the limit on output. Its last call is then not trusted even if it
   * parses, since some servers close it themselves.
   * @param terms.sent arguments that are known better than by their deltas, in the order in which the calls ended.
   * Ids will not do, since a gateway may repeat them or leave them out.
   */
  *ends(terms: {
    atLimit: boolean
    sent: readonly unknown[]
    schemaOf: (tool: string) => JsonObject | undefined
  }): Iterable<StreamChunk> {
    const last = [...this.#calls.keys()].at(-1)
    for (const [index, { block, deltas }] of this.#calls) {
      const sent = terms.sent[this.#ended.indexOf(index)]
      // The block has the adapter's reading of them, which is right only where they came as an object.
      const text = (sent === undefined ? deltas || block.arguments : asText(sent) || deltas).trim() || '{}'
      const given = parse(text) as Json | undefined
      // Some servers send null for a tool that takes nothing.
      const schema = terms.schemaOf(block.name) ?? {}
      const args = given === undefined ? given : withCaption(block.name, decodeJsonText(given ?? {}, schema), schema)
      const isWhole = isPlainObject(args) && !(terms.atLimit && index === last)
      const standIn = { [terms.atLimit ? 'cut_off' : 'invalid_json']: abridge(text) }
      // A server that reads the arguments of earlier calls would meet half a character in every later request.
      const isAsSent = isWhole && args === given && !/\\ud/i.test(text)
      const json = isAsSent ? text : wellFormed(JSON.stringify(isWhole ? args : standIn))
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

/** dsh refuses a command that has no caption. A small model leaves it out, and then sends the same call again. */
function withCaption(tool: string, args: Json, { required }: JsonObject): Json {
  const isDue = tool === 'bash' && Array.isArray(required) && required.includes('description')
  if (!isDue || !isPlainObject(args) || args.description || typeof args.command !== 'string') return args
  return { ...args, description: oneLine(args.command, CAPTION_CHARS) }
}

/** Some servers send the object where its JSON belongs, and the adapters pass that on. */
const asText = (args: unknown): string => (typeof args === 'string' ? args : JSON.stringify(args))

const abridge = (text: string): string =>
  text.length > KEPT_CHARS ? `${text.slice(0, KEPT_CHARS / 2)} […] ${text.slice(-KEPT_CHARS / 2)}` : text
