import { isPlainObject, type Json, type JsonObject } from '@rondo/workflow'
import { follow } from '../host-schema.ts'
import { parse } from './reply.ts'

/**
 * Decodes each part of `value` that was sent as JSON text, where `root` allows no string there and does allow what the
 * text holds. Gives `value` itself if there is none.
 */
export function decodeJsonText(value: Json, root: JsonObject): Json {
  /** The schemas of which a value must fit one. What cannot be followed becomes `{}`, which allows a string. */
  function branches(schema: Json | undefined, seen: Set<Json>): JsonObject[] {
    if (!isPlainObject(schema)) return schema === false ? [] : [{}]
    // References may lead in a circle.
    if (seen.has(schema)) return []
    seen.add(schema)
    if (typesOf(schema) && (schema.properties ?? schema.items ?? schema.prefixItems)) return [schema]
    const { $ref, anyOf, oneOf, allOf } = schema
    const only = Array.isArray(allOf) && allOf.length === 1 ? allOf : undefined
    const inner = typeof $ref === 'string' ? [$ref === '#' ? root : follow($ref, root)] : (anyOf ?? oneOf ?? only)
    return Array.isArray(inner) ? inner.flatMap(each => branches(each, seen)) : [schema]
  }

  function decode(given: Json, schemas: (Json | undefined)[]): Json {
    const seen = new Set<Json>()
    const choices = schemas.flatMap(schema => branches(schema, seen))
    const fitting = (each: Json) => choices.filter(choice => allows(choice, each))
    if (typeof given === 'string') {
      const held = fitting(given).length === 0 ? (parse(given) as Json | undefined) : undefined
      return held !== undefined && fitting(held).length > 0 ? decode(held, choices) : given
    }
    if (typeof given !== 'object' || given === null) return given
    const own = fitting(given)
    if (own.length === 0) return given
    const entries = Object.entries(given)
    const decoded = entries.map(
      ([key, part]) =>
        [
          key,
          decode(
            part,
            own.map(schema => partOf(schema, given, key)),
          ),
        ] as const,
    )
    if (decoded.every(([, part], index) => part === entries[index]?.[1])) return given
    return Array.isArray(given) ? decoded.map(([, part]) => part) : Object.fromEntries(decoded)
  }

  return decode(value, [root])
}

function partOf(schema: JsonObject, parent: Json, key: string): Json | undefined {
  const { properties, patternProperties, additionalProperties, prefixItems, items, additionalItems } = schema
  if (!Array.isArray(parent)) {
    if (isPlainObject(properties) && Object.hasOwn(properties, key)) return properties[key]
    return patternProperties ? undefined : additionalProperties
  }
  const [first, rest] = Array.isArray(items) ? [items, additionalItems] : [prefixItems, items]
  return (Array.isArray(first) ? first[Number(key)] : undefined) ?? rest
}

/** Undefined if it allows any. */
function typesOf(schema: JsonObject): Json[] | undefined {
  if (schema.type) return [schema.type, schema.nullable === true ? 'null' : []].flat()
  const values = 'const' in schema ? [schema.const ?? null] : schema.enum
  if (Array.isArray(values)) return values.map(typeOf)
  return schema.properties ? ['object'] : schema.items ? ['array'] : undefined
}

function allows(schema: JsonObject, value: Json): boolean {
  const types = typesOf(schema)
  if (typeof value !== 'number') return types?.includes(typeOf(value)) ?? true
  // A longer whole number has lost digits.
  const isExact = Number.isFinite(value) && (!Number.isInteger(value) || Number.isSafeInteger(value))
  return isExact && (!types || types.includes('number') || (types.includes('integer') && Number.isInteger(value)))
}

const typeOf = (value: Json): string => (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value)
