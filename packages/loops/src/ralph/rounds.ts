import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { fitTexts } from '@rondo/dsh-host/restating'
import type { RunEvent } from '@rondo/runs/events'
import type { RunDetails } from '@rondo/runs/stored'
import type { Baseline, HolderHook, HolderHookCall, Round } from '@rondo/workflow'
import { explainStanding } from '../briefing.ts'
import { ASK_FOR_DEAD_ENDS, tellHistory } from '../history.ts'
import { Loop, type RoundWork } from '../loop.ts'
import { completionOf, rejection } from '../verdict.ts'
import { type Opening, type RalphArgs, type Review, workerLabel } from './script/main.ts'
import { type Briefing, explainHandoff } from './script/prompt.ts'
import { readReport, type Report } from './script/report.ts'

const RESUMED = 'The loop stopped there, and a person has now resumed it. What stood in the way may be gone.'

interface Setup {
  parent: Agent
  args: RalphArgs
  past: RunDetails | undefined
  runId: () => string
}

/** A round that was interrupted, or that failed and so ended the loop, runs again under its number. */
export function lastFinished(past: RunDetails | undefined): Round | undefined {
  return past?.rounds.findLast(({ outcome, retried }) => retried ?? (outcome !== 'failed' && outcome !== 'interrupted'))
}

const lastReported = (rounds: readonly Round[]) =>
  rounds.findLast(({ outcome }) => outcome !== 'failed' && outcome !== 'interrupted')

/** The host's side of Ralph's script. */
export class RalphRounds {
  /** Only our own script calls these, and the types that it shares with them are all JSON. */
  readonly hooks = {
    begin: (_: null, call: HolderHookCall) => this.#begin(call),
    review: (report: Report | null, call: HolderHookCall) => this.#review(report, call),
  } as unknown as Record<string, HolderHook>
  readonly loop: Loop
  readonly close: () => void

  readonly #setup: Setup
  /** With no verifier and no terms, this is dsh's Ralph: a worker gets only the last report, and none is retried. */
  readonly #plain: boolean
  readonly #accepted = Promise.withResolvers<undefined>()
  /** The first hook's, which writes to the journal for as long as the run lasts. */
  #record?: HolderHookCall['record']
  #begun?: { baseline: Baseline; terms: string[] }
  #nextRound: number
  /** The round that has begun and not ended, as it is recorded if it gets no further. */
  #open?: RoundWork
  #ending?: Promise<Round>

  constructor(ctx: Context, setup: Setup) {
    const { parent: agent, args, past, runId } = setup
    const { objective, file, plan, subagentProvider: route } = args
    const record: HolderHookCall['record'] = entry => this.#record?.(entry)
    this.#setup = setup
    this.#plain = !ctx.get('verifier') && !file && plan.checks.length + plan.protect.length === 0 && plan.judge !== true
    this.#nextRound = (lastFinished(past)?.round ?? 0) + 1
    const source = file === undefined ? undefined : { file, objective }
    this.loop = new Loop(ctx, { agent, plan, source, route, runId, record, past })
    const stopListening = ctx.root.on('runs/event', event => this.#hear(event))
    this.close = () => {
      stopListening()
      this.loop.close()
    }
  }

  get accepted(): Promise<void> {
    return this.#accepted.promise
  }

  /** For when the run ends. */
  async endOpenRound(): Promise<void> {
    await (this.#open ? this.#end(this.#open) : this.#ending)
  }

  async #begin(call: HolderHookCall): Promise<Opening> {
    const { args, past } = this.#setup
    this.#record = call.record
    const baseline = await this.loop.begin(past?.baseline, call.signal)
    if (baseline !== past?.baseline || baseline.maxRounds !== args.maxRounds)
      call.record({ ...baseline, type: 'baseline', maxRounds: args.maxRounds })
    const terms = [...this.loop.terms(call.account?.deadline), `${ASK_FOR_DEAD_ENDS} as an item of your evidence.`]
    this.#begun = { baseline, terms: this.#plain ? [] : terms }
    this.#accepted.resolve(undefined)

    const [round, last] = [this.#nextRound, lastReported(this.loop.rounds)]
    const worker = past?.calls.findLast(({ label, state }) => label === workerLabel(round) && state === 'done')
    const unreviewed = readReport(
      worker?.result && 'value' in worker.result && worker.result.value,
      args.maxHandoffChars,
    )
    // What it has spent is in a round's record already, unless the process died.
    const begun = past?.calls.findLast(({ label }) => label === workerLabel(round))
    if (begun && past?.rounds.at(-1)?.round !== round) this.loop.spend(begun.usage)
    const handoff = last ? reportOf(last) : null
    const sameTerms = past?.baseline?.maxRounds === args.maxRounds && !this.loop.objectiveEdited
    const prompt = sameTerms && begun?.state === 'interrupted' && !past.reopened && begun.prompt
    const opening: Opening = {
      briefing: this.#brief(),
      handoff,
      ...(prompt && { prompt }),
      ...(typeof unreviewed !== 'string' && { unreviewed }),
    }
    if (!handoff || last?.outcome !== 'accepted') return opening
    const completion = last.verdict ? completionOf(last.verdict) : { verifiedBy: [] }
    return { ...opening, ending: { status: 'complete', roundsStarted: last.round, report: handoff, ...completion } }
  }

  #brief(): Briefing {
    const { objective, maxRounds } = this.#setup.args
    const { rounds, room } = this.loop
    const { baseline, terms = [] } = this.#begun ?? {}
    const last = lastReported(rounds)
    const handoff = last ? explainHandoff(reportOf(last)) : ''
    const resumed = last?.outcome === 'blocked' || last?.outcome === 'stalled' ? RESUMED : ''
    const history = tellHistory(rounds, Math.min(room / 3, 4000), last)
    const news = fitTexts(
      [handoff, resumed, ...(baseline ? explainStanding(baseline, rounds) : [])],
      room - history.length,
    )
    const memory = this.#plain ? [handoff, resumed] : [history, ...news]
    return { objective: this.loop.describePlan() ?? objective, round: this.#nextRound, maxRounds, terms, memory }
  }

  async #review(report: Report | null, call: HolderHookCall): Promise<Review> {
    const work = report ? await this.#test(report, call) : this.#failure()
    call.signal.throwIfAborted()
    const { outcome, note, verdict, retried } = await this.#end(work, call.signal)
    const rejected = verdict ? rejection(verdict) : outcome === 'rejected' && note
    return {
      ...(rejected ? { rejected } : verdict && { completion: completionOf(verdict) }),
      ...(outcome === 'stalled' && { stall: note }),
      retry: retried ?? false,
      briefing: this.#brief(),
    }
  }

  #failure(): RoundWork {
    const work = { ...this.#blankRound(), ended: { outcome: 'failed' as const, note: this.#open?.ended?.note } }
    return !this.#plain && this.loop.mayRetry(work) ? { ...work, retried: true } : work
  }

  async #test({ status, summary, ...handoff }: Report, { signal, spend, account }: HolderHookCall): Promise<RoundWork> {
    const unseen = !this.#open && this.#setup.past?.summary.status !== 'crashed'
    const work = { ...this.#blankRound(), summary, handoff, unseen }
    this.#open = { ...work, ended: { outcome: 'interrupted' } }
    if (status === 'blocked') return { ...work, ended: { outcome: 'blocked', note: handoff.blocker } }
    if (status !== 'complete') return work
    const verdict = await this.loop.verify(this.#setup.args.objective, {
      signal,
      account,
      spend: usage => {
        spend(usage)
        this.loop.spend(usage)
      },
    })
    const note = this.loop.overtaken(verdict)
    return note ? { ...work, ended: { outcome: 'rejected', note } } : { ...work, verdict }
  }

  #hear(event: RunEvent): void {
    if (event.type === 'agent-start' && event.runId === this.#setup.runId()) {
      // An engine without hooks gets here with no baseline, and has no rounds to record.
      this.#accepted.resolve(undefined)
      if (!this.#begun) return
      this.loop.beginRound()
      this.#open = { ...this.#blankRound(), ended: { outcome: 'interrupted' } }
    } else if (event.type === 'agent-end' && event.runId === this.#setup.runId()) {
      this.loop.spend(event.usage)
      if (this.#open && event.outcome === 'failed') this.#open.ended = { outcome: 'failed', note: event.reason }
    }
  }

  #blankRound(): RoundWork {
    const round = this.#nextRound
    return { round, maxRounds: this.#setup.args.maxRounds, summary: '', call: workerLabel(round) }
  }

  #end(work: RoundWork, signal?: AbortSignal): Promise<Round> {
    this.#open = undefined
    this.#nextRound++
    return (this.#ending = this.loop.endRound(work, signal))
  }
}

/** The report from which a round's record was made. */
function reportOf({ summary, handoff = { evidence: [], nextSteps: [], blocker: '' } }: Round): Report {
  const status = handoff.blocker ? 'blocked' : handoff.nextSteps.length > 0 ? 'continue' : 'complete'
  return { status, summary, ...handoff }
}
