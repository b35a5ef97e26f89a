// Taking the branches of a run into the user's files, all or none, and what that shares with an undo.
import { describeThrown, type KeptFiles, oneLine, WorkflowError } from '@rondo/workflow'
import { type AppliedBranch, applyBranches, type ApplyOptions, ApplyRecords } from '@rondo/workspace/apply'
import { type Recovery, ReplacementFailed } from '@rondo/workspace/apply'
import { GitWorktrees } from '@rondo/workspace/worktrees'
import type { RoundChoice } from './diff.ts'
import { holdFolder } from './journal/lock.ts'
import type { RunDetails, RunSummary, StoredRuns } from './stored.ts'

export interface ChangeOptions {
  /** Stops it with nothing changed, unless the files are already being replaced. */
  signal?: AbortSignal
  /** Hears of a wait for another apply or undo, and of one that had been cut short. */
  onNotice?: (text: string) => void
}

/** What can be done after an apply or an undo. `cherry-pick` and `delete` are done with git. */
export interface ChangeStep extends RoundChoice {
  action: 'apply' | 'undo' | 'cherry-pick' | 'delete'
  purpose: string
  runId: string
  branches?: string[]
  option?: 'unfinished' | 'again' | 'force'
  redo?: boolean
}

/** If it failed, it has only `error`. No file has then changed, but for any that `warnings` names. */
export type ChangeResult<T> = { runId: string; recovered: Recovery[]; warnings: string[] } & (
  Finished<T> | { status: 'error' | 'cancelled'; error: string }
)
export type Finished<T> = T & { status: 'completed' | 'partial' | 'error'; cwd?: string; nextSteps: ChangeStep[] }

/** `errors` says why some work is on no branch. */
export type ApplyResult = ChangeResult<{ branches: AppliedBranch[]; errors: string[]; kept: KeptFiles[] }>

/**
 * Merges a run's branches into the files of its folder. Work that a crash left in a worktree first becomes a branch.
 * @param options.only merges just these branches, given by their names or by the parts after the slash.
 * @throws WorkflowError for an unknown or running run, an unknown branch, or a folder that is not in git.
 */
export function applyRun(
  runs: StoredRuns,
  id: string,
  options: ChangeOptions & ApplyOptions = {},
): Promise<ApplyResult> {
  return change(runs, id, options, 'The branches could not be applied', async ({ run, worktrees, lock }) => {
    const { runId, cwd } = run.summary
    const { branches: found, errors, kept = [] } = await worktrees.recover()
    const all = [...run.branches, ...found.filter(({ name }) => !run.branches.some(branch => branch.name === name))]
    const only = options.only?.length ? options.only.map(name => findBranch(runId, all, name).name) : undefined
    if (all.length > 0) await lock()
    const { branches = [], warnings = [] } =
      all.length > 0 ? await applyBranches(worktrees.repository(), runId, all, { ...options, only }) : {}
    const lost = errors.length > 0 || branches.some(({ outcome }) => outcome === 'conflict' || outcome === 'held-back')
    const nextSteps = stepsAfterApply(run.summary, branches, only !== undefined)
    return { status: lost ? 'partial' : 'completed', cwd, branches, errors, kept, warnings, nextSteps }
  })
}

/**
 * What one of a run's branches changes, as a unified diff. Undefined if it has been deleted.
 * @throws WorkflowError for an unknown run or branch. Rejects with git's words if the branch cannot be read.
 */
export async function branchPatch(runs: StoredRuns, id: string, name: string): Promise<string | undefined> {
  const { summary, branches } = runs.read(id)
  return worktreesOf(runs, summary).patch(findBranch(summary.runId, branches, name))
}

/** A worktree knows its own repository, so those of a run whose folder is unknown can still be recovered. */
export const worktreesOf = ({ environment }: StoredRuns, { runId, cwd = '' }: RunSummary): GitWorktrees =>
  new GitWorktrees(runId, cwd, environment)

export const describeRecovery = ({ command, runId, outcome, warnings }: Recovery): string[] => [
  `An ${command} of run ${runId} had been cut short. It is now ${outcome.replace('-', ' ')}.`,
  ...warnings,
]

/** Waits for a repository's turn, and then finishes or rolls back what was cut short there, and says so. */
export async function lockRecords(
  records: ApplyRecords,
  { onNotice, ...options }: ChangeOptions & { evenIfFull?: boolean },
): Promise<{ release: () => void; recovered: Recovery[] }> {
  const onWait = () => onNotice?.('Waiting for another apply or undo in this repository to end.')
  const release = await holdFolder(records.folder, { ...options, onWait })
  try {
    const recovered = await records.recover()
    for (const text of recovered.flatMap(describeRecovery)) onNotice?.(text)
    return { release, recovered }
  } catch (error) {
    release()
    throw error
  }
}

export interface Change {
  run: RunDetails
  worktrees: GitWorktrees
  /** As {@link lockRecords}, until the change ends. `top` is by default that of the run's repository. */
  lock: (top?: string) => Promise<{ records: ApplyRecords; recovered: Recovery[] }>
}

/** Calls `act` with the run held. Whatever it throws, but for a refusal, is an error that begins with `failure`. */
export async function change<T>(
  runs: StoredRuns,
  id: string,
  options: ChangeOptions,
  failure: string,
  act: (change: Change) => Promise<Finished<T> & { warnings: string[] }>,
): Promise<ChangeResult<T>> {
  const { runId } = runs.locate(id)
  const releases = [runs.store.hold(runId)]
  const recovered: Recovery[] = []
  try {
    const run = runs.read(runId)
    const worktrees = worktreesOf(runs, run.summary)
    async function lock(top = worktrees.repository().top): ReturnType<Change['lock']> {
      const records = ApplyRecords.of({ top, environment: runs.environment })
      const held = await lockRecords(records, options)
      releases.push(held.release)
      recovered.push(...held.recovered)
      return { records, recovered }
    }
    return { runId, ...(await act({ run, worktrees, lock })), recovered }
  } catch (thrown) {
    if (thrown instanceof WorkflowError) throw thrown
    const warnings = thrown instanceof ReplacementFailed ? [...thrown.warnings] : []
    const aborted = options.signal?.aborted
    const error = `${failure}: ${describeThrown(aborted ? options.signal?.reason : thrown)}`
    return { runId, status: aborted ? 'cancelled' : 'error', error, recovered, warnings }
  } finally {
    for (const release of releases) release()
  }
}

function findBranch<B extends { name: string }>(runId: string, branches: readonly B[], given: string): B {
  const found = branches.find(({ name }) => name === given || name.endsWith(`/${given}`))
  if (found) return found
  const known =
    branches.length > 0 ? ['Its branches are:', ...branches.map(({ name }) => name)] : ['It has none at all.']
  throw new WorkflowError(
    `Run ${runId} has no branch "${oneLine(given, 100)}". ${known.join('\n  ')}`,
    'INVALID_ARGUMENT',
  )
}

function stepsAfterApply({ runId, fork }: RunSummary, branches: AppliedBranch[], wereNamed: boolean): ChangeStep[] {
  const steps: ChangeStep[] = []
  function after(outcomes: AppliedBranch['outcome'][], action: ChangeStep['action'], purpose: string, more?: object) {
    const names = branches.flatMap(({ name, outcome }) => (outcomes.includes(outcome) ? name : []))
    if (names.length > 0) steps.push({ action, purpose, runId, branches: names, ...more })
  }
  const all = { branches: undefined }
  const byHand = 'Nothing of a branch in conflict is applied. To resolve it by hand, commit your files and then'
  after(['conflict'], 'cherry-pick', byHand)
  after(['held-back'], 'apply', 'To merge a branch that is held back anyway, name it')
  after(['skipped'], 'apply', 'To merge the unfinished work too', { option: 'unfinished', ...all })
  after(['applied-before'], 'apply', 'If you have taken out by hand what was applied', {
    option: 'again',
    ...(!wereNamed && all),
  })
  after(['applied'], 'undo', 'To take this back', all)
  if (fork)
    steps.push({ action: 'apply', runId: fork, purpose: 'A fork has continued this run. To merge its branches' })
  after(['applied', 'applied-before'], 'delete', 'The changes are uncommitted. To delete the applied branches')
  return steps
}
