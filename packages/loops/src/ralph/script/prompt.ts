import type { Report } from './report.ts'

export interface Briefing {
  objective: string
  round: number
  maxRounds: number
  /** How a claim of completion is tested. May be empty. */
  terms: string
  /** What the checks last showed. May be empty. */
  findings: string
  handoff: Report | null
  /** Whether the loop had stopped after the last round. */
  resumed: boolean
}

/** All that a round's worker is told. */
export function roundPrompt({ objective, round, maxRounds, terms, findings, handoff, resumed }: Briefing): string {
  return [
    `You are the worker for round ${round} of at most ${maxRounds}. Each round has a new worker, who sees neither ` +
      'the conversation that set the objective nor those of earlier workers. Nobody is there to answer questions.',
    `The objective, which no round may change:\n${objective}`,
    'The files in the working folder are the only lasting memory, and they outrank any report. Look at them first, ' +
      'keep what is sound, then do the most useful next piece of the work and test it.',
    terms,
    handoff ? `The last worker's report, to be confirmed and not trusted:\n${JSON.stringify(handoff)}` : '',
    resumed ? 'The loop stopped there, and a person has now resumed it. What stood in the way may be gone.' : '',
    findings,
    'End with your report. Its status is continue while work remains, complete only when you have seen that the ' +
      'whole objective is met, and blocked only when nothing more can be done without a person.',
  ]
    .filter(Boolean)
    .join('\n\n')
}
