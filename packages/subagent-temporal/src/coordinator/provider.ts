import type { Context } from '@deepseek-ai/cordis'
import type { SubagentRun, SubagentStartRequest } from '@deepseek-ai/dsh-subagent'
import { type ChildSpec, type ExternalProvider, linkOf } from '@rondo/children'
import type { WorkflowWorktrees } from '@rondo/workflow'
import type { Cluster } from '../config.ts'
import { Server } from '../server.ts'
import { RemoteChild } from './child.ts'
import { Monitor } from './monitor.ts'
import { RemoteRun, RemoteWorktree } from './run.ts'

/** Runs each child as a Temporal workflow, on whichever worker is free. */
export class TemporalProvider implements ExternalProvider {
  readonly name = 'temporal'
  readonly capabilities = { outputSchema: true, depthLimit: false, toolFilter: true, persona: true }
  readonly inheritsParentContext = false
  /** A worker says what a model's name means. */
  readonly ownModels = true
  readonly worktrees: WorkflowWorktrees
  readonly #server: Server
  readonly #monitor: Monitor

  constructor(ctx: Context, cluster: Cluster) {
    const server = (this.#server = new Server(cluster))
    this.#monitor = new Monitor(server, cluster.waitMs)
    const local = () => ({ setup: ctx.get('workflowWorktrees')?.setup, sandbox: ctx.get('workflowSandbox') })
    this.worktrees = { forRun: (runId, cwd) => new RemoteRun({ runId, cwd, cluster, server, ...local() }) }
  }

  lacks({ review }: ChildSpec): string | undefined {
    return review && "apply its caller's own review of an answer, which is code on this machine"
  }

  start(request: SubagentStartRequest): Promise<SubagentRun> {
    const link = linkOf(request)
    const call = link?.spec.remote
    if (!link || !(call?.worktree instanceof RemoteWorktree)) {
      return Promise.reject(new Error('only the agents of a workflow script can run on Temporal workers'))
    }
    const setup = { request, link, ...call, worktree: call.worktree, server: this.#server, monitor: this.#monitor }
    return Promise.resolve(new RemoteChild(setup))
  }

  close(): Promise<void> {
    return this.#server.close()
  }
}
