import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { JobSnapshot } from '@deepseek-ai/dsh-jobs'
import { carrierKeyOf } from '@deepseek-ai/dsh-scope'
import type {} from '@deepseek-ai/dsh-subagent'
import { ancestorsOf } from './describe-agent.ts'

const JOB_EXIT_MS = 10_000

/**
 * Follows every agent's children and jobs for as long as `ctx` lives.
 * @param changed hears when some of an agent's have ended or begun.
 * @returns a function that names those of an agent that are still working.
 */
export function watchBackgroundWork(ctx: Context, changed: (agent: Agent) => void): (agent: Agent) => string[] {
  const children = new WeakMap<object, Map<string, string>>()
  ctx.on('subagent/start', function ({ runId, id }) {
    const parent = carrierKeyOf(this)
    if (parent) children.set(parent, (children.get(parent) ?? new Map<string, string>()).set(runId, `agent ${id}`))
  })
  ctx.on('subagent/end', function ({ runId }) {
    const parent = carrierKeyOf(this)
    if (parent && children.get(parent)?.delete(runId)) changed(parent as Agent)
  })
  ctx.inject(['jobs'], ({ jobs }) => {
    jobs.onJobsChanged(owner => owner && changed(owner))
  })
  return agent => [
    ...(children.get(agent)?.values() ?? []),
    ...liveJobs(agent).map(({ id, label }) => `job ${id} (${label})`),
  ]
}

/** The jobs that `agent` owns and that have not ended. */
export function liveJobs(agent: Agent): JobSnapshot[] {
  return (agent.ctx.get('jobs')?.list(agent) ?? []).filter(
    ({ ownerSession, status }) => ownerSession === agent.id && (status === 'running' || status === 'stopping'),
  )
}

/** Whether a job is a run in the background, which ends by itself. */
export const isRunJob = ({ kind }: JobSnapshot): boolean => kind === 'workflow'

const isCommandJob = (job: JobSnapshot) => job.kind !== 'subagent' && !isRunJob(job)

/** Ends the commands that `agent` runs in the background, and waits for that. */
export async function endCommandJobs(agent: Agent, reason: string): Promise<void> {
  const jobs = agent.ctx.get('jobs')
  const commands = liveJobs(agent).filter(isCommandJob)
  if (!jobs) return
  for (const { id } of commands) jobs.kill(id, agent, reason)
  await Promise.allSettled(commands.map(({ id }) => jobs.wait(id, JOB_EXIT_MS, agent)))
}

/** Names the descendants of `agent` that are at work, and its jobs that are not commands. */
export function agentsAtWork(agent: Agent): string[] {
  const jobs = liveJobs(agent).filter(job => !isCommandJob(job))
  const below = (agent.ctx.get('agents')?.list() ?? []).filter(other => ancestorsOf(other).includes(agent.id))
  const working = below.filter(({ status, session }) => status !== 'idle' && (session.header.delegationDepth ?? 0) > 0)
  return [...jobs.map(({ id, label }) => `job ${id} (${label})`), ...working.map(({ id }) => `agent ${id}`)]
}

/** Whether the agent's model has called any tool after this time. */
export const hasUsedToolsSince = ({ session }: Agent, since: number): boolean =>
  session.events.some(({ type, time }) => type === 'tool/call' && time > since)
