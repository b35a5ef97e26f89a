import { z } from 'zod'
import type { PtcBindingNamespace } from './seam.ts'

/** What the program's process may send. It is not trusted. */
export const GuestHeader = z.compile(
  z.discriminatedUnion('type', [
    /** Sent before any of the program runs. The process that we spawned may be only the sandbox's launcher. */
    z.object({ type: z.literal('hello') }),
    z.object({ type: z.literal('call'), id: z.int(), global: z.string(), name: z.string() }),
    z.object({ type: z.literal('done') }),
    z.object({ type: z.literal('failed'), kind: z.enum(['exception', 'invalid-output']), message: z.string() }),
  ]),
)
export type GuestHeader = z.infer<typeof GuestHeader>

export interface NamespaceShape extends Omit<PtcBindingNamespace, 'functions'> {
  names: string[]
}

export type HostHeader =
  | { type: 'program'; namespaces: NamespaceShape[]; plainJavaScript: boolean }
  | { type: 'reply'; id: number; error?: string }
