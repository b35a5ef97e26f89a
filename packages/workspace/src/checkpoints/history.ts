// What a run's marks come to: which changes are its own, and which of those are still in place.
import type { Mark } from './log.ts'
import { type Difference, sameVersion, type Store } from './store.ts'

/** The changes between two checkpoints. */
export interface Span {
  before: string
  after: string
}

/** `doubtful` is set if the file was written after a crash, so that the change may be someone else's. */
export type Change = Difference & { doubtful?: boolean }

type Start = Extract<Mark, { type: 'start' }>
type End = Extract<Mark, { type: 'end' }>

/** A stretch in which the run could write. */
export interface Attempt {
  start: Start
  end: End
}

export interface History {
  attempts: Attempt[]
  /** The start of an attempt that is under way, or has crashed. */
  open: Start | undefined
  /** What the attempts changed, oldest first. What others did between two attempts is not among it. */
  made: Change[]
  /** What an undo of the whole run has to take back, oldest first. */
  inPlace: Change[]
  /** What each undo changed that has not itself been undone, oldest first. */
  undos: Change[][]
}

export function historyOf(store: Store): History {
  const history: History = { attempts: [], open: undefined, made: [], inPlace: [], undos: [] }
  /** For each of `undos`, what it took out of `inPlace`. */
  const removed: Change[][] = []
  for (const mark of store.load().log.marks) {
    if (mark.type === 'start') history.open = mark
    else if (mark.type === 'end') {
      const { open: start } = history
      if (!start) continue
      const doubted = new Set(mark.doubtful)
      const changes = store.differences(start.id, mark.id).map(each => ({ ...each, doubtful: doubted.has(each.name) }))
      history.attempts.push({ start, end: mark })
      history.made = history.made.concat(changes)
      history.inPlace = history.inPlace.concat(changes)
      history.open = undefined
    } else if (mark.type === 'undo') {
      const [names, left] = [new Set(mark.names), new Set(mark.left)]
      const changes = store.differences(mark.before, mark.after).filter(({ name }) => names.has(name))
      const isLeft = ({ name }: Change) => left.has(name)
      history.undos.push(changes)
      removed.push(mark.whole ? history.inPlace.filter(change => !isLeft(change)) : [])
      history.inPlace = mark.whole ? history.inPlace.filter(isLeft) : history.inPlace.concat(changes)
    } else {
      const undone = new Set(history.undos.pop())
      history.inPlace = (removed.pop() ?? []).concat(history.inPlace.filter(change => !undone.has(change)))
    }
  }
  return history
}

/**
 * Joins the changes of a file where one begins as the one before it ended, and drops those that come to nothing.
 * @returns them by name, and for one name still oldest first.
 */
export function joined(changes: readonly Change[]): Change[] {
  const byName = new Map<string, Change[]>()
  for (const change of changes) {
    const chain = byName.get(change.name) ?? []
    const last = chain.at(-1)
    const earlier = last && sameVersion(last.after, change.before) ? chain.pop() : undefined
    const next = earlier ? { ...change, before: earlier.before, doubtful: earlier.doubtful || change.doubtful } : change
    if (!sameVersion(next.before, next.after)) chain.push(next)
    byName.set(change.name, chain)
  }
  return [...byName.keys()].sort().flatMap(name => byName.get(name) ?? [])
}
