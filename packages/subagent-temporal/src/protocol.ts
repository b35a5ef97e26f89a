// What a coordinator and a worker send each other. Whoever can reach the server can write these, so each is checked
// where it enters, and the only parts that ever reach git are hashes, a run's id and tags.
import { EFFORTS } from '@rondo/children'
import { type Environment, Fault, KeptFilesShape, ParsedJson, SandboxNoteShape, UsageShape } from '@rondo/workflow'
import { secretsOf } from '@rondo/runs/journal/secrets'
import { z } from 'zod'

/** Both sides must have the same. */
export const PROTOCOL = 2
/** More than this goes through the git remote. Temporal stores a payload twice, warns at 256 KB and refuses 2 MB. */
const INLINE_BYTES = 128 * 1024

const text = z.string()
const names = z.array(text).optional()
const commit = z.string().regex(/^([\da-f]{40}|[\da-f]{64})$/)
const parcel = z.object({ runId: z.uuid(), commit, tag: z.string().regex(/^[\w-]{1,80}$/) })

/** A child's spec, and how to prepare its files. */
export const Task = z.object({
  prompt: text,
  label: text,
  provider: text.optional(),
  model: text.optional(),
  effort: z.enum(EFFORTS).optional(),
  schema: ParsedJson.optional(),
  instructions: text.optional(),
  tools: names,
  readOnly: z.boolean(),
  timeoutMs: z.number().optional(),
  idleMs: z.number().optional(),
  check: z.object({ command: text, timeoutMs: z.number() }).optional(),
  /** The run's command for preparing a copy, in place of the worker's. */
  setup: text.optional(),
})
export type Task = z.infer<typeof Task>

/** The input of a child's workflow, and of its activity. */
export const Order = z.object({
  protocol: z.literal(PROTOCOL),
  files: z.object({ parcel, commit: commit.optional(), prefix: text }),
  task: z.union([z.object({ parcel }), z.object({ inline: Task })]),
  limits: z.object({ childIdleMs: z.number(), outageWaitMs: z.number(), waitMs: z.number() }),
  /** By earlier executions for the same call. Every count that comes back includes it. */
  spent: UsageShape,
})
export type Order = z.infer<typeof Order>

/** What a child has spent so far, and its latest few notices. `waits` are those of them that are news of a wait. */
const Account = z.object({ usage: UsageShape, notices: z.array(text), waits: names })
export type Account = z.infer<typeof Account>

/** How a child ended. */
export const Report = z.object({
  label: text,
  outcome: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('completed'), value: ParsedJson }),
    z.object({ kind: z.literal('failed'), code: text, reason: text }),
    z.object({ kind: z.literal('outage'), reason: text, headline: text.optional() }),
    z.object({ kind: z.literal('fault'), error: Fault }),
    z.object({ kind: z.literal('stopped') }),
  ]),
  ...Account.shape,
  /** The commit of what it changed. It is the parent of the report's parcel. */
  work: commit.optional(),
  /** Its folder is `host:path`. */
  kept: KeptFilesShape.optional(),
  sandbox: z.array(SandboxNoteShape).optional(),
})
export type Report = z.infer<typeof Report>

/** The result of a child's workflow. It has the report, a parcel that holds the report, or both. */
export const Receipt = z.object({ inline: Report.optional(), parcel: parcel.optional() })
export type Receipt = z.infer<typeof Receipt>

/** The details of a heartbeat. */
export const Beat = z.object({
  /** Differs from one beat to the next. */
  at: z.number(),
  ...Account.shape,
  silentMs: z.number(),
  tool: text.optional(),
  waiting: z.boolean(),
  waitsUntil: z.number().optional(),
})
export type Beat = z.infer<typeof Beat>

export const REPORT_TAG = 'report-'

/** `value` as it may leave this machine, which is without the keys in the host's environment. */
export function outgoing<T>(value: T, { env }: Environment): { value: T; json: string; fits: boolean } {
  const json = secretsOf(env).hide(JSON.stringify(value))
  return { value: JSON.parse(json) as T, json, fits: Buffer.byteLength(json) <= INLINE_BYTES }
}
