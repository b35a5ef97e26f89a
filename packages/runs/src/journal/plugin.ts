import { type Context, Service } from '@deepseek-ai/cordis'
import Schema from '@deepseek-ai/schemastery'
import {
  environmentOf,
  type JournalOpening,
  type Json,
  type RunControlCommand,
  type RunJournal,
  type TalkRecord,
  type WorkflowJournal,
} from '@rondo/workflow'
import { type Fingerprint, Workspace } from '@rondo/workspace'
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

  /** Gives a function that fingerprints a folder. It gives undefined for one with too many files, and never rejects. */
  scanner(cwd: string | undefined): () => Promise<Fingerprint | undefined> {
    if (cwd !== undefined && this.latest?.cwd !== cwd)
      this.latest = { cwd, workspace: new Workspace(cwd, { environment: environmentOf(this.ctx), ignored: true }) }
    let workspace = cwd === undefined ? undefined : this.latest?.workspace
    return async () => {
      try {
        return await workspace?.fingerprint()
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
    let damage: string | undefined
    const writer: Writer = openJournal(
      this.store,
      { ...opening, holder: opening.holder ?? this.holder, onCommand },
      { fingerprint, review, onTalk, onClose: runId => this.writers.delete(runId), onDamage: text => (damage = text) },
    )
    const { runId } = writer.header
    this.writers.set(runId, writer)
    // The run has its `start` by then.
    queueMicrotask(() => damage && this.runs.emit(runId, { type: 'notice', text: damage }))
    return writer
  }

  /** Undefined unless the run is open here. */
  opened(runId: string): RunJournal | undefined {
    return this.writers.get(runId)
  }

  publish(event: RunEvent): void {
    this.writers.get(event.runId)?.publish(event)
  }
}
