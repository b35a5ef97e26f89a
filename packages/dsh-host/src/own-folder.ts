import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-sandbox-policy'
import { bindScopeParent } from '@deepseek-ai/dsh-scope'
import { overlay } from './overlay.ts'

/**
 * `parent`, but for the folder that its session names. A start request has no field for a child's folder: providers
 * take the parent's, and the sandbox confines the child to it. All else that a child inherits (lineage, depth, preset,
 * model, sandbox mode) still comes from the real parent, which an agent made to stand between them would have to copy.
 */
export function inFolder(parent: Agent, cwd: string): Agent {
  const { session } = parent
  const placed = overlay(parent, { session: overlay(session, { header: { ...session.header, cwd } }) })
  // dsh finds an agent's own tools and guards by the agent's identity.
  bindScopeParent(placed, parent)
  return placed
}

/** Whether the agent's sandbox lets it change no file. */
export function isReadOnly({ ctx, session }: Agent): boolean {
  return ctx.get('sandboxPolicy')?.resolve({ session }).mode === 'read-only'
}
