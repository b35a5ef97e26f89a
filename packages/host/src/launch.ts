import { z } from 'zod'

const list = z.array(z.string()).optional()
const GrantsShape = z.object({ allowRead: list, allowWrite: list, allowHost: list, env: list })

/** The four flags that widen the sandbox. `env` holds names, and never values. */
export type GrantFlags = z.infer<typeof GrantsShape>

const LaunchShape = z.object({
  /** A shipped preset's name, or an absolute path. */
  preset: z.string(),
  concurrency: z.number().optional(),
  agent: z.string().optional(),
  /** Absent only for an agent's own default. */
  model: z.string().optional(),
  baseUrl: z.string().optional(),
  contextWindow: z.number().optional(),
  /** As they were named, in order. */
  fallback: list,
  /** Only those that the caller gave. */
  price: list,
  /** Where its children go, if to Temporal workers. Keys and certificates stay in the environment. */
  cluster: z
    .object({ remote: z.string(), queue: z.string(), address: z.string(), namespace: z.string(), waitMs: z.number() })
    .optional(),
  /** Only those of the command line, with real paths. */
  grants: GrantsShape.optional(),
  setup: z.string().optional(),
  onEnd: z.string().optional(),
  /** The flags whose values came from a config file. A resume reads those afresh. */
  fromFiles: list,
  /** The absolute path of the script. */
  file: z.string().optional(),
})

/** How `rondo` was started. It is the `holder` of a run's journal, so that a resume needs only the run's id. */
export type Launch = z.infer<typeof LaunchShape>

/** Undefined for a run that another host began. */
export function launchOf({ holder }: { holder?: unknown }): Launch | undefined {
  return LaunchShape.safeParse(holder).data
}
