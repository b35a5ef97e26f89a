import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { GoalView } from '@deepseek-ai/dsh-goal'
import { type AgentWatch, watchAgent } from '@rondo/children'
import {
  announce,
  type Baseline,
  explainBaseline,
  explainPlan,
  explainRejection,
  type Progress,
  Referee,
  rejection,
  type Verdict,
} from '@rondo/loops'
import { addUsage, NO_USAGE, oneLine, type RunProgress, type Usage } from '@rondo/workflow'
import type { GoalConfig } from './config.ts'
import type { GoalTerms } from './events.ts'
import { roundPrompt } from './prompt.ts'

export interface ActivationOptions extends GoalConfig {
  agent: Agent
  goal: GoalView
  /** The baseline is filled in when it has been taken. */
  terms: GoalTerms
  outage: (reason: string) => void
}

interface Standing {
  baseline: Baseline
  progress: Progress
}

/** One goal from when it is armed until its rounds stop: its checks, its progress and its tokens. It decides nothing. */
export class Activation {
  /** Settles when the baseline has been taken. It rejects if the plan is unusable. */
  readonly ready: Promise<Standing>
  /** The goal as it last was while it was the session's. */
  goal: GoalView
  usage: Usage = NO_USAGE
  /** The model's last words. */
  summary = ''
  /** The latest claim of completion. */
  claim?: { verdict: Verdict; round: number }
  /** Set when a claim has made the goal complete. */
  verifiedBy?: string[]

  readonly #ctx: Context
  readonly #options: ActivationOptions
  readonly #watch: AgentWatch
  readonly #closed = new AbortController()
  #referee?: Referee
  #roundUsage: Usage = NO_USAGE
  #roundSince = Date.now()

  constructor(ctx: Context, options: ActivationOptions) {
    const { agent, goal, outageWaitMs, outage } = options
    this.#ctx = ctx
    this.#options = options
    this.goal = goal
    this.#watch = watchAgent(agent, {
      outageWaitMs,
      outage,
      notice: text => this.say(text),
      spend: usage => {
        this.usage = addUsage(this.usage, usage)
        this.#roundUsage = addUsage(this.#roundUsage, usage)
        announce(ctx, root => root.emit('goal-rounds/spend', agent, this.usage, usage))
      },
    })
    this.ready = this.#begin()
  }

  prompt(round: number, note: string): string {
    this.#roundSince = Date.now()
    const { plan, baseline } = this.#options.terms
    const { claim, goal } = this
    // The session remembers, so the baseline is told once. The terms are repeated because it may be compacted.
    const rejected = claim?.round === round - 1 && rejection(claim.verdict)
    const findings = rejected ? explainRejection(claim.verdict, claim.round) : ''
    const opening = round === 1 ? explainBaseline(baseline?.checks ?? []) : ''
    return roundPrompt(goal, round, [explainPlan(plan), opening, findings, note])
  }

  async verify({ objective, roundsStarted }: GoalView, cancel: AbortSignal): Promise<Verdict> {
    const standing = await this.ready
    const claim = { objective, protection: standing.baseline.protection, progress: standing.progress }
    const signal = AbortSignal.any([cancel, this.#closed.signal])
    // The judge descends from the agent, so the watch has already counted its tokens.
    const [verdict, progress] = await this.#judged().verify(claim, { signal, spend: () => undefined })
    standing.progress = progress
    this.claim = { verdict, round: roundsStarted }
    return verdict
  }

  /** Reports the round that has ended. Gives why the goal is stuck, if it is. */
  async review(round: number): Promise<string | undefined> {
    const standing = await this.ready
    const { progress, changed, stall } = await this.#judged().endRound(standing.progress)
    standing.progress = progress
    const { summary, claim } = this
    const verdict = claim?.round === round ? claim.verdict : undefined
    const report = { round, maxRounds: this.goal.maxGoalRounds, summary, changed, verdict, usage: this.#roundUsage }
    this.#roundUsage = NO_USAGE
    announce(this.#ctx, root => root.emit('loop/round', this.#options.agent, report))
    // A claim that is rejected in the last round ends at the cap.
    if (!stall || (verdict && round >= report.maxRounds)) return undefined
    return summary ? `${stall}\nThe agent last said: ${oneLine(summary, 1000)}` : stall
  }

  /** The goal in the terms of a run, whose agents are its rounds. */
  progress(): RunProgress {
    const { agent } = this.#options
    const { roundsStarted, maxGoalRounds } = this.#ctx.get('goals')?.get(agent) ?? this.goal
    const label = `round ${roundsStarted}/${maxGoalRounds}`
    const round = { seq: roundsStarted, label, childId: agent.id, startedAt: this.#roundSince, usage: this.#roundUsage }
    const running = agent.status === 'running' ? [{ ...round, ...this.#watch.activity() }] : []
    const done = Math.max(0, roundsStarted - running.length)
    return { queued: 0, done, failed: 0, reused: 0, running, usage: this.usage }
  }

  say(text: string): void {
    announce(this.#ctx, root => root.emit('loop/notice', this.#options.agent, text))
  }

  close(): void {
    this.#closed.abort()
    this.#watch.stop()
    this.#referee?.close()
  }

  async #begin(): Promise<Standing> {
    const { agent, terms } = this.#options
    const { plan, baseline } = terms
    const referee = this.#judged()
    const standing = baseline
      ? { baseline, progress: await referee.restart() }
      : await referee.begin(this.#closed.signal)
    this.#closed.signal.throwIfAborted()
    terms.baseline = standing.baseline
    announce(this.#ctx, root => root.emit('goal-rounds/start', agent, this.goal, { plan, baseline: standing.baseline }))
    return standing
  }

  /** Made on first use, so that a judge that cannot be had rejects {@link ready}. */
  #judged(): Referee {
    const { agent, terms, judgeProvider: route } = this.#options
    return (this.#referee ??= new Referee(this.#ctx, { agent, plan: terms.plan, route, seesAll: true }))
  }
}
