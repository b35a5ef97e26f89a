// How the host and the supervisor know a box, and what they say to each other. Each box has a tag, which is its limit
// on file locks: Linux has long ignored that limit, every child inherits it, and the box's filter forbids changing it.
import type { Limits } from '../backend.ts'
import { childrenOf } from '../processes.ts'
import { longs, must, sys } from './kernel.ts'

export const RLIMIT_LOCKS = 10
export const NO_TAG = 2 ** 64
/** Tags are above this, where no limit that a person sets would be. */
export const LOWEST_TAG = 2 ** 52

const limit = Buffer.alloc(16)

/** Of a process or a thread. Nothing, if it has gone or is another user's. */
export function limitOf(pid: number, resource: number): number | undefined {
  return sys('prlimit64', pid, resource, 0, limit) < 0 ? undefined : Number(limit.readBigUInt64LE())
}

export const tagOf = (pid: number): number | undefined => limitOf(pid, RLIMIT_LOCKS)

/** Tags this process, and so those that it starts from now on. */
export function setOwnTag(tag: number): void {
  must('prlimit64', 0, RLIMIT_LOCKS, longs(tag === NO_TAG ? -1 : tag, -1))
}

/** The box's server and the box's orphans, which Linux hands to the supervisor's first thread. */
export const rootsOf = (supervisor: number, tag: number): number[] =>
  childrenOf(supervisor).filter(pid => tagOf(pid) === tag)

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
