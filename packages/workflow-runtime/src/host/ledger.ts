import {
  type CallResult,
  count,
  type JournalRecord,
  type Moment,
  type RecordedOutcome,
  type RunJournal,
  type Usage,
  type WorkflowBranch,
  type WorkflowError,
} from '@rondo/workflow'
import type { CallMessage } from '../protocol.ts'
import { type Match, type Placed, Replay, type Valid } from './replay.ts'
import { Turns } from './turns.ts'

/** Work waits this long at most for the first fingerprint. What begins without one counts as changing the workspace. */
const BASELINE_WAIT_MS = 2000

/** A call, as the journal knows it. */
export interface Entry extends Placed {
  message: CallMessage
  label: string
  phase: string | undefined
  askedAt: number
  /** Present if the journal answers the call. */
  match?: Match
  /** The latest fingerprint when the call began. */
  before?: string
}

/** What a call left behind, besides its result. */
export interface Traces {
  usage?: Usage
  childId?: string
  /** True if it is known to have changed no file. */
  readOnly?: boolean
  branch?: WorkflowBranch
}

/** The run, as its ledger sees it. */
export interface LedgerOwner {
  moment(): Moment
  send(callId: number, result: CallResult, moment: Moment, outcomeId: number, branch?: WorkflowBranch): void
  /** Whether the script has had all that was sent. */
  caughtUp(): boolean
  notice(text: string): void
  /** The first fingerprint has been taken, or given up on. */
  ready(): void
  fail(error: WorkflowError): void
}

interface Delivery {
  callId: number
  outcome: RecordedOutcome
  ready: boolean
}

/**
 * Stands between a journaled run's calls and its script. It answers calls from the journal, records the rest, and sees
 * that the script gets outcomes in the order of the file, each only once it is safely there.
 */
export class Ledger {
  #closed = false
  /** What the script was last told of the clock and the budget. */
  #moment: Moment
  #hasBaseline = false
  #workspace: string | undefined
  #lastId: number
  readonly #asked = new Turns<Entry & { match: Match }>()
  readonly #deliveries = new Set<Delivery>()
  readonly #interrupted: Map<string, number>
  readonly #replay: Replay
  readonly #journal: RunJournal
  readonly #owner: LedgerOwner
  readonly #scans: boolean

  /** @param scans whether to take a fingerprint after each call that may have changed a file. */
  constructor(journal: RunJournal, scans: boolean, owner: LedgerOwner) {
    const { header, history } = journal
    this.#journal = journal
    this.#owner = owner
    this.#scans = scans
    this.#moment = header.origin
    this.#lastId = history.lastId
    this.#replay = new Replay(history, header.route ?? '', header.parent?.lastId ?? 0)
    this.#interrupted = new Map(
      [...Map.groupBy(history.interrupted, String)].map(([digest, all]) => [digest, all.length]),
    )
    this.#takeBaseline()
  }

  /** Whether an outcome is on its way to the script. */
  get delivering(): boolean {
    return this.#deliveries.size > 0
  }

  /** Looks a call up. If the entry has a match, the ledger delivers it. */
  enter(message: CallMessage, { label, phase }: Pick<Entry, 'label' | 'phase'>, valid: Valid | undefined): Entry {
    const placed = this.#replay.place(message)
    const match = this.#replay.match(placed, valid)
    const entry = { key: placed.key, seen: placed.seen, message, label, phase, askedAt: Date.now() }
    if (!match) return entry
    const answered = { ...entry, match }
    this.#asked.add(match.order, answered)
    if (match.outdated)
      this.#owner.notice(
        `"${label}" has been edited. A resume keeps the version that it began with; retry failed calls to use the edit.`,
      )
    return answered
  }

  /**
   * The script waits. Gives it the recorded outcomes that are next, in their recorded order, and says whether new work
   * may begin, which is only when it has asked for no more of those.
   */
  advance(): boolean {
    if (this.#asked.empty) return this.#hasBaseline && !this.#closed
    // What the script has yet to hear may make it ask for an outcome that goes before these.
    if (!this.delivering && this.#owner.caughtUp()) for (const entry of this.#asked.takeRun()) this.#reuse(entry)
    return false
  }

  /** Records that work begins. Gives whether it had begun before, in an earlier life that did not see it end. */
  begin(entry: Entry, seq: number, details: { prompt?: string; model?: string }): boolean {
    entry.before = this.#workspace
    this.#append({ type: 'start', ...describe(entry), seq, askedAt: entry.askedAt, at: Date.now(), ...details })
    const left = this.#interrupted.get(entry.key.digest) ?? 0
    if (left > 0) this.#interrupted.set(entry.key.digest, left - 1)
    return left > 0
  }

  settle(entry: Entry, result: CallResult, { usage, childId, readOnly, branch }: Traces): void {
    const id = ++this.#lastId
    const moment = this.#owner.moment()
    const outcome = {
      id,
      ...describe(entry),
      seen: entry.seen,
      moment,
      changed: !readOnly,
      usage,
      childId,
      result,
      branch,
    }
    if (!this.#append({ type: 'outcome', ...outcome })) return
    const delivery = { callId: entry.message.id, outcome, ready: false }
    this.#deliveries.add(delivery)
    this.#secure(delivery, entry.before).catch((error: unknown) => this.#owner.fail(error as WorkflowError))
  }

  interrupt({ key }: Entry, { usage, childId }: Traces): void {
    this.#append({ type: 'stopped', key, at: Date.now(), usage, childId })
  }

  /** What earlier lives counted for a call that they stopped. */
  paid(key: string): Usage | undefined {
    return this.#journal.history.paid.get(key)
  }

  sawWorkspace(digest: string, unchangedBy?: number): void {
    if (digest !== this.#workspace || unchangedBy) this.#append({ type: 'workspace', digest, unchangedBy })
    this.#workspace = digest
  }

  record(record: JournalRecord): void {
    this.#append(record)
  }

  close(): void {
    this.#closed = true
  }

  async #secure(delivery: Delivery, before: string | undefined): Promise<void> {
    const { outcome } = delivery
    const after = outcome.changed && this.#scans ? await this.#journal.fingerprint() : undefined
    if (this.#closed) return
    if (after !== undefined) {
      outcome.changed = after !== before
      this.sawWorkspace(after, outcome.changed ? undefined : outcome.id)
    }
    await this.#journal.sync()
    delivery.ready = true
    this.#deliver()
  }

  #reuse(entry: Entry & { match: Match }): void {
    let { outcome } = entry.match
    if (entry.match.inherited) {
      // The parent's clock is kept, since prompts may quote it, unless that would turn this run's back.
      const { at, spent } = outcome.moment
      const moment = {
        at: Math.max(at, this.#moment.at),
        spent: Math.max(spent, this.#moment.spent),
        budget: this.#journal.budget,
      }
      outcome = { ...outcome, moment }
      // It need not be synced: if it is lost, so is all that follows, and the same match is made again.
      if (!this.#append({ type: 'reuse', id: outcome.id, ...describe(entry), seen: entry.seen, moment })) return
    }
    this.#deliveries.add({ callId: entry.message.id, outcome, ready: true })
    this.#deliver()
  }

  #deliver(): void {
    for (const delivery of this.#deliveries) {
      if (!delivery.ready) return
      const { callId, outcome } = delivery
      this.#deliveries.delete(delivery)
      this.#replay.deliver(outcome)
      this.#moment = outcome.moment
      this.#owner.send(callId, outcome.result, outcome.moment, outcome.id, outcome.branch)
    }
  }

  #append(record: JournalRecord): boolean {
    if (this.#closed) return false
    try {
      this.#journal.append(record)
      return true
    } catch (error) {
      this.close()
      this.#owner.fail(error as WorkflowError)
      return false
    }
  }

  #takeBaseline(): void {
    const { workspace, interrupted } = this.#journal.history
    const proceed = () => {
      clearTimeout(timer)
      this.#hasBaseline = true
      if (!this.#closed) this.#owner.ready()
    }
    const timer = setTimeout(proceed, BASELINE_WAIT_MS).unref()
    void this.#journal.fingerprint().then(digest => {
      if (this.#closed) return
      if (digest !== undefined && workspace !== undefined && digest !== workspace) {
        const cause = interrupted.length > 0 ? `, perhaps by the ${count(interrupted.length, 'interrupted call')}` : ''
        this.#owner.notice(
          `The workspace has been changed since this run's last record${cause}. Recorded results are reused as they are.`,
        )
      }
      if (digest !== undefined) this.sawWorkspace(digest)
      proceed()
    })
  }
}

const describe = ({ key, message, label, phase }: Entry) => ({ key, hook: message.hook, label, phase })
