import type { Agent } from '@deepseek-ai/dsh-agent'
import type { JobSnapshot } from '@deepseek-ai/dsh-jobs'
import { isRunJob, liveJobs } from '@rondo/dsh-host/background'

/**
 * What a round waits for. Agents and workflows end by themselves. A command may be a server, so one that outlasts the
 * wait is overdue and no longer holds the round back.
 */
export class BackgroundWait {
  readonly #agent: Agent
  readonly #working: (agent: Agent) => string[]
  #expired = new Set<string>()
  #timer?: NodeJS.Timeout

  /** @param working names all of an agent's children and jobs that are at work. */
  constructor(agent: Agent, working: (agent: Agent) => string[]) {
    this.#agent = agent
    this.#working = working
  }

  get busy(): boolean {
    return this.#working(this.#agent).length > this.overdue.length
  }

  get overdue(): JobSnapshot[] {
    return liveJobs(this.#agent).filter(({ id }) => this.#expired.has(id))
  }

  /** Gives the names of what is waited for. */
  begin(ms: number, expired: () => void): string[] {
    this.#timer = setTimeout(() => {
      this.#expired = new Set(liveJobs(this.#agent).flatMap(job => (isRunJob(job) ? [] : job.id)))
      expired()
    }, ms)
    return this.#working(this.#agent)
  }

  end(): void {
    clearTimeout(this.#timer)
  }

  /** A round has been told of the overdue jobs. Those that it leaves running are wanted, and are waited for again. */
  renew(): void {
    this.#expired.clear()
  }
}
