import { type Context, Service } from '@deepseek-ai/cordis'
import Schema from '@deepseek-ai/schemastery'
import type { JournalOpening, Json, RecalledRun, RunJournal, WorkflowJournal } from '@rondo/workflow'
import { Workspace } from '@rondo/workspace'
import { openJournal } from './opening.ts'
import { RunStore } from './store.ts'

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
  private readonly holder?: Json
  /** The latest run's, since the next is usually in the same folder and a first fingerprint reads every file. */
  private latest?: { cwd: string; workspace: Workspace }

  constructor(ctx: Context, config: Config = {}) {
    super(ctx, 'workflowJournal')
    this.store = new RunStore(config.root)
    this.holder = config.holder
  }

  open(opening: JournalOpening): RunJournal {
    const { cwd } = opening.run
    if (cwd !== undefined && this.latest?.cwd !== cwd)
      this.latest = { cwd, workspace: new Workspace(cwd, { ignored: true }) }
    let workspace = cwd === undefined ? undefined : this.latest?.workspace
    return openJournal(this.store, { ...opening, holder: opening.holder ?? this.holder }, async () => {
      try {
        return (await workspace?.fingerprint())?.digest
      } catch {
        // It has too many files, and would have at each attempt.
        return (workspace = undefined)
      }
    })
  }

  recall(sessionId: string, runId: string): RecalledRun | undefined {
    const own = this.store.list().filter(run => run.sessionId === sessionId && run.kind === 'workflow')
    const found = runId === 'latest' ? own[0] : own.find(run => run.runId === runId)
    if (!found) return
    const { header, summary, calls, retriable } = this.store.readLatest(found.runId, { secrets: true })
    const finished = calls.filter(({ state }) => state === 'done').map(({ label }) => label)
    return { header, budget: summary.budget, finished, retriable }
  }
}
