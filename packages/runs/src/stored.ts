import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import {
  count,
  type Environment,
  isPlainObject,
  type Json,
  type RunCommand,
  type RunProgress,
  type Say,
  WorkflowError,
} from '@rondo/workflow'
import type { RunEvent, RunResult } from './events.ts'
import { withFallbacks } from './fallbacks.ts'
import type { RunDetails } from './journal/details.ts'
import { secretsOf } from './journal/secrets.ts'
import { type EventCursor, RunStore } from './journal/store.ts'
import type { RunSummary } from './journal/summary.ts'
import { type NextStep, nextSteps } from './next-steps.ts'
import { resultOf, withTalk } from './run.ts'
import type { Receipt } from './say.ts'

export type { CallDetails, RunDetails } from './journal/details.ts'
export type { EventCursor, Receipt }
export type { RunSummary } from './journal/summary.ts'

const POLL_MS = 200
const CRASHED = { status: 'error', value: null, error: 'Its process ended without recording why.' } as const

export interface FollowOptions {
  /** Ends the loop early. The run goes on. */
  signal?: AbortSignal
  /** Of the events that have already happened, gives only this many. */
  latest?: number
}

/**
 * The half of the runs service that needs no host: it reads and steers runs, whichever process holds them.
 * Any unambiguous start of an id will do. An unknown one is the `WorkflowError` `RUN_NOT_FOUND`.
 */
export class StoredRuns {
  readonly environment: Environment
  readonly #store: RunStore

  constructor(environment: Environment, root?: string) {
    this.environment = environment
    this.#store = new RunStore(environment, root)
  }

  /** The journals. It is for this package, and no front uses it. */
  get store(): RunStore {
    return this.#store
  }

  /** Newest first. */
  list(): RunSummary[] {
    return this.store.list().map(summary => withQueue(summary, this.store))
  }

  read(id: string): RunDetails {
    const run = this.store.read(id)
    return { ...run, summary: withQueue(run.summary, this.store) }
  }

  /** Reads the run or, if it has been forked, the latest of the forks that carry its work on. */
  readLatest(id: string): RunDetails {
    return this.store.readLatest(id)
  }

  /** Gives a function that reads only what is new, and gives the very same object as before if nothing is. */
  follow(id: string): () => RunDetails {
    return this.store.follow(id)
  }

  /** The run's whole id, and where its journal and the output of a detached attempt are. */
  locate(id: string): { runId: string; journal: string; output: string } {
    return this.store.folder(id)
  }

  /** What a run is doing, as of a quarter of a second ago at most. Undefined if it is not running. */
  progress(id: string): RunProgress | undefined {
    return this.store.progress(id)
  }

  nextSteps(run: string | RunDetails): NextStep[] {
    return nextSteps(typeof run === 'string' ? this.read(run) : run)
  }

  /**
   * Puts a command in the run's inbox, and gives false if the run is not running. A stop settles once the run has ended.
   * `say` does as {@link say} does: a run that is not running keeps what was said, for when it goes on.
   * @throws WorkflowError `INVALID_ARGUMENT` for an unknown command; `RUN_LOCKED` if the holder does not stop.
   */
  async send(id: string, command: RunCommand): Promise<boolean> {
    if (!isPlainObject(command)) {
      throw new WorkflowError(`Nothing was sent to run ${id}: a command is an object with a type.`, 'INVALID_ARGUMENT')
    }
    if (command.type !== 'say') return command.type === 'stop' ? this.store.stop(id) : this.store.send(id, command)
    const said: Say & { type?: 'say' } = { ...command }
    delete said.type
    return (await this.say(id, said)).state === 'running'
  }

  /**
   * Answers the run's open question, or else gives its agents a message. It settles once the journal has that, whether
   * or not the run is running, and resumes nothing.
   * @throws WorkflowError `INVALID_ARGUMENT` for a wrong answer, or a run that cannot go on; `RUN_LOCKED` if the holder
   * does not take it. Nothing has been recorded then.
   */
  async say(id: string, said: Say): Promise<Receipt> {
    return (await import('./say.ts')).say(this.store, this.environment, id, said)
  }

  /** The events of the run's latest attempt so far, without its `end`. Pass the cursor back to get only new ones. */
  eventsSince(id: string, cursor?: EventCursor): Promise<{ events: RunEvent[]; cursor?: EventCursor }> {
    return this.store.events(id, cursor)
  }

  /** The events of the run's latest attempt, as they happen, up to its `end`. A crash ends it as an `error`. */
  async *events(id: string, { signal, latest = Infinity }: FollowOptions = {}): AsyncIterableIterator<RunEvent> {
    const { runId } = this.locate(id)
    let cursor: EventCursor | undefined
    for (let kept = latest; !signal?.aborted; kept = Infinity) {
      // This is looked at first, so that the last events of a run that ends meanwhile are not missed.
      const running = this.store.isHeld(runId)
      const { events, cursor: next } = await this.store.events(runId, cursor)
      cursor = next
      const left = events.length - kept
      if (left > 0) yield { type: 'log', text: `… ${count(left, 'earlier line')}`, runId, at: Date.now() }
      yield* events.slice(Math.max(0, left))
      if (!running) break
      await sleep(POLL_MS)
    }
    if (!signal?.aborted) yield { type: 'end', result: await this.result(runId), runId, at: Date.now() }
  }

  /** Waits for the run to end, in whatever process it is. */
  async result(id: string): Promise<RunResult> {
    const { runId } = this.locate(id)
    for (;;) {
      const run = this.store.isHeld(runId) ? undefined : this.read(runId)
      if (run && run.summary.status !== 'running') return withFallbacks(storedResult(run), () => run)
      await sleep(POLL_MS)
    }
  }

  /** JSON without the secrets of this environment, which transcripts and diffs are stored with. */
  serialize(value: unknown): string {
    return secretsOf(this.environment.env).hide(JSON.stringify(value))
  }

  /** Saves a value that is too long to show, where only its owner can read it. Pruning the run deletes it. */
  async saveValue(runId: string, value: Json): Promise<{ path: string; content: string }> {
    // As JSON, a text would be a single line, and tools that read files cut long lines.
    const [extension, content] = typeof value === 'string' ? ['txt', value] : ['json', JSON.stringify(value, null, 2)]
    const folder = join(this.environment.rondoHome, 'results')
    const path = join(folder, `${runId}.${extension}`)
    await mkdir(folder, { recursive: true, mode: 0o700 })
    await writeFile(path, content, { mode: 0o600 })
    return { path, content }
  }
}

/** A call is journaled only once it begins, so those that wait are known to the run's progress alone. */
function withQueue(summary: RunSummary, store: RunStore): RunSummary {
  const queued = summary.status === 'running' && store.progress(summary.runId)?.queued
  return queued ? { ...summary, agents: { queued, ...summary.agents } } : summary
}

function storedResult({ summary, end, branches, kept, changes, stale, questions, messages }: RunDetails): RunResult {
  const {
    agentsStarted = summary.agents.done + summary.agents.failed,
    agentsReused,
    failures = [],
    sandbox,
  } = end ?? {}
  const work = { ...(branches.length > 0 && { branches }), ...(kept.length > 0 && { kept }) }
  const result = resultOf(summary.runId, end ?? CRASHED, {
    agentsStarted,
    agentsReused,
    failures,
    ...work,
    changes: changes === 'unknown' ? undefined : changes,
    sandbox,
    usage: summary.usage,
  })
  return withTalk(stale ? { ...result, stale } : result, questions, messages)
}
