// dsh tells its file and process services what to do, but not for whom.
import { AsyncLocalStorage } from 'node:async_hooks'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { SandboxMode } from '@deepseek-ai/dsh-sandbox'
import type {} from '@deepseek-ai/dsh-sandbox-policy'
import type {} from '@deepseek-ai/dsh-tools'
import type { Box } from '@rondo/sandbox'
import { HOST_CALL_PREFIX } from '../command.ts'
import { isSubagent } from '../describe-agent.ts'

/** A tool call, with the agent in whose turn it was made. */
const calls = new AsyncLocalStorage<{ agent?: Agent; callId: string; turn?: Agent }>()

const turnOf = (ctx: Context) => ctx.get('agents')?.currentInitiator()

export interface Caller {
  mode: SandboxMode
  /** Its folder, as its session names it. dsh's policy has followed the links in that, which an agent can change. */
  cwd: string
  /** A `child` cannot ask for a wider sandbox. The `host` runs checks and `exec()`. */
  kind: 'host' | 'child' | 'root'
}

export function followCallers(ctx: Context): void {
  ctx.on('tools/execute', ({ agent, callId }, next) => calls.run({ agent, callId, turn: turnOf(ctx) }, next))
}

/** Who is calling a tool right now, or else whose turn it is. */
export function callerOf(ctx: Context): Caller {
  const [latest, turn] = [calls.getStore(), turnOf(ctx)]
  // A child that a tool call started has that call as its ancestor, but turns of its own.
  const call = latest?.turn === turn ? latest : undefined
  const agent = call?.agent ?? turn
  const isHost = call?.callId.startsWith(HOST_CALL_PREFIX)
  const kind = isHost ? 'host' : agent && isSubagent(agent) ? 'child' : 'root'
  const { defaultMode, workspaceRoot } = ctx.sandboxPolicy
  const mode = (agent && ctx.sandboxPolicy.overrideOf(agent.session)) ?? defaultMode
  return { mode, cwd: agent?.session.header.cwd ?? workspaceRoot, kind }
}

/**
 * The caller's box. Undefined under full access, and in a host whose own mode is that, where the sandbox is off for all.
 * @param mode that of one call, which a person may have approved.
 */
export function callersBox(ctx: Context, mode?: SandboxMode): Box | undefined {
  const caller = callerOf(ctx)
  const wanted = mode ?? caller.mode
  const isOff = [wanted, ctx.sandboxPolicy.defaultMode].includes('danger-full-access')
  return isOff ? undefined : ctx.confinement.sandbox().box(caller.cwd, wanted === 'read-only')
}
