// The two ways in which a goal becomes a run: it is asked of the runs service, or armed in a person's session.
import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { GoalView } from '@deepseek-ai/dsh-goal'
import { describeAgent } from '@rondo/dsh-host/describe-agent'
import { defaultRoundCap } from '@rondo/dsh-host/goals'
import { openSession, storedSessions } from '@rondo/dsh-host/open-session'
import { readLoopRequest } from '@rondo/loops/plugin'
import { capAskedFor, nextCap } from '@rondo/loops/resume'
import type { Caller, LoopRequest, RunKind, Work } from '@rondo/runs/kind'
import { runsOf } from '@rondo/runs/service'
import type { RunDetails } from '@rondo/runs/stored'
import { checkLimits, configuredBudget, describeThrown, NO_USAGE, totalTokens, WorkflowError } from '@rondo/workflow'
import type { GoalConfig } from './config.ts'
import type { Driver, DriverHost } from './driver.ts'
import type { GoalEnding } from './ending.ts'
import { type GoalArgs, GoalRun, type GoalRunOptions, outcomeOfGoal } from './run.ts'

/** The provider of the calling agent in a host whose agents are the user's own coding agent. */
const OUTSIDE_AGENT = 'agent'

const argsOf = (past: RunDetails) => past.header.args as unknown as GoalArgs
const invalid = (message: string) => new WorkflowError(message, 'INVALID_ARGUMENT')

/** A goal that is started here has a session of its own, which is closed when it stops. */
export function goalKind(ctx: Context, config: GoalConfig, driverOf: (agent: Agent) => Driver): RunKind<LoopRequest> {
  const { agents, goals } = ctx

  function begin(caller: Caller, options: Omit<GoalRunOptions, 'deadline'>, asked?: number): Work {
    const { parent, dryRun, launch, deadline = config.deadline || undefined } = caller
    const { past, header } = options
    checkLimits(caller)
    if (dryRun) throw new WorkflowError('Only a workflow can have a dry run.', 'UNSUPPORTED_OPTION')
    if (parent.options.provider === OUTSIDE_AGENT) {
      const message = 'A goal cannot run with --agent, because it needs an agent that lives in the host. Ralph can.'
      throw new WorkflowError(message, 'UNSUPPORTED_OPTION')
    }
    // The lock comes first, because loading a session may mend its file.
    const run = new GoalRun(ctx, { ...options, deadline, launch })
    const shared = header.conversation === 'shared'
    // A person's session may be open in another process. Unless it is open here, the goal goes on in a copy.
    const live = shared ? agents.list().find(({ id }) => id === header.sessionId) : undefined
    const session = shared && !live ? { id: run.id, copyOf: header.sessionId } : { id: header.sessionId }

    // dsh cannot resume a goal that is complete, so a recheck sets it again in the same conversation.
    const voided = past?.reopened && past.rounds.at(-1)?.outcome !== 'accepted'

    async function pursue(): Promise<void> {
      if (past?.end?.status === 'completed') return run.close({ value: past.end.value as GoalEnding })
      const own = live ? undefined : await openSession(ctx, { ...session, like: parent })
      const agent = live ?? own?.agent
      if (!agent) {
        throw invalid(
          `This goal's conversation, session ${header.sessionId}, is not stored with this host's. ` +
            'Open that session where it began, and type /goal resume.',
        )
      }
      const leave = own && (() => own.dispose())
      try {
        const goal = goals.get(agent)
        if (shared && goal?.id !== run.args.goalId) {
          throw invalid('This goal has been cleared from its session. Start a new one.')
        }
        if (goal?.phase === 'complete' && !voided) {
          await leave?.()
          await run.close({ value: { status: 'complete', roundsStarted: goal.roundsStarted, summary: '' } })
        } else driverOf(agent).arm({ run, leave, ended: run.result }, armer(agent, goal))
      } catch (error) {
        await leave?.()
        throw error
      }
    }

    /** Gives the change that arms the goal. */
    function armer(agent: Agent, goal: GoalView | undefined): () => void {
      if (goal && past && goal.phase !== 'complete') {
        const maxGoalRounds = nextCap(past, { done: goal.roundsStarted, cap: goal.maxGoalRounds, asked })
        const edited = maxGoalRounds === goal.maxGoalRounds ? goal : goals.edit(agent, goal, { maxGoalRounds })
        return () => goals.resume(agent, edited)
      }
      // Its process died before its session was first saved.
      const text = "The goal's conversation is not stored, so it begins again from round 1."
      if (past && !goal) runsOf(ctx).emit(run.id, { type: 'notice', text })
      return () =>
        goals.create(agent, { objective: run.args.objective, maxGoalRounds: asked ?? header.loop?.maxRounds })
    }

    pursue().catch((error: unknown) => run.close({ error: describeThrown(error) }))
    return run.work(session.id)
  }

  return {
    start(request, caller) {
      const { parent, budget = configuredBudget(config) } = caller
      const args = readLoopRequest(ctx, parent, request)
      const loop = { objective: args.objective, maxRounds: args.maxRounds ?? defaultRoundCap(goals) }
      const header = { ...describeAgent(parent), sessionId: randomUUID(), conversation: 'own' as const, loop }
      return begin(caller, { args, header, budget })
    },
    resume(past, changes, caller) {
      const { sessionId, cwd, model, conversation, loop } = past.header
      const header = { sessionId, cwd, model, conversation, loop }
      return begin(caller, { args: argsOf(past), header, budget: caller.budget, past }, capAskedFor(changes))
    },
    outcome: outcomeOfGoal,
  }
}

/**
 * Call it when a session's goal has been cleared. A goal at work ends as cleared by itself. One that had stopped is
 * recorded so here, or its run would go on offering a resume.
 */
export function closeCleared(ctx: Context, agent: Agent): void {
  const runs = runsOf(ctx)
  const last = runs.journaled && runs.list().find(({ kind, sessionId }) => kind === 'goal' && sessionId === agent.id)
  if (!last || last.status === 'completed' || last.status === 'running') return

  async function close(runId: string): Promise<void> {
    // A goal that has gone on outside the session lives in a copy of it, and can go on there.
    if ((await storedSessions(ctx)).has(runId)) return
    const past = runs.store.read(runId, { secrets: true })
    const { sessionId, cwd, model, conversation, loop } = past.header
    const header = { sessionId, cwd, model, conversation, loop }
    const run = new GoalRun(ctx, { args: argsOf(past), header, budget: undefined, deadline: undefined, past })
    await run.close({ value: { status: 'cleared', roundsStarted: past.rounds.at(-1)?.round ?? 0, summary: '' } })
  }
  close(last.runId).catch((error: unknown) => {
    ctx.logger('goal').warn('could not record that a goal was cleared: %s', describeThrown(error))
  })
}

/** Makes runs of the goals that are armed in people's sessions. Each time, a goal is granted the budget anew. */
export function holdGoals(ctx: Context, config: GoalConfig, kind: RunKind): DriverHost['hold'] {
  const runs = runsOf(ctx)

  function stored(agent: Agent, goalId: string): RunDetails | undefined {
    const own = runs.list().filter(({ kind, sessionId }) => kind === 'goal' && sessionId === agent.id)
    return own
      .map(({ runId }) => runs.store.readLatest(runId, { secrets: true }))
      .find(past => argsOf(past).goalId === goalId)
  }

  return (agent, { id: goalId, revision, objective, maxGoalRounds: maxRounds, roundsStarted }, plan, last) => {
    const header = { ...describeAgent(agent), conversation: 'shared' as const, loop: { objective, maxRounds } }
    const options = {
      args: { objective, maxRounds, plan, goalId },
      header,
      budget: null,
      deadline: config.deadline || undefined,
    }
    let run: GoalRun
    try {
      const past = runs.journaled && revision > 1 ? stored(agent, goalId) : undefined
      if (past && (past.rounds.at(-1)?.round ?? 0) > roundsStarted) {
        throw invalid(
          `The goal has gone on outside this session. See rondo show ${past.header.runId}, or type /goal clear.`,
        )
      }
      const earlier = past ? undefined : last
      const spent = past?.summary.usage ?? (runs.journaled ? undefined : last)?.usage ?? NO_USAGE
      const grant = configuredBudget(config)
      const budget =
        typeof grant === 'number' ? grant + totalTokens(spent) : grant && { usd: grant.usd + (spent.costUsd ?? 0) }
      run = new GoalRun(ctx, { ...options, args: past ? argsOf(past) : options.args, budget, past, earlier })
    } catch (error) {
      run = new GoalRun(ctx, { ...options, unrecordable: describeThrown(error) })
    }
    return { run, ended: runs.hold('goal', run.work(agent.id), { ctx, parent: agent, kind }).result }
  }
}
