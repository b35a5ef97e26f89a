import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-commands'
import Schema from '@deepseek-ai/schemastery'
import { describeThrown } from '@rondo/workflow'
import { amend, HINT, showPlan } from './command.ts'
import { parsePlan, type Plan } from './plan.ts'

const COMMAND = 'check'
const DEFAULTS = parsePlan({})

declare module '@deepseek-ai/cordis' {
  interface Context {
    verifier: { readonly configured: Plan }
  }
}

export const name = 'verifier'

export const Config: Schema<Partial<Plan>, Plan> = Schema.object({
  checks: Schema.array(Schema.string())
    .default([])
    .description('Commands that must pass for any loop to be complete. `--check` and `/check` add to them.'),
  protect: Schema.array(Schema.string()).default([]).description('Globs of files whose change voids a completion.'),
  judge: Schema.boolean().default(false).description('A fresh read-only agent must agree that the objective is met.'),
  checkTimeoutMs: Schema.natural().default(DEFAULTS.checkTimeoutMs).description('How long one check may run.'),
  stallRounds: Schema.natural()
    .default(DEFAULTS.stallRounds)
    .description('Rounds in a row without progress that end a loop. 0 turns that off.'),
})

/** Gives every loop the configured plan, and lets a person add to it for one session with `/check`. */
export function apply(ctx: Context, config: Plan): void {
  const configured = parsePlan(config)
  ctx.provide('verifier', { configured })
  ctx.inject(['commands'], ({ commands }) => {
    commands.register({
      name: COMMAND,
      description: 'set or view what a goal or a Ralph loop must pass to be complete',
      input: { hint: HINT },
      handler({ agent, rawInput }) {
        try {
          // dsh has already logged the command, and that record is what changes the plan.
          amend(configured, rawInput, configured)
          return { kind: 'success', text: showPlan(planOf(ctx, agent)) }
        } catch (error) {
          return { kind: 'error', text: describeThrown(error) }
        }
      },
    })
  })
}

/**
 * The plan for a loop of `agent`: the configured one, amended by the `/check` commands in its session. Only a person
 * can put those there, and they outlive the process.
 * @param before leaves out the commands from this position of the session on.
 */
export function planOf(ctx: Context, agent: Agent, before = Infinity): Plan {
  const configured = ctx.get('verifier')?.configured ?? DEFAULTS
  let plan = configured
  for (const event of (agent as Partial<Agent>).session?.events ?? []) {
    if (event.type !== 'command/run' || event.data.name !== COMMAND || event.seq >= before) continue
    try {
      plan = amend(plan, event.data.args ?? '', configured)
    } catch {
      // The person was told at the time.
    }
  }
  return plan
}
