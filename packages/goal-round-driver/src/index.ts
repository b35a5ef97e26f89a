import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { watchBackgroundWork } from '@rondo/dsh-host/background'
import { checkDsh } from '@rondo/dsh-host/check-dsh'
import { watchGoals } from '@rondo/dsh-host/goals'
import { wrapCommand } from '@rondo/dsh-host/slash-commands'
import { parsePlan, type Plan } from '@rondo/loops'
import { ObjectiveSchema, parseInput } from '@rondo/loops/plan'
import { readSlashFlags } from '@rondo/loops/slash-flags'
import { runsOf } from '@rondo/runs/service'
import { WorkflowError } from '@rondo/workflow'
import type { GoalConfig } from './config.ts'
import { Driver, type DriverHost } from './driver.ts'
import type { GoalEnd } from './ending.ts'
import { closeCleared, goalKind, holdGoals } from './kind.ts'

export { Config } from './config.ts'
export type { GoalEnd } from './ending.ts'

/** What a goal is held to, in place of its session's checks. It is fixed when the goal's run begins. */
export interface GoalTerms {
  plan: Partial<Plan>
}

/** Does for a person what `/goal` does, in a session that the caller has. */
export interface GoalRounds {
  /**
   * Creates a goal, and settles when its rounds stop.
   * @throws at once for a bad objective or cap, or if the agent has a goal that is not complete.
   */
  start(agent: Agent, goal: { objective: string; maxGoalRounds?: number }, terms?: GoalTerms): Promise<GoalEnd>
  /**
   * Arms the agent's stored goal again, and goes on with its run. `terms` count only if that run is not on record.
   * @throws at once if there is no such goal, it is complete or armed, or it has no rounds left.
   */
  resume(agent: Agent, terms?: GoalTerms): Promise<GoalEnd>
  /**
   * Blocks the goal when the round under way has ended, unless that round completes it. `code` is in kebab-case.
   * @param options.atOnce ends that round before its next model request.
   */
  stop(agent: Agent, reason: { code: string; message: string }, options?: { atOnce?: boolean }): void
}

declare module '@deepseek-ai/cordis' {
  interface Context {
    goalRounds: GoalRounds
  }
}

export const name = 'goal-round-driver'
export const inject = ['agents', 'goals', 'sessions']

/** Registers the kind of run `goal`, and turns every armed goal into a run of rounds in its session. */
export function apply(ctx: Context, config: GoalConfig): void {
  checkDsh(ctx)
  const { agents, goals, sessions } = ctx
  /** Only agents that have had to do with a goal are here. */
  const drivers = new Map<Agent, Driver>()
  const kind = goalKind(ctx, config, driverOf)
  const working = watchBackgroundWork(ctx, agent => drivers.get(agent)?.hear({ type: 'changed' }))
  const host: DriverHost = { ctx, config, agents, goals, sessions, working, hold: holdGoals(ctx, config, kind) }

  function driverOf(agent: Agent): Driver {
    const driver = drivers.get(agent) ?? new Driver(host, agent)
    drivers.set(agent, driver)
    return driver
  }

  function pursue(agent: Agent, terms: GoalTerms | undefined, change: () => unknown): Promise<GoalEnd> {
    const driver = driverOf(agent)
    driver.arm(terms && parsePlan(terms.plan), change)
    return driver.ending()
  }

  // Whoever armed a goal before this driver was there did not ask this driver to spend on it.
  for (const agent of agents.list()) goals.disarm(agent)

  watchGoals(ctx, {
    hear(agent, happening) {
      if (happening.type === 'goal-changed' && !happening.goal) closeCleared(ctx, agent)
      ;(happening.type === 'goal-changed' ? driverOf(agent) : drivers.get(agent))?.hear(happening)
      if (happening.type === 'disposed') drivers.delete(agent)
    },
    // A stored inbox can hold the round of a driver that is gone.
    beforeStep: (agent, step) =>
      (step.round ? driverOf(agent) : drivers.get(agent))?.beforeStep(step) ?? step.proceed(),
    beforeUpdate: (agent, update, signal) => driverOf(agent).beforeUpdate(update, signal),
  })

  // dsh's command would take a flag for part of the objective.
  wrapCommand(ctx, 'goal', async (input, agent, proceed) => {
    const { text, maxRounds: maxGoalRounds } = readSlashFlags('goal', input)
    if (!maxGoalRounds) return proceed(text)
    const goal = goals.get(agent)
    const isOpen = goal !== undefined && goal.phase !== 'complete'
    if (isOpen && /^(resume$|edit\s|$)/i.test(text)) {
      goals.edit(agent, goal, { maxGoalRounds })
      return proceed(text)
    }
    if (isOpen || /^(|clear|pause|resume|edit(\s.*)?)$/is.test(text)) {
      return { kind: 'error', text: 'Use --max-rounds with a new goal, or with /goal edit or /goal resume.' }
    }
    goals.create(agent, { objective: text, maxGoalRounds })
    return proceed('')
  })

  ctx.provide('goalRounds', {
    start(agent, goal, terms) {
      const objective = parseInput(ObjectiveSchema, goal.objective, 'objective')
      return pursue(agent, terms, () => goals.create(agent, { ...goal, objective }))
    },
    resume(agent, terms) {
      const goal = goals.get(agent)
      if (!goal) throw new WorkflowError(`The session ${agent.id} has no goal to resume.`, 'INVALID_ARGUMENT')
      return pursue(agent, terms, () => goals.resume(agent, goal))
    },
    stop: (agent, reason, options) => drivers.get(agent)?.block(reason, options?.atOnce),
  } satisfies GoalRounds)

  ctx.effect(() => runsOf(ctx).register('goal', kind))
  ctx.effect(() => () => Promise.all([...drivers.values()].map(driver => driver.unload())))
}
