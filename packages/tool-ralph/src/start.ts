import type { Context } from '@deepseek-ai/cordis'
import {
  announce,
  explainBaseline,
  explainPlan,
  explainRejection,
  freshLauncher,
  Referee,
  rejection,
  type Round,
  type Verdict,
  verifiers,
} from '@rondo/loops'
import {
  addUsage,
  type HolderHook,
  type HolderHookCall,
  NO_USAGE,
  oneLine,
  type Usage,
  type WorkflowRun,
  type WorkflowStartRequest,
} from '@rondo/workflow'
import type { RalphArgs } from './args.ts'
import { readRalph } from './result.ts'
import { SCRIPT } from './script.embed.ts'
import { capAt } from './script/caps.ts'
import type { Opening, Review, RoundInput } from './script/main.ts'
import { readReport } from './script/report.ts'

const KIND = 'ralph'

/** The parts of a start request that the loop leaves to its holder. */
export type RalphHolder = Omit<
  WorkflowStartRequest,
  'meta' | 'script' | 'args' | 'subagentProvider' | 'maxTotalAgents' | 'reviewAnswer' | 'hooks'
>

/**
 * Starts a loop from its args alone. The caller holds the run, and reads its result with `readRalph`.
 * @throws WorkflowError if the provider cannot start fresh workers, or as the engine's `start()` does.
 */
export function startRalph(ctx: Context, args: RalphArgs, holder: RalphHolder): WorkflowRun {
  const { parent } = holder
  const { subagentProvider, plan } = args
  const maxRounds = capAt(args)
  freshLauncher(ctx, parent, subagentProvider)
  const referee = new Referee(ctx, { agent: parent, plan, route: subagentProvider })
  let usage: Usage = NO_USAGE
  const tally: Tally = {
    spend: more => (usage = addUsage(usage, more)),
    report(round) {
      announce(ctx, root => root.emit('loop/round', parent, { ...round, maxRounds, usage }))
      usage = NO_USAGE
    },
  }

  let run: WorkflowRun
  try {
    run = ctx.workflowEngine.start({
      ...holder,
      meta: { name: KIND, description: oneLine(args.objective, 200) },
      script: SCRIPT,
      args,
      subagentProvider,
      maxTotalAgents: maxRounds,
      record: { ...holder.record, kind: KIND, statusOf: result => readRalph(result, args).status },
      hooks: createHooks(referee, args, tally),
      reviewAnswer(answer) {
        const report = readReport(answer, args.maxHandoffChars)
        return typeof report === 'string' ? report : undefined
      },
    })
  } catch (error) {
    referee.close()
    throw error
  }
  const stopCounting = ctx.root.on('workflow/agent-end', ({ id }, worker) => {
    if (id === run.id) tally.spend(worker.usage)
  })
  void run.result.then(() => {
    stopCounting()
    referee.close()
  })
  return run
}

/** For display only. Nothing that the loop decides depends on it. */
interface Tally {
  spend(usage: Usage): void
  report(round: Omit<Round, 'maxRounds' | 'usage'>): void
}

function createHooks(referee: Referee, { objective, plan }: RalphArgs, tally: Tally): Record<string, HolderHook> {
  async function begin(_: null, { signal, sawWorkspace }: HolderHookCall): Promise<Opening> {
    const { baseline, progress } = await referee.begin(signal)
    if (progress.digest) sawWorkspace(progress.digest)
    const { checks, protection } = baseline
    return { terms: explainPlan(plan), findings: explainBaseline(checks), protection, progress }
  }

  async function review({ round, report, protection, progress }: RoundInput, call: HolderHookCall): Promise<Review> {
    const spend = (usage: Usage) => {
      call.spend(usage)
      tally.spend(usage)
    }
    let verdict: Verdict | undefined
    if (protection) [verdict, progress] = await referee.verify({ objective, protection, progress }, { ...call, spend })
    const { changed, ...end } = await referee.endRound(progress)
    if (end.progress.digest) call.sawWorkspace(end.progress.digest)
    tally.report({ round, summary: report.summary, changed, verdict })
    if (!verdict) return { ...end, verifiedBy: [] }
    const reason = rejection(verdict)
    const rejected = reason === undefined ? undefined : { reason, findings: explainRejection(verdict, round) }
    return { ...end, verifiedBy: verifiers(verdict), rejected }
  }

  // Only our own script calls these, and the types that it shares with them are all JSON.
  return { begin, review } as unknown as Record<string, HolderHook>
}
