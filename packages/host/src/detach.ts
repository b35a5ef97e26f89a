// A detached run is held by a process in a session of its own, so it outlives whoever asked for it.
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { closeSync, mkdirSync, openSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { serialize } from 'node:v8'
import type { RunResult } from '@rondo/runs/events'
import type { StoredRuns } from '@rondo/runs/stored'
import { describeThrown, type Environment, oneLine, WorkflowError, type WorkflowErrorCode } from '@rondo/workflow'
import type { Run } from './library/types.ts'
import { badInput } from './refusal.ts'

/** The holder is a front like any other, whose output is the run's log. */
const HOLDER = fileURLToPath(
  new URL(import.meta.url.endsWith('.ts') ? '../../cli/src/holder.ts' : './holder.js', import.meta.url),
)

/** What the holder is asked to do. */
export interface Job {
  /** Those of `createRondo()` that are data. */
  options: object
  /** The run to resume. Without it, one is started. */
  resume?: string
  request: object
  /** Whether the log ends with the result as JSON. */
  json?: boolean
}

type Level = 'info' | 'warning'

/** What the holder answers: any number of notices, and then one of the others. */
export type Report =
  | { notice: string; level: Level }
  | { refusal: string; code: WorkflowErrorCode; data?: unknown }
  | { begun: Begun & { log: string } }

type Begun = Pick<Run, 'id' | 'kind' | 'meta' | 'model'>

/**
 * Has another process do `job`, and waits only to hear that its run has begun.
 * @throws WorkflowError for whatever would have refused the run here.
 */
export async function detach(
  job: Job,
  runs: StoredRuns,
  { signal, onNotice }: { signal?: AbortSignal; onNotice?: (text: string, level: Level) => void },
): Promise<Run> {
  const { cwd, env } = runs.environment
  try {
    serialize(job)
  } catch (error) {
    throw badInput(`A detached run takes only data: ${oneLine(describeThrown(error), 200)}`)
  }
  const [draft, output] = createLog(runs.environment)
  const child = spawn(process.execPath, [HOLDER], {
    cwd,
    env,
    detached: true,
    stdio: ['ignore', output, output, 'ipc'],
    // As JSON, a `Date` or `NaN` among the args would arrive as something else, where it has to be refused.
    serialization: 'advanced',
  })
  closeSync(output)
  child.unref()
  const answer = Promise.withResolvers<Exclude<Report, { notice: string }> | undefined>()
  child.on('message', (report: Report) => {
    if ('notice' in report) onNotice?.(report.notice, report.level)
    else answer.resolve(report)
  })
  // The holder cancels its run if nobody is there to hear the id.
  const leave = () => child.connected && child.disconnect()
  signal?.addEventListener('abort', leave)
  child.send({ ...job, draft })
  if (signal?.aborted) leave()
  const report = await Promise.race([answer.promise, once(child, 'disconnect').then(() => undefined)])
  signal?.removeEventListener('abort', leave)
  leave()
  if (report && 'begun' in report) {
    const { log, ...run } = report.begun
    return Object.assign(storedRun(runs, run), { detached: { pid: child.pid ?? 0, log } })
  }
  const said = readFileSync(draft, 'utf8')
  rmSync(draft)
  if (report) throw new WorkflowError(report.refusal, report.code, { data: report.data })
  if (signal?.aborted) throw new WorkflowError('The run was cancelled before it began.', 'CANCELLED')
  throw new Error(`The detached process ended before its run began.\n${said}`)
}

/** The output goes here until the run has a folder. */
function createLog({ rondoHome }: Environment): [path: string, fd: number] {
  const path = join(rondoHome, `starting-${randomUUID()}.log`)
  try {
    mkdirSync(rondoHome, { recursive: true, mode: 0o700 })
    return [path, openSync(path, 'a', 0o600)]
  } catch (error) {
    throw badInput(`Cannot keep a log in ${rondoHome}: ${describeThrown(error)}. Set RONDO_HOME to a writable folder.`)
  }
}

/** Nothing is read until it is asked for, so a program that only starts the run can exit. */
function storedRun(runs: StoredRuns, begun: Begun): Run {
  const { id } = begun
  let result: Promise<RunResult> | undefined
  return {
    ...begun,
    journaled: true,
    accepted: Promise.resolve(),
    get result() {
      return (result ??= runs.result(id))
    },
    events: { [Symbol.asyncIterator]: () => runs.events(id) },
    async cancel() {
      await runs.send(id, { type: 'stop' }).catch(() => false)
    },
    progress: () => runs.progress(id),
    read: () => runs.read(id),
  }
}
