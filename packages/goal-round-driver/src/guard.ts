import type { GoalView } from '@deepseek-ai/dsh-goal'
import type { GoalUpdate } from '@rondo/dsh-host/goals'
import type { Plan } from '@rondo/loops'

/** A turn that never ends would escape both the cap on rounds and stall detection. */
const MAX_REJECTED_CLAIMS = 3
const MAX_ERRORS_IN_A_ROW = 20

/** Decides what one agent's model may do to its goal, and when its turn has gone on long enough. */
export class Guard {
  /** Whether the model made the last pause. If that is not known, as after a restart, a person did. */
  #modelPaused = false
  #turn: { rejectedClaims: number; errorsInARow: number; curtailed?: string } = { rejectedClaims: 0, errorsInARow: 0 }

  /** Whether the model has shown that it will get no further in this turn. */
  get futile(): boolean {
    return this.#turn.rejectedClaims >= MAX_REJECTED_CLAIMS || this.#turn.errorsInARow >= MAX_ERRORS_IN_A_ROW
  }

  /** Gives the reason why the turn must end before this step, if it must. */
  stepBegins(first: boolean): string | undefined {
    if (first) this.#turn = { rejectedClaims: 0, errorsInARow: 0 }
    return this.#turn.curtailed
  }

  curtail(reason: string): void {
    this.#turn.curtailed = reason
  }

  claimRejected({ untestable = false } = {}): void {
    this.#turn.rejectedClaims += untestable ? MAX_REJECTED_CLAIMS : 1
  }

  goalPaused(): void {
    this.#modelPaused = false
  }

  /** Gives what the call did to the goal, if anything. */
  toolEnded({ update, isError }: { update: GoalUpdate; isError: boolean }): unknown {
    this.#turn.errorsInARow = isError ? this.#turn.errorsInARow + 1 : 0
    if (!isError && update.action === 'pause') this.#modelPaused = true
    return isError ? undefined : update.action
  }

  /** Gives the reason to deny an update without testing anything, if there is one. */
  object({ action, goal_id: id, revision, objective }: GoalUpdate, goal: GoalView, plan: Plan): string | undefined {
    // Completing a goal clears the way for a new one, which would be armed.
    if ((action === 'resume' || action === 'complete') && goal.phase === 'paused' && !this.#modelPaused) {
      return 'A person paused this goal, and only a person can change that. Tell them to type /goal resume.'
    }
    if (action === 'edit' && objective && plan.judge) {
      return 'A judge holds the work to this objective, so only a person can change it. Tell them to type /goal edit.'
    }
    const stale = action === 'complete' && (id !== goal.id || revision !== goal.revision)
    return stale ? 'That is not the current goal_id and revision. Call get_goal.' : undefined
  }
}
