import { z } from 'zod'
import { count, listSome, oneLine } from './text.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    workflowWorktrees: WorkflowWorktrees
  }
}

const BRANCHES_SHOWN = 20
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

/** `ctx.workflowWorktrees`, an optional service. With it, `agent()` takes `isolation: 'worktree'`. */
export interface WorkflowWorktrees {
  /** The worktrees of one run, whose caller works in `cwd`. This does no I/O. */
  forRun(runId: string, cwd: string): RunWorktrees
}

export interface RunWorktrees {
  /**
   * Gives the function that makes a worktree. The caller's files are read when the first such function is called, and
   * all that had been reserved by then get those same files. A reservation holds nothing.
   * @throws WorkflowError `UNSUPPORTED_OPTION` if the caller's folder cannot have worktrees.
   */
  reserve(label: string): () => Promise<Worktree>
  /**
   * Keeps what is in worktrees that were left behind, then gives every branch of the run, each as unfinished. None of
   * the run's worktrees may be in use. Never rejects.
   */
  recover(): Promise<Salvage>
  /**
   * For worktrees on other machines, once no call waits for any: stops the children that an earlier life of the run
   * left there, and gives their work as unfinished. Never rejects.
   */
  close?(): Promise<Salvage>
}

/** Work that no call came back for, and what went wrong in getting it. */
export interface Salvage {
  branches: WorkflowBranch[]
  errors: string[]
}

export interface Worktree {
  /** Its counterpart of the caller's folder. */
  readonly cwd: string
  /**
   * Puts its changes so far on its branch, which it gives as unfinished. With no change there is no branch.
   * Rejects with an error that names the folder.
   */
  keep(): Promise<WorkflowBranch | undefined>
  /** Deletes all but the branch. Never rejects: what cannot be deleted is tried again by a recovery. */
  remove(): Promise<void>
}

/** One line with a branch's name, its label and some of its files. */
export function describeBranch({ name, label, files, finished }: WorkflowBranch): string {
  const shown = listSome(files, FILES_SHOWN, file => oneLine(file, 100))
  return `${name} (${oneLine(label, 60)}${finished ? '' : ', unfinished'}): ${shown}`
}

/** Lines that name a run's branches. The output is bounded, and empty for none. */
export function listBranches(branches: readonly WorkflowBranch[] = []): string[] {
  if (branches.length === 0) return []
  const lines = branches.slice(0, BRANCHES_SHOWN).map(branch => `- ${describeBranch(branch)}`)
  if (branches.length > lines.length) lines.push(`- and ${branches.length - lines.length} more`)
  return [`Branches with the changes of ${count(branches.length, 'isolated agent')}:`, ...lines]
}
