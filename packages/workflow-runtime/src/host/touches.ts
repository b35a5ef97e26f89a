// Which files each agent has touched. A resume tells from that which outcomes a changed file can contradict.
import { relative } from 'node:path'
import { FileUseWatch } from '@rondo/dsh-host/file-use'
import {
  ANYTHING,
  type CallKey,
  isInside,
  realPath,
  type RunJournal,
  type Touch,
  type TouchRecord,
  type WorkflowStartRequest,
} from '@rondo/workflow'

/** An agent that touches more counts as having touched anything, so that its records stay small. */
const MAX_TOUCHES = 200

/** The touches of one `agent()` call, in all its attempts. */
export class CallTouches {
  /** Ends the watch on its child. */
  unwatch?: () => void
  /** By path and ending. */
  readonly #all = new Map<string, Touch>()
  readonly #recorded = new Set<string>()
  readonly #record: (touch: Touch, writes: boolean) => void

  constructor(earlier: Touch[], record: (touch: Touch, writes: boolean) => void) {
    this.#record = record
    for (const touch of earlier) this.#all.set(nameOf(touch), touch)
  }

  /** Gives them all. */
  end(): Touch[] {
    this.unwatch?.()
    return this.#all.has(nameOf(ANYTHING)) ? [ANYTHING] : [...this.#all.values()]
  }

  add(used: Touch, writes: boolean): void {
    const touch = this.#all.size < MAX_TOUCHES ? used : ANYTHING
    const covering = [touch, ANYTHING].flatMap(each => [`true ${nameOf(each)}`, `${writes} ${nameOf(each)}`])
    if (covering.some(name => this.#recorded.has(name))) return
    this.#recorded.add(`${writes} ${nameOf(touch)}`)
    this.#all.set(nameOf(touch), touch)
    this.#record(touch, writes)
  }
}

/** Records the touches of a run's agents as they happen, so that a crash loses none. */
export class Touches {
  readonly #watch: FileUseWatch
  readonly #cwd: string | undefined
  /** By the digest of their call, which a fork keeps. */
  readonly #earlier: Map<string, TouchRecord[]>
  readonly #append: (record: TouchRecord) => void

  constructor(
    { header, history }: RunJournal,
    { parent }: WorkflowStartRequest,
    append: (record: TouchRecord) => void,
  ) {
    this.#watch = new FileUseWatch(parent)
    this.#cwd = header.cwd
    this.#earlier = Map.groupBy(history.touches, ({ key }) => key.digest)
    this.#append = append
  }

  begin(key: CallKey): CallTouches {
    const earlier = this.#earlier.get(key.digest)?.flatMap(({ touch }) => touch ?? []) ?? []
    return new CallTouches(earlier, (touch, writes) =>
      this.#append({ type: 'touch', key, touch, writes: writes || undefined }),
    )
  }

  /** An agent in a worktree sees the run's files under the same names, and changes none. */
  follow(childId: string, touches: CallTouches): void {
    const folder = this.#watch.add(childId, use => {
      const writes = use.writes && folder === this.#cwd
      const { path, ending } = use
      if (path === undefined) {
        touches.add(ANYTHING, writes)
        return
      }
      // What is read through a link changes with the link and with its target.
      const roots = [folder, this.#cwd].flatMap(root => (root === undefined ? [] : [root, realPath(root)]))
      for (const each of new Set([path, realPath(path)])) touches.add({ path: nameIn(roots, each), ending }, writes)
    })
    if (folder === undefined) touches.add(ANYTHING, true)
    touches.unwatch = () => this.#watch.remove(childId)
  }

  close(): void {
    this.#watch.close()
  }
}

const nameOf = ({ path, ending = '' }: Touch) => `${path}\0${ending}`

function nameIn(roots: string[], path: string): string {
  if (roots.some(root => isInside(root, path))) return '.'
  const root = roots.find(each => isInside(path, each))
  return root === undefined ? path : relative(root, path)
}
