import { type Context, createContext, runInContext } from 'node:vm'
import type { ObjectJsonSchema } from '@deepseek-ai/dsh-tools'
import { toHostSchema } from '@rondo/dsh-host/host-schema'
import { describeThrown, isPlainObject, type Json, type JsonObject, WorkflowError } from '@rondo/workflow'
import formats from 'ajv-formats'
import { Ajv2019, type ErrorObject, type Options } from 'ajv/dist/2019.js'
import { Ajv2020 } from 'ajv/dist/2020.js'

const MAX_SCHEMA_CHARS = 256 * 1024
/** Ajv runs out of stack at a few hundred levels. */
const MAX_SCHEMA_DEPTH = 100
const MAX_CACHED = 64
const MAX_CHECK_MS = 500
const MAX_VIOLATIONS_SHOWN = 10

/** A JSON Schema for a child's answer, ready to use. */
export interface AnswerSchema {
  /** As it was written. */
  readonly source: JsonObject
  /** As much of it as dsh can express. */
  readonly forHost: ObjectJsonSchema
  /** Says how `answer` breaks the whole schema, in words for the child, or gives undefined. */
  check(answer: unknown): string | undefined
}

let timed: Context | undefined
const cache = new Map<string, AnswerSchema>()

/**
 * Compiles any JSON Schema whose root is an object.
 * @throws WorkflowError `UNSUPPORTED_SCHEMA`, with the path of the fault.
 */
export function compileAnswerSchema(schema: Json): AnswerSchema {
  const text = JSON.stringify(schema)
  const compiled = cache.get(text) ?? compile(schema)
  cache.set(text, compiled)
  if (cache.size > MAX_CACHED) cache.delete(cache.keys().next().value as string)
  return compiled
}

function compile(schema: Json): AnswerSchema {
  if (!isPlainObject(schema) || (schema.type ?? (schema.properties && 'object')) !== 'object') {
    throw unsupported(`its root must be { type: 'object', properties: { … } }; put any other value in a property`)
  }
  return { source: schema, check: compileCheck({ ...schema, type: 'object' }, 'answer'), forHost: toHostSchema(schema) }
}

/**
 * Compiles any JSON Schema into a function that says how a value, called `name`, breaks it, or gives undefined.
 * @throws WorkflowError `UNSUPPORTED_SCHEMA`, with the path of the fault.
 */
export function compileCheck(schema: JsonObject, name: string): (value: unknown) => string | undefined {
  const text = JSON.stringify(schema)
  if (text.length > MAX_SCHEMA_CHARS) throw unsupported(`it is longer than ${MAX_SCHEMA_CHARS} characters`)
  const misplaced = findNonSchema(schema, 'schema')
  if (misplaced) throw unsupported(`${misplaced} must be a schema, such as { type: 'string' }`)

  // The dialects disagree only about tuples. One instance per schema keeps their `$id`s apart.
  const Ajv = text.includes('"prefixItems"') ? Ajv2020 : Ajv2019
  // Unicode mode refuses harmless escapes such as `\-`, so it is kept for the patterns that need it.
  const unicodeRegExp = /\\[pPu]\{|[\u{10000}-\u{10FFFF}]/u.test(text)
  const options: Options = { strict: false, allErrors: true, logger: false, validateSchema: false, unicodeRegExp }
  try {
    // Ajv's optimiser and meta-schemas would cost more than all the checks of a run. Inlining multiplies a schema.
    const ajv = formats.default(new Ajv({ ...options, meta: false, inlineRefs: false, code: { optimize: false } }))
    const validate = ajv.compile({ ...schema, $async: false })
    const check = (value: unknown) => (validate(value) ? undefined : explain(validate.errors ?? [], name))
    return /"(pattern|format)/.test(text) ? value => inTime(() => check(value), name) : check
  } catch (error) {
    const ajv = new Ajv(options)
    const located = ajv.validateSchema({ ...schema, $schema: undefined }) ? [] : (ajv.errors ?? []).slice(0, 1)
    throw unsupported(located.length > 0 ? explain(located, 'schema') : describeThrown(error))
  }
}

/** A pattern can backtrack for hours on an ordinary sentence, and this is the host's thread. */
function inTime(check: () => string | undefined, name: string): string | undefined {
  try {
    return runInContext('check()', Object.assign((timed ??= createContext()), { check }), { timeout: MAX_CHECK_MS }) as
      string | undefined
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error
    return `${name} could not be matched against a pattern of the schema in ${MAX_CHECK_MS} ms, so it most likely breaks it`
  }
}

/** Ajv lets `{ properties: { name: 'string' } }` accept anything, which is never what its author meant. */
function findNonSchema(schema: Json, path: string, depth = 0): string | undefined {
  if (depth > MAX_SCHEMA_DEPTH) throw unsupported(`it is nested more than ${MAX_SCHEMA_DEPTH} levels deep`)
  if (typeof schema === 'boolean') return
  if (!isPlainObject(schema)) return path
  const nested = (keyword: string): [string, Json][] =>
    Object.entries((schema[keyword] ?? {}) as JsonObject).map(([key, value]) => [`${keyword}/${key}`, value])
  const children = ['properties', '$defs', 'definitions', 'anyOf', 'oneOf', 'allOf', 'prefixItems'].flatMap(nested)
  if (Array.isArray(schema.items)) children.push(...nested('items'))
  else if (schema.items !== undefined) children.push(['items', schema.items])
  for (const [step, child] of children) {
    const found = findNonSchema(child, `${path}/${step}`, depth + 1)
    if (found) return found
  }
}

function explain(errors: ErrorObject[], name: string): string {
  const lines = errors.map(({ instancePath, message, params }) => {
    const detail: unknown = params.allowedValues ?? params.allowedValue ?? params.additionalProperty
    return `${name}${instancePath} ${message ?? 'is invalid'}${detail === undefined ? '' : `: ${JSON.stringify(detail)}`}`
  })
  const shown = [...new Set(lines)]
  const more = shown.length - MAX_VIOLATIONS_SHOWN
  return shown.slice(0, MAX_VIOLATIONS_SHOWN).join('; ') + (more > 0 ? `; and ${more} more` : '')
}

const unsupported = (why: string) => new WorkflowError(`This schema cannot be used: ${why}`, 'UNSUPPORTED_SCHEMA')
