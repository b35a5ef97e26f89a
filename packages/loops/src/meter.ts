import { hash } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { withoutTimes } from '@rondo/children'
import { type ToolResult, watchToolResults, watchWritingCalls } from '@rondo/dsh-host/tool-results'
import { describeThrown, oneLine, type Round, type Written } from '@rondo/workflow'
import type { Checkpoint, Checkpoints } from '@rondo/workspace'
import { type Author, Authorship } from './authorship.ts'

const REMEMBERED_RESULTS = 400
const DIGEST_CHARS = 8
/** File times lag the clock by up to this. A tool waits that long, so that its writes are later than all before it. */
const CLOCK_GRAIN_MS = 11

interface MeterOptions {
  agent: Agent
  folder: string
  checkpoints: Checkpoints
  isNotes: (path: string) => boolean
  /** Hears whenever the one who may be writing changes. Without it, it is not worked out who wrote what. */
  turnEnds?: (writer: (path: string) => Author) => void
  /** Keeps what the worker has written, in case the process dies before the round ends. */
  keep?: (written: Written) => void
  /** Tells the user something. */
  say: (text: string) => void
}

/** What has been seen of the round under way. */
interface Observation {
  from: string | undefined
  /** Null if it is not known which. */
  changed: Set<string> | null
  foreign: Set<string>
  committed: boolean
  /** A folder that is too large for a checkpoint, and has been written in. */
  unseen?: string
  /** Digests of the successful tool results. */
  results: Set<string>
  /** False if no tool call was seen, as when the worker runs in another process. */
  witnessed: boolean
  lastFailure?: string
}

/** Watches what rounds do: the files, through checkpoints, and the tool calls of an agent and its descendants. */
export class Meter {
  readonly stop: () => void
  /** Whether the files may have changed since the host last worked on them. */
  disturbed = false
  readonly #options: MeterOptions
  #last?: Checkpoint
  #lookedAt = Date.now()
  #round = this.#unobserved()
  #authorship: Authorship
  /** Who is at work. `between` rounds, a goal's agent works for a person. */
  #state: 'between' | 'round' | 'host' = 'host'
  #earlierResults: string[] = []
  /** What the checks wrote when they last ran. It changes as well when the worker runs the same commands. */
  #byChecks = new Set<string>()
  /** Likewise, a folder that is too large for a checkpoint. It is looked for only once it has counted as progress. */
  #unseenByChecks?: string
  #warned = false

  constructor(options: MeterOptions) {
    const { agent, folder, turnEnds } = options
    this.#options = options
    this.#authorship = new Authorship(folder)
    const stopResults = watchToolResults(agent, result => this.#hear(result))
    const stopCalls = turnEnds && watchWritingCalls(agent, input => this.#callBegins(input))
    this.stop = () => {
      stopResults()
      stopCalls?.()
    }
  }

  /** The files when they were last looked at. Undefined if that failed. */
  get checkpoint(): string | undefined {
    return this.#last?.id
  }

  /** What the record of the round under way says of the files. */
  get files(): Pick<Round, 'from' | 'checkpoint' | 'changed' | 'foreign'> {
    const { from, changed, foreign } = this.#round
    const others = foreign.size > 0 ? [...foreign] : undefined
    return { from, checkpoint: this.checkpoint, changed: changed && [...changed], foreign: others }
  }

  /** Takes the first checkpoint. */
  async begin(): Promise<void> {
    await this.#keep(this.#options.checkpoints.begin())
  }

  /**
   * Measures from here.
   * @param left the checkpoint that a resumed loop last recorded. What has changed since is not the next worker's.
   * @param crashed is what was kept of a round that never ended. The changes are then part of the next round.
   */
  start(left?: string, crashed?: Written): void {
    this.close()
    const { checkpoints } = this.#options
    if (!left || !this.checkpoint || !checkpoints.has(left)) return
    const since = checkpoints.changes(left, this.checkpoint).map(({ path }) => path)
    this.#authorship.recall(crashed ?? [])
    this.#round.foreign = new Set(since.filter(path => !this.#authorship.isWorkersAlone(path)))
    if (crashed) Object.assign(this.#round, { from: left, changed: new Set(since) })
    this.disturbed ||= since.length > 0
  }

  /** Until the round is closed, what the agent writes is the worker's. */
  open(): void {
    if (this.#state === 'between') this.#state = 'round'
  }

  /** Adds to the round what has changed since the last look. */
  async #look(): Promise<void> {
    const { checkpoints, isNotes, turnEnds } = this.#options
    const [round, since] = [this.#round, this.#lookedAt]
    this.turnEnds()
    const [before, after] = [this.#last, await this.take()]
    if (!before || !after) {
      round.changed = null
      this.disturbed = true
      return
    }
    const changes = checkpoints.changes(before.id, after.id).toSorted((a, b) => Number(a.ignored) - Number(b.ignored))
    const paths = changes.map(({ path }) => path).filter(path => !this.#byChecks.has(path))
    for (const path of paths) {
      round.changed?.add(path)
      if (turnEnds && !this.#authorship.isWorkersAlone(path)) round.foreign.add(path)
    }
    this.#keepWritten(paths)
    const unseen = paths.every(isNotes) ? await checkpoints.writtenUnseen(since) : undefined
    const quiet = unseen !== undefined && unseen !== this.#unseenByChecks
    if (quiet) round.unseen = unseen
    round.committed ||= before.commit !== after.commit
    this.disturbed ||= quiet || paths.length > 0 || before.commit !== after.commit
  }

  /** Takes the round's last look at the worker's doing, and gives the rest of it to the host. */
  async finish(): Promise<void> {
    await this.#look()
    this.#state = 'host'
  }

  /** Takes a checkpoint for the host's own work. What it finds changed is not a worker's doing. */
  take(): Promise<Checkpoint | undefined> {
    return this.#keep(this.#options.checkpoints.take())
  }

  /**
   * Does the host's own work, so that neither the files that it writes nor what it reads count as progress.
   * @param work must call {@link take} after its last write.
   */
  async aside<T>(work: () => Promise<T>): Promise<T> {
    const { checkpoints } = this.#options
    if (this.#state !== 'host') await this.#look()
    const [state, round, since] = [this.#state, this.#round, Date.now()]
    this.#state = 'host'
    const before = this.#last
    try {
      const value = await work()
      this.disturbed = false
      this.#authorship.backgroundEnded()
      return value
    } catch (error) {
      await this.take()
      throw error
    } finally {
      this.#state = state
      this.#options.turnEnds?.(() => 'unknown')
      const after = this.#last
      this.#byChecks = new Set(before && after ? checkpoints.changes(before.id, after.id).map(({ path }) => path) : [])
      // A person may have saved one of them while the checks ran.
      for (const path of this.#byChecks) round.foreign.add(path)
      if (round.unseen) this.#unseenByChecks = await checkpoints.writtenUnseen(since)
    }
  }

  /** Puts `paths` as they are in a checkpoint. Gives those that it had to leave. @throws if it changed nothing. */
  async restore(checkpoint: string, paths: string[]): Promise<string[]> {
    const { checkpoints, turnEnds, say } = this.#options
    const { after, left, warnings } = await checkpoints.restore(checkpoint, { paths, from: this.checkpoint })
    warnings.forEach(say)
    turnEnds?.(path => (paths.includes(path) && !left.includes(path) ? 'worker' : 'unknown'))
    this.#last = after
    return left
  }

  /** Whether the files are as in `checkpoint`, but for notes and what the checks write. */
  isBackAt(checkpoint: string): boolean {
    const { checkpoints, isNotes } = this.#options
    if (!this.checkpoint || this.#round.unseen) return false
    return checkpoints
      .changes(checkpoint, this.checkpoint)
      .every(({ path }) => isNotes(path) || this.#byChecks.has(path))
  }

  /**
   * What the round has done. What was not seen counts as progress.
   * @param seesAll whether a round in which no tool call was seen had none.
   */
  movement(seesAll: boolean): { moved: boolean; learned: boolean; lastFailure?: string } {
    const { changed, committed, unseen, results, witnessed, lastFailure } = this.#round
    const learned = [...results].some(digest => !this.#earlierResults.includes(digest)) || !(witnessed || seesAll)
    return { moved: changed?.size !== 0 || committed || unseen !== undefined, learned, lastFailure }
  }

  /** The next round is measured from the last look. */
  close(): void {
    const { results } = this.#round
    const older = this.#earlierResults.filter(digest => !results.has(digest))
    this.#earlierResults = [...older, ...results].slice(-REMEMBERED_RESULTS)
    this.#state = 'between'
    this.#round = this.#unobserved()
    this.#authorship = this.#authorship.next()
  }

  #unobserved(): Observation {
    const [changed, foreign, results] = [new Set<string>(), new Set<string>(), new Set<string>()]
    return { from: this.checkpoint, changed, foreign, committed: false, results, witnessed: false }
  }

  async #keep(taking: Promise<Checkpoint>): Promise<Checkpoint | undefined> {
    this.#lookedAt = Date.now()
    this.#last = await taking.catch((error: unknown) => {
      const lost = 'No checkpoint could be taken, so a stall cannot be detected and a round cannot be taken back.'
      if (!this.#warned) this.#options.say(`${lost} ${describeThrown(error)}`)
      this.#warned = true
      return undefined
    })
    return this.#last
  }

  /** Tells the listener who has been writing. */
  turnEnds(): void {
    this.#options.turnEnds?.(path => this.#authorship.lastWriter(path))
  }

  #keepWritten(paths: string[]): void {
    const { keep } = this.#options
    const written = keep ? this.#authorship.proofOf(paths.filter(path => !this.#round.foreign.has(path))) : []
    if (written.length > 0) keep?.(written)
  }

  async #callBegins(input: string): Promise<() => void> {
    if (this.#state !== 'round') return () => undefined
    this.turnEnds()
    const end = this.#authorship.begin(input)
    await sleep(CLOCK_GRAIN_MS)
    return () => {
      this.#keepWritten(end())
      this.turnEnds()
    }
  }

  #hear({ tool, kind, text, outside }: ToolResult): void {
    if (this.#state === 'host') return
    const round = this.#round
    round.witnessed = true
    if (outside) this.#authorship.reported()
    if (kind === 'failed') round.lastFailure = `${tool}: ${oneLine(text, 300)}`
    if (kind !== 'succeeded') return
    round.results.add(hash('sha1', `${tool}\0${withoutTimes(text)}`, 'base64').slice(0, DIGEST_CHARS))
  }
}
