// Questions to the person at the terminal: whether to spend, and those of a script.
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { isatty } from 'node:tty'
import type { RondoOptions } from '@rondo/host'
import { type Asker, describeQuestion } from '@rondo/workflow'
import { isInBackground, whileAsking } from './progress/display.ts'
import { fold, note } from './terminal.ts'

/** What arrives this soon was typed before the question, and is no answer to it. */
const TYPED_AHEAD_MS = 100

/** Whether a person could both see a question and answer it. */
export const hasTerminal = (): boolean => isatty(0) && isatty(2)

/** A run's `confirm` and `ask`, which take turns. There are none without a terminal. */
export function askOnTerminal(): Pick<RondoOptions, 'confirm' | 'ask'> {
  if (!hasTerminal()) return {}
  let last: Promise<unknown> = Promise.resolve()
  function inTurn<T>(signal: AbortSignal, ask: () => Promise<T>): Promise<T | undefined> {
    // A shell's background job that reads from the terminal is suspended, with all its agents and timers.
    const nobody = () => signal.aborted || process.stdin.readableEnded || isInBackground()
    const answer = last.then(() => (nobody() ? undefined : whileAsking(ask)))
    last = answer.catch(() => undefined)
    return answer
  }
  return {
    confirm: (question, signal) => inTurn(signal, () => confirm(question, signal)),
    ask: (question, terms) => inTurn(terms.signal, () => ask(question, terms)),
  }
}

/** The terminal is left in its usual mode, where Ctrl-C is a signal. */
const readLines = (signal: AbortSignal) => createInterface({ input: process.stdin, terminal: false, signal })

async function confirm(question: string, signal: AbortSignal): Promise<boolean | undefined> {
  const lines = readLines(signal)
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

const ask: Asker = async (question, { signal, problem }) => {
  const lines = readLines(signal)
  const hasDefault = question.default !== undefined
  try {
    await sleep(TYPED_AHEAD_MS)
    if (signal.aborted || process.stdin.readableEnded) return undefined
    if (problem) note([[`That is no answer: ${problem}.`, 'yellow']])
    const [text = '', ...terms] = describeQuestion(question)
    note([[`? ${fold(text, process.stderr, 2)}`, 'bold'], ...terms.map(line => `\n${line}`)])
    note([
      [`Type your answer${hasDefault ? ', or only Enter for the default.' : '. Ctrl-D leaves it for later.'}`, 'dim'],
    ])
    for await (const line of lines) {
      if (line.trim()) return line
      if (hasDefault) return undefined
    }
  } finally {
    lines.close()
  }
}
