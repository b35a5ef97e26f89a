import { spawnSync } from 'node:child_process'
import { createEnvironment, trustedPath } from '@rondo/workflow'
import { noteSoon, pin } from '../terminal.ts'
import { type Board, statusLine } from './board.ts'
import { renderPanel } from './panel.ts'

const FRAME_MS = 333
const STATUS_LINE_MS = 60_000
/** A shell sends no signal when it brings a running job to the foreground. */
const FOREGROUND_POLL_MS = 5000

/** Whether stderr is a terminal that can be drawn on. */
export const LIVE = process.stderr.isTTY && process.env.TERM !== 'dumb'

/** A run's id for a line that must not wrap. Every command takes the start of one. */
export const briefId = (runId: string): string => (LIVE ? runId.slice(0, 8) : runId)

/** Each gives what one run is doing, or undefined if that is not known. */
const sources = new Set<() => Board | undefined>()
let stop: (() => void) | undefined
let questions = 0

/**
 * Shows a board until the returned function is called: in a panel under the log on a terminal, and elsewhere in one
 * line a minute.
 */
export function display(source: () => Board | undefined): () => void {
  sources.add(source)
  stop ??= LIVE ? startPanel() : startStatusLines()
  return () => {
    if (!sources.delete(source) || sources.size > 0) return
    stop?.()
    stop = undefined
  }
}

/** Takes the panel away while a person is asked something, since it would wipe out what they type. */
export async function whileAsking<T>(ask: () => Promise<T>): Promise<T> {
  questions++
  pin([])
  try {
    return await ask()
  } finally {
    questions--
  }
}

/** Whether this process is a shell's background job, so that the terminal is in use for something else. */
export function isInBackground(): boolean {
  const { status, stdout } = spawnSync('ps', ['-o', 'stat=', '-p', String(process.pid)], {
    encoding: 'utf8',
    env: { PATH: trustedPath(createEnvironment()) },
  })
  return status === 0 && !stdout.includes('+')
}

const boards = () => [...sources].flatMap(source => source() ?? [])

function startStatusLines(): () => void {
  const timer = setInterval(() => {
    for (const board of boards()) noteSoon(statusLine(board, Date.now()))
  }, STATUS_LINE_MS).unref()
  return () => clearInterval(timer)
}

function startPanel(): () => void {
  /** When to look again whether the terminal is ours. Infinity while it is. */
  let lookAt = 0

  function frame(): void {
    const now = Date.now()
    if (now >= lookAt) lookAt = isInBackground() ? now + FOREGROUND_POLL_MS : Infinity
    if (lookAt !== Infinity || questions > 0) return
    // A terminal that does not know its size says 0.
    const size = { columns: process.stderr.columns || 80, rows: process.stderr.rows || 24 }
    pin(renderPanel(boards(), now, size))
  }

  /** Ctrl-Z. The shell's prompt gets a clear screen, and the job may go on in the background. */
  function suspend(): void {
    pin([])
    lookAt = 0
    process.kill(process.pid, 'SIGTSTP')
    process.once('SIGTSTP', suspend)
  }

  const timer = setInterval(frame, FRAME_MS).unref()
  process.once('SIGTSTP', suspend)
  process.stderr.on('resize', frame)
  return () => {
    clearInterval(timer)
    process.off('SIGTSTP', suspend)
    process.stderr.off('resize', frame)
    pin([])
  }
}
