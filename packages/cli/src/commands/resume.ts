import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { type RunDetails, RunStore } from '@rondo/runs/journal/store'
import { readScriptFile } from '@rondo/workflow-library'
import { badInput, type Status } from '../exit.ts'
import { type Host, withHost } from '@rondo/host/host'
import { type HostFlags, planHost } from '@rondo/host/plan'
import { type ClusterFlags, findCluster } from '@rondo/host/temporal'
import { Interrupt } from '../interrupt.ts'
import { launchOf } from '@rondo/host/launch'
import type { HoldFlags } from '../runs/start.ts'
import { resumedFlags } from '@rondo/host/settings/resumed'
import { note } from '../terminal.ts'
import { runScript } from './run.ts'

export interface ResumeFlags extends HostFlags, HoldFlags, ClusterFlags {
  retryFailed?: boolean
  script?: string
  maxRounds?: number
}

/** `rondo resume`. What it has to say about the run's settings is said at once, before `--detach` can hide it. */
export async function prepareResume(id: string, given: ResumeFlags): Promise<() => Promise<Status>> {
  const run = new RunStore().readLatest(id, { secrets: true })
  const { runId, cwd } = run.summary
  if (!runId.startsWith(id)) note(`Run ${id} has already been continued by a fork, ${runId}, so that is resumed.`)
  if (cwd !== undefined && !existsSync(cwd)) {
    throw badInput(`Run ${runId} worked in ${cwd}, which is gone. Put the folder back there to resume it.`)
  }
  // Paths in the flags and in RONDO_HOME are read from the folder that the command was typed in.
  const { budget, yes, ...settled } = await resumedFlags(run, given)
  return async () => {
    const scriptOnly = run.header.kind === 'workflow'
    const proceed = await (scriptOnly ? prepareWorkflow : prepareLoop)(run, { ...given, budget, yes })
    const cluster = await findCluster(given, cwd ?? process.cwd(), launchOf(run)?.cluster)
    const plan = await planHost({ ...settled, cluster, scriptOnly }, process.env)
    if (cwd !== undefined) process.chdir(cwd)
    return withHost(plan, Interrupt.fromSignals().signal, proceed)
  }
}

type Proceed = (host: Host) => Promise<Status>

async function prepareLoop(run: RunDetails, flags: ResumeFlags): Promise<Proceed> {
  const { kind } = run.header
  if (kind !== 'ralph' && kind !== 'goal') {
    throw badInput(`Only the program that began a run of the kind "${kind}" can resume it.`)
  }
  if (flags.script !== undefined) throw badInput('--script is for a workflow, and this run is a loop.')
  const resumeLoop = kind === 'goal' ? (await import('./goal.ts')).resumeGoal : (await import('./ralph.ts')).resumeRalph
  return host => resumeLoop(host, run, flags)
}

async function prepareWorkflow(run: RunDetails, flags: ResumeFlags): Promise<Proceed> {
  if (flags.maxRounds) throw badInput('--max-rounds is for a loop, and this run is a workflow.')
  const { runId, meta, script, args, lenient = false, route, maxTotalAgents } = run.header
  const source =
    flags.script === undefined ? { meta, script, lenient, notices: [] } : await readScriptFile(flags.script)
  const file = flags.script === undefined ? launchOf(run)?.file : resolve(flags.script)
  const request = { subagentProvider: route, maxTotalAgents, resume: { runId, retryFailed: flags.retryFailed } }
  return host => runScript(host, { ...source, ...request }, { ...flags, args, file })
}
