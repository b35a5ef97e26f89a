import { createEnvironment, type WorkflowBranch } from '@rondo/workflow'
import { GitWorktrees } from './worktrees.ts'

export const branchPatch = (cwd: string, branch: WorkflowBranch): Promise<string | undefined> =>
  new GitWorktrees('', cwd, createEnvironment()).patch(branch)
