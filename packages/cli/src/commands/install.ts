import { describeUntested, Dsh, Profile, SHIPPED_PROFILES, TESTED_DSH } from '@rondo/dsh-host/installation'
import { describeThrown } from '@rondo/workflow'
import { badInput, type Status } from '../exit.ts'
import { PRESET, preparePreset, releaseDefault, removePreset } from '../install/preset.ts'
import { readTarball } from '../install/tarball.ts'
import { note, print } from '../terminal.ts'

export interface InstallFlags {
  profile?: string
  dsh?: string
}

/** `rondo install`. All that can be checked is checked before anything changes. */
export function install(flags: InstallFlags): Status {
  const { dsh, version } = findDsh(flags)
  let untested = version === TESTED_DSH ? undefined : version
  const plans = (flags.profile === undefined ? SHIPPED_PROFILES : [flags.profile]).map(name => {
    const profile = Profile.named(dsh, name)
    const presets = profile.presets()
    const found = profile.inspect()
    if (found.refusal) throw badInput(`${found.refusal} Nothing was installed.`)
    if (found.version !== TESTED_DSH) untested = found.version
    return { profile, writePreset: presets && preparePreset(presets, name), isDefault: presets?.default === PRESET }
  })
  const tarball = readTarball()
  if (untested) note(describeUntested(untested))

  return changing('install', () => {
    for (const { profile, writePreset, isDefault } of plans) {
      const [had, current] = [profile.hasBundle, profile.hasTarball(tarball)]
      if (!current) profile.addBundle(tarball)
      const did = current ? 'The bundle is up to date' : `${had ? 'Updated' : 'Added'} the bundle`
      report(profile.name, [`${did} in ${profile.folder}.`])
      report(profile.name, writePreset?.(profile.bundlePatch ?? '') ?? [])
      if (current || !writePreset) continue
      report(profile.name, [`Restart dsh${isDefault ? '' : ', and choose the preset Rondo for a new session'}.`])
    }
  })
}

/** `rondo uninstall`. It takes any version of dsh, since an upgrade is one reason to need it. */
export function uninstall(flags: InstallFlags): Status {
  const { dsh } = findDsh(flags)
  const installed = (profiles = Profile.all(dsh)) => profiles.filter(({ hasBundle }) => hasBundle)
  const profiles = installed(flags.profile === undefined ? undefined : [Profile.named(dsh, flags.profile)])

  return changing('uninstall', () => {
    for (const profile of profiles) {
      // dsh cannot compose a profile whose bundle has lost its files.
      const presets = profile.bundlePatch === undefined ? undefined : profile.presets()
      if (presets) report(profile.name, releaseDefault(presets))
      profile.removeBundle()
      report(profile.name, [`Removed the bundle from ${profile.folder}.`])
    }
    const preset = removePreset(installed().map(({ name }) => name))
    report('preset', preset)
    if (profiles.length + preset.length === 0) print(`Rondo is not installed in ${flags.profile ?? 'any profile'}.\n`)
  })
}

function findDsh(flags: InstallFlags): { dsh: Dsh; version: string } {
  const dsh = new Dsh(flags.dsh)
  const version = dsh.version()
  if (version !== undefined) return { dsh, version }
  if (flags.dsh !== undefined) throw badInput(`There is no program ${flags.dsh}. Check the path in --dsh.`)
  throw badInput(
    `dsh is not on PATH. Install dsh ${TESTED_DSH}, or give its program with --dsh. Rondo also works alone.`,
  )
}

function report(subject: string, lines: string[]): void {
  for (const line of lines) print(`${subject}: ${line}\n`)
}

/** Each step leaves dsh able to boot, and can be made again. */
function changing(command: string, steps: () => void): Status {
  try {
    steps()
    return 'completed'
  } catch (error) {
    note(`rondo: ${describeThrown(error)}\nPut that right, and run \`rondo ${command}\` again to finish.`)
    return 'error'
  }
}
