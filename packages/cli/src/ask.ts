import { createInterface } from 'node:readline'
import { isatty } from 'node:tty'
import type { WorkflowStartRequest } from '@rondo/workflow'
import { isInBackground, whileAsking } from './progress/display.ts'
import { fold, note } from './terminal.ts'

/** A run's `confirm`. Undefined unless a person could both see the question and answer it. */
export function askOnTerminal(): WorkflowStartRequest['confirm'] {
  if (!isatty(0) || !isatty(2)) return undefined
  // A shell's background job that reads from the terminal is suspended, with all its agents and timers.
  return async (question, signal) => (isInBackground() ? undefined : whileAsking(() => ask(question, signal)))
}

async function ask(question: string, signal: AbortSignal): Promise<boolean | undefined> {
  // The terminal is left in its usual mode, where Ctrl-C is a signal.
  const lines = createInterface({ input: process.stdin, terminal: false, signal })
  note([[fold(`${question} [y/n]`, process.stderr), 'bold']])
  try {
    for await (const line of lines) {
      if (/^(y(es)?|no?)$/i.test(line.trim())) return /y/i.test(line)
      note('Type y or n.')
    }
  } finally {
    lines.close()
  }
}
