import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { GoalView } from '@deepseek-ai/dsh-goal'
import { announce, planOf, rejection } from '@rondo/loops'
import { describeOutage, describeThrown, WorkflowError } from '@rondo/workflow'
import { Activation } from './activation.ts'
import type { GoalConfig } from './config.ts'
import type { GoalEnd, GoalEnding, GoalTerms } from './events.ts'
import type { Halt } from './reducer.ts'

/** Keeps one agent's goal to its terms, across each pause and resume, and reports each activation's end. */
export class GoalKeeper {
  /** Absent while the goal is not armed and no claim is being tested. */
  activation?: Activation
  #terms?: { goalId: string; terms: GoalTerms; imposed?: true }
  #given?: GoalTerms
  #disarmedBecause?: string
  readonly #ctx: Context
  readonly #agent: Agent
  readonly #config: GoalConfig
  readonly #halt: (halt: Halt) => void

  constructor(ctx: Context, agent: Agent, config: GoalConfig, halt: (halt: Halt) => void) {
    this.#ctx = ctx
    this.#agent = agent
    this.#config = config
    this.#halt = halt
  }

  /** Tokens for one activation, or 0. Whoever imposes terms keeps the account, which may span processes. */
  get budget(): number {
    return this.#terms?.imposed ? 0 : this.#config.budgetTokens
  }

  /** The goal that `arm` creates or resumes is held to `terms` in place of the session's own. */
  impose(terms: GoalTerms, arm: () => void): void {
    this.#given = structuredClone(terms)
    try {
      arm()
    } finally {
      this.#given = undefined
    }
  }

  /** Follows a change of the goal. An activation begins at once, so that its baseline precedes all further work. */
  follow(goal: GoalView | undefined): void {
    if (goal?.id !== this.activation?.goal.id && (goal || this.activation?.goal.phase === 'complete')) this.finish(goal)
    if (this.activation && goal) this.activation.goal = goal
    if (goal?.activation === 'armed') this.activate(goal)
  }

  activate(goal: GoalView): Activation {
    if (this.activation) return this.activation
    const activation = new Activation(this.#ctx, {
      ...this.#config,
      agent: this.#agent,
      goal,
      terms: this.termsOf(goal),
      outage: reason => this.#halt(outage(reason)),
    })
    activation.ready.catch((error: unknown) => {
      if (this.activation !== activation) return
      this.#halt({ kind: 'block', code: 'check-unusable', message: describeThrown(error) })
    })
    return (this.activation = activation)
  }

  /** They are those of the moment when the goal was created, whatever has been edited or typed since. */
  termsOf({ id }: GoalView): GoalTerms {
    if (this.#given) this.#terms = { goalId: id, terms: this.#given, imposed: true }
    if (this.#terms?.goalId !== id) {
      const created = this.#agent.session.events.findLast(
        event => event.type === 'goal/change' && event.data.operation === 'create',
      )
      this.#terms = { goalId: id, terms: { plan: planOf(this.#ctx, this.#agent, created?.seq) } }
    }
    return this.#terms.terms
  }

  /** Gives the message of a halt, with what the last claim of completion lacked. */
  explain({ kind, message }: Exclude<Halt, { kind: 'pause' }>): string {
    if (kind === 'disarm') this.#disarmedBecause = message
    const verdict = this.activation?.claim?.verdict
    const reason = verdict && rejection(verdict)
    return reason ? `${message}\nThe last claim of completion was rejected: ${reason}` : message
  }

  /** Ends the activation, if there is one. @param current the session's goal now. */
  finish(current: GoalView | undefined): void {
    const { activation } = this
    if (!activation) return
    this.activation = undefined
    activation.close()
    const stillOurs = current?.id === activation.goal.id
    const { usage, summary } = activation
    const goal = stillOurs ? current : activation.goal
    const ending =
      stillOurs || goal.phase === 'complete' ? this.#ending(goal, activation) : { status: 'cleared' as const }
    const end: GoalEnd = { ...ending, roundsStarted: goal.roundsStarted, summary, usage }
    announce(this.#ctx, root => root.emit('goal-rounds/end', this.#agent, end))
  }

  #ending({ phase, blockedReason }: GoalView, { verifiedBy }: Activation): GoalEnding {
    if (blockedReason) return { status: 'blocked', code: blockedReason.code, reason: blockedReason.message }
    if (phase === 'paused') return { status: 'paused' }
    if (phase !== 'complete') return { status: 'disarmed', reason: this.#disarmedBecause ?? 'Resume it to go on.' }
    return { status: 'complete', verifiedBy }
  }
}

const outage = (reason: string): Halt => ({
  kind: 'block',
  code: 'provider-unavailable',
  message: describeOutage(reason),
})

/** The halt that a failure to test a claim calls for, if any. */
export function haltFor(error: unknown): Halt | undefined {
  return error instanceof WorkflowError && error.code === 'PROVIDER_UNAVAILABLE' ? outage(error.message) : undefined
}
