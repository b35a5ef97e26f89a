import { describeThrown } from './error.ts'
import { digits } from './text.ts'

export type Json = null | boolean | number | string | Json[] | JsonObject
export interface JsonObject {
  [key: string]: Json
}

/** Deeper values are refused, well before anything that walks them runs out of stack. */
const MAX_DEPTH = 1000
/** A value of three characters of JSON can take sixty bytes once parsed, so a limit on length does not bound memory. */
const MAX_VALUES = 4_000_000

/** Stops a walk. Its path is filled in on the way out. */
class NotJson extends Error {
  path = ''
}

interface Walk {
  allowUndefined: boolean
  ancestors: object[]
  values: number
}

/**
 * Copies data that JSON carries without loss, or says where `value` stops being that, such as `result.rows[3].at is a
 * Date`. It accepts values of any realm, and reads each property once, so a getter cannot change what was checked.
 * With `allowUndefined`, undefined properties and items pass, and `JSON.stringify` drops them or makes them null.
 */
export function copyJson(value: unknown, name: string, allowUndefined = false): { copy?: Json; violation?: string } {
  const walk = { allowUndefined, ancestors: [], values: 0 }
  try {
    return { copy: visit(value, walk) as Json }
  } catch (error) {
    if (walk.values > MAX_VALUES) return { violation: `${name} holds more than ${digits(MAX_VALUES)} values` }
    const { path, message } = asNotJson(error)
    return { violation: `${name}${path.slice(0, 200)} ${message}` }
  }
}

/** Says where `value` stops being JSON data, as {@link copyJson} does, or gives undefined if it is that throughout. */
export const findJsonViolation = (value: unknown, name: string, allowUndefined = false): string | undefined =>
  copyJson(value, name, allowUndefined).violation

/** Whether `value` is an object literal of any realm, or has no prototype. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false
  const prototype = Object.getPrototypeOf(value) as object | null
  if (prototype === Object.prototype || prototype === null) return true
  return Object.getPrototypeOf(prototype) === null && Object.hasOwn(prototype, 'isPrototypeOf')
}

function visit(value: unknown, walk: Walk): unknown {
  if (++walk.values > MAX_VALUES) throw new NotJson('is one too many')
  if (typeof value === 'string' || typeof value === 'boolean' || value === null || Number.isFinite(value)) return value
  if (value === undefined && walk.allowUndefined) return value
  if (value === undefined || typeof value === 'number') throw new NotJson(`is ${value}`)
  if (typeof value !== 'object') throw new NotJson(`is a ${typeof value}`)
  if (walk.ancestors.includes(value)) throw new NotJson('is part of a cycle')
  if (walk.ancestors.length === MAX_DEPTH) throw new NotJson(`is nested more than ${MAX_DEPTH} levels deep`)
  if (Object.getOwnPropertySymbols(value).length > 0) throw new NotJson('has a symbol key')
  if (Array.isArray(value) ? !Array.isArray(Object.getPrototypeOf(value)) : !isPlainObject(value)) {
    throw new NotJson(`is an instance of ${(value.constructor as { name: string } | undefined)?.name || 'a class'}`)
  }
  walk.ancestors.push(value)
  const copy = Array.isArray(value) ? visitItems(value, walk) : visitProperties(value as Record<string, unknown>, walk)
  walk.ancestors.pop()
  return copy
}

function visitItems(items: unknown[], walk: Walk): unknown[] {
  const copy = []
  try {
    while (copy.length < items.length) {
      if (!(copy.length in items)) throw new NotJson('is a hole')
      copy.push(visit(items[copy.length], walk))
    }
  } catch (error) {
    throw asNotJson(error, `[${copy.length}]`)
  }
  if (Object.keys(items).length > copy.length) throw new NotJson('is an array with extra properties')
  return copy
}

function visitProperties(object: Record<string, unknown>, walk: Walk): object {
  const copy: Record<string, unknown> = {}
  for (const key of Object.keys(object)) {
    try {
      // Assigning to this key would set the prototype, unless the object has a property of that name.
      if (key === '__proto__') Object.defineProperty(copy, key, { enumerable: true, writable: true })
      copy[key] = visit(object[key], walk)
    } catch (error) {
      throw asNotJson(error, `.${key}`)
    }
  }
  return copy
}

function asNotJson(thrown: unknown, step = ''): NotJson {
  const error = thrown instanceof NotJson ? thrown : new NotJson(`could not be read: ${describeThrown(thrown)}`)
  error.path = step + error.path
  return error
}
