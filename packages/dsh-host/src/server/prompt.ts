// The size of a request to a server, and what is done to one that is too large. All of it is pure.
import type { ContentBlock, GenerateOptions, Message } from '@deepseek-ai/dsh-llm'
import { fewestTokens, likelyTokens, shorten } from './tokens.ts'

/** What a chat template puts around each message. */
const TOKENS_PER_MESSAGE = 6
/** Half of the smallest window in use. A server that cuts inside a message keeps that much. */
const LEAST_CUT_PROMPT = 1024
const USUAL_WINDOW = 4096
/** A template may end a prompt with a few tokens that the next one lacks. */
const TEMPLATE_SLACK = 16
const LEAST_RESULT_TOKENS = 48
/** A prompt is seldom more than this many times its fewest tokens. */
const UNDERCOUNT = 1.5

type Request = Pick<GenerateOptions, 'system' | 'tools' | 'messages'>

export interface Prompt {
  tools: string
  /** The system prompt, and then each message. */
  parts: string[]
  /** What of `parts` is reasoning, which a template may leave out. */
  reasoning: string
}

/** A prompt that the server has counted. */
export interface Counted extends Prompt {
  tokens: number
}

export interface Size {
  likely: number
  fewest: number
}

export function textOf(blocks: readonly ContentBlock[]): string {
  const texts = blocks.map(block => {
    if (block.type === 'tool-result') return textOf(block.content)
    return block.type === 'tool-call' ? `${block.name} ${block.arguments}` : 'text' in block ? block.text : ''
  })
  return texts.join('\n')
}

export const promptOf = ({ system = '', tools = [], messages }: Request): Prompt => ({
  tools: tools.length > 0 ? JSON.stringify(tools) : '',
  parts: [system, ...messages.map(({ content }) => textOf(content))],
  reasoning: textOf(messages.flatMap(({ content }) => content.filter(({ type }) => type === 'reasoning'))),
})

/** Where the prompt only adds to `before`, the server's own count stands for that much of it. */
export function sizeOf(prompt: Prompt, before?: Counted): Size {
  const goesOn = before?.tools === prompt.tools && before.parts.every((part, at) => part === prompt.parts[at])
  const added = prompt.parts.slice(goesOn ? before.parts.length : 0)
  const text = added.join('\n')
  // Servers rewrite the tools' schemas, and some drop fields.
  const known = goesOn
    ? { likely: before.tokens, fewest: before.tokens }
    : { likely: likelyTokens(prompt.tools), fewest: fewestTokens(prompt.tools) / 2 }
  return {
    likely: known.likely + likelyTokens(text) + added.length * TOKENS_PER_MESSAGE,
    fewest: known.fewest + fewestTokens(text) - likelyTokens(prompt.reasoning) - TEMPLATE_SLACK,
  }
}

/** The tokens of the system prompt and the tools, which every request of an agent has. */
export const fixedTokens = ({ tools, parts: [system = ''] }: Prompt): number =>
  likelyTokens(tools) + likelyTokens(system)

/** Whether a server that counted so many tokens has dropped some. One that counts next to none is not really counting. */
export const wasCut = (counted: number, prompt: Prompt, { fewest }: Size): boolean =>
  counted < fewest && counted >= Math.min(LEAST_CUT_PROMPT, fixedTokens(prompt) / 2)

/**
 * The window of a server that has cut a prompt which should have fitted. Windows are nearly always powers of two.
 * @param read the most tokens that it has been seen to read.
 */
export function windowAfterCut(read: number, { fewest }: Size): number {
  const round = 2 ** Math.ceil(Math.log2(read))
  const guesses = [Math.max(round, USUAL_WINDOW), Math.max(round, 2 * LEAST_CUT_PROMPT)]
  return guesses.find(guess => guess < fewest * UNDERCOUNT) ?? Math.max(read, 2 * LEAST_CUT_PROMPT)
}

/** The window that a server names as it refuses a prompt, in the words of OpenAI and vLLM, or by llama.cpp's `n_ctx`. */
export const windowNamedIn = (refusal: string): number | undefined =>
  Number(/(?:maximum context length is |\bn_ctx\W+)(\d[\d,]*)/.exec(refusal)?.[1]?.replaceAll(',', '')) || undefined

/** Takes about `excess` tokens out of the tools' results, from the longest, as far as they have that many. */
export function shortenResults(messages: Message[], excess: number): Message[] {
  const sizes = messages.flatMap(({ content }) =>
    content.flatMap(block => (block.type === 'tool-result' ? likelyTokens(textOf(block.content)) : [])),
  )
  const saved = (most: number) => sizes.reduce((sum, size) => sum + Math.max(0, size - most), 0)
  let most = Math.max(LEAST_RESULT_TOKENS, ...sizes)
  while (most > LEAST_RESULT_TOKENS && saved(most) < excess) most = Math.floor(most * 0.9)
  const fit = (block: ContentBlock): ContentBlock =>
    block.type === 'tool-result'
      ? { ...block, content: [{ type: 'text', text: shorten(textOf(block.content), most) }] }
      : block
  return messages.map(message => ({ ...message, content: message.content.map(fit) }))
}
