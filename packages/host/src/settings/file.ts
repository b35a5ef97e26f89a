import { existsSync, lstatSync, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, isAbsolute, join, resolve } from 'node:path'
import { checkGrants, type Grants } from '@rondo/sandbox/grants'
import { describeThrown, isPlainObject, oneLine, rondoHome } from '@rondo/workflow'
import { readTextFileSync } from '@rondo/workflow-library'
import { FAILSAFE_SCHEMA } from 'js-yaml'
import { badInput } from '../refusal.ts'
import { parseYaml, SHIPPED } from '../preset.ts'
import { flagName, type Key, KEYS, type Settings } from './keys.ts'

const PROJECT_FILE = '.agents/rondo.yml'
const MAX_BYTES = 2 ** 20
const NAMES = Object.keys(KEYS) as Key[]

export interface SettingsFile {
  path: string
  /** What its relative paths start from. For a project's file, the real path of the project. */
  folder: string
  /** Its grants are as they are written. */
  settings: Settings
}

/** @throws WorkflowError naming the file and the key, as `readProjectFile` does. */
export function readUserFile(): SettingsFile | undefined {
  const path = rondoHome('config.yml')
  if (!isThere(path)) return undefined
  const file = readSettings(path, rondoHome())
  for (const key of ['allowRead', 'allowWrite'] as const) {
    const relative = file.settings[key]?.find(given => !isAbsolute(expandHome(given)))
    if (relative)
      throw badInput(`${path}: ${flagName(key)}: Write ${relative} as an absolute path, or begin it with ~/.`)
  }
  return file
}

export function readProjectFile(cwd: string): SettingsFile | undefined {
  const folder = findProject(cwd)
  return folder === undefined ? undefined : readSettings(join(folder, PROJECT_FILE), folder)
}

/** The nearest folder with a project file, from `cwd` up to the top of its repository. */
export function findProject(cwd: string): string | undefined {
  for (let folder = realpathSync(cwd); ; folder = dirname(folder)) {
    if (isThere(join(folder, PROJECT_FILE))) return folder
    // Anyone can put a file in a shared folder such as /tmp.
    const parentIsShared = (statSync(dirname(folder)).mode & 0o1002) === 0o1002
    if (existsSync(join(folder, '.git')) || parentIsShared || folder === dirname(folder)) return undefined
  }
}

/** `settings` with its grants checked, and its paths made real. */
export function withCheckedGrants(settings: Settings, from?: Omit<SettingsFile, 'settings'>): Settings {
  const options = { cwd: from?.folder ?? process.cwd(), env: process.env, source: from?.path }
  const { read, write, hosts, env } = checkGrants(grantsOf(settings), options)
  const lists = Object.entries({ allowRead: read, allowWrite: write, allowHost: hosts, env })
  return { ...settings, ...Object.fromEntries(lists.filter(([, list]) => list.length > 0)) }
}

function grantsOf({ allowRead, allowWrite, allowHost, env }: Settings): Partial<Grants> {
  return { read: allowRead, write: allowWrite, hosts: allowHost, env }
}

/** A link that leads nowhere is there, so that its limits are not dropped without a word. */
function isThere(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined
  } catch {
    return false
  }
}

const expandHome = (path: string) => path.replace(/^~(?=\/|$)/, homedir)

function readSettings(path: string, folder: string): SettingsFile {
  // Every value stays text, as it is on the command line, for the flag's own parser.
  const written = parseYaml(readTextFileSync(path, MAX_BYTES), path, FAILSAFE_SCHEMA) ?? {}
  if (!isPlainObject(written)) throw badInput(`${path} must hold lines of key: value, such as "budget: 500k".`)
  const values: Record<string, unknown> = {}
  for (const [name, value] of Object.entries(written)) {
    const key = NAMES.find(key => name === key || name === flagName(key))
    if (!key) throw badInput(`${path}: there is no key "${oneLine(name, 60)}". The nearest is "${nearestKey(name)}".`)
    if (key in values) throw badInput(`${path}: ${flagName(key)} is there twice, in two spellings. Keep one.`)
    try {
      values[key] = parseValue(key, value)
    } catch (error) {
      throw badInput(`${path}: ${name}: ${describeThrown(error).replace(/^\w+Error: /, '')}`)
    }
  }
  const settings = values as Settings
  const { preset } = settings
  if (preset && !SHIPPED.includes(preset)) settings.preset = resolve(folder, expandHome(preset))
  return { path, folder, settings }
}

/** Undefined for a key with nothing after it. */
function parseValue(key: Key, value: unknown): unknown {
  const { parse, list } = KEYS[key]
  const parsed = [value ?? []].flat().map(item => {
    if (typeof item === 'string') return parse(item)
    throw new Error(`It must be ${list ? 'text, or a list of texts' : 'text'}. Put text that has ": " in it in quotes.`)
  })
  if (!list && parsed.length > 1) throw new Error('It takes one value, and not a list.')
  return list && parsed.length > 0 ? parsed : parsed[0]
}

/** The key that shares the most pairs of letters with `name`, for its length. */
function nearestKey(name: string): string {
  const pairsOf = (word: string) => new Set(Array.from(` ${word} `.matchAll(/(?=(..))/g), match => match[1]))
  const wanted = pairsOf(name.toLowerCase().replaceAll('_', '-').slice(0, 60))
  const likeness = (key: string) => {
    const pairs = [...pairsOf(key)]
    return pairs.filter(pair => wanted.has(pair)).length / (pairs.length + wanted.size)
  }
  return NAMES.map(flagName).reduce((best, key) => (likeness(key) > likeness(best) ? key : best))
}
