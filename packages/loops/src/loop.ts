import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { nameCheck } from '@rondo/children'
import { ancestorsOf, describeAgent } from '@rondo/dsh-host/describe-agent'
import { isReadOnly } from '@rondo/dsh-host/own-folder'
import { limitsOf, type WorkerLimits } from '@rondo/dsh-host/worker-limits'
import { checkpointsOf } from '@rondo/runs/checkpoints'
import { runsOf } from '@rondo/runs/service'
import type { RunDetails } from '@rondo/runs/stored'
import {
  addUsage,
  type Baseline,
  type CheckResult,
  count,
  describeThrown,
  environmentOf,
  type HolderHookCall,
  isPlainObject,
  NO_USAGE,
  realPath,
  type Round,
  type RunMessage,
  type RunOutcome,
  type RunProgress,
  type Usage,
  type Verdict,
  type Written,
} from '@rondo/workflow'
import { type Checkpoints, gitTopOf } from '@rondo/workspace'
import type { Author } from './authorship.ts'
import { explainRules, roomIn } from './briefing.ts'
import { describeBest, describeMoment } from './describe-round.ts'
import { describeVerifiers } from './describe-verdict.ts'
import { FolderClaim } from './folder-claim.ts'
import { goBack } from './going-back.ts'
import type { JudgeCall } from './judge.ts'
import { LivePlan } from './live-plan.ts'
import { Meter } from './meter.ts'
import type { Plan } from './plan.ts'
import type {} from './plugin.ts'
import { bestRound, breachAfter, hasFailed, isDue } from './ratchet.ts'
import { extend, failureOf, isNotes, NO_STREAKS, refusalOf, stallOf } from './stalls.ts'
import { completionOf, explainPlan, explainRejection, rejection } from './verdict.ts'
import { Verifier } from './verifier.ts'

/** So many rounds in a row may fail before the loop ends. */
const MAX_FAILED_ROUNDS = 3
const MAX_DIFF_CHARS = 6000
/** A loop that goes round in circles is told by this many of its latest states. */
const REMEMBERED_STATES = 8

export interface LoopOptions {
  /** Checks run in its folder and sandbox. Its tool calls and its descendants' are the worker's. */
  agent: Agent
  plan: Plan
  /** The file that the objective was read from, and what it then said. */
  source?: { file: string; objective: string }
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
export interface RoundWork extends Pick<
  Round,
  'round' | 'maxRounds' | 'summary' | 'handoff' | 'call' | 'verdict' | 'retried'
> {
  /** Set if the work was done before the loop was resumed, so that what it changed is not known. */
  unseen?: boolean
  /** Set if the worker was blocked or did not get to the end of the round, or if a message has overtaken its claim. */
  ended?: { outcome: 'blocked' | 'failed' | 'interrupted' | 'rejected'; note?: string }
}

/** All that a loop has once it has begun. */
interface Begun {
  baseline: Baseline
  checkpoints: Checkpoints
  meter: Meter
  verifier: Verifier
  limits: WorkerLimits
}

/** The host's side of Ralph or a goal, from when it starts or resumes until it stops: is it done, worse, or stuck? */
export class Loop {
  readonly #ctx: Context
  readonly #options: LoopOptions
  readonly #folder: string
  readonly #livePlan: LivePlan | undefined
  readonly #rounds: Round[]
  #parts: Partial<Begun> = {}
  #claim: FolderClaim | undefined
  #roundUsage = NO_USAGE
  #streaks = NO_STREAKS
  #states: { checkpoint: string; failure: string }[] = []
  #messages = 0
  /** The checks that failed when the loop was resumed on changed files, until a round has run them. */
  #brokenOutside: string[] = []

  constructor(ctx: Context, options: LoopOptions) {
    const { agent, source, past } = options
    this.#ctx = ctx
    this.#options = options
    this.#folder = describeAgent(agent).cwd ?? environmentOf(ctx).cwd
    this.#rounds = [...(past?.rounds ?? [])]
    this.#livePlan = source && new LivePlan(this.#folder, source, this.#rounds)
  }

  /** Those that have ended, before any resume too. */
  get rounds(): readonly Round[] {
    return this.#rounds
  }

  get roundUsage(): Usage {
    return this.#roundUsage
  }

  /** The checks, while they run. */
  get commands(): RunProgress['commands'] {
    return this.#parts.verifier?.commands
  }

  /** How many characters a round's prompt may spend on what earlier rounds did. */
  get room(): number {
    return roomIn(this.#parts.limits ?? {})
  }

  /** Whether a round that fails now is followed by another. The count starts afresh with a resume. */
  mayRetry({ round, maxRounds }: Pick<Round, 'round' | 'maxRounds'>): boolean {
    const failed = this.#rounds.length - 1 - this.#rounds.findLastIndex(({ retried }) => !retried)
    return round < maxRounds && failed + 1 < MAX_FAILED_ROUNDS
  }

  /** Whether a person has changed the objective since the last round ended. */
  get objectiveEdited(): boolean {
    return this.#livePlan?.edited ?? false
  }

  /** Why a claim that has passed its test does not count after all, if it does not. Checks can take minutes. */
  overtaken(verdict: Verdict): string | undefined {
    const unread = !rejection(verdict) && this.#allMessages().some(({ readBy }) => readBy === undefined)
    return unread ? 'a message arrived that the worker had not read' : undefined
  }

  /** The objective as a worker is told it, if it comes from a file. */
  describePlan(): string | undefined {
    return this.#livePlan?.describe()
  }

  /** What holds in every round, as a worker is told it. The first may be empty. */
  terms(deadline: number | undefined): string[] {
    const { plan } = this.#options
    const inGit = gitTopOf(realPath(this.#folder)) !== undefined
    return [explainPlan(plan), explainRules(plan, { ...this.#parts.limits, inGit, deadline })]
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
   * Gives the stored baseline or, by running the checks once, a new one. It watches tool calls until {@link close}.
   * @throws WorkflowError if the plan's judge cannot be had, and `INVALID_ARGUMENT` if no work could satisfy the plan.
   */
  async begin(stored: Baseline | undefined, signal: AbortSignal): Promise<Baseline> {
    const { agent, plan, past, runId, record } = this.#options
    const [folder, say] = [this.#folder, (text: string) => this.say(text)]
    signal.throwIfAborted()
    this.claimFolder()
    this.#claim?.name(runId())
    const checkpoints = checkpointsOf(this.#ctx, runId(), folder)
    const crashed = past?.summary.status === 'crashed'
    const turnEnds = plan.checks.length > 0 || this.#livePlan ? this.#readPlan : undefined
    const keep = plan.checks.length > 0 ? (files: Written) => record({ type: 'written', files }) : undefined
    const meter = new Meter({ agent, folder, checkpoints, say, turnEnds, keep, isNotes: this.#isNotes })
    const verifier = new Verifier(this.#ctx, {
      ...this.#options,
      folder,
      checkpoints,
      say,
      take: () => meter.take(),
      aside: work => meter.aside(work),
    })
    this.#parts = { checkpoints, meter, verifier }

    this.#readPlan(() => (crashed ? 'unknown' : 'person'))
    const [limits] = await Promise.all([limitsOf(agent, signal), meter.begin()])
    const baseline = await verifier.begin(stored, signal)
    const last = this.#rounds.at(-1)
    const left = last ? (last.wentBack?.checkpoint ?? last.checkpoint) : stored?.checkpoint
    // Otherwise the next round would be blamed for what a person's edit or undo has broken.
    if (!crashed && left !== meter.checkpoint && last?.checks?.some(({ status }) => status === 'passed')) {
      this.#brokenOutside = ((await this.#check(signal)) ?? []).filter(hasFailed).map(({ command }) => command)
    }
    meter.start(left, crashed ? (past.written ?? []) : undefined)
    meter.disturbed ||= last !== undefined && !last.checks
    this.#parts = { baseline, checkpoints, meter, verifier, limits }
    this.#messages = this.#allMessages().length
    this.#remember(meter.checkpoint, failureOf(this.#standing()))
    return baseline
  }

  /** From here to {@link endRound}, what is written through the agent's tools is the worker's. */
  beginRound(): void {
    this.#parts.meter?.open()
  }

  /** Counts tokens towards the round under way. */
  spend(usage: Usage): void {
    this.#roundUsage = addUsage(this.#roundUsage, usage)
  }

  /** Tests a claim of completion. @throws WorkflowError `PROVIDER_UNAVAILABLE` if the judge meets an outage. */
  verify(objective: string, call: JudgeCall): Promise<Verdict> {
    const { verifier, baseline, meter } = this.#begun
    meter.turnEnds()
    const said = this.#allMessages().flatMap(({ from, text }) => (from === 'person' ? text : []))
    return verifier.verify({ objective: this.#livePlan?.objective ?? objective, said }, baseline, call)
  }

  /**
   * Every round ends here, however it went: the workspace is looked at and checked, the loop goes back if that is due,
   * and the outcome is decided, recorded and told.
   * @param signal aborts the checks. Without one, none are run.
   */
  async endRound({ ended, unseen, ...work }: RoundWork, signal?: AbortSignal): Promise<Round> {
    const { agent, runId, record } = this.#options
    const { meter } = this.#begun
    const { verdict } = work
    const rejected = verdict && rejection(verdict)
    const accepted = verdict && !rejected
    await meter.finish()
    const checks = await this.#checkRound(verdict, accepted ? undefined : signal)
    const findings = rejected && explainRejection(verdict, work.round)
    const round: Round = { ...work, outcome: 'continued', ...meter.files, checks, findings, usage: this.#roundUsage }
    if (unseen) round.changed = null
    if (rejected) Object.assign(round, { outcome: 'rejected', note: rejected })
    Object.assign(round, accepted ? { outcome: 'accepted', note: describeVerifiers(completionOf(verdict)) } : ended)

    this.#rounds.push(round)
    const idle = this.#findStall(round)
    if (!accepted) await this.#ratchet(round, round.outcome === 'blocked' ? undefined : signal)
    const stall = round.wentBack ? this.#findCircle(round.wentBack) : idle
    // A claim that is rejected in the last round ends at the cap.
    if (stall && !accepted && !ended && !(verdict && work.round >= work.maxRounds)) {
      Object.assign(round, { outcome: 'stalled', note: stall })
    }
    round.plan = this.#livePlan?.takeChange()

    meter.close()
    this.#roundUsage = NO_USAGE
    record({ type: 'round', at: Date.now(), ...round })
    runsOf(this.#ctx).emit(runId(), { type: 'round', ...round })
    this.#announce(root => root.emit('loop/round', agent, round))
    return round
  }

  /** Names the best round in the outcome of a loop that has stopped unfinished. */
  conclude(outcome: RunOutcome): RunOutcome {
    const { status, value, text, error, halt } = outcome
    const { baseline } = this.#parts
    const best = baseline && status !== 'completed' && halt?.code !== 'refused' && bestRound(baseline, this.#rounds)
    if (!best) return outcome
    const sentence = `\n\n${describeBest(best, this.#options.runId())}`
    const told = error === undefined ? { text: (text ?? '') + sentence } : { error: error + sentence }
    return { ...outcome, ...told, value: isPlainObject(value) ? { ...value, best } : value }
  }

  /** Tells the user something. */
  say(text: string): void {
    runsOf(this.#ctx).emit(this.#options.runId(), { type: 'notice', text })
    this.#announce(root => root.emit('loop/notice', this.#options.agent, text))
  }

  close(): void {
    this.#parts.meter?.stop()
    this.#claim?.release()
  }

  get #begun(): Begun {
    if (!this.#parts.baseline) throw new Error('The loop has not begun.')
    return this.#parts as Begun
  }

  readonly #isNotes = (path: string) => path === this.#livePlan?.path || isNotes(path, this.#options.plan.checks)

  readonly #readPlan = (writer: (path: string) => Author) => {
    const news = this.#livePlan?.look(writer)
    if (news) this.say(news)
  }

  /** How the checks last stood. */
  #standing(): CheckResult[] | undefined {
    const last = this.#rounds.findLast(({ checks }) => checks)
    return last ? last.checks : this.#begun.baseline.checks
  }

  /** Gives how the checks stand after a round, unless nothing calls for running them. */
  async #checkRound(verdict: Verdict | undefined, signal: AbortSignal | undefined): Promise<CheckResult[] | undefined> {
    const { disturbed } = this.#begun.meter
    if (verdict?.checks.length && !disturbed) return verdict.checks
    // They may depend on more than the files, so a loop is not ended on an old result.
    const { stallRounds } = this.#options.plan
    const decisive = stallRounds > 0 && this.#streaks.futile + 1 >= stallRounds && failureOf(this.#standing()) !== ''
    return disturbed || decisive ? this.#check(signal) : undefined
  }

  async #check(signal: AbortSignal | undefined): Promise<CheckResult[] | undefined> {
    if (!signal || signal.aborted || this.#options.plan.checks.length === 0) return undefined
    return this.#parts.verifier?.check(signal).catch((error: unknown) => {
      if (!signal.aborted) this.say(`The checks could not be run: ${describeThrown(error)}`)
      return undefined
    })
  }

  /** Adds to the latest round what it broke, and goes back if that is due. */
  async #ratchet(round: Round, signal: AbortSignal | undefined): Promise<void> {
    const { baseline, checkpoints, meter, verifier } = this.#begun
    if (round.checks && round.checkpoint) round.altered = await verifier.altered(baseline, round.checkpoint)
    const breach = breachAfter(baseline, this.#rounds)
    const outside = round.checks ? this.#brokenOutside.splice(0) : []
    if (!breach || !round.checkpoint || !checkpoints.has(breach.good.checkpoint)) return
    if (breach.since === round) {
      if (breach.checks.every(command => outside.includes(command))) {
        round.stayed = `Changes made while the loop was stopped broke ${breach.checks.map(nameCheck).join(' and ')}, so no round is taken back for that.`
        return
      }
      const { text } = await checkpoints.diff(breach.good.checkpoint, round.checkpoint, { maxChars: MAX_DIFF_CHARS })
      round.broke = { checks: breach.checks, diff: text }
    }
    if (!isDue(breach) || !signal || signal.aborted) return
    // The plan's ticks go back with the work. Other notes say what was learned.
    const isMemory = (path: string) => isNotes(path, this.#options.plan.checks) && path !== this.#livePlan?.path
    Object.assign(round, await goBack(breach, this.#rounds, { meter, isMemory, check: () => this.#check(signal) }))
    if (round.wentBack) this.#streaks = NO_STREAKS
  }

  /** Gives why the loop is stuck after its latest round, if it is. A person's message gives it a fresh start. */
  #findStall({ checkpoint, verdict, note }: Round): string | undefined {
    const { meter } = this.#begun
    const { plan, seesAll = false } = this.#options
    const [checks, messages, movement] = [this.#standing(), this.#allMessages().length, meter.movement(seesAll)]
    // With no check, what looks like notes may be the very work that the judge is asking for.
    const failure = failureOf(checks) || (plan.checks.length > 0 ? refusalOf(verdict) : '')
    const isKnown = failure !== '' && !meter.disturbed
    const futile = isKnown && this.#states.some(was => was.failure === failure && meter.isBackAt(was.checkpoint))
    this.#streaks = messages > this.#messages ? NO_STREAKS : extend(this.#streaks, { ...movement, futile })
    this.#messages = messages
    this.#remember(checkpoint, failure)
    return stallOf(this.#streaks, plan.stallRounds, { ...movement, checks, refusal: note })
  }

  #findCircle({ round }: NonNullable<Round['wentBack']>): string | undefined {
    const { plan, past } = this.#options
    const times = this.#rounds.slice(past?.rounds.length).filter(({ wentBack }) => wentBack?.round === round).length
    if (plan.stallRounds === 0 || times < plan.stallRounds) return undefined
    return `The loop has gone back ${count(times, 'time')} to the files from ${describeMoment(round)}, because each attempt broke a check.`
  }

  #remember(checkpoint: string | undefined, failure: string): void {
    if (checkpoint) this.#states = [...this.#states, { checkpoint, failure }].slice(-REMEMBERED_STATES)
  }

  #allMessages(): readonly RunMessage[] {
    return runsOf(this.#ctx).messages(this.#options.runId())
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
