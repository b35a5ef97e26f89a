import type { Agent } from '@deepseek-ai/dsh-agent'
import type { GoalView } from '@deepseek-ai/dsh-goal'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { hostNotice } from '@rondo/dsh-host'
import { describeCompletion, explainRejection, rejection, verifiers } from '@rondo/loops'
import { describeThrown } from '@rondo/workflow'
import type { Driver } from './driver.ts'
import { haltFor } from './goal-keeper.ts'

/** A turn that never ends would escape both the cap on rounds and stall detection. */
const MAX_REJECTED_CLAIMS = 3
const MAX_ERRORS_IN_A_ROW = 20

interface Update {
  action?: unknown
  goal_id?: unknown
  revision?: unknown
  objective?: unknown
}

const updateIn = ({ name, arguments: args }: ToolExecution): Update => (name === 'update_goal' ? (args ?? {}) : {})

/** Stands between one agent's model and its goal. */
export class Guard {
  /** Whether the model made the last pause. If that is not known, as after a restart, a person did. */
  #modelPaused = false
  #turn = { rejectedClaims: 0, errorsInARow: 0 }
  readonly #driver: Driver
  readonly #agent: Agent

  constructor(driver: Driver, agent: Agent) {
    this.#driver = driver
    this.#agent = agent
  }

  /** Whether a round has shown that it will get no further in this turn. */
  get futile(): boolean {
    const { rejectedClaims, errorsInARow } = this.#turn
    return this.#driver.inRound && (rejectedClaims >= MAX_REJECTED_CLAIMS || errorsInARow >= MAX_ERRORS_IN_A_ROW)
  }

  turnStarted(): void {
    this.#turn = { rejectedClaims: 0, errorsInARow: 0 }
  }

  goalPaused(): void {
    this.#modelPaused = false
  }

  /** Gives the reason to deny a tool call, if there is one. */
  async object(call: ToolExecution): Promise<string | undefined> {
    const { action, goal_id: id, revision, objective } = updateIn(call)
    const goal = action === undefined ? undefined : this.#driver.goal
    if (!goal || goal.phase === 'complete') return undefined
    // Completing a goal clears the way for a new one, which would be armed.
    if ((action === 'resume' || action === 'complete') && goal.phase === 'paused' && !this.#modelPaused) {
      return 'A person paused this goal, and only a person can change that. Tell them to type /goal resume.'
    }
    if (action === 'edit' && objective && this.#driver.keeper.termsOf(goal).plan.judge) {
      return 'A judge holds the work to this objective, so only a person can change it. Tell them to type /goal edit.'
    }
    if (action !== 'complete') return undefined
    if (id !== goal.id || revision !== goal.revision)
      return 'That is not the current goal_id and revision. Call get_goal.'
    return this.#test(goal, call.signal)
  }

  observe(call: ToolExecution, isError: boolean): void {
    this.#turn.errorsInARow = isError ? this.#turn.errorsInARow + 1 : 0
    const { action } = isError ? {} : updateIn(call)
    if (action === 'pause') this.#modelPaused = true
    const { activation } = this.#driver.keeper
    if (action !== 'complete' || !activation?.claim) return
    activation.verifiedBy = verifiers(activation.claim.verdict)
    this.#agent.inject(hostNotice(`The goal is complete: ${describeCompletion(activation.verifiedBy)}.`))
  }

  async #test(goal: GoalView, signal: AbortSignal): Promise<string | undefined> {
    try {
      const verdict = await this.#driver.keeper.activate(goal).verify(goal, signal)
      if (!rejection(verdict)) return undefined
      this.#turn.rejectedClaims++
      return `${explainRejection(verdict, goal.roundsStarted)}\nThe goal is not complete. Mend this before you claim it again.`
    } catch (error) {
      this.#turn.rejectedClaims = MAX_REJECTED_CLAIMS
      const halt = haltFor(error)
      if (halt) this.#driver.halt(halt)
      return `The claim of completion could not be tested, so it does not count: ${describeThrown(error)}`
    }
  }
}
