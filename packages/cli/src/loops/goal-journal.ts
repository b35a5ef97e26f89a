import { describeAgent } from '@rondo/dsh-host'
import { budgetSpent, type GoalTerms } from '@rondo/goal-round-driver'
import { describeRound } from '@rondo/loops'
import {
  addUsage,
  isPlainObject,
  type JournalRecord,
  type Json,
  NO_USAGE,
  oneLine,
  type RunJournal,
  totalTokens,
  type Usage,
  type WorkflowError,
} from '@rondo/workflow'
import type { RunDetails } from '@rondo/runs/journal/store'
import type { Host } from '@rondo/host/host'
import { note } from '../terminal.ts'

/** All that it takes to set a goal. It is the `args` of its journal. */
export interface GoalArgs extends Pick<GoalTerms, 'plan'> {
  objective: string
  maxRounds?: number
}

export interface GoalJournalOptions {
  args: GoalArgs
  /** Undefined keeps that of `past`. */
  budget: number | null | undefined
  past?: RunDetails
  /** Called when another process asks for the goal to stop. */
  onStop: () => void
}

/** The terms that a goal had when its first round began. Undefined if it never got that far. */
export function storedTerms({ states }: RunDetails): GoalTerms | undefined {
  const [terms] = states.flatMap(state => (isPlainObject(state) ? (state.terms ?? []) : []))
  return terms as GoalTerms | undefined
}

/**
 * Makes the goal of a host's agent a run, and holds it to its budget. The work itself is in the agent's session; the
 * journal, if the host has one, adds the lock, the terms and the spending.
 */
export class GoalJournal {
  readonly runId: string
  /** All that the goal has cost, in its earlier lives too. */
  usage: Usage
  readonly #budget: number | null
  readonly #journal: RunJournal | undefined
  readonly #host: Host

  /** @throws WorkflowError `RUN_LOCKED` or `JOURNAL_FAILED`. */
  constructor(host: Host, { args, budget, past, onStop }: GoalJournalOptions) {
    const { ctx, agent } = host
    const meta = { name: 'goal', description: oneLine(args.objective, 200) }
    const idle = () => ({ queued: 0, done: 0, failed: 0, reused: 0, running: [], usage: NO_USAGE })
    const journal = ctx.get('workflowJournal')?.open({
      run: { kind: 'goal', meta, script: '', args: args as unknown as Json, ...describeAgent(agent) },
      budget,
      resume: past && { runId: past.header.runId },
      onCommand: onStop,
      progress: () => ({ ...(ctx.get('goalRounds')?.progress(host.agent) ?? idle()), usage: this.usage }),
    })
    this.#host = host
    this.#journal = journal
    this.#budget = journal?.budget ?? budget ?? null
    this.runId = journal?.header.runId ?? agent.id
    this.usage = journal?.history.usage ?? NO_USAGE

    ctx.on('goal-rounds/start', (_agent, _goal, terms) => {
      if (!past || !storedTerms(past)) this.#record({ type: 'state', data: { terms } as unknown as Json })
      this.#enforceBudget()
    })
    ctx.on('goal-rounds/spend', (_agent, _total, usage) => {
      this.usage = addUsage(this.usage, usage)
      this.#record({ type: 'state', data: null, usage })
      this.#enforceBudget()
    })
    ctx.on('loop/round', (_agent, report) => {
      this.#record({ type: 'state', data: report as unknown as Json })
      journal?.narrate('log', describeRound(report).join('\n'))
    })
    ctx.on('loop/notice', (_agent, text) => journal?.narrate('notice', text))
  }

  /** Only for a goal whose last life ended in order, since only then is there a fingerprint of how it left things. */
  async warnOfChanges(): Promise<void> {
    const left = this.#journal?.history.workspace
    if (left !== undefined && left !== (await this.#journal?.fingerprint())) {
      note("  ! The workspace has been changed since this goal's last round.")
    }
  }

  async close(ending: Parameters<RunJournal['close']>[0]): Promise<void> {
    const digest = await this.#journal?.fingerprint()
    if (digest !== undefined) this.#record({ type: 'workspace', digest })
    await this.#journal?.close(ending)
  }

  #record(record: JournalRecord): void {
    const failed = (error: unknown) => this.#stop({ code: 'journal-failed', message: (error as WorkflowError).message })
    try {
      this.#journal?.append(record)
      this.#journal?.sync().catch(failed)
    } catch (error) {
      failed(error)
    }
  }

  #enforceBudget(): void {
    if (this.#budget !== null && totalTokens(this.usage) >= this.#budget)
      this.#stop(budgetSpent(this.#budget, this.usage))
  }

  #stop(reason: { code: string; message: string }): void {
    const { ctx, agent } = this.#host
    ctx.get('goalRounds')?.stop(agent, reason, { atOnce: true })
  }
}
