import { runsOf } from '@rondo/runs/service'
import { prove, remedyFor } from '@rondo/sandbox/proof'
import { createEnvironment, describeThrown, type Environment, oneLine } from '@rondo/workflow'
import type { HostFlags } from '../rondo.ts'
import type { Finding } from './finding.ts'
import { onTrialHost } from './trial.ts'

const PROBE = { kind: 'workflow', script: `return exec('echo ran')` } as const

/** Runs a script with a command on the preset's own engine, and then proves each row of the sandbox. */
export async function checkSandbox(flags: HostFlags, environment: Environment): Promise<Finding> {
  try {
    return (await findFault(flags)) ?? (await proveRows(environment))
  } catch (error) {
    return { status: 'failed', detail: 'nothing can be run', remedy: describeThrown(error) }
  }
}

function findFault({ preset, allowRead, allowWrite, allowHost, env }: HostFlags): Promise<Finding | undefined> {
  // The probe asks no model, so it needs none of the user's.
  const options = { model: () => '', env: { ...process.env, RONDO_HOME: createEnvironment().rondoHome } }
  return onTrialHost({ preset, allowRead, allowWrite, allowHost, env }, options, async ({ ctx, agent, signal }) => {
    const { value, error } = await runsOf(ctx).start(PROBE, { ctx, parent: agent, signal }).result
    const { stdout = '', stderr = '' } = (value ?? {}) as { stdout?: string; stderr?: string }
    if (!stdout.includes('ran')) {
      const remedy = "Commands need bash, and the preset's row tool-bash."
      return { status: 'failed', detail: `a command did not run: ${oneLine(error ?? stderr, 300)}`, remedy }
    }
    if (ctx.get('workflowSandbox')) return undefined
    const remedy =
      'Unless this machine can be thrown away, use the default preset, with sandbox-policy at workspace-write.'
    return { status: 'warning', detail: "off: the preset runs commands outside Rondo's sandbox", remedy }
  })
}

async function proveRows(environment: Environment): Promise<Finding> {
  const { backend, overlays, passedOver, proofs } = await prove(environment)
  const rows = proofs.map((proof): Finding & { name: string } => {
    const { row: name, holds, detail } = proof
    return holds ? { name, status: 'ok', detail } : { name, status: 'failed', detail, remedy: remedyFor(proof) }
  })
  const worktrees = overlays ? 'overlays' : 'copies of ignored files'
  const better = passedOver.map(({ problem, remedy }) => `${problem}. ${remedy}`)
  if (backend === 'bubblewrap' && !overlays) better.push('Overlays need bubblewrap 0.11, and Linux 5.11.')
  return {
    status: rows.every(({ status }) => status === 'ok') ? 'ok' : 'failed',
    detail: `${backend}; worktrees get ${worktrees}`,
    ...(better.length > 0 && { remedy: `For faster worktrees and a stricter sandbox: ${better.join(' ')}` }),
    rows,
  }
}
