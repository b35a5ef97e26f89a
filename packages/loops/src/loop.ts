import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { ancestorsOf, describeAgent } from '@rondo/dsh-host/describe-agent'
import { isReadOnly } from '@rondo/dsh-host/own-folder'
import { runsOf } from '@rondo/runs/service'
import type { RunDetails } from '@rondo/runs/stored'
import {
  addUsage,
  type Baseline,
  count,
  describeThrown,
  environmentOf,
  type HolderHookCall,
  NO_USAGE,
  type Round,
  type RunProgress,
  type Usage,
  type Verdict,
} from '@rondo/workflow'
import { Workspace } from '@rondo/workspace'
import { describeVerifiers } from './describe-verdict.ts'
import { FolderClaim } from './folder-claim.ts'
import type { JudgeCall } from './judge.ts'
import { Meter } from './meter.ts'
import type { Plan } from './plan.ts'
import type {} from './plugin.ts'
import { completionOf, explainRejection, rejection } from './verdict.ts'
import { Verifier } from './verifier.ts'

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
  /** What the journal says of the run that this goes on with. */
  past?: RunDetails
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
  readonly #verifier: Verifier
  #claim: FolderClaim | undefined
  #roundUsage = NO_USAGE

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
    this.#verifier = new Verifier(ctx, {
      ...options,
      folder: this.#folder,
      say: text => this.say(text),
      aside: work => this.#meter.aside(work),
    })
  }

  get roundUsage(): Usage {
    return this.#roundUsage
  }

  /** The checks, while they run. */
  get commands(): RunProgress['commands'] {
    return this.#verifier.commands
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
    signal.throwIfAborted()
    this.claimFolder()
    this.#claim?.name(this.#options.runId())
    const baseline = await this.#verifier.begin(stored, signal)
    await this.#meter.start()
    return baseline
  }

  /** Counts tokens towards the round under way. */
  spend(usage: Usage): void {
    this.#roundUsage = addUsage(this.#roundUsage, usage)
  }

  /** Tests a claim of completion. @throws WorkflowError `PROVIDER_UNAVAILABLE` if the judge meets an outage. */
  verify(objective: string, baseline: Baseline, call: JudgeCall): Promise<Verdict> {
    return this.#verifier.verify(objective, baseline, call)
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
      if (verdict && !rejected) return { outcome: 'accepted', note: describeVerifiers(completionOf(verdict)) }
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
