import type { ChildOutcome } from '@rondo/children'
import {
  type CallResult,
  describeThrown,
  type Fault,
  type WorkflowBranch,
  WorkflowError,
  type WorkflowFailure,
} from '@rondo/workflow'
import type { CallMessage } from '../protocol.ts'
import { labelOf } from './call-arguments.ts'
import { type CallLimits, createLanes, type Lanes, pastCap } from './lanes.ts'
import type { Entry, Traces } from './ledger.ts'
import type { Slots } from './slots.ts'
import { type Activity, planWork, type Work, type WorkContext } from './work.ts'

/** The run, as its calls see it. */
export interface CallOwner {
  /** Gives the script a result that no journal has to record first. */
  send(callId: number, result: CallResult, branch?: WorkflowBranch): void
  /** A call is about to throw in the script. */
  refused(failure: WorkflowFailure): void
  /** The provider is unavailable. The call that found out has no outcome. */
  outage(reason: string, headline?: string): void
  /** A call that had begun has ended. */
  ended(): void
}

interface Call {
  message: CallMessage
  label: string
  phase: string | undefined
  seq: number
  /** What to do, or why it is refused. */
  plan: Work | Fault
  entry: Entry | undefined
  /** Present once it has begun. */
  activity: Activity | undefined
}

/**
 * The one path of every call: validate, count against the cap, look in the journal, take a slot, check the budget, do
 * the work, record, deliver.
 */
export class Calls {
  readonly #open = new Set<Call>()
  /** Calls go on only when the script yields, so that a fan-out's whole size is known before any of it is paid for. */
  #arrived: Call[] = []
  /** The number of children that wait for a slot, by model. */
  readonly #queued = new Map<string, number>()
  readonly #cleanups = new Set<Promise<unknown>>()
  readonly #lanes: Lanes
  readonly #context: WorkContext
  readonly #owner: CallOwner

  constructor(context: WorkContext, limits: CallLimits, owner: CallOwner) {
    this.#lanes = createLanes(limits, context.purse)
    this.#context = context
    this.#owner = owner
  }

  /** Calls that have no outcome yet. */
  get open(): number {
    return this.#open.size
  }

  /** Children that wait for a slot. */
  get queued(): number {
    return [...this.#queued.values()].reduce((sum, n) => sum + n, 0)
  }

  accept(message: CallMessage): void {
    const { ledger, reporter, purse } = this.#context
    const plan = this.#plan(message)
    const valid = 'begin' in plan
    const { label, phase } = valid ? plan : { label: labelOf(message), phase: message.phase }
    const entry = ledger?.enter(message, { label, phase }, valid ? plan : undefined)
    const call: Call = { message, label, phase, seq: this.#lanes[message.hook].count, plan, entry, activity: undefined }
    if (entry?.match) {
      const { result, usage, branch } = entry.match.outcome
      if (branch) reporter.branch(branch)
      if (message.hook === 'agent' && valid) {
        reporter.agentReused()
        purse.measure(usage)
      }
      this.#report(call, result)
      return
    }
    this.#open.add(call)
    this.#arrived.push(call)
    if (!valid) this.#report(call, { error: plan })
  }

  /** The script has yielded. Sends the calls that it made on their way, once the journal has no more to say. */
  proceed(): void {
    if (this.#context.ledger?.advance() === false) return
    let children = 0
    for (const call of this.#arrived.splice(0)) {
      const { plan, message } = call
      if (!this.#open.has(call)) continue
      if ('begin' in plan) {
        const { slots } = this.#lanes[message.hook]
        children += this.#countQueued(call, plan, 1)
        slots.add(() => void this.#perform(call, plan, slots))
      } else {
        this.#open.delete(call)
        this.#deliver(call, { error: plan, refused: true }, { readOnly: true })
      }
    }
    this.fill(children)
  }

  /**
   * Begins what slots and the purse allow.
   * @param added the children queued since the last time.
   */
  fill(added = 0): void {
    const { agent, exec, workflow, host, timer } = this.#lanes
    this.#context.purse.review({ queued: this.#queued, waiting: this.queued, running: agent.slots.running }, added)
    for (const { slots } of [agent, exec, workflow, host, timer]) slots.fill()
  }

  /** Forgets the calls that have not begun, and timers, which hold no work. */
  dropQueued(): void {
    for (const { slots } of Object.values(this.#lanes)) slots.clear()
    for (const call of this.#open) {
      if (call.activity && !isTimer(call)) continue
      this.#open.delete(call)
      call.activity?.close({ kind: 'stopped' })
    }
    this.#queued.clear()
  }

  /** Reports every open call as one that the script did not wait for. */
  abandon(): void {
    for (const call of this.#open) {
      const reason = 'the script ended without waiting for it'
      if ('begin' in call.plan && !isTimer(call))
        this.#context.reporter.failure({ kind: 'abandoned', reason, ...identify(call) })
    }
  }

  /** Stops every call now. */
  close(): void {
    this.dropQueued()
    for (const call of this.#open) this.#interrupt(call, { kind: 'stopped' })
  }

  /** Settles when nothing is left of any work that had begun. */
  released(): Promise<unknown> {
    return Promise.all(this.#cleanups)
  }

  #plan(message: CallMessage): Work | Fault {
    const lane = this.#lanes[message.hook]
    try {
      const work = planWork(message, this.#context)
      if (lane.count === lane.cap) return pastCap(message.hook, lane.cap)
      lane.count++
      return work
    } catch (error) {
      return { code: error instanceof WorkflowError ? error.code : 'INVALID_ARGUMENT', message: describeThrown(error) }
    }
  }

  async #perform(call: Call, work: Work, slots: Slots): Promise<void> {
    const { ledger, reporter, purse } = this.#context
    this.#countQueued(call, work, -1)
    const again = (call.entry && !isTimer(call) && ledger?.begin(call.entry, call.seq, work.details)) ?? false
    // A child on another machine may not have been interrupted at all.
    const remote = again && call.message.hook === 'agent' && this.#context.launcher.remoteWorktrees
    if (again && !remote && work.details.prompt !== undefined) {
      reporter.notice(`"${work.label}" was interrupted earlier and may have done part of its work. It runs again.`)
    }
    // Recording, and other people's code that a notice or a start runs, may each end the run.
    if (!this.#open.has(call)) return
    const activity = (call.activity = work.begin(call.seq, again, call.entry?.key))
    const { released } = activity
    this.#cleanups.add(released)
    void released.then(() => this.#cleanups.delete(released))
    if (!this.#open.has(call)) activity.close({ kind: 'stopped' })

    const outcome = await activity.outcome
    if (!this.#open.has(call)) return
    const result = resultOf(outcome)
    if (result) {
      const traces = activity.traces()
      if (call.message.hook === 'agent') purse.measure(traces.usage)
      // The record comes before the event, so that what an observer has seen finish is never run again.
      this.#deliver(call, result, traces)
      if (!this.#open.delete(call)) return
      this.#report(call, result)
      activity.close(outcome)
    } else {
      this.#interrupt(call, outcome)
      // Only its meter stops a child whose call is still open.
      if (outcome.kind === 'outage') this.#owner.outage(outcome.reason, outcome.headline)
      else purse.exhaust()
    }
    // A call that waited long is in the old heap, and from there would keep its child alive until a full collection.
    call.activity = undefined
    slots.release()
    this.#owner.ended()
  }

  #deliver(call: Call, result: CallResult, traces: Traces): void {
    if (call.entry) this.#context.ledger?.settle(call.entry, result, traces)
    else this.#owner.send(call.message.id, result, traces.branch)
  }

  #interrupt(call: Call, outcome: ChildOutcome): void {
    const { entry, activity } = call
    this.#open.delete(call)
    if (entry && activity) this.#context.ledger?.interrupt(entry, activity.traces())
    activity?.close(outcome)
  }

  #report(call: Call, result: CallResult): void {
    if ('failure' in result) this.#context.reporter.failure({ kind: 'child', ...result.failure, ...identify(call) })
    if ('value' in result && 'begin' in call.plan) {
      for (const loss of call.plan.accept?.(result.value) ?? [])
        this.#context.reporter.failure({ kind: 'command', ...loss, ...identify(call) })
    }
    if (!('error' in result)) return
    const { code, message: reason } = result.error
    this.#owner.refused({ kind: 'caught', reason, code, ...identify(call), seq: undefined })
  }

  /** Gives the change in the number of queued children. */
  #countQueued({ message }: Call, { details: { model = '' } }: Work, change: 1 | -1): number {
    if (message.hook !== 'agent') return 0
    this.#queued.set(model, (this.#queued.get(model) ?? 0) + change)
    return change
  }
}

const isTimer = ({ message }: Call) => message.hook === 'timer'

/** Undefined if the work was cut short through no fault of its own. */
function resultOf(outcome: ChildOutcome): CallResult | undefined {
  if (outcome.kind === 'completed') return { value: outcome.value }
  if (outcome.kind === 'failed') return { failure: { code: outcome.code, reason: outcome.reason } }
  if (outcome.kind === 'fault') return { error: { code: outcome.error.code, message: outcome.error.message } }
}

function identify({ message, label, phase, seq }: Call): Pick<WorkflowFailure, 'label' | 'seq' | 'phase' | 'line'> {
  return { label, seq: message.hook === 'agent' ? seq : undefined, phase, line: message.line }
}
