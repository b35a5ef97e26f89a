import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { admits, holds, reduce, RESTING } from '../src/reducer.ts'
import { ACTS, CAP, meddle } from './meddling.ts'

/** dsh's agent and goal, reduced to what the driver can see, moving one small step at a time. */
class Simulation {
  state = RESTING
  goal = { id: 1, revision: 1, phase: 'active', activation: 'armed', roundsStarted: 0, maxGoalRounds: CAP }
  /** `human`, or a round. */
  inbox = []
  /** Undefined when idle. */
  turn
  awake = false
  busy = false
  saved
  /** Answers to effects that are still on their way. */
  pending = []
  entered = []
  said = 0

  get world() {
    const [mail, queued] = [this.inbox.includes('human'), this.inbox.some(message => message !== 'human')]
    return { goal: { ...this.goal }, idle: !this.turn, mail, queued, busy: this.busy }
  }

  dispatch(event) {
    const [state, ...effects] = reduce(this.state, event, this.world)
    this.state = state
    for (const effect of effects) this.perform(effect)
  }

  perform({ type, ref, round, halt }) {
    if (type === 'prepare') this.pending.push({ type: 'prepared', ref })
    if (type === 'review') this.pending.push({ type: 'reviewed' })
    if (type === 'withdraw') this.inbox = this.inbox.filter(message => message === 'human')
    if (type === 'wake') this.awake = true
    if (type === 'interrupt') this.turn = undefined
    if (type === 'enqueue') {
      expect(this.saved).toEqual({ id: round.id, revision: round.revision })
      expect(this.world).toMatchObject({ idle: true, mail: false, queued: false, busy: false })
      this.inbox.push(round)
      this.awake = true
    }
    if (type !== 'halt') return
    const phase = { pause: 'paused', block: 'blocked' }[halt.kind]
    if (phase) expect(this.goal.phase).toBe('active')
    Object.assign(this.goal, { activation: 'disarmed' }, phase && { phase, revision: this.goal.revision + 1 })
  }

  change(fields) {
    Object.assign(this.goal, { revision: this.goal.revision + 1 }, fields)
    this.dispatch({ type: 'changed' })
  }

  act(act) {
    const { goal } = this
    if (act === 'edit') this.change({})
    if (act === 'pause' && goal.phase === 'active') this.change({ phase: 'paused', activation: 'disarmed' })
    if (act === 'resume' && goal.roundsStarted < CAP) this.change({ phase: 'active', activation: 'armed' })
    if (act === 'recreate') {
      this.change({ id: goal.id + 1, revision: 1, roundsStarted: 0, phase: 'active', activation: 'armed' })
    }
    if (act === 'unload') this.dispatch({ type: 'unload' })
    if (act === 'tick') this.tick()
    if (act === 'answer') this.answer()
    if (act === 'job') {
      this.busy = !this.busy
      this.dispatch({ type: 'changed' })
    }
    if (act === 'say') {
      this.said++
      this.inbox.push('human')
      this.awake = true
      this.dispatch({ type: 'mail' })
    }
    if (act === 'cancel' && (this.turn || holds(this.state))) {
      this.said -= [...this.inbox, this.turn?.claimed].filter(message => message === 'human').length
      this.inbox = []
      this.dispatch({ type: 'halt', halt: { kind: 'pause' } })
      this.dispatch({ type: 'turn-ended' })
      this.rest()
    }
  }

  answer() {
    const event = this.pending.shift()
    if (event?.ref) this.saved = event.ref
    if (event) this.dispatch(event)
  }

  tick() {
    const { turn, goal } = this
    if (!turn) {
      if (this.awake && !holds(this.state) && this.inbox.length > 0) this.turn = { claimed: this.inbox.shift() }
    } else if (!turn.claimed) {
      this.dispatch({ type: 'turn-ended' })
      if (this.inbox.length > 0) this.turn = { claimed: this.inbox.shift() }
      else this.rest()
    } else if (turn.claimed === 'human') {
      this.entered.push('human')
      this.turn = {}
    } else if (admits(this.state, turn.claimed, this.world)) {
      expect(turn.claimed).toEqual({ id: goal.id, revision: goal.revision, round: ++goal.roundsStarted })
      expect(goal).toMatchObject({ phase: 'active', activation: 'armed' })
      expect([this.inbox, this.busy, goal.roundsStarted <= CAP]).toEqual([[], false, true])
      this.entered.push(turn.claimed)
      this.turn = {}
      this.dispatch({ type: 'entered' })
    } else {
      this.dispatch({ type: 'dropped' })
      this.rest()
    }
  }

  rest() {
    this.turn = undefined
    this.awake = false
    this.dispatch({ type: 'changed' })
  }
}

test('in any order of events, rounds are fresh and in sequence, people go first, and nothing is left hanging', async () => {
  const act = fc.oneof(
    { arbitrary: fc.constantFrom('tick', 'answer'), weight: 12 },
    { arbitrary: fc.constantFrom(...ACTS.slice(0, -1), 'job'), weight: 6 },
  )
  const property = fc.property(
    fc.array(act, { size: 'large' }),
    fc.option(fc.nat(100), { freq: 2 }),
    (acts, unloadAt) => {
      const world = new Simulation()
      world.dispatch({ type: 'changed' })
      acts.forEach((act, index) => world.act(index === unloadAt ? 'unload' : act))
      if (world.busy) world.act('job')
      for (let step = 0; step < 300; step++) world.act(step % 2 ? 'tick' : 'answer')

      expect(world.inbox).toEqual([])
      expect(world.entered.filter(message => message === 'human')).toHaveLength(world.said)
      if (world.state.step.kind === 'unloaded') return
      expect(world.state).toEqual(RESTING)
      expect(world.goal.activation).toBe('disarmed')
      if (world.goal.phase === 'blocked') expect(world.goal.roundsStarted).toBe(CAP)
    },
  )
  await fc.assert(property, { seed: 20_260_101, numRuns: 1000 })
})

test('on the real host, whatever a person does and whenever, the session stays valid and every message is read', () =>
  meddle(6))
