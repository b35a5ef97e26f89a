import { z } from 'zod'
import { count, listSome, oneLine } from './text.ts'

/** The schema of {@link WorkflowFailure}. */
export const FailureShape = z.object({
  /**
   * - `child`: a child did not complete, so `agent()` gave null.
   * - `command`: `exec()` timed out, or `checkMerged()` failed or met a conflict.
   * - `throw`: a throw inside `parallel()` or `pipeline()` turned an item into null.
   * - `caught`: a hook threw a fatal error and the script went on.
   * - `unhandled`: a promise rejected and nothing was waiting for it.
   * - `abandoned`: the script ended without waiting for a call.
   */
  kind: z.enum(['child', 'command', 'throw', 'caught', 'unhandled', 'abandoned']),
  label: z.string(),
  reason: z.string(),
  /** A workflow error code, or why a child failed, such as `TIMEOUT` or a model provider's code. */
  code: z.string().optional(),
  /** The call's place in the run, as in `workflow/agent-start`. */
  seq: z.int().optional(),
  phase: z.string().optional(),
  /** The line of the script. */
  line: z.int().optional(),
})

/** Something that a run lost on its way to a result. */
export type WorkflowFailure = z.infer<typeof FailureShape>

const CAUSES_IN_HEADLINE = 3
const CAUSES_IN_DETAIL = 10
const LABELS_PER_CAUSE = 5
const END_CHARS = 250

const NOUNS: Record<WorkflowFailure['kind'], string> = {
  child: 'agent failed',
  command: 'command failed',
  throw: 'item threw',
  caught: 'error caught',
  unhandled: 'unhandled rejection',
  abandoned: 'call abandoned',
}

/** One line with the number of failures and their commonest causes. */
export function summarizeFailures(failures: readonly WorkflowFailure[]): string {
  const causes = byCause(failures)
  const shown = causes.slice(0, CAUSES_IN_HEADLINE).map(([cause, group]) => `${group.length} × ${oneLine(cause, 140)}`)
  if (causes.length > shown.length) shown.push(count(causes.length - shown.length, 'other cause'))
  return `${count(failures.length, 'failure')}: ${shown.join('; ')}`
}

/** One line for each cause, naming what it hit. The output is bounded however many failures there are. */
export function listFailures(failures: readonly WorkflowFailure[]): string[] {
  const causes = byCause(failures)
  const lines = causes.slice(0, CAUSES_IN_DETAIL).map(([cause, group]) => {
    const labels = listSome(group, LABELS_PER_CAUSE, ({ label }) => oneLine(label, 60))
    return `- ${labels}: ${bothEnds(cause)}`
  })
  if (causes.length > lines.length) lines.push(`- ${count(causes.length - lines.length, 'other cause')}`)
  return lines
}

/** A cause may end in a command's output, whose last lines say the most. */
function bothEnds(cause: string): string {
  const line = oneLine(cause, Infinity)
  if (line.length <= 2 * END_CHARS) return line
  return `${line.slice(0, END_CHARS - 1)}…${line.slice(-END_CHARS)}`.toWellFormed()
}

function byCause(failures: readonly WorkflowFailure[]): [string, WorkflowFailure[]][] {
  const cause = ({ kind, line, reason }: WorkflowFailure) =>
    `${NOUNS[kind]}${line ? ` at line ${line}` : ''}: ${reason}`
  return [...Map.groupBy(failures, cause)].sort(([, a], [, b]) => b.length - a.length)
}
