import { hash } from 'node:crypto'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { type ToolResult, watchToolResults } from '@rondo/dsh-host'
import { describeThrown, oneLine } from '@rondo/workflow'
import { changedFiles, type Fingerprint, Workspace } from '@rondo/workspace'

const REMEMBERED_RESULTS = 400
const REMEMBERED_PATHS = 100
const DIGEST_CHARS = 8
/** A test run that is repeated differs only in these. */
const TIMES = /\d+:\d\d:\d\d(\.\d+)?|(?<![\d.])[\d.]+ ?(ms|s|secs?|seconds)\b|duration_ms:? [\d.]+/g

/** What stall detection remembers from round to round. It is plain JSON of bounded size. */
export interface Progress {
  /** Of the workspace. Null if that could not be had. */
  digest: string | null
  /** Digests of the latest successful tool results. */
  results: string[]
  /** Files that the checks wrote when they last ran. They change as well when the worker runs the same commands. */
  byChecks: string[]
  /** Rounds in a row without progress. */
  idleRounds: number
}

export const NO_PROGRESS: Progress = { digest: null, results: [], byChecks: [], idleRounds: 0 }

/** What was seen of one round. */
export interface Observation {
  /** Whether the workspace changed, or may have. */
  moved: boolean
  /** Null if it is not known which. */
  changed: string[] | null
  /** Digests of the successful tool results. */
  results: Set<string>
  /** False if the worker's tool calls were not seen, as when its outcome was replayed from a journal. */
  witnessed: boolean
  lastFailure?: string
}

/** A round made progress if it changed the workspace or learned something new. What was not seen counts as progress. */
export function advance(progress: Progress, { moved, results, witnessed }: Observation): Progress {
  const older = progress.results.filter(digest => !results.has(digest))
  const learned = older.length + results.size > progress.results.length
  return {
    ...progress,
    results: [...older, ...results].slice(-REMEMBERED_RESULTS),
    idleRounds: moved || learned || !witnessed ? 0 : progress.idleRounds + 1,
  }
}

const unobserved = (): Observation => ({ moved: false, changed: [], results: new Set(), witnessed: false })

/** Observes the workspace, and the tool calls of an agent and its descendants. What outlasts a round is in `Progress`. */
export class Meter {
  readonly stop: () => void
  readonly #workspace: Workspace
  readonly #warn: (text: string) => void
  #last?: Fingerprint
  #round = unobserved()
  #listening = true

  constructor(agent: Agent, folder: string, warn: (text: string) => void) {
    this.#workspace = new Workspace(folder)
    this.#warn = warn
    this.stop = watchToolResults(agent, result => this.#hear(result))
  }

  /** Forgets all that was seen so far. */
  async start(progress: Progress): Promise<Progress> {
    const looked = await this.#look(progress)
    this.#round = unobserved()
    return looked
  }

  /** Does the host's own work, so that neither the files that it writes nor what it reads count as progress. */
  async aside<T>(progress: Progress, work: () => Promise<T>): Promise<[T, Progress]> {
    await this.#look(progress)
    this.#listening = false
    const value = await work().finally(() => (this.#listening = true))
    const [before, after] = await this.#retake()
    const byChecks = before && after ? changedFiles(before.files, after.files).slice(0, REMEMBERED_PATHS) : []
    return [value, { ...progress, digest: after?.digest ?? null, byChecks }]
  }

  async endRound(progress: Progress): Promise<[Observation, Progress]> {
    const looked = await this.#look(progress)
    const round = this.#round
    this.#round = unobserved()
    return [round, looked]
  }

  async #look(progress: Progress): Promise<Progress> {
    const [before, after] = await this.#retake()
    const round = this.#round
    if (before && after) {
      const changed = changedFiles(before.files, after.files).filter(path => !progress.byChecks.includes(path))
      round.changed &&= [...new Set([...round.changed, ...changed])]
      round.moved ||= changed.length > 0 || before.commit !== after.commit
    } else if (after?.digest !== progress.digest) {
      round.changed = null
      round.moved = true
    }
    return { ...progress, digest: after?.digest ?? null }
  }

  async #retake(): Promise<[before: Fingerprint | undefined, after: Fingerprint | undefined]> {
    const before = this.#last
    this.#last = await this.#workspace.fingerprint().catch((error: unknown) => {
      this.#warn(`A stall cannot be detected. ${describeThrown(error)}`)
      return undefined
    })
    return [before, this.#last]
  }

  #hear({ tool, kind, text }: ToolResult): void {
    if (!this.#listening) return
    const round = this.#round
    round.witnessed = true
    if (kind === 'failed') round.lastFailure = `${tool}: ${oneLine(text, 300)}`
    if (kind !== 'succeeded') return
    round.results.add(hash('sha1', `${tool}\0${text.replace(TIMES, '')}`, 'base64').slice(0, DIGEST_CHARS))
  }
}
