import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pingModel } from '@rondo/dsh-host/standalone'
import { oneLine, WorkflowError } from '@rondo/workflow'
import { type Host, withHost } from '@rondo/host/host'
import { chooseModel } from '@rondo/host/models'
import { type HostFlags, planHost } from '@rondo/host/plan'
import type { Finding } from './finding.ts'

const TIMEOUT_MS = 60_000

/** Whether there is a model to use. It is asked for a word only with `ping`. */
export async function checkModel(flags: HostFlags & { ping?: boolean }): Promise<Finding> {
  try {
    const { label, keyVariable } = chooseModel(flags, process.env)
    const detail = `${label}${keyVariable ? `, with the key in ${keyVariable}` : ''}`
    if (!flags.ping) return { status: 'ok', detail: `${detail} (not tried: --ping does that)` }
    const key = keyVariable && process.env[keyVariable]?.trim()
    const failure = await onTrialHost(flags, process.env, ({ agent, signal }) => pingModel(agent, signal))
    if (failure === undefined) return { status: 'ok', detail: `${detail}, answered` }
    // A server may repeat the key that it refuses.
    const said = oneLine(key ? failure.replaceAll(key, '…') : failure, 300)
    return {
      status: 'failed',
      detail: `${detail}, failed: ${said}`,
      remedy: 'Check the key, its credit and the address.',
    }
  } catch (error) {
    if (!(error instanceof WorkflowError)) throw error
    // Without a key Rondo still works on a local server, through the user's own coding agent, and in dsh.
    const wanted = flags.ping || flags.model !== undefined || flags.baseUrl !== undefined
    return { status: wanted ? 'failed' : 'warning', detail: 'none that can be used', remedy: error.message }
  }
}

/** Opens a session of the user's own coding agent, as a run would, which costs no tokens. */
export async function checkAgent(flags: HostFlags): Promise<Finding> {
  try {
    // Its command may name files by relative paths.
    const label = await onTrialHost(flags, process.env, ({ model }) => Promise.resolve(model), process.cwd())
    return { status: 'ok', detail: `${label} opened a session` }
  } catch (error) {
    if (!(error instanceof WorkflowError)) throw error
    return { status: 'failed', detail: 'it cannot be used', remedy: error.message }
  }
}

/** Boots a host with a scratch home, by default in a scratch folder, and then puts the process back as it was. */
export async function onTrialHost<T>(
  flags: HostFlags,
  env: NodeJS.ProcessEnv,
  use: (host: Host) => Promise<T>,
  cwd?: string,
): Promise<T> {
  const plan = await planHost(flags, env)
  const before = { cwd: process.cwd(), env: { ...process.env } }
  const scratch = mkdtempSync(join(tmpdir(), 'rondo-doctor-'))
  try {
    process.chdir(cwd ?? mkdtempSync(join(scratch, 'project-')))
    // dsh leaves a folder of its own in the temp folder.
    Object.assign(process.env, env, { TMPDIR: scratch })
    const trial = { ...plan, home: join(scratch, 'home'), throwaway: true }
    return await withHost(trial, AbortSignal.timeout(TIMEOUT_MS), use)
  } finally {
    process.chdir(before.cwd)
    for (const name of Object.keys(process.env)) Reflect.deleteProperty(process.env, name)
    Object.assign(process.env, before.env)
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 })
  }
}
