import { hash } from 'node:crypto'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { type ToolResult, watchToolResults } from '@rondo/dsh-host/tool-results'
import { describeThrown, oneLine } from '@rondo/workflow'
import { changedFiles, type Fingerprint, type Workspace } from '@rondo/workspace'

const REMEMBERED_RESULTS = 400
const DIGEST_CHARS = 8
/** A test run that is repeated differs only in these. */
const TIMES = /\d+:\d\d:\d\d(\.\d+)?|(?<![\d.])[\d.]+ ?(ms|s|secs?|seconds)\b|duration_ms:? [\d.]+/g

/** What was seen of one round. */
interface Observation {
  /** Whether the workspace changed, or may have. */
  moved: boolean
  /** Null if it is not known which. */
  changed: string[] | null
  /** Digests of the successful tool results. */
  results: Set<string>
  /** False if no tool call was seen, as when the worker runs in another process. */
  witnessed: boolean
  lastFailure?: string
}

const unobserved = (): Observation => ({ moved: false, changed: [], results: new Set(), witnessed: false })

/** Tells whether rounds make progress, from the workspace and the tool calls of an agent and its descendants. */
export class Meter {
  readonly stop: () => void
  readonly #workspace: Workspace
  readonly #warn: (text: string) => void
  #last?: Fingerprint
  #round = unobserved()
  #listening = true
  #earlierResults: string[] = []
  /** Files that the checks wrote when they last ran. They change as well when the worker runs the same commands. */
  #byChecks = new Set<string>()
  #idleRounds = 0

  constructor(agent: Agent, workspace: Workspace, warn: (text: string) => void) {
    this.#workspace = workspace
    this.#warn = warn
    this.stop = watchToolResults(agent, result => this.#hear(result))
  }

  /** Measures from now on. */
  async start(): Promise<void> {
    await this.#retake()
    this.#round = unobserved()
  }

  /** Does the host's own work, so that neither the files that it writes nor what it reads count as progress. */
  async aside<T>(work: () => Promise<T>): Promise<T> {
    await this.#look()
    this.#listening = false
    const value = await work().finally(() => (this.#listening = true))
    const [before, after] = await this.#retake()
    this.#byChecks = new Set(before && after ? changedFiles(before.files, after.files) : [])
    return value
  }

  /**
   * A round made progress if it changed the workspace or learned something new. What was not seen counts as progress.
   * @param seesAll whether a round in which no tool call was seen had none.
   */
  async measure(seesAll: boolean): Promise<Observation & { idleRounds: number }> {
    await this.#look()
    const round = this.#round
    const older = this.#earlierResults.filter(digest => !round.results.has(digest))
    const learned = older.length + round.results.size > this.#earlierResults.length
    this.#round = unobserved()
    this.#earlierResults = [...older, ...round.results].slice(-REMEMBERED_RESULTS)
    this.#idleRounds = round.moved || learned || !(round.witnessed || seesAll) ? 0 : this.#idleRounds + 1
    return { ...round, idleRounds: this.#idleRounds }
  }

  async #look(): Promise<void> {
    const [before, after] = await this.#retake()
    const round = this.#round
    const changed = before && after && changedFiles(before.files, after.files).filter(path => !this.#byChecks.has(path))
    round.changed = changed && round.changed ? [...new Set([...round.changed, ...changed])] : null
    round.moved ||= changed?.length !== 0 || before?.commit !== after?.commit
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
