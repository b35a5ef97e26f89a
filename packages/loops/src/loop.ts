import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { describeCheck, runChecksAs } from '@rondo/children'
import { ancestorsOf, describeAgent } from '@rondo/dsh-host/describe-agent'
import { isReadOnly } from '@rondo/dsh-host/own-folder'
import { runsOf } from '@rondo/runs/service'
import {
  addUsage,
  type Baseline,
  type CheckResult,
  count,
  describeThrown,
  environmentOf,
  type HolderHookCall,
  NO_USAGE,
  oneLine,
  type Round,
  type RunProgress,
  type Usage,
  type Verdict,
  WorkflowError,
} from '@rondo/workflow'
import { hashMatches, Workspace } from '@rondo/workspace'
import { describeCompletion } from './describe-round.ts'
import { FolderClaim } from './folder-claim.ts'
import { Judge, type JudgeCall } from './judge.ts'
import { Meter } from './meter.ts'
import type { Plan } from './plan.ts'
import type {} from './plugin.ts'
import { findTampering, protect } from './protection.ts'
import { explainBaseline, explainRejection, rejection, verifiers } from './verdict.ts'

export interface LoopOptions {
  /** Checks run in its folder and sandbox. Its tool calls and its descendants' are the worker's. */
  agent: Agent
  plan: Plan
  /** The subagent provider of the judge. */
  route: string
  /** Set it if the worker is `agent` itself. A round in which no tool call is seen then had none. */
  seesAll?: boolean
  /** It is not asked for until the loop begins. */
  runId: () => string
  record: HolderHookCall['record']
}

/** What a loop knows of a round before the host has looked at it. */
export interface RoundWork extends Pick<Round, 'round' | 'maxRounds' | 'summary' | 'handoff' | 'call' | 'verdict'> {
  /** Set if the work was done before the loop was resumed, so that what it changed is not known. */
  unseen?: boolean
  /** Set if the worker was blocked, or did not get to the end of the round. */
  ended?: { outcome: 'blocked' | 'failed' | 'interrupted'; note?: string }
}

/** The host's side of Ralph or a goal, from when it starts or resumes until it stops: is it done, and is it stuck? */
export class Loop {
  readonly #ctx: Context
  readonly #options: LoopOptions
  readonly #folder: string
  readonly #meter: Meter
  #judge: Judge | undefined
  #claim: FolderClaim | undefined
  #roundUsage = NO_USAGE
  #checking?: { label: string; startedAt: number }

  /** It watches tool calls until {@link close}. */
  constructor(ctx: Context, options: LoopOptions) {
    const { agent } = options
    this.#ctx = ctx
    this.#options = options
    this.#folder = describeAgent(agent).cwd ?? environmentOf(ctx).cwd
    let warned = false
    this.#meter = new Meter(agent, new Workspace(this.#folder, { environment: environmentOf(ctx) }), text => {
      if (!warned) this.say(text)
      warned = true
    })
  }

  get roundUsage(): Usage {
    return this.#roundUsage
  }

  /** The checks, while they run. */
  get commands(): RunProgress['commands'] {
    return this.#checking && [this.#checking]
  }

  /**
   * Keeps other loops out of the folder until {@link close}. {@link begin} does it too.
   * @throws WorkflowError `RUN_LOCKED` if one is there already.
   */
  claimFolder(): void {
    const { agent, seesAll } = this.#options
    if (this.#claim || isReadOnly(agent)) return
    const sessions = {
      worker: seesAll ? agent.id : undefined,
      parentOfWorkers: agent.id,
      ancestors: ancestorsOf(agent),
    }
    this.#claim = new FolderClaim(environmentOf(this.#ctx), { folder: this.#folder, ...sessions })
  }

  /**
   * Gives the stored baseline or, by running the checks once, a new one. The first round is measured from here.
   * @throws WorkflowError if the plan's judge cannot be had, and `INVALID_ARGUMENT` if no work could satisfy the plan.
   */
  async begin(stored: Baseline | undefined, signal: AbortSignal): Promise<Baseline> {
    const { agent, plan, route } = this.#options
    signal.throwIfAborted()
    this.claimFolder()
    this.#claim?.name(this.#options.runId())
    this.#judge = plan.judge ? new Judge(this.#ctx, agent, route) : undefined
    const baseline = stored ?? (await this.#takeBaseline(signal))
    await this.#meter.start()
    return baseline
  }

  /** Counts tokens towards the round under way. */
  spend(usage: Usage): void {
    this.#roundUsage = addUsage(this.#roundUsage, usage)
  }

  /** Tests a claim of completion. @throws WorkflowError `PROVIDER_UNAVAILABLE` if the judge meets an outage. */
  async verify(objective: string, { protection }: Baseline, call: JudgeCall): Promise<Verdict> {
    const { plan } = this.#options
    const tampering = async () => findTampering(protection, await this.#hash(plan.protect))
    const verdict: Verdict = { tampered: await tampering(), checks: [], ruling: null }
    if (rejection(verdict) || verifiers(plan).length === 0) return verdict
    return this.#meter.aside(async () => {
      verdict.checks = await this.#runChecks(call.signal)
      // The checks run the worker's code, which can write files too.
      verdict.tampered = await tampering()
      if (this.#judge && !rejection(verdict))
        verdict.ruling = await this.#judge.rule(objective, call, text => this.say(text))
      return verdict
    })
  }

  /** Every round ends here, however it went: the workspace is looked at, and the outcome decided, recorded and told. */
  async endRound({ ended, unseen, ...work }: RoundWork): Promise<Round> {
    const { agent, plan, runId, record, seesAll = false } = this.#options
    const { verdict } = work
    const { changed, idleRounds, lastFailure } = await this.#meter.measure(seesAll)
    const rejected = verdict && rejection(verdict)
    // A claim that is rejected in the last round ends at the cap.
    const stalled = plan.stallRounds > 0 && idleRounds >= plan.stallRounds && !(verdict && work.round >= work.maxRounds)

    function decide(): Pick<Round, 'outcome' | 'note'> {
      if (verdict && !rejected) return { outcome: 'accepted', note: describeCompletion(verifiers(plan)) }
      if (ended) return ended
      if (!stalled) return rejected ? { outcome: 'rejected', note: rejected } : { outcome: 'continued' }
      const idle = `${count(idleRounds, 'round')} in a row changed no file and got no new successful tool result.`
      return { outcome: 'stalled', note: lastFailure ? `${idle} The last tool call to fail was ${lastFailure}` : idle }
    }

    const findings = rejected && explainRejection(verdict, work.round)
    const round: Round = { ...work, ...decide(), changed: unseen ? null : changed, findings, usage: this.#roundUsage }
    this.#roundUsage = NO_USAGE
    record({ type: 'round', at: Date.now(), ...round })
    runsOf(this.#ctx).emit(runId(), { type: 'round', ...round })
    this.#announce(root => root.emit('loop/round', agent, round))
    return round
  }

  /** Tells the user something. */
  say(text: string): void {
    runsOf(this.#ctx).emit(this.#options.runId(), { type: 'notice', text })
    this.#announce(root => root.emit('loop/notice', this.#options.agent, text))
  }

  close(): void {
    this.#meter.stop()
    this.#claim?.release()
  }

  async #takeBaseline(signal: AbortSignal): Promise<Baseline> {
    const { plan } = this.#options
    const before = await this.#hash(plan.protect)
    // It may be a typo, but it may as well be there to forbid a new file.
    for (const glob of plan.protect.filter(glob => !glob.startsWith('!'))) {
      if ((await this.#hash([glob])).length === 0) this.say(`No file matches the protected glob ${glob}`)
    }
    if (plan.checks.length === 0) return { plan, protection: protect(before, before), findings: '' }

    await this.#ctx.get('workflowSandbox')?.foresee(this.#folder, plan.checks)
    this.say(`Running ${count(plan.checks.length, 'check')} before round 1`)
    const checks = await this.#meter.aside(() => this.#runChecks(signal))
    const broken = checks.find(({ status }) => status === 'missing' || status === 'not-run')
    if (broken) {
      const message = `No round was started: ${describeCheck(broken)} (${oneLine(broken.output, 400)}). Correct the check and start again.`
      throw new WorkflowError(message, 'INVALID_ARGUMENT')
    }
    for (const check of checks) this.say(`Before round 1, ${describeCheck(check)}`)
    return { plan, protection: protect(before, await this.#hash(plan.protect)), findings: explainBaseline(checks) }
  }

  #hash(globs: string[]): ReturnType<typeof hashMatches> {
    return hashMatches(this.#folder, globs, environmentOf(this.#ctx))
  }

  #runChecks(signal: AbortSignal): Promise<CheckResult[]> {
    const { agent, plan } = this.#options
    this.#checking = { label: oneLine(plan.checks.join('; '), 200), startedAt: Date.now() }
    return runChecksAs(agent, plan.checks, { signal, timeoutMs: plan.checkTimeoutMs }).finally(
      () => (this.#checking = undefined),
    )
  }

  /** What a listener throws is logged, so that an observer cannot break a loop. */
  #announce(emit: (root: Context) => void): void {
    const { root } = this.#ctx
    try {
      emit(root)
    } catch (error) {
      root.logger('loop').warn('a listener failed: %s', describeThrown(error))
    }
  }
}
