import { z } from 'zod'
import { count, digits, listSome, listUnder, oneLine } from './text.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    workflowWorktrees: WorkflowWorktrees
  }
}

const FILES_SHOWN = 3

/** The schema of {@link WorkflowBranch}. */
export const BranchShape = z.object({
  name: z.string(),
  /** That of the `agent()` call. */
  label: z.string(),
  /** The commit that holds the files that the child began with. The branch is one commit on top of it. */
  base: z.string(),
  /** What the child added, edited or deleted, from the top of the repository. */
  files: z.array(z.string()),
  /** False if the child failed, timed out or was stopped. */
  finished: z.boolean(),
  /**
   * How the host's check of it went, if it had one. `failed-merged` means that it passed alone, and failed once the
   * run's branches were merged.
   */
  check: z.enum(['passed', 'failed', 'failed-merged']).optional(),
})

/** The git branch that holds what an isolated child changed. */
export type WorkflowBranch = z.infer<typeof BranchShape>

/** The schema of {@link KeptFiles}. */
export const KeptFilesShape = z.object({
  /** That of the `agent()` call. */
  label: z.string(),
  /** Where the files are now. No other call has the same. */
  folder: z.string(),
  /** The first hundred, from the top of the repository and so from `folder`. */
  files: z.array(z.string()),
  /** How many there are in all. */
  total: z.number(),
})

/** What an isolated child made and no branch holds: files that git ignores, and patches of its other commits and stashes. */
export type KeptFiles = z.infer<typeof KeptFilesShape>

/** Runs a shell command in `cwd`, in the sandbox. Unless it exits with 0, rejects with the end of its output. */
export type SetupRunner = (command: string, cwd: string, variables?: Worktree['variables']) => Promise<void>

/** `ctx.workflowWorktrees`, an optional service. With it, `agent()` takes `isolation: 'worktree'`. */
export interface WorkflowWorktrees {
  /** The command that prepares each worktree, if there is one. */
  readonly setup?: string
  /** The worktrees of one run, whose caller works in `cwd`. This does no I/O. */
  forRun(runId: string, cwd: string): RunWorktrees
}

export interface RunWorktrees {
  /**
   * Gives the function that makes a worktree. The caller's files are read when the first such function is called, and
   * all that had been reserved by then get those same files. A reservation holds nothing. `run` runs the set-up
   * command, whose changes are not the child's work. If it rejects, there is no worktree.
   * @throws WorkflowError `UNSUPPORTED_OPTION` if the caller's folder cannot have worktrees.
   */
  reserve(label: string): (run?: SetupRunner) => Promise<Worktree>
  /**
   * Makes a worktree of the caller's files as they are now, with `branches` merged in order, each whole or not at all.
   * `conflicts` names those that were left out. It is only for looking at: remove it, and do not keep it.
   */
  merge?(branches: readonly WorkflowBranch[], run?: SetupRunner): Promise<{ worktree: Worktree; conflicts: string[] }>
  /**
   * Keeps what is in worktrees that were left behind, then gives every branch of the run, each as unfinished. None of
   * the run's worktrees may be in use. Never rejects.
   * @param awaited the ids of the held worktrees that stay in place, by default all. Every other worktree is deleted.
   */
  recover(awaited?: readonly string[]): Promise<Salvage>
  /**
   * Goes back into a held worktree, of this run or of one that it was forked from, as its child left it. Rejects with
   * words that can follow "because", and then nothing is lost.
   * @param superseded is told, before they go, of the unfinished branch and the kept files that had the same work.
   */
  reopen?(id: string, superseded: (work: { branch?: string; kept?: string }) => void): Promise<Worktree>
  /** Deletes a held worktree that no child will go back into. Its work stays on its branch. Never rejects. */
  release?(id: string): Promise<void>
  /**
   * For worktrees on other machines, once no call waits for any: stops the children that the run left there before
   * a resume, and gives their work as unfinished. Never rejects.
   */
  close?(): Promise<Salvage>
}

/** Work that no call came back for, and what went wrong in getting it. */
export interface Salvage {
  branches: WorkflowBranch[]
  /** From a recovery, all that the run has kept so far. */
  kept?: KeptFiles[]
  errors: string[]
}

export interface Worktree {
  /** Its counterpart of the caller's folder. */
  readonly cwd: string
  /** Where Rondo's sandbox does not see to it: what a command must set to use this copy, and not the caller's files. */
  readonly variables?: Readonly<Record<string, string>>
  /** Present once it is held. */
  readonly id?: string
  /** What `keep` has moved to safety, if there was anything. */
  readonly kept?: KeptFiles
  /**
   * Ends its processes, so that nothing can be run there afterwards. Then puts its changes so far on its branch, which
   * it gives as unfinished. With no change there is no branch.
   * Rejects with an error that names the folder.
   */
  keep(): Promise<WorkflowBranch | undefined>
  /** Marks it as one that a resume can go back into, so that a recovery leaves it in place. */
  hold?(): Promise<void>
  /** After `keep`, in place of `remove`: notes that a recovery has nothing more to keep of it. Never rejects. */
  suspend?(): Promise<void>
  /** Deletes all but the branch and the kept files. Never rejects: what cannot be deleted is tried again by a recovery. */
  remove(): Promise<void>
}

const CHECK_WORDS = { passed: 'passed its check', failed: 'failed its check', 'failed-merged': 'failed when merged' }

/** One line with a branch's name, its label, how it ended and some of its files. */
export function describeBranch({ name, label, files, finished, check }: WorkflowBranch): string {
  const shown = listSome(files, FILES_SHOWN, file => oneLine(file, 100))
  const state = [oneLine(label, 60), !finished && check !== 'failed' && 'unfinished', check && CHECK_WORDS[check]]
  return `${name} (${state.filter(Boolean).join(', ')}): ${shown}`
}

/** Lines that name a run's branches. The output is bounded, and empty for none. */
export function listBranches(branches: readonly WorkflowBranch[] = []): string[] {
  return listUnder(
    `Branches with the changes of ${count(branches.length, 'isolated agent')}:`,
    branches,
    describeBranch,
  )
}

/** Lines that say where a run's kept files are. The output is bounded, and empty for none. */
export function listKeptFiles(kept: readonly KeptFiles[] = []): string[] {
  const heading = 'Ignored files, commits and stashes that isolated agents left are on no branch. They are kept in:'
  return listUnder(heading, kept, ({ label, folder, files, total }) => {
    const shown = files.slice(0, FILES_SHOWN).map(file => oneLine(file, 100))
    const more = total > shown.length ? ` and ${digits(total - shown.length)} more` : ''
    return `${folder} (${oneLine(label, 60)}): ${shown.join(', ')}${more}`
  })
}
