// The choice that a resume needs when files have changed outside its run.
import { createInterface } from 'node:readline'
import { isatty } from 'node:tty'
import type { StaleRefusal } from '@rondo/runs/next-steps'
import { isInBackground } from './progress/display.ts'
import { note } from './terminal.ts'

const CHOICES = ['recheck', 'keep', 'quit'] as const

/** Undefined if nobody can be asked, or they choose neither. There is no default: one way costs, and one may mislead. */
export async function askAboutStale(
  { question, steps }: StaleRefusal,
  signal: AbortSignal,
): Promise<'recheck' | 'keep' | undefined> {
  if (!isatty(0) || !isatty(2) || isInBackground()) return undefined
  const ways = steps.map(({ recheck, purpose }) => `  ${recheck ? 'r (recheck)' : 'k (keep)   '}  ${purpose}`)
  note([question, ...ways, '  q (quit)     To leave the run as it is'].join('\n'))
  const lines = createInterface({ input: process.stdin, terminal: false, signal })
  const ask = () => note([['Type r, k or q.', 'bold']])
  try {
    ask()
    for await (const line of lines) {
      const typed = line.trim().toLowerCase().replace(/^--/, '')
      const choice = CHOICES.find(word => typed === word || typed === word[0])
      if (choice) return choice === 'quit' ? undefined : choice
      ask()
    }
  } finally {
    lines.close()
  }
}
