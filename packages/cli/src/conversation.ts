import { DEFAULT_CHILD_LIMITS, watchAgent } from '@rondo/children'
import { cancelAgent } from '@rondo/dsh-host/between-turns'
import { waitForRunJobs } from '@rondo/dsh-host/run-jobs'
import { type Activity, observeAgents, sendMessage } from '@rondo/dsh-host/standalone'
import { commandIn } from '@rondo/dsh-host/standalone/typed-commands'
import type { Host } from '@rondo/host'
import type { RunEvent } from '@rondo/runs/events'
import { runsOf } from '@rondo/runs/service'
import { addUsage, describeOutage, describeThrown, NO_USAGE, oneLine, type Usage } from '@rondo/workflow'
import type { Status } from './exit.ts'
import { noteEnd } from './outcome.ts'
import { Narrator } from './progress/narrator.ts'
import { note, print } from './terminal.ts'
import { announce } from './watch.ts'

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
  /** The runs that are going on, by id. `own` is set for a goal, which this very agent works on. */
  readonly #runs = new Map<string, { since: number; own?: PromiseWithResolvers<void> }>()
  readonly #narrator = new Narrator(false)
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
      // The chat's own agent has no budget, but it waits for no quota beyond the deadline.
      account: {
        deadline: host.deadline,
        limited: false,
        reserve: () => Promise.resolve(undefined),
        refused: () => undefined,
      },
      spend: usage => this.#update({ usage: addUsage(this.#reply.usage, usage) }),
      notice: text => this.#note(`  ! ${text}`),
      outage: reason => this.#fail('stopped', describeOutage(reason)),
    })
    runsOf(ctx)
    ctx.on('runs/event', event => this.#showRun(event))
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
      const command = commandIn(line)
      if (command) await this.#command(command, line, signal)
      else sendMessage(agent, line)
      await agent.whenIdle()
      await Promise.all([...this.#runs.values()].flatMap(({ own }) => own?.promise ?? []))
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

  #showRun(event: RunEvent): void {
    const { ctx, agent, model } = this.#host
    const { runId, at } = event
    // The agent's own tool calls are shown as part of the conversation.
    if (event.type === 'tool' && event.childId === agent.id) return
    this.#endLine()
    this.#narrator.tell(event)
    if (event.type === 'start') {
      this.#runs.set(runId, { since: at, own: event.workerId === agent.id ? Promise.withResolvers() : undefined })
      announce(event, model, ctx.runs.journaled ? runId : undefined)
    } else if (event.type === 'end') {
      const { since = at, own } = this.#runs.get(runId) ?? {}
      const { status, error, text = error } = event.result
      this.#runs.delete(runId)
      if (own && status !== 'completed' && status !== 'cancelled') this.#update({ status, error: text })
      else if (own && !error && text) note(text)
      noteEnd(event.result, at - since, ctx.runs.tryRead(runId))
      own?.resolve()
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
