// Lets something be done before the first write to a folder, and holds up nothing that only reads.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-tools'
import { HOST_CALL_PREFIX } from './command.ts'
import { ancestorsOf, describeAgent } from './describe-agent.ts'
import { isReadOnly } from './own-folder.ts'
import { READ_ONLY_TOOLS } from './tool-access.ts'
import { BOOKKEEPING } from './tool-results.ts'

declare module '@deepseek-ai/cordis' {
  interface Events {
    /** A child of `parent` is about to start whose tool calls this host cannot hold back. */
    'rondo/before-write'(parent: Agent): Promise<void>
  }
}

/** Settles when a child of `parent` that works outside this host may start. Undefined if `parent` has no host. */
export function beforeOutsideWrites(parent: Agent): Promise<void> | undefined {
  return (parent as Partial<Agent>).ctx?.root.parallel('rondo/before-write', parent)
}

/**
 * Has whatever could write in `cwd` wait for `first`: the tools of the agents below a session, the commands that the
 * host runs as that session, and its children outside this host. Gives the way to stop.
 */
export function holdWrites(
  { root }: Context,
  { sessionId, cwd }: { sessionId: string; cwd: string },
  first: () => Promise<void>,
): () => void {
  const couldWrite = (agent: Agent, itself: boolean) =>
    describeAgent(agent).cwd === cwd &&
    ((itself && agent.id === sessionId) || ancestorsOf(agent).includes(sessionId)) &&
    !isReadOnly(agent)
  const listeners = [
    root.on('tools/pre-execute', async ({ agent, name, callId }, next) => {
      const isHarmless = READ_ONLY_TOOLS.includes(name) || BOOKKEEPING.has(name)
      if (agent && !isHarmless && couldWrite(agent, callId.startsWith(HOST_CALL_PREFIX))) await first()
      return next()
    }),
    root.on('rondo/before-write', async parent => {
      if (couldWrite(parent, true)) await first()
    }),
  ]
  return () => listeners.forEach(stop => stop())
}
