import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-sandbox-policy'
import { Session, SessionId } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-shell'
import type { SubagentProvider } from '@deepseek-ai/dsh-subagent'
import type { Needs } from './needs.ts'
import { overlay } from './overlay.ts'
import { inFolder } from './own-folder.ts'

export const STAND_IN_NEEDS: Needs = {
  "a sandbox policy that takes an agent's folder and mode from its session"(ctx) {
    const policy = ctx.get('sandboxPolicy')
    if (!policy) return true
    const { session } = asReadOnly(inFolder({ ctx, session: Session.create(SessionId('check')) } as Agent, '/'))
    return policy.overrideOf(session) === 'read-only' && policy.resolve({ session }).workspaceRoot === '/'
  },
}

/** The shell tools that {@link forbidWrites} would not bind, if `provider` started a child of `parent`. */
export function unconfinedShells(parent: Agent, provider: SubagentProvider): string[] {
  // The launcher on the child's own machine decides.
  if ('worktrees' in provider) return []
  // Only the providers whose children live in this process can continue one, and only there can its mode be set.
  const confined = 'prepareContinuable' in provider && (parent as Partial<Agent>).ctx?.get('shell')?.sandboxMode
  return confined ? [] : ['bash', 'pwsh']
}

/**
 * `parent`, as if it were read-only. A child's first request is made before {@link forbidWrites} can be called, and
 * would say that it may write, so it has to inherit the mode.
 */
export function asReadOnly(parent: Agent): Agent {
  const { session, ctx } = parent as Partial<Agent>
  if (!session || !ctx?.get('sandboxPolicy')) return parent
  const mode = { type: 'sandbox/mode', seq: session.seq, time: Date.now(), data: { mode: 'read-only' } } as const
  return overlay(parent, { session: overlay(session, { events: [...session.events, mode] }) })
}

/** Has the sandbox refuse every write by a child and its descendants. dsh gives a child no way to ask for more. */
export function forbidWrites(child: Agent): void {
  if (child.ctx.get('sandboxPolicy')) child.session.append('sandbox/mode', { mode: 'read-only' })
}
