import { z } from 'zod'
import { UsageShape } from './usage.ts'

const RunningAgent = z.object({
  seq: z.int(),
  label: z.string(),
  phase: z.string().optional(),
  childId: z.string(),
  startedAt: z.number(),
  /** When it, or a descendant, last did anything. Absent for a child that cannot be seen. */
  activeAt: z.number().optional(),
  /** The tool that it is in. */
  tool: z.string().optional(),
  /** Whether it is held back for its provider: by a rate limit, or before another attempt. */
  waiting: z.boolean(),
  /** When the quota that it waits for resets. */
  waitsUntil: z.number().optional(),
  /** The fallback model that it is using. */
  fallback: z.string().optional(),
  usage: UsageShape,
})

/** The schema of {@link RunProgress}. */
export const ProgressShape = z.object({
  /** The title last given to `phase()`. */
  phase: z.string().optional(),
  /** `agent()` calls, since the run began or was last resumed. */
  queued: z.int(),
  done: z.int(),
  failed: z.int(),
  reused: z.int(),
  running: z.array(RunningAgent),
  /** The commands and holder's hooks that are running, oldest first. Absent if there are none. */
  commands: z.array(z.object({ label: z.string(), startedAt: z.number() })).optional(),
  usage: UsageShape,
})

/** What a run is doing at one moment. Like an event, it gives no control. */
export type RunProgress = z.infer<typeof ProgressShape>
