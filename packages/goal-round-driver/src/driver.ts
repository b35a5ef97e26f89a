import type { Context } from '@deepseek-ai/cordis'
import type { Agent, AgentCancelCause, PreStepDecision } from '@deepseek-ai/dsh-agent'
import type { GoalRef, GoalView } from '@deepseek-ai/dsh-goal'
import { cancelAgent, holdAgent, hostNotice, wakeAgent } from '@rondo/dsh-host/between-turns'
import {
  type AgentHappening,
  enqueueRound,
  type GoalUpdate,
  type PendingStep,
  readInbox,
  withdrawRounds,
} from '@rondo/dsh-host/goals'
import { describeCompletion, type Plan, planOf } from '@rondo/loops'
import { explainRejection, rejection } from '@rondo/loops/verdict'
import { describeOutage, describeThrown, NO_USAGE, WorkflowError } from '@rondo/workflow'
import { Attempt } from './attempt.ts'
import { BackgroundWait } from './background-wait.ts'
import type { GoalConfig } from './config.ts'
import type { GoalEnd, GoalEnding } from './ending.ts'
import { Guard } from './guard.ts'
import {
  admits,
  type Block,
  type Effect,
  type Event,
  type Halt,
  holds,
  reduce,
  RESTING,
  type World,
} from './reducer.ts'
import type { GoalRun } from './run.ts'

/** A run for a goal to be pursued in. */
export interface Assignment {
  run: GoalRun
  /** Settles when the run's last event has been told. */
  ended: Promise<unknown>
  /** Closes the session, if it is the run's own. */
  leave?: () => Promise<void>
}

/** What all drivers share. The services are captured, because a driver still needs them while it is unloaded. */
export interface DriverHost extends Pick<Context, 'agents' | 'goals' | 'sessions'> {
  ctx: Context
  config: GoalConfig
  /** Names an agent's children and jobs that are at work. */
  working: (agent: Agent) => string[]
  /** Makes a run of a goal in a person's session. `last` is the latest run of that goal in this process. */
  hold: (agent: Agent, goal: GoalView, plan: Plan, last?: GoalRun) => Assignment
}

/** The shell around the reducer, for one agent: it turns what happens into the reducer's events, and its effects into calls. */
export class Driver {
  readonly #host: DriverHost
  readonly #agent: Agent
  readonly #background: BackgroundWait
  readonly #guard = new Guard()
  readonly #events: Event[] = []
  #state = RESTING
  #release?: () => void
  /** Absent while the goal is not armed and no claim is being tested. */
  #attempt?: Attempt
  /** The latest attempt's goal and run. Until `closing` settles, that run still has its lock. */
  #latest?: Assignment & { goalId: string; closing?: Promise<unknown> }
  /** Set while {@link arm} is at work. */
  #given?: Assignment | Plan
  #disarmedBecause?: string

  constructor(host: DriverHost, agent: Agent) {
    this.#host = host
    this.#agent = agent
    this.#background = new BackgroundWait(agent, host.working)
  }

  /** The goal that `change` creates or resumes is pursued in the given run, or in a new one under the given plan. */
  arm(given: Assignment | Plan | undefined, change: () => void): void {
    this.#given = given
    try {
      change()
    } finally {
      this.#given = undefined
    }
  }

  /** How the goal that has just been armed ends. */
  async ending(): Promise<GoalEnd> {
    await this.#latest?.closing
    const latest = this.#latest
    await latest?.ended
    const result = await latest?.run.result
    return { ...(result?.value as GoalEnding), usage: result?.usage ?? NO_USAGE }
  }

  /** Blocks the goal when the round under way has ended. `atOnce` ends that round before its next request. */
  block(reason: Block, atOnce = false): void {
    if (atOnce) this.#guard.curtail(reason.message)
    this.#halt({ kind: 'block', ...reason })
  }

  /** Settles when its run has ended, and no round is under way. */
  async unload(): Promise<void> {
    const interrupted = this.#inRound
    this.#dispatch({ type: 'unload' })
    await Promise.all([this.#latest?.closing, interrupted && this.#agent.whenIdle()])
  }

  hear(happening: AgentHappening): void {
    const { step } = this.#state
    switch (happening.type) {
      case 'goal-changed':
        if (happening.paused) this.#guard.goalPaused()
        this.#follow(happening.goal)
        break
      case 'entered':
        if (step.kind === 'reserved') this.#attempt?.roundEntered(step.round.round)
        this.#background.renew()
        this.#dispatch({ type: 'entered' })
        break
      case 'said':
        if (step.kind !== 'ran') this.#attempt?.modelSaid(happening.text)
        break
      case 'tool-result': {
        const action = this.#guard.toolEnded(happening)
        const completion = action === 'complete' && this.#attempt?.claimGranted(this.#inRound)
        if (completion) this.#agent.inject(hostNotice(`The goal is complete: ${describeCompletion(completion)}`))
        break
      }
      case 'cancelled':
        this.#cancelled(happening.cause)
        break
      case 'failed':
        if (this.#inRound && this.#attempt?.roundFailed(happening.reason)) break
        if (step.kind === 'running' || step.kind === 'reserved') {
          this.block({ code: 'round-failed', message: `Round ${step.round.round} failed: ${happening.reason}` })
        } else this.#halt({ kind: 'disarm', message: `A turn failed: ${happening.reason}` })
        break
      case 'turn-ended':
        this.#attempt?.turnEnded()
        if (happening.vetoed && step.kind === 'reserved' && !this.#world().queued) {
          this.block({
            code: 'prompt-rejected',
            message: `A plugin rejected the message of round ${step.round.round}.`,
          })
        } else if (happening.truncated) {
          const message = "The model's answer was cut off at its output limit."
          this.#cutShort('failed', message)
          this.#halt({ kind: 'disarm', message })
        }
        this.#dispatch({ type: 'turn-ended' })
        break
      case 'disposed':
        this.#dispatch({ type: 'unload' })
        break
      default:
        this.#dispatch({ type: happening.type })
    }
  }

  /** Decides whether the agent takes a step. A stale round that got into the session would make its goal unreadable. */
  async beforeStep(step: PendingStep): Promise<PreStepDecision> {
    const { round, signal } = step
    const curtailed = this.#guard.stepBegins(step.first)
    if (curtailed) this.#cutShort('interrupted', curtailed)
    if (curtailed || (this.#inRound && this.#guard.futile)) return step.refuse()
    // A model that has just created a goal must not change anything until the baseline has been taken.
    await settledOrAborted(this.#ready(), signal)
    if (!round) return step.proceed()
    const fresh = () => !step.fromPerson && admits(this.#state, round, this.#world())
    // Other listeners take their time, and the goal may change meanwhile.
    const decision = fresh() ? await step.proceed() : undefined
    if (decision && fresh()) return decision
    this.#dispatch({ type: 'dropped' })
    return step.refuse()
  }

  /** Gives the reason to deny the model's change of its goal, if there is one. A claim of completion is tested here. */
  async beforeUpdate(update: GoalUpdate, signal: AbortSignal): Promise<string | undefined> {
    await this.#latest?.closing
    const goal = this.#goal
    if (!goal || goal.phase === 'complete') return undefined
    const objection = this.#guard.object(update, goal, this.#planOf(goal))
    if (objection || update.action !== 'complete') return objection
    try {
      const verdict = await (this.#attempt ?? this.#begin(goal)).verify(goal, signal)
      if (typeof verdict === 'string') return verdict
      if (!rejection(verdict)) return undefined
      this.#guard.claimRejected()
      return `${explainRejection(verdict, goal.roundsStarted)}\nThe goal is not complete. Mend this before you claim it again.`
    } catch (error) {
      this.#guard.claimRejected({ untestable: true })
      if (error instanceof WorkflowError && error.code === 'PROVIDER_UNAVAILABLE') this.#outage(error.message)
      return `The claim of completion could not be tested, so it does not count: ${describeThrown(error)}`
    }
  }

  get #goal(): GoalView | undefined {
    const { agents, goals } = this.#host
    return agents.get(this.#agent.id) === this.#agent ? goals.get(this.#agent) : undefined
  }

  /** Whether a round's message has entered the session and its turn has not ended. */
  get #inRound(): boolean {
    return this.#state.step.kind === 'running'
  }

  /** It is that of the moment when the goal was created, whatever has been edited or typed since. */
  #planOf({ id }: GoalView): Plan {
    return this.#latest?.goalId === id ? this.#latest.run.args.plan : planOf(this.#host.ctx, this.#agent, true)
  }

  /** An attempt begins as soon as the goal is armed, so that its baseline precedes all further work. */
  #follow(goal: GoalView | undefined): void {
    const pursued = this.#attempt?.goal
    if (goal && goal.id === pursued?.id) this.#attempt?.goalChanged(goal)
    else if (goal || pursued?.phase === 'complete') this.#finish()
    const locked = this.#latest?.goalId === goal?.id && this.#latest?.closing && !(this.#given && 'run' in this.#given)
    if (goal?.activation === 'armed' && !this.#attempt && !locked) this.#begin(goal)
    this.#dispatch({ type: 'changed' })
  }

  #begin(goal: GoalView): Attempt {
    const { ctx, config, sessions, hold } = this.#host
    const [agent, given = this.#planOf(goal)] = [this.#agent, this.#given]
    const last = this.#latest?.goalId === goal.id ? this.#latest.run : undefined
    const assignment = 'run' in given ? given : hold(agent, goal, given, last)
    const { run, leave = () => sessions.flush(agent.session) } = assignment
    const attempt = new Attempt(ctx, {
      ...config,
      agent,
      goal,
      run,
      leave,
      outage: reason => this.#outage(reason),
      repeats: reason => this.#repeats(reason),
      tell: text => this.#goal && agent.inject(hostNotice(text)),
    })
    this.#attempt = attempt
    this.#latest = { ...assignment, goalId: goal.id }
    this.#disarmedBecause = undefined
    attempt.ready.catch((error: unknown) => {
      if (this.#attempt === attempt) this.block({ code: 'check-unusable', message: describeThrown(error) })
    })
    run.attach({
      block: reason => this.block(reason, true),
      interrupt: reason => {
        this.#cutShort('interrupted', reason.message)
        this.block(reason, true)
        if (agent.status !== 'idle') cancelAgent(agent, 'parent', { keepInbox: true })
      },
      pause: () => {
        cancelAgent(agent, 'user', { keepInbox: true })
        this.#halt({ kind: 'pause' })
      },
      progress: () => attempt.progress(),
    })
    return attempt
  }

  /** The agent does not count as idle until the run has ended, so that a headless host waits for that. */
  #finish(): void {
    const [attempt, latest] = [this.#attempt, this.#latest]
    if (!attempt || !latest) return
    this.#attempt = undefined
    // A session of the run's own is about to be closed, which waits for the agent to be idle.
    const release: (() => void) | undefined = latest.leave ? undefined : holdAgent(this.#agent, () => release?.())
    const current = this.#host.agents.get(this.#agent.id) === this.#agent ? this.#goal : attempt.goal
    latest.closing = Promise.all([attempt.finish(current, this.#disarmedBecause), latest.ended]).then(() => {
      latest.closing = undefined
      // It may have been armed again meanwhile.
      if (this.#state.step.kind !== 'unloaded') this.#follow(this.#goal)
      release?.()
    })
  }

  /** Whether there is an attempt, and it has its baseline. */
  async #ready(): Promise<boolean> {
    await this.#latest?.closing
    return (await this.#attempt?.ready.catch(() => undefined)) !== undefined
  }

  /** An effect may cause an event. That is handled when the effects of this one are done. */
  #dispatch(event: Event): void {
    if (this.#events.push(event) > 1) return
    try {
      for (const next of this.#events) this.#handle(next)
    } finally {
      this.#events.length = 0
    }
  }

  #handle(event: Event): void {
    const before = this.#state
    const [state, ...effects] = reduce(before, event, this.#world())
    this.#state = state
    if (holds(state)) this.#release ??= holdAgent(this.#agent, cause => this.#cancelled(cause))
    if (state.step.kind !== 'waiting') this.#background.end()
    else if (before.step.kind !== 'waiting') {
      const names = this.#background.begin(this.#host.config.jobWaitMs, () => this.#dispatch({ type: 'changed' }))
      this.#attempt?.say(`waiting for ${names.join(', ')} before the next round`)
    }
    for (const effect of effects) {
      try {
        this.#perform(effect)
      } catch (error) {
        if (effect.type !== 'enqueue') this.#fail(`The driver could not ${effect.type}`, error)
        else
          this.block({ code: 'queue-failed', message: `The next round could not be queued: ${describeThrown(error)}` })
      }
    }
    if (holds(state)) return
    this.#release?.()
    this.#release = undefined
  }

  #world(): World {
    const idle = this.#agent.status === 'idle'
    return { goal: this.#goal, idle, ...readInbox(this.#agent), busy: this.#background.busy }
  }

  #perform(effect: Effect): void {
    const agent = this.#agent
    switch (effect.type) {
      case 'prepare':
        void this.#prepare(effect.ref)
        break
      case 'enqueue':
        enqueueRound(agent, effect.round, this.#attempt?.prompt(effect.round.round, this.#background.overdue) ?? '')
        break
      case 'withdraw':
        withdrawRounds(agent)
        break
      case 'review':
        void this.#review()
        break
      case 'wake':
        wakeAgent(agent)
        break
      case 'halt':
        this.#stop(effect.halt)
        break
      case 'interrupt':
        cancelAgent(agent, 'parent', { keepInbox: true })
        break
      case 'finish':
        this.#finish()
    }
  }

  async #prepare(ref: GoalRef): Promise<void> {
    // The goal is blocked if there can be no baseline.
    if (!(await this.#ready())) return
    this.#attempt?.run.beforeRound()
    try {
      await this.#host.sessions.flush(this.#agent.session)
      this.#dispatch({ type: 'prepared', ref })
    } catch (error) {
      this.#fail('The session could not be saved, so no round was started', error)
    }
  }

  async #review(): Promise<void> {
    const attempt = this.#attempt
    const stall = await attempt?.endRound(this.#host.working(this.#agent).length > 0)
    if (stall && attempt === this.#attempt) this.block({ code: 'stalled', message: stall })
    this.#dispatch({ type: 'reviewed' })
  }

  #stop(halt: Halt): void {
    const { goals } = this.#host
    const goal = this.#goal
    if (halt.kind === 'disarm') this.#disarmedBecause ??= halt.message
    if (!goal) return
    if (halt.kind === 'disarm') goals.disarm(this.#agent)
    else if (halt.kind === 'pause') goals.pause(this.#agent, goal)
    else
      goals.block(this.#agent, goal, { code: halt.code, message: this.#attempt?.explain(halt.message) ?? halt.message })
  }

  #halt(halt: Halt): void {
    this.#attempt?.halted()
    this.#dispatch({ type: 'halt', halt })
  }

  #cutShort(outcome: 'failed' | 'interrupted', note?: string): void {
    if (this.#inRound) this.#attempt?.roundCutShort(outcome, note)
  }

  #repeats(reason: string): void {
    const message = `The agent was stopped: ${reason}`
    this.#guard.curtail(message)
    if (!this.#inRound || !this.#attempt?.roundFailed(message)) this.block({ code: 'repeating', message })
  }

  #outage(reason: string): void {
    this.block({ code: 'provider-unavailable', message: describeOutage(reason) })
  }

  #cancelled({ kind }: AgentCancelCause): void {
    this.#cutShort('interrupted')
    this.#halt(kind === 'disposed' ? { kind: 'disarm', message: 'Its session was closed.' } : { kind: 'pause' })
  }

  #fail(what: string, error: unknown): void {
    const message = `${what}: ${describeThrown(error)}`
    this.#host.ctx.root.logger('goal').warn('%s', message)
    this.#stop({ kind: 'disarm', message })
    this.#dispatch({ type: 'changed' })
  }
}

function settledOrAborted(work: Promise<unknown>, signal: AbortSignal): Promise<unknown> {
  const { promise, resolve } = Promise.withResolvers()
  if (signal.aborted) resolve(undefined)
  signal.addEventListener('abort', resolve)
  return Promise.race([work, promise]).finally(() => signal.removeEventListener('abort', resolve))
}
