import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { RunEvent } from '@rondo/runs/events'
import type { RunDetails } from '@rondo/runs/stored'
import type { Baseline, HolderHook, HolderHookCall, Round } from '@rondo/workflow'
import { Loop, type RoundWork } from '../loop.ts'
import { completionOf, explainPlan, rejection } from '../verdict.ts'
import { type Opening, type RalphArgs, type Review, workerLabel } from './script/main.ts'
import { readReport, type Report } from './script/report.ts'

interface Setup {
  parent: Agent
  args: RalphArgs
  past: RunDetails | undefined
  runId: () => string
}

/** A round that failed or was interrupted runs again under its number. */
export function lastFinished(past: RunDetails | undefined): Round | undefined {
  return past?.rounds.findLast(({ outcome }) => outcome !== 'failed' && outcome !== 'interrupted')
}

/** The host's side of Ralph's script. */
export class RalphRounds {
  /** Only our own script calls these, and the types that it shares with them are all JSON. */
  readonly hooks = {
    begin: (_: null, call: HolderHookCall) => this.#begin(call),
    review: (report: Report, call: HolderHookCall) => this.#review(report, call),
  } as unknown as Record<string, HolderHook>
  readonly loop: Loop
  readonly close: () => void

  readonly #setup: Setup
  readonly #accepted = Promise.withResolvers<undefined>()
  /** The first hook's, which writes to the journal for as long as the run lasts. */
  #record?: HolderHookCall['record']
  #baseline?: Baseline
  #nextRound: number
  /** The round that has begun and not ended, as it is recorded if it gets no further. */
  #open?: RoundWork
  /** The round whose worker was at work in a crash. */
  #crashedRound?: number
  #ending?: Promise<Round>

  constructor(ctx: Context, setup: Setup) {
    const { parent: agent, args, past, runId } = setup
    const record: HolderHookCall['record'] = entry => this.#record?.(entry)
    this.#setup = setup
    this.#nextRound = (lastFinished(past)?.round ?? 0) + 1
    this.loop = new Loop(ctx, { agent, plan: args.plan, route: args.subagentProvider, runId, record, past })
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
    this.#baseline = baseline
    this.#accepted.resolve(undefined)

    const [round, last] = [this.#nextRound, lastFinished(past)]
    const worker = past?.calls.findLast(({ label, state }) => label === workerLabel(round) && state === 'done')
    const unreviewed = readReport(
      worker?.result && 'value' in worker.result && worker.result.value,
      args.maxHandoffChars,
    )
    // What it has spent and changed is in a round's record already, unless the process died.
    const begun = past?.calls.findLast(({ label }) => label === workerLabel(round))
    if (begun && past?.rounds.at(-1)?.round !== round) {
      this.loop.spend(begun.usage)
      this.#crashedRound = round
    }
    const handoff = last ? reportOf(last) : null
    const opening: Opening = {
      round,
      terms: explainPlan(args.plan),
      findings: past?.rounds.findLast(({ findings }) => findings)?.findings ?? baseline.findings,
      handoff,
      resumed: last?.outcome === 'blocked' || last?.outcome === 'stalled',
      ...(typeof unreviewed !== 'string' && { unreviewed }),
    }
    if (!handoff || last?.outcome !== 'accepted') return opening
    const completion = last.verdict ? completionOf(last.verdict) : { verifiedBy: [] }
    return { ...opening, ending: { status: 'complete', roundsStarted: last.round, report: handoff, ...completion } }
  }

  async #review(report: Report, { signal, spend, account }: HolderHookCall): Promise<Review> {
    const { objective } = this.#setup.args
    const { status, summary, ...handoff } = report
    const work = {
      ...this.#blankRound(),
      summary,
      handoff,
      unseen: !this.#open || this.#nextRound === this.#crashedRound,
    }
    this.#open = { ...work, ended: { outcome: 'interrupted' } }
    if (status === 'blocked') work.ended = { outcome: 'blocked', note: handoff.blocker }
    if (status === 'complete' && this.#baseline) {
      work.verdict = await this.loop.verify(objective, this.#baseline, {
        signal,
        account,
        spend: usage => {
          spend(usage)
          this.loop.spend(usage)
        },
      })
    }
    signal.throwIfAborted()
    const { outcome, note, verdict, findings = '' } = await this.#end(work)
    const reason = verdict && rejection(verdict)
    return {
      ...(verdict && !reason && { completion: completionOf(verdict) }),
      ...(reason && { rejected: { reason, findings } }),
      ...(outcome === 'stalled' && { stall: note }),
    }
  }

  #hear(event: RunEvent): void {
    if (event.type === 'agent-start' && event.runId === this.#setup.runId()) {
      // An engine without hooks gets here with no baseline.
      this.#accepted.resolve(undefined)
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

  #end(work: RoundWork): Promise<Round> {
    this.#open = undefined
    this.#nextRound++
    return (this.#ending = this.loop.endRound(work))
  }
}

/** The report from which a round's record was made. */
function reportOf({ summary, handoff = { evidence: [], nextSteps: [], blocker: '' } }: Round): Report {
  const status = handoff.blocker ? 'blocked' : handoff.nextSteps.length > 0 ? 'continue' : 'complete'
  return { status, summary, ...handoff }
}
