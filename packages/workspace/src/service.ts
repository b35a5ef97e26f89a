import { type Context, Service } from '@deepseek-ai/cordis'
import type { RunWorktrees, WorkflowWorktrees } from '@rondo/workflow'
import { z } from 'zod'
import { GitWorktrees } from './run-worktrees.ts'

export interface Config {
  /** A shell command that prepares each worktree. */
  setup?: string
}

/** `ctx.workflowWorktrees`: the children of an engine beside it can be isolated in git worktrees. */
export default class Worktrees extends Service implements WorkflowWorktrees {
  static Config: z.ZodType<Config> = z.strictObject({ setup: z.string().optional() }).default({})

  readonly setup?: string

  constructor(ctx: Context, config: Config = {}) {
    super(ctx, 'workflowWorktrees')
    this.setup = config.setup
  }

  forRun(runId: string, cwd: string): RunWorktrees {
    return new GitWorktrees(runId, cwd, { setup: this.setup, sandbox: this.ctx.get('workflowSandbox') })
  }
}
