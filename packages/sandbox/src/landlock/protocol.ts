// What the host and the supervisor say to each other. A box is known by its tag.
import type { Limits } from '../backend.ts'

/** Folders where any program expects to be able to make files, and which hold other programs' files too. */
export const SCRATCH = ['/tmp', '/dev/shm']

/** How the name of a folder of spares begins. The pid of its supervisor and a dash come next. */
export const STORE_PREFIX = '.rondo-spares-'

export interface Settings {
  koffi: string
  abi: number
  /** The source of spawner.ts. */
  spawner: string
}

export type Request =
  | { type: 'launch'; tag: number; limits: Limits; args: string[] }
  | { type: 'endStrays' | 'outdated' | 'kill'; tag: number }

/** The reply to `launch` has the server's pid as its value, and comes with the box's channel. */
export type Report =
  | { type: 'reply'; id: number; value?: number | boolean; error?: string }
  | { type: 'exited'; tag: number; stderr: string }
