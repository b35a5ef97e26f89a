// The protocol has no structured output, so an answer is asked for, and found, in the text of the final message.
import { decodeJsonText } from '@rondo/dsh-host/wire/decode'
import { describeThrown, findJsonViolation, type JsonObject } from '@rondo/workflow'

/** A string, which JSON keeps to one line, or a brace. */
const TOKEN = /"(?:[^"\\\n]|\\.)*"|[{}]/g

export function askForAnswer(schema: JsonObject): string {
  return `A program reads your final message. When the work is done, end with a message that holds one JSON object and \
nothing else. Do not put it in a file. It must fit this JSON Schema:

${JSON.stringify(schema)}`
}

export function askAgain(violation: string): string {
  return `Answer not accepted: ${violation}. Send the whole JSON object again, corrected, as your final message.`
}

/**
 * The last JSON object in `text`, whatever fences or remarks surround it, or what is wrong with it. An earlier one may
 * be a draft or an example, so it never stands in.
 */
export function readAnswer(
  text: string,
  schema: JsonObject,
  check: (answer: unknown) => string | undefined,
): JsonObject | string {
  const objects = outermostBraces(text)
  // A bare `{}` is more often part of a remark.
  const source = objects.findLast(object => object.includes('"')) ?? objects.at(-1)
  if (source === undefined) return 'the message held no JSON object'
  let answer: JsonObject
  try {
    answer = decodeJsonText(JSON.parse(source) as JsonObject, schema) as JsonObject
  } catch (error) {
    return `the answer is not valid JSON (${describeThrown(error)})`
  }
  return findJsonViolation(answer, 'answer') ?? check(answer) ?? answer
}

/** Each stretch from a brace that may open an object to the brace that closes it, or to the end if none does. */
function outermostBraces(text: string): string[] {
  const found: string[] = []
  const opening = /\{\s*["}]/g
  for (let start; (start = opening.exec(text)?.index) !== undefined;) {
    let [depth, end] = [0, text.length]
    for (const { 0: token, index } of text.slice(start).matchAll(TOKEN)) {
      depth += Number(token === '{') - Number(token === '}')
      if (depth > 0) continue
      end = start + index + 1
      break
    }
    found.push(text.slice(start, end))
    opening.lastIndex = end
  }
  return found
}
