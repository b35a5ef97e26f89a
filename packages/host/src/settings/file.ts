import { existsSync, lstatSync, realpathSync, statSync } from 'node:fs'
import { dirname, isAbsolute, join, resolve } from 'node:path'
import { checkGrants } from '@rondo/sandbox/grants'
import { describeThrown, type Environment, isPlainObject, oneLine } from '@rondo/workflow'
import { readTextFileSync } from '@rondo/workflow-library'
import { SHIPPED } from '../preset.ts'
import { badInput } from '../refusal.ts'
import { ALL_TEXT, parseYaml } from '../yaml.ts'
import { flagName, type Key, KEYS, nearest, parseValue, type Settings } from './keys.ts'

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
export function readUserFile({ rondoHome, userHome }: Environment): SettingsFile | undefined {
  const path = join(rondoHome, 'config.yml')
  if (!isThere(path)) return undefined
  const file = readSettings(path, rondoHome, userHome)
  for (const key of ['allowRead', 'allowWrite'] as const) {
    const relative = file.settings[key]?.find(given => !isAbsolute(expandHome(given, userHome)))
    if (relative)
      throw badInput(`${path}: ${flagName(key)}: Write ${relative} as an absolute path, or begin it with ~/.`)
  }
  return file
}

export function readProjectFile({ cwd, userHome }: Environment): SettingsFile | undefined {
  const folder = findProject(cwd)
  return folder === undefined ? undefined : readSettings(join(folder, PROJECT_FILE), folder, userHome)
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
export function withCheckedGrants(settings: Settings, environment: Environment, from?: SettingsFile): Settings {
  const given = { read: settings.allowRead, write: settings.allowWrite, hosts: settings.allowHost, env: settings.env }
  const {
    read,
    write,
    hosts,
    env: names,
  } = checkGrants(given, { ...environment, cwd: from?.folder ?? environment.cwd, source: from?.path })
  const lists = Object.entries({ allowRead: read, allowWrite: write, allowHost: hosts, env: names })
  return { ...settings, ...Object.fromEntries(lists.filter(([, list]) => list.length > 0)) }
}

/** A link that leads nowhere is there, so that its limits are not dropped without a word. */
function isThere(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined
  } catch {
    return false
  }
}

const expandHome = (path: string, home: string) => path.replace(/^~(?=\/|$)/, () => home)

function readSettings(path: string, folder: string, userHome: string): SettingsFile {
  // Every value stays text, as it is on the command line, for the flag's own parser.
  const written = parseYaml(readTextFileSync(path, MAX_BYTES), path, ALL_TEXT) ?? {}
  if (!isPlainObject(written)) throw badInput(`${path} must hold lines of key: value, such as "budget: 500k".`)
  const values: Record<string, unknown> = {}
  for (const [name, value] of Object.entries(written)) {
    const key = NAMES.find(key => name === key || name === flagName(key))
    if (!key)
      throw badInput(
        `${path}: there is no key "${oneLine(name, 60)}". The nearest is "${nearest(name, NAMES.map(flagName))}".`,
      )
    if (key in values) throw badInput(`${path}: ${flagName(key)} is there twice, in two spellings. Keep one.`)
    try {
      values[key] = parseValue(key, value)
    } catch (error) {
      const hint = [value].flat().some(isPlainObject) ? ' Put text that has ": " in it in quotes.' : ''
      throw badInput(`${path}: ${name}: ${describeThrown(error)}${hint}`)
    }
  }
  const settings = values as Settings
  const { preset } = settings
  if (preset && !SHIPPED.includes(preset)) settings.preset = resolve(folder, expandHome(preset, userHome))
  return { path, folder, settings }
}
