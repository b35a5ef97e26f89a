import { spawnSync } from 'node:child_process'
import { existsSync, mkdtempSync, rmSync, statfsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describeUntested, Dsh, Profile, TESTED_DSH } from '@rondo/dsh-host/installation'
import { createEnvironment, describeThrown, digits, trustedPath } from '@rondo/workflow'
import { nodeIsSupported } from '../../../../bin/node-version.js'
import { presetFolder } from '../install/preset.ts'
import type { Finding } from './finding.ts'

const MIN_GIT = [2, 38] as const
const MIN_FREE_MB = 500

export function checkNode(): Finding {
  const detail = process.versions.node
  if (nodeIsSupported) return { status: 'ok', detail }
  return { status: 'failed', detail, remedy: 'Install Node 22 (22.19 or later), or 24 and up.' }
}

export function checkGit(): Finding {
  const { status, stdout } = spawnSync('git', ['--version'], {
    encoding: 'utf8',
    env: { PATH: trustedPath(createEnvironment()) },
  })
  const [version, major, minor] = (status === 0 && /(\d+)\.(\d+)\S*/.exec(stdout)) || []
  if (version && (Number(major) - MIN_GIT[0] || Number(minor) - MIN_GIT[1]) >= 0)
    return { status: 'ok', detail: version }
  const remedy = `Install git ${MIN_GIT.join('.')} or later. Agents cannot work in worktrees without it.`
  return { status: 'warning', detail: version ?? 'not on PATH', remedy }
}

/** Really writes there or, if it has not been made yet, where it would be made. */
export function checkHome(home: string): Finding {
  let folder = home
  while (!existsSync(folder)) folder = dirname(folder)
  try {
    rmSync(mkdtempSync(join(folder, '.rondo-doctor-')), { recursive: true })
  } catch (error) {
    const detail = `cannot write in ${home} (${(error as NodeJS.ErrnoException).code ?? describeThrown(error)})`
    return { status: 'failed', detail, remedy: 'Set RONDO_HOME to a folder that you can write in.' }
  }
  const { bavail, bsize } = statfsSync(folder)
  const freeMb = (bavail * bsize) / 1e6
  if (freeMb >= MIN_FREE_MB) return { status: 'ok', detail: `${home}, ${(freeMb / 1e3).toFixed(1)} GB free` }
  const remedy = 'A long run may fill the disk. `rondo prune` removes old runs.'
  return { status: 'warning', detail: `${home}, ${digits(freeMb)} MB free`, remedy }
}

/** Rondo works without dsh, so nothing here has `failed`. It changes nothing in `DSH_HOME`. */
export function checkDsh(program: string | undefined): Finding {
  const dsh = new Dsh(program)
  const warning = (detail: string, remedy: string): Finding => ({ status: 'warning', detail, remedy })
  try {
    const version = dsh.version()
    if (version === undefined) {
      if (program !== undefined) return warning(`there is no program ${program}`, 'Check the path in --dsh.')
      const remedy = `Rondo works alone. To use it in dsh, install dsh ${TESTED_DSH} and run \`rondo install\`.`
      return { status: 'absent', detail: 'not on PATH', remedy }
    }
    const profiles = Profile.all(dsh).filter(({ hasBundle }) => hasBundle)
    const names = profiles.map(({ name }) => name)
    const found = profiles[0]?.inspect()
    if (found?.refusal)
      return warning(
        found.refusal,
        `Install that version, or run \`rondo uninstall\`: ${names.join(' and ')} cannot boot.`,
      )
    const repair = 'Run `rondo install`.'
    if (names.length === 0) return { status: 'absent', detail: `${version}, without Rondo's bundle`, remedy: repair }
    const broken = profiles.find(({ bundlePatch }) => bundlePatch === undefined)?.name
    if (broken)
      return warning(`the bundle in ${broken} has lost its files`, `Run \`rondo install --profile ${broken}\`.`)
    const detail = `${version}, with Rondo's bundle in ${names.join(', ')}`
    if (names.includes('web') && !existsSync(presetFolder().path)) return warning(`${detail}, but no preset`, repair)
    const untested = [version, found?.version].find(each => each !== TESTED_DSH)
    if (untested) return warning(detail, describeUntested(untested))
    return { status: 'ok', detail }
  } catch (error) {
    return warning(describeThrown(error), 'Put that right, or install dsh again.')
  }
}
