import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-goal'
import { watchBackgroundWork } from '@rondo/dsh-host'
import { ObjectiveSchema, parseInput } from '@rondo/loops'
import { type RunProgress, totalTokens, WorkflowError } from '@rondo/workflow'
import type { GoalConfig } from './config.ts'
import { Driver, type DriverHost } from './driver.ts'
import { budgetSpent, type GoalEnd, type GoalTerms } from './events.ts'
import { Guard } from './guard.ts'

export { Config } from './config.ts'
export { budgetSpent, describeGoalEnd, type GoalEnd, goalStatus, type GoalTerms } from './events.ts'

/** For a host that acts on a person's behalf, such as a command line. `/goal` and the goal tools need none of it. */
export interface GoalRounds {
  /** The configured budget, or null. A goal of `start()` or `resume()` is held to a budget by its caller. */
  readonly budget: number | null
  /**
   * Creates a goal that is held to `terms`, and settles when its rounds stop.
   * @throws at once for a bad objective or cap, or if the agent has a goal that is not complete.
   */
  start(agent: Agent, goal: { objective: string; maxGoalRounds?: number }, terms: GoalTerms): Promise<GoalEnd>
  /**
   * Arms the agent's stored goal again, under the terms that `goal-rounds/start` gave.
   * @throws at once if there is no such goal, it is complete or armed, or it has no rounds left.
   */
  resume(agent: Agent, terms: GoalTerms): Promise<GoalEnd>
  /**
   * Blocks the goal when the round under way has ended, unless that round completes it. `code` is in kebab-case.
   * @param options.atOnce ends that round before its next model request.
   */
  stop(agent: Agent, reason: { code: string; message: string }, options?: { atOnce?: boolean }): void
  /** What the agent's goal is doing now, for an observer. Undefined unless it is armed. */
  progress(agent: Agent): RunProgress | undefined
}

declare module '@deepseek-ai/cordis' {
  interface Context {
    goalRounds: GoalRounds
  }
}

export const name = 'goal-round-driver'
export const inject = ['agents', 'goals', 'sessions', 'subagents']

/** Turns every armed goal into rounds in its own session. */
export function apply(ctx: Context, config: GoalConfig): void {
  const { agents, goals, sessions } = ctx
  /** Only agents that have had to do with a goal are here. */
  const seats = new Map<Agent, { driver: Driver; guard: Guard }>()
  /** Agents whose turn is to end before its next step. */
  const curtailed = new WeakSet<Agent>()
  const changed = (agent: Agent) => seats.get(agent)?.driver.dispatch({ type: 'changed' })
  const host: DriverHost = { ctx, config, agents, goals, sessions, working: watchBackgroundWork(ctx, changed) }

  function seat(agent: Agent): { driver: Driver; guard: Guard } {
    let found = seats.get(agent)
    if (!found) {
      const driver = new Driver(host, agent)
      seats.set(agent, (found = { driver, guard: new Guard(driver, agent) }))
    }
    return found
  }

  function leave(agent: Agent): void {
    seats.get(agent)?.driver.dispatch({ type: 'unload' })
    seats.delete(agent)
  }

  // Whoever armed a goal before this driver was there did not ask this driver to spend on it.
  for (const agent of agents.list()) goals.disarm(agent)

  ctx.on('goal/changed', ({ agent, change }) => {
    const { driver, guard } = seat(agent)
    if (change.operation === 'pause') guard.goalPaused()
    driver.keeper.follow(change.goal)
    changed(agent)
  })
  ctx.on('agent/status', ({ agent, status }) => {
    if (status === 'idle') changed(agent)
  })
  ctx.on('agent/inbox/discarded', ({ agent, message }) => {
    if (message.source.kind === 'goal') changed(agent)
  })
  ctx.on('agent/session-start', ({ agent }) => changed(agent))
  ctx.on('agent/disposed', ({ agent }) => leave(agent))
  ctx.on('agent/inbox/inserted', ({ agent }) => seats.get(agent)?.driver.dispatch({ type: 'mail' }))
  ctx.on('session/event', ({ id }, event) => {
    const agent = seats.size > 0 ? agents.get(id) : undefined
    if (agent) seats.get(agent)?.driver.observe(event)
  })
  ctx.on(
    'agent/pre-step',
    async ({ agent, messages, step, signal }, next) => {
      // A stored inbox can hold the round of a driver that is gone.
      if (!seats.has(agent) && !messages.some(({ source }) => source.kind === 'goal')) return next()
      const { driver, guard } = seat(agent)
      driver.watchTurn(signal)
      if (step === 1) guard.turnStarted()
      if ((curtailed.delete(agent) && step > 1) || guard.futile) return driver.refuse(messages)
      // A model that has just created a goal must not change anything until the baseline has been taken.
      await settledOrAborted(driver.keeper.activation?.ready, signal)
      return driver.admit(messages, next)
    },
    { prepend: true },
  )
  ctx.on('tools/pre-execute', async (call, next) => {
    const reason = call.agent && call.name === 'update_goal' && (await seat(call.agent).guard.object(call))
    return reason ? { kind: 'deny', reason } : next()
  })
  ctx.on('tools/result', (call, { isError }) => {
    if (call.agent) seats.get(call.agent)?.guard.observe(call, isError)
    return undefined
  })

  ctx.on('goal-rounds/spend', (agent, total) => {
    const budget = seats.get(agent)?.driver.keeper.budget
    if (budget && totalTokens(total) >= budget) stop(agent, budgetSpent(budget, total), { atOnce: true })
  })

  const stop: GoalRounds['stop'] = (agent, reason, { atOnce = false } = {}) => {
    if (atOnce) curtailed.add(agent)
    seats.get(agent)?.driver.halt({ kind: 'block', ...reason })
  }

  function drive(agent: Agent, terms: GoalTerms, arm: () => void): Promise<GoalEnd> {
    seat(agent).driver.keeper.impose(terms, arm)
    return new Promise(resolve => {
      const unlisten = ctx.root.on('goal-rounds/end', (owner, end) => {
        if (owner !== agent) return
        unlisten()
        resolve(end)
      })
    })
  }

  ctx.provide('goalRounds', {
    budget: config.budgetTokens || null,
    start(agent, goal, terms) {
      const objective = parseInput(ObjectiveSchema, goal.objective, 'objective')
      return drive(agent, terms, () => goals.create(agent, { ...goal, objective }))
    },
    resume(agent, terms) {
      const goal = goals.get(agent)
      if (!goal) throw new WorkflowError(`The session ${agent.id} has no goal to resume.`, 'INVALID_ARGUMENT')
      return drive(agent, terms, () => goals.resume(agent, goal))
    },
    stop,
    progress: agent => seats.get(agent)?.driver.keeper.activation?.progress(),
  } satisfies GoalRounds)

  ctx.effect(() => async () => {
    const interrupted = [...seats].filter(([, { driver }]) => driver.inRound).map(([agent]) => agent)
    for (const agent of [...seats.keys()]) leave(agent)
    await Promise.all(interrupted.map(agent => agent.whenIdle()))
  })
}

function settledOrAborted(work: Promise<unknown> | undefined, signal: AbortSignal): Promise<void> | undefined {
  if (!work || signal.aborted) return undefined
  return new Promise(resolve => {
    const done = () => {
      signal.removeEventListener('abort', done)
      resolve()
    }
    signal.addEventListener('abort', done)
    work.then(done, done)
  })
}
