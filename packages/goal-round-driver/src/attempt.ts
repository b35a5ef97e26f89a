import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { GoalView } from '@deepseek-ai/dsh-goal'
import type { JobSnapshot } from '@deepseek-ai/dsh-jobs'
import { type AgentWatch, watchAgent } from '@rondo/children'
import { fitTexts, restateAfterCompaction } from '@rondo/dsh-host/restating'
import { countDescendants, watchWritingCalls } from '@rondo/dsh-host/tool-results'
import { explainStanding } from '@rondo/loops/briefing'
import { tellHistory } from '@rondo/loops/history'
import { Loop, type RoundWork } from '@rondo/loops/loop'
import { completionOf, explainRejection, rejection } from '@rondo/loops/verdict'
import {
  type Baseline,
  type Completion,
  listDiscarded,
  oneLine,
  type Round,
  type SandboxWatch,
  type Verdict,
  WorkflowError,
} from '@rondo/workflow'
import type { GoalConfig } from './config.ts'
import type { GoalEnding } from './ending.ts'
import { explainObjective, explainOverdue, roundPrompt } from './prompt.ts'
import type { GoalControl, GoalRun } from './run.ts'

const VERIFIED =
  'This call was not made. The goal is complete and its files were verified as they are, so nothing that could change ' +
  'them runs in the rest of this round. Give your last message, and say in it if anything is left to do.'

export interface AttemptOptions extends GoalConfig {
  agent: Agent
  goal: GoalView
  run: GoalRun
  outage: (reason: string) => void
  /** The agent goes on repeating itself, though it has been warned. */
  repeats: (reason: string) => void
  /** Puts a notice into the session, if that is still open. */
  tell: (text: string) => void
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
  readonly #stopRestating: () => void
  /** Aborts the checks after a round, once the goal is to stop. */
  readonly #halted = new AbortController()
  readonly #finished = new AbortController()
  /** The goal as it last was while it was the session's. */
  #goal: GoalView
  /** The model's last words. */
  #summary = ''
  /** The latest claim of completion. It is `granted` once it has made the goal complete. */
  #claim?: { verdict: Verdict; round: number; granted?: true }
  #open?: Pick<RoundWork, 'round' | 'ended' | 'retried'> & { since: number }
  #lastRound?: Promise<Round>
  /** Set from a verified claim to the end of its round's turn. */
  #allowWrites?: () => void

  constructor(ctx: Context, options: AttemptOptions) {
    const { agent, goal, run, judgeProvider: route, outageWaitMs, outage, repeats } = options
    const record: GoalRun['record'] = entry => run.record(entry)
    const { objective, file, plan } = run.args
    const source = file === undefined ? undefined : { file, objective }
    const loop = new Loop(ctx, {
      agent,
      plan,
      source,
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
      repeats,
      account: run.account,
      notice: text => loop.say(text),
      spend(usage) {
        loop.spend(usage)
        run.spend(usage)
      },
    })
    this.#sandbox = ctx.get('workflowSandbox')?.watch(({ message }) => loop.say(message))
    this.#stopCounting = countDescendants(agent)
    this.#stopRestating = restateAfterCompaction(agent, () => [
      this.#objective(),
      ...loop.terms(run.account.deadline),
      tellHistory(loop.rounds, loop.room),
    ])
    this.ready = this.#begin()
  }

  get goal(): GoalView {
    return this.#goal
  }

  goalChanged(goal: GoalView): void {
    this.#goal = goal
  }

  prompt(round: number, overdue: JobSnapshot[]): string {
    const { rounds, room } = this.#loop
    const last = rounds.at(-1)
    // The session remembers, so only news is told. The terms are repeated because it may be compacted.
    const isNews = round === 1 || (last?.checks ?? last?.findings ?? last?.wentBack) !== undefined
    // A claim that was made between two rounds is in no record.
    const claim = this.#claim?.round === round - 1 && !last?.verdict ? this.#claim : undefined
    const rejected = claim && rejection(claim.verdict) ? explainRejection(claim.verdict, claim.round) : ''
    return roundPrompt(this.#objective(), `${round}/${this.#goal.maxGoalRounds}`, [
      ...this.#loop.terms(this.run.account.deadline),
      ...fitTexts([...(isNews ? this.#standing() : []), rejected], room),
      explainOverdue(overdue),
    ])
  }

  roundEntered(round: number): void {
    this.#open = { round, since: Date.now() }
    this.#goal = { ...this.#goal, roundsStarted: round }
    this.#summary = ''
    this.#loop.beginRound()
  }

  /** Gives whether another round is to follow. In a person's session none does, since they are there to decide. */
  roundFailed(note: string): boolean {
    const open = this.#open
    this.roundCutShort('failed', note)
    const retried = open && this.run.unattended && this.#loop.mayRetry({ ...open, maxRounds: this.#goal.maxGoalRounds })
    if (retried) open.retried = true
    return retried ?? false
  }

  /** No more rounds will follow, so nobody should wait for checks. */
  halted(): void {
    this.#halted.abort()
  }

  /** The first cause stands. */
  roundCutShort(outcome: 'failed' | 'interrupted', note?: string): void {
    if (this.#open) this.#open.ended ??= { outcome, note }
  }

  modelSaid(text: string): void {
    this.#summary = text.trim() || this.#summary
  }

  /** Gives a text in place of the verdict if the claim must be made again. */
  async verify({ objective, roundsStarted }: GoalView, cancel: AbortSignal): Promise<Verdict | string> {
    const signal = AbortSignal.any([cancel, this.#finished.signal])
    // The judge descends from the agent, so the watch has already counted its tokens.
    await this.ready
    const verdict = await this.#loop.verify(objective, { signal, spend: () => undefined })
    const overtaken = this.#loop.overtaken(verdict)
    this.#claim = overtaken ? undefined : { verdict, round: roundsStarted }
    return overtaken ? `Not yet: ${overtaken}. It follows. Take it into account before you claim again.` : verdict
  }

  /**
   * The model has marked the goal complete. Gives what verified that.
   * @param inRound is false in a person's turn, which may have more to do than the goal.
   */
  claimGranted(inRound: boolean): Completion | undefined {
    if (!this.#claim) return undefined
    this.#claim.granted = true
    const completion = completionOf(this.#claim.verdict)
    // The turn goes on after the claim, and a complete goal cannot be opened again if a later edit breaks it.
    if (inRound && completion.verifiedBy.length > 0) {
      const refuse = () => Promise.reject(new WorkflowError(VERIFIED, 'INVALID_ARGUMENT'))
      this.#allowWrites ??= watchWritingCalls(this.#options.agent, refuse)
    }
    return completion
  }

  turnEnded(): void {
    this.#allowWrites?.()
    this.#allowWrites = undefined
  }

  /**
   * Ends the round that is open, if one is. Gives why the goal is stuck, if it is.
   * @param busy puts off the checks, since they would end the agent's jobs.
   */
  async endRound(busy = false): Promise<string | undefined> {
    if (!this.#open) return undefined
    const { blockedReason, maxGoalRounds: maxRounds } = this.#goal
    const { round, retried, ended = blockedReason && { outcome: 'blocked', note: blockedReason.message } } = this.#open
    const [claim, summary] = [this.#claim, this.#summary]
    const verdict = claim?.round === round && (claim.granted ?? rejection(claim.verdict)) ? claim.verdict : undefined
    this.#open = undefined
    const { outcome, note = '' } = await (this.#lastRound = this.#loop.endRound(
      {
        round,
        maxRounds,
        summary,
        verdict,
        ended,
        retried,
      },
      busy || ended?.outcome === 'interrupted'
        ? undefined
        : AbortSignal.any([this.#halted.signal, this.#finished.signal]),
    ))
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
    this.turnEnded()
    this.#stopRestating()
    const [value, agentsStarted] = [this.#ending(current, disarmedBecause), this.#stopCounting()]
    this.roundCutShort('interrupted')
    await Promise.all([this.endRound(), this.#lastRound])
    this.#loop.close()
    await this.#options.leave().catch(() => undefined)
    const sandbox = await this.#sandbox?.end()
    await this.run.close({ value, agentsStarted, sandbox: sandbox?.length ? sandbox : undefined })
    // dsh shows a goal's status and no result, so the session is where a person learns of this.
    const [lost] = this.run.unattended ? [] : listDiscarded(this.run.id, (await this.run.result).changes)
    if (lost) this.#options.tell(lost)
  }

  #objective(): string {
    return explainObjective(this.#goal, this.#loop.describePlan())
  }

  #standing(): string[] {
    return this.run.baseline ? explainStanding(this.run.baseline, this.#loop.rounds) : []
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
    run.accept(baseline, outcome => this.#loop.conclude(outcome))
    const { checks, protect } = run.args.plan
    if (!run.past && checks.length + protect.length > 0) await run.recordFiles()
    return baseline
  }
}
