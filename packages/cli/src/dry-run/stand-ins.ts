import { compileCheck } from '@rondo/children'
import { type DryCall, isPlainObject, type Json, type JsonObject } from '@rondo/workflow'
import { generateSync, type JsonSchema } from 'json-schema-faker'

const ITEMS = 2
const ATTEMPTS = 30
const MIN_CHARS = 6
const PLAIN_NUMBERS = { minimum: 1, maximum: 9 }
const BOUNDS = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf']
/** Their values are data, however much they look like schemas. */
const DATA_KEYWORDS = ['const', 'enum', 'default', 'examples']

/**
 * A made-up result for the call that is `place`th in a run, the same every time.
 * @throws Error, with the last violation, if no answer that fits its schema can be found.
 */
export function standIn(call: DryCall, place: number): Json {
  if (call.hook === 'exec') {
    const end = /\s(-z\w*|-0|-print0|--null)\b/.test(call.command.replaceAll("'", '')) ? '\0' : '\n'
    return { exitCode: 0, stdout: `stand-in-1${end}stand-in-2${end}`, stderr: '', timedOut: false }
  }
  if (call.hook === 'merge')
    return { passed: true, outcome: 'passed', output: '', merged: call.branches, conflicts: [] }
  if (call.hook === 'ask') {
    if (call.default !== undefined) return call.default
    if (call.choices) return call.choices[0] ?? null
  }
  return call.schema
    ? fake(call.hook === 'agent' ? { ...call.schema, type: 'object' } : call.schema, place)
    : `Stand-in answer ${place}.`
}

function fake(schema: JsonObject, place: number): Json {
  const check = compileCheck(schema, 'answer')
  const tidied = tidy(schema)
  let problem: unknown
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    // The later attempts give up on a full and tidy answer, which a recursive or intricate schema may not have.
    const full = attempt < ATTEMPTS / 2
    const options = { seed: place * ATTEMPTS + attempt, maxDepth: 12, ...(full ? { alwaysFakeOptionals: true } : {}) }
    try {
      const answer = generateSync((full ? tidied : schema) as JsonSchema, options) as Json
      problem = check(answer)
      if (!problem) return answer
    } catch (error) {
      problem = error
    }
  }
  throw new Error(String(problem))
}

/** Narrows a schema towards arrays of two items, words that are not empty and small numbers, as far as it allows. */
function tidy(schema: Json): Json {
  if (Array.isArray(schema)) return schema.map(tidy)
  if (!isPlainObject(schema)) return schema
  const copy = Object.fromEntries(
    Object.entries(schema).map(([key, value]) => {
      if (key !== 'properties' || !isPlainObject(value)) return [key, DATA_KEYWORDS.includes(key) ? value : tidy(value)]
      return [key, Object.fromEntries(Object.entries(value).map(([name, each]) => [name, tidy(each)]))]
    }),
  )
  const number = (key: string) => (typeof schema[key] === 'number' ? schema[key] : undefined)
  const types = [schema.type].flat()
  if (types.length > 1 && !schema.enum) copy.type = types.filter(type => type !== 'null') as Json
  if ((types.includes('array') || schema.items) && !Array.isArray(schema.items) && !schema.prefixItems) {
    copy.minItems = copy.maxItems = Math.min(Math.max(ITEMS, number('minItems') ?? 0), number('maxItems') ?? Infinity)
  }
  if (types.includes('string') && !schema.pattern && !schema.format) {
    copy.minLength = Math.min(Math.max(MIN_CHARS, number('minLength') ?? 0), number('maxLength') ?? Infinity)
    copy.maxLength = Math.min(copy.minLength + MIN_CHARS, number('maxLength') ?? Infinity)
  }
  const numeric = types.includes('integer') || types.includes('number')
  return numeric && !BOUNDS.some(key => key in schema) ? { ...copy, ...PLAIN_NUMBERS } : copy
}
