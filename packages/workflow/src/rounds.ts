// What a loop records, whether it is Ralph or a goal.
import { z } from 'zod'
import { UsageShape } from './usage.ts'
import { VerdictShape } from './verdicts.ts'

const text = z.string()

/** The schema of {@link Round}. */
export const RoundShape = z.object({
  round: z.int(),
  maxRounds: z.int(),
  /** `accepted` and `rejected` are said of a claim of completion. */
  outcome: z.enum(['continued', 'accepted', 'rejected', 'blocked', 'stalled', 'failed', 'interrupted']),
  /** The reason for the outcome, for a person. */
  note: text.optional(),
  /** In the worker's words. */
  summary: text,
  /** The rest of a Ralph worker's report. */
  handoff: z.object({ evidence: z.array(text), nextSteps: z.array(text), blocker: text }).optional(),
  /** Null if it is not known which files changed. */
  changed: z.array(text).nullable(),
  /** Absent if the worker did not claim completion. */
  verdict: VerdictShape.optional(),
  /** What the next worker is told of a rejected claim. */
  findings: text.optional(),
  /** The label of the worker's call, if the worker was a child of the run. */
  call: text.optional(),
  /** The worker's tokens and the judge's. Other records count them towards the run's total. */
  usage: UsageShape,
})
/** One round that has ended. */
export type Round = z.infer<typeof RoundShape>

/** The schema of {@link Halt}. */
export const HaltShape = z.object({
  /** `refused`: no work could satisfy the checks, so none was started. */
  code: z.enum(['round-cap', 'blocked', 'stalled', 'round-failed', 'refused']),
  /** For a person. */
  reason: text,
})
/** Why a loop ended short of its objective. */
export type Halt = z.infer<typeof HaltShape>
