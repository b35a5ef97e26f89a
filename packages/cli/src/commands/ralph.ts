import * as toolRalph from '@rondo/tool-ralph'
import {
  capAt,
  extendRalph,
  parseRalphArgs,
  type RalphArgs,
  ralphArgs,
  type RalphConfig,
  readRalph,
  startRalph,
} from '@rondo/tool-ralph'
import type { ResumeRequest } from '@rondo/workflow'
import type { RunDetails } from '@rondo/runs/journal/store'
import { badInput, type Status } from '../exit.ts'
import { type Host, withHost } from '@rondo/host/host'
import { planHost } from '@rondo/host/plan'
import { Interrupt } from '../interrupt.ts'
import { type LoopFlags, planFrom, readObjective } from '../loops/input.ts'
import { reportLoop } from '../loops/report.ts'
import { nextCap } from '../loops/rounds.ts'
import { showProgress } from '../progress.ts'
import { announceLoop, type HoldFlags, spendingTerms } from '../runs/start.ts'

/** `rondo ralph`. */
export async function ralph(argument: string | undefined, flags: LoopFlags): Promise<Status> {
  const objective = await readObjective(argument, flags)
  const plan = await planHost(flags, process.env)
  return withHost(plan, Interrupt.fromSignals().signal, host =>
    holdRalph(host, defineRalph(host, objective, flags), flags),
  )
}

/** @throws WorkflowError if the preset has no Ralph, or does not allow so many rounds. */
export function defineRalph(host: Host, objective: string, flags: Partial<LoopFlags>): RalphArgs {
  return ralphArgs(configOf(host), { objective, maxRounds: flags.maxRounds, plan: planFrom(host, flags) })
}

function configOf({ ctx }: Host): RalphConfig {
  const [row] = ctx.registry.get(toolRalph)?.fibers ?? []
  if (!row) throw badInput('The preset does not mount @rondo/tool-ralph. Include the default preset.')
  return row.config as RalphConfig
}

/** Goes on with a loop: from where it was cut short, or past the ending that it came to. */
export function resumeRalph(
  host: Host,
  past: RunDetails,
  { retryFailed, maxRounds: asked, ...flags }: Partial<LoopFlags> & { retryFailed?: boolean },
): Promise<Status> {
  const { header, calls, end } = past
  let args = parseRalphArgs(header.args)
  const stopped = end?.status === 'stopped' && !end.errorCode
  if (end?.status !== 'completed' && (stopped || (asked !== undefined && asked !== capAt(args)))) {
    const recorded = calls.filter(({ hook, state }) => hook === 'agent' && state === 'done').length
    // A fork that died while it replayed has not yet recorded the rounds that it inherited.
    const after = Math.max(recorded, args.extensions?.at(-1)?.after ?? 0)
    const maxRounds = nextCap(past, { done: after, cap: capAt(args), asked })
    args = extendRalph(configOf(host), args, { after, maxRounds, stopped })
  }
  return holdRalph(host, args, flags, { runId: header.runId, retryFailed })
}

/** Runs a loop to its end, showing its rounds and printing its outcome. */
export async function holdRalph(
  host: Host,
  args: RalphArgs,
  flags: HoldFlags = {},
  resume?: ResumeRequest,
): Promise<Status> {
  const { ctx, agent, signal } = host
  const since = performance.now()
  showProgress(ctx)
  const run = startRalph(ctx, args, { ...spendingTerms(host, flags), parent: agent, signal, resume })
  const begun = announceLoop(host, run.id, resume ? 'Resuming Ralph' : 'Running Ralph')
  ctx.once('workflow/agent-start', begun)
  try {
    const end = await run.result
    const outcome = readRalph(end, args)
    const { status, text, result = null } = outcome
    // The checks first run inside the run, but before any model call.
    if (end.errorCode === 'INVALID_ARGUMENT' && end.agentsStarted === 0) throw badInput(text)
    begun()
    const { agentsStarted, failures, sandbox, usage } = end
    const error = outcome.result ? {} : { error: text, errorCode: outcome.errorCode }
    return reportLoop(
      host,
      { runId: run.id, status, value: result, ...error, agentsStarted, failures, sandbox, usage },
      { text, since, json: flags.json },
    )
  } finally {
    await run.dispose()
  }
}
