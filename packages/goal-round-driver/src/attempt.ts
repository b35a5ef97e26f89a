import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { GoalView } from '@deepseek-ai/dsh-goal'
import type { JobSnapshot } from '@deepseek-ai/dsh-jobs'
import { type AgentWatch, watchAgent } from '@rondo/children'
import { countDescendants } from '@rondo/dsh-host/tool-results'
import { Loop, type RoundWork } from '@rondo/loops/loop'
import { completionOf, explainPlan, explainRejection, rejection } from '@rondo/loops/verdict'
import { type Baseline, type Completion, oneLine, type Round, type SandboxWatch, type Verdict } from '@rondo/workflow'
import type { GoalConfig } from './config.ts'
import type { GoalEnding } from './ending.ts'
import { explainOverdue, roundPrompt } from './prompt.ts'
import type { GoalControl, GoalRun } from './run.ts'

export interface AttemptOptions extends GoalConfig {
  agent: Agent
  goal: GoalView
  run: GoalRun
  outage: (reason: string) => void
  /** Saves or closes the session, so that another process may take it up. */
  leave: () => Promise<unknown>
}

/** One goal from when it is armed until its rounds stop: its checks, its rounds and its ending. It starts no round. */
export class Attempt {
  /** Settles when the baseline has been taken. It rejects if the plan is unusable. */
  readonly ready: Promise<Baseline>
  readonly run: GoalRun

  readonly #options: AttemptOptions
  readonly #loop: Loop
  readonly #watch: AgentWatch
  readonly #sandbox: SandboxWatch | undefined
  readonly #stopCounting: () => number
  readonly #finished = new AbortController()
  /** The goal as it last was while it was the session's. */
  #goal: GoalView
  /** The model's last words. */
  #summary = ''
  /** The latest claim of completion. It is `granted` once it has made the goal complete. */
  #claim?: { verdict: Verdict; round: number; granted?: true }
  #open?: Pick<RoundWork, 'round' | 'ended'> & { since: number }
  #lastRound?: Promise<Round>

  constructor(ctx: Context, options: AttemptOptions) {
    const { agent, goal, run, judgeProvider: route, outageWaitMs, outage } = options
    const record: GoalRun['record'] = entry => run.record(entry)
    const loop = new Loop(ctx, {
      agent,
      plan: run.args.plan,
      route,
      seesAll: true,
      runId: () => run.id,
      record,
      past: run.past,
    })
    this.run = run
    this.#options = options
    this.#goal = goal
    this.#loop = loop
    this.#watch = watchAgent(agent, {
      outageWaitMs,
      outage,
      account: run.account,
      notice: text => loop.say(text),
      spend(usage) {
        loop.spend(usage)
        run.spend(usage)
      },
    })
    this.#sandbox = ctx.get('workflowSandbox')?.watch(({ message }) => loop.say(message))
    this.#stopCounting = countDescendants(agent)
    this.ready = this.#begin()
  }

  get goal(): GoalView {
    return this.#goal
  }

  goalChanged(goal: GoalView): void {
    this.#goal = goal
  }

  prompt(round: number, overdue: JobSnapshot[]): string {
    const claim = this.#claim
    // The session remembers, so the baseline is told once. The terms are repeated because it may be compacted.
    const findings =
      claim?.round === round - 1 && rejection(claim.verdict) && explainRejection(claim.verdict, claim.round)
    const opening = round === 1 && this.run.baseline?.findings
    return roundPrompt(this.#goal, round, [
      explainPlan(this.run.args.plan),
      opening || '',
      findings || '',
      explainOverdue(overdue),
    ])
  }

  roundEntered(round: number): void {
    this.#open = { round, since: Date.now() }
    this.#goal = { ...this.#goal, roundsStarted: round }
    this.#summary = ''
  }

  /** The first cause stands. */
  roundCutShort(outcome: 'failed' | 'interrupted', note?: string): void {
    if (this.#open) this.#open.ended ??= { outcome, note }
  }

  modelSaid(text: string): void {
    this.#summary = text.trim() || this.#summary
  }

  async verify({ objective, roundsStarted }: GoalView, cancel: AbortSignal): Promise<Verdict> {
    const signal = AbortSignal.any([cancel, this.#finished.signal])
    // The judge descends from the agent, so the watch has already counted its tokens.
    const verdict = await this.#loop.verify(objective, await this.ready, { signal, spend: () => undefined })
    this.#claim = { verdict, round: roundsStarted }
    return verdict
  }

  /** The model has marked the goal complete. Gives what verified that. */
  claimGranted(): Completion | undefined {
    if (this.#claim) this.#claim.granted = true
    return this.#claim && completionOf(this.#claim.verdict)
  }

  /** Ends the round that is open, if one is. Gives why the goal is stuck, if it is. */
  async endRound(): Promise<string | undefined> {
    if (!this.#open) return undefined
    const { blockedReason, maxGoalRounds: maxRounds } = this.#goal
    const { round, ended = blockedReason && { outcome: 'blocked', note: blockedReason.message } } = this.#open
    const [claim, summary] = [this.#claim, this.#summary]
    const verdict = claim?.round === round && (claim.granted ?? rejection(claim.verdict)) ? claim.verdict : undefined
    this.#open = undefined
    const { outcome, note = '' } = await (this.#lastRound = this.#loop.endRound({
      round,
      maxRounds,
      summary,
      verdict,
      ended,
    }))
    if (outcome !== 'stalled') return undefined
    return summary ? `${note}\nThe agent last said: ${oneLine(summary, 1000)}` : note
  }

  /** Adds to the reason for a halt what the last claim of completion lacked. */
  explain(message: string): string {
    const reason = this.#claim && rejection(this.#claim.verdict)
    return reason ? `${message}\nThe last claim of completion was rejected: ${reason}` : message
  }

  /** The goal in the terms of a run, whose agents are its rounds. */
  progress(): ReturnType<GoalControl['progress']> {
    const { agent } = this.#options
    const { roundsStarted: seq, maxGoalRounds } = this.#goal
    const round = { seq, label: `round ${seq}/${maxGoalRounds}`, childId: agent.id, usage: this.#loop.roundUsage }
    const running = this.#open ? [{ ...round, startedAt: this.#open.since, ...this.#watch.activity() }] : []
    return { queued: 0, done: seq - running.length, failed: 0, reused: 0, running, commands: this.#loop.commands }
  }

  say(text: string): void {
    this.#loop.say(text)
  }

  /**
   * Ends the run.
   * @param current the session's goal now.
   * @param disarmedBecause is given if the goal is still active.
   */
  async finish(current: GoalView | undefined, disarmedBecause = 'Resume it to go on.'): Promise<void> {
    this.run.detach()
    this.#finished.abort()
    this.#watch.stop()
    const [value, agentsStarted] = [this.#ending(current, disarmedBecause), this.#stopCounting()]
    this.roundCutShort('interrupted')
    await Promise.all([this.endRound(), this.#lastRound])
    this.#loop.close()
    await this.#options.leave().catch(() => undefined)
    const sandbox = await this.#sandbox?.end()
    await this.run.close({ value, agentsStarted, sandbox: sandbox?.length ? sandbox : undefined })
  }

  #ending(current: GoalView | undefined, disarmedBecause: string): GoalEnding {
    const { id, phase, blockedReason, roundsStarted } = this.#goal
    const rounds = { roundsStarted, summary: this.#summary }
    if (phase === 'complete') {
      return { status: phase, ...(this.#claim?.granted && completionOf(this.#claim.verdict)), ...rounds }
    }
    if (current?.id !== id) return { status: 'cleared', ...rounds }
    if (blockedReason) return { status: 'blocked', code: blockedReason.code, reason: blockedReason.message, ...rounds }
    return phase === 'paused'
      ? { status: phase, ...rounds }
      : { status: 'disarmed', reason: disarmedBecause, ...rounds }
  }

  async #begin(): Promise<Baseline> {
    const { run } = this
    if (await run.workspaceChanged()) this.say("The workspace has been changed since this goal's last round.")
    const baseline = await this.#loop.begin(run.baseline, this.#finished.signal)
    this.#finished.signal.throwIfAborted()
    run.accept(baseline)
    return baseline
  }
}
