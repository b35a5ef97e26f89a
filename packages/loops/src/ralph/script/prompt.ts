import type { Report } from './report.ts'

/** Empty texts are left out. */
export interface Briefing {
  objective: string
  round: number
  maxRounds: number
  /** What holds in every round. */
  terms: string[]
  /** What earlier rounds did, and how the checks stand. */
  memory: string[]
}

export const explainHandoff = (report: Report): string =>
  `The last worker's report, to be confirmed and not trusted:\n${JSON.stringify(report)}`

/** All that a round's worker is told. What is the same in every round comes first, since providers cache by prefix. */
export function roundPrompt({ objective, round, maxRounds, terms, memory }: Briefing): string {
  return [
    'You work in a loop of rounds. Each round has a new worker, who sees neither the conversation that set the ' +
      'objective nor those of earlier workers. Nobody is there to answer questions. ' +
      'The files in the working folder are the only lasting memory, and they outrank any report. Look at them first, ' +
      'keep what is sound, then do the most useful next piece of the work and test it.',
    'End with your report. Its status is continue while work remains, complete only when you have seen that the ' +
      'whole objective is met, and blocked only when nothing more can be done without a person.',
    ...terms,
    `The objective, which no round may change:\n${objective}`,
    `You are the worker for round ${round} of at most ${maxRounds}.`,
    ...memory,
    // A small model acts on the last thing that it has read.
    'Now work on the objective.',
  ]
    .filter(Boolean)
    .join('\n\n')
}
