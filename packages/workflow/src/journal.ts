import type { BudgetLimit } from './budget.ts'
import type { RunChanges } from './changes.ts'
import type { Json } from './json.ts'
import type { RunProgress } from './progress.ts'
import type {
  JournalHeader,
  JournalRecord,
  OutsideRecord,
  TouchRecord,
  RecordedOutcome,
  RunControlCommand,
  SavedAgent,
} from './records.ts'
import type { SandboxNote } from './sandbox.ts'
import type { Answer, Talk } from './talk.ts'
import type { Usage } from './usage.ts'
import type { KeptFiles, WorkflowBranch } from './worktrees.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    workflowJournal: WorkflowJournal
  }
}

/** `ctx.workflowJournal`, an optional service. An engine that finds it records every run, and can resume one. */
export interface WorkflowJournal {
  /**
   * Takes the lock of a new run, or of the one to resume. A resume whose script or args differ from the recorded ones,
   * or that retries failed calls, becomes a fork: a new run that inherits the outcomes. A damaged journal is resumed
   * from what precedes the damage.
   * @throws WorkflowError `RUN_NOT_FOUND`, `RUN_LOCKED` or `JOURNAL_FAILED`.
   */
  open(opening: JournalOpening): RunJournal
  /** Keeps one of the runs service's events for other processes to follow. It is ignored unless its run is open here. */
  publish(event: { type: string; runId: string; at: number }): void
  /** Takes an open run's last checkpoint, if it has written, and says what the run has changed. Never rejects. */
  endWrites(runId: string): Promise<RunChanges | undefined>
}

export interface JournalOpening {
  run: Omit<JournalHeader, 'type' | 'format' | 'runId' | 'createdAt' | 'origin' | 'seed' | 'parent'>
  /** Undefined keeps the budget of the run being resumed. */
  budget: BudgetLimit | null | undefined
  deadline?: number
  resume?: ResumeRequest
  holder?: Json
  /** Gets each stop from the run's inbox, once it is recorded. */
  onCommand: (command: RunControlCommand) => void
  /** Gets each answer to an open question from the inbox, once it is recorded. */
  onAnswer?: (answer: Answer) => void
  /** Lets other processes watch the run's children. */
  progress: () => RunProgress
}

export interface ResumeRequest {
  runId: string
  /** Makes the calls that failed again, and those that depend on them. */
  retryFailed?: boolean
  /**
   * False goes on in the same journal whatever the script and args now are, and answers no call from it. It is for a
   * holder that works out from the records where its script is to begin.
   */
  replay?: boolean
}

/** What a journal's records come to. A large `result.value` is read from disk each time it is accessed. */
export interface RunHistory {
  /** The outcomes that the script has been given, or was about to be, in that order. */
  own: RecordedOutcome[]
  /** The outcomes of the parent that no call has taken, in their order. */
  inherited: (RecordedOutcome & { retry?: true })[]
  /** The digests of the calls that began and have no outcome. */
  interrupted: string[]
  /** The agents whose calls have no outcome, which a resume goes on with. */
  agents: SavedAgent[]
  /** What the calls that have no outcome had touched. */
  touches: TouchRecord[]
  outside?: OutsideRecord
  /** What had been spent on the calls that have no outcome, by their `keyText`. */
  paid: Map<string, Usage>
  /** What the isolated children of such calls had changed, and the branches that failed when merged. */
  branches: WorkflowBranch[]
  kept: KeptFiles[]
  /** What the sandbox has denied or seen, in this run's ancestors too. */
  sandbox: SandboxNote[]
  /** All that has been spent, by this run's ancestors too. */
  usage: Usage
  /** The latest fingerprint. */
  workspace?: string
  /** The highest id that an outcome has had. */
  lastId: number
}

/** The one writer of a run's journal. */
export interface RunJournal {
  readonly header: JournalHeader
  /** What was there when it was opened. */
  readonly history: RunHistory
  /** Its messages, questions and answers, as they are now. */
  readonly talk: Talk
  /** Whether the runs service has held this resume's outcomes against the present files. */
  readonly reviewed: boolean
  /** Whether the run may keep outcomes from before files were changed, so that its result has to be marked. */
  readonly keeps: boolean
  readonly budget: BudgetLimit | null
  /**
   * Writes at once, so the record survives the death of this process.
   * @throws WorkflowError `JOURNAL_FAILED`, after which nothing more is written.
   */
  append(record: JournalRecord): void
  /** Settles when all that was appended would survive a power cut. Rejects as `append` throws. */
  sync(): Promise<void>
  /**
   * A digest of the run's workspace now. Undefined if it has none, or it is too large. Never rejects.
   * @param since a `performance.now()`. The latest look at the workspace will do, if it began after that.
   */
  fingerprint(since?: number): Promise<string | undefined>
  /** The files that have changed since this run or fork began, as of the latest fingerprint. Undefined if not known. */
  changedFiles(): string[] | undefined
  /** Some of the files that have been changed between attempts. */
  changedOutside(): string[]
  /** Records the ending if it can, and gives up the lock now. Settles when the file is closed; never rejects. */
  close(ending: Omit<Extract<JournalRecord, { type: 'end' }>, 'type' | 'at'>): Promise<void>
}
