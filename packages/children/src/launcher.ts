import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { SubagentProvider } from '@deepseek-ai/dsh-subagent'
import { unconfinedShells } from '@rondo/dsh-host/read-only'
import { withheldTools } from '@rondo/dsh-host/tool-access'
import { untraced, WorkflowError, type WorkflowWorktrees } from '@rondo/workflow'
import { Child } from './child.ts'
import type { ChildLimits, ChildObserver, ChildSpec, Launch } from './child-spec.ts'
import { type ExternalProvider, isExternal } from './external.ts'

export const DEFAULT_CHILD_LIMITS: Readonly<ChildLimits> = { childIdleMs: 10 * 60_000, outageWaitMs: 15 * 60_000 }

export interface LauncherOptions extends Partial<ChildLimits> {
  /** The name of a provider in `ctx.subagents`. */
  route: string
  parent: Agent
  /** Whether children get the workflow, Ralph and goal tools. They do not by default. */
  allowRecursion?: boolean
}

/** Starts children of one parent through one route. It holds what it needs, so it outlives the plugin that made it. */
export class ChildLauncher {
  readonly provider: SubagentProvider
  /** Present if the children work on other machines. */
  readonly remoteWorktrees: WorkflowWorktrees | undefined
  /** The provider, if it is one of ours. */
  readonly external: ExternalProvider | undefined
  readonly #launch: Launch

  /** @throws WorkflowError `AGENT_START` if there is no such route. */
  constructor(ctx: Context, { route, parent, allowRecursion = false, ...limits }: LauncherOptions) {
    const subagents = untraced(ctx.subagents)
    const provider = subagents.getProvider(route)
    if (!provider) {
      const known = subagents.list().join(', ') || 'none'
      throw new WorkflowError(`There is no subagent provider "${route}". Mounted providers: ${known}.`, 'AGENT_START')
    }
    const { root } = ctx
    this.provider = provider
    this.external = isExternal(provider) ? provider : undefined
    this.remoteWorktrees = this.external?.worktrees
    this.#launch = {
      childIdleMs: limits.childIdleMs ?? DEFAULT_CHILD_LIMITS.childIdleMs,
      outageWaitMs: limits.outageWaitMs ?? DEFAULT_CHILD_LIMITS.outageWaitMs,
      parent,
      external: this.external !== undefined,
      takesPersona: provider.capabilities.persona,
      withheld: ({ tools, deniedTools = [], readOnly }) =>
        provider.capabilities.toolFilter
          ? withheldTools(parent, {
              recursion: allowRecursion,
              only: tools,
              denied: readOnly ? [...deniedTools, ...unconfinedShells(parent, provider)] : deniedTools,
            })
          : [],
      start: request => subagents.start(route, request),
      warn: message => root.logger('workflow').warn('%s', message),
    }
  }

  /** @throws WorkflowError `UNSUPPORTED_OPTION` if the route cannot honour `spec`. */
  assertSupports(spec: ChildSpec): void {
    const { name, capabilities } = this.provider
    const lacking =
      (spec.schema && !capabilities.outputSchema && 'give structured answers') ||
      ((spec.tools ?? spec.deniedTools?.length) && !capabilities.toolFilter && !this.external && 'restrict tools') ||
      this.external?.lacks(spec)
    const title = this.external?.title ?? `The subagent provider "${name}"`
    if (lacking) throw new WorkflowError(`${title} cannot ${lacking}.`, 'UNSUPPORTED_OPTION')
  }

  /** @throws as {@link assertSupports} does. Whatever goes wrong later is in the child's outcome. */
  start(spec: ChildSpec, observer: ChildObserver = {}): Child {
    this.assertSupports(spec)
    return new Child(spec, this.#launch, observer)
  }
}
