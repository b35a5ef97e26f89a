import type { Fault, Moment, WorkflowBranch } from '@rondo/workflow'
import { copyJson, describeThrown, type Json, WorkflowError } from '@rondo/workflow/portable'
import type { CallMessage, GuestMessage, OutcomeMessage, StartMessage } from '../../protocol.ts'
import { takeOverChance } from './determinism.ts'
import { located, type Place, placeOfThrow } from './lines.ts'
import { isOversized, MAX_MESSAGE_MB, type Outbox } from './outbox.ts'

const MAX_REASON_CHARS = 4000
const MAX_ERROR_CHARS = 100_000

/** The run's script, or one call of a saved workflow. Each has its own phase, since several may run at once. */
export interface Scope {
  phase: string | undefined
  saved?: string
  /** What its calls have left, those of the workflows that it called included, in the order that it heard of them. */
  branches: WorkflowBranch[]
  /** The scope that called it. */
  outer?: Scope
}

interface Waiter {
  resolve: (value: Json) => void
  reject: (error: WorkflowError) => void
  place: Place
  scope: Scope
}

/** A fault for the run, and for a hook's fatal error the reason that the host has listed it with. */
type Ending = [fault: Fault, listedAs?: string]

/** What the hooks share: the calls that await an outcome, and which errors are truly fatal. */
export class ScriptState {
  moment: Moment = { at: 0, spent: 0, budget: null }
  readonly outbox: Outbox
  readonly #waiters = new Map<number, Waiter>()
  /** A script can make an error that looks fatal, but cannot get it in here. */
  readonly #fatal = new WeakMap<object, Ending>()
  #calls = 0
  #cause = 0
  #moveChance?: (cause: number, at: number) => void

  constructor(outbox: Outbox) {
    this.outbox = outbox
  }

  /** Calls that await an outcome. */
  get pending(): number {
    return this.#waiters.size
  }

  start({ seed, moment }: StartMessage): void {
    if (seed !== undefined) this.#moveChance = takeOverChance(seed)
    this.#advance(0, moment)
  }

  /**
   * Asks the host. It judges the arguments; here they only have to be able to reach it.
   * @param adjust changes the options first.
   */
  call(
    hook: CallMessage['hook'],
    subject: unknown,
    options: unknown,
    scope: Scope,
    line: number | undefined,
    adjust = (options: unknown) => options,
  ): Promise<Json> {
    const { phase, saved } = scope
    const name = hook === 'merge' ? 'checkMerged' : hook
    return new Promise((resolve, reject) => {
      try {
        options = adjust(options)
      } catch (thrown) {
        throw this.misuse(name, `could not read its options: ${describeThrown(thrown)}`, scope, line)
      }
      const asked = copyJson(subject, 'its first argument', true)
      const given = copyJson(options, 'options', true)
      const lossy = asked.violation ?? given.violation
      if (lossy) throw this.misuse(name, `takes JSON data, but ${lossy}`, scope, line)
      const id = ++this.#calls
      const call = {
        type: 'call',
        id,
        hook,
        subject: asked.copy ?? null,
        options: given.copy ?? null,
        cause: this.#cause,
        phase,
        line: saved ? undefined : line,
      }
      const message = JSON.stringify(call)
      if (isOversized(message)) {
        const problem = `takes ${MAX_MESSAGE_MB} MB at most; pass the path of a file instead`
        throw this.misuse(name, problem, scope, line, 'LIMIT_EXCEEDED')
      }
      this.#waiters.set(id, { resolve, reject, place: { line, saved }, scope })
      this.outbox.addSerialized(message)
    })
  }

  deliver(outcome: OutcomeMessage): void {
    this.#advance(outcome.cause, outcome.moment)
    const waiter = this.#waiters.get(outcome.id)
    this.#waiters.delete(outcome.id)
    if ('error' in outcome) {
      waiter?.reject(this.#raise(outcome.error, waiter.place))
      return
    }
    for (let scope = waiter?.scope; scope && outcome.branch; scope = scope.outer) scope.branches.push(outcome.branch)
    waiter?.resolve(outcome.value)
  }

  /** Makes the fatal error for a misused hook. The host hears of it now, in case the script swallows it. */
  misuse(
    hook: string,
    problem: string,
    { phase, saved }: Scope,
    line: number | undefined,
    code: Fault['code'] = 'INVALID_ARGUMENT',
  ): WorkflowError {
    const message = `${hook}() ${problem}.`
    const reason = this.#report({ kind: 'caught', label: `${hook}()`, reason: message, code, phase }, { line, saved })
    return this.#raise({ code, message }, { line, saved }, reason)
  }

  isFatal(thrown: unknown): boolean {
    return this.#fatal.has(thrown as object)
  }

  /** Tells the host of an ordinary throw that did not end the script. */
  lose(kind: 'throw' | 'unhandled', label: string, thrown: unknown, phase?: string): void {
    this.#report(
      { kind, label, reason: describeThrown(thrown).slice(0, MAX_REASON_CHARS), phase },
      placeOfThrow(thrown),
    )
  }

  /** What to tell the host of a throw that ended the script. */
  endingOf(thrown: unknown): Ending {
    const message = located(describeThrown(thrown).slice(0, MAX_ERROR_CHARS), placeOfThrow(thrown))
    return this.#fatal.get(thrown as object) ?? [{ code: 'SCRIPT_ERROR', message }]
  }

  /** A failure's `line` is one of the run's own script. Any other place goes in its reason, which this gives. */
  #report(failure: Extract<GuestMessage, { type: 'failure' }>['failure'], place: Place): string {
    const where = place.saved ? { reason: located(failure.reason, place) } : { line: place.line }
    this.outbox.add({ type: 'failure', failure: { ...failure, ...where } })
    return where.reason ?? failure.reason
  }

  #advance(cause: number, moment: Moment): void {
    this.#cause = cause
    this.moment = moment
    this.#moveChance?.(cause, moment.at)
  }

  #raise({ code, message }: Fault, place: Place, listedAs = message): WorkflowError {
    const error = new WorkflowError(message, code)
    this.#fatal.set(error, [{ code, message: located(message, place) }, listedAs])
    return error
  }
}
