// A project's file can narrow what agents may do. Only a person widens it, with `rondo trust`.
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describeThrown, type Environment, isPlainObject } from '@rondo/workflow'
import { z } from 'zod'
import { badInput } from '../refusal.ts'
import { enabledRows, readPreset, SHIPPED } from '../preset.ts'
import { type SettingsFile, withCheckedGrants } from './file.ts'
import { type Key, KEYS, keysOf, pick, type Settings, type Value } from './keys.ts'

/** A value may hold a credential, so only its digest is kept. */
const RecordShape = z.object({ project: z.string(), digests: z.record(z.string(), z.string()) })

/** All in a project's file that can need trust. */
export interface TrustRequest {
  /** Its paths are real, so a link that comes to lead elsewhere is a change. */
  settings: Settings
  digests: Record<string, string>
}

const digest = (content: string | Buffer) => createHash('sha256').update(content).digest('hex')
const recordPath = (project: string, { rondoHome }: Environment) => join(rondoHome, 'trust', `${digest(project)}.json`)

/** @throws WorkflowError if the file asks for something that cannot be allowed. */
export async function requestOf(file: SettingsFile, environment: Environment): Promise<TrustRequest> {
  const settings = pick(withCheckedGrants(file.settings, environment, file), key => KEYS[key].waits !== undefined)
  const digests = Object.fromEntries(keysOf(settings).map(key => [key, digest(JSON.stringify(settings[key]))]))
  const { preset } = settings
  if (preset && !SHIPPED.includes(preset)) {
    const rows = enabledRows(await readPreset(preset))
    const modules = rows.filter(({ name }) => name.startsWith('file:')).map(({ name }) => readFileSync(new URL(name)))
    digests.preset = digest(JSON.stringify([preset, rows, modules.map(digest)]))
  }
  return { settings, digests }
}

export function grantTrust(project: string, { digests }: TrustRequest, environment: Environment): void {
  const path = recordPath(project, environment)
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
    writeFileSync(`${path}.${process.pid}`, JSON.stringify({ project, digests }), { mode: 0o600 })
    renameSync(`${path}.${process.pid}`, path)
  } catch (error) {
    throw badInput(`Cannot write ${path}: ${describeThrown(error)}. Set RONDO_HOME to a writable folder.`)
  }
}

/** Gives whether there was any. */
export function revokeTrust(project: string, environment: Environment): boolean {
  if (!hasTrust(project, environment)) return false
  rmSync(recordPath(project, environment))
  return true
}

export const hasTrust = (project: string, environment: Environment): boolean =>
  existsSync(recordPath(project, environment))

/**
 * The keys of a project's file that a run has to go without.
 * @param user the user's own settings, with the preset that the caller names if it names one.
 */
export async function untrustedKeys(file: SettingsFile, user: Settings, environment: Environment): Promise<Key[]> {
  const keys = keysOf(file.settings).filter(key => KEYS[key].waits)
  if (keys.length === 0) return []
  const configs = await configsOf(user.preset)
  const widening = keys.filter(key => widens(key, file.settings, user, configs))
  return widening.length === 0 || (await isTrusted(file, widening, environment)) ? [] : widening
}

function widens(key: Key, project: Settings, user: Settings, configs: Record<string, unknown>[]): boolean {
  const { waits } = KEYS[key]
  if (waits === 'unconfined') return hasNoSandbox(configs)
  if (typeof waits !== 'object') return waits === 'always'
  const { usual, inPreset, room = (value: Value) => [Number(value)] } = waits
  const now = Date.now()
  // A limit that the preset computes is not known yet, and compares as NaN.
  const roomOf = (value: unknown, nameInPreset?: string) =>
    typeof value === 'object' ? [NaN] : room(value as Value, { now, nameInPreset })
  const preset = configs.flatMap(config =>
    inPreset.flatMap(name => ((config[name] ?? null) === null ? [] : [roomOf(config[name], name)])),
  )
  const own = user[key] !== undefined ? [roomOf(user[key])] : preset.length > 0 ? preset : [roomOf(usual)]
  return !own.every(most => roomOf(project[key]).every((asked, unit) => asked <= (most[unit] ?? NaN)))
}

async function isTrusted(file: SettingsFile, widening: Key[], environment: Environment): Promise<boolean> {
  try {
    const trusted = RecordShape.parse(JSON.parse(readFileSync(recordPath(file.folder, environment), 'utf8'))).digests
    const { digests } = await requestOf(file, environment)
    // Taking a key out is a change too: without its base-url, a model is sent to another server.
    const unconfined = hasNoSandbox(await configsOf(file.settings.preset))
    const matters = (key: Key) =>
      widening.includes(key) || KEYS[key].waits === 'always' || (unconfined && KEYS[key].waits === 'unconfined')
    return (Object.keys(KEYS) as Key[]).filter(matters).every(key => digests[key] === trusted[key])
  } catch {
    // There is no record, or the file now asks for what `rondo trust` will refuse, with the reason.
    return false
  }
}

async function configsOf(preset = 'default'): Promise<Record<string, unknown>[]> {
  return enabledRows(await readPreset(preset))
    .map(row => row.config)
    .filter(isPlainObject)
}

function hasNoSandbox(configs: Record<string, unknown>[]): boolean {
  return configs.some(({ mode }) => mode === 'danger-full-access')
}
