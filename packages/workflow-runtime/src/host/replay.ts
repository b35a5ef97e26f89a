import { hash } from 'node:crypto'
import { isAbsolute } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { describeTimeout } from '@rondo/children'
import {
  ANYTHING,
  type CallKey,
  couldSee,
  isPlainObject,
  keyText,
  type RecordedOutcome,
  type RunHistory,
} from '@rondo/workflow'
import type { CallMessage } from '../protocol.ts'
import type { Work } from './activity.ts'

/** Options that do not change what a call gives. A command's timeout does: it is in the result. */
const COSMETIC: Record<CallMessage['hook'], string[]> = {
  agent: ['label', 'phase', 'timeoutMs', 'stallMs'],
  exec: ['label', 'phase'],
  merge: ['label', 'phase'],
  workflow: [],
  host: [],
  timer: [],
  ask: ['label', 'phase', 'timeoutMs'],
}
/** Sums of this many bits stay exact in a double. */
const SEEN_BITS = 48

/** A recorded outcome that a call may have, and its place in the recorded order. */
export interface Match {
  outcome: RecordedOutcome
  order: number
  inherited: boolean
  /** Whether the call would give something else today. */
  outdated?: boolean
}

interface Candidate extends Match {
  outcome: RunHistory['inherited'][number]
  taken: boolean
}

/** What had been delivered when an outcome was, that outcome included. */
interface Delivered {
  seen: number
  /** Whether an outcome made since the fork had changed the workspace. */
  diverged: boolean
}

const isRefusal = ({ result }: RecordedOutcome) => 'error' in result && result.refused === true

/** 0 for an outcome that does not count in `seen`. */
const idInSeen = ({ id, changed, countsAs }: Pick<RecordedOutcome, 'id' | 'changed' | 'countsAs'>) =>
  countsAs ?? (changed ? id : 0)

/** Decides which calls the journal answers. It does no I/O. */
export class Replay {
  readonly #route: string
  /** Outcomes up to this id were made before the fork. */
  readonly #lastInheritedId: number
  readonly #own = new Map<string, Candidate>()
  readonly #inherited = new Map<string, Candidate>()
  /** By digest and `seen`, latest first. */
  readonly #alike: Map<string, Candidate[]>
  readonly #delivered = new Map<number, Delivered>()
  #latest: Delivered = { seen: 0, diverged: false }
  #cause = 0
  /** The place of the last own outcome that led to work which was done. */
  readonly #lastCause: number
  readonly #ordinals = new Map<string, number>()
  readonly #changedFiles: () => string[] | undefined

  /** @param changedFiles gives the files that have changed since the fork, if they are known. */
  constructor(
    { own, inherited }: Pick<RunHistory, 'own' | 'inherited'>,
    route: string,
    lastInheritedId: number,
    changedFiles: () => string[] | undefined,
  ) {
    this.#changedFiles = changedFiles
    this.#route = route
    this.#lastInheritedId = lastInheritedId
    const causes = new Set(own.filter(outcome => !isRefusal(outcome)).map(({ key }) => key.cause))
    this.#lastCause = own.findLastIndex(({ id }) => causes.has(id))
    this.#delivered.set(0, this.#latest)
    const candidates = [...own, ...inherited].map((outcome, order): Candidate => ({
      outcome,
      order,
      inherited: order >= own.length,
      taken: false,
    }))
    for (const each of candidates) (each.inherited ? this.#inherited : this.#own).set(keyText(each.outcome.key), each)
    this.#alike = Map.groupBy(
      candidates.slice(own.length).reverse(),
      ({ outcome }) => `${outcome.key.digest} ${outcome.seen}`,
    )
  }

  /** Gives a call its key. Must see every call, in the order that the script made them. */
  place(call: CallMessage): Pick<RecordedOutcome, 'key' | 'seen'> {
    const { cause } = call
    if (cause !== this.#cause) this.#ordinals.clear()
    this.#cause = cause
    const digest = this.#digest(call)
    const ordinal = this.#ordinals.get(digest) ?? 0
    this.#ordinals.set(digest, ordinal + 1)
    return { key: { cause, digest, ordinal }, seen: this.#delivered.get(cause)?.seen ?? -1 }
  }

  /**
   * Takes the recorded outcome for a call, if there is one. If its parent's has to be made again, it gives how the new
   * one counts in `seen`: as the old one did, so that the calls after it still find theirs.
   * @param work absent if the call would be refused today.
   */
  match(key: CallKey, seen: number, work: Work | undefined): { match?: Match; countsAs?: number } {
    const found = this.#own.get(keyText(key)) ?? this.#inherit(key, seen)
    if (!found) return {}
    found.taken = true
    const { outcome, inherited } = found
    // The parent never saw the workspace as it is after new work, whichever outcome happened to be delivered last.
    const diverged = inherited && this.#delivered.get(key.cause)?.diverged
    if (outcome.retry || (diverged && this.#couldSeeNewWork(outcome))) return { countsAs: idInSeen(outcome) }
    // An old refusal lapses, as when a cap has been raised. But if the script went on from it, a resume must too.
    if (work && isRefusal(outcome) && (inherited || found.order > this.#lastCause)) return {}
    // A resume keeps the saved workflows that the run began with, but a fork takes them as they are now.
    const { result } = outcome
    const outdated = work?.known !== undefined && !('value' in result && isDeepStrictEqual(result.value, work.known))
    // A fork gives a child that timed out its new limit. Journals hold the old limit only in the failure's reason.
    const timedOut = 'failure' in result && result.failure.code === 'TIMEOUT'
    const retimed = timedOut && result.failure.reason !== describeTimeout(work?.timeoutMs ?? 0)
    return inherited && (outdated || retimed) ? {} : { match: { ...found, outdated } }
  }

  /** Must see every outcome, in the order that the script gets them. */
  deliver(outcome: Pick<RecordedOutcome, 'id' | 'changed' | 'countsAs'>): void {
    const [{ id, changed }, counted] = [outcome, idInSeen(outcome)]
    if (changed || counted) {
      const share = counted && hash('sha1', String(counted), 'buffer').readUIntBE(0, SEEN_BITS / 8)
      const { seen, diverged } = this.#latest
      this.#latest = {
        seen: (seen + share) % 2 ** SEEN_BITS,
        diverged: diverged || (changed && id > this.#lastInheritedId),
      }
    }
    this.#delivered.set(id, this.#latest)
  }

  #couldSeeNewWork({ touched = [ANYTHING] }: RecordedOutcome): boolean {
    if (touched.length === 0) return false
    // No fingerprint says what new work has done outside the run's folder.
    if (touched.some(({ path, ending }) => (path === ANYTHING.path && !ending) || isAbsolute(path))) return true
    return this.#changedFiles()?.some(file => couldSee(touched, file)) ?? true
  }

  #inherit(key: CallKey, seen: number): Candidate | undefined {
    if (this.#inherited.size === 0) return
    const exact = this.#inherited.get(keyText(key))
    if (exact && !exact.taken) return exact
    const alike = this.#alike.get(`${key.digest} ${seen}`) ?? []
    while (alike.at(-1)?.taken) alike.pop()
    return alike.pop()
  }

  #digest({ hook, subject, options }: CallMessage): string {
    const asked = isPlainObject(options)
      ? Object.entries(options)
          .filter(([name]) => !COSMETIC[hook].includes(name))
          .sort(([a], [b]) => (a < b ? -1 : 1))
      : options === null
        ? []
        : { options }
    const text = JSON.stringify([hook, hook === 'agent' && this.#route, subject, asked])
    return hash('sha256', text, 'base64url').slice(0, 22)
  }
}
