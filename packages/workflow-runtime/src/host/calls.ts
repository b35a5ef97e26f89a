// The path of every call, from top to bottom: validate, look in the journal, wait for the script to yield, take a slot
// and check the budget, run, record, sync, deliver. What each hook does is in work.ts.
import type { ChildOutcome } from '@rondo/children'
import {
  type CallResult,
  describeOutage,
  describeThrown,
  type Fault,
  oneLine,
  WorkflowError,
  type WorkflowFailure,
} from '@rondo/workflow'
import type { CallMessage, OutcomeMessage } from '../protocol.ts'
import type { Activity, Traces, Work } from './activity.ts'
import { labelOf, nameOfHook } from './call-arguments.ts'
import type { Answer, Entry } from './call-journal.ts'
import { concurrencyOf } from './config.ts'
import type { Guest } from './guest.ts'
import { paced } from './pace.ts'
import type { Match } from './replay.ts'
import { planWork, type RunContext } from './work.ts'

/** For `workflow()`, `ask()` and `setTimeout()`, which cost nothing but would let a loop go on for ever. */
const MAX_FREE_CALLS = 10_000

/** A call begins in one of the first three states, and only ever moves down this list. */
type CallState =
  /** The journal has its outcome. It waits for its place in the recorded order. */
  | { step: 'replaying'; match: Match }
  /** These two wait for the script to yield, so that a fan-out's size is known before any of it is paid for. */
  | { step: 'refused'; error: Fault }
  | { step: 'accepted'; work: Work }
  /** It waits for a slot and, if it is an agent, for the budget. */
  | { step: 'queued'; work: Work }
  | { step: 'running'; work: Work; activity: Activity; startedAt: number }
  /** The script gets the answer once it is synced to disk, after all that were recorded before it. */
  | { step: 'recorded'; answer: Answer; synced: boolean }
  /** It was delivered or stopped. */
  | { step: 'closed' }

type CallsByStep = { [S in CallState as Exclude<S['step'], 'closed'>]: Map<Call, S> }

interface Call {
  readonly message: CallMessage
  readonly label: string
  readonly phase: string | undefined
  readonly lane: Lane
  /** Its place among the calls of its lane, from 1. */
  readonly seq: number
  /** Absent if the run is not journaled. */
  readonly entry: Entry | undefined
  /** Only `#move` writes this. */
  state?: CallState
}

/** Calls that share a cap and a number of slots. They start in the order in which they were made. */
interface Lane {
  readonly cap: number
  readonly slots: number
  accepted: number
  running: number
  /** Read from `next` on, because `Array.shift` copies the whole of a long array. */
  readonly queue: (Call | undefined)[]
  next: number
  /** Starts what can be started. */
  readonly fill: () => void
}

/** What calls can do to their run. Each may close every call before it returns. */
export interface RunControl {
  end(error: Fault): void
  /** Ends the run once the calls that are running have ended. */
  halt(error: Fault): void
  /** Lists an error that the script may go on from, and ends the run at one too many. */
  countError(failure: WorkflowFailure): void
}

export class Calls {
  /** The calls that are not closed, each in the order in which it reached its step. */
  readonly #at: CallsByStep = {
    replaying: new Map(),
    refused: new Map(),
    accepted: new Map(),
    queued: new Map(),
    running: new Map(),
    recorded: new Map(),
  }
  readonly #lanes: Record<CallMessage['hook'], Lane>
  readonly #cleanups = new Set<Promise<unknown>>()
  readonly #context: RunContext
  readonly #guest: Guest
  readonly #run: RunControl
  /** Present once the run is halting. */
  #drained?: () => void

  constructor(context: RunContext, guest: Guest, run: RunControl) {
    this.#context = context
    this.#guest = guest
    this.#run = run
    const createLane = (cap: number, slots: number): Lane => {
      const fill = paced(() => this.#startNext(lane))
      const lane: Lane = { cap, slots, accepted: 0, running: 0, queue: [], next: 0, fill }
      return lane
    }
    const { config, journal } = context
    const slots = concurrencyOf(config)
    const commands = createLane(config.maxTotalCommands, slots)
    this.#lanes = {
      agent: createLane(config.maxTotalAgents, slots),
      exec: commands,
      merge: commands,
      workflow: createLane(MAX_FREE_CALLS, Infinity),
      host: createLane(Infinity, slots),
      timer: createLane(MAX_FREE_CALLS, Infinity),
      ask: createLane(MAX_FREE_CALLS, Infinity),
    }
    journal?.baseline.then(() => guest.state === 'idle' && this.proceed()).catch(this.#fail)
  }

  /** How many calls have yet to be delivered. */
  get pending(): number {
    return Object.values(this.#at).reduce((sum, calls) => sum + calls.size, 0)
  }

  /** The commands and holder's hooks that are running, oldest first. */
  get commands(): { label: string; startedAt: number }[] {
    return [...this.#at.running]
      .filter(([{ lane }]) => lane === this.#lanes.exec || lane === this.#lanes.host)
      .map(([, { work, startedAt }]) => ({ label: oneLine(work.details?.prompt ?? work.label, 200), startedAt }))
  }

  /** Validates a call of the script's, and looks for it in the journal. */
  accept(message: CallMessage): void {
    const { journal, reporter, budget, library } = this.#context
    const lane = this.#lanes[message.hook]
    const state = this.#validate(message, lane)
    const work = state.step === 'accepted' ? state.work : undefined
    const { label, phase } = work ?? { label: labelOf(message), phase: message.phase }
    const { entry, match } = journal?.lookUp(message, { label, phase }, work, library) ?? {}
    const call: Call = { message, label, phase, lane, seq: lane.accepted, entry }
    this.#move(call, match ? { step: 'replaying', match } : state)
    if (match) {
      const { result, usage, branch } = match.outcome
      if (branch) reporter.branch(branch)
      if (work && message.hook === 'agent') {
        reporter.agentReused()
        budget.sample(usage)
      }
      this.#listFailures(call, result, work)
    } else if (state.step === 'refused') this.#listFailures(call, { error: state.error })
  }

  #validate(message: CallMessage, lane: Lane): CallState {
    try {
      const work = planWork(message, this.#context)
      if (lane.accepted === lane.cap) return { step: 'refused', error: pastCap(message.hook, lane.cap) }
      lane.accepted++
      return { step: 'accepted', work }
    } catch (error) {
      const code = error instanceof WorkflowError ? error.code : 'INVALID_ARGUMENT'
      return { step: 'refused', error: { code, message: describeThrown(error) } }
    }
  }

  /** The script has yielded. New work is queued only when it has had all that the journal has for it. */
  proceed(): void {
    if (this.#scriptIsBehind) this.#deliver()
    else if (this.#at.replaying.size > 0) this.#replay()
    else if (this.#context.journal?.hasBaseline !== false) {
      for (const [call, { error }] of this.#at.refused) {
        const answer = this.#record(call, { error, refused: true }, { readOnly: true })
        if (answer) void this.#sync(call, answer)
      }
      for (const [call, { work }] of this.#at.accepted) this.#move(call, { step: 'queued', work })
      this.#fill()
    }
  }

  /**
   * Gives the script the next recorded outcomes. It stops at a gap in their order, and waits until the script has had
   * all that was sent, because that may make it ask for an outcome which goes before the rest.
   */
  #replay(): void {
    if (this.#at.recorded.size > 0 || this.#guest.hasUnsent) return
    const waiting = [...this.#at.replaying].sort(([, a], [, b]) => a.match.order - b.match.order)
    let next: number | undefined
    for (const [call, { match }] of waiting) {
      if (match.order !== (next ?? match.order)) break
      next = match.order + 1
      const answer = call.entry && this.#context.journal?.reuse(call.entry, match)
      if (answer) this.#move(call, { step: 'recorded', answer, synced: true })
    }
    this.#deliver()
  }

  /** Starts what the slots and the budget allow. */
  #fill(): void {
    void this.#context.budget.forecast(this.#lanes.agent.running)?.then(() => this.#fill())
    for (const lane of Object.values(this.#lanes)) lane.fill()
  }

  #startNext(lane: Lane): boolean {
    const call = lane.queue[lane.next]
    if (call?.state?.step !== 'queued' || lane.running === lane.slots || this.#scriptIsBehind) return false
    const { work } = call.state
    if (call.message.hook === 'agent' && !this.#context.budget.admits(lane.running)) return false
    lane.queue[lane.next++] = undefined
    void this.#perform(call, work)
    return true
  }

  async #perform(call: Call, work: Work): Promise<void> {
    const activity = this.#begin(call, work)
    if (!activity) return
    const outcome = await activity.outcome
    if (call.state?.step !== 'running') return
    const result = resultOf(outcome)
    if (result) {
      const traces = activity.traces()
      if (call.message.hook === 'agent') this.#context.budget.sample(traces.usage)
      // The record comes before the event, so that what an observer has seen finish is never run again.
      const answer = this.#record(call, result, traces)
      if (!answer) return
      this.#listFailures(call, result, work)
      activity.close(outcome)
      void this.#sync(call, answer)
    } else {
      // The call has no outcome, so a resume makes it again. If the budget stopped it, the run is halting already.
      this.#stop(call, outcome)
      if (outcome.kind !== 'outage')
        this.#run.halt({ code: 'CANCELLED', message: `"${call.label}" was cancelled where it ran.` })
      else this.#run.halt({ code: 'PROVIDER_UNAVAILABLE', message: describeOutage(outcome.reason, outcome.headline) })
    }
    if (!this.#drained) this.#fill()
    else if (!this.pending) this.#drained()
  }

  /** Gives nothing if the run ends meanwhile: recording can fail, and a notice or a start runs other people's code. */
  #begin(call: Call, work: Work): Activity | undefined {
    const { entry, seq, message } = call
    const { journal, reporter } = this.#context
    const interrupted = (entry && message.hook !== 'timer' && journal?.start(entry, seq, work.details)) === true
    if (interrupted && work.repeats) {
      reporter.notice(`"${work.label}" was interrupted earlier and may have done part of its work. It runs again.`)
    }
    if (call.state?.step !== 'queued') return
    const watch = entry && message.hook === 'agent' ? journal?.watch(entry) : undefined
    const activity = work.begin({ seq, key: entry?.key, seen: entry?.seen, interrupted, ...watch })
    const { released } = activity
    this.#cleanups.add(released)
    void released.then(() => this.#cleanups.delete(released))
    if (this.#move(call, { step: 'running', work, activity, startedAt: Date.now() })) return activity
    activity.close({ kind: 'stopped' })
  }

  /** Gives nothing if the record could not be written, which has ended the run. */
  #record(call: Call, result: CallResult, traces: Traces): Answer | undefined {
    const { journal, budget } = this.#context
    const moment = budget.moment()
    const recorded = call.entry && journal?.record(call.entry, result, moment, traces)
    const answer = recorded ?? { id: 0, result, moment, branch: traces.branch, changed: false }
    return this.#move(call, { step: 'recorded', answer, synced: false }) ? answer : undefined
  }

  async #sync(call: Call, answer: Answer): Promise<void> {
    try {
      if (call.entry) await this.#context.journal?.sync(call.entry, answer)
      if (this.#move(call, { step: 'recorded', answer, synced: true })) this.#deliver()
    } catch (error) {
      this.#fail(error)
    }
  }

  /** Sends answers in their order, as far as the guest has room. A replayed value is read from disk only here. */
  #deliver(): void {
    for (const [call, { answer, synced }] of this.#at.recorded) {
      if (!synced || this.#guest.full) break
      const json = JSON.stringify(outcomeMessage(call.message.id, answer))
      this.#move(call, { step: 'closed' })
      this.#context.journal?.delivered(answer)
      this.#context.prompts.noteData(json)
      this.#guest.send(json)
    }
    if (this.#drained && !this.pending) this.#drained()
  }

  /** Whether an answer waits only for room in the guest. No work starts then, so that results do not pile up. */
  get #scriptIsBehind(): boolean {
    return this.#at.recorded.values().next().value?.synced === true
  }

  /** The one writer of a call's state, and of all that is counted by it. Gives false if the call is closed already. */
  #move(call: Call, state: CallState): boolean {
    const { state: before, lane } = call
    if (before?.step === 'closed') return false
    call.state = state
    if (before && before.step !== state.step) this.#at[before.step].delete(call)
    if (state.step !== 'closed') (this.#at[state.step] as Map<Call, CallState>).set(call, state)
    if (state.step === 'queued') lane.queue.push(call)
    if (state.step === 'running') lane.running++
    if (before?.step === 'running') lane.running--
    if (lane === this.#lanes.agent) {
      if (state.step === 'queued') this.#context.budget.countQueued(state.work.details?.model, 1)
      if (before?.step === 'queued') this.#context.budget.countQueued(before.work.details?.model, -1)
    }
    return true
  }

  /** Drops the calls that have not begun, timers and questions. Calls `drained` when the rest have ended and are on disk. */
  drain(drained: () => void): void {
    this.#drained = drained
    for (const call of this.#callsAt('replaying', 'refused', 'accepted', 'queued')) this.#move(call, { step: 'closed' })
    for (const call of this.#callsAt('running'))
      if (call.message.hook === 'timer' || call.message.hook === 'ask') this.#stop(call, { kind: 'stopped' })
    this.#deliver()
  }

  /** Lists the calls that the script has ended without waiting for. */
  listAbandoned(): void {
    const reason = 'the script ended without waiting for it'
    for (const call of this.#callsAt('running', 'queued', 'accepted')) {
      if (call.message.hook !== 'timer')
        this.#context.reporter.failure({ kind: 'abandoned', reason, ...identify(call) })
    }
  }

  /** Stops every call now. Children get `reason` on their abort signal. */
  close(reason: string): void {
    const calls = this.#callsAt('replaying', 'refused', 'accepted', 'queued', 'running', 'recorded')
    for (const call of calls) this.#stop(call, { kind: 'stopped', reason })
  }

  /** Settles when nothing is left of any work that had begun. */
  released(): Promise<unknown> {
    return Promise.all(this.#cleanups)
  }

  #stop(call: Call, outcome: ChildOutcome): void {
    const { state, entry, message } = call
    this.#move(call, { step: 'closed' })
    if (state?.step !== 'running') return
    if (entry && message.hook !== 'timer') this.#context.journal?.stop(entry, state.activity.traces())
    state.activity.close(outcome)
  }

  #callsAt(...steps: (keyof CallsByStep)[]): Call[] {
    return steps.flatMap(step => [...this.#at[step].keys()])
  }

  #listFailures(call: Call, result: CallResult, work?: Work): void {
    const { reporter } = this.#context
    if ('failure' in result) reporter.failure({ kind: 'child', ...result.failure, ...identify(call) })
    else if ('error' in result) {
      const { code, message: reason } = result.error
      this.#run.countError({ kind: 'caught', reason, code, ...identify(call), seq: undefined })
    } else {
      for (const loss of work?.losses?.(result.value) ?? [])
        reporter.failure({ kind: 'command', ...loss, ...identify(call) })
    }
  }

  readonly #fail = (error: unknown): void => this.#run.end({ code: 'JOURNAL_FAILED', message: describeThrown(error) })
}

/** Undefined if the work was cut short through no fault of its own. */
function resultOf(outcome: ChildOutcome): CallResult | undefined {
  if (outcome.kind === 'completed') return { value: outcome.value }
  if (outcome.kind === 'failed') return { failure: { code: outcome.code, reason: outcome.reason } }
  if (outcome.kind === 'fault') return { error: { code: outcome.error.code, message: outcome.error.message } }
}

function outcomeMessage(id: number, { id: cause, moment, result, branch }: Answer): OutcomeMessage {
  if ('error' in result) return { type: 'outcome', id, cause, moment, error: result.error }
  return { type: 'outcome', id, cause, moment, value: 'value' in result ? result.value : null, branch }
}

function identify({ message, label, phase, seq }: Call): Pick<WorkflowFailure, 'label' | 'seq' | 'phase' | 'line'> {
  return { label, seq: message.hook === 'agent' ? seq : undefined, phase, line: message.line }
}

function pastCap(hook: CallMessage['hook'], cap: number): Fault {
  if (hook === 'workflow' || hook === 'timer' || hook === 'ask') {
    return { code: 'LIMIT_EXCEEDED', message: `A run may call ${nameOfHook(hook)} at most ${cap} times.` }
  }
  const key = hook === 'agent' ? 'maxTotalAgents' : 'maxTotalCommands'
  const message = `This run may call ${nameOfHook(hook)} at most ${cap} times. Do less in one run, or raise ${key}.`
  return { code: hook === 'agent' ? 'AGENT_CAP' : 'EXEC_CAP', message }
}
