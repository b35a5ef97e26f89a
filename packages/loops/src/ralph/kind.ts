import type { Caller, LoopRequest, RunKind, Work } from '@rondo/runs/kind'
import type { RunDetails } from '@rondo/runs/stored'
import { oneLine, type RunProgress, WorkflowError, type WorkflowRun } from '@rondo/workflow'
import { z } from 'zod'
import { freshLauncher } from '../judge.ts'
import { ObjectiveSchema, parseInput, PlanSchema } from '../plan.ts'
import { readLoopRequest } from '../plugin.ts'
import { capAskedFor, endingToRecord, nextCap } from '../resume.ts'
import { ralphOutcome } from './ending.ts'
import { lastFinished, RalphRounds } from './rounds.ts'
import { SCRIPT } from './script.embed.ts'
import type { RalphArgs } from './script/main.ts'
import { readReport } from './script/report.ts'

export interface RalphLimits {
  subagentProvider: string
  /** The default, and the ceiling. */
  maxRounds: number
  maxHandoffChars: number
}

const CEILING = 'The ceiling is maxRounds in the configuration of tool-ralph.'

const ArgsSchema = z.object({
  objective: ObjectiveSchema,
  file: z.string().optional(),
  maxRounds: z.int().min(1),
  maxHandoffChars: z.int().min(1),
  subagentProvider: z.string(),
  plan: PlanSchema,
})

/** Ralph as a kind of run: one engine run of a fixed script, which a resume begins after the rounds on record. */
export function ralphKind({
  subagentProvider,
  maxRounds: ceiling,
  maxHandoffChars,
}: RalphLimits): RunKind<LoopRequest> {
  return {
    start(request, caller) {
      const { objective, file, plan, maxRounds = ceiling } = readLoopRequest(caller.ctx, caller.parent, request)
      if (maxRounds > ceiling) {
        const message = `The round cap must be a whole number from 1 to ${ceiling}, not ${maxRounds}. ${CEILING}`
        throw new WorkflowError(message, 'INVALID_ARGUMENT')
      }
      return startScript(
        { objective, ...(file && { file }), maxRounds, maxHandoffChars, subagentProvider, plan },
        caller,
      )
    },
    resume(past, changes, caller) {
      const asked = capAskedFor(changes)
      const args = parseInput(ArgsSchema, past.header.args, 'args')
      const last = lastFinished(past)
      const [done, cap] = [last?.round ?? 0, past.baseline?.maxRounds ?? last?.maxRounds ?? args.maxRounds]
      const maxRounds = last?.outcome === 'accepted' ? cap : nextCap(past, { done, cap, asked })
      if (asked === maxRounds && asked > Math.max(cap, done + ceiling)) {
        const message = `A resume can add ${ceiling} rounds at most, so the cap can be ${done + ceiling} at most. ${CEILING}`
        throw new WorkflowError(message, 'INVALID_ARGUMENT')
      }
      return startScript({ ...args, maxRounds }, caller, past)
    },
    outcome: (result, args) => ralphOutcome(result, ArgsSchema.parse(args)),
  }
}

function startScript(args: RalphArgs, caller: Caller, past?: RunDetails): Work {
  const { ctx, parent, budget, deadline, confirm, dryRun, launch } = caller
  const { objective, maxRounds, subagentProvider } = args
  const engine = ctx.get('workflowEngine')
  if (!engine) throw new WorkflowError('Ralph needs a workflow engine, and none is mounted.', 'UNSUPPORTED_OPTION')
  if (dryRun) throw new WorkflowError('Only a workflow can have a dry run.', 'UNSUPPORTED_OPTION')
  freshLauncher(ctx, parent, subagentProvider)
  const rounds = new RalphRounds(ctx, { parent, args, past, runId: () => run.id })
  let run: WorkflowRun
  try {
    rounds.loop.claimFolder()
    run = engine.start({
      meta: { name: 'ralph', description: oneLine(objective, 200) },
      script: SCRIPT,
      args,
      parent,
      budget,
      deadline,
      confirm,
      subagentProvider,
      maxTotalAgents: Math.max(1, maxRounds - (lastFinished(past)?.round ?? 0)),
      resume: past && { runId: past.header.runId, replay: false },
      record: {
        kind: 'ralph',
        holder: launch,
        loop: { objective, maxRounds },
        statusOf: result => endingToRecord(rounds.loop.conclude(ralphOutcome(result, args)), past),
      },
      hooks: rounds.hooks,
      beforeEnd: () => rounds.endOpenRound(),
      reviewAnswer(answer) {
        const report = readReport(answer, args.maxHandoffChars)
        return typeof report === 'string' ? report : undefined
      },
    })
  } catch (error) {
    rounds.close()
    throw error
  }
  void run.result.then(() => rounds.close())
  function progress(): RunProgress | undefined {
    const agents = engine?.progress?.(run.id)
    return agents && { ...agents, commands: rounds.loop.commands }
  }
  return {
    run,
    args: { ...args },
    accepted: rounds.accepted,
    progress,
    conclude: outcome => rounds.loop.conclude(outcome),
  }
}
