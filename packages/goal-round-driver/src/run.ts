import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import { Budget, type OpenAccount } from '@rondo/children'
import type { Plan } from '@rondo/loops'
import { endingToRecord, refusal } from '@rondo/loops/resume'
import type { Work } from '@rondo/runs/kind'
import type { RunDetails } from '@rondo/runs/stored'
import {
  type Baseline,
  type BudgetLimit,
  describeThrown,
  type JournalHeader,
  type JournalRecord,
  type Json,
  NO_USAGE,
  oneLine,
  type Refusal,
  type RunJournal,
  type RunOutcome,
  type RunProgress,
  type SandboxNote,
  type Usage,
  type WorkflowMeta,
  type WorkflowJournal,
  type WorkflowResult,
  type WorkflowRun,
} from '@rondo/workflow'
import { type GoalEnding, goalOutcome } from './ending.ts'
import type { Block } from './reducer.ts'

/** How many requests a goal's subagents are expected to have in flight. */
const SLOTS = 8

/** The `args` of a goal's journal. */
export interface GoalArgs {
  objective: string
  /** The file that the objective was read from. */
  file?: string
  maxRounds?: number
  plan: Plan
  /** In a person's session, which may hold one goal after another. */
  goalId?: string
}

export interface GoalRunOptions {
  args: GoalArgs
  header: Pick<JournalHeader, 'sessionId' | 'cwd' | 'model' | 'conversation' | 'loop'>
  /** Null for none. Undefined keeps that of `past`. */
  budget: BudgetLimit | null | undefined
  deadline: number | undefined
  launch?: Json
  /** What the journal says of the run that this goes on with. */
  past?: RunDetails
  /** In place of `past`, in a host that has no journal. */
  earlier?: Pick<GoalRun, 'id' | 'baseline' | 'usage'>
  /** Why the goal can have no journal. It is then blocked before any round. */
  unrecordable?: string
}

/** How a run acts on the agent that works on its goal. */
export interface GoalControl {
  /** Ends the round before its next request, and blocks the goal. */
  block(reason: Block): void
  /** Ends the round now, in a tool call too, and blocks the goal. */
  interrupt(reason: Block): void
  pause(): void
  progress(): Omit<RunProgress, 'usage'>
}

/** An error is a refusal: the goal could not be armed. */
export function outcomeOfGoal({ value, error, errorCode }: WorkflowResult): RunOutcome {
  return error === undefined ? goalOutcome(value as GoalEnding) : refusal(error, errorCode)
}

/** A goal as a run: its journal, lock, inbox, budget and result. The work itself is in an agent's session. */
export class GoalRun implements WorkflowRun {
  readonly id: string
  readonly meta: WorkflowMeta
  readonly args: GoalArgs
  /** For the agent and all its descendants, the judge among them. */
  readonly account: OpenAccount
  readonly #options: GoalRunOptions
  readonly #journals: WorkflowJournal | undefined
  readonly #journal: RunJournal | undefined
  readonly #budget: Budget
  readonly #result = Promise.withResolvers<WorkflowResult>()
  readonly #accepted = Promise.withResolvers<undefined>()
  #baseline: Baseline | undefined
  /** Set once the budget or the deadline has stopped it. */
  #limitReached?: Block
  #control?: GoalControl
  #conclude = (outcome: RunOutcome) => outcome
  #cancelled = false
  #journalFailure: string | undefined

  /** @throws WorkflowError `RUN_LOCKED` or `JOURNAL_FAILED`. */
  constructor(ctx: Context, options: GoalRunOptions) {
    const { args, header, budget, deadline, launch, past, earlier, unrecordable } = options
    this.#options = options
    this.args = args
    this.meta = { name: 'goal', description: oneLine(args.objective, 200) }
    this.#journals = unrecordable ? undefined : ctx.get('workflowJournal')
    this.#journal = this.#journals?.open({
      run: { kind: 'goal', meta: this.meta, script: '', args: args as unknown as Json, ...header },
      budget,
      deadline,
      resume: past && { runId: past.header.runId, replay: false },
      holder: launch,
      // The one agent that a goal shows is its own, so to stop that is to stop the goal.
      onCommand: () => this.cancel(),
      progress: () => this.#progress(),
    })
    this.id = this.#journal?.header.runId ?? earlier?.id ?? randomUUID()
    const stop = ({ code, message }: Refusal) => {
      this.#limitReached ??= { code: code.toLowerCase().replace('_', '-'), message }
      this.#enforceLimits()
    }
    this.#budget = new Budget({
      limit: this.#journal?.budget ?? budget ?? null,
      deadline,
      usage: this.#journal?.history.usage ?? earlier?.usage ?? NO_USAGE,
      slots: SLOTS,
      exhausted: stop,
      expired: stop,
    })
    this.account = this.#budget.open(() => undefined)
    this.#baseline = past?.baseline ?? earlier?.baseline
    this.#journalFailure = unrecordable
  }

  get result(): Promise<WorkflowResult> {
    return this.#result.promise
  }

  /** Whether its conversation is its own, and no person's. */
  get unattended(): boolean {
    return this.#options.header.conversation === 'own'
  }

  get past(): RunDetails | undefined {
    return this.#options.past
  }

  /** Undefined until the checks have proved usable. */
  get baseline(): Baseline | undefined {
    return this.#baseline
  }

  /** All that the goal has cost, before any resume too. */
  get usage(): Usage {
    return this.#budget.usage
  }

  /** The run as the service takes it. */
  work(workerId: string): Work {
    const resumed = (this.#options.past ?? this.#options.earlier) !== undefined
    const progress = () => this.#control && this.#progress()
    return {
      run: this,
      workerId,
      resumed,
      progress,
      accepted: this.#accepted.promise,
      conclude: outcome => this.#conclude(outcome),
    }
  }

  /** What was decided while there was no agent to act on follows a moment later. */
  attach(control: GoalControl): void {
    this.#control = control
    queueMicrotask(() => (this.#cancelled ? this.cancel() : this.#enforceLimits()))
  }

  /** The agent may be given another goal while this run is still closing. */
  detach(): void {
    this.#control = undefined
  }

  /** @param conclude adds to the run's outcome what its rounds have shown. */
  accept(baseline: Baseline, conclude: (outcome: RunOutcome) => RunOutcome): void {
    this.#conclude = conclude
    if (baseline !== this.past?.baseline) this.record({ type: 'baseline', ...baseline })
    this.#baseline = baseline
    this.#accepted.resolve(undefined)
  }

  /** Blocks the goal if a round could send no request, since that round would count towards the cap all the same. */
  beforeRound(): void {
    const { past } = this.#options
    const sameUnit = (past?.summary.budgetUsd === undefined) === (typeof this.#budget.limit === 'number')
    if (sameUnit) this.#budget.require(past?.end?.budgetNeeded)
    this.#budget.require()
  }

  /** The record is synced with the round's. */
  spend(usage: Usage): void {
    this.record({ type: 'usage', usage }, { sync: false })
    this.account.spend(usage)
  }

  /** If the record cannot be kept, the goal is blocked. */
  record(record: JournalRecord, { sync = true } = {}): void {
    const failed = (error: unknown) => {
      this.#journalFailure ??= describeThrown(error)
      this.#enforceLimits()
    }
    try {
      this.#journal?.append(record)
      if (sync) this.#journal?.sync().catch(failed)
    } catch (error) {
      failed(error)
    }
  }

  /** For `/goal resume`, which the runs service does not review. Known only if the run last ended in order. */
  async workspaceChanged(): Promise<boolean> {
    const left = this.#journal?.reviewed ? undefined : this.#options.past?.end && this.#journal?.history.workspace
    return left !== undefined && left !== (await this.#journal?.fingerprint())
  }

  /** So that a resume can tell what has been changed since. */
  async recordFiles(): Promise<void> {
    const digest = await this.#journal?.fingerprint()
    if (digest !== undefined) this.record({ type: 'workspace', digest, idle: true })
  }

  cancel(): void {
    this.#cancelled = true
    this.#control?.pause()
  }

  async dispose(): Promise<void> {
    this.cancel()
    await this.result
  }

  /** Records how it ended, gives up the lock and settles the result. */
  async close(
    end:
      | { value: GoalEnding; agentsStarted?: number; sandbox?: SandboxNote[] }
      | Pick<WorkflowResult, 'error' | 'errorCode'>,
  ): Promise<void> {
    this.#budget.close()
    if ('value' in end && 'reason' in end.value) end.value.reason = this.#budget.restate(end.value.reason)
    if ('value' in end) await this.recordFiles()
    const changes = await this.#journals?.endWrites(this.id)
    const stopReason = 'value' in end ? 'completed' : 'error'
    const result = {
      stopReason,
      value: null,
      agentsStarted: 0,
      failures: [],
      usage: this.usage,
      ...end,
      ...(changes && { changes }),
    } as WorkflowResult
    await this.#journal?.close({
      ...result,
      budgetNeeded: this.#budget.needed,
      ...endingToRecord(this.#conclude(outcomeOfGoal(result)), this.#options.past),
    })
    this.#result.resolve(result)
  }

  #progress(): RunProgress {
    return { queued: 0, done: 0, failed: 0, reused: 0, running: [], ...this.#control?.progress(), usage: this.usage }
  }

  #enforceLimits(): void {
    if (this.#journalFailure) this.#control?.block({ code: 'journal-failed', message: this.#journalFailure })
    else if (this.#limitReached) this.#control?.interrupt(this.#limitReached)
  }
}
