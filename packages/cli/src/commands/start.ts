// The commands that start or resume a run.
import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Rondo, Run } from '@rondo/host'
import { scriptSource } from '@rondo/host/script'
import type { LoopRequest, ResumeChanges } from '@rondo/runs/kind'
import type { StaleRefusal } from '@rondo/runs/next-steps'
import { realPath, WorkflowError } from '@rondo/workflow'
import { readTextFile } from '@rondo/workflow-library'
import { type ArgsFlags, readArgs } from '../args.ts'
import { askOnTerminal, hasTerminal } from '../ask.ts'
import { askAboutStale } from '../ask-stale.ts'
import { badInput, type Status } from '../exit.ts'
import { Interrupt } from '../interrupt.ts'
import { type HostFlags, withRondo } from '../rondo.ts'
import { note, print, printJson } from '../terminal.ts'
import { watch } from '../watch.ts'

const MAX_OBJECTIVE_BYTES = 2 ** 20

export interface StartFlags extends HostFlags {
  detach?: boolean
}

/** `rondo run`. */
export async function run(wanted: string, flags: StartFlags & ArgsFlags & { dryRun?: boolean }): Promise<Status> {
  const request = { kind: 'workflow', ...scriptSource(wanted, process.cwd()), args: await readArgs(flags) } as const
  if (flags.dryRun) return (await import('../dry-run/index.ts')).dryRun(request, flags)
  return hold(flags, (rondo, detach) => rondo.start({ ...request, detach }))
}

/** `rondo ralph` and `rondo goal`. */
export async function loop(
  kind: 'ralph' | 'goal',
  argument: string | undefined,
  flags: StartFlags & Omit<LoopRequest, 'objective'> & { file?: string },
): Promise<Status> {
  const { file, check, protect, judge, checkTimeout, maxRounds, stallRounds } = flags
  if (argument !== undefined && file !== undefined) {
    throw badInput('Give the objective as text or with --file, not both.')
  }
  const text = file === undefined ? argument : (await readTextFile(file, MAX_OBJECTIVE_BYTES)).replaceAll('\r\n', '\n')
  const objective = text?.trim()
  if (!objective) {
    throw badInput(`${file ?? 'The objective'} is empty. Say what must be true at the end, as text or with --file.`)
  }
  // A pipe can be read only once.
  const plan = file !== undefined && statSync(file).isFile() ? realPath(resolve(file)) : undefined
  const request = { kind, objective, file: plan, check, protect, judge, checkTimeout, maxRounds, stallRounds }
  return hold(flags, (rondo, detach) => rondo.start({ ...request, detach }))
}

/** `rondo resume`. */
export function resume(
  id: string,
  flags: StartFlags & Pick<ResumeChanges, 'retryFailed' | 'recheck' | 'keep' | 'maxRounds'> & { script?: string },
): Promise<Status> {
  const { retryFailed, recheck, keep, script, maxRounds } = flags
  const changes = {
    retryFailed,
    recheck,
    keep,
    maxRounds,
    scriptPath: script === undefined ? undefined : resolve(script),
  }
  return hold(flags, async (rondo, detach, signal) => {
    try {
      return await rondo.resume(id, { ...changes, detach })
    } catch (error) {
      const isStale = error instanceof WorkflowError && error.code === 'STALE_FILES'
      const choice = isStale && !flags.json && (await askAboutStale(error.data as StaleRefusal, signal))
      if (!choice) throw error
      return rondo.resume(id, { ...changes, [choice]: true, detach })
    }
  })
}

/** Shows the run that `begin` gives to its end or, with `--detach`, says where it goes on. */
function hold(
  flags: StartFlags,
  begin: (rondo: Rondo, detach: { json?: boolean } | undefined, signal: AbortSignal) => Promise<Run>,
): Promise<Status> {
  const { json, detach } = flags
  const { signal } = Interrupt.fromSignals()
  return withRondo(flags, { signal, ...askOnTerminal() }, async rondo => {
    const run = await begin(rondo, detach ? { json } : undefined, signal)
    if (!run.detached) return watch(run, { json, asks: hasTerminal() })
    const { pid, log } = run.detached
    note(`The run goes on in the background, in process ${pid}. Its progress is in ${log}`)
    note(`  rondo show ${run.id}\n  rondo say ${run.id} 'YOUR MESSAGE'\n  rondo stop ${run.id}`)
    if (json) printJson({ runId: run.id, status: 'running', log })
    else print(`${run.id}\n`)
    return 'completed'
  })
}
