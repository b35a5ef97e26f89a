import { setImmediate as nextTick } from 'node:timers/promises'
import * as acp from '@agentclientprotocol/sdk/unstable'
import { failed } from '@rondo/children'
import { describeThrown, oneLine } from '@rondo/workflow'
import { allows, type Scope } from './access.ts'
import { confine } from './confined.ts'
import { Ending, readFailure } from './failures.ts'
import { requireInstalled, type Setup } from './launch.ts'
import { AgentProcess, type Running } from './process.ts'
import { type Observer, readUsage, Turn } from './turn.ts'
import { runUnconfined } from './unconfined.ts'

export interface Reply {
  stopReason: acp.StopReason
  /** The agent's final message. */
  text: string
}

/**
 * One process of an agent, with one session in it. Its methods reject with a `RequestError` if the agent answers with
 * an error, and with an {@link Ending} once it is lost or `signal` has aborted.
 */
export class Session {
  readonly #setup: Setup
  readonly #scope: Scope
  readonly #observer: Observer
  readonly #running: Running
  readonly #process: AgentProcess
  readonly #connection: acp.ClientConnection
  readonly #lost = Promise.withResolvers<never>()
  readonly #closed = new AbortController()
  #id = ''
  #turn: Turn
  #costUsd = 0
  #garbled?: NodeJS.Timeout

  /** The caller closes it. @throws Ending if the agent is not installed or cannot be confined. */
  constructor(setup: Setup, scope: Scope, observer: Observer, signal: AbortSignal) {
    this.#setup = setup
    this.#scope = scope
    this.#observer = observer
    this.#running = this.#start()
    this.#turn = new Turn(observer, this.#running.attend)
    this.#process = new AgentProcess(this.#running, message => this.#heard(message))
    this.#connection = acp
      .client({ name: 'rondo' })
      .onRequest('session/request_permission', ({ params }) => this.#permit(params))
      .onNotification('session/update', ({ params }) => {
        if (params.sessionId === this.#id) this.#turn.hear(params.update)
      })
      .connect(this.#process.stream)
    this.#lost.promise.catch(() => undefined)
    void Promise.race([this.#process.exited, this.#connection.closed]).then(async () => {
      await this.#process.end()
      this.#lose('AGENT_CRASHED', await this.#process.exited)
    })
    const stop = () =>
      this.#lost.reject(signal.reason instanceof Ending ? signal.reason : new Ending({ kind: 'stopped' }))
    if (signal.aborted) stop()
    signal.addEventListener('abort', stop, { signal: this.#closed.signal })
  }

  /** Starts the session, lets `prepare` configure it, and gives up if all that takes longer than a start may. */
  async open<T>(prepare: (opened: acp.NewSessionResponse) => Promise<T>): Promise<T> {
    const { agent, startTimeoutMs } = this.#setup
    const { cwd, access } = this.#scope
    const late = () =>
      this.#lose('NO_ANSWER', `did not answer in the Agent Client Protocol in ${startTimeoutMs / 1000} s`)
    const timer = setTimeout(late, startTimeoutMs)
    try {
      const { protocolVersion } = await this.#call<acp.InitializeResponse>('initialize', {
        protocolVersion: acp.PROTOCOL_VERSION,
        // Without this, an agent's warnings come as messages, and one could pass for its answer.
        clientCapabilities: { session: { notices: {} } },
      } satisfies acp.InitializeRequest)
      if (protocolVersion !== acp.PROTOCOL_VERSION) {
        this.#lose('PROTOCOL', `speaks version ${protocolVersion} of the protocol, and not ${acp.PROTOCOL_VERSION}`)
      }
      const request: acp.NewSessionRequest = { cwd, mcpServers: [], _meta: agent.meta?.(access) }
      const opened = await this.#call<acp.NewSessionResponse>('session/new', request)
      this.#id = opened.sessionId
      if (agent.mode) await this.request('session/set_mode', { modeId: agent.mode })
      return await prepare(opened)
    } finally {
      clearTimeout(timer)
    }
  }

  /** Calls a method of the session. */
  request<T>(method: string, params: object): Promise<T> {
    return this.#call(method, { sessionId: this.#id, ...params })
  }

  async prompt(text: string): Promise<Reply> {
    this.#turn.end()
    const turn = (this.#turn = new Turn(this.#observer, this.#running.attend))
    this.#observer.active()
    const endTurn = this.#running.beginTurn()
    const { login } = this.#setup
    const refreshes = login?.refreshes
    const { stopReason, usage } = await this.request<acp.PromptResponse>('session/prompt', {
      prompt: [{ type: 'text', text }],
    })
      .catch(async (error: unknown) => {
        if (!(error instanceof acp.RequestError)) throw error
        const lostRace = readFailure(error).code === 'AUTH' && (await login?.sync(), login?.refreshes !== refreshes)
        throw lostRace ? new acp.RequestError(503, 'another session had just used the same refresh token') : error
      })
      .finally(async () => {
        // The SDK settles a response ahead of the updates that came just before it.
        await nextTick()
        turn.end()
        await endTurn()
      })
    const costUsd = (turn.costUsd ?? 0) - this.#costUsd
    if (costUsd > 0) this.#costUsd += costUsd
    if (usage) this.#observer.spend({ ...readUsage(usage), ...(costUsd > 0 && { costUsd }) })
    return { stopReason, text: turn.text }
  }

  /** Settles when nothing of the agent is left. */
  async close(): Promise<void> {
    this.#closed.abort()
    this.#turn.end()
    await this.#process.end()
    clearTimeout(this.#garbled)
    this.#connection.close()
  }

  #start(): Running {
    const [setup, scope] = [this.#setup, this.#scope]
    try {
      requireInstalled(setup)
      return scope.roots ? confine(setup, scope, text => this.#observer.notice(text)) : runUnconfined(setup, scope)
    } catch (error) {
      throw new Ending(failed('UNUSABLE', describeThrown(error)))
    }
  }

  async #call<T>(method: string, params: object): Promise<T> {
    try {
      const response = await Promise.race([this.#lost.promise, this.#connection.agent.request<T>(method, params)])
      return response ?? ({} as T)
    } catch (error) {
      // The connection's own error would not say why it closed.
      if (this.#connection.signal.aborted) await this.#lost.promise
      if (error instanceof acp.RequestError) error.message += this.#running.denials
      throw error
    }
  }

  async #permit({ toolCall, options }: acp.RequestPermissionRequest): Promise<acp.RequestPermissionResponse> {
    const call = this.#turn.complete(toolCall)
    this.#turn.interrupt()
    const allowed = !this.#closed.signal.aborted && (await allows(this.#scope, call, this.#running.mayWrite))
    // A lasting answer, either way, would be saved in the user's settings.
    const once = (kind: acp.PermissionOptionKind) => options.find(option => option.kind === kind)
    const grant = allowed ? once('allow_once') : undefined
    if (!grant) {
      const why = allowed ? 'it could not be allowed just once' : `its access is ${this.#scope.access}`
      this.#observer.notice(`${this.#setup.agent.name} was refused "${oneLine(call.title ?? 'a tool', 120)}": ${why}`)
    }
    const option = grant ?? once('reject_once')
    return { outcome: option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' } }
  }

  /** A stray line of logging does no harm. One that no message follows has probably taken the place of a message. */
  #heard(message: boolean): void {
    if (message) {
      clearTimeout(this.#garbled)
      this.#garbled = undefined
    } else if (this.#turn.tool === undefined) {
      const lose = () => this.#lose('PROTOCOL', 'printed something other than the Agent Client Protocol')
      this.#garbled ??= setTimeout(lose, this.#setup.startTimeoutMs).unref()
    }
  }

  #lose(code: string, what: string): void {
    this.#lost.reject(
      new Ending(failed(code, `${this.#setup.agent.name} ${what}.${this.#process.lastWords}${this.#running.denials}`)),
    )
  }
}
