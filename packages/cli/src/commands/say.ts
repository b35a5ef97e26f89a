import { describeQuestion } from '@rondo/workflow'
import type { Status } from '../exit.ts'
import { describeSteps, stepsOf } from '../outcome.ts'
import { openRuns } from '../rondo.ts'
import { note, printJson } from '../terminal.ts'
import type { StartFlags } from './start.ts'

interface SayFlags extends StartFlags {
  question?: string
  message?: boolean
  resume: boolean
}

/** `rondo say`. A run that had stopped for these words then goes on here, as with `rondo resume`. */
export async function say(id: string, words: string[], flags: SayFlags): Promise<Status> {
  const runs = openRuns()
  const receipt = await runs.say(id, { text: words.join(' '), question: flags.message ? null : flags.question })
  const { runId, state, text, questions } = receipt
  if (state === 'ready' && flags.resume) {
    note(`Run ${runId} has the ${receipt.as}, and goes on.`)
    return (await import('./start.ts')).resume(runId, flags)
  }
  const open = questions.length > 0 ? ['Still open:', ...questions.flatMap(describeQuestion)] : []
  note([text, ...open, ...describeSteps(stepsOf(runs.read(runId)))].join('\n'))
  if (flags.json) printJson(receipt)
  return 'completed'
}
