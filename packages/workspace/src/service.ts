import { type Context, Service } from '@deepseek-ai/cordis'
import Schema from '@deepseek-ai/schemastery'
import type { RunWorktrees, WorkflowWorktrees } from '@rondo/workflow'
import { GitWorktrees } from './run-worktrees.ts'

export interface Config {
  setup?: string
}

/** `ctx.workflowWorktrees`: the children of an engine beside it can be isolated in git worktrees. */
export default class Worktrees extends Service implements WorkflowWorktrees {
  static Config: Schema<Config> = Schema.object({
    setup: Schema.string().description(
      'A shell command that prepares each worktree, in the sandbox. `--setup` sets it.',
    ),
  })

  readonly setup?: string

  constructor(ctx: Context, config: Config = {}) {
    super(ctx, 'workflowWorktrees')
    this.setup = config.setup
  }

  forRun(runId: string, cwd: string): RunWorktrees {
    return new GitWorktrees(runId, cwd, { setup: this.setup, sandbox: this.ctx.get('workflowSandbox') })
  }
}
