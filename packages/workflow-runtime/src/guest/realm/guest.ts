import { copyJson, describeThrown } from '@rondo/workflow/portable'
import type { Fault } from '@rondo/workflow'
import type { GuestMessage, HostMessage, StartMessage } from '../../protocol.ts'
import { createGlobals, type Evaluate } from './globals.ts'
import { SCRIPT_FILE } from './lines.ts'
import { isOversized, MAX_MESSAGE_MB, Outbox } from './outbox.ts'
import { ScriptState } from './script-state.ts'

/** While it works through a long batch, the guest shows this often that the script does yield. */
const HEARTBEAT_MS = 50

/** What the script's realm needs from the Node realm around it. The script sees none of it. */
export interface Outside {
  post(batch: string): void
  evaluate(source: string, options: { filename: string; lineOffset: number; timeout?: number }): unknown
  /** Settles once no microtask is left. */
  drain(): Promise<void>
  /** The reasons of the rejections that nothing has handled. */
  unhandled(): Promise<unknown[]>
  now(): number
}

/** Says that it is ready, and gives the function that takes each batch from the host. */
export function createGuest(outside: Outside): (batch: string) => void {
  const outbox = new Outbox(batch => outside.post(batch))
  const state = new ScriptState(outbox)
  /** The `done` message, serialized at the moment that the script ended. */
  let done: string | undefined

  function fail(error: Fault, uncaught?: string): void {
    done = JSON.stringify({ type: 'done', value: null, error, uncaught } satisfies GuestMessage)
  }

  function succeed(value: unknown, allowUndefined: boolean): void {
    const { copy, violation: lossy } = copyJson(value, 'result', allowUndefined)
    if (lossy) fail({ code: 'RESULT_UNSERIALIZABLE', message: `A script must return plain JSON data, but ${lossy}.` })
    else if (isOversized((done = JSON.stringify({ type: 'done', value: copy })))) {
      const message = `A script's result may be ${MAX_MESSAGE_MB} MB at most. Have it written to a file instead.`
      fail({ code: 'LIMIT_EXCEEDED', message })
    }
  }

  const evaluate: Evaluate = (script, filename, names) => {
    const source = `({ ${Object.keys(names).join()} }) => (async () => {\n${script}\n})()`
    return (outside.evaluate(source, { filename, lineOffset: -1 }) as (names: object) => Promise<unknown>)(names)
  }

  function start(message: StartMessage): void {
    state.start(message)
    Object.assign(globalThis, createGlobals(state, message, evaluate))
    const { script, syncTimeoutMs: timeout } = message
    try {
      const running = outside.evaluate(`(async () => {\n${script}\n})()`, {
        filename: SCRIPT_FILE,
        lineOffset: -1,
        timeout,
      })
      ;(running as Promise<unknown>)
        .then(value => succeed(value ?? null, message.lenient))
        .catch((thrown: unknown) => fail(...state.endingOf(thrown)))
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') {
        fail({ code: 'SCRIPT_PARSE', message: describeThrown(error) })
      } else {
        fail({
          code: 'SCRIPT_TIMEOUT',
          message: `The script timed out: it computed for ${timeout} ms before any await. Look for an endless loop.`,
        })
      }
    }
  }

  function idle(more: boolean): void {
    outbox.add({ type: 'idle', more })
    outbox.endTurn()
  }

  async function reportUnhandled(): Promise<void> {
    for (const reason of await outside.unhandled())
      if (!state.isFatal(reason)) state.lose('unhandled', 'promise', reason)
  }

  async function finish(message: string): Promise<void> {
    await reportUnhandled()
    outbox.addSerialized(message)
    outbox.endTurn()
  }

  /** The script gets one message at a time and runs until it waits, so how they were batched cannot affect it. */
  async function take(batch: string): Promise<void> {
    let beat = outside.now()
    for (const message of JSON.parse(batch) as HostMessage[]) {
      if (outside.now() - beat > HEARTBEAT_MS) {
        idle(true)
        beat = outside.now()
      }
      if (message.type === 'start') start(message)
      else state.deliver(message)
      await outside.drain()
      if (done !== undefined) return finish(done)
    }
    // The host is about to end the script as stuck, and a throw that nothing caught is the likely cause.
    if (state.pending === 0) await reportUnhandled()
    idle(false)
  }

  idle(false)
  return batch => void take(batch)
}
