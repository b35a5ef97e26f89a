// Checks of whatever would run a run's agents.
import { describePrice } from '@rondo/dsh-host/prices'
import { pingModel } from '@rondo/dsh-host/standalone'
import { findModel } from '@rondo/host/models'
import { Network } from '@rondo/host/network'
import { ownPrices } from '@rondo/host/prices'
import type { Settings } from '@rondo/host/settings/keys'
import { findCluster } from '@rondo/host/temporal'
import { type Environment, oneLine, WorkflowError } from '@rondo/workflow'
import type { HostFlags } from '../rondo.ts'
import type { Finding } from './finding.ts'
import { onTrialHost } from './trial.ts'

/** Whether there is a model to use, and what its server tells. It is loaded and asked for a word only with `ping`. */
export function checkModel(
  settings: Settings,
  flags: HostFlags & { ping?: boolean },
  environment: Environment,
): Promise<Finding> {
  // Without a key Rondo still works on a local server, through the user's own coding agent, and in dsh.
  const wanted = flags.ping || settings.model !== undefined || settings.baseUrl !== undefined
  return unlessRefused({ status: wanted ? 'failed' : 'warning', detail: 'none that can be used' }, async () => {
    const { detail, keyVariable, warnings } = await describeModel(settings, environment, flags.ping === true)
    const found = (outcome: string): Finding =>
      warnings.length > 0
        ? { status: 'warning', detail: detail + outcome, remedy: warnings.join(' ') }
        : { status: 'ok', detail: detail + outcome }
    if (!flags.ping) return found(' (not tried: --ping does that)')
    const failure = await onTrialHost(flags, {}, ({ agent, signal }) => pingModel(agent, signal))
    if (failure === undefined) return found(', answered')
    // A server may repeat the key that it refuses.
    const key = keyVariable && process.env[keyVariable]?.trim()
    const said = oneLine(key ? failure.replaceAll(key, '…') : failure, 300)
    return {
      status: 'failed',
      detail: `${detail}, failed: ${said}`,
      remedy: 'Check the key, its credit and the address.',
    }
  })
}

async function describeModel(settings: Settings, environment: Environment, loads: boolean) {
  const warnings: string[] = []
  const network = new Network(environment, text => warnings.push(text))
  const notice = (text: string, level: string) => {
    if (level === 'warning') warnings.push(text)
  }
  try {
    Network.check(environment)
    const asking = { network, notice, loads, signal: new AbortController().signal }
    const choice = await findModel(settings, environment.env, asking)
    const { label, model, keyVariable, server } = choice
    if (server?.facts.absent) warnings.push('The server does not answer, or is still starting.')
    const known = [
      keyVariable ? `${label}, with the key in ${keyVariable}` : label,
      await server?.describe(model),
      describePrice(choice, ownPrices(settings.price)),
    ]
    return { detail: known.filter(Boolean).join('; '), keyVariable, warnings }
  } finally {
    await network.close()
  }
}

/** Opens a session of the user's own coding agent, as a run would, which costs no tokens. */
export function checkAgent(flags: HostFlags): Promise<Finding> {
  return unlessRefused({ status: 'failed', detail: 'it cannot be used' }, async () => {
    // Its command may name files by relative paths.
    const label = await onTrialHost(flags, {}, ({ model }) => Promise.resolve(model), process.cwd())
    return { status: 'ok', detail: `${label} opened a session` }
  })
}

/** Makes the checks that a run with these settings would begin with. Nothing is pushed. */
export function checkTemporal(settings: Settings, environment: Environment): Promise<Finding> {
  return unlessRefused({ status: 'failed', detail: 'a run could not reach its workers' }, async () => {
    const {
      queue = '',
      address = '',
      remote = '',
    } = (await findCluster({ ...settings, temporal: true }, environment)) ?? {}
    return { status: 'ok', detail: `a worker answers on "${queue}" at ${address}, and ${remote} can be read` }
  })
}

/** A refusal's message is the remedy. */
async function unlessRefused(otherwise: Finding, check: () => Promise<Finding>): Promise<Finding> {
  try {
    return await check()
  } catch (error) {
    if (error instanceof WorkflowError) return { ...otherwise, remedy: error.message }
    throw error
  }
}
