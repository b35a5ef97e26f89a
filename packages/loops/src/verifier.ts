import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { describeCheck, runChecksAs } from '@rondo/children'
import {
  type Baseline,
  type CheckResult,
  count,
  environmentOf,
  type HolderHookCall,
  oneLine,
  type RunProgress,
  type Verdict,
  WorkflowError,
} from '@rondo/workflow'
import { hashMatches } from '@rondo/workspace'
import { Judge, type JudgeCall } from './judge.ts'
import type { Plan } from './plan.ts'
import { findTampering, protect } from './protection.ts'
import { explainBaseline, rejection, verifiers } from './verdict.ts'

export interface VerifierOptions {
  /** Checks run in its sandbox, and the judge is its child. */
  agent: Agent
  folder: string
  plan: Plan
  /** The subagent provider of the judge. */
  route: string
  runId: () => string
  record: HolderHookCall['record']
  /** Tells the user something. */
  say: (text: string) => void
  /** Does the host's own work, which is not to be taken for the worker's. */
  aside: <T>(work: () => Promise<T>) => Promise<T>
}

/** Takes a loop's baseline, runs its checks and tests its claims of completion. */
export class Verifier {
  readonly #ctx: Context
  readonly #options: VerifierOptions
  #judge: Judge | undefined
  #checking?: { label: string; startedAt: number }

  constructor(ctx: Context, options: VerifierOptions) {
    this.#ctx = ctx
    this.#options = options
  }

  /** The checks, while they run. */
  get commands(): RunProgress['commands'] {
    return this.#checking && [this.#checking]
  }

  /**
   * Gives the stored baseline or, by running the checks once, a new one.
   * @throws WorkflowError if the plan's judge cannot be had, and `INVALID_ARGUMENT` if no work could satisfy the plan.
   */
  async begin(stored: Baseline | undefined, signal: AbortSignal): Promise<Baseline> {
    const { agent, plan, route } = this.#options
    this.#judge = plan.judge ? new Judge(this.#ctx, agent, route) : undefined
    return stored ?? (await this.#takeBaseline(signal))
  }

  /** How the checks stand on the files as they are now. */
  check(signal: AbortSignal): Promise<CheckResult[]> {
    return this.#options.aside(() => this.#runChecks(signal))
  }

  /** Tests a claim of completion. @throws WorkflowError `PROVIDER_UNAVAILABLE` if the judge meets an outage. */
  async verify(objective: string, { protection }: Baseline, call: JudgeCall): Promise<Verdict> {
    const { plan } = this.#options
    const tampering = async () => findTampering(protection, await this.#hash(plan.protect))
    const verdict: Verdict = { tampered: await tampering(), checks: [], ruling: null }
    if (rejection(verdict) || verifiers(plan).length === 0) return verdict
    return this.#options.aside(async () => {
      verdict.checks = await this.#runChecks(call.signal)
      // The checks run the worker's code, which can write files too.
      verdict.tampered = await tampering()
      if (this.#judge && !rejection(verdict))
        verdict.ruling = await this.#judge.rule(objective, call, text => this.#options.say(text))
      return verdict
    })
  }

  async #takeBaseline(signal: AbortSignal): Promise<Baseline> {
    const { plan } = this.#options
    const before = await this.#hash(plan.protect)
    // It may be a typo, but it may as well be there to forbid a new file.
    for (const glob of plan.protect.filter(glob => !glob.startsWith('!'))) {
      if ((await this.#hash([glob])).length === 0) this.#options.say(`No file matches the protected glob ${glob}`)
    }
    if (plan.checks.length === 0) return { plan, protection: protect(before, before), findings: '' }

    await this.#ctx.get('workflowSandbox')?.foresee(this.#options.folder, plan.checks)
    this.#options.say(`Running ${count(plan.checks.length, 'check')} before round 1`)
    const checks = await this.check(signal)
    const broken = checks.find(({ status }) => status === 'missing' || status === 'not-run')
    if (broken) {
      const message = `No round was started: ${describeCheck(broken)} (${oneLine(broken.output, 400)}). Correct the check and start again.`
      throw new WorkflowError(message, 'INVALID_ARGUMENT')
    }
    for (const check of checks) this.#options.say(`Before round 1, ${describeCheck(check)}`)
    return { plan, protection: protect(before, await this.#hash(plan.protect)), findings: explainBaseline(checks) }
  }

  #hash(globs: string[]): ReturnType<typeof hashMatches> {
    return hashMatches(this.#options.folder, globs, environmentOf(this.#ctx))
  }

  #runChecks(signal: AbortSignal): Promise<CheckResult[]> {
    const { agent, plan } = this.#options
    this.#checking = { label: oneLine(plan.checks.join('; '), 200), startedAt: Date.now() }
    return runChecksAs(agent, plan.checks, { signal, timeoutMs: plan.checkTimeoutMs }).finally(
      () => (this.#checking = undefined),
    )
  }
}
