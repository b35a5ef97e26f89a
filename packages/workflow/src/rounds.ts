// What a loop records, whether it is Ralph or a goal.
import { z } from 'zod'
import { ParsedJson } from './json-shape.ts'
import { UsageShape } from './usage.ts'

const text = z.string()

const CheckShape = z.object({
  command: text,
  /** `missing`: the shell could not find or start a command. `not-run`: the host refused it, or lost its output. */
  status: z.enum(['passed', 'failed', 'timed-out', 'denied', 'missing', 'not-run']),
  /** What happened, to follow the check's name: `failed with exit code 1`. */
  outcome: text,
  /** The start and the end of what it printed. Empty if it passed. */
  output: text,
})
export type CheckResult = z.infer<typeof CheckShape>

const VerdictShape = z.object({
  /** Protected files that are not as they were. */
  tampered: z.array(text),
  checks: z.array(CheckShape),
  /** The judge's. `met` is null if it failed to answer. */
  ruling: z.object({ met: z.boolean().nullable(), reason: text }).nullable(),
})
/** What the host found when a worker claimed completion. A stage that fails leaves the later ones empty. */
export type Verdict = z.infer<typeof VerdictShape>

/** The schema of {@link Baseline}. */
export const BaselineShape = z.object({
  /** The checks, the protected globs and the rest, as they were fixed when the loop began. */
  plan: ParsedJson,
  /** The hashes of the protected files, and the matching files that the checks created. */
  protection: z.object({ files: z.array(z.tuple([text, text])), exempt: z.array(text) }),
  /** How the checks stood, as the first worker is told it. Empty if there are none. */
  findings: text,
  /** Ralph's cap on rounds. A resume that changes it records the baseline again. */
  maxRounds: z.int().optional(),
})
/** How things stood before round 1. */
export type Baseline = z.infer<typeof BaselineShape>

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
