import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import Schema from '@deepseek-ai/schemastery'
import { commandsTyped } from '@rondo/dsh-host/goals'
import { addCommand } from '@rondo/dsh-host/slash-commands'
import type { LoopRequest } from '@rondo/runs/kind'
import type { Round } from '@rondo/workflow'
import { amend, HINT, showPlan } from './command.ts'
import { LoopRequestSchema, parseInput, parsePlan, type Plan } from './plan.ts'

const COMMAND = 'check'
const DEFAULTS = parsePlan({})

declare module '@deepseek-ai/cordis' {
  interface Context {
    verifier: { readonly configured: Plan }
  }
  interface Events {
    /** A round has ended. `agent` is the goal's owner, or the parent of Ralph's workers. */
    'loop/round'(agent: Agent, round: Round): void
    /** Something that the user should know, such as how the checks stand before round 1. */
    'loop/notice'(agent: Agent, text: string): void
  }
}

export const name = 'verifier'

export const Config: Schema<Partial<Plan>, Plan> = Schema.object({
  checks: Schema.array(Schema.string())
    .default([])
    .description('Commands that must pass for any loop to be complete. `--check` and `/check` add to them.'),
  protect: Schema.array(Schema.string()).default([]).description('Globs of files whose change voids a completion.'),
  judge: Schema.union([Schema.boolean(), 'auto'])
    .default(DEFAULTS.judge)
    .description(
      'Whether a fresh read-only agent must agree that the objective is met. With `auto` it must where the checks prove too little.',
    ),
  checkTimeoutMs: Schema.natural().default(DEFAULTS.checkTimeoutMs).description('How long one check may run.'),
  stallRounds: Schema.natural()
    .default(DEFAULTS.stallRounds)
    .description('Rounds in a row without progress that end a loop. 0 turns that off.'),
})

/** Gives every loop the configured plan, and lets a person add to it for one session with `/check`. */
export function apply(ctx: Context, config: Plan): void {
  const configured = parsePlan(config)
  ctx.provide('verifier', { configured })
  addCommand(ctx, {
    name: COMMAND,
    description: 'set or view what a goal or a Ralph loop must pass to be complete',
    hint: HINT,
    run(input, { agent }) {
      // dsh has already logged the command, and that record is what changes the plan.
      amend(configured, input, configured)
      return { kind: 'success', text: showPlan(planOf(ctx, agent)) }
    },
  })
}

/**
 * The plan for a loop of `agent`: the configured one, amended by the `/check` commands in its session. Only a person
 * can put those there, and they outlive the process.
 * @param beforeGoal leaves out those that were typed after the session's latest goal was created.
 */
export function planOf(ctx: Context, agent: Agent, beforeGoal = false): Plan {
  const configured = ctx.get('verifier')?.configured ?? { ...DEFAULTS, judge: false }
  let plan = configured
  for (const input of commandsTyped(agent, COMMAND, beforeGoal)) {
    try {
      plan = amend(plan, input, configured)
    } catch {
      // The person was told at the time.
    }
  }
  return plan
}

/** Checks a request, and adds its checks and globs to those of `agent`. @throws WorkflowError `INVALID_ARGUMENT` */
export function readLoopRequest(
  ctx: Context,
  agent: Agent,
  request: LoopRequest,
): Pick<LoopRequest, 'objective' | 'file' | 'maxRounds'> & { plan: Plan } {
  const { objective, file, maxRounds, ...asked } = parseInput(LoopRequestSchema, request, 'request')
  const own = planOf(ctx, agent)
  // With no verifier mounted, a loop takes its worker's word until somebody gives it a check.
  const usual = ctx.get('verifier') || asked.check.length === 0 ? own.judge : DEFAULTS.judge
  const plan = parsePlan({
    checks: [...own.checks, ...asked.check],
    protect: [...own.protect, ...asked.protect],
    judge: asked.judge ?? usual,
    checkTimeoutMs: asked.checkTimeout ? Math.ceil(asked.checkTimeout * 1000) : own.checkTimeoutMs,
    stallRounds: asked.stallRounds ?? own.stallRounds,
  })
  return { objective, ...(file !== undefined && { file }), maxRounds, plan }
}
