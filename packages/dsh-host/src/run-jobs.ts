import type { Agent } from '@deepseek-ai/dsh-agent'
import type { JobOutcome } from '@deepseek-ai/dsh-jobs'
import { oneLine, WorkflowError } from '@rondo/workflow'
import { liveJobs } from './background.ts'
import { holdAgent, wakeAgent } from './between-turns.ts'

declare module '@deepseek-ai/dsh-jobs' {
  interface JobKindMap {
    workflow: 'workflow'
  }
}

/** A run that nobody awaits. */
interface RunJob {
  run: { id: string; meta: { name: string }; result: Promise<{ status: string }>; cancel(reason?: string): void }
  /** What the model reads while the run goes on. */
  progress: () => string
  /** What it reads afterwards. Never rejects. */
  text: Promise<string>
}

/** The agents of headless dsh that already wait for their runs. */
const waiting = new WeakSet<Agent>()

/**
 * Makes a run a job of `owner`, so that dsh's job tools can read and stop it, and it ends when its owner does.
 * @throws without calling `start` if the host takes no job from this agent now.
 */
export function startRunJob(
  owner: Agent,
  label: string,
  start: () => RunJob,
): Record<'jobId' | 'runId' | 'name', string> {
  const jobs = owner.ctx.get('jobs')
  if (!jobs)
    throw new WorkflowError('This host has no background jobs. Run it in the foreground.', 'UNSUPPORTED_OPTION')
  let started = { runId: '', name: '' }
  const jobId = jobs.start({
    kind: 'workflow',
    label: oneLine(label, 80) || 'workflow',
    owner,
    run() {
      const { run, progress, text } = start()
      started = { runId: run.id, name: run.meta.name }
      let ending: string | undefined
      const done = text.then(async said => {
        ending = said
        return outcomeOf((await run.result).status)
      })
      return { cancel: reason => run.cancel(reason), done, readOutput: () => ending ?? progress() }
    },
  })
  if (owner.ctx.get('headlessStartup') && !waiting.has(owner)) {
    waiting.add(owner)
    waitForRunJobs(owner)
  }
  return { ...started, jobId }
}

function outcomeOf(status: string): JobOutcome {
  if (status === 'completed') return { status }
  if (status === 'cancelled') return { status: 'killed' }
  return { status: status === 'partial' ? 'completed' : 'failed', detail: status }
}

/**
 * Keeps `agent.whenIdle()` waiting until its background runs have ended and it has had a turn to read each result.
 * Other jobs are not waited for: a server that the agent started would never end.
 * @returns the way to stop waiting.
 */
export function waitForRunJobs(agent: Agent): () => void {
  const { ctx, inbox } = agent
  let release: (() => void) | undefined
  let unread = false

  function letGo(): void {
    release?.()
    release = undefined
  }

  function review(): void {
    if (agent.status !== 'idle') return
    // dsh wakes an agent for only three notices in a row, and never for one that came as its turn was closing.
    const wake = unread && inbox.hasPending && inbox.nextTurn.length === 0
    unread = false
    if (wake) wakeAgent(agent)
    const working = liveJobs(agent).some(({ kind }) => kind === 'workflow')
    if (working && !wake && inbox.nextTurn.length === 0) release ??= holdAgent(agent, letGo)
    else letGo()
  }

  const listeners = [
    ctx.on('agent/status', review),
    ctx.on('agent/inbox/inserted', () => inbox.nextTurn.length > 0 && letGo()),
    ctx.get('jobs')?.onJobDone(({ kind }, owner) => {
      if (owner !== agent || kind !== 'workflow') return
      unread = true
      // The listener that posts the notice may come after this one.
      queueMicrotask(review)
    }),
  ]
  return () => {
    for (const stop of listeners) stop?.()
    letGo()
  }
}
