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
  /** Checkpoints of the files as the round began and as it ended. Absent if none could be taken. */
  from: text.optional(),
  checkpoint: text.optional(),
  /** Files that changed since the round before, and not provably by the worker alone. Going back leaves them. */
  foreign: z.array(text).optional(),
  /** How the checks stood at `checkpoint`. Absent if they did not run, as when nothing had changed. */
  checks: VerdictShape.shape.checks.optional(),
  /** With `checks`: the protected files and the tests that were not as before round 1. */
  altered: z.array(text).optional(),
  /** Set if checks that had passed began to fail in this round. `diff` is from where they last passed. */
  broke: z.object({ checks: z.array(text), diff: text }).optional(),
  /** Set if the loop then went back to the files of an earlier round, or with 0 to those from before round 1. */
  wentBack: z.object({ round: z.int(), checkpoint: text, left: z.array(text) }).optional(),
  /** Why it stayed where it was, though going back was due. */
  stayed: text.optional(),
  /** Set if the round failed and the loop went on to another. */
  retried: z.literal(true).optional(),
  /** Set if the plan file changed: its text, and the objective if that changed with it. */
  plan: z.object({ text, objective: text.optional() }).optional(),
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

/** The schema of {@link Written}. */
export const WrittenShape = z.array(z.tuple([text, z.number().nullable()]))
/** Files that a round's worker alone has written, each with the change time that it left, or null if it deleted it. */
export type Written = z.infer<typeof WrittenShape>

/** The schema of {@link Halt}. */
export const HaltShape = z.object({
  /** `refused`: no work could satisfy the checks, so none was started. `cleared`: a person cleared the goal. */
  code: z.enum(['round-cap', 'blocked', 'stalled', 'round-failed', 'refused', 'cleared']),
  /** For a person. */
  reason: text,
})
/** Why a loop ended short of its objective. */
export type Halt = z.infer<typeof HaltShape>
