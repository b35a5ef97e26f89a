// What a run has changed in the files of its folder, whole or by round.
import { describeThrown, WorkflowError } from '@rondo/workflow'
import { Checkpoints, type FileChange, findStore, type Span } from '@rondo/workspace'
import type { RunDetails, StoredRuns } from './stored.ts'

/** Which of a run's changes. With neither, all. */
export interface RoundChoice {
  /** Only those of this round of a loop. */
  round?: number
  /** Only those since the end of this round. */
  after?: number
}

export interface DiffOptions extends RoundChoice {
  /** Only these files and folders, from the run's folder. */
  paths?: readonly string[]
  /** Also shows the lines of files that git ignores. They are otherwise only named. */
  ignored?: boolean
}

export interface RunDiff {
  runId: string
  cwd: string | undefined
  files: FileChange[]
  /** In git's format, with paths from `cwd`. */
  patch: string
}

/**
 * A run that is running is compared with the files as they are now. Branches and applies are not among its changes.
 * @throws WorkflowError for an unknown run or round, and `JOURNAL_FAILED` if the checkpoints cannot be read.
 */
export async function diffRun(runs: StoredRuns, id: string, options: DiffOptions = {}): Promise<RunDiff> {
  const run = runs.read(id)
  const { runId, cwd } = run.summary
  const spans = spansOf(run, options)
  const checkpoints = storedCheckpoints(runs, run)
  if (!checkpoints) return { runId, cwd, files: [], patch: '' }
  try {
    if (checkpoints.status().isOpen && !runs.store.isHeld(runId)) {
      const release = runs.store.hold(runId)
      await checkpoints.end().finally(release)
    }
    const { files, text } = await checkpoints.review(spans, { paths: options.paths, ignored: options.ignored })
    return { runId, cwd, files, patch: text }
  } catch (cause) {
    if (cause instanceof WorkflowError) throw cause
    const message = `The changes of run ${runId} cannot be read: ${describeThrown(cause)}`
    throw new WorkflowError(message, 'JOURNAL_FAILED', { cause })
  }
}

/** Undefined if the run has taken none. */
export function storedCheckpoints(
  { environment }: StoredRuns,
  { summary: { runId, cwd } }: Pick<RunDetails, 'summary'>,
): Checkpoints | undefined {
  if (cwd === undefined || !findStore(environment, runId)) return
  return new Checkpoints({ folder: cwd, runId, environment })
}

/** Oldest first. @throws WorkflowError `INVALID_ARGUMENT` */
export function spansOf({ summary, header, rounds }: RunDetails, { round, after }: RoundChoice): 'run' | Span[] {
  const refuse = (why: string) => new WorkflowError(why, 'INVALID_ARGUMENT')
  const chosen = round ?? after
  if (chosen === undefined) return 'run'
  if (round !== undefined && after !== undefined) throw refuse('Give round or after, not both.')
  const run = `Run ${summary.runId}`
  if (!header.loop)
    throw refuse(`${run} is a workflow, and has no rounds. Leave the round out to take all its changes.`)
  // A round that was interrupted has a record for each attempt at it.
  const last = rounds.findLastIndex(each => each.round === chosen)
  if (last < 0) {
    const latest = rounds.at(-1)?.round
    throw refuse(`${run} has no round ${chosen}. ${latest ? `Its latest is round ${latest}.` : 'None has ended yet.'}`)
  }
  const taken = round === undefined ? rounds.slice(last) : rounds.filter(each => each.round === round)
  return taken.flatMap(({ round: number, from, checkpoint, wentBack }, at) => {
    if (!from || !checkpoint) throw refuse(`${run} has no checkpoint of round ${number}.`)
    const work = round === undefined && at === 0 ? [] : [{ before: from, after: checkpoint }]
    return round === undefined && wentBack ? [...work, { before: checkpoint, after: wentBack.checkpoint }] : work
  })
}
