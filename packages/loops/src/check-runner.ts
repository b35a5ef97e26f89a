import type { Agent } from '@deepseek-ai/dsh-agent'
import { endProcesses, runChecksAs } from '@rondo/children'
import { endCommandJobs } from '@rondo/dsh-host/background'
import { type CheckResult, oneLine, type RunProgress } from '@rondo/workflow'
import type { Checkpoint } from '@rondo/workspace'
import type { Plan } from './plan.ts'

/** The checks, run once, with the files before and after. Those are undefined if no checkpoint could be taken. */
export interface Checked {
  results: CheckResult[]
  before: Checkpoint | undefined
  after: Checkpoint | undefined
  time: { start: number; end: number }
}

interface Options {
  agent: Agent
  plan: Plan
  /** Whether the worker is `agent` itself. */
  seesAll?: boolean
  take(): Promise<Checkpoint | undefined>
}

/** Runs a loop's checks with nothing of the worker's running beside them. */
export class CheckRunner {
  readonly #options: Options
  #checking?: { label: string; startedAt: number }

  constructor(options: Options) {
    this.#options = options
  }

  /** The checks, while they run. */
  get commands(): RunProgress['commands'] {
    return this.#checking && [this.#checking]
  }

  /** Ends what the worker's commands have left running. It comes before any look at the files. */
  async quiet(): Promise<void> {
    const { agent, plan, seesAll } = this.#options
    if (plan.checks.length === 0) return
    if (seesAll) await endCommandJobs(agent, 'The checks run with nothing else running.')
    await endProcesses(agent)
  }

  async run(commands: string[], signal: AbortSignal): Promise<Checked> {
    const { agent, plan } = this.#options
    const before = await this.#options.take()
    const start = Date.now()
    if (commands.length === 0) return { results: [], before, after: before, time: { start, end: start } }
    this.#checking = { label: oneLine(commands.join('; '), 200), startedAt: start }
    const results = await runChecksAs(agent, commands, { signal, timeoutMs: plan.checkTimeoutMs }).finally(
      () => (this.#checking = undefined),
    )
    // A file's time has fractions of a millisecond.
    const time = { start, end: Date.now() + 1 }
    return { results, before, after: await this.#options.take(), time }
  }
}
