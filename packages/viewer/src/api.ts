// What the page is given. The server answers with these, and a report carries them inside it.
import type { TranscriptEntry } from '@rondo/dsh-host/transcript'
import type { NextStep, ResumeStep, StaleRefusal } from '@rondo/runs/next-steps'
import type { CallDetails, Receipt, RunSummary } from '@rondo/runs/stored'
import type {
  CallResult,
  Json,
  Question,
  Round,
  RunControlCommand,
  RunMessage,
  RunProgress,
  Say,
  Usage,
  WorkflowBranch,
} from '@rondo/workflow'

export type { Receipt, TranscriptEntry }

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
  /** The fallback models that it has used. */
  fallbacks?: string
  /** The start of why it failed. */
  reason?: string
}

export interface LiveAgent extends Pick<
  RunProgress['running'][number],
  'seq' | 'label' | 'activeAt' | 'tool' | 'waiting' | 'waitsUntil' | 'fallback'
> {
  /** The index of its call. An agent that works in the run's own session has none. */
  call?: number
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
  /** Present while it runs. */
  live?: { queued: number; agents: LiveAgent[] }
  /** One line on what it lost. */
  failures?: string
  /** Says that it keeps outcomes from before files were changed, and which. */
  stale?: string
  steps: (NextStep & { command: string })[]
  /** Those of its script that are open. */
  questions: Question[]
  messages: RunMessage[]
  branches: number
  /** Present for a loop. */
  objective?: string
  /** Why a loop ended short of its objective. */
  halt?: string
  /** Present if the work is done in one session, with no script. Only an `own` session is part of the run. */
  conversation?: 'own' | 'shared'
}

export interface CallView extends Pick<CallDetails, 'prompt' | 'model' | 'rejected'> {
  result?: CallResult
  spend: Spend
  /** The index of the branch with its changes. */
  branch?: number
}

export interface RoundView extends Omit<Round, 'call' | 'usage'> {
  /** The index of its worker's call. */
  call?: number
  tokens: number
}

/** The parts of a run, each at `runs/<id>/<name>`. */
export interface RunParts {
  script: { script: string; args?: Json }
  /** `value` is absent until the run has ended. The rest is text, and empty if there is nothing to say. */
  result: { value?: Json; lost: string; kept: string; sandbox: string; fallbacks: string }
  log: { lines: { at: number; type: 'phase' | 'log' | 'notice'; text: string }[]; omitted: number }
  /** `baseline` is how the checks stood before round 1. */
  rounds: { baseline?: string; ended: RoundView[] }
  branches: WorkflowBranch[]
  /** The transcript of the run's own session. */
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
  send: RunControlCommand
  /** Its answer is a whole {@link Receipt}. */
  say: Omit<Say, 'from'>
  /** `budget` is as a person types it. */
  resume: Pick<ResumeStep, 'retryFailed' | 'recheck' | 'keep' | 'maxRounds'> & { budget?: string }
}

/** A refusal, or in a report, a part that could not be read. */
export interface Problem {
  problem: string
  /** Present if the refusal is a choice between these resumes. */
  steps?: StaleRefusal['steps']
}

export interface Report {
  runId: string
  writtenAt: number
  transcripts: boolean
  /** By path, what the server would have answered. */
  answers: Record<string, unknown>
}
