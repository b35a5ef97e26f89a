import { existsSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import { runStatus, type WorkflowStartRequest } from '@rondo/workflow'
import { decodeArgs, readScriptFile, SavedWorkflows, SCRIPT_EXTENSION, type ScriptFile } from '@rondo/workflow-library'
import { type ArgsFlags, readArgs } from '../args.ts'
import type { Status } from '../exit.ts'
import { type Host, withHost } from '@rondo/host/host'
import { type HostFlags, planHost } from '@rondo/host/plan'
import { findCluster, type TemporalFlags } from '@rondo/host/temporal'
import { Interrupt } from '../interrupt.ts'
import { noteEnd, printResultJson, printValue } from '../outcome.ts'
import { showProgress } from '../progress.ts'
import { announceRun, type HoldFlags, spendingTerms } from '../runs/start.ts'
import { note } from '../terminal.ts'

export interface RunFlags extends HostFlags, ArgsFlags, HoldFlags, TemporalFlags {
  dryRun?: boolean
}

interface ScriptOptions extends HoldFlags {
  args?: unknown
  /** The script's absolute path, for the command that resumes the run with a corrected one. */
  file?: string
}

/** `rondo run`. */
export async function run(wanted: string, flags: RunFlags): Promise<Status> {
  const { path, ...script } = await findScript(wanted)
  const args = decodeArgs(await readArgs(flags), script.meta)
  if (flags.dryRun) return (await import('../dry-run/index.ts')).dryRun(script, args, flags)
  const cluster = await findCluster(flags, process.cwd())
  const plan = await planHost({ ...flags, cluster, scriptOnly: true }, process.env)
  return withHost(plan, Interrupt.fromSignals().signal, host => runScript(host, script, { ...flags, args, file: path }))
}

/** What looks like a path, or is a file here, is a file. Anything else is the name of a saved workflow. */
async function findScript(wanted: string): Promise<ScriptFile & { path?: string }> {
  const isFile =
    wanted.includes('/') || SCRIPT_EXTENSION.test(wanted) || (existsSync(wanted) && !statSync(wanted).isDirectory())
  if (isFile) return { ...(await readScriptFile(wanted)), path: resolve(wanted) }
  const { meta, script, lenient, notices, path } = new SavedWorkflows(process.cwd()).get(wanted)
  return { meta, script, lenient, notices, path }
}

/** Runs a script to its end, showing its progress and printing its outcome. */
export async function runScript(
  host: Host,
  { notices, ...script }: ScriptFile & Partial<WorkflowStartRequest>,
  { args, file, ...flags }: ScriptOptions = {},
): Promise<Status> {
  const { ctx, agent, launch, signal } = host
  const since = performance.now()
  ctx.once('workflow/start', ({ id, meta }) => {
    announceRun(host, id, `${script.resume ? 'Resuming' : 'Running'} ${meta.name}`)
    for (const notice of notices) note(`  ! ${notice}`)
  })
  showProgress(ctx)
  const record = { holder: { ...launch, ...(file && { file }) } }
  const run = ctx.workflowEngine.start({
    ...script,
    ...spendingTerms(host, flags),
    record,
    args,
    parent: agent,
    signal,
  })
  try {
    const result = await run.result
    noteEnd(host, run.id, result, since)
    if (flags.json) printResultJson(run.id, result)
    else printValue(result)
    return runStatus(result)
  } finally {
    await run.dispose()
  }
}
