// What each hook does. To add one, add it to `Hook`, give it a planner here and a lane in calls.ts.
import { setTimeout as sleep } from 'node:timers/promises'
import {
  changedFilesNote,
  type ChildLauncher,
  type ChildOutcome,
  describeAfresh,
  describeCheck,
  endOfOutput,
  type OpenAccount,
  runChecksAs,
} from '@rondo/children'
import { MessageReader } from '@rondo/children/messages'
import { runCommand } from '@rondo/dsh-host/command'
import { inFolder } from '@rondo/dsh-host/own-folder'
import {
  addUsage,
  count,
  describeRejections,
  describeThrown,
  type DryCall,
  findJsonViolation,
  isPlainObject,
  type Json,
  type JsonObject,
  keyText,
  MAX_TIMER_MS,
  type MergedCheck,
  NO_USAGE,
  type RunJournal,
  type RunLibrary,
  totalTokens,
  type WorkflowAgentStart,
  WorkflowError,
  type WorkflowErrorCode,
  type WorkflowStartRequest,
} from '@rondo/workflow'
import type { CallMessage } from '../protocol.ts'
import type { Activity, Traces, Work } from './activity.ts'
import type { ScriptBudget } from './budget.ts'
import {
  agentArguments,
  askArguments,
  execArguments,
  labelOf,
  mergeArguments,
  type PromptCheck,
  savedWorkflow,
} from './call-arguments.ts'
import type { CallJournal } from './call-journal.ts'
import type { EngineConfig } from './config.ts'
import type { Isolation } from './isolation.ts'
import type { Questions } from './questions.ts'
import type { Reporter } from './reporter.ts'
import type { SavedAgents } from './saved-agents.ts'

/** What a script's process can take in one outcome. A control character is six characters of JSON. */
const MAX_OUTPUT_JSON_CHARS = 128 * 2 ** 20
const SLICE_CHARS = 2 ** 20

/** Timers keep their order in a dry run, but nobody waits for them. */
const DRY_RUN_SPEED = 1000

/** The parts of a run that its calls work with. */
export interface RunContext {
  request: WorkflowStartRequest
  config: EngineConfig
  launcher: ChildLauncher
  reporter: Reporter
  budget: ScriptBudget
  prompts: PromptCheck
  isolation: Isolation
  library: RunLibrary | undefined
  questions: Questions
  /** These three are absent if the run is not journaled. */
  messages: Pick<RunJournal, 'talk' | 'append'> | undefined
  journal: CallJournal | undefined
  agents: SavedAgents | undefined
}

const PLANNERS = {
  agent: planAgent,
  exec: planExec,
  merge: planMerge,
  workflow: planWorkflow,
  host: planHook,
  timer: planTimer,
  ask: planAsk,
}

/** @throws WorkflowError if the call is misuse, or asks for what this composition cannot do. */
export function planWork(call: CallMessage, context: RunContext): Work {
  return PLANNERS[call.hook](call, context)
}

function planAgent(call: CallMessage, context: RunContext): Work {
  const { request, launcher, reporter, budget, prompts, library, journal, isolation, agents, messages } = context
  const spec = agentArguments(call, library, launcher.external?.ownModels)
  spec.review = request.reviewAnswer
  launcher.assertSupports(spec)
  const { label, phase, prompt, model, effort, agentType, isolated } = spec
  const mistake = prompts.findMistake(prompt)
  if (mistake) {
    const where = call.line ? ` at script line ${call.line}` : ''
    reporter.notice(`A prompt${where} contains "${mistake}". Check the values that go into it.`)
  }
  const work: Work = {
    label,
    phase,
    details: { prompt, model: model ?? request.parent.options.model },
    timeoutMs: spec.timeoutMs,
    begin({ seq, key, interrupted, worktree, agent, changedOutside, onChild }) {
      if (agent?.afresh) reporter.notice(describeAfresh(label, agent.afresh))
      spec.resume = agent?.resume
      spec.news = changedOutside && changedFilesNote(changedOutside, { isolated: worktree !== undefined })
      spec.interrupted = !agent?.resume && interrupted
      spec.cwd = worktree?.cwd
      spec.variables = worktree?.variables
      if (worktree && launcher.remoteWorktrees) {
        const name = key ? keyText(key) : String(seq)
        spec.remote = { worktree, key: name, paid: journal?.paid(name) ?? NO_USAGE }
      }
      let started: WorkflowAgentStart | undefined
      const account = budget.openCall(key, () => child.stop())
      const child = launcher.start(spec, {
        published(childId) {
          onChild?.(childId)
          started = phase === undefined ? { seq, label, childId } : { seq, label, phase, childId }
          reporter.agentStart(started, child)
        },
        account,
        spend: account.spend,
        save: state => agent?.save(state, worktree?.id),
        sync: agent?.sync,
        notice: reporter.notice,
        sandboxNote: reporter.sandboxNote,
        messages: messages && new MessageReader(messages, label),
      })
      return {
        outcome: child.outcome,
        released: child.released,
        traces: () => ({
          usage: child.usage,
          childId: started?.childId,
          readOnly: child.readOnly,
          rejected: child.rejected.length > 0 ? child.rejected : undefined,
        }),
        close(outcome) {
          child.stop(outcome)
          account.close()
          const rejections = outcome.kind === 'completed' && describeRejections(child.rejected)
          if (rejections) reporter.notice(`"${label}" was accepted only with ${rejections}`)
          if (started) reporter.agentEnd(started, outcome, child.usage)
          const mustReport = launcher.external && !spec.remote
          if (mustReport && outcome.kind === 'completed' && totalTokens(child.usage) === 0) budget.refuseUnmetered()
        },
      }
    },
  }
  const check = spec.check?.command
  const placed = isolated || launcher.remoteWorktrees ? isolation.isolate(work, check) : work
  const schema = (call.options as { schema?: JsonObject } | null)?.schema
  // A child on another machine may not have been interrupted at all. Its provider finds it again by its key.
  const saving = launcher.remoteWorktrees ? undefined : agents
  return unlessDry(
    { ...placed, begin: attempt => placed.begin({ ...attempt, agent: saving?.open(label, attempt) }) },
    { hook: 'agent', label, phase, prompt, model, effort, agentType, isolated, check, schema },
    request,
  )
}

function planExec(call: CallMessage, { request }: RunContext): Work {
  const { command, label, phase, cwd, timeoutMs } = execArguments(call)
  async function run(signal: AbortSignal): Promise<Json> {
    const options = { cwd, timeoutMs: timeoutMs ?? MAX_TIMER_MS, signal }
    const { exitCode, stdout, stderr, timedOut } = await runCommand(request.parent, command, options)
    if (!fitsAsJson([stdout, stderr])) {
      throw new Error(`The command "${label}" printed more than a script can take. Redirect its output to a file.`)
    }
    return { exitCode, stdout, stderr, timedOut }
  }
  const reason = `it timed out ${timeoutMs ? `(timeoutMs is ${timeoutMs})` : "at the host's limit on a command"}`
  const work: Work = {
    label,
    phase,
    details: { prompt: command },
    repeats: true,
    losses: value => (isPlainObject(value) && value.timedOut === true ? [{ code: 'TIMEOUT', reason }] : []),
    begin: () => perform(run, 'EXEC_FAILED', () => ({ usage: NO_USAGE })),
  }
  return unlessDry(work, { hook: 'exec', label, phase, command }, request)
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

/** `checkMerged()`: a check of the run's branches together, in a worktree that is thrown away. */
function planMerge(call: CallMessage, { request, isolation, reporter }: RunContext): Work {
  const { command, label, phase, branches, timeoutMs } = mergeArguments(call)
  const withMerged = isolation.merger()
  const run = (signal: AbortSignal) =>
    withMerged(branches, signal, async ({ cwd, variables }, conflicts): Promise<MergedCheck> => {
      await isolation.foresee(command)
      const [result] = await runChecksAs(inFolder(request.parent, cwd, variables), [command], { signal, timeoutMs })
      const merged = branches.filter(name => !conflicts.includes(name))
      return { passed: result.status === 'passed', outcome: result.outcome, output: result.output, merged, conflicts }
    })
  const work: Work = {
    label,
    phase,
    details: { prompt: command },
    repeats: true,
    begin: () => perform(run, 'EXEC_FAILED'),
    losses(value) {
      const { passed, outcome, output, merged, conflicts } = value as MergedCheck
      const leftOut = conflicts.map(name => ({
        code: 'MERGE_CONFLICT',
        reason: `${name} conflicts with your files or an earlier branch, so it was left out`,
      }))
      if (passed) return leftOut
      for (const name of merged) reporter.failedMerged(name)
      const result = { command, outcome, output }
      const reason = `with the work of ${count(merged.length, 'agent')} merged, ${describeCheck(result)}${endOfOutput(result)}`
      return [{ code: 'MERGED_CHECK_FAILED', reason }, ...leftOut]
    },
  }
  return unlessDry(work, { hook: 'merge', label, phase, command, branches }, request)
}

function planTimer({ subject, phase }: CallMessage, { request }: RunContext): Work {
  const ms = Math.min(Math.max(Number(subject) || 0, 0), MAX_TIMER_MS)
  const wait = (signal: AbortSignal) => sleep(request.dryRun ? ms / DRY_RUN_SPEED : ms, null, { signal })
  return { label: `wait ${ms} ms`, phase, begin: () => perform(wait) }
}

function planAsk(call: CallMessage, { request, questions }: RunContext): Work {
  const asked = askArguments(call)
  const { label, phase, text: question, choices, schema } = asked
  const id = questions.identify(asked)
  const begin = () => perform(signal => questions.ask(id, asked, signal))
  const dry = { hook: 'ask', label, phase, question, choices, schema, default: asked.default } as const
  return unlessDry({ label, phase, details: { prompt: question }, begin }, dry, request)
}

function planWorkflow(call: CallMessage, { library }: RunContext): Work {
  const known = JSON.parse(JSON.stringify(savedWorkflow(call, library))) as Json
  return { label: labelOf(call), phase: call.phase, known, begin: () => perform(() => Promise.resolve(known)) }
}

function planHook(call: CallMessage, { request: { hooks = {} }, budget, journal }: RunContext): Work {
  const label = labelOf(call)
  const hook = Object.entries(hooks).find(([name]) => name === call.subject)?.[1]
  if (!hook) throw new WorkflowError(`This run has no hook named ${label}.`, 'INVALID_ARGUMENT')
  let usage = NO_USAGE
  const run = async (signal: AbortSignal, account: OpenAccount) => {
    const value = await hook(call.options, {
      signal,
      account,
      spend(more) {
        usage = addUsage(usage, more)
        account.spend(more)
      },
      record: record => journal?.append(record),
    })
    const lossy = findJsonViolation(value, 'its value', typeof value === 'object')
    if (lossy) throw new Error(`The hook ${label} must give JSON data, but ${lossy}.`)
    return value
  }
  const begin: Work['begin'] = ({ key }) => {
    const refused = Promise.withResolvers<ChildOutcome>()
    const account = budget.openCall(key, () => refused.resolve({ kind: 'stopped' }))
    const activity = perform(
      signal => run(signal, account),
      'HOOK_FAILED',
      () => ({ usage }),
    )
    const close = (outcome: ChildOutcome) => {
      activity.close(outcome)
      account.close()
    }
    return { ...activity, outcome: Promise.race([refused.promise, activity.outcome]), close }
  }
  return { label, phase: call.phase, begin }
}

function unlessDry(work: Work, call: DryCall, { dryRun }: WorkflowStartRequest): Work {
  if (!dryRun) return work
  const answer = () => Promise.resolve(call).then(dryRun)
  return { ...work, begin: ({ seq }) => perform(answer, 'HOOK_FAILED', () => ({ branch: standInBranch(call, seq) })) }
}

/** So that a dry run reaches what a script does with its branches. */
function standInBranch(call: DryCall, seq: number): Traces['branch'] {
  if (call.hook !== 'agent' || !call.isolated) return undefined
  const name = `stand-in-${seq}`
  return { name, label: call.label, base: '', files: [name], finished: true, check: call.check ? 'passed' : undefined }
}

/** @param code is given to a rejection that is no `WorkflowError`. */
function perform(
  run: (signal: AbortSignal) => Promise<Json>,
  code: WorkflowErrorCode = 'HOOK_FAILED',
  traces = (): Traces => ({ readOnly: true }),
): Activity {
  const abort = new AbortController()
  const outcome = run(abort.signal).then(
    (value): ChildOutcome => ({ kind: 'completed', value }),
    (cause: unknown): ChildOutcome => {
      const error = cause instanceof WorkflowError ? cause : new WorkflowError(describeThrown(cause), code, { cause })
      return error.code === 'PROVIDER_UNAVAILABLE'
        ? { kind: 'outage', reason: error.message }
        : { kind: 'fault', error }
    },
  )
  return { outcome, released: outcome, traces, close: () => abort.abort() }
}
