import type { Context } from '@deepseek-ai/cordis'
import Schema from '@deepseek-ai/schemastery'
import { environmentOf } from '@rondo/workflow'
import { GitWorktrees } from './worktrees.ts'

export { Checkpoints, type FileChange, type Restored, type Undone, type UndoTarget } from './checkpoints/checkpoints.ts'
export type { Span } from './checkpoints/history.ts'
export { findStore } from './checkpoints/store.ts'
export type { Checkpoint } from './checkpoints/take.ts'
export { changedFiles, type Fingerprint, hashMatches, Workspace } from './fingerprint.ts'
export { changedAfter, endOfOwnEdits, gitMovedAfter, idsApplied, namesInGit } from './since.ts'
export { gitTopOf } from './repository.ts'

const Config: Schema<{ setup?: string }> = Schema.object({
  setup: Schema.string().description('A shell command that prepares each worktree, in the sandbox. `--setup` sets it.'),
})

/** Provides `ctx.workflowWorktrees`: the children of an engine beside it can be isolated in git worktrees. */
function apply(ctx: Context, { setup }: { setup?: string } = {}): void {
  const forRun = (runId: string, cwd: string) =>
    new GitWorktrees(runId, cwd, environmentOf(ctx), { setup, sandbox: ctx.get('workflowSandbox') })
  ctx.provide('workflowWorktrees', { setup, forRun })
}

export default { name: 'worktrees', Config, apply }
