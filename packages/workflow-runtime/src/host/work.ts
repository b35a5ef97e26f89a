import { setTimeout as sleep } from 'node:timers/promises'
import type { ChildLauncher, ChildOutcome } from '@rondo/children'
import { runCommand } from '@rondo/dsh-host'
import {
  addUsage,
  type CallKey,
  describeThrown,
  type DryCall,
  findJsonViolation,
  type HolderHookCall,
  isPlainObject,
  type Json,
  type JsonObject,
  keyText,
  MAX_TIMER_MS,
  NO_USAGE,
  type RunLibrary,
  totalTokens,
  type WorkflowAgentStart,
  WorkflowError,
  type WorkflowStartRequest,
  type Worktree,
} from '@rondo/workflow'
import type { CallMessage } from '../protocol.ts'
import { agentArguments, execArguments, labelOf, mergeArguments, savedWorkflow } from './call-arguments.ts'
import type { Isolation } from './isolation.ts'
import type { Ledger, Traces } from './ledger.ts'
import { acceptMerged, mergedCheck } from './merge.ts'
import type { PromptSlips } from './prompt-slips.ts'
import type { Purse } from './purse.ts'
import type { Reporter } from './reporter.ts'

const INTERRUPTED_NOTE =
  '\n\n[An earlier attempt at this task was interrupted, and may have done part of it. Look at the present state ' +
  'before you change anything, and do not do the same thing twice.]'

/** What a script's process can take in one outcome. A control character is six characters of JSON. */
const MAX_OUTPUT_JSON_CHARS = 128 * 2 ** 20
const SLICE_CHARS = 2 ** 20

/** Timers keep their order in a dry run, but nobody waits for them. */
const DRY_RUN_SPEED = 1000

/** What a run lists as a failure, although the script got a value. */
export interface Loss {
  code: string
  reason: string
}

/** What a valid call asks for, not yet begun. */
export interface Work {
  label: string
  phase: string | undefined
  /** The prompt or command, and the model, for the record. */
  details: { prompt?: string; model?: string }
  /** Its value, if that is known without doing anything. */
  known?: Json
  timeoutMs?: number
  /** Hears the call's value, whether it is new or the journal's, and gives what the run lost by it. */
  accept?(value: Json): Loss[]
  /**
   * @param seq the call's place among the run's calls of its hook.
   * @param again whether an earlier life of the run began it and did not see it end.
   * @param key its key in the journal, if there is one.
   * @param worktree where a child works, if not in the caller's folder.
   */
  begin(seq: number, again: boolean, key?: CallKey, worktree?: Worktree): Activity
}

/** Work that has begun. */
export interface Activity {
  /** Never rejects. */
  readonly outcome: Promise<ChildOutcome>
  /** Settles when nothing of it is left. Never rejects. */
  readonly released: Promise<unknown>
  traces(): Traces
  /** Stops whatever is still going on, and reports how it ended. Called once. */
  close(outcome: ChildOutcome): void
}

export interface WorkContext {
  request: WorkflowStartRequest
  launcher: ChildLauncher
  reporter: Reporter
  purse: Purse
  slips: PromptSlips
  isolation: Isolation
  library: RunLibrary | undefined
  /** Absent if the run is not journaled. */
  ledger: Ledger | undefined
}

const PLANNERS = {
  agent: planAgent,
  exec: planExec,
  merge: planMerge,
  workflow: planWorkflow,
  host: planHook,
  timer: planTimer,
}

/** @throws WorkflowError if the call is misuse, or asks for what this composition cannot do. */
export function planWork(call: CallMessage, context: WorkContext): Work {
  return PLANNERS[call.hook](call, context)
}

function planAgent(call: CallMessage, context: WorkContext): Work {
  const { request, launcher, reporter, purse, slips, library } = context
  const spec = agentArguments(call, library, launcher.external?.ownModels)
  spec.review = request.reviewAnswer
  launcher.assertSupports(spec)
  const { label, phase, prompt } = spec
  const slip = slips.find(prompt)
  if (slip) {
    const where = call.line ? ` at script line ${call.line}` : ''
    reporter.notice(`A prompt${where} contains "${slip}". Check the values that go into it.`)
  }
  const work: Work = {
    label,
    phase,
    details: { prompt, model: spec.model ?? request.parent.options.model },
    timeoutMs: spec.timeoutMs,
    begin(seq, again, key, worktree) {
      spec.cwd = worktree?.cwd
      spec.variables = worktree?.variables
      if (worktree && launcher.remoteWorktrees) {
        const name = key ? keyText(key) : String(seq)
        spec.remote = { worktree, key: name, paid: context.ledger?.paid(name) ?? NO_USAGE }
      }
      let started: WorkflowAgentStart | undefined
      const pay = purse.meter()
      const child = launcher.start(again ? { ...spec, prompt: prompt + INTERRUPTED_NOTE } : spec, {
        published(childId) {
          started = phase === undefined ? { seq, label, childId } : { seq, label, phase, childId }
          reporter.agentStart(started, child)
        },
        spend(usage) {
          if (!pay(usage)) child.stop()
        },
        notice: text => reporter.notice(text),
        sandboxNote: note => reporter.sandboxNote(note),
      })
      return {
        outcome: child.outcome,
        released: child.released,
        traces: () => ({ usage: child.usage, childId: started?.childId, readOnly: child.readOnly }),
        close(outcome) {
          child.stop()
          if (started) reporter.agentEnd(started, outcome, child.usage)
          // A remote child may have been paid for in an earlier life of the run.
          const watched = launcher.external && !spec.remote
          if (watched && outcome.kind === 'completed' && totalTokens(child.usage) === 0) purse.refuseBudget()
        },
      }
    },
  }
  const check = spec.check?.command
  const placed = spec.isolated || launcher.remoteWorktrees ? context.isolation.isolate(work, check) : work
  const { model, effort, agentType, isolated } = spec
  const schema = (call.options as { schema?: JsonObject } | null)?.schema
  return unlessDry(
    placed,
    { hook: 'agent', label, phase, prompt, model, effort, agentType, isolated, check, schema },
    context,
  )
}

function planExec(call: CallMessage, context: WorkContext): Work {
  const { request, purse } = context
  const { command, label, phase, cwd, timeoutMs } = execArguments(call)
  const options = { cwd, timeoutMs: timeoutMs ?? MAX_TIMER_MS }
  const run: Task = async ({ signal }) => {
    const { exitCode, stdout, stderr, timedOut } = await runCommand(request.parent, command, { ...options, signal })
    if (!fitsAsJson([stdout, stderr])) {
      throw new Error(`The command "${label}" printed more than a script can take. Redirect its output to a file.`)
    }
    return { exitCode, stdout, stderr, timedOut }
  }
  const reason = timeoutMs
    ? `it timed out (timeoutMs is ${timeoutMs})`
    : "it timed out at the host's limit on a command"
  const work: Work = {
    label,
    phase,
    details: { prompt: command },
    accept: value => (isPlainObject(value) && value.timedOut === true ? [{ code: 'TIMEOUT', reason }] : []),
    begin: () => perform(run, 'EXEC_FAILED', purse),
  }
  return unlessDry(work, { hook: 'exec', label, phase, command }, context)
}

function planMerge(call: CallMessage, context: WorkContext): Work {
  const asked = mergeArguments(call)
  const { command, label, phase, branches } = asked
  const run = mergedCheck(asked, context)
  const work: Work = {
    label,
    phase,
    details: { prompt: command },
    accept: value => acceptMerged(value, asked, context),
    begin: () => performReadOnly(run, context.purse, 'EXEC_FAILED'),
  }
  return unlessDry(work, { hook: 'merge', label, phase, command, branches }, context)
}

/** It measures in slices, so that the host never holds the JSON of what is too large. */
function fitsAsJson(texts: string[]): boolean {
  let room = MAX_OUTPUT_JSON_CHARS
  for (const text of texts) {
    for (let at = 0; at < text.length && room >= 0; at += SLICE_CHARS) {
      room -= JSON.stringify(text.slice(at, at + SLICE_CHARS)).length
    }
  }
  return room >= 0
}

function unlessDry(work: Work, call: DryCall, { request: { dryRun }, purse }: WorkContext): Work {
  if (!dryRun) return work
  const begin = (seq: number): Activity => ({
    ...performReadOnly(() => Promise.resolve(call).then(dryRun), purse),
    traces: () => ({ readOnly: true, branch: standInBranch(call, seq) }),
  })
  return { ...work, begin }
}

/** So that a dry run reaches what a script does with its branches. */
function standInBranch(call: DryCall, seq: number): Traces['branch'] {
  if (call.hook !== 'agent' || !call.isolated) return undefined
  const name = `stand-in-${seq}`
  return { name, label: call.label, base: '', files: [name], finished: true, check: call.check ? 'passed' : undefined }
}

function planTimer({ subject, phase }: CallMessage, { request, purse }: WorkContext): Work {
  const ms = Math.min(Math.max(Number(subject) || 0, 0), MAX_TIMER_MS)
  const wait: Task = ({ signal }) => sleep(request.dryRun ? ms / DRY_RUN_SPEED : ms, null, { signal })
  return { label: `wait ${ms} ms`, phase, details: {}, begin: () => performReadOnly(wait, purse) }
}

function planWorkflow(call: CallMessage, { library, purse }: WorkContext): Work {
  const value = JSON.parse(JSON.stringify(savedWorkflow(call, library))) as Json
  const begin = () => performReadOnly(() => Promise.resolve(value), purse)
  return { label: labelOf(call), phase: call.phase, details: {}, known: value, begin }
}

function planHook(call: CallMessage, { request: { hooks = {} }, purse, ledger }: WorkContext): Work {
  const label = labelOf(call)
  const hook = Object.entries(hooks).find(([name]) => name === call.subject)?.[1]
  if (!hook) throw new WorkflowError(`This run has no hook named ${label}.`, 'INVALID_ARGUMENT')
  const run: Task = async task => {
    const value = await hook(call.options, {
      ...task,
      sawWorkspace: digest => ledger?.sawWorkspace(digest),
      record: record => ledger?.record(record),
    })
    const lossy = findJsonViolation(value, 'its value', typeof value === 'object')
    if (lossy) throw new Error(`The hook ${label} must give JSON data, but ${lossy}.`)
    return value
  }
  return { label, phase: call.phase, details: {}, begin: () => perform(run, 'HOOK_FAILED', purse) }
}

type Task = (call: Pick<HolderHookCall, 'signal' | 'spend'>) => Promise<Json>
type FaultCode = 'EXEC_FAILED' | 'HOOK_FAILED'

function performReadOnly(run: Task, purse: Purse, code: FaultCode = 'HOOK_FAILED'): Activity {
  return { ...perform(run, code, purse), traces: () => ({ readOnly: true }) }
}

function perform(run: Task, code: FaultCode, purse: Purse): Activity {
  const abort = new AbortController()
  let usage = NO_USAGE
  const spend: HolderHookCall['spend'] = more => {
    usage = addUsage(usage, more)
    purse.spend(more)
  }
  const outcome = run({ signal: abort.signal, spend }).then(
    (value): ChildOutcome => ({ kind: 'completed', value }),
    (cause: unknown): ChildOutcome => {
      const error = cause instanceof WorkflowError ? cause : new WorkflowError(describeThrown(cause), code, { cause })
      return error.code === 'PROVIDER_UNAVAILABLE'
        ? { kind: 'outage', reason: error.message }
        : { kind: 'fault', error }
    },
  )
  return { outcome, released: outcome, traces: () => ({ usage }), close: () => abort.abort() }
}
