// What the sandbox asks of an operating system. Everything else in this package is the same on all of them.
import type { Duplex } from 'node:stream'

export type Access = 'none' | 'read' | 'write'

/**
 * What may be done with a file, or with a folder and all below it. The rule with the longest path decides, and what no
 * rule covers is out of reach. Paths are absolute and exist. Unless a rule has a `source`, its path has no links in it.
 */
export interface Rule {
  path: string
  access: Access
  /** What is shown at `path` in place of what is there. Only for a backend that `mounts`. */
  source?: string
  /** Changes go to `upper`, and `source` stays as it is. Only for a backend that has `overlays`. */
  overlay?: { upper: string; work: string }
  /** Set if `source` is the sandbox's own, so that what commands left in the way of a mount can be deleted. */
  scratch?: boolean
}

/** The limits of one box. The backend adds `/dev`, `/proc`, terminals, shared memory, and a `/tmp` that goes with the run. */
export interface Limits {
  rules: Rule[]
  /** Symbolic links that the rules would hide, such as `/bin` to `usr/bin`. Only a backend that `mounts` needs them. */
  links: { path: string; target: string }[]
  /**
   * `open` is the machine's network. Otherwise a box reaches the servers that the run's commands start, the Unix socket
   * `gateway`, and the machine's own services on `ports` of loopback. A backend that `mounts` only has to give the box
   * a loopback of its own, because the box's server relays the rest. A box that is `alone` shares no server with
   * another, so that a worktree's tests cannot pass on the checkout's.
   */
  network: 'open' | { gateway: string; ports: number[] | 'all'; alone?: boolean }
}

/** A confined process, with all that it starts. None of it outlives the host, however the host ends. */
export interface Confined {
  /** Its stdin and stdout. */
  channel: Duplex
  /** A process of this machine that is gone only when all of it is. */
  pid: number
  /** Settles when nothing of it is left, with what it printed on stderr. Never rejects. */
  exited: Promise<string>
  /** Whether any process is left whose parent has ended, such as a daemon. It is asked before every command. */
  hasStrays(): boolean
  /** Kills those, and what they started. */
  endStrays(): Promise<void>
  /** Whether a new one would work better, as when the limits could not cover a file that has appeared since. */
  outdated?(): Promise<boolean>
  kill(): void
}

export interface Backend {
  readonly name: 'bubblewrap' | 'landlock' | 'seatbelt'
  /** Whether a box has a view of the files, and a loopback, of its own. */
  readonly mounts: boolean
  readonly overlays: boolean
  /** Set if Rondo's tests have never run it, so that it has to be proved on the user's machine before it is used. */
  readonly untested?: boolean
  /** Starts Node with `args` and an empty environment. */
  launch(limits: Limits, args: string[]): Promise<Confined>
  /**
   * Wraps a command line that starts Node, so that it can read what `rules` allow and do nothing else: no write, no
   * socket, no signal to another process. Its open descriptors are passed on.
   */
  seal(limits: Pick<Limits, 'rules' | 'links'>, argv: string[]): string[]
  /** Once every box has exited. */
  close?(): Promise<void>
}

/** Why a backend cannot be used on this machine, and what a person can do about it. */
export interface Unusable {
  problem: string
  remedy: string
}
