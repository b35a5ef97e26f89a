import { type Context, Service } from '@deepseek-ai/cordis'
import Schema from '@deepseek-ai/schemastery'
import {
  environmentOf,
  type JournalOpening,
  type Json,
  type RunChanges,
  type RunControlCommand,
  type RunJournal,
  type TalkRecord,
  type WorkflowJournal,
} from '@rondo/workflow'
import { type Checkpoints, type Fingerprint, Workspace } from '@rondo/workspace'
import { AttemptCheckpoints } from '../checkpoints.ts'
import type { RunEvent } from '../events.ts'
import { type Runs, runsOf } from '../service.ts'
import { openJournal, type Review } from './opening.ts'
import { RunStore } from './store.ts'
import type { Writer } from './writer.ts'

export * from './store.ts'

export interface Config {
  root?: string
  holder?: Json
}

/** `ctx.workflowJournal`: every run of an engine beside it is recorded, and can be resumed. */
export default class Journal extends Service implements WorkflowJournal {
  static Config: Schema<Config> = Schema.object({
    root: Schema.string().description('Where runs are kept. By default `runs` in `RONDO_HOME`, where `rondo` looks.'),
    holder: Schema.any().description('Recorded for a run whose holder gives none. `rondo` puts its options here.'),
  })

  readonly store: RunStore
  private readonly runs: Runs
  private readonly holder?: Json
  private readonly writers = new Map<string, Writer>()
  private readonly attempts = new Map<string, AttemptCheckpoints>()
  /** The latest run's, since the next is usually in the same folder and a first fingerprint reads every file. */
  private latest?: { cwd: string; workspace: Workspace }
  /** By run, while its kind is resuming it. */
  private readonly reviews = new Map<string | undefined, Review>()

  constructor(ctx: Context, config: Config = {}) {
    super(ctx, 'workflowJournal')
    this.store = new RunStore(environmentOf(ctx), config.root)
    this.runs = runsOf(ctx)
    this.holder = config.holder
  }

  private workspace(cwd: string): Workspace {
    if (this.latest?.cwd !== cwd)
      this.latest = { cwd, workspace: new Workspace(cwd, { environment: environmentOf(this.ctx), ignored: true }) }
    return this.latest.workspace
  }

  /** Gives a function that fingerprints a folder. It gives undefined for one with too many files, and never rejects. */
  scanner(cwd: string | undefined): (since?: number) => Promise<Fingerprint | undefined> {
    let workspace = cwd === undefined ? undefined : this.workspace(cwd)
    return async since => {
      try {
        return await workspace?.fingerprint(since)
      } catch {
        // It has too many files, and would have each time.
        return (workspace = undefined)
      }
    }
  }

  /** Calls `resume`, and applies the review to the journal that this opens, whatever the kind of the run. */
  withReview<T>(runId: string, review: Review | undefined, resume: () => T): T {
    if (review) this.reviews.set(runId, review)
    try {
      return resume()
    } finally {
      this.reviews.delete(runId)
    }
  }

  open(opening: JournalOpening): RunJournal {
    const [fingerprint, review] = [this.scanner(opening.run.cwd), this.reviews.get(opening.resume?.runId)]
    const onCommand = (command: RunControlCommand) => {
      this.runs.emit(writer.header.runId, { type: 'command', command })
      opening.onCommand(command)
    }
    const onTalk = (record: TalkRecord) => this.runs.emit(writer.header.runId, record)
    const onClose = (runId: string) => {
      this.writers.delete(runId)
      this.attempts.get(runId)?.stop()
      this.attempts.delete(runId)
    }
    let damage: string | undefined
    const writer: Writer = openJournal(
      this.store,
      { ...opening, holder: opening.holder ?? this.holder, onCommand },
      { fingerprint, review, onTalk, onClose, onDamage: text => (damage = text) },
    )
    const { runId } = writer.header
    this.writers.set(runId, writer)
    const { cwd, sessionId } = opening.run
    if (cwd !== undefined) {
      const notice = (text: string) => this.runs.emit(runId, { type: 'notice', text })
      const setup = { journal: writer, cwd, sessionId, resumed: opening.resume?.runId, notice }
      this.attempts.set(runId, new AttemptCheckpoints(this.ctx, { ...setup, workspace: this.workspace(cwd) }))
    }
    // The run has its `start` by then.
    queueMicrotask(() => damage && this.runs.emit(runId, { type: 'notice', text: damage }))
    return writer
  }

  /** Undefined unless the run is open here. */
  opened(runId: string): RunJournal | undefined {
    return this.writers.get(runId)
  }

  /** Undefined unless the run is open here, and has a folder. */
  checkpoints(runId: string): Checkpoints | undefined {
    return this.attempts.get(runId)?.checkpoints
  }

  async endWrites(runId: string): Promise<RunChanges | undefined> {
    return this.attempts.get(runId)?.end()
  }

  publish(event: RunEvent): void {
    this.writers.get(event.runId)?.publish(event)
  }
}
