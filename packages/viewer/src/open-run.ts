import type { Transcripts } from '@rondo/dsh-host/transcript'
import { branchPatch } from '@rondo/runs/changes'
import { fallbacksOf } from '@rondo/runs/fallbacks'
import type { CallDetails, EventCursor, RunDetails, StoredRuns } from '@rondo/runs/stored'
import { listFailures, listFallbacks, listKeptFiles, listSandboxNotes, WorkflowError } from '@rondo/workflow'
import type { CallRow, RunItems, RunParts, RunView } from './api.ts'
import { callRow, overview, roundViews, runningOf, spendOf } from './views.ts'

const LOG_LINES = 2000
const PATCH_CHARS = 500_000

/** Shared by all runs, so that one which is closed and opened again never repeats a revision. */
let revisions = 0

/** A run that somebody is looking at. It keeps what it has read, so that looking again costs only what is new. */
export class OpenRun {
  readonly runId: string
  readonly #runs: StoredRuns
  readonly #follow: () => RunDetails
  #last?: { all: RunDetails; details: RunDetails }
  #shown?: RunDetails
  #rows: { row: CallRow; revision: number }[] = []
  #log: RunParts['log'] & { cursor?: EventCursor } = { lines: [], omitted: 0 }
  #parent?: OpenRun
  #transcripts?: Transcripts

  /** @throws WorkflowError `RUN_NOT_FOUND`. */
  constructor(runs: StoredRuns, idOrPrefix: string) {
    this.#runs = runs
    this.runId = runs.locate(idOrPrefix).runId
    this.#follow = runs.follow(this.runId)
  }

  view(since = 0): RunView {
    const { details, progress } = this.#look()
    if (details !== this.#shown) {
      const revision = ++revisions
      this.#shown = details
      this.#rows = details.calls.map(callRow).map((row, index) => {
        const old = this.#rows[index]
        return old && isSame(old.row, row) ? old : { row, revision }
      })
    }
    const calls = this.#rows.filter(({ revision }) => revision > since).map(({ row }) => row)
    return { ...overview(details, progress), revision: revisions, calls }
  }

  readonly parts: { [Name in keyof RunParts]: () => RunParts[Name] | Promise<RunParts[Name]> } = {
    script: () => {
      const { script, args } = this.#read().header
      return { script, args }
    },
    result: () => {
      const { end, kept } = this.#read()
      return {
        value: end?.value,
        lost: listFailures(end?.failures ?? []).join('\n'),
        kept: listKeptFiles(kept).join('\n'),
        sandbox: listSandboxNotes(end?.sandbox).join('\n'),
        fallbacks: listFallbacks(fallbacksOf(this.#read())).join('\n'),
      }
    },
    log: async () => {
      const before = this.#log
      const { events, cursor } = await this.#runs.eventsSince(this.runId, before.cursor)
      const lines = events.flatMap(event =>
        event.type === 'phase' || event.type === 'log' || event.type === 'notice' ? event : [],
      )
      const kept = cursor?.file === before.cursor?.file ? before : { lines: [], omitted: 0 }
      const all = [...kept.lines, ...lines]
      const log = { lines: all.slice(-LOG_LINES), omitted: kept.omitted + Math.max(0, all.length - LOG_LINES) }
      this.#log = { ...log, cursor }
      return log
    },
    rounds: () => {
      const details = this.#read()
      return { baseline: details.baseline?.findings, ended: roundViews(details) }
    },
    conversation: () => {
      const { conversation, sessionId } = this.#read().header
      return this.#transcript(conversation === 'own' ? sessionId : undefined)
    },
    branches: () => this.#read().branches,
  }

  readonly items: { [Name in keyof RunItems]: (index: number) => RunItems[Name] | Promise<RunItems[Name]> } = {
    call: index => {
      const { call, details } = this.#call(index)
      const { prompt, model } = this.#original(call)
      const branch = details.branches.findIndex(({ name }) => name === call.branch)
      const spend = spendOf(call.usage)
      return {
        prompt,
        model,
        result: call.result,
        rejected: call.rejected,
        spend,
        branch: branch < 0 ? undefined : branch,
      }
    },
    transcript: index => {
      const { call, live } = this.#call(index)
      return this.#transcript(call.state === 'running' ? live?.childId : call.childId)
    },
    diff: async index => {
      const branch = this.#read().branches[index]
      if (!branch) throw new WorkflowError(`Run ${this.runId} has no branch ${index}.`, 'RUN_NOT_FOUND')
      const patch = await branchPatch(this.#runs, this.runId, branch.name)
      if (patch === undefined) throw new WorkflowError(`The branch ${branch.name} has been deleted.`, 'RUN_NOT_FOUND')
      // It is cut between lines, because half of a secret would not be recognised and hidden.
      const cut = patch.length > PATCH_CHARS
      return { patch: cut ? patch.slice(0, patch.lastIndexOf('\n', PATCH_CHARS) + 1) : patch, cut }
    },
  }

  async #transcript(sessionId: string | undefined): Promise<RunItems['transcript']> {
    if (!sessionId) return null
    // dsh takes longer to load than all the rest.
    this.#transcripts ??= new (await import('@rondo/dsh-host/transcript')).Transcripts(this.#runs.environment)
    return (await this.#transcripts.read(sessionId)) ?? null
  }

  /** A timer is no work, so it gets no line. */
  #read(): RunDetails {
    const all = this.#follow()
    if (all !== this.#last?.all)
      this.#last = { all, details: { ...all, calls: all.calls.filter(({ hook }) => hook !== 'timer') } }
    return this.#last.details
  }

  #look() {
    const progress = this.#runs.progress(this.runId)
    return { progress, details: this.#read() }
  }

  #call(index: number) {
    // A report asks for every call, and most need no second look at the disk.
    const known = this.#last?.details
    const { details, progress } = known?.calls[index]?.state === 'done' ? { details: known } : this.#look()
    const call = details.calls[index]
    if (!call) throw new WorkflowError(`Run ${this.runId} has no call ${index}.`, 'RUN_NOT_FOUND')
    return { details, call, live: runningOf(details.calls, progress).find(agent => agent.call === index) }
  }

  /** Only the run that made a call has its prompt. That run may have been removed since. */
  #original(call: CallDetails): CallDetails {
    const { parent } = this.#read().summary
    if (!call.reused || !call.childId || !parent) return call
    try {
      this.#parent ??= new OpenRun(this.#runs, parent)
      return this.#parent.#original(this.#parent.#read().calls.find(({ childId }) => childId === call.childId) ?? call)
    } catch {
      return call
    }
  }
}

const isSame = (a: CallRow, b: CallRow) => (Object.keys(a) as (keyof CallRow)[]).every(key => a[key] === b[key])
