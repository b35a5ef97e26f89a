// What another process needs in order to watch a run. None of it is part of the record: a resume reads none of it, and
// a failure to write it does not stop the run.
import { appendFileSync, readFileSync, rmSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { buffer } from 'node:stream/consumers'
import { ProgressShape, type RunProgress } from '@rondo/workflow'
import { z } from 'zod'
import type { RunEvent } from '../events.ts'
import { OWNER_ONLY, replaceIfAble, type RunFolder } from './folder.ts'
import { eventOfNarration } from './format-1.ts'
import type { Rewrite } from './secrets.ts'

/** For phases, log lines and notices, and as much again for tool calls. The other events are few, and all kept. */
const MAX_TEXT_CHARS = 16 * 2 ** 20
/** What an event takes in the file besides its text. */
const LINE_OVERHEAD_CHARS = 96
/** Serializing many more at once would hold up the host. */
const LINES_PER_WRITE = 2000

const Envelope = z.looseObject({ type: z.string(), runId: z.string(), at: z.number() })

/** The running process's side. Each attempt begins the events afresh, because a replay says it all again. */
export class LiveFiles {
  #events: RunEvent[] = []
  readonly #chars = { log: 0, 'list of tool calls': 0 }
  #lastProgress = ''
  readonly #folder: RunFolder
  readonly #progress: () => RunProgress
  readonly #hide: Rewrite

  constructor(folder: RunFolder, progress: () => RunProgress, hide: Rewrite) {
    this.#folder = folder
    this.#progress = progress
    this.#hide = hide
    for (const path of [folder.events, folder.narration, folder.progress]) rmSync(path, { force: true })
  }

  publish(event: RunEvent): void {
    if (event.type === 'phase' || event.type === 'log' || event.type === 'notice' || event.type === 'tool') {
      const [part, text] =
        event.type === 'tool' ? (['list of tool calls', event.input] as const) : (['log', event.text] as const)
      if (this.#chars[part] > MAX_TEXT_CHARS) return
      if ((this.#chars[part] += text.length + LINE_OVERHEAD_CHARS) > MAX_TEXT_CHARS) {
        const { runId, at } = event
        event = { type: 'notice', text: `The rest of the ${part} is not kept: it is over 16 MB.`, runId, at }
      }
    }
    if (this.#events.push(event) >= LINES_PER_WRITE) this.#writeEvents()
  }

  /** Writes what is new. */
  flush(): void {
    this.#writeEvents()
    let progress: string
    try {
      progress = JSON.stringify(this.#progress())
    } catch {
      return // The run failed before it had any.
    }
    if (progress !== this.#lastProgress) replaceIfAble(this.#folder.progress, this.#hide(progress))
    this.#lastProgress = progress
  }

  #writeEvents(): void {
    const lines = this.#events.splice(0).map(event => `${JSON.stringify(event)}\n`)
    if (lines.length === 0) return
    try {
      appendFileSync(this.#folder.events, this.#hide(lines.join('')), { mode: OWNER_ONLY.file })
    } catch {
      // The journal reports a full disk itself.
    }
  }
}

export function readProgress(folder: RunFolder): RunProgress | undefined {
  try {
    return ProgressShape.parse(JSON.parse(readFileSync(folder.progress, 'utf8')))
  } catch {
    return undefined
  }
}

/** Where a reader of events has got to. */
export interface EventCursor {
  /** Tells one attempt's file from the next. */
  file: number
  bytes: number
}

/** The events after `cursor`, or all of them if the run has been resumed since. */
export async function readEvents(
  folder: RunFolder,
  cursor?: EventCursor,
): Promise<{ events: RunEvent[]; cursor?: EventCursor }> {
  const current = await open(folder.events).catch(() => undefined)
  const handle = current ?? (await open(folder.narration).catch(() => undefined))
  if (!handle) return { events: [] }
  const { birthtimeMs: file } = await handle.stat()
  const start = cursor?.file === file ? cursor.bytes : 0
  const bytes = await buffer(handle.createReadStream({ start }))
  const whole = bytes.lastIndexOf('\n') + 1
  const lines = bytes.toString('utf8', 0, whole).split('\n').slice(0, -1)
  const events = lines.flatMap(line => {
    try {
      const data: unknown = JSON.parse(line)
      return current ? (Envelope.parse(data) as RunEvent) : eventOfNarration(data, folder.runId)
    } catch {
      return [] // A full disk cut it short.
    }
  })
  return { events, cursor: { file, bytes: start + whole } }
}
