import {
  budgetFields,
  ANYTHING,
  type CallResult,
  type Definition,
  type Fault,
  isPlainObject,
  type JournalRecord,
  type Moment,
  listSome,
  oneLine,
  type RecordedOutcome,
  type RunJournal,
  type RunLibrary,
  settlesWithin,
  totalTokens,
  type Usage,
  type WorkflowError,
  type WorkflowStartRequest,
} from '@rondo/workflow'
import type { CallMessage } from '../protocol.ts'
import type { Attempt, Traces, Work } from './activity.ts'
import { type Match, Replay } from './replay.ts'
import type { Reporter } from './reporter.ts'
import { type CallTouches, Touches } from './touches.ts'

/** Work waits this long at most for the first fingerprint. What begins without one counts as changing the workspace. */
const BASELINE_WAIT_MS = 2000
/** While no call can be writing, fingerprints this far apart show what other people change. */
const LOOK_AGAIN_MS = 2000
const NAMES_TOLD = 50

/** A call, as the journal knows it. */
export interface Entry extends Pick<
  RecordedOutcome,
  'key' | 'seen' | 'hook' | 'label' | 'phase' | 'countsAs' | 'definition'
> {
  askedAt: number
  /** Whether the host runs a command on the agent's work. */
  checked: boolean
  /** Present for an agent that has begun. */
  touches?: CallTouches
  /** The latest fingerprint when the call began. */
  workspace?: string
  /** When it began, as `performance.now()`. */
  begunAt?: number
}

/** An outcome on its way to the script. Its `id` is 0 in a run that is not journaled. */
export type Answer = Pick<RecordedOutcome, 'id' | 'moment' | 'result' | 'branch' | 'changed' | 'countsAs'>

/** What each step of a call reads from the journal and writes to it. */
export class CallJournal {
  /** Settles when work may begin, which is when the workspace has been fingerprinted or that has taken too long. */
  readonly baseline: Promise<unknown>
  hasBaseline = false
  #closed = false
  /** What the script was last told of the clock and the budget. */
  #moment: Moment
  #workspace: string | undefined
  /** When the latest fingerprint was taken. */
  #lookedAt = 0
  /** Whether the script has been given a command's outcome, and whether a call has ended since the latest fingerprint. */
  #hasCommand = false
  #endedSinceLook = false
  #lastId: number
  /** The digests of the calls that began before this resume and have no outcome, one for each call. */
  readonly #interrupted: string[]
  /** The calls that may have changed files since the latest fingerprint. */
  readonly #unsettled = new Set<Entry>()
  readonly #touches: Touches
  readonly #replay: Replay
  readonly #journal: RunJournal
  readonly #reporter: Reporter
  readonly #fail: (error: Fault) => void

  /** @param fail is called when a record cannot be written. Nothing is written after that. */
  constructor(journal: RunJournal, request: WorkflowStartRequest, reporter: Reporter, fail: (error: Fault) => void) {
    const { header, history } = journal
    this.#journal = journal
    this.#reporter = reporter
    this.#fail = fail
    this.#touches = new Touches(journal, request, record => this.append(record))
    this.#moment = header.origin
    this.#lastId = history.lastId
    this.#interrupted = [...history.interrupted]
    const reusable = request.resume?.replay === false ? { own: [], inherited: [] } : history
    this.#replay = new Replay(reusable, header.route ?? '', header.parent?.lastId ?? 0, () => journal.changedFiles())
    this.baseline = settlesWithin(this.#takeBaseline(), BASELINE_WAIT_MS).then(() => (this.hasBaseline = true))
  }

  /**
   * Must see every call, in the order that the script made them. Gives a match if the journal answers this one.
   * @param work absent if the call would be refused today.
   */
  lookUp(
    message: CallMessage,
    names: Pick<Entry, 'label' | 'phase'>,
    work: Work | undefined,
    library: RunLibrary | undefined,
  ): { entry: Entry; match?: Match } {
    const { key, seen } = this.#replay.place(message)
    const { match, countsAs } = this.#replay.match(key, seen, work)
    if (match?.outdated) {
      this.#reporter.notice(
        `"${names.label}" has been edited. A resume keeps the version that it began with; retry failed calls to use the edit.`,
      )
    }
    const named = work && !match ? definitionOf(message) : undefined
    const digest = named && library?.definition(named)?.digest
    const definition = named && digest !== undefined ? { ...named, digest } : undefined
    const checked = isPlainObject(message.options) && message.options.check !== undefined
    return {
      entry: { key, seen, hook: message.hook, ...names, countsAs, definition, checked, askedAt: Date.now() },
      match,
    }
  }

  /** Gives a recorded outcome to a call. A fork records that it has taken one of its parent's. */
  reuse(entry: Entry, { outcome, inherited }: Match): Answer {
    this.#hasCommand ||= entry.hook === 'exec'
    if (!inherited) {
      this.#moment = outcome.moment
      return outcome
    }
    // The parent's clock is kept, since prompts may quote it, unless that would turn this run's back.
    const moment = (this.#moment = {
      at: Math.max(outcome.moment.at, this.#moment.at),
      spent: Math.max(outcome.moment.spent, this.#moment.spent),
      budget: budgetFields(this.#journal.budget).budget,
    })
    // It need not be synced: if it is lost, so is all that follows, and the same match is made again.
    this.append({ type: 'reuse', id: outcome.id, ...describe(entry), seen: entry.seen, moment })
    return { ...outcome, moment }
  }

  /** Records that work begins. Gives whether an earlier attempt at it was interrupted. */
  start(entry: Entry, seq: number, details: Work['details']): boolean {
    entry.workspace = this.#workspace
    entry.begunAt = performance.now()
    this.append({ type: 'start', ...describe(entry), seq, askedAt: entry.askedAt, at: Date.now(), ...details })
    this.#unsettled.add(entry)
    const earlier = this.#interrupted.indexOf(entry.key.digest)
    if (earlier >= 0) this.#interrupted.splice(earlier, 1)
    return earlier >= 0
  }

  /** Gives what an attempt at an agent's call needs, so that its files are recorded and it hears of changed ones. */
  watch(entry: Entry): Pick<Attempt, 'onChild' | 'changedOutside'> {
    const { key, definition } = entry
    const touches = (entry.touches = this.#touches.begin(key))
    if (definition) this.append({ type: 'touch', key, definition })
    if (entry.checked) touches.add(ANYTHING, false)
    const changed = listSome(this.#journal.changedOutside(), NAMES_TOLD, name => oneLine(name, 200))
    return { onChild: childId => this.#touches.follow(childId, touches), changedOutside: changed || undefined }
  }

  record(entry: Entry, result: CallResult, moment: Moment, traces: Traces): Answer {
    const { usage, childId, readOnly, branch, rejected } = traces
    const [id, changed] = [++this.#lastId, !readOnly]
    const { seen, countsAs, definition, touches } = entry
    this.#hasCommand ||= entry.hook === 'exec'
    this.#endedSinceLook = true
    const outcome = {
      id,
      ...describe(entry),
      seen,
      countsAs,
      moment,
      changed,
      ...itemized(usage),
      childId,
      result,
      branch,
      rejected,
    }
    this.append({ type: 'outcome', ...outcome, touched: touches?.end(), definition })
    if (!changed) this.#unsettled.delete(entry)
    return outcome
  }

  /**
   * Finds out whether a call that may have changed the workspace did, and settles when its outcome is on disk.
   * @throws WorkflowError `JOURNAL_FAILED`.
   */
  async sync(entry: Entry, answer: Answer): Promise<void> {
    if (this.#journal.header.loop) return this.#syncLoop(entry)
    // The next command would make it impossible to tell who has changed a file.
    const isDue = this.#hasCommand && this.#unsettled.size === 0 && Date.now() - this.#lookedAt > LOOK_AGAIN_MS
    const after = answer.changed || isDue ? await this.#journal.fingerprint() : undefined
    if (this.#closed) return
    if (after !== undefined && !answer.changed) this.#sawWorkspace(after, {})
    else if (after !== undefined) {
      answer.changed = after !== entry.workspace
      this.#sawWorkspace(after, answer.changed ? { changedBy: answer.id } : { unchangedBy: answer.id })
      this.#unsettled.delete(entry)
    }
    await this.#journal.sync()
  }

  /**
   * A loop makes one call at a time, and each of its hooks ends with a checkpoint. That look at the files serves for the
   * hook and for the worker before it, so a round costs one.
   */
  async #syncLoop({ hook, begunAt }: Entry): Promise<void> {
    const digest = hook === 'host' ? await this.#journal.fingerprint(begunAt) : undefined
    if (this.#closed) return
    if (digest !== undefined) {
      this.#sawWorkspace(digest, { idle: true })
      this.#unsettled.clear()
    }
    await this.#journal.sync()
  }

  /** Must see every answer, in the order that the script gets them. */
  delivered(answer: Answer): void {
    this.#replay.deliver(answer)
    this.#moment = answer.moment
  }

  /** Records that work was stopped before it had an outcome. */
  stop(entry: Entry, { usage, childId, readOnly }: Traces): void {
    const { key } = entry
    if (readOnly) this.#unsettled.delete(entry)
    this.append({ type: 'stopped', key, at: Date.now(), ...itemized(usage), childId })
  }

  /** What was counted for a call that was stopped before this resume. */
  paid(key: string): Usage | undefined {
    return this.#journal.history.paid.get(key)
  }

  #sawWorkspace(digest: string, when: { changedBy?: number; unchangedBy?: number; idle?: true }): void {
    this.append({ type: 'workspace', digest, ...when })
    this.#workspace = digest
    this.#lookedAt = Date.now()
    this.#endedSinceLook = false
  }

  append(record: JournalRecord): void {
    if (this.#closed) return
    try {
      this.#journal.append(record)
    } catch (error) {
      this.close()
      this.#fail(error as WorkflowError)
    }
  }

  /**
   * Records what the calls that were cut short have left in the workspace, so that a resume takes it for the run's own.
   * It also looks once more if a command's outcome may have been overtaken by someone else's edit.
   * @param released settles when nothing is left of those calls.
   */
  async finish(released: Promise<unknown>): Promise<void> {
    if ((this.#unsettled.size === 0 && !(this.#hasCommand && this.#endedSinceLook)) || this.#closed) return
    const look = released.then(async () => {
      const digest = this.#closed ? undefined : await this.#journal.fingerprint()
      if (digest !== undefined) this.#sawWorkspace(digest, { idle: true })
    })
    await settlesWithin(look, BASELINE_WAIT_MS)
  }

  close(): void {
    this.#closed = true
    this.#touches.close()
  }

  async #takeBaseline(): Promise<void> {
    const { workspace } = this.#journal.history
    const digest = await this.#journal.fingerprint()
    if (this.#closed || digest === undefined) return
    // A plugin that resumes a run on the engine itself has passed by the runs service's question.
    if (workspace !== undefined && digest !== workspace && !this.#journal.reviewed) {
      this.#reporter.notice(
        "The workspace has been changed since this run's last record. Recorded results are reused as they are.",
      )
    }
    this.#sawWorkspace(digest, this.hasBaseline ? {} : { idle: true })
  }
}

/** The budget has journaled each request as it ended. */
const itemized = (usage: Usage | undefined) => ({
  usage,
  ...(usage && totalTokens(usage) > 0 && { itemized: true as const }),
})

function definitionOf({ hook, subject, options }: CallMessage): Definition | undefined {
  const { agentType, isPath } = isPlainObject(options) ? options : {}
  if (hook === 'agent' && typeof agentType === 'string') return { kind: 'agent-type', name: agentType }
  if (hook === 'workflow' && typeof subject === 'string')
    return { kind: isPath ? 'script-file' : 'saved-workflow', name: subject }
}

const describe = ({ key, hook, label, phase }: Entry) => ({ key, hook, label, phase })
