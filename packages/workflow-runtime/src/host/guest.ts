import { describeThrown, digits, type Fault, WorkflowError } from '@rondo/workflow'
import { type GuestKind, GuestMessage, type Transport } from '../protocol.ts'
import type { EngineConfig } from './config.ts'
import { paced } from './pace.ts'

/** What a script may send without waiting for a call. Past these it is flooding the host. */
const MAX_TURN_CHARS = 128 * 2 ** 20
const MAX_TURN_MESSAGES = 2_000_000
/** A batch for the guest takes no more messages once it is this long, so that neither side holds many large results. */
const FULL_BATCH_CHARS = 4 * 2 ** 20
/** Busy time is sampled and not timed, so that a host that was suspended does not wake to end a healthy script. */
const BUSY_SAMPLES = 10
const BOOT_TIMEOUT_MS = 60_000

/** It hears nothing after `kill()`. */
export interface GuestListener {
  /** `idle` means that the script has had its whole batch, and waits. What is sent in reply goes out at once. */
  message(message: GuestMessage): void
  lost(error: Fault): void
}

type GuestState =
  | { kind: 'held' }
  | { kind: 'booting' }
  | { kind: 'idle' }
  /** Each time that the script shows that it yields, this is a new object. */
  | { kind: 'busy' }
  | { kind: 'gone'; exit: Promise<void> }

/** The host's side of one guest: whose turn it is, the batch for its next turn, and the checking of what it says. */
export class Guest {
  readonly kind: GuestKind
  #state: GuestState = { kind: 'held' }
  #transport?: Transport
  #listener?: GuestListener
  #unsent = { messages: [] as string[], chars: 0 }
  #inbox: (string | Fault)[] = []
  /** The batch being read, last message first. */
  #reading: unknown[] = []
  #yieldsLeft = 0
  #turn = { count: 0, chars: 0, messages: 0 }

  constructor(kind: GuestKind) {
    this.kind = kind
  }

  get state(): GuestState['kind'] {
    return this.#state.kind
  }

  /** Whether messages wait for the guest's next turn. */
  get hasUnsent(): boolean {
    return this.#unsent.chars > 0
  }

  /** Whether further messages should wait until it is next idle. */
  get full(): boolean {
    return this.#unsent.chars >= FULL_BATCH_CHARS
  }

  /** Starts the thread or process, unless the guest is gone. */
  boot(): this {
    if (this.#state.kind !== 'held') return this
    this.#state = { kind: 'booting' }
    try {
      // A loss waits behind the last words of the guest, which may be its result.
      this.#transport = this.kind.launch({ receive: this.#receive, lost: this.#receive })
    } catch (cause) {
      queueMicrotask(() => this.#receive(failed(`The script could not be started: ${describeThrown(cause)}`)))
    }
    return this
  }

  /**
   * Gives this guest, which must not be gone, to a run. It is lost if it boots, or its script computes, for too long.
   * Gives the function that stops watching for that. Until then the watch keeps the process alive; a guest does not.
   */
  serve(listener: GuestListener, { busyTimeoutMs, syncTimeoutMs }: EngineConfig): () => void {
    this.#listener = listener
    const period = busyTimeoutMs / BUSY_SAMPLES
    let last: GuestState | undefined
    let samples = 0
    const timer = setInterval(() => {
      // The script may have yielded long ago. One that never stops talking meets the limits on a flood instead.
      if (this.#reading.length > 0 || this.#inbox.length > 0) return
      samples = this.#state === last ? samples + 1 : 0
      last = this.#state
      // The first turn may take what `syncTimeoutMs` allows it, even if that is more.
      const limit = Math.max(busyTimeoutMs, this.#turn.count === 1 ? syncTimeoutMs : 0)
      if (last.kind === 'busy' && samples * period >= limit) this.#lose(neverYielded(limit))
      if (last.kind === 'booting' && samples * period >= BOOT_TIMEOUT_MS) this.#lose(NOT_BOOTED)
    }, period)
    return () => clearInterval(timer)
  }

  /** Queues a serialized `HostMessage` for the guest's next turn. */
  send(message: string): void {
    if (this.#state.kind === 'gone') return
    this.#unsent.chars += message.length
    if (this.#unsent.messages.push(message) === 1 && this.#state.kind === 'idle') process.nextTick(() => this.#flush())
  }

  /** Stops the guest at once. Settles when it is gone. */
  kill(): Promise<void> {
    if (this.#state.kind === 'gone') return this.#state.exit
    this.#inbox = []
    this.#reading = []
    this.#unsent = { messages: [], chars: 0 }
    this.#state = { kind: 'gone', exit: this.#transport?.kill() ?? Promise.resolve() }
    return this.#state.exit
  }

  #flush(): void {
    const { messages } = this.#unsent
    if (this.#state.kind !== 'idle' || messages.length === 0) return
    this.#unsent = { messages: [], chars: 0 }
    this.#yieldsLeft = messages.length
    this.#beginTurn()
    this.#transport?.send(`[${messages.join()}]`)
  }

  #beginTurn(): void {
    this.#turn = { count: this.#turn.count + 1, chars: 0, messages: 0 }
    this.#state = { kind: 'busy' }
  }

  readonly #receive = (item: string | Fault): void => {
    if (this.#state.kind === 'gone') return
    if (typeof item === 'string' && (this.#turn.chars += item.length) > MAX_TURN_CHARS) {
      this.#lose(flood(`${MAX_TURN_CHARS / 2 ** 20} MB of log lines, prompts and results`))
      return
    }
    this.#inbox.push(item)
    this.#read()
  }

  readonly #read = paced(() => {
    if (this.#reading.length === 0 && this.#inbox.length === 0) return false
    try {
      const next = this.#reading.length === 0 ? this.#inbox.shift() : undefined
      if (typeof next === 'string') this.#reading = (JSON.parse(next) as unknown[]).reverse()
      else if (next) this.#lose(next)
      // Reading the clock costs as much as a log line does, so one step handles several.
      for (let n = 0; n < 16 && this.#reading.length > 0; n++) this.#handle(this.#reading.pop())
    } catch (error) {
      // Such as a value too deep to serialize again. It must end this run, and not the host.
      const unusable = failed(`The script's message cannot be used: ${describeThrown(error)}`)
      this.#lose(error instanceof WorkflowError ? error : unusable)
    }
    return true
  })

  #handle(raw: unknown): void {
    const message = typeof raw === 'string' ? raw : GuestMessage.safeParse(raw).data
    if (message === undefined)
      this.#lose(failed("The script's thread or process sent something that is not a message."))
    else if (++this.#turn.messages > MAX_TURN_MESSAGES)
      this.#lose(flood(`${digits(MAX_TURN_MESSAGES)} log lines and calls`))
    else if (typeof message === 'string' || message.type !== 'idle') this.#listener?.message(message)
    else if (message.more) {
      // Each message of the batch may be followed by one such yield, and no more.
      if (this.#yieldsLeft-- > 0) this.#beginTurn()
    } else {
      this.#state = { kind: 'idle' }
      this.#listener?.message(message)
      this.#flush()
    }
  }

  #lose(error: Fault): void {
    void this.kill()
    this.#listener?.lost(error)
  }
}

const failed = (message: string): Fault => ({ code: 'GUEST_FAILED', message })
const NOT_BOOTED = failed(
  `The script's thread or process did not start in ${BOOT_TIMEOUT_MS} ms. Try again when the machine is less busy.`,
)
const neverYielded = (ms: number): Fault => ({
  code: 'SCRIPT_TIMEOUT',
  message: `The script timed out: it computed for ${ms} ms without waiting for a call. Look for an endless loop.`,
})
const flood = (limit: string): Fault => ({
  code: 'LIMIT_EXCEEDED',
  message: `The script sent more than ${limit} without waiting for a call. Look for an endless loop.`,
})
