import { ObjectiveSchema, parseInput, type Plan, PlanSchema } from '@rondo/loops'
import { WorkflowError } from '@rondo/workflow'
import { z } from 'zod'

export interface RalphConfig {
  subagentProvider: string
  /** The default, and the ceiling. */
  maxRounds: number
  maxHandoffChars: number
  maxResultChars: number
}

const CEILING = 'The ceiling is maxRounds in the configuration of tool-ralph.'

const RalphArgsSchema = z.strictObject({
  objective: ObjectiveSchema,
  maxRounds: z.int().min(1),
  maxHandoffChars: z.int().min(1),
  subagentProvider: z.string(),
  plan: PlanSchema,
  /**
   * What resumes have changed, oldest first: from the round that follows `after`, the cap is `maxRounds`. With
   * `stopped`, the loop had ended there. Earlier rounds keep their prompts, and so their recorded outcomes.
   */
  extensions: z.array(z.strictObject({ after: z.int().min(0), maxRounds: z.int(), stopped: z.boolean() })).optional(),
})

/** All that defines one loop. It is the run's `args`, so a journal's header is enough to start the loop again. */
export type RalphArgs = z.infer<typeof RalphArgsSchema>

export interface RalphRequest {
  objective: string
  maxRounds?: number
  plan: Plan
}

/** @throws WorkflowError `INVALID_ARGUMENT` */
export const parseRalphArgs = (args: unknown): RalphArgs => parseInput(RalphArgsSchema, args, 'ralph')

/** @throws WorkflowError `INVALID_ARGUMENT` for an empty objective, or a round cap that `config` does not allow. */
export function ralphArgs(
  config: RalphConfig,
  { objective, maxRounds = config.maxRounds, plan }: RalphRequest,
): RalphArgs {
  if (!Number.isSafeInteger(maxRounds) || maxRounds < 1 || maxRounds > config.maxRounds) {
    throw new WorkflowError(
      `The round cap must be a whole number from 1 to ${config.maxRounds}, not ${maxRounds}. ${CEILING}`,
      'INVALID_ARGUMENT',
    )
  }
  const { maxHandoffChars, subagentProvider } = config
  return parseRalphArgs({ objective, maxRounds, maxHandoffChars, subagentProvider, plan })
}

/** @throws WorkflowError `INVALID_ARGUMENT` if that adds more rounds than `config` allows at a time. */
export function extendRalph(
  config: RalphConfig,
  args: RalphArgs,
  extension: NonNullable<RalphArgs['extensions']>[number],
): RalphArgs {
  const most = extension.after + config.maxRounds
  if (extension.maxRounds > most) {
    const message = `A resume can add ${config.maxRounds} rounds at most, so the cap can be ${most} at most. ${CEILING}`
    throw new WorkflowError(message, 'INVALID_ARGUMENT')
  }
  return { ...args, extensions: [...(args.extensions ?? []), extension] }
}
