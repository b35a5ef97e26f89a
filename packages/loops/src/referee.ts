import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { type CheckResult, describeCheck } from '@rondo/children'
import { count, oneLine, WorkflowError } from '@rondo/workflow'
import { hashMatches } from '@rondo/workspace'
import { runChecks } from './checks.ts'
import { Judge, type JudgeCall } from './judge.ts'
import type { Plan } from './plan.ts'
import { advance, Meter, NO_PROGRESS, type Progress } from './progress.ts'
import { findTampering, protect, type Protection } from './protection.ts'
import { announce } from './round.ts'
import { rejection, type Verdict } from './verdict.ts'

/** How things stood before round 1. Plain JSON. */
export interface Baseline {
  checks: CheckResult[]
  protection: Protection
}

export interface Claim {
  objective: string
  protection: Protection
  progress: Progress
}

export interface RoundEnd {
  progress: Progress
  changed: string[] | null
  /** Why the loop should end here, if it should. */
  stall?: string
}

export interface RefereeOptions {
  /** Checks run in its folder and sandbox. Its tool calls and its descendants' are the worker's. */
  agent: Agent
  plan: Plan
  /** The subagent provider of the judge. */
  route: string
  /** Set it if the worker is `agent` itself. A round in which no tool call is seen then had none. */
  seesAll?: boolean
}

/**
 * Decides for one loop whether it is done and whether it is stuck. All that it must remember between rounds is given
 * to the caller as JSON and taken back, so a referee in another process can take over at any round.
 */
export class Referee {
  readonly #ctx: Context
  readonly #options: RefereeOptions
  readonly #folder: string
  readonly #judge: Judge | undefined
  readonly #meter: Meter
  readonly #said = new Set<string>()

  /** It watches tool calls until {@link close}. @throws WorkflowError if the plan's judge cannot be had. */
  constructor(ctx: Context, options: RefereeOptions) {
    const { agent, plan, route } = options
    this.#ctx = ctx
    this.#options = options
    this.#folder = (agent as Partial<Agent>).session?.header.cwd ?? process.cwd()
    this.#judge = plan.judge ? new Judge(ctx, agent, route) : undefined
    this.#meter = new Meter(agent, this.#folder, text => this.#say(text))
  }

  /**
   * Runs the checks once and fixes the protected files.
   * @throws WorkflowError `INVALID_ARGUMENT` if no work could ever satisfy the plan.
   */
  async begin(signal: AbortSignal): Promise<{ baseline: Baseline; progress: Progress }> {
    const { agent, plan } = this.#options
    const hash = () => hashMatches(this.#folder, plan.protect)
    const before = await hash()
    await this.#warnOfIdleGlobs()
    let checks: CheckResult[] = []
    let progress = NO_PROGRESS
    if (plan.checks.length > 0) {
      await this.#ctx.get('workflowSandbox')?.foresee(this.#folder, plan.checks)
      this.#say(`Running ${count(plan.checks.length, 'check')} before round 1`)
      ;[checks, progress] = await this.#meter.aside(progress, () => runChecks(agent, plan, signal))
    }
    const broken = checks.find(({ status }) => status === 'missing' || status === 'not-run')
    if (broken) {
      const message = `No round was started: ${describeCheck(broken)} (${oneLine(broken.output, 400)}). Correct the check and start again.`
      throw new WorkflowError(message, 'INVALID_ARGUMENT')
    }
    for (const check of checks) this.#say(`Before round 1, ${describeCheck(check)}`)
    const protection = protect(before, checks.length > 0 ? await hash() : before)
    return { baseline: { checks, protection }, progress: await this.#meter.start(progress) }
  }

  /** In place of {@link begin}, for a loop that goes on from a stored baseline with a clean slate for stalls. */
  restart(): Promise<Progress> {
    return this.#meter.start(NO_PROGRESS)
  }

  /** Tests a claim of completion. @throws WorkflowError `PROVIDER_UNAVAILABLE` if the judge meets an outage. */
  async verify({ objective, protection, progress }: Claim, call: JudgeCall): Promise<[Verdict, Progress]> {
    const { agent, plan } = this.#options
    const tampering = () => findTampering(this.#folder, plan.protect, protection)
    const verdict: Verdict = { tampered: await tampering(), checks: [], ruling: null }
    if (rejection(verdict) || (plan.checks.length === 0 && !plan.judge)) return [verdict, progress]
    return this.#meter.aside(progress, async () => {
      verdict.checks = await runChecks(agent, plan, call.signal)
      // The checks run the worker's code, which can write files too.
      verdict.tampered = await tampering()
      if (this.#judge && !rejection(verdict)) verdict.ruling = await this.#judge.rule(objective, call)
      return verdict
    })
  }

  async endRound(before: Progress): Promise<RoundEnd> {
    const { plan, seesAll } = this.#options
    const [seen, looked] = await this.#meter.endRound(before)
    const progress = advance(looked, seesAll ? { ...seen, witnessed: true } : seen)
    const end = { progress, changed: seen.changed }
    if (plan.stallRounds === 0 || progress.idleRounds < plan.stallRounds) return end
    const failure = seen.lastFailure ? ` The last tool call to fail was ${seen.lastFailure}` : ''
    const rounds = count(progress.idleRounds, 'round')
    return { ...end, stall: `${rounds} in a row changed no file and got no new successful tool result.${failure}` }
  }

  close(): void {
    this.#meter.stop()
  }

  /** It may be a typo, but it may as well be there to forbid a new file. */
  async #warnOfIdleGlobs(): Promise<void> {
    for (const glob of this.#options.plan.protect.filter(glob => !glob.startsWith('!'))) {
      if ((await hashMatches(this.#folder, [glob])).length === 0)
        this.#say(`No file matches the protected glob ${glob}`)
    }
  }

  #say(text: string): void {
    if (this.#said.has(text)) return
    this.#said.add(text)
    announce(this.#ctx, root => root.emit('loop/notice', this.#options.agent, text))
  }
}
