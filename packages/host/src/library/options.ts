// Callers may be plain JavaScript, so what they pass is checked here, by the rules of the flags.
import { statSync } from 'node:fs'
import { TRAITS, traitsOf } from '@rondo/runs/kind'
import { describeThrown, isPlainObject, oneLine } from '@rondo/workflow/portable'
import { badInput } from '../refusal.ts'
import { type Key, KEYS, LOOP_KEYS, nearest, parseValue, type Settings } from '../settings/keys.ts'
import { filled } from '../settings/values.ts'
import type { RondoOptions } from './types.ts'

/** A field is a setting, or has a JavaScript type, or is left for the run's kind to check. */
type Fields = Record<string, Key | `a ${'string' | 'boolean' | 'function' | 'object'}` | 'any'>

const settings = (keys: readonly Key[]): Fields => Object.fromEntries(keys.map(key => [key, key]))

const OPTIONS: Fields = {
  ...settings((Object.keys(KEYS) as Key[]).filter(key => !LOOP_KEYS.includes(key))),
  cwd: 'a string',
  env: 'a object',
  passEnv: 'env',
  temporal: 'a boolean',
  onNotice: 'a function',
  confirm: 'a function',
  ask: 'a function',
  signal: 'a object',
}
const TERMS: Fields = { budget: 'budget', deadline: 'deadline', detach: 'any' }
const SCRIPT: Fields = {
  ...{ script: 'a string', name: 'a string', scriptPath: 'a string', meta: 'a object', args: 'any' },
  ...{ lenient: 'a boolean', file: 'a string', notices: 'a object', ...TERMS },
}
const REQUESTS: Record<'script' | 'objective', Fields> = {
  script: { kind: 'any', ...SCRIPT, dryRun: 'a function' },
  objective: { kind: 'any', objective: 'a string', file: 'a string', ...settings(LOOP_KEYS), ...TERMS },
}
const CHANGES: Fields = {
  ...SCRIPT,
  retryFailed: 'a boolean',
  recheck: 'a boolean',
  keep: 'a boolean',
  maxRounds: 'maxRounds',
}

/** The settings among `options`. @throws WorkflowError for any option that is unknown or bad. */
export function checkOptions(options: RondoOptions): Settings {
  const where = 'createRondo()'
  if (!isPlainObject(options)) throw badInput(`${where} takes an object of options.`)
  const { model, env, cwd, signal, ...rest } = options as RondoOptions
  if (Array.isArray(env)) throw badInput(`${where}: env is the environment. Name variables for commands in passEnv.`)
  const scripted = typeof model === 'function'
  const given = checkFields({ ...rest, env, cwd, model: scripted ? undefined : model }, OPTIONS, where)
  const other = (['agent', 'baseUrl', 'contextWindow', 'temporal'] as const).find(key => options[key])
  if (scripted && other) throw badInput(`${where}: ${other} does not go with a function as the model.`)
  if (signal && !(signal instanceof AbortSignal)) throw badInput(`${where}: signal must be an AbortSignal.`)
  const [strange] = Object.entries(env ?? {}).find(([, value = '']) => typeof value !== 'string') ?? []
  if (strange) throw badInput(`${where}: env.${strange} must be a string.`)
  if (cwd !== undefined && !isFolder(cwd)) throw badInput(`${where}: cwd must be a folder, and "${cwd}" is not one.`)
  return given
}

/** The settings in a request. Of a kind that a plugin adds, only the budget and the deadline are checked here. */
export function checkRequest(request: unknown): Settings {
  if (!isPlainObject(request) || typeof request.kind !== 'string') {
    throw badInput(`start() takes an object whose kind is ${[...TRAITS.keys()].join(', ')} or a plugin's own.`)
  }
  const { takes } = traitsOf(request.kind)
  return checkFields(
    takes ? request : { budget: request.budget, deadline: request.deadline },
    takes ? REQUESTS[takes] : TERMS,
    'start()',
  )
}

export function checkChanges(changes: unknown): Settings {
  if (!isPlainObject(changes)) throw badInput("After the run's id, resume() takes an object of changes.")
  return checkFields(changes, CHANGES, 'resume()')
}

const CHOICES = { 'diff()': ['round', 'after', 'paths', 'ignored'], 'undo()': ['round', 'after', 'force', 'redo'] }

/** A mistyped `round` must not come to mean the whole run. */
export function checkNames<T extends object>(options: T, where: keyof typeof CHOICES): T {
  const known = CHOICES[where]
  if (isPlainObject(options) && Object.keys(options).every(name => known.includes(name))) return options
  throw badInput(`After the run's id, ${where} takes an object with any of: ${known.join(', ')}.`)
}

export function checkId(id: unknown): string {
  if (typeof id !== 'string') throw badInput("A run's id is text: `run.id`, or the `runId` of a result.")
  return id
}

function checkFields(given: object, fields: Fields, where: string): Settings {
  const found: Record<string, unknown> = {}
  for (const [name, value] of Object.entries(given) as [string, unknown][]) {
    if (value === undefined) continue
    const field = Object.hasOwn(fields, name) ? fields[name] : undefined
    if (!field) {
      const known = Object.keys(fields)
      throw badInput(`${where} has no option "${oneLine(name, 60)}". The nearest is "${nearest(name, known)}".`)
    }
    try {
      if (field in KEYS) found[field] = parseValue(field as Key, asText(value))
      else if (field !== 'any' && (value === null || field !== `a ${typeof value}`)) {
        throw new Error(`It must be ${field.replace('a o', 'an o')}.`)
      } else if (field === 'a string') filled(value as string)
    } catch (error) {
      throw badInput(`${where}: ${name}: ${describeThrown(error)}`)
    }
  }
  return found
}

const asText = (value: unknown) => (value === Infinity ? 'none' : value instanceof Date ? value.toISOString() : value)

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory()
  } catch {
    return false
  }
}
