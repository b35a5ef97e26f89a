// Host and guest talk in batches, each a JSON array of messages, and take turns: the host sends a batch only to an
// idle guest. A new guest says `idle` when it is ready and the host's `start` is the go, so a run that is cancelled
// while its guest boots never runs a line.
import {
  FailureShape,
  Fault,
  Hook,
  type Json,
  type Moment,
  ParsedJson,
  type WorkflowBranch,
  type WorkflowMeta,
} from '@rondo/workflow'
import { z } from 'zod'

/** What a guest may send. The guest is not trusted, so the host checks each message. */
export const GuestMessage = z.compile(
  z.discriminatedUnion('type', [
    z.object({
      type: z.literal('call'),
      id: z.int(),
      hook: Hook,
      /** The hook's two arguments, unchecked. For a holder's hook, its name and its input. */
      subject: ParsedJson,
      options: ParsedJson,
      /** The outcome that the script got last, as the host named it. */
      cause: z.int(),
      phase: z.string().optional(),
      line: z.int().optional(),
    }),
    z.object({ type: z.literal('phase'), title: z.string() }),
    z.object({ type: z.literal('failure'), failure: FailureShape.extend({ code: Fault.shape.code.optional() }) }),
    /** The script has yielded. With `more`, the guest has not finished its batch. */
    z.object({ type: z.literal('idle'), more: z.boolean() }),
    /** If a hook's fatal error has ended the script, `uncaught` is the reason that it was listed with. */
    z.object({ type: z.literal('done'), value: ParsedJson, error: Fault.optional(), uncaught: z.string().optional() }),
  ]),
)

/** A bare string is a line for the log, which is the one message that comes by the million. */
export type GuestMessage = z.infer<typeof GuestMessage> | string
export type CallMessage = Extract<GuestMessage, { type: 'call' }>

export interface StartMessage {
  type: 'start'
  script: string
  meta: WorkflowMeta
  args?: unknown
  /** The names of the holder's hooks. */
  hooks: string[]
  maxItemsPerCall: number
  syncTimeoutMs: number
  lenient: boolean
  moment: Moment
  /** Present in a journaled run, whose clock and random numbers then follow from the outcomes. */
  seed?: number
}

/** What the call `id` came to: a value for the script, or a fatal error to throw in it. */
export type OutcomeMessage = { type: 'outcome'; id: number; cause: number; moment: Moment } & (
  { value: Json; branch?: WorkflowBranch } | { error: Fault }
)
export type HostMessage = StartMessage | OutcomeMessage

/** The host's end of the line to one guest. A guest that is only waiting must not keep the host alive. */
export interface Transport {
  send(batch: string): void
  /** Stops the guest at once, whatever it is doing. Settles when it is gone; never rejects. */
  kill(): Promise<void>
}

export interface TransportListener {
  receive(batch: string): void
  /** The guest is gone, or could not be started. */
  lost(error: Fault): void
}

/** How to start guests of one kind. */
export interface GuestKind {
  /** Guests of the same key are interchangeable, so a spare one may serve the run. */
  key: string
  launch(listener: TransportListener): Transport
}
