import { createEnvironment, describeBranch, listKeptFiles, oneLine } from '@rondo/workflow'
import { GitWorktrees } from '@rondo/workspace/worktrees'
import { type AppliedBranch, applyBranches, type ApplyOptions, chooseBranches } from '@rondo/workspace/apply'
import type { Status } from '../exit.ts'
import { describeSteps, type NextStep } from '../runs/advice.ts'
import { changeFiles } from '../runs/change-files.ts'
import { table } from '../runs/table.ts'
import { note, print } from '../terminal.ts'

export interface ApplyFlags extends Pick<ApplyOptions, 'unfinished' | 'again'> {
  json?: boolean
}

interface Report {
  branches: AppliedBranch[]
  /** About work that is in no branch. */
  errors: string[]
}

const WHY_HELD_BACK = {
  alone: 'Its check failed.',
  merged: "Its check passed alone, and failed once the run's branches were merged.",
}

/** `rondo apply`. */
export function apply(id: string, given: string[], { json, unfinished, again }: ApplyFlags): Promise<Status> {
  return changeFiles(id, { json, failure: 'The branches could not be applied' }, async ({ run, open, options }) => {
    const { runId, cwd, fork } = run.summary
    const found = cwd === undefined ? undefined : await new GitWorktrees(runId, cwd, createEnvironment()).recover()
    const unrecorded = found?.branches.filter(({ name }) => !run.branches.some(branch => branch.name === name)) ?? []
    const all = [...run.branches, ...unrecorded]
    const only = given.length > 0 ? chooseBranches(runId, all, given) : undefined
    const report: Report = { branches: [], errors: found?.errors ?? [] }
    if (cwd !== undefined && all.length > 0) {
      const { repository } = await open(cwd)
      report.branches = await applyBranches(repository, runId, all, { ...options, only, unfinished, again })
    }
    const isLeftOut = ({ outcome }: AppliedBranch) => outcome === 'conflict' || outcome === 'held-back'
    const status = report.errors.length > 0 || report.branches.some(isLeftOut) ? 'partial' : 'completed'

    note(all.length > 0 ? `The branches of run ${runId}, for ${cwd ?? ''}:` : `Run ${runId} has no branches.`)
    if (!json) for (const line of describe(report)) print(`${line}\n`)
    const steps = stepsAfter(runId, report.branches, fork, only !== undefined)
    for (const line of [...listKeptFiles(found?.kept), ...describeSteps(steps)]) note(line)
    return { status, cwd, ...report, kept: found?.kept ?? [] }
  })
}

function describe({ branches, errors }: Report): string[] {
  const rows = branches.flatMap(branch => [
    [branch.outcome.replace('-', ' '), describeBranch(branch)],
    ...(branch.outcome === 'held-back'
      ? [['', `  ${WHY_HELD_BACK[branch.check === 'failed' ? 'alone' : 'merged']}`]]
      : []),
    ...(branch.conflicts ?? []).map(({ file, with: others }) => [
      '',
      `  ${oneLine(file, 300)} is also changed by ${others.join(', ') || 'your own edits'}`,
    ]),
  ])
  return [...table('ll', rows), ...errors]
}

function stepsAfter(runId: string, branches: AppliedBranch[], fork: string | undefined, chosen: boolean): NextStep[] {
  const named = (...outcomes: AppliedBranch['outcome'][]) =>
    branches.filter(({ outcome }) => outcomes.includes(outcome)).map(({ name }) => name)
  const [conflicting, landed] = [named('conflict'), named('applied', 'applied-before')]
  const steps: [when: boolean, purpose: string, command: string][] = [
    [
      conflicting.length > 0,
      'Nothing of a branch in conflict is applied. To resolve it by hand, commit your files and then',
      `git cherry-pick ${conflicting.join(' ')}`,
    ],
    [
      named('held-back').length > 0,
      'To merge a branch that is held back anyway, name it',
      `rondo apply ${runId} ${named('held-back').join(' ')}`,
    ],
    [named('skipped').length > 0, 'To merge the unfinished work too', `rondo apply ${runId} --unfinished`],
    [
      named('applied-before').length > 0,
      'If you have taken out by hand what was applied',
      ['rondo apply', runId, ...(chosen ? named('applied-before') : []), '--again'].join(' '),
    ],
    [named('applied').length > 0, 'To take this back', `rondo undo ${runId}`],
    [fork !== undefined, 'A fork has continued this run. To merge its branches', `rondo apply ${fork ?? ''}`],
    [
      landed.length > 0,
      'The changes are uncommitted. To delete the applied branches',
      `git branch -D ${landed.join(' ')}`,
    ],
  ]
  return steps.flatMap(([when, purpose, command]) => (when ? { purpose, command } : []))
}
