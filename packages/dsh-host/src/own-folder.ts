import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-sandbox-policy'
import { bindScopeParent } from '@deepseek-ai/dsh-scope'
import { environmentOf, quoteForShell, type Worktree } from '@rondo/workflow'
import { overlay } from './overlay.ts'

const variablesOf = new WeakMap<Agent, Worktree['variables']>()

/**
 * `parent`, but for the folder that its session names. A start request has no field for a child's folder: providers
 * take the parent's, and the sandbox confines the child to it. All else that a child inherits (lineage, depth, preset,
 * model, sandbox mode) still comes from the real parent, which an agent made to stand between them would have to copy.
 * @param variables are set for the commands that the host runs as this agent.
 */
export function inFolder(parent: Agent, cwd: string, variables?: Worktree['variables']): Agent {
  const { session } = parent
  const placed = overlay(parent, { session: overlay(session, { header: { ...session.header, cwd } }) })
  // dsh finds an agent's own tools and guards by the agent's identity.
  bindScopeParent(placed, parent)
  if (variables) variablesOf.set(placed, variables)
  return placed
}

/** `command`, with the variables of the agent's folder. dsh's shell tool has no argument for them. */
export function withVariables(agent: Agent, command: string): string {
  const settings = Object.entries(variablesOf.get(agent) ?? {}).map(([name, value]) => {
    // One that the host has and the shell lacks has been withheld.
    const unlessWithheld = name in environmentOf(agent.ctx).env ? `[ -z "\${${name}+set}" ] || ` : ''
    return `${unlessWithheld}export ${name}=${quoteForShell(value)}; `
  })
  return settings.join('') + command
}

/** Whether the agent's sandbox lets it change no file. */
export function isReadOnly(agent: Agent): boolean {
  const { ctx, session } = agent as Partial<Agent>
  return ctx?.get('sandboxPolicy')?.resolve({ session }).mode === 'read-only'
}
