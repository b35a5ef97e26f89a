import { hash } from 'node:crypto'
import { existsSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { dshHomePath } from '@deepseek-ai/dsh-home-paths'
import { WorkflowError } from '@rondo/workflow'
import { parseDocument } from 'yaml'
import { NAMES } from '../names.ts'
import { describeLack, dshVersion, missingNames } from '../needs.ts'
import { AgentPresets } from './presets.ts'
import type { Dsh } from './program.ts'

/** dsh makes these when they are first used. */
export const SHIPPED_PROFILES = ['web', 'headless']

const BUNDLE = 'dsh-rondo'

interface Row {
  id?: string
  disabled?: unknown
  config?: { default?: string; path?: string }
}

/** A profile in `DSH_HOME`, and Rondo's bundle in it. */
export class Profile {
  readonly name: string
  readonly folder: string
  readonly #dsh: Dsh
  readonly #manifest: string

  private constructor(dsh: Dsh, name: string) {
    this.name = name
    this.folder = dshHomePath('profiles', name)
    this.#dsh = dsh
    this.#manifest = join(this.folder, 'package.json')
  }

  /** The shipped profiles, and those that the user has made. */
  static all(dsh: Dsh): Profile[] {
    const made = globSync('*/package.json', { cwd: dshHomePath('profiles') }).map(dirname)
    return [...new Set([...SHIPPED_PROFILES, ...made])].map(name => new Profile(dsh, name))
  }

  /** @throws WorkflowError if there is none of this name. */
  static named(dsh: Dsh, name: string): Profile {
    const all = Profile.all(dsh)
    const found = all.find(profile => profile.name === name)
    if (found) return found
    const known = all.map(profile => profile.name).join(', ')
    throw new WorkflowError(`dsh has no profile "${name}" in ${dshHomePath()}. It has ${known}.`, 'INVALID_ARGUMENT')
  }

  /**
   * Has dsh compose the profile without booting it, which also links dsh's own packages to it.
   * @returns undefined for a profile that has no agent presets.
   */
  presets(): AgentPresets | undefined {
    const rows = parseDocument(this.#dsh.run('--profile', this.name, '--dump-config')).toJS() as Row[]
    const [roster, settings] = ['agent-presets', 'settings'].map(id => rows.find(row => row.id === id))
    return roster && new AgentPresets(roster.config?.default, settings?.config?.path)
  }

  /** The version of dsh's packages, and why the bundle would refuse them. dsh must have composed the profile before. */
  inspect(): { version?: string; refusal?: string } {
    const lacking = missingNames(NAMES, this.#manifest).join('; ')
    return { version: dshVersion(this.#manifest), refusal: lacking ? describeLack(lacking, this.#manifest) : undefined }
  }

  /** Whether the profile names the bundle, however it was added. */
  get hasBundle(): boolean {
    return this.#read().source !== undefined
  }

  /** The patch of the bundle as it is installed. Undefined if its files are missing, and then dsh cannot boot. */
  get bundlePatch(): string | undefined {
    const file = join(this.folder, 'node_modules', BUNDLE, 'cordis.patch.yml')
    return existsSync(file) ? readFileSync(file, 'utf8') : undefined
  }

  /** Whether exactly this tarball is installed and in use. */
  hasTarball(tarball: Buffer): boolean {
    const { source, listed } = this.#read()
    const name = tarballName(tarball)
    return listed && source === `file:${name}` && existsSync(join(this.folder, name)) && this.bundlePatch !== undefined
  }

  /** pnpm reads the tarball again whenever the profile's plugins change, so the profile gets a copy of its own. */
  addBundle(tarball: Buffer): void {
    const name = tarballName(tarball)
    writeFileSync(join(this.folder, name), tarball)
    this.#pnpm('add', '--prefer-offline', `${BUNDLE}@file:${name}`)
  }

  removeBundle(): void {
    this.#pnpm('remove', BUNDLE)
  }

  #pnpm(...args: string[]): void {
    try {
      this.#dsh.run('plugin', '--profile', this.name, ...args)
    } finally {
      const { source } = this.#read()
      for (const name of globSync(`${BUNDLE}-sha256-*.tgz`, { cwd: this.folder })) {
        if (source !== `file:${name}`) rmSync(join(this.folder, name))
      }
    }
  }

  #read(): { source?: string; listed: boolean } {
    if (!existsSync(this.#manifest)) return { listed: false }
    try {
      const { dependencies, dsh } = JSON.parse(readFileSync(this.#manifest, 'utf8')) as {
        dependencies?: Record<string, string>
        dsh?: { profile?: { bundles?: string[] } }
      }
      return { source: dependencies?.[BUNDLE], listed: dsh?.profile?.bundles?.includes(BUNDLE) ?? false }
    } catch (cause) {
      throw new WorkflowError(`Cannot read ${this.#manifest}: ${(cause as Error).message}`, 'INVALID_ARGUMENT')
    }
  }
}

/** Named by its content, because pnpm takes the same path to be the same package. */
function tarballName(tarball: Buffer): string {
  return `${BUNDLE}-sha256-${hash('sha256', tarball).slice(0, 12)}.tgz`
}
