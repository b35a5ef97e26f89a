// Whether what a person gave answers a script's question.
import { findJsonViolation, type Json, type Question } from '@rondo/workflow'
import { compileCheck } from './answer-schema.ts'

type Form = Pick<Question, 'choices' | 'schema'>

/**
 * Gives a function that says what is wrong with a value, or gives undefined.
 * @throws WorkflowError `UNSUPPORTED_SCHEMA`.
 */
export function answerCheck({ choices, schema }: Form): (value: Json) => string | undefined {
  if (schema) {
    const check = compileCheck(schema, 'it')
    return value => findJsonViolation(value, 'it') ?? check(value)
  }
  if (!choices) return value => (typeof value === 'string' && /\S/.test(value) ? undefined : 'it must be some text')
  const wanted = `it must be one of ${choices.map(choice => JSON.stringify(choice)).join(', ')}`
  return value => (choices.includes(value as string) ? undefined : wanted)
}

/** Text is read as a person means it: a choice in any case or by its number, and for a schema JSON, or yes or no. */
export function readAnswer(form: Form, given: Json): { value: Json } | { problem: string } {
  const check = answerCheck(form)
  const readings = typeof given === 'string' ? readingsOf(given.trim(), form) : [given]
  const value = readings.find(reading => !check(reading))
  return value === undefined ? { problem: check(readings[0] ?? given) ?? '' } : { value }
}

/** The likeliest first. */
function readingsOf(text: string, { choices, schema }: Form): Json[] {
  if (choices) {
    const alike = choices.filter(choice => choice.trim().toLowerCase() === text.toLowerCase())
    const numbered = /^[1-9]\d*$/.test(text) ? choices.slice(Number(text) - 1, Number(text)) : []
    return [text, ...alike, ...numbered]
  }
  if (!schema) return [text]
  const yesOrNo = /^(y|yes|n|no)$/i.test(text) ? [/^y/i.test(text)] : []
  try {
    return [JSON.parse(text) as Json, text]
  } catch {
    return [text, ...yesOrNo]
  }
}
