import { chmodSync, existsSync, readdirSync, rmSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import {
  ControlShape,
  describeIssues,
  describeThrown,
  type Environment,
  NO_USAGE,
  oneLine,
  type RunControlCommand,
  type RunProgress,
  WorkflowError,
} from '@rondo/workflow'
import { detailsOf, type RunDetails } from './details.ts'
import { OWNER_ONLY, RunFolder, unwritable } from './folder.ts'
import { putCommand } from './inbox.ts'
import { type EventCursor, readEvents, readProgress } from './live.ts'
import { holderOf, Lock, lockUnlessFull } from './lock.ts'
import { type JournalContents, JournalReader } from './reader.ts'
import { type Secrets, secretsOf } from './secrets.ts'
import { loadSummary, type RunSummary, saveSummary, Summarizer } from './summary.ts'

export type { CallDetails, RunDetails } from './details.ts'
export type { EventCursor } from './live.ts'
export { holdFolder, type HoldOptions } from './lock.ts'
export type { RunSummary } from './summary.ts'

const STOP_WAIT_MS = 15_000
const STOP_POLL_MS = 25
const MATCHES_SHOWN = 5

/** The runs on disk. It works from any process, needs no host, and takes any unambiguous prefix for an id. */
export class RunStore {
  readonly root: string
  readonly secrets: Secrets

  /** @param root by default `runs` in the environment's `rondoHome`. A relative one is taken from its `cwd`. */
  constructor({ cwd, env, rondoHome }: Environment, root = join(rondoHome, 'runs')) {
    this.root = resolve(cwd, root)
    this.secrets = secretsOf(env)
  }

  /** Newest first. A run whose journal cannot be read is listed as an `error`, with the reason. */
  list(): RunSummary[] {
    return this.#folders()
      .flatMap(folder => this.#listed(folder) ?? [])
      .sort((a, b) => b.createdAt - a.createdAt)
  }

  /** @throws WorkflowError `RUN_NOT_FOUND` unless exactly one run's id begins so. */
  folder(idOrPrefix: string): RunFolder {
    const matches = this.#folders().filter(
      ({ runId, journal }) => idOrPrefix && runId.startsWith(idOrPrefix) && existsSync(journal),
    )
    const [only] = matches
    if (only && matches.length === 1) return only
    const given = `"${oneLine(idOrPrefix, 60)}"`
    const some = matches.slice(0, MATCHES_SHOWN).map(({ runId }) => runId)
    const message = only
      ? `${given} begins the ids of ${matches.length} runs, such as ${some.join(', ')}. Give more of it.`
      : `There is no run ${given} in ${this.root}.`
    throw new WorkflowError(message, 'RUN_NOT_FOUND')
  }

  /**
   * Reads a whole journal or, if `summary.damage` is set, what precedes the damage.
   * @param options.secrets puts back the secrets that this process has. That is for resuming, never for showing.
   * @throws WorkflowError `RUN_NOT_FOUND` or `JOURNAL_FAILED`.
   */
  read(idOrPrefix: string, { secrets = false } = {}): RunDetails {
    return this.follow(idOrPrefix, { secrets })()
  }

  /**
   * Gives a function that does as {@link read} does. Each call reads only what is new, and gives the very same object
   * as the call before if nothing is.
   */
  follow(idOrPrefix: string, { secrets = false } = {}): () => RunDetails {
    const folder = this.folder(idOrPrefix)
    const reader = new JournalReader(folder, secrets ? this.secrets.reveal : undefined)
    let last: { held: boolean; contents: JournalContents; details: RunDetails } | undefined
    return () => {
      // The lock is looked at first, so that a run which ends meanwhile is not taken to have crashed.
      const held = holderOf(folder) !== undefined
      const contents = reader.read()
      if (contents !== last?.contents || held !== last.held) {
        const summary = withLiveness(new Summarizer(contents).summary, held)
        last = { held, contents, details: detailsOf(contents, summary) }
      }
      return last.details
    }
  }

  /** The records themselves, with the secrets that this process has put back. */
  contents(idOrPrefix: string): JournalContents {
    return new JournalReader(this.folder(idOrPrefix), this.secrets.reveal).read()
  }

  /** Whether a live process holds the run's lock: to run it or a fork of it, or to keep it from being resumed. */
  isHeld(idOrPrefix: string): boolean {
    return holderOf(this.folder(idOrPrefix)) !== undefined
  }

  /** What a run is doing, as of a quarter of a second ago at most. Undefined if it is not running. */
  progress(idOrPrefix: string): RunProgress | undefined {
    const folder = this.folder(idOrPrefix)
    return holderOf(folder) && readProgress(folder)
  }

  /** The events of the run's latest attempt, all but `end`. Pass the cursor back to get only new ones. */
  events(idOrPrefix: string, cursor?: EventCursor): ReturnType<typeof readEvents> {
    return readEvents(this.folder(idOrPrefix), cursor)
  }

  /**
   * Puts a command in the inbox of the process that holds the run, or a fork of it, which takes it within a quarter of a
   * second. Gives false if there is no such process.
   * @throws WorkflowError `INVALID_ARGUMENT`, `RUN_NOT_FOUND` or `JOURNAL_FAILED`.
   */
  send(idOrPrefix: string, command: RunControlCommand): boolean {
    return this.#send(this.folder(idOrPrefix), command) !== undefined
  }

  /** Reads a run as {@link read} does or, if it has been forked, the latest of the forks that carry its work on. */
  readLatest(idOrPrefix: string, options?: { secrets?: boolean }): RunDetails {
    const run = this.read(idOrPrefix, options)
    const { runId, damage } = run.summary
    // The record that names the fork may lie after the damage.
    const fork = damage ? this.list().find(({ parent }) => parent === runId)?.runId : run.summary.fork
    return fork && existsSync(new RunFolder(this.root, fork).journal) ? this.readLatest(fork, options) : run
  }

  /**
   * Asks the process that holds a run to cancel it, and waits until it has. Gives false if it was not running.
   * @throws WorkflowError `RUN_NOT_FOUND`; `RUN_LOCKED` if the process does not answer.
   */
  async stop(idOrPrefix: string): Promise<boolean> {
    const folder = this.folder(idOrPrefix)
    const holder = this.#send(folder, { type: 'stop' })
    if (!holder) return false
    for (const deadline = Date.now() + STOP_WAIT_MS; Date.now() < deadline;) {
      await sleep(STOP_POLL_MS)
      if (holderOf(folder)?.inbox !== holder.inbox) return true
    }
    const advice = 'It may be suspended. Killing it is safe: the run can be resumed.'
    throw new WorkflowError(`Process ${holder.pid} has not stopped run ${folder.runId}. ${advice}`, 'RUN_LOCKED')
  }

  /**
   * Keeps a run from being resumed or removed until the function that it gives is called.
   * @throws WorkflowError `RUN_NOT_FOUND`; `RUN_LOCKED` if it is running; `JOURNAL_FAILED`.
   */
  hold(idOrPrefix: string): () => void {
    try {
      const lock = new Lock(this.folder(idOrPrefix))
      return () => lock.release()
    } catch (error) {
      throw unwritable(this.root, error)
    }
  }

  /**
   * Holds a run that is about to be removed, on a full disk too, so that what belongs to it can go first.
   * @throws WorkflowError `RUN_NOT_FOUND`; `RUN_LOCKED` if it is running; or whatever the file system throws.
   */
  holdForRemoval(idOrPrefix: string): { remove: () => void; release: () => void } {
    const { path, journal, summary, runId } = this.folder(idOrPrefix)
    chmodSync(path, OWNER_ONLY.folder)
    const lock = lockUnlessFull({ path, runId })
    const erase = (file: string) => rmSync(file, { recursive: true, force: true })
    return {
      release: () => lock?.release(),
      remove() {
        // Nothing finds a folder that has no journal, so by then it holds only its empty locks. The summary outlasts the
        // values, so that a run which is half removed is still listed as it ended.
        const files = readdirSync(path).filter(name => !name.startsWith('lock.'))
        for (const file of files.map(name => join(path, name))) if (file !== journal && file !== summary) erase(file)
        erase(summary)
        erase(journal)
        erase(path)
      },
    }
  }

  #send(folder: RunFolder, command: RunControlCommand): ReturnType<typeof holderOf> {
    const parsed = ControlShape.safeParse(command)
    if (!parsed.success) {
      const problem = describeIssues(parsed.error, 'command')
      throw new WorkflowError(`Nothing was sent to run ${folder.runId}: ${problem}.`, 'INVALID_ARGUMENT')
    }
    try {
      const holder = holderOf(folder)
      if (holder) putCommand(holder.inbox, parsed.data)
      return holder
    } catch (error) {
      throw unwritable(folder.path, error)
    }
  }

  #folders(): RunFolder[] {
    try {
      const entries = readdirSync(this.root, { withFileTypes: true })
      return entries.filter(entry => entry.isDirectory()).map(({ name }) => new RunFolder(this.root, name))
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return []
      throw unwritable(this.root, error)
    }
  }

  #listed(folder: RunFolder): RunSummary | undefined {
    const file = statSync(folder.journal, { throwIfNoEntry: false })
    if (!file) return
    const saved = loadSummary(folder, file)
    const current = saved?.current ? saved.summary : undefined
    if (current && current.status !== 'running') return current
    try {
      const held = holderOf(folder) !== undefined
      if (held && saved) return saved.summary
      if (current && statSync(folder.journal).size === file.size) return withLiveness(current, false)
      const contents = new JournalReader(folder).read()
      const { summary } = new Summarizer(contents)
      // An older run's files stay as they are until it is resumed, and damage may be mended at any time.
      if (!contents.converted && !contents.damage) saveSummary(folder, summary, file.size, json => json)
      return withLiveness(summary, held)
    } catch (error) {
      return unreadable(folder.runId, Math.round(file.mtimeMs), error)
    }
  }
}

function withLiveness(summary: RunSummary, held: boolean): RunSummary {
  if (summary.status !== 'running' || held) return summary
  return { ...summary, status: 'crashed', agents: { ...summary.agents, running: 0 } }
}

function unreadable(runId: string, at: number, error: unknown): RunSummary {
  return {
    runId,
    name: '(unreadable)',
    description: '',
    kind: 'unknown',
    status: 'error',
    error: describeThrown(error),
    errorCode: 'JOURNAL_FAILED',
    sessionId: '',
    createdAt: at,
    updatedAt: at,
    agents: { running: 0, done: 0, failed: 0, reused: 0 },
    budget: null,
    usage: NO_USAGE,
  }
}
