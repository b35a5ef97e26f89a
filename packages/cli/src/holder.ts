// The process of a detached run. It is given one job, says whether the run began, and its output is the run's log.
import { once } from 'node:events'
import { renameSync } from 'node:fs'
import type { Rondo, Run } from '@rondo/host'
import type { Job, Report } from '@rondo/host/detach'
import { settlesWithin, WorkflowError } from '@rondo/workflow'
import { badInput, EXIT_CODES, fail, type Status, written } from './exit.ts'
import { Interrupt } from './interrupt.ts'
import { showNotice, withRondo } from './rondo.ts'
import { watch } from './watch.ts'

/** A loop is refused if its checks cannot run. Whoever started it waits this long at most to hear that. */
const CHECKS_WAIT_MS = 10_000

const interrupt = Interrupt.fromSignals()
const orphaned = () => interrupt.raise('the end of the command that started it')
process.once('disconnect', orphaned)
const [job] = (await once(process, 'message')) as [Job & { draft: string }]

const report = (said: Report) => process.connected && new Promise(resolve => process.send?.(said, resolve))

function onNotice(notice: string, level: 'info' | 'warning'): void {
  showNotice(notice, level)
  void report({ notice, level })
}

async function hold(rondo: Rondo): Promise<Status> {
  const run = await (job.resume ? rondo.resume(job.resume, job.request) : rondo.start(job.request as never))
  if (!run.journaled) throw badInput('--detach needs the journal, and the preset does not mount it.')
  const [status] = await Promise.all([watch(run, job), reportBegun(rondo, run)])
  return status
}

async function reportBegun(rondo: Rondo, run: Run): Promise<void> {
  const { id, kind, meta, model, accepted } = run
  await settlesWithin(accepted, CHECKS_WAIT_MS)
  const ended = run.read()?.end && (await run.result)
  if (ended?.status === 'refused') {
    await report({ refusal: ended.error ?? '', code: 'INVALID_ARGUMENT' })
    return
  }
  let log = job.draft
  try {
    renameSync(log, rondo.runs.locate(id).output)
    log = rondo.runs.locate(id).output
  } catch {
    // A preset keeps its runs somewhere else.
  }
  process.off('disconnect', orphaned)
  await report({ begun: { id, kind, meta, model, log } })
}

/** A question waits for the run's inbox. */
const ask = () => new Promise<never>(() => undefined)

const status = await withRondo({}, { ...job.options, signal: interrupt.signal, onNotice, ask }, hold).catch(
  async (error: unknown) => {
    if (error instanceof WorkflowError) await report({ refusal: error.message, code: error.code, data: error.data })
    return fail(error, false)
  },
)
process.exit(EXIT_CODES[await written(status)])
