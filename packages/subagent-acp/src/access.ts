// What a child may do, and how its agent's requests for permission are answered.
import { resolve } from 'node:path'
import type { ToolCallUpdate } from '@agentclientprotocol/sdk/unstable'
import type { SandboxExecutionPolicy, SandboxMode } from '@deepseek-ai/dsh-sandbox'
import type { ChildSpec } from '@rondo/children'
import { READ_ONLY_TOOLS } from '@rondo/dsh-host/tool-access'
import { isInside, realPath } from '@rondo/workflow'

/** A sandbox mode, or `look`: read-only and without a shell. */
export type Access = SandboxMode | 'look'

export interface Scope {
  access: Access
  cwd: string
  /** The folder of the run. It differs from `cwd` for a child that has a worktree. */
  origin: string
  /** The folders of its work that it may change. Undefined for a child that is not confined. */
  roots: string[] | undefined
}

/** The access that a child's limits on tools come to. An agent's tools are its own, so no other limit can be held. */
export function restrictionOf({ tools, deniedTools, readOnly }: ChildSpec): 'none' | 'look' | 'read-only' | 'other' {
  if (deniedTools?.length) return 'other'
  if (!tools) return readOnly ? 'read-only' : 'none'
  if (!tools.includes('read')) return 'other'
  if (tools.every(tool => READ_ONLY_TOOLS.includes(tool))) return 'look'
  return readOnly && tools.includes('bash') ? 'read-only' : 'other'
}

export function scopeOf(spec: ChildSpec, { mode, workspaceRoot: cwd }: SandboxExecutionPolicy, origin = cwd): Scope {
  const restriction = restrictionOf(spec)
  const access = restriction === 'look' || restriction === 'read-only' ? restriction : mode
  const roots = access === 'danger-full-access' ? undefined : access === 'workspace-write' ? [realPath(cwd)] : []
  return { access, cwd, origin, roots }
}

/** @param mayWrite says whether the child's box lets it change a real path outside its `roots`. */
export async function allows(
  { access, cwd, roots }: Scope,
  { kind, locations, content }: ToolCallUpdate,
  mayWrite?: (path: string) => Promise<boolean>,
): Promise<boolean> {
  if (!roots || !mayWrite) return !roots
  switch (kind) {
    case 'read':
    case 'search':
    case 'think':
    case 'switch_mode':
      return true
    // Nobody can tell from its text what a command writes. It runs in the agent's box.
    case 'execute':
    case 'fetch':
      return access !== 'look'
    case 'edit':
    case 'delete':
    case 'move': {
      const paths = [...(locations ?? []), ...(content ?? []).filter(part => part.type === 'diff')]
      if (paths.length === 0 || roots.length === 0) return false
      const real = paths.map(({ path }) => realPath(resolve(cwd, path)))
      const outside = real.filter(path => !roots.some(root => isInside(path, root)))
      return (await Promise.all(outside.map(mayWrite))).every(Boolean)
    }
    // Such as an MCP server's tool, which may act where no sandbox reaches.
    default:
      return false
  }
}
