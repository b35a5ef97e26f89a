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
  copies: boolean
  ancestors: object[]
  values: number
}

type Checked = { copy?: Json; violation?: string }

/**
 * Says where `value` stops being data that JSON carries without loss, such as `result.rows[3].at is a Date`, or gives
 * undefined when it is such data throughout. It accepts values of any realm. With `allowUndefined`, undefined
 * properties and items pass, and `JSON.stringify` drops them or makes them null.
 */
export const findJsonViolation = (value: unknown, name: string, allowUndefined = false): string | undefined =>
  check(value, name, { allowUndefined, copies: false, ancestors: [], values: 0 }).violation

/** Checks in the same way, and gives a copy. It reads each property once, so a getter cannot change what was checked. */
export const copyJson = (value: unknown, name: string, allowUndefined = false): Checked =>
  check(value, name, { allowUndefined, copies: true, ancestors: [], values: 0 })

/** Whether `value` is an object literal of any realm, or has no prototype. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false
  const prototype = Object.getPrototypeOf(value) as object | null
  if (prototype === Object.prototype || prototype === null) return true
  return Object.getPrototypeOf(prototype) === null && Object.hasOwn(prototype, 'isPrototypeOf')
}

function check(value: unknown, name: string, walk: Walk): Checked {
  try {
    return { copy: visit(value, walk) as Json }
  } catch (error) {
    if (walk.values > MAX_VALUES) return { violation: `${name} holds more than ${digits(MAX_VALUES)} values` }
    const { path, message } = asNotJson(error)
    return { violation: `${name}${path.slice(0, 200)} ${message}` }
  }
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

function visitItems(given: unknown[], walk: Walk): unknown[] {
  // One that is longer fails below, at a hole or at too many values.
  const items = walk.copies ? given.slice(0, MAX_VALUES) : given
  for (let index = 0; index < items.length; index++) {
    try {
      if (!(index in items)) throw new NotJson('is a hole')
      const item = visit(items[index], walk)
      if (walk.copies) items[index] = item
    } catch (error) {
      throw asNotJson(error, `[${index}]`)
    }
  }
  if (Object.keys(given).length > items.length) throw new NotJson('is an array with extra properties')
  return items
}

function visitProperties(given: Record<string, unknown>, walk: Walk): object {
  const object = walk.copies ? { ...given } : given
  for (const key in object) {
    try {
      const value = visit(object[key], walk)
      if (walk.copies && typeof value === 'object') object[key] = value
    } catch (error) {
      throw asNotJson(error, `.${key}`)
    }
  }
  return object
}

function asNotJson(thrown: unknown, step = ''): NotJson {
  const error = thrown instanceof NotJson ? thrown : new NotJson(`could not be read: ${describeThrown(thrown)}`)
  error.path = step + error.path
  return error
}
