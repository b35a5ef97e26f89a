import { parseCommand } from '@deepseek-ai/dsh-commands'
import { DEFAULT_CHILD_LIMITS, watchAgent } from '@rondo/children'
import { cancelAgent, waitForRunJobs } from '@rondo/dsh-host'
import { type Activity, observeAgents, sendMessage } from '@rondo/dsh-host/standalone'
import { describeGoalEnd, goalStatus } from '@rondo/goal-round-driver'
import { addUsage, describeThrown, NO_USAGE, oneLine, type Usage } from '@rondo/workflow'
import type { Status } from './exit.ts'
import type { Host } from '@rondo/host/host'
import { noteEnd } from './outcome.ts'
import { narrate } from './progress.ts'
import { announceRun } from './runs/start.ts'
import { note, print } from './terminal.ts'

const OWN_COMMANDS = [
  { name: 'help', description: 'List the commands' },
  { name: 'exit', description: 'Leave the chat' },
]

/** How a message or a slash command, and all the work that it set off, ended. */
export interface Reply {
  status: Status
  /** The agent's last answer, or what the command said. */
  value: string
  error?: string
  usage: Usage
}

const NO_REPLY: Reply = { status: 'completed', value: '', usage: NO_USAGE }

/** A person's side of talking to the host's agent: its words go to stdout, and what it does to stderr. */
export class Conversation {
  #reply = NO_REPLY
  #midLine = false
  readonly #host: Host
  readonly #quiet: boolean

  /** @param options.quiet keeps the agent's words off stdout. */
  constructor(host: Host, { quiet = false } = {}) {
    const { ctx, agent } = host
    this.#host = host
    this.#quiet = quiet
    observeAgents(ctx, (id, activity) => {
      if (id === agent.id) this.#show(activity)
    })
    watchAgent(agent, {
      outageWaitMs: DEFAULT_CHILD_LIMITS.outageWaitMs,
      spend: usage => this.#update({ usage: addUsage(this.#reply.usage, usage) }),
      notice: text => this.#note(`  ! ${text}`),
      outage: reason => this.#fail('stopped', `The model provider is unavailable. ${reason}`),
    })
    ctx.on('goal-rounds/end', (_agent, end) => {
      const status = goalStatus(end)
      if (status === 'completed' || status === 'cancelled') this.#note(describeGoalEnd(end))
      else this.#update({ status, error: describeGoalEnd(end) })
    })
    narrate(ctx)
    const starts = new Map<string, number>()
    ctx.on('workflow/start', ({ id, meta }) => {
      starts.set(id, performance.now())
      announceRun(host, id, `Running ${oneLine(meta.name, 80)}`)
    })
    ctx.on('workflow/end', ({ id }, end) => noteEnd(host, id, end, starts.get(id) ?? 0))
  }

  /**
   * Sends a message or runs a slash command, and waits until the agent is idle.
   * @param options.attended returns without waiting for background runs, since a person is there to see them end.
   */
  async send(line: string, signal: AbortSignal, { attended = false } = {}): Promise<Reply> {
    const { agent } = this.#host
    this.#reply = NO_REPLY
    if (!signal.aborted) {
      const stopWaiting = attended ? undefined : waitForRunJobs(agent)
      const cancel = () => {
        stopWaiting?.()
        cancelAgent(agent, 'user')
      }
      signal.addEventListener('abort', cancel)
      const command = parseCommand(line)
      if (command) await this.#command(command.name, line, signal)
      else sendMessage(agent, line)
      await agent.whenIdle()
      stopWaiting?.()
      signal.removeEventListener('abort', cancel)
    }
    if (signal.aborted) this.#update({ status: 'cancelled', error: 'The turn was cancelled.' })
    if (this.#reply.error) this.#note(`${this.#reply.status}: ${this.#reply.error}`)
    return this.#reply
  }

  async #command(name: string, line: string, signal: AbortSignal): Promise<void> {
    const { ctx, agent } = this.#host
    const commands = ctx.get('commands')
    if (name === 'help') {
      const known = [...(commands?.list(agent) ?? []), ...OWN_COMMANDS]
      this.#say(known.map(({ name, description }) => `/${name.padEnd(12)} ${description}`).join('\n'))
      return
    }
    try {
      const result = (await commands?.execute(agent, line, [], signal))?.result
      if (!result) this.#fail('refused', `There is no command /${name}. /help lists them.`)
      else if (result.kind === 'error') this.#fail('error', result.text)
      else if (result.text) this.#say(result.text)
    } catch (error) {
      this.#fail('error', `/${name} failed: ${describeThrown(error)}`)
    }
  }

  #show(activity: Activity): void {
    switch (activity.kind) {
      case 'text':
        this.#write(activity.text)
        break
      case 'answer':
        this.#endLine()
        this.#update({ value: activity.text })
        break
      case 'tool':
        this.#note(`· ${activity.name} ${oneLine(activity.input, 100)}`)
        break
      case 'tool-failed':
        this.#note(`  ✗ ${oneLine(activity.reason, 300)}`)
        break
      case 'turn-end':
        if (activity.failure) this.#fail('error', activity.failure)
    }
  }

  #update(change: Partial<Reply>): void {
    this.#reply = { ...this.#reply, ...change }
  }

  /** The first failure is the cause of any that follow. */
  #fail(status: Status, error: string): void {
    if (!this.#reply.error) this.#update({ status, error })
  }

  #say(text: string): void {
    this.#endLine()
    this.#write(text)
    this.#show({ kind: 'answer', text })
  }

  #write(text: string): void {
    if (this.#quiet || !text) return
    print(text)
    this.#midLine = !text.endsWith('\n')
  }

  #endLine(): void {
    if (this.#midLine) this.#write('\n')
  }

  #note(text: string): void {
    this.#endLine()
    note(text)
  }
}
