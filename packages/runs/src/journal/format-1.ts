// All that is known of format 1, which release 0.1.0 wrote.
import { z } from 'zod'
import type { RunEvent } from '../events.ts'

const Narration = z.object({ at: z.number(), kind: z.enum(['phase', 'log', 'notice']), text: z.string() })

/** @param line one of `narration.jsonl`, parsed. */
export function eventOfNarration(line: unknown, runId: string): RunEvent {
  const { kind: type, text, at } = Narration.parse(line)
  return { type, text, runId, at }
}
