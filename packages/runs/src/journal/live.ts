// What another process needs in order to watch and steer a run. None of it is part of the record: a resume reads
// none of it, and a failure to write it does not stop the run.
import { appendFileSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { type JournalOpening, type Narration, NarrationShape, ProgressShape, type RunProgress } from '@rondo/workflow'
import { OWNER_ONLY, type RunFolder } from './folder.ts'
import type { Rewrite } from './secrets.ts'

const MAX_NARRATION_CHARS = 16 * 2 ** 20
/** What a line takes in the file besides its text. */
const LINE_OVERHEAD_CHARS = 48
/** Serializing many more at once would hold up the host. */
const LINES_PER_WRITE = 2000
const STOP_AGENT = /^stop-agent\.(\d+)$/

const progressFile = (folder: RunFolder) => join(folder.path, 'progress.json')
const narrationFile = (folder: RunFolder) => join(folder.path, 'narration.jsonl')

/** The running process's side. Each life of a run narrates afresh, because a replay says it all again. */
export class LiveFiles {
  #lines: Narration[] = []
  #chars = 0
  #progress = ''
  readonly #folder: RunFolder
  readonly #run: JournalOpening
  readonly #hide: Rewrite

  constructor(folder: RunFolder, run: JournalOpening, hide: Rewrite) {
    this.#folder = folder
    this.#run = run
    this.#hide = hide
    rmSync(narrationFile(folder), { force: true })
    rmSync(progressFile(folder), { force: true })
    this.#takeStopRequests()
  }

  narrate(kind: Narration['kind'], text: string): void {
    if (this.#chars > MAX_NARRATION_CHARS) return
    const full = (this.#chars += text.length + LINE_OVERHEAD_CHARS) > MAX_NARRATION_CHARS
    const line: Omit<Narration, 'at'> = full
      ? { kind: 'notice', text: 'The rest of the log is not kept: it is over 16 MB.' }
      : { kind, text }
    if (this.#lines.push({ at: Date.now(), ...line }) >= LINES_PER_WRITE) this.#writeLines()
  }

  /** Writes what is new, and carries out what has been asked. */
  update(): void {
    this.#writeLines()
    try {
      for (const seq of this.#takeStopRequests()) this.#run.onCommand({ type: 'stop-agent', seq })
      const progress = JSON.stringify(this.#run.progress())
      if (progress === this.#progress) return
      this.#progress = progress
      const draft = `${progressFile(this.#folder)}.new`
      writeFileSync(draft, this.#hide(progress), { mode: OWNER_ONLY.file })
      renameSync(draft, progressFile(this.#folder))
    } catch {
      // The journal reports a full disk itself.
    }
  }

  #writeLines(): void {
    const lines = this.#lines.splice(0).map(line => `${JSON.stringify(line)}\n`)
    if (lines.length === 0) return
    try {
      appendFileSync(narrationFile(this.#folder), this.#hide(lines.join('')), { mode: OWNER_ONLY.file })
    } catch {
      // The journal reports a full disk itself.
    }
  }

  #takeStopRequests(): number[] {
    const names = readdirSync(this.#folder.path).filter(name => STOP_AGENT.test(name))
    for (const name of names) rmSync(join(this.#folder.path, name))
    return names.map(name => Number(STOP_AGENT.exec(name)?.[1]))
  }
}

export function readProgress(folder: RunFolder): RunProgress | undefined {
  try {
    return ProgressShape.parse(JSON.parse(readFileSync(progressFile(folder), 'utf8')))
  } catch {
    return undefined
  }
}

/** Where a reader of narration has got to. */
export interface NarrationCursor {
  /** Tells one life's file from the next. */
  file: number
  bytes: number
}

/** The lines after `cursor`, or all of them if the run has been resumed since. */
export async function readNarration(
  folder: RunFolder,
  cursor?: NarrationCursor,
): Promise<{ lines: Narration[]; cursor?: NarrationCursor }> {
  const handle = await open(narrationFile(folder)).catch(() => undefined)
  if (!handle) return { lines: [] }
  const { birthtimeMs: file } = await handle.stat()
  const start = cursor?.file === file ? cursor.bytes : 0
  const bytes = await buffer(handle.createReadStream({ start }))
  const whole = bytes.lastIndexOf('\n') + 1
  const lines = bytes.toString('utf8', 0, whole).split('\n').slice(0, -1).flatMap(parseLine)
  return { lines, cursor: { file, bytes: start + whole } }
}

function parseLine(line: string): Narration[] {
  try {
    return [NarrationShape.parse(JSON.parse(line))]
  } catch {
    return [] // A full disk cut it short.
  }
}

export function requestAgentStop(folder: RunFolder, seq: number): void {
  writeFileSync(join(folder.path, `stop-agent.${Math.trunc(seq)}`), '', { mode: OWNER_ONLY.file })
}
