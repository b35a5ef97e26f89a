import { z } from 'zod'
import { count, oneLine } from './text.ts'

/** The schema of {@link Rejection}. */
export const RejectionShape = z.object({
  /** Whether the answer broke its schema, or the work failed its check. */
  by: z.enum(['schema', 'check']),
  reason: z.string(),
})

/** An answer that was sent back to the agent that gave it. */
export type Rejection = z.infer<typeof RejectionShape>

/** The schema of {@link AgentState}. */
export const AgentStateShape = z.object({
  /** The session that holds its conversation. */
  childId: z.string(),
  /** For an agent in another process: what its provider needs in order to load that conversation. */
  external: z.record(z.string(), z.string()).optional(),
  rejected: z.array(RejectionShape),
  /** What counts against its `maxTurns`, `maxTokens` and `timeoutMs`. It is kept up only for an agent that has one. */
  used: z.object({ turns: z.number(), tokens: z.number(), ms: z.number() }),
})

/** How far an agent has got, over all its attempts. */
export type AgentState = z.infer<typeof AgentStateShape>

/** Such as "4 answers rejected; the last: answer.name is too short". Undefined for none. */
export function describeRejections(rejected: readonly Rejection[] = []): string | undefined {
  const last = rejected.at(-1)
  const which = rejected.length > 1 ? '; the last' : ''
  return last && `${count(rejected.length, 'answer')} rejected${which}: ${oneLine(last.reason, 200)}`
}
