import type { Child, ChildOutcome } from '@rondo/children'
import {
  type Fault,
  type JournalRecord,
  type KeptFiles,
  type RunJournal,
  type RunProgress,
  type SandboxNote,
  type Usage,
  type WorkflowAgentEnd,
  type WorkflowAgentStart,
  type WorkflowBranch,
  type WorkflowEnd,
  type WorkflowEvent,
  type WorkflowFailure,
  type WorkflowRunInfo,
} from '@rondo/workflow'

/** Many children meet the same trouble at once. A notice that differs only in its numbers is repeated this rarely. */
const REPEAT_WAIT_NOTICE_MS = 10_000

/** Tells observers what a run does, and collects what its result lists. */
export class Reporter {
  readonly branches = new Map<string, WorkflowBranch>()
  #agentsStarted = 0
  #agentsReused = 0
  #phase: string | undefined
  readonly #ended = { completed: 0, failed: 0, cancelled: 0 }
  readonly #running = new Map<number, { agent: WorkflowAgentStart; child: Child; startedAt: number }>()
  readonly #journal: RunJournal | undefined
  #failures: WorkflowFailure[] = []
  readonly #kept = new Map<string, KeptFiles>()
  readonly #sandboxNotes = new Map<string, SandboxNote>()
  readonly #noticed = new Map<string, number>()
  readonly #info: WorkflowRunInfo
  #publish: (event: WorkflowEvent) => void

  constructor(info: WorkflowRunInfo, publish: (event: WorkflowEvent) => void, journal: RunJournal | undefined) {
    this.#journal = journal
    this.#info = info
    this.#publish = publish
    for (const files of journal?.history.kept ?? []) this.#kept.set(files.folder, files)
    for (const note of journal?.history.sandbox ?? []) this.#sandboxNotes.set(keyOf(note), note)
  }

  start(): void {
    this.#publish(['workflow/start', this.#info])
  }

  phase(title: string): void {
    this.#phase = title
    this.#publish(['workflow/phase', this.#info, title])
  }

  log(message: string): void {
    this.#publish(['workflow/log', this.#info, message, 'script', false])
  }

  /** Says `text` once in a run. News of a wait is said again while the waiting goes on. */
  readonly notice = (text: string, waiting = false): void => {
    const key = waiting ? text.replace(/[\d.]+/g, '') : text
    const now = performance.now()
    if (now < (this.#noticed.get(key) ?? 0)) return
    this.#noticed.set(key, waiting ? now + REPEAT_WAIT_NOTICE_MS : Infinity)
    this.#publish(['workflow/log', this.#info, text, 'engine', waiting])
  }

  agentStart(agent: WorkflowAgentStart, child: Child): void {
    this.#running.set(agent.seq, { agent, child, startedAt: Date.now() })
    this.#agentsStarted++
    this.#publish(['workflow/agent-start', this.#info, agent])
  }

  agentEnd(agent: WorkflowAgentStart, outcome: ChildOutcome, usage: Usage): void {
    const end = Object.assign(describeOutcome(outcome), agent, { usage })
    this.#running.delete(agent.seq)
    this.#ended[end.outcome]++
    this.#publish(['workflow/agent-end', this.#info, end])
  }

  /** The child of this `seq`, while it runs. */
  child(seq: number): Child | undefined {
    return this.#running.get(seq)?.child
  }

  progress(queued: number, usage: Usage): RunProgress {
    const running = [...this.#running.values()].map(({ agent, child, startedAt }) => ({
      ...agent,
      startedAt,
      waiting: false,
      ...child.activity(),
      usage: child.usage,
    }))
    const { completed: done, failed } = this.#ended
    return { phase: this.#phase, queued, done, failed, reused: this.#agentsReused, running, usage }
  }

  agentReused(): void {
    this.#agentsReused++
  }

  failure(failure: WorkflowFailure): void {
    this.#failures.push(JSON.parse(JSON.stringify(failure)) as WorkflowFailure)
  }

  /**
   * Every fatal error is listed as caught when it is thrown. This takes back the one that has ended the run and, if it
   * was its `repeats` that ended it, those too.
   */
  uncaught(reason: string, { repeats = false } = {}): void {
    const same = (failure: WorkflowFailure) => failure.kind === 'caught' && failure.reason === reason
    const last = this.#failures.findLast(same)
    this.#failures = this.#failures.filter(failure => (repeats ? !same(failure) : failure !== last))
  }

  branch(branch: WorkflowBranch): void {
    // A resume comes to a branch's outcome again after it has read that the branch failed when merged.
    if (this.branches.get(branch.name)?.check !== 'failed-merged') this.branches.set(branch.name, branch)
  }

  /** Reports the work of a call that has no outcome. A resume makes that call again, so the work is unfinished. */
  unfinishedBranch(found: WorkflowBranch): void {
    this.#recordBranch({ ...found, finished: false })
  }

  /** An agent has gone back into its worktree, which has this work again. */
  reopened(work: { branch?: string; kept?: string }): void {
    this.branches.delete(work.branch ?? '')
    this.#kept.delete(work.kept ?? '')
    this.#record({ type: 'reopened', ...work })
  }

  failedMerged(name: string): void {
    const branch = this.branches.get(name)
    if (branch && branch.check !== 'failed-merged') this.#recordBranch({ ...branch, check: 'failed-merged' })
  }

  keptFiles(kept: KeptFiles): void {
    if (this.#kept.get(kept.folder)?.total === kept.total) return
    this.#kept.set(kept.folder, kept)
    this.#record({ type: 'kept', kept })
  }

  #recordBranch(branch: WorkflowBranch): void {
    this.branch(branch)
    this.#record({ type: 'branch', branch })
  }

  #record(record: JournalRecord): void {
    try {
      this.#journal?.append(record)
    } catch {
      // The result has it, and a resume or a recovery comes to it again.
    }
  }

  /** Says a note of the sandbox's now, and keeps it for the result. */
  readonly sandboxNote = (note: SandboxNote): void => {
    if (!this.#sandboxNotes.has(keyOf(note))) this.#record({ type: 'sandbox', note })
    this.#sandboxNotes.set(keyOf(note), note)
    this.notice(note.message)
  }

  /** How the run ended. */
  summarize(error: Fault | undefined, usage: Usage): WorkflowEnd {
    return {
      stopReason: !error ? 'completed' : error.code === 'CANCELLED' ? 'cancelled' : 'error',
      ...(error && { error: error.message, errorCode: error.code }),
      agentsStarted: this.#agentsStarted,
      ...(this.#journal && { agentsReused: this.#agentsReused }),
      failures: [...this.#failures],
      ...(this.branches.size > 0 && { branches: [...this.branches.values()] }),
      ...(this.#kept.size > 0 && { kept: [...this.#kept.values()] }),
      ...(this.#sandboxNotes.size > 0 && { sandbox: [...this.#sandboxNotes.values()] }),
      usage,
    }
  }

  /** Nothing is published after this. */
  end(end: WorkflowEnd): void {
    const publish = this.#publish
    this.#publish = () => undefined
    publish(['workflow/end', this.#info, end])
  }
}

const keyOf = ({ kind, subject }: SandboxNote) => `${kind} ${subject}`

function describeOutcome(outcome: ChildOutcome): Pick<WorkflowAgentEnd, 'outcome' | 'reason'> {
  if (outcome.kind === 'completed') return { outcome: 'completed' }
  if (outcome.kind === 'stopped') return { outcome: 'cancelled' }
  if (outcome.kind === 'fault') return { outcome: 'failed', reason: outcome.error.message }
  return { outcome: outcome.kind === 'outage' ? 'cancelled' : 'failed', reason: outcome.reason }
}
