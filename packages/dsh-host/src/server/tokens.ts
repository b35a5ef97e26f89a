// How many tokens a text is, without the model's tokenizer. Letters to a token vary fourfold between prose and a list
// of hashes, so this counts the pieces into which tokenizers first split a text.

/** No token spans two of these. */
const WHOLE_PIECES = /[^\s\p{L}\p{N}]?\p{L}+|\p{N}{1,3}|[^\s\p{L}\p{N}]+/gu
/** Each of these is mostly one token. */
const SMALL_PIECES =
  /[A-Z]?[a-z]{1,8}|[A-Z]{1,3}|[!-/:-@[-`{-~]{1,3}|[\u0370-\u06ff]{1,2}|\n+|[ \t]{2,16}|\t| (?=\d)|[^\s]/gu
const TOKENS_PER_PIECE = 1.12
/** For tokenizers that merge more than most, and for servers that only divide by four. */
const CHARS_PER_TOKEN = 4
const LEEWAY = 0.9

function count(text: string, pieces: RegExp): number {
  let found = 0
  for (pieces.lastIndex = 0; pieces.test(text);) found++
  return found
}

/** About right for a small vocabulary, and so a little high for most models. */
export const likelyTokens = (text: string): number => Math.ceil(count(text, SMALL_PIECES) * TOKENS_PER_PIECE)

/** A server that counts fewer has not read all of it. */
export const fewestTokens = (text: string): number =>
  Math.floor(Math.min(count(text, WHOLE_PIECES), text.length / CHARS_PER_TOKEN) * LEEWAY)

/** `text` in about `most` tokens: its start and its end, around a note of what is missing. */
export function shorten(text: string, most: number, advice = ''): string {
  const tokens = text.length > most ? likelyTokens(text) : 0
  if (tokens <= most) return text
  const note = (left: number) => `\n[… ${left} characters are left out, to fit the context window.${advice}]\n`
  const room = Math.max(0, most - likelyTokens(note(text.length)))
  for (let half = Math.floor((text.length * room) / tokens / 2); ; half = Math.floor(half * 0.8)) {
    const [start, end] = [text.slice(0, half), text.slice(text.length - half)]
    if (likelyTokens(start + end) <= room) return (start + note(text.length - 2 * half) + end).toWellFormed()
  }
}
