// The flags that a config file can give a default for, and when a project's file needs `rondo trust` for each.
import { availableParallelism } from 'node:os'
import { InvalidArgumentError } from 'commander'
import { count, filled, positiveInteger, tokens, waitSeconds } from '../flags.ts'

/** By the flags' names in camel case. */
export interface Settings {
  agent?: string
  model?: string
  baseUrl?: string
  contextWindow?: number
  preset?: string
  budget?: number
  concurrency?: number
  yes?: boolean
  allowRead?: string[]
  allowWrite?: string[]
  allowHost?: string[]
  env?: string[]
  setup?: string
  check?: string[]
  protect?: string[]
  judge?: boolean
  checkTimeout?: number
  maxRounds?: number
  stallRounds?: number
  remote?: string
  queue?: string
  temporalAddress?: string
  temporalWait?: number
}

export type Key = keyof Settings

/** A value that a project may tighten, and not loosen. */
export interface Limit {
  /** What it is if neither the user's file nor the preset sets it. */
  usual: number | boolean
  /** Its names in the config of a preset's rows. */
  inPreset: string[]
  /** Grows with what the value allows. By default the value itself. */
  room?: (value: number) => number
}

interface Definition {
  /** The flag's own parser. */
  parse: (text: string) => string | number | boolean
  list?: true
  /** When it waits for trust. `unconfined` is a command, which waits if the preset has no sandbox. */
  waits?: 'always' | 'unconfined' | Limit
  /** What trusting it comes to. */
  effect?: string
}

function yesOrNo(text: string): boolean {
  if (!/^(true|false|yes|no|on|off)$/i.test(text)) throw new InvalidArgumentError('It must be true or false.')
  return /^(true|yes|on)$/i.test(text)
}

const noneIsAll = (value: number): number => value || Infinity
const text = (effect: string) => ({ parse: filled, waits: 'always', effect }) as const
const grant = (effect: string) => ({ ...text(effect), list: true }) as const

export const KEYS: Record<Key, Definition> = {
  agent: text('is started, and is given your code'),
  model: text('is sent your code, at your cost'),
  baseUrl: text('is sent your code, and RONDO_API_KEY'),
  contextWindow: { ...text("is the size of that server's context"), parse: positiveInteger },
  preset: text('runs outside the sandbox, with all your rights'),
  budget: {
    parse: tokens,
    waits: { usual: Infinity, inPreset: ['budgetTokens'], room: noneIsAll },
    effect: 'holds even if your own is lower',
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
  check: { parse: filled, list: true, waits: 'unconfined', effect: 'runs even if you turn the sandbox off' },
  protect: { parse: filled, list: true },
  judge: {
    parse: yesOrNo,
    waits: { usual: false, inPreset: ['judge'], room: (value: number): number => -value },
    effect: 'holds even if you ask for a judge in your own settings',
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

export const MODEL_KEYS = ['agent', 'model', 'baseUrl', 'contextWindow'] as const satisfies Key[]
export const CLUSTER_KEYS = ['remote', 'queue', 'temporalAddress', 'temporalWait'] as const satisfies Key[]

/** `allow-host` for `allowHost`. */
export const flagName = (key: string): string => key.replace(/[A-Z]/g, letter => `-${letter.toLowerCase()}`)

/** The keys that have a value. */
export const keysOf = (settings: Settings): Key[] =>
  (Object.keys(KEYS) as Key[]).filter(key => settings[key] !== undefined)

export function pick(settings: Settings, wanted: (key: Key) => boolean): Settings {
  return Object.fromEntries(keysOf(settings).flatMap(key => (wanted(key) ? [[key, settings[key]]] : [])))
}
