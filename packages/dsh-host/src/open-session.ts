import type { Context } from '@deepseek-ai/cordis'
import type { Agent, AgentHandle } from '@deepseek-ai/dsh-agent'
import type { SessionId } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-session-persistence'

/** The ids of the sessions that this host has stored. */
export const storedSessions = async (ctx: Context): Promise<Set<string>> =>
  new Set((await ctx.get('sessionPersistence')?.list())?.map(header => header.id))

/**
 * Gives an agent for the stored session `id`, in the folder and on the model of `like`. If there is no such session it
 * is begun: empty, or as a copy of `copyOf`, whose file is only read since another process may be writing it.
 * `ctx` must inject `agents`.
 * @returns undefined if the session to copy is not stored either.
 */
export async function openSession(
  ctx: Context,
  { id, like, copyOf }: { id: string; like: Agent; copyOf?: string },
): Promise<AgentHandle | undefined> {
  const [sessionId, agentOptions] = [id as SessionId, like.options]
  const store = ctx.get('sessionPersistence')
  const stored = await storedSessions(ctx)
  if (stored.has(id)) return ctx.agents.resume({ resumeSessionId: sessionId, agentOptions })
  if (copyOf !== undefined && !stored.has(copyOf)) return undefined
  const seed = copyOf === undefined ? undefined : (await store?.inspect(copyOf as SessionId))?.events
  return ctx.agents.create({ sessionId, seed, meta: { cwd: like.session.header.cwd }, agentOptions })
}
