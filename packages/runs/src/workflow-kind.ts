import {
  isPlainObject,
  type Json,
  runStatus,
  WorkflowError,
  type WorkflowMeta,
  type WorkflowStartRequest,
} from '@rondo/workflow'
import { decodeArgs, liftHeader } from '@rondo/workflow-library'
import type { RunSummary } from './journal/summary.ts'
import type { Caller, RunKind, ScriptSource, Work, WorkflowRequest } from './kind.ts'

const UNNAMED: WorkflowMeta = { name: 'script', description: 'A script with no header' }

export const isWorkflow = ({ kind }: RunSummary): boolean => kind === 'workflow'

/** A script on the engine. The engine keeps its journal, and replays that on a resume. */
export const workflowKind: RunKind<WorkflowRequest> = {
  start(request, caller) {
    const { script, meta = UNNAMED, ...source } = readSource(request, caller)
    if (script === undefined) throw invalid('A workflow needs one of script, name and scriptPath.')
    return begin({ meta, script, args: decodeArgs(request.args as Json, meta) }, source, caller)
  },

  resume({ header, holder }, changes, caller) {
    if (changes.maxRounds !== undefined) throw invalid('--max-rounds is for a loop, and this run is a workflow.')
    const { script, meta = header.meta, ...source } = readSource(changes, caller)
    const request = {
      meta,
      script: script ?? header.script,
      args: changes.args === undefined ? header.args : decodeArgs(changes.args as Json, meta),
      subagentProvider: header.route,
      maxTotalAgents: header.maxTotalAgents,
      resume: { runId: header.runId, retryFailed: changes.retryFailed },
    }
    const file = script === undefined && isPlainObject(holder) ? (holder.file as string | undefined) : source.file
    return begin(request, { ...source, file, lenient: source.lenient || header.lenient }, caller)
  },

  outcome: result => ({ ...result, status: runStatus(result) }),
}

function begin(
  request: Omit<WorkflowStartRequest, 'parent'>,
  { lenient, file, notices }: ScriptSource,
  { ctx, parent, signal, budget, deadline, confirm, ask, dryRun, launch }: Caller,
): Work {
  const engine = ctx.get('workflowEngine')
  if (!engine) throw new WorkflowError('This host has no workflow engine.', 'UNSUPPORTED_OPTION')
  const holder = isPlainObject(launch) && file ? { ...launch, file } : launch
  const run = engine.start({
    ...request,
    lenient,
    parent,
    signal,
    budget,
    deadline,
    confirm,
    ask,
    dryRun,
    record: { holder },
  })
  return { run, notices }
}

/** Finds the script that a request names, and lifts its header. A script that comes with `lenient` has been lifted. */
function readSource({ name, scriptPath, ...given }: ScriptSource, { ctx, parent }: Caller): ScriptSource {
  const { script, meta, lenient, file } = given
  const notices = [...(given.notices ?? [])]
  if ([script, name, scriptPath].filter(Boolean).length > 1) {
    throw invalid('Give only one of script, name and scriptPath.')
  }
  const saved = name || scriptPath
  if (saved) {
    const library = ctx.get('workflowLibrary')?.forRun(parent, text => void notices.push(text))
    if (!library) throw new WorkflowError('This host has no saved workflows. Pass a script.', 'UNSUPPORTED_OPTION')
    const found = name ? library.workflow(saved) : library.file(saved)
    return { script: found.script, meta: found.meta, lenient: found.lenient, notices }
  }
  if (typeof script !== 'string' || lenient !== undefined || !script.includes('export')) {
    return { script, meta, lenient, file, notices }
  }
  const lifted = liftHeader(script)
  return { meta, file, ...lifted, notices: [...notices, ...lifted.notices] }
}

const invalid = (message: string) => new WorkflowError(message, 'INVALID_ARGUMENT')
