import type { Rondo } from '@rondo/host'
import { describeThrown } from '@rondo/workflow'
import type { Problem, Report } from './api.ts'
import { reportDocument } from './document.ts'
import { OpenRun } from './open-run.ts'

/**
 * One HTML file that shows a run as it stands. It has no controls and makes no request.
 * @param options.transcripts is off by default, because a transcript holds every file that its agent read.
 * @throws WorkflowError `RUN_NOT_FOUND` or `JOURNAL_FAILED`.
 */
export async function renderReport(
  { runs }: Pick<Rondo, 'runs'>,
  idOrPrefix: string,
  { transcripts = false } = {},
): Promise<string> {
  const run = new OpenRun(runs, idOrPrefix)
  const view = run.view()
  const answers: Report['answers'] = { [`runs/${run.runId}`]: view }
  async function add(path: string, read: () => unknown): Promise<void> {
    try {
      answers[`runs/${run.runId}/${path}`] = await read()
    } catch (error) {
      answers[`runs/${run.runId}/${path}`] = { problem: describeThrown(error) } satisfies Problem
    }
  }

  for (const [name, read] of Object.entries(run.parts)) {
    if (transcripts || name !== 'conversation') await add(name, read)
  }
  for (const { index, hook } of view.calls) {
    await add(`call/${index}`, () => run.items.call(index))
    if (transcripts && hook === 'agent') await add(`transcript/${index}`, () => run.items.transcript(index))
  }
  for (let index = 0; index < view.branches; index++) await add(`diff/${index}`, () => run.items.diff(index))
  const report: Report = { runId: run.runId, writtenAt: Date.now(), transcripts, answers }
  return reportDocument(runs.serialize(report))
}
