import { basename } from 'node:path'
import type { Run } from '@rondo/runs/run'
import type { Runs } from '@rondo/runs/service'
import { count, describeThrown, type Json, oneLine, WorkflowError, type WorkflowSandbox } from '@rondo/workflow'
import { pretty, renderError, renderNextSteps } from './render.ts'
import type { Completed } from './shapes.ts'

const NOTICES_SHOWN = 8
const NOTICE_CHARS = 400

interface Holding {
  runs: Runs
  maxResultChars: number
  sandbox: WorkflowSandbox | undefined
}

/**
 * Waits for a run, and gives the tool's canonical value.
 * @param onMessage hears each line of `log()`, and each notice.
 * @throws WorkflowError unless the run completes, so that part of the work is never taken for all of it.
 */
export async function collect(run: Run, holding: Holding, onMessage?: (text: string) => void): Promise<Completed> {
  const heard: string[] = []
  for await (const event of run.events) {
    if (event.type === 'log' || event.type === 'notice') onMessage?.(event.text)
    // News of a wait is stale by the end.
    if (event.type === 'notice' && !event.waiting) heard.push(event.text)
  }
  const { status, value, error, errorCode, agentsReused, ...rest } = await run.result
  // The sandbox's notes were notices too, and have a list of their own.
  const said = heard.filter(text => !rest.sandbox?.some(({ message }) => message === text))
  const notices = said.slice(0, NOTICES_SHOWN).map(text => oneLine(text, NOTICE_CHARS))
  if (said.length > notices.length) notices.push(count(said.length - notices.length, 'other notice'))
  const details = status === 'completed' && !rest.stale ? undefined : run.read()
  const output = {
    ...rest,
    name: run.meta.name,
    result: value,
    ...(agentsReused ? { agentsReused } : {}),
    ...(notices.length > 0 && { notices }),
    ...(details && { resume: renderNextSteps(details) }),
  }
  if (status !== 'completed' && status !== 'partial') {
    const code = errorCode ?? (status === 'cancelled' ? 'CANCELLED' : 'SCRIPT_ERROR')
    throw new WorkflowError(renderError(output, { status, error, errorCode }), code)
  }
  return pretty(value).length > holding.maxResultChars
    ? { ...output, saved: await save(run.id, value, holding) }
    : output
}

/** It never rejects, because the run has been paid for either way. */
async function save(runId: string, value: Json, { runs, sandbox }: Holding): Promise<NonNullable<Completed['saved']>> {
  try {
    const { path, content } = await runs.saveValue(runId, value)
    // Rondo's sandbox hides the saved file, so there the model is given a copy.
    return { path: (await sandbox?.share(basename(path), content)) ?? path }
  } catch (error) {
    return { error: describeThrown(error) }
  }
}
