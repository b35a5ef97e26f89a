import { cancelAgent } from '@rondo/dsh-host'
import { observeAgents, reopenRootAgent } from '@rondo/dsh-host/standalone'
import { describeGoalEnd, type GoalEnd, type GoalRounds, goalStatus } from '@rondo/goal-round-driver'
import { ObjectiveSchema, parseInput } from '@rondo/loops'
import { describeThrown, type Json, NO_USAGE, oneLine, type WorkflowErrorCode } from '@rondo/workflow'
import type { RunDetails } from '@rondo/runs/journal/store'
import { badInput, type Status } from '../exit.ts'
import { type Host, withHost } from '@rondo/host/host'
import { planHost } from '@rondo/host/plan'
import { Interrupt } from '../interrupt.ts'
import { type GoalArgs, GoalJournal, storedTerms } from '../loops/goal-journal.ts'
import { type LoopFlags, planFrom, readObjective } from '../loops/input.ts'
import { reportLoop } from '../loops/report.ts'
import { nextCap } from '../loops/rounds.ts'
import { showProgress } from '../progress.ts'
import { announceLoop, spendingTerms } from '../runs/start.ts'
import { note } from '../terminal.ts'

/** The endings that are an error of the run and not its result, by a blocked goal's code or else by status. */
const ERROR_CODES: Partial<Record<string, WorkflowErrorCode>> = {
  'provider-unavailable': 'PROVIDER_UNAVAILABLE',
  'budget-exhausted': 'BUDGET_EXHAUSTED',
  'journal-failed': 'JOURNAL_FAILED',
  error: 'AGENT_RESULT',
  cancelled: 'CANCELLED',
}

/** `rondo goal`. */
export async function goal(argument: string | undefined, flags: LoopFlags): Promise<Status> {
  const objective = await readObjective(argument, flags)
  const plan = await planHost(flags, process.env)
  return withHost(plan, Interrupt.fromSignals().signal, host => pursueGoal(host, objective, flags))
}

/** Sets the host's agent a goal, and runs it to its end. */
export function pursueGoal(host: Host, text: string, flags: Partial<LoopFlags>): Promise<Status> {
  const objective = parseInput(ObjectiveSchema, text, 'objective')
  return holdGoal(host, { objective, maxRounds: flags.maxRounds, plan: planFrom(host, flags) }, flags)
}

/** Goes on with a goal in its stored session. Typing the command is a person's consent to arm it again. */
export function resumeGoal(host: Host, past: RunDetails, flags: Partial<LoopFlags>): Promise<Status> {
  return holdGoal(host, past.header.args as unknown as GoalArgs, flags, past)
}

/** Follows a goal to its end, showing its rounds and printing its outcome. */
async function holdGoal(host: Host, args: GoalArgs, flags: Partial<LoopFlags>, past?: RunDetails): Promise<Status> {
  const { ctx } = host
  const rounds = ctx.get('goalRounds')
  if (!rounds) throw badInput('The preset does not mount @rondo/goal-round-driver. Include the default preset.')
  const since = performance.now()
  const stopped = new AbortController()
  const { budget = past ? undefined : rounds.budget } = spendingTerms(host, flags)
  const journal = new GoalJournal(host, { args, budget, past, onStop: () => stopped.abort() })
  const { runId } = journal
  const watch = ctx.get('workflowSandbox')?.watch(({ message }) => ctx.emit('loop/notice', host.agent, message))
  let agentsStarted = 0
  let begun: () => void
  let end: GoalEnd
  try {
    // The lock comes first, because loading a session may mend its file.
    if (past) host.agent = await reopenRootAgent(ctx, past.header.sessionId, host.agent)
    ctx.on('agent/created', () => {
      agentsStarted++
    })
    showProgress(ctx)
    observeAgents(ctx, (id, activity) => {
      if (id === host.agent.id && activity.kind === 'tool') note(`  · ${activity.name} ${oneLine(activity.input, 100)}`)
    })
    begun = announceLoop(host, runId, past ? 'Resuming the goal' : 'Pursuing the goal')
    ctx.on('goal-rounds/start', begun)
    if (past?.end) await journal.warnOfChanges()
    const ending = arm(host, rounds, { args, past, asked: flags.maxRounds })
    end = await unlessAborted(ending, host, AbortSignal.any([host.signal, stopped.signal]))
    if (end.status === 'blocked' && end.code === 'check-unusable') throw badInput(end.reason)
  } catch (error) {
    // A resume that is refused leaves the run's ending as it was.
    await journal.close(past?.end ?? { status: 'error', value: null, error: describeThrown(error), failures: [] })
    throw error
  }
  begun()

  const status = goalStatus(end)
  const headline = describeGoalEnd(end)
  const code = end.status === 'blocked' ? end.code : ''
  const errorCode = ERROR_CODES[code] ?? ERROR_CODES[status]
  const value = JSON.parse(JSON.stringify({ ...end, usage: undefined })) as Record<string, Json>
  const notes = (await watch?.end()) ?? []
  const sandbox = notes.length > 0 ? notes : undefined
  const outcome = {
    status,
    failures: [],
    sandbox,
    ...(errorCode ? { value: null, error: headline, errorCode } : { value }),
  }
  await journal.close(outcome)
  const text = errorCode || code === 'stalled' || !end.summary ? headline : `${headline}\n\n${end.summary}`
  return reportLoop(host, { runId, ...outcome, agentsStarted, usage: journal.usage }, { text, since, json: flags.json })
}

function arm(
  { ctx, agent }: Host,
  rounds: GoalRounds,
  { args, past, asked }: { args: GoalArgs; past: RunDetails | undefined; asked: number | undefined },
): Promise<GoalEnd> {
  const terms = (past && storedTerms(past)) ?? { plan: args.plan }
  const goals = ctx.get('goals')
  const stored = goals?.get(agent)
  // It is new, or its process died before its session was first saved.
  if (!past || !goals || !stored) {
    if (past) note("  ! The goal's conversation is not stored, so it begins again from round 1.")
    return rounds.start(agent, { objective: args.objective, maxGoalRounds: asked ?? args.maxRounds }, terms)
  }
  const { phase, roundsStarted, maxGoalRounds: cap } = stored
  if (phase === 'complete') {
    const recorded = past.end?.status === 'completed' ? (past.end.value as object) : {}
    return Promise.resolve({ status: 'complete', roundsStarted, summary: '', ...recorded, usage: NO_USAGE })
  }
  const maxGoalRounds = nextCap(past, { done: roundsStarted, cap, asked })
  if (maxGoalRounds !== cap) goals.edit(agent, stored, { maxGoalRounds })
  return rounds.resume(agent, terms)
}

/** An abort pauses the goal, which ends it too. */
function unlessAborted(ending: Promise<GoalEnd>, { agent }: Host, signal: AbortSignal): Promise<GoalEnd> {
  const cancel = () => cancelAgent(agent, 'user')
  if (signal.aborted) cancel()
  signal.addEventListener('abort', cancel)
  return ending.finally(() => signal.removeEventListener('abort', cancel))
}
