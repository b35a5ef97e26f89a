// What a loop records of its checks and of each claim of completion.
import { z } from 'zod'
import { ParsedJson } from './json-shape.ts'

const text = z.string()

const CheckShape = z.object({
  command: text,
  /**
   * `missing`: the shell could not find or start a command. `not-run`: the host refused it, or lost its output.
   * `flaky`: it has both failed and passed on the same files, which only a loop can tell.
   */
  status: z.enum(['passed', 'failed', 'timed-out', 'denied', 'missing', 'not-run', 'flaky']),
  /** What happened, to follow the check's name: `failed with exit code 1`. */
  outcome: text,
  /** The start and the end of what it printed. Empty if it passed. */
  output: text,
})
export type CheckResult = z.infer<typeof CheckShape>

const TestChangeShape = z.object({
  path: text,
  /** `written`: no copy was kept of what was there before, as with an installed package. */
  change: z.enum(['added', 'edited', 'deleted', 'written']),
})
export type TestChange = z.infer<typeof TestChangeShape>

const VerificationShape = z.object({
  /** Each check's status before round 1, and now. */
  checks: z.array(
    z.object({ command: text, before: CheckShape.shape.status.optional(), now: CheckShape.shape.status }),
  ),
  /** The files with tests that are not as they were before round 1. */
  testFiles: z.array(TestChangeShape),
  /** The same for the files that say how the checks run. */
  runnerFiles: z.array(TestChangeShape),
  /** `off`: a person had turned it off. With any `doubts`, the claim is then only the worker's word. */
  judge: z.enum(['agreed', 'not-needed', 'off']),
  /** What called for a judge, if anything did. */
  doubts: z.array(text),
  /** In the judge's words. */
  reason: text.optional(),
})
/** What an accepted claim of completion rests on. */
export type Verification = z.infer<typeof VerificationShape>

/** The schema of {@link Completion}. */
export const CompletionShape = z.object({ verifiedBy: z.array(text), verification: VerificationShape.optional() })
/** What the value of a completed loop says of its verification. */
export type Completion = z.infer<typeof CompletionShape>

/** The schema of {@link Verdict}. */
export const VerdictShape = z.object({
  /** The worker's own agents and workflows that had not finished. */
  atWork: z.array(text).optional(),
  /** Protected files that are not as they were. */
  tampered: z.array(text),
  checks: z.array(CheckShape),
  /** The judge's. `met` is null if it failed to answer. */
  ruling: z.object({ met: z.boolean().nullable(), reason: text }).nullable(),
  /** What called for the judge, if it did not agree. */
  doubts: z.array(text).optional(),
  /** Present if the claim was accepted by a loop that verifies. */
  verification: VerificationShape.optional(),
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
  checks: z.array(CheckShape).optional(),
  /** The files as the checks left them, and when that was. */
  checkpoint: text.optional(),
  takenAt: z.number().optional(),
  /** The files that the checks created, and the ignored ones that they changed. */
  outputs: z.array(text).optional(),
  /** Where the shell found the checks' programs. */
  programs: z.record(text, text).optional(),
  /** Files that a person changed between two attempts, which are compared with the checkpoint that has their edits. */
  adopted: z.array(z.object({ checkpoint: text, paths: z.array(text) })).optional(),
  /** Ralph's cap on rounds. A resume that changes it records the baseline again. */
  maxRounds: z.int().optional(),
})
/** How things stood before round 1. */
export type Baseline = z.infer<typeof BaselineShape>
