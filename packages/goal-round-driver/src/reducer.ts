import type { GoalRef, GoalView } from '@deepseek-ai/dsh-goal'
import type { GoalRound } from '@rondo/dsh-host/goals'

/** docs/loops.md lists the driver's codes. Other plugins may give their own. */
export interface Block {
  code: string
  message: string
}

/** A reason to start no more rounds. */
export type Halt =
  | { kind: 'pause' }
  | ({ kind: 'block' } & Block)
  /** Writes nothing, for when the session is closing or may not have been saved. */
  | { kind: 'disarm'; message: string }

export type Step =
  | { kind: 'resting' }
  /** For the agent's children and jobs. */
  | { kind: 'waiting' }
  /** Taking the baseline and saving the session. */
  | { kind: 'preparing'; ref: GoalRef }
  /** The round's message is in the inbox, or on its way from there into the session. */
  | { kind: 'reserved'; round: GoalRound }
  /** The turn that claimed a stale message is closing. */
  | { kind: 'dropped' }
  | { kind: 'running'; round: GoalRound }
  /** The round's turn is over, and the agent has gone straight on to other messages. */
  | { kind: 'ran' }
  /** Looking at what the round did. */
  | { kind: 'reviewing' }
  | { kind: 'unloaded' }

export interface State {
  step: Step
  /** Applied between rounds, unless the goal has ended by then. The first one stands. */
  halt?: Halt & { goalId: GoalRef['id'] }
}

/** How things stand outside the driver when an event is handled. */
export interface World {
  goal: Pick<GoalView, 'id' | 'revision' | 'phase' | 'activation' | 'roundsStarted' | 'maxGoalRounds'> | undefined
  idle: boolean
  /** Whether a message that is not the driver's waits for a turn. */
  mail: boolean
  /** Whether children or jobs of the agent are working. */
  busy: boolean
  /** Whether the driver's message is in the inbox. */
  queued: boolean
}

export type Event =
  /** The agent became idle, or the goal or the agent's background work changed. */
  | { type: 'changed' }
  /** Someone else's message was put in the inbox. It wakes the agent by itself. */
  | { type: 'mail' }
  | { type: 'prepared'; ref: GoalRef }
  /** A round's message was kept out of the session, because {@link admits} said so. */
  | { type: 'dropped' }
  | { type: 'entered' }
  | { type: 'turn-ended' }
  | { type: 'reviewed' }
  | { type: 'halt'; halt: Halt }
  | { type: 'unload' }

export type Effect =
  /** Must be answered with `prepared` or `halt`. */
  | { type: 'prepare'; ref: GoalRef }
  | { type: 'enqueue'; round: GoalRound }
  /** Takes every round's message out of the inbox, such as one that was stored with the session. */
  | { type: 'withdraw' }
  /** Must be answered with `reviewed`. */
  | { type: 'review' }
  | { type: 'wake' }
  | { type: 'halt'; halt: Halt }
  /** Cancels the turn under way. */
  | { type: 'interrupt' }
  /** No round is under way and none will start. */
  | { type: 'finish' }

type Decision = [State, ...Effect[]]

export const RESTING: State = { step: { kind: 'resting' } }

/** The driver's one decision: the next state, followed by what to do, in order. */
export function reduce(state: State, event: Event, world: World): Decision {
  const { step } = state
  if (step.kind === 'unloaded') return [state]
  const at = (next: Step): State => ({ ...state, step: next })
  switch (event.type) {
    case 'changed':
      return reconsider(state, world)
    case 'mail':
      return [step.kind === 'waiting' && world.mail ? at({ kind: 'resting' }) : state]
    case 'prepared':
      return step.kind === 'preparing' && same(step.ref, event.ref) ? advance(state, world, event.ref) : [state]
    case 'dropped':
      return [step.kind === 'ran' ? state : at({ kind: 'dropped' })]
    case 'entered':
      return [step.kind === 'reserved' ? at({ kind: 'running', round: step.round }) : state]
    case 'turn-ended':
      return [step.kind === 'running' ? at({ kind: 'ran' }) : state]
    case 'reviewed':
      return step.kind === 'reviewing' ? advance(state, world) : [state]
    case 'halt': {
      const goal = armed(world)
      if (!goal || state.halt?.goalId === goal.id) return [state]
      return reconsider({ step, halt: { ...event.halt, goalId: goal.id } }, world)
    }
    case 'unload': {
      // A round must not go on without the driver, since nothing would test its claim of completion.
      const ours = step.kind === 'running' || (step.kind === 'reserved' && !world.queued)
      const stops: Effect[] = ours ? [{ type: 'interrupt' }, ...wakeFor(world)] : [{ type: 'withdraw' }]
      const halt: Halt = { kind: 'disarm', message: 'The goal round driver was unloaded.' }
      return [{ step: { kind: 'unloaded' } }, { type: 'halt', halt }, ...stops, { type: 'finish' }]
    }
  }
}

/** Whether the message for `round` may enter the session now. A message that waits behind it goes first. */
export function admits({ step, halt }: State, round: GoalRound, world: World): boolean {
  const goal = armed(world)
  if (step.kind !== 'reserved' || !goal || halt?.goalId === goal.id || world.mail || world.busy) return false
  return same(step.round, round) && same(goal, round) && round.round === goal.roundsStarted + 1
}

/** Whether the driver is at work between two turns, so that the agent must not be taken for finished. */
export const holds = ({ step }: State): boolean => ['waiting', 'preparing', 'reviewing'].includes(step.kind)

function reconsider(state: State, world: World): Decision {
  const { step } = state
  switch (step.kind) {
    case 'running':
    case 'ran':
      return world.idle ? [{ ...state, step: { kind: 'reviewing' } }, { type: 'review' }] : [state]
    case 'preparing': {
      const goal = armed(world)
      return goal && same(goal, step.ref) && !state.halt ? [state] : advance(state, world)
    }
    case 'dropped':
      return world.idle ? advance(state, world) : [state]
    case 'reserved': {
      // Whether a reservation is stale is decided once, when its message is about to enter.
      if (!world.idle || (world.queued && !state.halt)) return [state]
      // The message was cancelled or thrown away on its way in. Sending it again could go on for ever.
      const [next, ...effects] = advance({ step, halt: state.halt ?? { kind: 'pause', goalId: step.round.id } }, world)
      return [next, { type: 'withdraw' }, ...effects]
    }
    case 'reviewing':
    case 'unloaded':
      return [state]
    case 'resting':
    case 'waiting':
      return advance(state, world)
  }
}

/** The decision between rounds. @param saved the revision whose checkpoint has just been made. */
function advance({ step, halt }: State, world: World, saved?: GoalRef): Decision {
  if (!world.idle) return [{ ...RESTING, halt }]
  const goal = armed(world)
  // A turn that the driver cut short leaves the messages behind it unread. After a cancellation they are meant to wait.
  const stranded = (step.kind === 'dropped' || step.kind === 'reviewing') && (!halt || halt.kind === 'block')
  const finish: Effect[] = [{ type: 'finish' }, ...(stranded ? wakeFor(world) : [])]
  if (!goal) return [RESTING, ...finish]
  if (halt?.goalId === goal.id) return [RESTING, { type: 'halt', halt }, ...finish]
  if (world.mail) return [RESTING, { type: 'wake' }]
  if (goal.roundsStarted >= goal.maxGoalRounds) {
    const message = `The goal reached its round cap, ${goal.maxGoalRounds}.`
    return [RESTING, { type: 'halt', halt: { kind: 'block', code: 'round-limit', message } }, { type: 'finish' }]
  }
  if (world.busy) return [{ step: { kind: 'waiting' } }]
  const ref = { id: goal.id, revision: goal.revision }
  if (!saved || !same(saved, ref)) return [{ step: { kind: 'preparing', ref } }, { type: 'prepare', ref }]
  const round = { ...ref, round: goal.roundsStarted + 1 }
  return [{ step: { kind: 'reserved', round } }, { type: 'withdraw' }, { type: 'enqueue', round }]
}

const wakeFor = ({ mail }: World): Effect[] => (mail ? [{ type: 'wake' }] : [])
const armed = ({ goal }: World) => (goal?.phase === 'active' && goal.activation === 'armed' ? goal : undefined)
const same = (a: GoalRef, b: GoalRef) => a.id === b.id && a.revision === b.revision
