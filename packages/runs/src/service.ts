import type { Context } from '@deepseek-ai/cordis'
import { MessageReader } from '@rondo/children/messages'
import { deliverMessages, holdBackGoalEnd } from '@rondo/dsh-host/messages'
import { observeAgents } from '@rondo/dsh-host/standalone/activity'
import {
  describeThrown,
  environmentOf,
  NO_USAGE,
  oneLine,
  type RunJournal,
  type RunMessage,
  type WorkflowAgentStart,
  WorkflowError,
} from '@rondo/workflow'
import type { Fingerprint } from '@rondo/workspace'
import type { RunEvent, RunHappening } from './events.ts'
import { withFallbacks } from './fallbacks.ts'
import { detailsOf, type RunDetails } from './journal/details.ts'
import type { Review } from './journal/opening.ts'
import type { RunStore } from './journal/store.ts'
import type { Caller, ResumeChanges, RunKind, RunRequest, Work } from './kind.ts'
import { reviewResume } from './review.ts'
import { EventLog, finish, resultOf, type Run, withTalk } from './run.ts'
import { StoredRuns } from './stored.ts'
import { isWorkflow, workflowKind } from './workflow-kind.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    runs: Runs
  }
  interface Events {
    /** Every event of every run in the host. What a listener throws is only logged. */
    'runs/event'(event: RunEvent): void
  }
}

const TOOL_INPUT_CHARS = 100

interface MountedJournal {
  store: RunStore
  publish(event: RunEvent): void
  opened(runId: string): RunJournal | undefined
  scanner(cwd: string | undefined): () => Promise<Fingerprint | undefined>
  withReview<T>(runId: string, review: Review | undefined, resume: () => T): T
}

interface ActiveRun {
  /** Absent for a run that a plugin holds itself. */
  log?: EventLog
  /** By `seq`. */
  children: Map<number, WorkflowAgentStart>
}

/** `ctx.runs`. Whichever plugin first needs it makes it, so it takes no row of a preset and lasts as long as the host. */
export function runsOf({ root }: Context): Runs {
  if (!root.get('runs')) root.provide('runs', new Runs(root))
  return root.runs
}

/** The owner of every run in a host. Fronts start and resume runs here, and learn of them only through its events. */
export class Runs extends StoredRuns {
  readonly #root: Context
  /** By name. The latest that is still registered is in force. */
  readonly #kinds = new Map<string, RunKind[]>([['workflow', [workflowKind]]])
  readonly #active = new Map<string, ActiveRun>()
  /** The run of each agent at work, by the agent's id. */
  readonly #workers = new Map<string, string>()
  #lastJournal?: MountedJournal
  /** While a kind begins a run, what happens waits here until the run has its `start`. */
  #early?: [runId: string, happening: RunHappening][]

  constructor(root: Context) {
    super(environmentOf(root))
    this.#root = root
    this.#hearEngines()
    root.on('runs/model-change', (childId, change) => {
      const runId = this.#workers.get(childId)
      if (runId) this.emit(runId, { ...change, childId })
    })
    observeAgents(root, (childId, activity) => {
      const runId = activity.kind === 'tool' && this.#workers.get(childId)
      if (!runId) return
      this.emit(runId, { type: 'tool', childId, name: activity.name, input: oneLine(activity.input, TOOL_INPUT_CHARS) })
    })
  }

  override get store(): RunStore {
    return this.#journal?.store ?? super.store
  }

  /** Whether this host's runs are recorded, and so can be resumed. */
  get journaled(): boolean {
    return this.#root.get('workflowJournal') !== undefined
  }

  /** It is remembered, because a run may be read after its host has shut down. */
  get #journal(): MountedJournal | undefined {
    return (this.#lastJournal = (this.#root.get('workflowJournal') as MountedJournal | undefined) ?? this.#lastJournal)
  }

  /** Adds a kind of run, until the returned function is called. Its runs outlive that. */
  register(name: string, kind: RunKind): () => void {
    const others = () => this.#kinds.get(name)?.filter(other => other !== kind) ?? []
    this.#kinds.set(name, [...others(), kind])
    return () => void this.#kinds.set(name, others())
  }

  /** @throws WorkflowError for a bad request, before any run exists. */
  start({ kind: name, ...request }: RunRequest, caller: Caller): Run {
    return this.#begin(name, caller, false, kind => kind.start(request as never, caller))
  }

  /**
   * Goes on with a run, or with its latest fork.
   * @throws WorkflowError as `start` does, and `RUN_NOT_FOUND`, `RUN_LOCKED` or `JOURNAL_FAILED`. `STALE_FILES` if
   * recorded outcomes could have seen files that have since been changed, and neither `recheck` nor `keep` is given.
   */
  async resume(id: string, changes: ResumeChanges, caller: Caller): Promise<Run> {
    return (await this.prepareResume(id, changes, caller))(caller)
  }

  /** The part of {@link resume} that has to wait. It changes nothing. Call what it gives at once, to begin the run. */
  async prepareResume(id: string, changes: ResumeChanges, { ctx, parent }: Caller): Promise<(caller: Caller) => Run> {
    const journal = this.#needJournal()
    if (changes.recheck && changes.keep) throw new WorkflowError('Give recheck or keep, not both.', 'INVALID_ARGUMENT')
    const { store, environment } = this
    let past = store.readLatest(id, { secrets: true })
    const { runId, kind: name, cwd } = past.header
    let review: Review | undefined
    // One that is held is refused when its kind opens it.
    if (!store.isHeld(runId)) {
      const now = await journal.scanner(cwd)()
      const [contents, library] = [store.contents(runId), ctx.get('workflowLibrary')?.forRun(parent, () => undefined)]
      review = await reviewResume({ past, contents, changes, now, library, store, environment })
      const { records } = contents
      if (review.record?.reopened) past = detailsOf({ ...contents, records: [...records, review.record] }, past.summary)
      past = { ...past, editedOutside: review.edited }
    }
    return caller =>
      this.#begin(name, caller, true, kind => {
        const work = journal.withReview(runId, review, () => kind.resume(past, changes, caller))
        return { ...work, notices: [...(review?.notices ?? []), ...(work.notices ?? [])] }
      })
  }

  /** Takes over work that began without being asked for here, as a goal does when a person types `/goal`. */
  hold(name: string, work: Work, caller: Caller): Run {
    return this.#begin(name, caller, work.resumed ?? false, () => work)
  }

  /**
   * Looks up a workflow that a session began, by its whole id or as `latest`. One that has been forked gives its fork.
   * @throws WorkflowError `RUN_NOT_FOUND`, for another session's run just as for an unknown one.
   */
  ofSession(sessionId: string, id: string): RunDetails {
    this.#needJournal()
    const own = this.list().filter(run => run.sessionId === sessionId && isWorkflow(run))
    const found = id === 'latest' ? own[0] : own.find(({ runId }) => runId === id)
    if (!found) throw new WorkflowError(`This session has no workflow run "${oneLine(id, 60)}".`, 'RUN_NOT_FOUND')
    return this.readLatest(found.runId)
  }

  /** Undefined if the run has no journal, or has lost it, as its result then says. */
  tryRead(runId: string): RunDetails | undefined {
    try {
      return this.#journal?.store.read(runId)
    } catch {
      return undefined
    }
  }

  /** What has been said to the agents of a run that this host holds, oldest first. Its children are given it unasked. */
  messages(runId: string): readonly RunMessage[] {
    return this.#journal?.opened(runId)?.talk.messages ?? []
  }

  /** Tells a run's observers, in this process and in others, that something has happened. */
  emit(runId: string, happening: RunHappening): void {
    const active = this.#active.get(runId)
    if (this.#early) this.#early.push([runId, happening])
    else if (active) this.#tell(active, { ...happening, runId, at: Date.now() })
  }

  /** Each child gets one start and then one end, whatever another program's engine has published. */
  #tell(active: ActiveRun, event: RunEvent): void {
    const { children } = active
    const { runId, at } = event
    if (event.type === 'agent-start') {
      if (children.has(event.seq)) return
      children.set(event.seq, event)
      this.#workers.set(event.childId, runId)
    } else if (event.type === 'agent-end') {
      if (!children.delete(event.seq)) return
      this.#workers.delete(event.childId)
    } else if (event.type === 'end') {
      for (const child of children.values()) {
        this.#tell(active, { ...child, type: 'agent-end', outcome: 'cancelled', usage: NO_USAGE, runId, at })
      }
      // A resume may have taken the id while this attempt was being disposed of.
      if (this.#active.get(runId) === active) this.#active.delete(runId)
    }
    if (event.type !== 'end') this.#journal?.publish(event)
    active.log?.add(event)
    try {
      this.#root.emit('runs/event', event)
    } catch (error) {
      this.#root.logger('runs').warn('a listener failed: %s', describeThrown(error))
    }
  }

  #begin(name: string, caller: Caller, resumed: boolean, begin: (kind: RunKind) => Work): Run {
    const kind = caller.kind ?? this.#kinds.get(name)?.at(-1)
    if (!kind) {
      const known = [...this.#kinds].flatMap(([each, registered]) => (registered.length > 0 ? each : [])).join(', ')
      const message = `This host has no plugin for runs of the kind "${oneLine(name, 60)}". It has: ${known}.`
      throw new WorkflowError(message, 'INVALID_ARGUMENT')
    }
    const outer = this.#early
    const early: [string, RunHappening][] = (this.#early = [])
    try {
      const work = begin(kind)
      const { id, meta } = work.run
      const notices = work.notices?.map(text => ({ type: 'notice', text }) as const) ?? []
      const opening: RunHappening[] = [
        { type: 'start', kind: name, meta, resumed, workerId: work.workerId },
        ...notices,
      ]
      early.unshift(...opening.map((happening): [string, RunHappening] => [id, happening]))
      return this.#hold(name, kind, work, caller)
    } finally {
      this.#early = outer
      for (const [runId, happening] of early) this.emit(runId, happening)
    }
  }

  #hold(name: string, kind: RunKind, work: Work, { ctx, signal }: Caller): Run {
    const { run, workerId } = work
    const { id, meta } = run
    const active = { log: new EventLog(), children: new Map() }
    this.#active.set(id, active)
    if (workerId) this.#workers.set(workerId, id)
    const opened = this.#journal?.opened(id)
    const stopDelivery =
      workerId && opened ? this.#deliverTo(workerId, new MessageReader(opened, meta.name)) : undefined
    const abort = () => run.cancel(typeof signal?.reason === 'string' ? signal.reason : undefined)
    if (signal?.aborted) abort()
    else signal?.addEventListener('abort', abort)

    const result = finish(work, kind).then(outcome => {
      stopDelivery?.()
      const { questions = [], messages = [] } = opened?.talk ?? {}
      const finished = withTalk(outcome, [...questions.values()], messages)
      const stale = opened?.keeps && this.tryRead(id)?.stale
      const ended = withFallbacks(stale ? { ...finished, stale } : finished, () => this.tryRead(id))
      signal?.removeEventListener('abort', abort)
      if (workerId && this.#workers.get(workerId) === id) this.#workers.delete(workerId)
      this.#tell(active, { type: 'end', result: ended, runId: id, at: Date.now() })
      return ended
    })
    const [engine, journal] = [ctx.get('workflowEngine'), this.#journal]
    return {
      id,
      kind: name,
      meta,
      journaled: journal !== undefined,
      result,
      events: active.log,
      accepted: Promise.race([work.accepted, result]).then(() => undefined),
      cancel: reason => run.cancel(reason),
      progress: () => (work.progress ? work.progress() : engine?.progress?.(id)),
      read: () => this.tryRead(id),
    }
  }

  /** For a worker that is no child of its run. Gives the way to stop. */
  #deliverTo(workerId: string, reader: MessageReader): () => void {
    const stops = [deliverMessages, holdBackGoalEnd].map(serve => serve(this.#root, workerId, reader))
    return () => stops.forEach(stop => stop())
  }

  /** Engines tell of their runs in the seam's events. A run that a plugin starts on one is observed like any other. */
  #hearEngines(): void {
    const root = this.#root
    root.on('workflow/start', ({ id, meta }) => {
      if (this.#early || this.#active.get(id)?.log) return
      this.#active.set(id, { children: new Map() })
      this.emit(id, { type: 'start', kind: 'workflow', meta, resumed: false })
    })
    root.on('workflow/phase', ({ id }, text) => this.emit(id, { type: 'phase', text }))
    root.on('workflow/log', ({ id }, text, source, waiting) => {
      this.emit(id, source === 'engine' ? { type: 'notice', text, ...(waiting && { waiting }) } : { type: 'log', text })
    })
    root.on('workflow/agent-start', ({ id }, agent) => this.emit(id, { type: 'agent-start', ...agent }))
    root.on('workflow/agent-end', ({ id }, agent) => {
      this.emit(id, { type: 'agent-end', ...agent, usage: (agent as Partial<typeof agent>).usage ?? NO_USAGE })
    })
    root.on('workflow/end', ({ id }, end) => {
      if (this.#active.get(id)?.log) return
      const result = { ...{ failures: [], usage: NO_USAGE }, ...end, value: null }
      this.emit(id, { type: 'end', result: resultOf(id, workflowKind.outcome(result, undefined), result) })
    })
  }

  #needJournal(): MountedJournal {
    const journal = this.journaled && this.#journal
    if (journal) return journal
    throw new WorkflowError('This host keeps no journal, so no run can be resumed.', 'UNSUPPORTED_OPTION')
  }
}
