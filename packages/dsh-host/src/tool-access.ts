import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ToolDefinition } from '@deepseek-ai/dsh-tools'
import { untraced } from '@rondo/workflow'
import type { Needs } from './needs.ts'

/** Tools that start runs or loops, under their usual names. */
const ORCHESTRATORS = new Set(['workflow', 'ralph', 'create_goal', 'update_goal', 'get_goal'])
const ORCHESTRATES = Symbol.for('rondo.orchestrates')

/** Tools that cannot change a file. */
export const READ_ONLY_TOOLS: readonly string[] = ['read', 'read_image', 'glob', 'grep']

/** Marks a tool that starts runs or loops, so that children are denied it under whatever name it is given. */
export function orchestrator(tool: ToolDefinition): ToolDefinition {
  return Object.assign(tool, { [ORCHESTRATES]: true })
}

/** dsh keeps this private, yet refuses a filter that names any tool outside `restrictableNames`. */
interface ToolViews {
  view(agent?: Agent): { visible: Map<string, ToolDefinition>; restrictableNames: Set<string> }
}

export const TOOL_ACCESS_NEEDS: Needs = {
  'tools.view(), which says what tools a child can be denied'(ctx) {
    const tools = ctx.get('tools') as ToolViews | undefined
    return !tools || (tools.view().visible instanceof Map && tools.view().restrictableNames instanceof Set)
  },
}

export interface ToolAccess {
  /** Whether a child may start runs and loops of its own. */
  recursion: boolean
  /** If given, a child gets no tool but these. */
  only?: readonly string[]
  denied?: readonly string[]
}

/** The tools that dsh would give a child of `parent` and that it must not have. */
export function withheldTools(parent: Agent, { recursion, only, denied }: ToolAccess): string[] {
  const tools = (parent as Partial<Agent>).ctx?.get('tools')
  if (!tools) return []
  const { visible, restrictableNames } = (untraced(tools) as unknown as ToolViews).view(parent)
  return [...restrictableNames].filter(name => {
    const tool = visible.get(name)
    if (!tool || (only && !only.includes(name)) || denied?.includes(name)) return true
    return !recursion && (ORCHESTRATORS.has(name) || ORCHESTRATES in tool)
  })
}
