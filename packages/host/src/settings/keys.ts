// The flags that a config file can give a default for, and when a project's file needs `rondo trust` for each.
import { availableParallelism } from 'node:os'
import type { LoopRequest } from '@rondo/runs/kind'
import {
  budget,
  type BudgetSetting,
  count,
  deadline,
  deadlineAt,
  filled,
  positiveInteger,
  price,
  waitSeconds,
  yesOrNo,
} from './values.ts'

/** By the flags' names in camel case. */
export interface Settings extends Omit<LoopRequest, 'objective' | 'file'> {
  agent?: string
  model?: string
  baseUrl?: string
  contextWindow?: number
  fallback?: string[]
  /** As they were written. */
  price?: string[]
  preset?: string
  budget?: BudgetSetting
  /** As it was written. */
  deadline?: string
  concurrency?: number
  yes?: boolean
  allowRead?: string[]
  allowWrite?: string[]
  allowHost?: string[]
  env?: string[]
  setup?: string
  onEnd?: string
  remote?: string
  queue?: string
  temporalAddress?: string
  temporalWait?: number
}

export type Key = keyof Settings

export type Value = string | number | boolean

/** A value that a project may tighten, and not loosen. */
export interface Limit {
  /** What it is if neither the user's file nor the preset sets it. */
  usual: Value
  /** Its names in the config of a preset's rows. */
  inPreset: string[]
  /** Grows with what the value allows, in each unit that it may be in. By default the value itself. */
  room?: (value: Value, terms: { now: number; nameInPreset?: string }) => number[]
}

interface Definition {
  /** The flag's own parser. */
  parse: (text: string) => Value
  /** Lists from several places add up, but an `ordered` one takes the place of those below it. */
  list?: true | 'ordered'
  /** When it waits for trust. `unconfined` is a command, which waits if the preset has no sandbox. */
  waits?: 'always' | 'unconfined' | Limit
  /** What trusting it comes to. */
  effect?: string
}

const noneIsAll = (value: Value): number[] => [Number(value) || Infinity]
/** Tokens and dollars. A limit on one is no limit on the other. */
const budgetRoom: Limit['room'] = (value, { nameInPreset }) =>
  nameInPreset === 'budgetUsd' || String(value).startsWith('$')
    ? [Infinity, ...noneIsAll(String(value).replace('$', ''))]
    : [...noneIsAll(value), Infinity]
const text = (effect: string) => ({ parse: filled, waits: 'always', effect }) as const
const grant = (effect: string) => ({ ...text(effect), list: true }) as const

export const KEYS: Record<Key, Definition> = {
  agent: text('is started, and is given your code'),
  model: text('is sent your code, at your cost'),
  baseUrl: text('is sent your code, and RONDO_API_KEY'),
  contextWindow: { ...text("is the size of that server's context"), parse: positiveInteger },
  fallback: { ...grant('is sent your code, at your cost, while the model is unavailable'), list: 'ordered' },
  price: { ...grant('is what a budget in dollars counts by'), parse: price },
  preset: text('runs outside the sandbox, with all your rights'),
  budget: {
    parse: budget,
    waits: { usual: Infinity, inPreset: ['budgetTokens', 'budgetUsd'], room: budgetRoom },
    effect: 'holds even if your own is lower',
  },
  deadline: {
    parse: deadline,
    waits: { usual: 'none', inPreset: [], room: (value, { now }) => [deadlineAt(String(value), now)] },
    effect: 'holds even if your own is earlier',
  },
  concurrency: {
    parse: positiveInteger,
    waits: { usual: Math.min(32, 8 * availableParallelism()), inPreset: ['maxConcurrentAgents'], room: noneIsAll },
    effect: 'holds even if your own is lower',
  },
  yes: { parse: yesOrNo, waits: { usual: false, inPreset: [] }, effect: 'decides whether a large run starts unasked' },
  allowRead: grant('can be read by agents'),
  allowWrite: grant('can be changed by agents'),
  allowHost: grant('can be reached by agents'),
  env: grant('is given to commands'),
  setup: { parse: filled, waits: 'unconfined', effect: 'runs even if you turn the sandbox off' },
  onEnd: text('runs outside the sandbox, with all your rights'),
  check: { parse: filled, list: true, waits: 'unconfined', effect: 'runs even if you turn the sandbox off' },
  protect: { parse: filled, list: true },
  judge: {
    parse: yesOrNo,
    waits: { usual: 'auto', inPreset: ['judge'], room: value => [value === 'auto' ? -0.5 : -Number(value)] },
    effect: 'holds even if you would otherwise have a judge',
  },
  checkTimeout: { parse: positiveInteger },
  maxRounds: {
    parse: positiveInteger,
    waits: { usual: 64, inPreset: ['maxRounds', 'defaultMaxGoalRounds'] },
    effect: 'holds even if your own is lower',
  },
  stallRounds: {
    parse: count,
    waits: { usual: 3, inPreset: ['stallRounds'], room: noneIsAll },
    effect: 'holds even if your own is lower',
  },
  remote: text('is pushed your files by --temporal'),
  queue: text('is sent the work of --temporal'),
  temporalAddress: text('is sent the work of --temporal, and your key to Temporal'),
  temporalWait: { parse: waitSeconds },
}

export const MODEL_KEYS: readonly Key[] = ['agent', 'model', 'baseUrl', 'contextWindow']
export const CLUSTER_KEYS: readonly Key[] = ['remote', 'queue', 'temporalAddress', 'temporalWait']
export const LOOP_KEYS: readonly Key[] = ['check', 'protect', 'judge', 'checkTimeout', 'maxRounds', 'stallRounds']

/** `allow-host` for `allowHost`. */
export const flagName = (key: string): string => key.replace(/[A-Z]/g, letter => `-${letter.toLowerCase()}`)

/** The keys that have a value. */
export const keysOf = (settings: Settings): Key[] =>
  (Object.keys(KEYS) as Key[]).filter(key => settings[key] !== undefined)

export function pick(settings: Settings, wanted: (key: Key) => boolean): Settings {
  return Object.fromEntries(keysOf(settings).flatMap(key => (wanted(key) ? [[key, settings[key]]] : [])))
}

/** Takes text as the flag does, or a value of the type that the flag gives. Undefined for nothing at all. */
export function parseValue(key: Key, value: unknown): unknown {
  const { parse, list } = KEYS[key]
  const parsed = [value ?? []].flat().map(item => {
    const isScalar = typeof item === 'string' || typeof item === 'number' || typeof item === 'boolean'
    if (isScalar && (parse !== filled || typeof item === 'string')) return parse(String(item))
    throw new Error(`It must be ${list ? 'text, or a list of texts' : 'text'}.`)
  })
  if (!list && parsed.length > 1) throw new Error('It takes one value, and not a list.')
  return list && parsed.length > 0 ? parsed : parsed[0]
}

/** The one of `known` that shares the most pairs of letters with `name`, for its length. */
export function nearest(name: string, known: string[]): string {
  const pairsOf = (word: string) => {
    const letters = ` ${word.toLowerCase().replace(/[-_]/g, '').slice(0, 60)} `
    return new Set(Array.from(letters.matchAll(/(?=(..))/g), match => match[1]))
  }
  const wanted = pairsOf(name)
  const likeness = (key: string) => {
    const pairs = [...pairsOf(key)]
    return pairs.filter(pair => wanted.has(pair)).length / (pairs.length + wanted.size)
  }
  return known.reduce((best, key) => (likeness(key) > likeness(best) ? key : best))
}
