// What the page is given. The server answers with these, and a report carries them inside it.
import type { TranscriptEntry } from '@rondo/dsh-host/transcript'
import type { CallResult, Json, Narration, RunProgress, Usage, WorkflowBranch } from '@rondo/workflow'
import type { CallDetails, RunSummary } from '@rondo/runs/journal/store'
import type { Report as Handoff } from '@rondo/tool-ralph'
import type { Round } from '@rondo/loops'

export type { TranscriptEntry }

/** A usage with its sum, and the words for it. */
export interface Spend extends Usage {
  tokens: number
  text: string
}

export interface RunRow extends Omit<RunSummary, 'usage'> {
  spend: Spend
}

/** A line of the timeline. `index` is its place among the run's calls, which never changes. */
export interface CallRow extends Pick<CallDetails, 'hook' | 'label' | 'phase' | 'askedAt' | 'startedAt' | 'endedAt'> {
  index: number
  /** A failure that was taken from another run is `failed`, not `reused`. */
  state: CallDetails['state'] | 'reused'
  tokens: number
  /** The start of why it failed. */
  reason?: string
}

export interface LiveAgent extends Pick<RunProgress['running'][number], 'activeAt' | 'tool' | 'waiting'> {
  tokens: number
}

export interface PhaseSpend {
  /** Empty for calls outside any phase. */
  title: string
  calls: number
  spend: Spend
}

export interface RunView {
  run: RunRow
  /** Pass it as `since` to get only the calls that have changed. */
  revision: number
  calls: CallRow[]
  /** Those that the script declares, then the rest as they were met. */
  phases: PhaseSpend[]
  /** Present while it runs. `agents` goes by the index of a call. */
  live?: { phase?: string; queued: number; agents: Record<number, LiveAgent> }
  /** One line on what it lost. */
  failures?: string
  retriable: boolean
  branches: number
  /** Present for a loop. */
  objective?: string
  /** Why a loop stopped short of its objective, where that was no error. */
  halt?: string
}

export interface CallView extends Pick<CallDetails, 'prompt' | 'model'> {
  result?: CallResult
  spend: Spend
  /** The index of the branch with its changes. */
  branch?: number
}

export interface RoundView extends Partial<Pick<Round, 'summary' | 'changed'>> {
  /** 0 stands for the checks before any work. */
  round: number
  /** The index of its worker's call. */
  call?: number
  handoff?: Pick<Handoff, 'evidence' | 'nextSteps' | 'blocker'>
  /** `accepted` and `rejected` are said of a claim of completion. */
  outcome: 'running' | 'interrupted' | 'failed' | 'continued' | 'blocked' | 'accepted' | 'rejected'
  /** The reason for the outcome. */
  note?: string
  /** What the checks showed, as the next round was told it. */
  findings?: string
  tokens?: number
}

/** The parts of a run, each at `runs/<id>/<name>`. */
export interface RunParts {
  script: { script: string; args?: Json }
  /** `value` is absent until the run has ended. `notes` are lines about kept files and from the sandbox. */
  result: { value?: Json; failures: string[]; notes: string[] }
  log: { lines: Narration[]; omitted: number }
  rounds: RoundView[]
  branches: WorkflowBranch[]
  /** The transcript of a goal's one agent. */
  conversation: RunItems['transcript']
}

/** What has an index in its run, each at `runs/<id>/<name>/<index>`. */
export interface RunItems {
  call: CallView
  /** Null if none is stored. */
  transcript: TranscriptEntry[] | null
  diff: { patch: string; cut: boolean }
}

/** What can be done to a run, each by a POST to `runs/<id>/<name>`. The answer names the run that is left to watch. */
export interface RunActions {
  stop: object
  'stop-call': { index: number }
  resume: { retryFailed: boolean; budget?: number }
}

/** A refusal, or in a report, a part that could not be read. */
export interface Problem {
  problem: string
}

export interface Report {
  runId: string
  writtenAt: number
  transcripts: boolean
  /** By path, what the server would have answered. */
  answers: Record<string, unknown>
}
