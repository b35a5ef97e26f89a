// What a program that imports `rondo` sees.
import type { DiffOptions, RunDiff } from '@rondo/runs/diff'
import type { RunEvent } from '@rondo/runs/events'
import type { ResumeChanges, RunRequest } from '@rondo/runs/kind'
import type { NextStep } from '@rondo/runs/next-steps'
import type { Run as HeldRun } from '@rondo/runs/run'
import type { FollowOptions, RunDetails, RunSummary, StoredRuns } from '@rondo/runs/stored'
import type { UndoOptions, UndoResult } from '@rondo/runs/undo'
import type { RunCommand, WorkflowStartRequest } from '@rondo/workflow'
import type { ModelFunction } from './model.ts'

/** A number of tokens, or text as `--budget` takes it: `500k`, `2M`, `$20` or `none`. */
export type Budget = number | string

/** A moment, or text as `--deadline` takes it: `8h`, `07:00` or `none`. A duration counts from when a run starts. */
export type Deadline = Date | string

/** The command's flags, in camel case. What is left out comes from the config files, as it does for the command. */
export interface RondoOptions {
  /** The folder that runs work in, and that relative paths start from. By default the process's. */
  cwd?: string
  /** The variables, in place of the process's: keys, `HOME`, `RONDO_HOME`. Only a missing `PATH` is filled in. */
  env?: Readonly<Record<string, string | undefined>>
  /**
   * `provider/id`, or the id of a model at `baseUrl` or of `agent`. A function needs no key or network. With one, runs
   * are kept in a temp folder that `close()` removes, and no `config.yml` is read, unless `env` sets `RONDO_HOME`.
   */
  model?: string | ModelFunction
  /** An OpenAI-compatible server. Its key is `RONDO_API_KEY`. */
  baseUrl?: string
  /** The size of that server's context in tokens, if it does not tell or less is to be used. */
  contextWindow?: number
  /** The models to use, in order, while `model` is out of quota or down. Not with `agent`, `temporal` or a function. */
  fallback?: readonly string[]
  /** Prices in place of the catalog's, each as `MODEL=IN,OUT[,CACHED]` in dollars for a million tokens. */
  price?: readonly string[]
  /** The user's own coding agent, such as `claude`, in place of Rondo's agents. */
  agent?: string
  /** `default`, `worker-thread`, or the path of a YAML file of plugins. */
  preset?: string
  /** Agents at once in each run. */
  concurrency?: number
  /** For each run. At it, the run stops and can be resumed. */
  budget?: Budget
  /** For each run. Then it stops and can be resumed. Until then, it waits for a quota to reset. */
  deadline?: Deadline
  /** Goes on without `confirm`. */
  yes?: boolean
  /** More files and folders that agents may read. */
  allowRead?: readonly string[]
  /** More files and folders that agents may change. */
  allowWrite?: readonly string[]
  /** More hosts that agents may reach, each `HOST[:PORT]` or `*`. */
  allowHost?: readonly string[]
  /** The flag `--env`: the names of more variables that commands get. */
  passEnv?: readonly string[]
  /** A command that prepares each worktree, in the sandbox. */
  setup?: string
  /** A shell command that gets the result as JSON on stdin, whenever a run ends or needs a person. It has no sandbox. */
  onEnd?: string
  /** Runs the agents of workflows on `rondo worker` processes. It needs `remote`. */
  temporal?: boolean
  /** The git remote that carries files to those workers, and their changes back. */
  remote?: string
  queue?: string
  temporalAddress?: string
  /** In seconds. */
  temporalWait?: number
  /** Hears what belongs to no run: which config files are used, what waits for trust, and plugins' warnings. */
  onNotice?: (text: string, level: 'info' | 'warning') => void
  /**
   * Is asked whether to go on, when a run with no budget is projected to be large. False stops the run, resumably.
   * Without this, or if it gives undefined, the run goes on.
   */
  confirm?: WorkflowStartRequest['confirm']
  /**
   * Is given each question of a script's `ask()`, and gives the answer. It is called again, with the `problem`, after a
   * wrong one. Without this, or if it gives undefined, a question takes its default or stops the run, resumably. While it
   * is pending, `send` can answer too. A detached run waits for `send`.
   */
  ask?: WorkflowStartRequest['ask']
  /** Aborting it cancels every run but the detached ones. */
  signal?: AbortSignal
}

/** What a start and a resume both take. */
export interface RunTerms {
  budget?: Budget
  deadline?: Deadline
  /**
   * Has a process of its own hold the run, so that it outlives this one and `close()` leaves it running. With `json`,
   * its log ends with the result as JSON.
   */
  detach?: boolean | { json?: boolean }
}

export type StartRequest = RunRequest &
  RunTerms & {
    /** Makes a workflow a dry run, in which this answers each call. It needs no key or sandbox, and nothing is recorded. */
    dryRun?: WorkflowStartRequest['dryRun']
  }

export type ResumeRequest = ResumeChanges & RunTerms

export interface Run extends Omit<HeldRun, 'cancel'> {
  /** Ends the run as `cancelled`, unless it has ended, and settles when it has. It never rejects. */
  cancel: (reason?: string) => Promise<void>
  /** Its model, in words for a person. */
  readonly model: string
  /** For a detached run, its process and the file that it writes its progress to. */
  readonly detached?: { pid: number; log: string }
}

/** An id is a run's whole id, or any start of it that no other has. An unknown one is `RUN_NOT_FOUND`. */
export interface Rondo extends AsyncDisposable {
  /** The stored runs of its `RONDO_HOME`, whichever process began them. The five methods below are short cuts to it. */
  readonly runs: StoredRuns
  /** Settles once the run has begun. It rejects with a `WorkflowError` only before anything is spent. */
  start(request: StartRequest): Promise<Run>
  /**
   * Goes on with a run in its own folder. The options of `createRondo` take the place of those that it began with.
   * It rejects with `STALE_FILES` if changed files call for a choice between `recheck` and `keep`.
   */
  resume(id: string, changes?: ResumeRequest): Promise<Run>
  /** Newest first. */
  list(): RunSummary[]
  read(id: string): RunDetails
  /** Gives false if the run is not running. It then keeps a `say` for its resume; `runs.say` tells more. */
  send(id: string, command: RunCommand): Promise<boolean>
  /** The events of the run's latest attempt, up to its `end`. */
  events(id: string, options?: FollowOptions): AsyncIterable<RunEvent>
  nextSteps(id: string): NextStep[]
  /** What the run has changed in its folder, as `rondo diff --json` prints it. */
  diff(id: string, options?: DiffOptions): Promise<RunDiff>
  /** As `rondo undo --json`. A conflict is in the result. It rejects if the run is running, or there is nothing to undo. */
  undo(id: string, options?: Pick<UndoOptions, 'round' | 'after' | 'force' | 'redo'>): Promise<UndoResult>
  /** Cancels its runs, which can be resumed, and waits until their processes and temp folders are gone. */
  close(): Promise<void>
}
