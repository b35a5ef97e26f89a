import { createInterface } from 'node:readline'
import { Readable, Writable } from 'node:stream'
import { setImmediate as nextTick } from 'node:timers/promises'
import { stripVTControlCharacters } from 'node:util'
import * as acp from '@agentclientprotocol/sdk/unstable'
import { failed, REPEATING, Repetitions } from '@rondo/children'
import type { ToolExchange } from '@rondo/dsh-host/steps'
import { describeThrown, oneLine, settlesWithin } from '@rondo/workflow'
import { allows, type Scope } from './access.ts'
import { Confined, startConfined } from './confined.ts'
import { Ending, readFailure } from './failures.ts'
import { onPath } from './install.ts'
import type { Setup } from './launch.ts'
import { type AgentProcess, startUnconfined } from './process.ts'
import { type Observer, readUsage, Turn } from './turn.ts'

const TAIL_CHARS = 600
/** How long an agent whose input has closed may take to save its state and exit. */
const GRACE_MS = 1000
/** A warning cancels a turn, which may spoil a call's result and so begin the count of repeats again. */
const MOST_WARNINGS = 2

export interface Reply {
  stopReason: acp.StopReason
  /** The agent's final message. */
  text: string
}

/** Where an agent has a session stored. `state` is empty if that is in the user's own folders. */
export interface StoredSession {
  sessionId: string
  state: string
}

/** Says, in words that follow "because", why a stored session cannot be gone on with. */
export class Unloadable extends Error {}

/**
 * One process of an agent, with one session in it. Its methods reject with a `RequestError` if the agent answers with
 * an error, and with an {@link Ending} once it is lost or `signal` has aborted.
 */
export class Session {
  readonly #setup: Setup
  readonly #scope: Scope
  readonly #observer: Observer
  readonly #process: AgentProcess
  /** The process, if it is in a box. */
  readonly #confined?: Confined
  readonly #connection: acp.ClientConnection
  readonly #lost = Promise.withResolvers<never>()
  readonly #closed = new AbortController()
  readonly #repetitions = new Repetitions()
  /** What the agent was last warned of, how often in a row, and what it has yet to be told. */
  #warned?: { reason: string; times: number; text?: string }
  /** The session to load, in place of a new one. */
  #earlier?: StoredSession
  #id = ''
  #turn: Turn
  #costUsd = 0
  #garbled?: NodeJS.Timeout
  /** The end of what the agent has printed outside the protocol. */
  #printed = ''
  #ending?: Promise<void>

  /** The caller closes it. @throws Ending if the agent is not installed or cannot be confined. */
  static async start(
    setup: Setup,
    scope: Scope,
    observer: Observer,
    signal: AbortSignal,
    earlier?: StoredSession,
  ): Promise<Session> {
    const { install } = setup.agent
    try {
      if (install && !onPath(install.program, setup.environment)) {
        throw new Error(`${install.program} is not on PATH. Install it with: npm install --global ${install.from}`)
      }
      const notice = (text: string) => observer.notice(text)
      const started = scope.roots
        ? await startConfined(setup, scope, notice, earlier?.state)
        : startUnconfined(setup, scope)
      const session = new Session(started, setup, scope, observer, signal)
      session.#earlier = earlier
      return session
    } catch (error) {
      throw new Ending(failed('UNUSABLE', describeThrown(error)))
    }
  }

  private constructor(started: AgentProcess, setup: Setup, scope: Scope, observer: Observer, signal: AbortSignal) {
    const { stdin, stdout, stderr, exited } = (this.#process = started)
    this.#setup = setup
    this.#scope = scope
    this.#observer = observer
    if (started instanceof Confined) this.#confined = started
    this.#turn = new Turn(observer, this.#confined?.attend)
    stderr.setEncoding('utf8').on('data', (text: string) => this.#remember(text))
    createInterface({ input: stdout })
      .on('line', line => this.#hearLine(line))
      .on('error', () => undefined)
    this.#connection = acp
      .client({ name: 'rondo' })
      .onRequest('session/request_permission', ({ params }) => this.#permit(params))
      .onNotification('session/update', ({ params }) => {
        if (params.sessionId === this.#id) this.#turn.hear(params.update)
      })
      .connect(acp.ndJsonStream(Writable.toWeb(stdin), Readable.toWeb(stdout) as ReadableStream<Uint8Array>))
    this.#lost.promise.catch(() => undefined)
    void Promise.race([exited, this.#connection.closed]).then(async () => {
      await (this.#ending ??= this.#end())
      this.#lose('AGENT_CRASHED', await exited)
    })
    const stop = () =>
      this.#lost.reject(signal.reason instanceof Ending ? signal.reason : new Ending({ kind: 'stopped' }))
    if (signal.aborted) stop()
    signal.addEventListener('abort', stop, { signal: this.#closed.signal })
  }

  get stored(): StoredSession {
    return { sessionId: this.#id, state: this.#confined?.state ?? '' }
  }

  /**
   * Starts or loads the session, lets `prepare` configure it, and gives up if all that takes longer than a start may.
   * @throws Unloadable
   */
  async open<T>(prepare: (opened: acp.NewSessionResponse) => Promise<T>): Promise<T> {
    const { agent, startTimeoutMs } = this.#setup
    const { cwd, access } = this.#scope
    const late = () =>
      this.#lose('NO_ANSWER', `did not answer in the Agent Client Protocol in ${startTimeoutMs / 1000} s`)
    const timer = setTimeout(late, startTimeoutMs)
    try {
      const { protocolVersion, agentCapabilities } = await this.#call<acp.InitializeResponse>('initialize', {
        protocolVersion: acp.PROTOCOL_VERSION,
        // Without this, an agent's warnings come as messages, and one could pass for its answer.
        clientCapabilities: { session: { notices: {} } },
      } satisfies acp.InitializeRequest)
      if (protocolVersion !== acp.PROTOCOL_VERSION) {
        this.#lose('PROTOCOL', `speaks version ${protocolVersion} of the protocol, and not ${acp.PROTOCOL_VERSION}`)
      }
      const request: acp.NewSessionRequest = { cwd, mcpServers: [], _meta: agent.meta?.(access) }
      const opened = this.#earlier
        ? await this.#load({ ...request, sessionId: this.#earlier.sessionId }, agentCapabilities)
        : await this.#call<acp.NewSessionResponse>('session/new', request)
      this.#id = opened.sessionId
      if (agent.mode) await this.request('session/set_mode', { modeId: agent.mode })
      return await prepare(opened)
    } finally {
      clearTimeout(timer)
    }
  }

  async #load(request: acp.LoadSessionRequest, can: acp.AgentCapabilities = {}): Promise<acp.NewSessionResponse> {
    const { name } = this.#setup.agent
    // `session/resume` is the same without the replay.
    const method = can.loadSession ? 'session/load' : can.sessionCapabilities?.resume && 'session/resume'
    if (!method) throw new Unloadable(`${name} cannot load a session`)
    const loaded = await this.#call<acp.LoadSessionResponse>(method, request).catch(async (error: unknown) => {
      if (!(error instanceof acp.RequestError)) throw error
      // A login that has lapsed fails a new session too, and is no reason to give this one up. But Gemini, when it has
      // only a key in its environment, wants a login for this method alone.
      if (readFailure(error).code === 'AUTH') await this.#call('session/new', { ...request, sessionId: undefined })
      throw new Unloadable(`${name} could not load its session (${oneLine(error.message, 200)})`)
    })
    // The agent replays the conversation as updates. None of them is heard until the session has its id.
    await nextTick()
    return { ...loaded, sessionId: request.sessionId }
  }

  /** Calls a method of the session. */
  request<T>(method: string, params: object): Promise<T> {
    return this.#call(method, { sessionId: this.#id, ...params })
  }

  /** The protocol has no way to speak to an agent at work, so one that repeats itself is stopped, told and sent on. */
  async prompt(text: string): Promise<Reply> {
    if (this.#warned) this.#warned.text = undefined
    const reply = await this.#takeTurn(text)
    const warning = this.#warned?.text
    return warning && reply.stopReason === 'cancelled' ? this.prompt(warning) : reply
  }

  readonly #hearCall = (call: ToolExchange): void => {
    const found = this.#repetitions.hear([call])
    if (!found) return
    const { reason } = found
    const times = this.#warned?.reason === reason ? this.#warned.times + 1 : 1
    if (found.kind === 'end' || times > MOST_WARNINGS) {
      this.#lost.reject(new Ending(failed(REPEATING, reason)))
      return
    }
    this.#warned = { reason, times, text: found.text }
    // If the connection has closed, the turn says why.
    this.#connection.agent.notify('session/cancel', { sessionId: this.#id }).catch(() => undefined)
  }

  async #takeTurn(text: string): Promise<Reply> {
    this.#turn.end()
    const turn = (this.#turn = new Turn(this.#observer, this.#confined?.attend, this.#hearCall))
    this.#observer.active()
    const endTurn = this.#confined?.beginTurn()
    const { login } = this.#setup
    const refreshes = login?.refreshes
    const { stopReason, usage } = await this.request<acp.PromptResponse>('session/prompt', {
      // An agent, or its provider, may refuse half of a character that a script has cut in two.
      prompt: [{ type: 'text', text: text.toWellFormed() }],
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
        await endTurn?.()
      })
    const costUsd = (turn.costUsd ?? 0) - this.#costUsd
    if (costUsd > 0) this.#costUsd += costUsd
    if (usage) this.#observer.spend({ ...readUsage(usage, this.#setup.agent), ...(costUsd > 0 && { costUsd }) })
    if (turn.failed) throw acp.RequestError.internalError(undefined, turn.text + (this.#confined?.denials ?? ''))
    return { stopReason, text: turn.text }
  }

  /** Settles when nothing of the agent is left. */
  async close(): Promise<void> {
    this.#closed.abort()
    this.#turn.end()
    await (this.#ending ??= this.#end())
    clearTimeout(this.#garbled)
    this.#connection.close()
  }

  async #end(): Promise<void> {
    const { stdin, stdout, stderr, exited } = this.#process
    if (this.#confined) await this.#setup.login?.refreshed()
    stdin.end()
    await settlesWithin(exited, GRACE_MS)
    await this.#process.kill()
    for (const pipe of [stdin, stdout, stderr]) pipe.destroy()
  }

  async #call<T>(method: string, params: object): Promise<T> {
    try {
      const response = await Promise.race([this.#lost.promise, this.#connection.agent.request<T>(method, params)])
      return response ?? ({} as T)
    } catch (error) {
      // The connection's own error would not say why it closed.
      if (this.#connection.signal.aborted) await this.#lost.promise
      if (error instanceof acp.RequestError) error.message += this.#confined?.denials ?? ''
      throw error
    }
  }

  async #permit({ toolCall, options }: acp.RequestPermissionRequest): Promise<acp.RequestPermissionResponse> {
    const call = this.#turn.complete(toolCall)
    this.#turn.interrupt()
    const allowed = !this.#closed.signal.aborted && (await allows(this.#scope, call, this.#confined?.mayWrite))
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
  #hearLine(line: string): void {
    if (/^\s*\{.*"jsonrpc".*\}\s*$/s.test(line)) {
      clearTimeout(this.#garbled)
      this.#garbled = undefined
      return
    }
    this.#remember(`${line}\n`)
    if (!line.trim() || this.#turn.tool !== undefined) return
    const lose = () => this.#lose('PROTOCOL', 'printed something other than the Agent Client Protocol')
    this.#garbled ??= setTimeout(lose, this.#setup.startTimeoutMs).unref()
  }

  #remember(text: string): void {
    this.#printed = (this.#printed + text).slice(-TAIL_CHARS)
  }

  #lose(code: string, what: string): void {
    const printed = oneLine(stripVTControlCharacters(this.#printed), TAIL_CHARS)
    const details = (printed && ` It last printed: ${printed}`) + (this.#confined?.denials ?? '')
    this.#lost.reject(new Ending(failed(code, `${this.#setup.agent.name} ${what}.${details}`)))
  }
}
