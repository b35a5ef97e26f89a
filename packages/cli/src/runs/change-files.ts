// What the commands that change the user's files share: the locks, recovery, Ctrl-C, and the truth about a failure.
import { createEnvironment, describeThrown, WorkflowError } from '@rondo/workflow'
import { holdFolder, type HoldOptions, type RunDetails, RunStore } from '@rondo/runs/journal/store'
import { ApplyRecords, type ChangeOptions, type Recovery, ReplacementFailed } from '@rondo/workspace/apply'
import { findRepository } from '@rondo/workspace/remote'
import type { Status } from '../exit.ts'
import { Interrupt } from '../interrupt.ts'
import { note, printJson } from '../terminal.ts'

export interface FileChange {
  run: RunDetails
  /** Locks the files of `cwd`'s repository until the command ends, and recovers what was cut short there. */
  open: (
    cwd: string,
  ) => Promise<{ repository: ReturnType<typeof findRepository>; applies: ApplyRecords; recovered: Recovery[] }>
  options: ChangeOptions
}

/** Waits for a repository's turn, and then finishes or rolls back what was cut short there, and says so. */
export async function holdApplies(
  applies: ApplyRecords,
  options: HoldOptions,
): Promise<{ release: () => void; recovered: Recovery[] }> {
  const onWait = () => note('Waiting for another apply or undo in this repository to end.')
  const release = await holdFolder(applies.folder, { ...options, onWait })
  try {
    const recovered = await applies.recover()
    for (const { command, runId, outcome, warnings } of recovered) {
      note(`An ${command} of run ${runId} had been cut short. It is now ${outcome.replace('-', ' ')}.`)
      warnings.forEach(note)
    }
    return { release, recovered }
  } catch (error) {
    release()
    throw error
  }
}

/**
 * Runs `change` with the run held. What it gives is printed for `--json`.
 * @param flags.failure begins the message, if it fails.
 */
export async function changeFiles(
  id: string,
  { json, failure }: { json: boolean | undefined; failure: string },
  change: (context: FileChange) => Promise<{ status: Status }>,
): Promise<Status> {
  const store = new RunStore()
  const { runId } = store.folder(id)
  const releases = [store.hold(runId)]
  const { signal } = Interrupt.fromSignals('Stopping.')
  const [recovered, warnings]: [Recovery[], string[]] = [[], []]
  async function open(cwd: string): ReturnType<FileChange['open']> {
    const repository = findRepository(cwd, createEnvironment())
    const applies = ApplyRecords.of(repository)
    const held = await holdApplies(applies, { signal })
    releases.push(held.release)
    recovered.push(...held.recovered)
    return { repository, applies, recovered }
  }

  let result: { status: Status; error?: string }
  try {
    result = await change({ run: store.read(runId), open, options: { signal, warn: text => warnings.push(text) } })
    warnings.forEach(note)
  } catch (thrown) {
    if (thrown instanceof WorkflowError) throw thrown
    if (thrown instanceof ReplacementFailed) warnings.push(...thrown.warnings)
    const error = `${failure}: ${describeThrown(signal.aborted ? signal.reason : thrown)}`
    const state = warnings.length > 0 ? warnings : [`${recovered.length > 0 ? 'No other' : 'No'} file was changed.`]
    note([`rondo: ${error}`, ...state, ...(signal.aborted ? [] : ['Remove the cause, and run this again.'])].join('\n'))
    result = { status: signal.aborted ? 'cancelled' : 'error', error }
  } finally {
    for (const release of releases) release()
  }
  if (json) printJson({ runId, ...result, recovered, warnings })
  return result.status
}
