import { DEFAULT_CHECK_TIMEOUT_MS } from '@rondo/children'
import { describeIssues, MAX_TIMER_MS, WorkflowError } from '@rondo/workflow'
import { z } from 'zod'

const MAX_OBJECTIVE_CHARS = 100_000
const MAX_CHECKS = 32

const filled = z.string().trim().min(1, 'must not be empty')

/** The schema of {@link Plan}. */
export const PlanSchema = z.strictObject({
  /** Shell commands. A claim of completion counts only if all exit with 0. */
  checks: z.array(filled).max(MAX_CHECKS).default([]),
  /** Globs of files whose change voids a claim of completion. */
  protect: z.array(filled).default([]),
  /** Whether a fresh read-only agent must also agree. With `auto` it must where the checks alone prove too little. */
  judge: z.union([z.boolean(), z.literal('auto')]).default('auto'),
  checkTimeoutMs: z.int().min(1).max(MAX_TIMER_MS).default(DEFAULT_CHECK_TIMEOUT_MS),
  /** This many rounds in a row without progress end the loop. 0 turns that off. */
  stallRounds: z.int().min(0).default(3),
})

/** How the host decides that a loop is done or stuck. A person gives it, and it is fixed when the loop starts. */
export type Plan = z.infer<typeof PlanSchema>

/** The schema of what a loop works towards. */
export const ObjectiveSchema = filled.max(
  MAX_OBJECTIVE_CHARS,
  `must be ${MAX_OBJECTIVE_CHARS} characters at most; put the rest in a file and name that file`,
)

/** What starts either loop. An unknown key is refused, since it may be a misspelt check. */
export const LoopRequestSchema = z.strictObject({
  objective: ObjectiveSchema,
  file: filled.optional(),
  check: PlanSchema.shape.checks,
  protect: PlanSchema.shape.protect,
  judge: z.boolean().optional(),
  checkTimeout: z.number().positive().optional(),
  maxRounds: z.int().min(1).optional(),
  stallRounds: z.int().min(0).optional(),
})

/** @throws WorkflowError `INVALID_ARGUMENT`, naming every violation below `name`. */
export function parseInput<T>(schema: z.ZodType<T>, input: unknown, name: string): T {
  const parsed = schema.safeParse(input)
  if (!parsed.success) throw new WorkflowError(`${describeIssues(parsed.error, name)}.`, 'INVALID_ARGUMENT')
  return parsed.data
}

/** Fills in the defaults. @throws as {@link parseInput} does. */
export const parsePlan = (plan: Partial<Plan>): Plan => parseInput(PlanSchema, plan, 'plan')
