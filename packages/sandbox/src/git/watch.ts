import { statSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { SandboxNote } from '@rondo/workflow'
import { GitGuard } from './guard.ts'
import type { Site } from '../project.ts'

const PERIOD_MS = 1000

/**
 * Decides whose a change under `.git` is. While nothing is running in the sandbox it is the user's, and stays. From the
 * start of a command until the last process that it left has ended, it is an agent's, and is taken back.
 */
export class GitWatch {
  readonly #setup: Site
  #guards: GitGuard[] = []
  readonly #isBusy: () => boolean
  readonly #note: (note: SandboxNote) => void
  #waitedFor = 0
  /** Set for as long as changes are an agent's. */
  #timer: NodeJS.Timeout | undefined

  /** @param isBusy whether a process is alive that could write there. */
  constructor(setup: Site, isBusy: () => boolean, note: (note: SandboxNote) => void) {
    this.#setup = setup
    this.#isBusy = isBusy
    this.#note = note
  }

  /** Call it before a command or a write, and what it returns once that has ended. */
  enter(background: boolean): () => SandboxNote[] {
    if (this.#guards.length === 0) this.#guards = guardsFor(this.#setup)
    if (!this.#timer) for (const guard of this.#guards) guard.adopt()
    // A daemon writes between commands. A command that is waited for is left to finish, as `git rebase --exec` must.
    this.#timer ??= setInterval(() => this.#waitedFor === 0 && this.settle(), PERIOD_MS).unref()
    if (!background) this.#waitedFor++
    return () => {
      if (!background) this.#waitedFor--
      return this.settle()
    }
  }

  /** Takes back what agents have changed. */
  settle(): SandboxNote[] {
    if (!this.#timer) return []
    // Asked first, because a process could write and exit between the two.
    const isQuiet = this.#waitedFor === 0 && !this.#isBusy()
    const notes = this.#guards.flatMap(guard => guard.restore())
    if (isQuiet) {
      clearInterval(this.#timer)
      this.#timer = undefined
      for (const guard of this.#guards) guard.rest()
    }
    for (const note of notes) this.#note(note)
    return notes
  }

  /** As `settle`, with a wider search, for the end of a run. It waits for a later end while anything is running. */
  finish(): void {
    if (this.#waitedFor > 0 || this.#isBusy()) return
    clearInterval(this.#timer)
    this.#timer = undefined
    for (const note of this.#guards.splice(0).flatMap(guard => guard.finish())) this.#note(note)
  }
}

/** One for the checkout, and one for each other folder that agents can write. */
function guardsFor({ project, grants, records, control }: Site): GitGuard[] {
  const others = grants.write.filter(path => statSync(path, { throwIfNoEntry: false })?.isDirectory())
  const common = {
    quarantine: join(records, 'quarantine', `${new Date().toISOString().slice(0, 10)}-${basename(control)}`),
    hidden: [records, control],
    shared: join(records, 'guards'),
  }
  return [project, ...others.map(top => ({ top, gitDirs: [] }))].map(
    ({ top, gitDirs }, at) => new GitGuard({ top, gitDirs, state: join(control, `git-${at}`), ...common }),
  )
}
