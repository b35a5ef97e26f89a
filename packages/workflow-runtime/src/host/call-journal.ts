import {
  budgetFields,
  type CallResult,
  count,
  type Fault,
  type JournalRecord,
  type Moment,
  type RecordedOutcome,
  type RunJournal,
  settlesWithin,
  totalTokens,
  type Usage,
  type WorkflowError,
  type WorkflowStartRequest,
} from '@rondo/workflow'
import type { CallMessage } from '../protocol.ts'
import type { Traces, Work } from './activity.ts'
import { type Match, Replay } from './replay.ts'
import type { Reporter } from './reporter.ts'

/** Work waits this long at most for the first fingerprint. What begins without one counts as changing the workspace. */
const BASELINE_WAIT_MS = 2000

/** A call, as the journal knows it. */
export interface Entry extends Pick<RecordedOutcome, 'key' | 'seen' | 'hook' | 'label' | 'phase'> {
  askedAt: number
  /** The latest fingerprint when the call began. */
  workspace?: string
}

/** An outcome on its way to the script. Its `id` is 0 in a run that is not journaled. */
export type Answer = Pick<RecordedOutcome, 'id' | 'moment' | 'result' | 'branch' | 'changed'>

/** What each step of a call reads from the journal and writes to it. */
export class CallJournal {
  /** Settles when work may begin, which is when the workspace has been fingerprinted or that has taken too long. */
  readonly baseline: Promise<unknown>
  hasBaseline = false
  #closed = false
  /** What the script was last told of the clock and the budget. */
  #moment: Moment
  #workspace: string | undefined
  #lastId: number
  /** The digests of the calls that began before this resume and have no outcome, one for each call. */
  readonly #interrupted: string[]
  /** A holder that has hooks takes the fingerprints after calls itself. */
  readonly #fingerprints: boolean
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
    this.#fingerprints = !request.hooks
    this.#moment = header.origin
    this.#lastId = history.lastId
    this.#interrupted = [...history.interrupted]
    const reusable = request.resume?.replay === false ? { own: [], inherited: [] } : history
    this.#replay = new Replay(reusable, header.route ?? '', header.parent?.lastId ?? 0)
    this.baseline = settlesWithin(this.#takeBaseline(), BASELINE_WAIT_MS).then(() => (this.hasBaseline = true))
  }

  /**
   * Must see every call, in the order that the script made them. Gives a match if the journal answers this one.
   * @param work absent if the call would be refused today.
   */
  lookUp(message: CallMessage, names: Pick<Entry, 'label' | 'phase'>, work?: Work): { entry: Entry; match?: Match } {
    const { key, seen } = this.#replay.place(message)
    const match = this.#replay.match(key, seen, work)
    if (match?.outdated) {
      this.#reporter.notice(
        `"${names.label}" has been edited. A resume keeps the version that it began with; retry failed calls to use the edit.`,
      )
    }
    return { entry: { key, seen, hook: message.hook, ...names, askedAt: Date.now() }, match }
  }

  /** Gives a recorded outcome to a call. A fork records that it has taken one of its parent's. */
  reuse(entry: Entry, { outcome, inherited }: Match): Answer {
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
    this.append({ type: 'start', ...describe(entry), seq, askedAt: entry.askedAt, at: Date.now(), ...details })
    const earlier = this.#interrupted.indexOf(entry.key.digest)
    if (earlier >= 0) this.#interrupted.splice(earlier, 1)
    return earlier >= 0
  }

  record(entry: Entry, result: CallResult, moment: Moment, traces: Traces): Answer {
    const { usage, childId, readOnly, branch, rejected } = traces
    const [id, changed] = [++this.#lastId, !readOnly]
    const outcome = {
      id,
      ...describe(entry),
      seen: entry.seen,
      moment,
      changed,
      ...itemized(usage),
      childId,
      result,
      branch,
      rejected,
    }
    this.append({ type: 'outcome', ...outcome })
    return outcome
  }

  /**
   * Finds out whether a call that may have changed the workspace did, and settles when its outcome is on disk.
   * @throws WorkflowError `JOURNAL_FAILED`.
   */
  async sync(entry: Entry, answer: Answer): Promise<void> {
    const after = answer.changed && this.#fingerprints ? await this.#journal.fingerprint() : undefined
    if (this.#closed) return
    if (after !== undefined) {
      answer.changed = after !== entry.workspace
      this.sawWorkspace(after, answer.changed ? undefined : answer.id)
    }
    await this.#journal.sync()
  }

  /** Must see every answer, in the order that the script gets them. */
  delivered(answer: Answer): void {
    this.#replay.deliver(answer)
    this.#moment = answer.moment
  }

  /** Records that work was stopped before it had an outcome. */
  stop({ key }: Entry, { usage, childId }: Traces): void {
    this.append({ type: 'stopped', key, at: Date.now(), ...itemized(usage), childId })
  }

  /** What was counted for a call that was stopped before this resume. */
  paid(key: string): Usage | undefined {
    return this.#journal.history.paid.get(key)
  }

  sawWorkspace(digest: string, unchangedBy?: number): void {
    if (digest !== this.#workspace || unchangedBy) this.append({ type: 'workspace', digest, unchangedBy })
    this.#workspace = digest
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

  /** Records the workspace as a resume will look at it, since a holder's own digests may leave some files out. */
  async recordWorkspace(): Promise<void> {
    const look = this.#journal.fingerprint().then(digest => digest !== undefined && this.sawWorkspace(digest))
    await settlesWithin(look, BASELINE_WAIT_MS)
  }

  close(): void {
    this.#closed = true
  }

  async #takeBaseline(): Promise<void> {
    const { workspace, interrupted } = this.#journal.history
    const digest = await this.#journal.fingerprint()
    if (this.#closed || digest === undefined) return
    if (workspace !== undefined && digest !== workspace) {
      const cause = interrupted.length > 0 ? `, perhaps by the ${count(interrupted.length, 'interrupted call')}` : ''
      this.#reporter.notice(
        `The workspace has been changed since this run's last record${cause}. Recorded results are reused as they are.`,
      )
    }
    this.sawWorkspace(digest)
  }
}

/** The budget has journaled each request as it ended. */
const itemized = (usage: Usage | undefined) => ({
  usage,
  ...(usage && totalTokens(usage) > 0 && { itemized: true as const }),
})

const describe = ({ key, hook, label, phase }: Entry) => ({ key, hook, label, phase })
